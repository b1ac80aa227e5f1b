import {
  type Agent,
  type Amount,
  and,
  type Behaviour,
  type Component,
  type ComponentData,
  defineComponent,
  defineCondition,
  defineEnemy,
  defineModule,
  type EnemyOptions,
  enemyModule,
  Health,
  type Kind,
  type Module,
  not,
  parallel,
  Sight,
  sequence,
  stateMachine,
  timeout,
  validate,
  Weapon,
  type WeaponOptions,
} from '../exports/index.ts';
import { isAlert, lostTarget, remembersTarget, seesTarget } from './conditions.ts';
import { attack, chase, keepRange, shout } from './fighting.ts';
import { patrol, returnToPost } from './patrolling.ts';
import { forget, goToLastKnown, search, watch } from './searching.ts';

export interface GuardOptions extends EnemyOptions {
  /** Default 10. */
  damage?: number;
  /** Seconds that it stands at each point of its route. Default 0.5. */
  pause?: number;
  /** The share of its speed at which it patrols, looks into things and returns. Default 1. */
  patrolPace?: number;
  /** The share of its speed at which it chases and searches. Default 1. */
  chasePace?: number;
  /** Seconds that it stares at something it no longer sees. Default 1. */
  stareTime?: number;
  /** Seconds without sensing its target before it searches. Default 1, or 2 for an archer. */
  loseTime?: number;
  /** The most seconds that a search takes. Default 12. */
  searchTime?: number;
  /** How far its shout carries round walls, in world units; 0 for none. Default 160. */
  shoutRadius?: number;
  /** How many places a search tries. Default 3. */
  searchSpots?: number;
  /** How far those are from where the target was last sensed, in world units. Default 64. */
  searchRadius?: number;
  /** Seconds that it looks round at each. Default 1. */
  lookTime?: number;
  /** Seconds for which it holds fire outside its weapon's band. Default 1.5. */
  patience?: number;
  /** The least seconds that it stays in a state. Default 0.3. */
  stateTime?: number;
}

export interface ArcherOptions extends GuardOptions {
  /** The least and greatest distance from which it likes to shoot, in world units. Default [80, 140]. */
  band?: readonly [number, number];
  /** Seconds from one shot until it draws again. Default 1. */
  cooldown?: number;
  /** Default: 240 world units a second, and a radius of 2. */
  arrow?: Pick<WeaponOptions, 'speed' | 'radius'>;
}

declare module '../exports/core.ts' {
  interface Kinds {
    guard: GuardOptions;
    archer: ArcherOptions;
  }
}

const SECONDS = [0, 600] as const;
const PACE = [0, 4] as const;

/** The numbers that guards and archers decide by, for `world.set` and `world.tune`. Times are seconds, and paces shares of its speed. */
export const Guard = defineComponent(
  'Guard',
  {
    pause: 'f32',
    patrolPace: 'f32',
    chasePace: 'f32',
    stareTime: 'f32',
    loseTime: 'f32',
    searchTime: 'f32',
    shoutRadius: 'f32',
  },
  {
    pooled: true,
    defaults: {
      pause: 0.5,
      patrolPace: 1,
      chasePace: 1,
      stareTime: 1,
      loseTime: 1,
      searchTime: 12,
      shoutRadius: 160,
    },
    ranges: {
      pause: SECONDS,
      patrolPace: PACE,
      chasePace: PACE,
      stareTime: SECONDS,
      loseTime: SECONDS,
      searchTime: SECONDS,
      shoutRadius: [0, 1e4],
    },
  },
);

/** The numbers that are seldom changed. Only a guard that was given one of them has this component. */
const Habits = defineComponent(
  'foecraft:GuardHabits',
  { searchSpots: 'u16', searchRadius: 'f32', lookTime: 'f32', patience: 'f32', stateTime: 'f32' },
  {
    pooled: true,
    defaults: { searchSpots: 3, searchRadius: 64, lookTime: 1, patience: 1.5, stateTime: 0.3 },
    ranges: {
      searchSpots: [0, 1000],
      searchRadius: [1, 1e6],
      lookTime: SECONDS,
      patience: SECONDS,
      stateTime: SECONDS,
    },
  },
);

const guardSettings = defineModule({
  name: 'foecraft:guardSettings',
  install: (builder) => builder.component(Guard, Habits),
});

const GUARD_KEYS = Object.keys(Guard.schema) as (keyof typeof Guard.schema)[];
const HABIT_KEYS = Object.keys(Habits.schema) as (keyof typeof Habits.schema)[];

function settingsOf(options: GuardOptions): ComponentData[] {
  const pick = (keys: readonly (keyof GuardOptions)[]): object =>
    Object.fromEntries(keys.map((key) => [key, options[key]]));
  const hasHabits = HABIT_KEYS.some((key) => options[key] !== undefined);
  return [Guard(pick(GUARD_KEYS)), ...(hasHabits ? [Habits(pick(HABIT_KEYS))] : [])];
}

/** Reads one of a guard's numbers. One that lacks the component goes by the defaults. */
function tuned(field: (typeof GUARD_KEYS | typeof HABIT_KEYS)[number]): (agent: Agent) => number {
  const type = (field in Guard.schema ? Guard : Habits) as Component<Record<string, 'f32'>>;
  const fallback = type().values[field]!;
  return (agent) => (agent.has(type) ? agent.get(type, field) : fallback);
}

const walking = { pace: tuned('patrolPace') };
const running = { pace: tuned('chasePace') };

const usualSearchTime = tuned('searchTime');

/** A search goes on for as long as the one it is after keeps hurting it. */
function searchTime(agent: Agent): number {
  const usual = usualSearchTime(agent);
  if (
    agent.targetAge >= usual ||
    !agent.has(Health) ||
    agent.target === 0 ||
    agent.get(Health, 'attacker') !== agent.target
  )
    return usual;
  const { tick, tickRate } = agent.world;
  return tick - agent.get(Health, 'hurtTick') < usual * tickRate ? Infinity : usual;
}

/** A glimpse drains away while it stares. A good look or a noise doesn't. */
const isCurious = defineCondition('isCurious', (agent) => agent.awareness > 0, { requires: [guardSettings] });

function brainWith(approach: Behaviour): Behaviour {
  const hunt = { chase: and(isAlert, seesTarget) };
  const alarm = { ...hunt, search: isAlert };
  const notice = { ...alarm, suspicious: remembersTarget };
  const looking = { radius: tuned('searchRadius'), look: tuned('lookTime') };
  const lookInto = (pace: typeof walking, spots: Amount): Behaviour =>
    timeout(searchTime, sequence(goToLastKnown(pace), search({ ...pace, ...looking, spots })));
  return stateMachine(
    {
      patrol: { run: patrol({ ...walking, pause: tuned('pause') }), to: notice },
      suspicious: {
        run: sequence(watch(tuned('stareTime')), isCurious, lookInto(walking, 0)),
        to: alarm,
        done: 'return',
      },
      chase: {
        run: parallel(shout(tuned('shoutRadius')), approach, attack({ patience: tuned('patience') })),
        to: { search: lostTarget(tuned('loseTime')), suspicious: and(remembersTarget, not(isAlert)) },
        done: 'return',
      },
      search: { run: lookInto(running, tuned('searchSpots')), to: hunt, done: 'return' },
      return: { run: sequence(forget(), returnToPost(walking)), to: notice, done: 'patrol' },
    },
    { atLeast: tuned('stateTime') },
  );
}

/** The guard's state machine: it patrols, grows suspicious, closes in to strike, searches and returns. */
export const guardBrain: Behaviour = brainWith(chase(running));

/** The archer's: the same, but it keeps its distance and shoots. */
export const archerBrain: Behaviour = brainWith(keepRange(running));

/** The stock `guard`, to extend. */
export const guard: Kind<GuardOptions> = defineEnemy<GuardOptions>('guard', {
  brain: guardBrain,
  melee: {},
  keys: ['damage', ...GUARD_KEYS, ...HABIT_KEYS],
  shorthands: { damage: 'melee.damage' },
  components: settingsOf,
});

/** Pulls a band in to where the archer keeps its target in sight. From farther off it would lose it, and never shoot. */
function inSight(band: ArcherOptions['band'], sight: ArcherOptions['sight']): [number, number] {
  const { bandMin = 0, bandMax = 0 } = Weapon({ band }).values;
  const { loseRange: limit = 0 } = Sight(sight).values;
  return bandMax <= limit ? [bandMin, bandMax] : [Math.min(bandMin, 0.75 * limit), 0.95 * limit];
}

/** The stock `archer`, to extend. */
export const archer: Kind<ArcherOptions> = defineEnemy<ArcherOptions>('archer', {
  brain: archerBrain,
  weapon: {},
  keys: ['damage', ...GUARD_KEYS, ...HABIT_KEYS, 'band', 'cooldown', 'arrow'],
  // The way to a better shot may lead behind a pillar, so it is slower to count its target lost.
  defaults: { loseTime: 2 },
  shorthands: {
    damage: 'weapon.damage',
    band: 'weapon.band',
    cooldown: 'weapon.cooldown',
    'arrow.speed': 'weapon.speed',
    'arrow.radius': 'weapon.radius',
  },
  components(options) {
    const { weapon, arrow = {}, sight } = options;
    validate.keys('"arrow"', arrow, ['speed', 'radius']);
    return [...settingsOf(options), Weapon({ ...weapon, band: inSight(weapon?.band, sight) })];
  },
});

/** The `guard` and `archer` kinds, and all that they need. */
export const guardModule: Module = defineModule({
  name: 'foecraft:guard',
  requires: [guardSettings, enemyModule],
  install: (builder) => builder.kind(guard, archer),
});
