import {
  type Agent,
  type Amount,
  type Behaviour,
  type Condition,
  defineAction,
  defineComponent,
  defineCondition,
  defineModule,
  type Entity,
  enemyModule,
  FoecraftError,
  forgetTarget,
  Health,
  invert,
  lengthOf,
  Memory,
  type Module,
  named,
  not,
  onEvent,
  or,
  Post,
  priority,
  Route,
  race,
  repeat,
  retry,
  Sight,
  selector,
  sequence,
  timeout,
  validate,
  type World,
  when,
} from '../exports/index.ts';
import { followerModule, minionsOf } from './allies.ts';
import { healthBelow } from './conditions.ts';
import { halt, type PaceOptions, paceOf, returnToPost } from './patrolling.ts';
import { ticksOf } from './roaming.ts';

export interface ResetOptions {
  /** Whether it gets all its health back. Default true. */
  heal?: boolean;
}

export interface LeashOptions extends PaceOptions, ResetOptions {
  /** How far from its post or its route it may be drawn, in world units. Default 160. */
  radius?: Amount;
}

export interface GiveUpOptions {
  /** Seconds for which it tries without hurting anybody. Default 8. */
  after?: Amount;
  /** Seconds for which it then ignores that target, unless that hurts it. Default 5. */
  ignoreFor?: Amount;
}

export interface SleepOptions {
  /** A foe this near wakes it, though not through a wall, in world units. Default 0: only a noise, a shout or a blow does. */
  radius?: Amount;
}

export interface BossPhase {
  /** What it does in this phase, again and again. */
  run: Behaviour;
  /** The share of its health at or below which the phase begins, from 0 to 1. The first phase has none. */
  below?: number;
  /** What it does once, as the phase begins, such as a roar or a summons. */
  begin?: Behaviour;
  /** Its state in `statusOf` and the detail of `phase` events. Default 'phase 1', 'phase 2' and so on. */
  name?: string;
}

/** How far a fight has got: how many of its `phases` have begun, and until which tick a leash that found no way home stays slack. */
const Encounter = defineComponent('foecraft:Encounter', { phase: 'u8', slackUntil: 'f64' }, { pooled: true });

/** Keeps how far each fight has got. `phases`, `leash` and `reset` bring it. */
export const encounterModule: Module = defineModule({
  name: 'foecraft:encounter',
  requires: [enemyModule, followerModule],
  install(builder) {
    const { world } = builder;
    builder.component(Encounter);
    builder.explain((entity) => {
      if (!world.hasComponent(entity, Encounter)) return [];
      const { phase, slackUntil } = world.get(entity, Encounter);
      return [
        ...(phase > 0 ? [`It is in phase ${phase} of its fight.`] : []),
        ...(slackUntil > world.tick ? ['It found no way home, so its leash is slack for now.'] : []),
      ];
    });
  },
});

const requires = [encounterModule];

/** The number of the boss phase that an entity is in, counted from 1, or 0 before its fight has begun. */
export function phaseOf(world: World, entity: Entity): number {
  world.use(encounterModule);
  return world.hasComponent(entity, Encounter) ? world.get(entity, Encounter).phase : 0;
}

/** Seconds for which one that can't get home fights on before it tries again. */
const SLACK_TIME = 4;

const progress = (agent: Agent, field: keyof typeof Encounter.schema): number =>
  agent.has(Encounter) ? agent.get(Encounter, field) : 0;

/** Its first note adds the component, which arrives at the end of the tick. */
function noteProgress(agent: Agent, field: keyof typeof Encounter.schema, value: number): void {
  if (agent.has(Encounter)) agent.set(Encounter, field, value);
  else agent.world.addComponent(agent.entity, Encounter({ [field]: value }));
}

/** Ends a fight and succeeds: it forgets everybody, heals, loses its minions, goes back to its first phase and raises `reset`. */
export function reset(options: ResetOptions = {}): Behaviour {
  validate.keys('The options of reset()', options, ['heal']);
  const { heal = true } = options;
  if (typeof heal !== 'boolean') throw new FoecraftError('The "heal" of reset() and leash() must be true or false.');
  return defineAction('reset', {
    requires,
    tick(agent) {
      const { world, entity } = agent;
      if (agent.has(Memory)) forgetTarget(world, entity, { all: true });
      if (heal && agent.has(Health) && agent.get(Health, 'current') > 0)
        agent.set(Health, 'current', agent.get(Health, 'max'));
      if (agent.has(Encounter)) agent.set(Encounter, 'phase', 0);
      for (const minion of minionsOf(world, entity)) world.destroyEntity(minion);
      world.emit('reset', { source: entity, x: agent.x, y: agent.y });
      return 'success';
    },
  });
}

/** How far it is from its post, or from the nearest point along its route. */
function distanceFromHome(agent: Agent): number {
  const { x, y, routeLength } = agent;
  let least = agent.has(Post) ? lengthOf(agent.get(Post, 'x') - x, agent.get(Post, 'y') - y) : 0;
  const legs = routeLength > 1 && !agent.get(Route, 'loop') ? routeLength - 1 : routeLength;
  for (let leg = 0; leg < legs; leg++) {
    const { x: fromX, y: fromY } = agent.routePoint(leg);
    const dx = agent.routePoint(leg + 1).x - fromX;
    const dy = agent.routePoint(leg + 1).y - fromY;
    const along = Math.min(1, Math.max(0, ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1)));
    least = Math.min(least, lengthOf(fromX + along * dx - x, fromY + along * dy - y));
  }
  return least;
}

/**
 * Runs a behaviour until a target has drawn it too far from home. Then, in the state 'leashed', it walks back whatever
 * happens, resets there and starts the behaviour again. It can be hurt and killed on the way.
 */
export function leash(behaviour: Behaviour, options: LeashOptions = {}): Behaviour {
  const pace = paceOf('leash', options, 'radius', 'heal');
  const radius = validate.amount('The radius of leash()', options.radius ?? 160);
  const pastLeash = defineCondition(
    'pastLeash',
    (agent) =>
      agent.remembersTarget &&
      distanceFromHome(agent) > radius(agent) &&
      agent.world.tick >= progress(agent, 'slackUntil'),
    { requires },
  );
  const slacken = defineAction('slackenLeash', {
    tick(agent) {
      noteProgress(agent, 'slackUntil', agent.world.tick + ticksOf(agent, SLACK_TIME));
      return 'success';
    },
  });
  const goHome = named('leashed', selector(sequence(returnToPost({ pace }), reset({ heal: options.heal })), slacken));
  // Inverted, so that the behaviour takes over in the tick in which the walk ends.
  return priority(sequence(pastLeash, invert(goHome)), behaviour);
}

/** Runs a behaviour until it has gone some time without hurting anybody. Then it forgets its target, ignores that for a while, and fails. */
export function giveUp(behaviour: Behaviour, options: GiveUpOptions = {}): Behaviour {
  validate.keys('The options of giveUp()', options, ['after', 'ignoreFor']);
  const after = validate.amount('The "after" of giveUp()', options.after ?? 8);
  const ignoreFor = validate.amount('The ignoreFor of giveUp()', options.ignoreFor ?? 5);
  const landedBlow = or(onEvent('damaged', 'source'), onEvent('struck', 'source'), onEvent('hit', 'source'));
  const loseInterest = defineAction('giveUp', {
    requires: [enemyModule],
    tick(agent) {
      if (agent.has(Memory)) forgetTarget(agent.world, agent.entity, { ignoreFor: ignoreFor(agent) });
      return 'failure';
    },
  });
  return race(behaviour, selector(repeat(timeout(after, retry(landedBlow))), loseInterest));
}

const EYES = ['range', 'loseRange', 'nearRadius', 'fov'] as const;

/** Stands with its eyes shut, and succeeds once something disturbs it: a noise, a shout, a blow, `tell`, or a foe within `radius`. */
export function sleep(options: SleepOptions = {}): Behaviour {
  validate.keys('The options of sleep()', options, ['radius']);
  const radius = validate.amount('The radius of sleep()', options.radius ?? 0);
  return defineAction('sleep', {
    requires: [enemyModule],
    // Its Sight as it is awake.
    state: { shut: 'bool', range: 'f32', loseRange: 'f32', nearRadius: 'f32', fov: 'f32' },
    enter(agent, state) {
      halt(agent);
      // A new enemy takes one look before it first thinks. That glimpse mustn't wake it.
      while (agent.seesTarget && !agent.isAlert && agent.targetDistance > radius(agent)) agent.forget();
      state.shut = agent.has(Sight);
      if (!state.shut) return;
      for (const field of EYES) state[field] = agent.get(Sight, field);
      for (const field of EYES) agent.set(Sight, field, field === 'nearRadius' ? radius(agent) : 0);
    },
    tick(agent) {
      if (!agent.remembersTarget) return 'running';
      agent.faceTarget();
      return 'success';
    },
    exit(agent, state) {
      if (state.shut && agent.has(Sight)) for (const field of EYES) agent.set(Sight, field, state[field]);
    },
  });
}

const MOST_PHASES = 64;

/**
 * A boss fight. Each phase begins once and in order, even if one hit passes several, and raises `phase`. Healing never
 * takes it back; `reset` does. It fails when the phase's `run` does, and goes on in that phase when it is run again.
 */
export function phases(...list: BossPhase[]): Behaviour {
  validate.integer('The number of phases of phases()', list.length, 1, MOST_PHASES);
  const parts = list.map((phase, index) => {
    const what = `Phase ${index + 1} of phases()`;
    validate.keys(what, phase, index === 0 ? ['run', 'begin', 'name'] : ['run', 'below', 'begin', 'name']);
    const { run, begin, name = `phase ${index + 1}` } = phase;
    const share = index === 0 ? 1 : validate.number(`${what}'s "below"`, phase.below, 0, list[index - 1]!.below ?? 1);
    const wounded: Condition | undefined = index === 0 ? undefined : healthBelow(share);
    const due = defineCondition(
      `${name} is due`,
      (agent) => progress(agent, 'phase') === index && (wounded?.test(agent) ?? true),
      { requires },
    );
    const current = defineCondition(`in ${name}`, (agent) => progress(agent, 'phase') === index + 1);
    const announce = defineAction('beginPhase', {
      enter(agent) {
        noteProgress(agent, 'phase', index + 1);
        agent.world.emit('phase', { source: agent.entity, x: agent.x, y: agent.y, value: index + 1, detail: name });
      },
      tick: (agent) => (agent.has(Encounter) ? 'success' : 'running'),
    });
    return {
      // It ends by failing, so that the fight takes over in the same tick and the state never leaves the phase.
      opening: sequence(due, named(name, begin === undefined ? announce : sequence(announce, begin)), not(current)),
      fight: when(current, named(name, run)),
    };
  });
  return repeat(priority(...parts.map(({ opening }) => opening), ...parts.map(({ fight }) => fight)));
}
