import { FARTHEST, NOT_NEGATIVE, Transform } from '../../core/bodies/index.ts';
import type { ComponentData, Entity, Query, Store } from '../../core/ecs/index.ts';
import { defineComponent, EVENT } from '../../core/ecs/index.ts';
import {
  checkInteger,
  checkKeys,
  checkNumber,
  checkReach,
  cosDegrees,
  F32_MAX,
  FoecraftError,
  show,
  sinDegrees,
} from '../../core/math/index.ts';
import { Sweep } from '../../core/space/index.ts';
import type { World } from '../../core/world/index.ts';
import { freeSpotNear, MOST_TICKS, ticksOf } from '../push/index.ts';
import type { StatusList } from '../statuses/index.ts';
import type { HarmOptions, Victims } from './blows.ts';
import { blowOf, HARM, HARM_KEYS, HARM_RANGES, harmValues } from './blows.ts';

/** Entities that appear where another has died: loot, or the halves of a slime. */
export interface DropOptions {
  /** The name of a kind that the world knows. */
  kind: string;
  /** From 0 to 256. Default 1. */
  count?: number;
  /** The chance of each, from 0 to 1. Default 1. */
  chance?: number;
  /** How far each is thrown, in world units. Walls stop it. Default 0 for one, and else the dead one's width. */
  spread?: number;
  /** Spawn options for each, as plain data. Default: an enemy takes the dead one's team. */
  options?: Readonly<Record<string, unknown>>;
}

export interface BlastOptions extends HarmOptions {
  /** It harms every body that reaches this near to the centre, unless a wall shelters it. In world units. */
  radius: number;
}

export interface DeathOptions {
  /** Leaves an entity with a `Corpse` for this many seconds, or with true for good. Default false. */
  corpse?: boolean | number;
  /** Default none. */
  drops?: readonly DropOptions[];
  /** Default none. Its `type` is 'blast' unless it names another. */
  blast?: BlastOptions;
}

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** What happens when its health runs out. */
    death?: DeathOptions;
  }
}

/** What an entity's death leaves. `corpse` is in seconds, and `drops` is the list as JSON. */
export const Remains = defineComponent(
  'foecraft:Remains',
  { corpse: 'f32', drops: 'text' },
  { module: 'damage', pooled: true, ranges: { corpse: NOT_NEGATIVE } },
);

/** The blast of an entity's death. `spent` is set once it has gone off. */
export const DeathBlast = defineComponent(
  'foecraft:DeathBlast',
  { ...HARM, radius: 'f32', spent: 'bool' },
  { module: 'damage', pooled: true, ranges: { ...HARM_RANGES, radius: [0, FARTHEST] } },
);

/** A dead body: who it was, its kind's name and its team. It is removed after `ticks` more, or with 0 never. */
export const Corpse = defineComponent(
  'foecraft:Corpse',
  { entity: 'entity', kind: 'text', team: 'u8', ticks: 'i32' },
  { module: 'damage', pooled: true, ranges: { team: [0, 31], ticks: [0, MOST_TICKS] } },
);

function checkDrops(world: World, drops: readonly DropOptions[]): readonly DropOptions[] {
  if (!Array.isArray(drops)) {
    throw new FoecraftError(`"drops" must be a list, such as [{ kind: "coin" }], but is ${show(drops)}.`);
  }
  return drops.map((drop, i) => {
    const what = `"drops"[${i}]`;
    checkKeys(what, drop, ['kind', 'count', 'chance', 'spread', 'options']);
    const { kind, count, chance, spread, options } = drop;
    const known = world.lookup.kind(kind);
    checkInteger(`${what}'s "count"`, count ?? 1, 0, 256);
    checkNumber(`${what}'s "chance"`, chance ?? 1, 0, 1);
    checkNumber(`${what}'s "spread"`, spread ?? 0, 0, FARTHEST);
    checkKeys(`${what}'s "options"`, options ?? {}, [...known.keys, ...world.spawnOptions.keys]);
    return { kind: known.name, count, chance, spread, options };
  });
}

export function deathOf(world: World, options: DeathOptions, statuses: StatusList): ComponentData[] {
  checkKeys('"death"', options, ['corpse', 'drops', 'blast']);
  const { corpse = false, drops = [], blast } = options;
  const seconds = typeof corpse === 'boolean' ? +corpse * F32_MAX : checkReach('"corpse"', corpse);
  const remains = Remains({ corpse: seconds, drops: JSON.stringify(checkDrops(world, drops)) });
  if (blast === undefined) return [remains];
  checkKeys('"blast"', blast, [...HARM_KEYS, 'radius']);
  const harm = harmValues('"blast"', { ...blast, type: blast.type ?? 'blast' }, statuses);
  return [remains, DeathBlast({ ...harm, radius: checkNumber('"blast"\'s "radius"', blast.radius, 0, FARTHEST) })];
}

/** Carries out what happens on death, just before the dead are removed. */
export class Deaths {
  readonly #world: World;
  readonly #victims: Victims;
  readonly #blasts: Store<typeof DeathBlast.schema>;
  readonly #remains: Store<typeof Remains.schema>;
  readonly #corpses: Store<typeof Corpse.schema>;
  readonly #explosive: Query;
  readonly #leaving: Query;
  readonly #lying: Query;

  constructor(world: World, victims: Victims) {
    const { ecs } = world.sim;
    this.#world = world;
    this.#victims = victims;
    this.#blasts = ecs.store(DeathBlast);
    this.#remains = ecs.store(Remains);
    this.#corpses = ecs.store(Corpse);
    this.#explosive = ecs.query([DeathBlast, Transform]);
    this.#leaving = ecs.query([Remains, Transform]);
    this.#lying = ecs.query([Corpse]);
  }

  run(): void {
    const { sim } = this.#world;
    if (this.#remains.size + this.#blasts.size + this.#corpses.size === 0) return;
    // One blast may set off another.
    while (this.#explode());
    for (let i = 0, count = this.#leaving.refresh(); i < count; i++) {
      if (sim.isSpent(this.#leaving.slots[i]!)) this.#leave(this.#leaving.slots[i]!);
    }
    const { ticks } = this.#corpses.fields;
    for (let i = 0, count = this.#lying.refresh(); i < count; i++) {
      const slot = this.#lying.slots[i]!;
      const row = this.#corpses.rowOf(slot);
      if (ticks[row]! > 0 && --ticks[row]! === 0) sim.ecs.destroy(slot);
    }
  }

  /** Sets off the blasts of those who have died, and tells whether there were any. */
  #explode(): boolean {
    const { sim } = this.#world;
    const blasts = this.#blasts;
    let any = false;
    for (let i = 0, count = this.#explosive.refresh(); i < count; i++) {
      const slot = this.#explosive.slots[i]!;
      const row = blasts.rowOf(slot);
      if (!sim.isSpent(slot) || blasts.fields.spent[row]) continue;
      const blast = blasts.table.read(row);
      const entity = sim.ecs.handleAt(slot);
      blasts.fields.spent[row] = 1;
      any = true;
      sim.announce('exploded', slot, entity, 0, blast.radius);
      const found = this.#victims.near(slot, blast.radius, true, blast.friendlyFire);
      for (let j = 0; j < found.length; j++) sim.hurt(found.items[j]!, blast.damage, entity, blowOf(blast));
    }
    return any;
  }

  #leave(slot: number): void {
    const world = this.#world;
    const { corpse, drops } = this.#remains.table.read(this.#remains.rowOf(slot));
    if (corpse > 0) this.#layCorpse(slot, corpse);
    world.sim.ecs.attempt(() => {
      for (const drop of checkDrops(world, JSON.parse(drops || '[]'))) this.#drop(slot, drop);
    });
  }

  #layCorpse(slot: number, seconds: number): void {
    const world = this.#world;
    const { sim } = world;
    const entity = world.entityAt(slot);
    const corpse = world.createEntity();
    const ticks = seconds === F32_MAX ? 0 : ticksOf(sim, seconds);
    for (const { type, table } of [sim.transforms, sim.colliders] as Store[]) {
      if (world.hasComponent(entity, type)) world.addComponent(corpse, { type, values: table.read(slot) });
    }
    world.addComponent(corpse, Corpse({ entity, kind: world.kindOf(entity), team: sim.teamOf(slot), ticks }));
    this.#announce(slot, corpse, 'corpse');
  }

  #drop(slot: number, { kind, count = 1, chance = 1, spread, options }: DropOptions): void {
    const world = this.#world;
    const { sim } = world;
    const { x, y } = sim.transforms.fields;
    const { defaults } = world.lookup.kind(kind);
    const team = defaults.team === undefined ? undefined : sim.teamOf(slot);
    const [width, height] = (options?.size ?? defaults.size ?? [0, 0]) as [number, number];
    const distance = spread ?? (count > 1 ? sim.colliders.fields.width[slot]! : 0);
    const first = 360 * sim.random(slot);
    const body = { x: x[slot]!, y: y[slot]!, width, height, ignore: world.entityAt(slot) };
    const start = freeSpotNear(sim, { ...body, within: 3 * sim.level.tileWidth }) ?? body;
    const box = Object.assign(new Sweep(sim.level), {
      halfWidth: width / 2,
      halfHeight: height / 2,
      ignore: body.ignore,
    });
    for (let i = 0; i < count; i++) {
      if (chance < 1 && sim.random(slot) >= chance) continue;
      box.x = start.x;
      box.y = start.y;
      box.dx = distance * cosDegrees(first + (360 * i) / count);
      box.dy = distance * sinDegrees(first + (360 * i) / count);
      box.run();
      const place = { x: box.x + box.dx * box.time, y: box.y + box.dy * box.time };
      this.#announce(slot, world.spawn(kind, { team, ...options, ...place }), kind);
    }
  }

  #announce(slot: number, dropped: Entity, detail: string): void {
    const { sim } = this.#world;
    if (dropped === 0) return;
    const at = sim.emit('dropped', slot, -1, detail);
    sim.events.numbers[at + EVENT.other] = dropped;
  }
}
