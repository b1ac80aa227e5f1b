import {
  type Agent,
  type Amount,
  type Behaviour,
  defineAction,
  defineComponent,
  defineCondition,
  defineModule,
  definePositionQuery,
  type Entity,
  enemyModule,
  FoecraftError,
  Health,
  lengthOf,
  type Module,
  type NearbyOptions,
  Playable,
  sequence,
  Transform,
  validate,
  type World,
} from '../exports/index.ts';
import { halt, type PaceOptions, paceOf } from './patrolling.ts';
import { ticksOf } from './roaming.ts';

/** Which ally an action picks: the nearest that fits. */
export interface AllyOptions extends PaceOptions {
  /** The name of its kind, or of several. */
  kind?: string | readonly string[];
  /** How far off it may be, in world units. */
  radius?: number;
}

export interface FollowOptions extends AllyOptions {
  /** How near it comes, in world units. It sets out again from half as far again. Default 32. */
  distance?: Amount;
  /** Its pace while it is more than three times that far behind. Default: 1.5 times its pace. */
  catchUp?: Amount;
}

export interface KeepBehindOptions extends AllyOptions {
  /** How far behind the ally it stays, in world units. Default 32. */
  distance?: Amount;
}

/** Whom an entity follows. `summon` gives it to minions and sets `summoned`. One that is `bound` dies with its leader. */
export const Follower = defineComponent(
  'foecraft:Follower',
  { leader: 'entity', summoned: 'bool', bound: 'bool' },
  { pooled: true },
);

/** The `Follower` component. `follow`, `summon`, `leash` and `reset` bring it. */
export const followerModule: Module = defineModule({
  name: 'foecraft:follower',
  install(builder) {
    const { world } = builder;
    const leaderOf = (entity: Entity): Entity =>
      world.hasComponent(entity, Follower) ? world.get(entity, Follower).leader : 0;
    builder.component(Follower);
    builder.explain((entity) => {
      const leader = leaderOf(entity);
      const summoned = minionsOf(world, entity).length;
      const label = world.nameOf(leader) || `${world.kindOf(leader) || 'entity'} ${leader}`;
      return [
        ...(world.isAlive(leader) ? [`Its leader is ${label}.`] : []),
        ...(summoned > 0 ? [`It has ${summoned} living ${summoned === 1 ? 'minion' : 'minions'}.`] : []),
      ];
    });
    builder.overlay('leaders', (selected) =>
      world.query(Follower, Transform).flatMap((entity) => {
        const leader = leaderOf(entity);
        if ((selected !== entity && selected !== leader) || !world.hasComponent(leader, Transform)) return [];
        const points = [entity, leader].map((end) => world.transform(end).getPosition());
        return [{ type: 'line' as const, points, color: 0x66d9a8, dashed: true, entity }];
      }),
    );
    builder.system({
      name: 'bound minions',
      phase: 'combat',
      query: [Follower],
      run(_, slots) {
        for (let i = 0; i < slots.length; i++) {
          if ((world.tick + slots[i]!) % BOND_TICKS !== 0) continue;
          const entity = world.entityAt(slots[i]!);
          const { leader, bound } = world.get(entity, Follower);
          if (!bound || isLiving(world, leader)) continue;
          if (world.hasComponent(entity, Health)) world.set(entity, Health, { current: 0 });
          else world.destroyEntity(entity);
        }
      },
    });
  },
});

/** Ticks between one check that a bound minion's leader lives and the next. */
const BOND_TICKS = 8;

/** Seconds between one choice of an ally and the next. */
const RETHINK = 0.5;

/** False also for a corpse. */
function isLiving(world: World, entity: Entity): boolean {
  return (
    world.isAlive(entity) &&
    !(world.hasComponent(entity, Health) && world.columns(Health).current[world.slotOf(entity)] === 0)
  );
}

/** The living entities that one has summoned, in slot order. */
export function minionsOf(world: World, summoner: Entity): Entity[] {
  return world.query(Follower).filter((entity) => {
    const { leader, summoned } = world.get(entity, Follower);
    return summoned && leader === summoner && isLiving(world, entity);
  });
}

function allyFilter(action: string, { kind }: AllyOptions): Pick<NearbyOptions, 'side' | 'kind'> {
  if (kind !== undefined && ![kind].flat().every((name) => typeof name === 'string'))
    throw new FoecraftError(`The kind of ${action}() must be the name of a kind, or a list of names.`);
  return { side: 'allies', kind };
}

/**
 * Keeps near a leader for as long as there is one, and then fails. That is the one that its Follower names, or else the
 * nearest allied player or, with `kind`, the nearest ally of that kind, by default at any distance.
 */
export function follow(options: FollowOptions = {}): Behaviour {
  const pace = paceOf('follow', options, 'kind', 'radius', 'distance', 'catchUp');
  const distance = validate.amount('The distance of follow()', options.distance ?? 32);
  const catchUp = validate.amount('The catchUp of follow()', options.catchUp ?? ((agent) => 1.5 * pace(agent)));
  const radius = options.radius === undefined ? Infinity : validate.number('The radius of follow()', options.radius, 0);
  const filter = { ...allyFilter('follow', options), with: options.kind === undefined ? [Playable] : [] };

  function findLeader(agent: Agent): Entity {
    const { world } = agent;
    const named = agent.has(Follower) ? agent.get(Follower, 'leader') : 0;
    if (isLiving(world, named) && world.hasComponent(named, Transform)) return named;
    return agent.nearby(radius, filter).find((ally) => isLiving(world, ally)) ?? 0;
  }

  const requires = [enemyModule, followerModule];
  const hasLeader = defineCondition('hasLeader', (agent) => findLeader(agent) !== 0, { requires });
  const action = defineAction('follow', {
    state: { leader: 'entity', nextChoice: 'i32' },
    enter: halt,
    tick(agent, state) {
      state.nextChoice -= agent.elapsedTicks;
      if (state.nextChoice < 0 || !agent.world.hasComponent(state.leader, Transform)) {
        state.leader = findLeader(agent);
        state.nextChoice = ticksOf(agent, RETHINK);
      }
      if (state.leader === 0) return 'failure';
      const { x, y } = agent.columns(Transform);
      const slot = agent.world.slotOf(state.leader);
      const behind = lengthOf(x[slot]! - agent.x, y[slot]! - agent.y);
      const near = distance(agent);
      if (behind > (agent.walkStatus === 'moving' ? 0 : 1.5 * near))
        agent.goTo(x[slot]!, y[slot]!, near, behind > 3 * near ? catchUp(agent) : pace(agent));
      return 'running';
    },
    exit: halt,
  });
  return sequence(hasLeader, action);
}

/**
 * Keeps an ally between itself and its target, as a healer does. By default that is the nearest within 160 world units
 * that isn't of its own kind. It fails with no target or no such ally.
 */
export function keepBehind(options: KeepBehindOptions = {}): Behaviour {
  const pace = paceOf('keepBehind', options, 'kind', 'radius', 'distance');
  const distance = validate.amount('The distance of keepBehind()', options.distance ?? 32);
  const radius = validate.number('The radius of keepBehind()', options.radius ?? 160, 0);
  const filter = { ...allyFilter('keepBehind', options), with: [Health] };
  const near = definePositionQuery({
    spots: 'ring',
    band: [0, 24],
    rings: 3,
    count: 8,
    maxPath: 2 * radius + 64,
    prefer: { path: 0.01 },
    scores: { near: ({ x, y, about }) => -lengthOf(x - about.x, y - about.y) },
  });

  function findShield(agent: Agent): Entity {
    const { world } = agent;
    // Two that each hid behind the other would back away for ever.
    const own = options.kind === undefined ? world.kindOf(agent.entity) : undefined;
    return agent.nearby(radius, filter).find((ally) => isLiving(world, ally) && world.kindOf(ally) !== own) ?? 0;
  }

  /** Sets out for the place behind an ally, and tells whether it got an answer. */
  function takeCover(agent: Agent, ally: Entity): boolean {
    const { x, y } = agent.world.transform(ally).getPosition();
    const scale = distance(agent) / (lengthOf(x - agent.targetX, y - agent.targetY) || 1);
    const [behindX, behindY] = [x + scale * (x - agent.targetX), y + scale * (y - agent.targetY)];
    const spot = agent.sweepBox(behindX, behindY)
      ? agent.findPosition(near, behindX, behindY)
      : { x: behindX, y: behindY };
    if (spot === 'none') agent.goTo(x, y, distance(agent), pace(agent));
    else if (spot !== 'pending') agent.goTo(spot.x, spot.y, 3, pace(agent));
    return spot !== 'pending';
  }

  const hasAlly = defineCondition('hasAllyToKeepBehind', (agent) => agent.remembersTarget && findShield(agent) !== 0, {
    requires: [enemyModule],
  });
  const action = defineAction('keepBehind', {
    state: { nextChoice: 'i32' },
    tick(agent, state) {
      if (!agent.remembersTarget) return 'failure';
      if (--state.nextChoice < 0) {
        const ally = findShield(agent);
        if (ally === 0) return 'failure';
        if (takeCover(agent, ally)) state.nextChoice = ticksOf(agent, RETHINK / 2);
      }
      agent.faceTarget();
      return 'running';
    },
    exit: halt,
  });
  return sequence(hasAlly, action);
}
