import {
  type Agent,
  type Amount,
  type Behaviour,
  defineAction,
  defineCondition,
  defineModule,
  definePositionQuery,
  enemyModule,
  FoecraftError,
  fitsAt,
  Health,
  type Kind,
  type Module,
  type Point,
  type Spot,
  sequence,
  Team,
  tell,
  validate,
} from '../exports/index.ts';
import { Follower, followerModule, minionsOf } from './allies.ts';
import { halt } from './patrolling.ts';
import { ticksOf } from './roaming.ts';

export interface SummonOptions {
  /** What it summons. A kind that is given by name must be one that the world knows. */
  kind: Kind | string;
  /** How many at a time. Default 1. */
  count?: Amount;
  /** The most of its minions that may be alive. Default 4. */
  max?: Amount;
  /** About how far from it they appear, in world units. Default 32. */
  radius?: number;
  /** Seconds that it stands first, after raising `windup` with the detail 'summon'. Default 0.5. */
  windUp?: Amount;
  /** Whether they die when it does. Default false. */
  bound?: boolean;
  /** More of their options, as `world.spawn` takes them. Default: only its own team. */
  options?: Readonly<Record<string, unknown>>;
}

const modules = new WeakMap<Kind, Module>();

/** The module that makes a kind known to a world. */
function moduleOf(kind: Kind): Module {
  if (!modules.has(kind))
    modules.set(kind, defineModule({ name: `summoned ${kind.name}`, install: (builder) => builder.kind(kind) }));
  return modules.get(kind)!;
}

/**
 * Winds up, then spawns minions on free ground near it, one a tick, and raises `summoned` for each. They know what it
 * knows of its target. It fails while it has `max` of them, or if there is room for none.
 */
export function summon(options: SummonOptions): Behaviour {
  validate.keys('The options of summon()', options, ['kind', 'count', 'max', 'radius', 'windUp', 'bound', 'options']);
  const { kind, bound = false, options: given = {} } = options;
  if (typeof kind !== 'string' && typeof kind?.build !== 'function')
    throw new FoecraftError(`summon() needs a "kind", as in summon({ kind: 'swarmer' }).`);
  validate.keys('The spawn options of summon()', given, Object.keys(given ?? {}));
  Follower({ bound });
  const name = typeof kind === 'string' ? kind : kind.name;
  const count = validate.amount('The count of summon()', options.count ?? 1);
  const max = validate.amount('The max of summon()', options.max ?? 4);
  const windUp = validate.amount('The windUp of summon()', options.windUp ?? 0.5);
  const radius = validate.number('The radius of summon()', options.radius ?? 32, 1, 1e6);

  function fits(spot: Spot): boolean {
    const size =
      (given.size as [number, number] | undefined) ??
      spot.world.kinds.find((known) => known.name === name)?.defaults.size;
    return fitsAt(spot.world, spot, { size: size ?? [0, 0], entities: { with: [Health] } });
  }
  const around = definePositionQuery({
    spots: 'ring',
    band: [0.5 * radius, 1.5 * radius],
    count: 12,
    maxPath: 2.5 * radius,
    prefer: { band: 1, room: 1 },
    tests: { fits },
  });

  function spawnMinion(agent: Agent, { x, y }: Point): void {
    const { world, entity, target } = agent;
    const team = agent.has(Team) ? agent.get(Team, 'id') : undefined;
    const minion = world.spawn(name, { team, heading: [agent.headingX, agent.headingY], ...given, x, y });
    if (minion === 0) return;
    world.addComponent(minion, Follower({ leader: entity, summoned: true, bound }));
    world.emit('summoned', { source: entity, target: minion, x, y, detail: name });
    if (agent.remembersTarget)
      tell(world, minion, {
        entity: target,
        x: agent.targetX,
        y: agent.targetY,
        awareness: agent.isAlert ? 1 : agent.awareness,
      });
  }

  const hasRoom = defineCondition(
    'hasRoomForMinions',
    (agent) => minionsOf(agent.world, agent.entity).length + 1 <= max(agent),
    {
      requires: [enemyModule, followerModule, ...(typeof kind === 'string' ? [] : [moduleOf(kind)])],
    },
  );
  const action = defineAction('summon', {
    state: { waiting: 'i32', made: 'i32' },
    enter(agent, state) {
      halt(agent);
      state.waiting = ticksOf(agent, windUp(agent));
      if (state.waiting > 0)
        agent.world.emit('windup', {
          source: agent.entity,
          x: agent.x,
          y: agent.y,
          value: windUp(agent),
          detail: 'summon',
        });
    },
    tick(agent, state) {
      agent.wakeIn(1);
      if (state.waiting > 0) {
        state.waiting--;
        return 'running';
      }
      const wanted = state.made + 1 <= count(agent) && hasRoom.test(agent);
      const spot = wanted ? agent.findPosition(around, agent.x, agent.y) : 'none';
      if (spot === 'none') return state.made > 0 ? 'success' : 'failure';
      if (spot === 'pending') return 'running';
      spawnMinion(agent, spot);
      state.made++;
      return 'running';
    },
  });
  return sequence(hasRoom, action);
}
