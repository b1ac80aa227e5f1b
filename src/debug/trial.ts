// For a game's unit tests of its enemies.

import type { Entity, EventType, WorldEvent } from '../core/ecs/index.ts';
import { checkKeys, checkNumber, FoecraftError, show, suggest } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { checkWorld } from '../formats/save/save.ts';
import { Brain, brainsIn, enterState } from '../modules/brains/index.ts';
import { Memory, tell } from '../modules/memory/index.ts';

export interface StartEnemyOptions {
  /** The name of a state, a goal or a `named` subtree of its brain. Default: it goes on as it was. */
  state?: string;
  /** A foe that it knows of, faces and is alert to. Default none. */
  target?: Entity;
}

export interface RunUntilOptions {
  /** The most seconds of the game's time to wait. Default 10. */
  seconds?: number;
  /** Only events of this source, target or detail count. Default: any. */
  source?: Entity;
  target?: Entity;
  detail?: string;
}

/** How many of the last events the error tells of. */
const RECALLED = 8;

/** Puts an enemy in a state of its brain, with a target, so that a test needn't play its way there. */
export function startEnemy(world: World, enemy: Entity, options: StartEnemyOptions): void {
  checkWorld('startEnemy', world);
  checkKeys('The options of startEnemy', options, ['state', 'target']);
  const { state, target } = options;
  const slot = world.lookup.slotWith(enemy, state === undefined ? Memory : Brain);
  if (target !== undefined) {
    world.lookup.slotWith(enemy, Memory);
    if (!world.sim.isHostile(slot, world.slotOf(target)))
      throw new FoecraftError(`The target, ${world.lookup.describe(target)}, is no foe of it. Put it on another team.`);
  }
  if (state !== undefined && !enterState(brainsIn(world), slot, state)) {
    const steps = brainsIn(world).programOf(slot)?.steps ?? [];
    const states = steps.filter(({ node }) => node.type === 'state').map(({ node }) => node.name);
    throw new FoecraftError(
      `There is no state ${show(state)} in ${world.lookup.describe(enemy)}. ${suggest(state, states)}`,
    );
  }
  if (target === undefined) return;
  const [here, there] = [world.transform(enemy).getPosition(), world.transform(target).getPosition()];
  if (here.x !== there.x || here.y !== there.y) world.transform(enemy).setHeading(there.x - here.x, there.y - here.y);
  tell(world, enemy, { entity: target, ...there });
}

/** Steps a world until an event of a type, or one that passes a test, and returns it. If none comes, it throws and says what did. */
export function runUntil(
  world: World,
  wanted: EventType | ((event: WorldEvent) => boolean),
  options: RunUntilOptions = {},
): WorldEvent {
  checkWorld('runUntil', world);
  checkKeys('The options of runUntil', options, ['seconds', 'source', 'target', 'detail']);
  const { seconds = 10, ...fields } = options;
  const matches = (event: WorldEvent): boolean =>
    (typeof wanted === 'function' ? wanted(event) : event.type === wanted) &&
    Object.entries(fields).every(([key, value]) => value === undefined || event[key as keyof typeof fields] === value);
  const recent: string[] = [];
  for (let ticks = Math.ceil(checkNumber('"seconds"', seconds, 0, 1e6) * world.tickRate); ticks > 0; ticks--) {
    world.step();
    const found = world.events.find(matches);
    if (found) return { ...found };
    for (const { tick, type, source, detail } of world.events.slice(-RECALLED)) {
      recent.push(
        `tick ${tick}: ${type}${detail && ` ${show(detail)}`}${source ? ` of ${world.lookup.describe(source)}` : ''}`,
      );
    }
    recent.splice(0, recent.length - RECALLED);
  }
  const what = typeof wanted === 'function' ? 'such' : show(wanted);
  const story = recent.length > 0 ? `The last were:\n${recent.join('\n')}` : 'There was no event at all.';
  throw new FoecraftError(`No ${what} event came in ${seconds} s. ${story}`);
}
