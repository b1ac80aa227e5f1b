import {
  type Agent,
  and,
  type Behaviour,
  defineComponent,
  defineCondition,
  defineEnemy,
  defineModule,
  type EnemyOptions,
  enemyModule,
  Melee,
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

/** Reads one of a guard's numbers. One that has lost its Guard goes by the defaults. */
function tuned(field: keyof typeof Guard.schema): (agent: Agent) => number {
  const fallback = Guard().values[field]!;
  return (agent) => (agent.has(Guard) ? agent.get(Guard, field) : fallback);
}

const walking = { pace: tuned('patrolPace') };
const running = { pace: tuned('chasePace') };

/** A glimpse drains away while it stares. A good look or a noise doesn't. */
const isCurious = defineCondition('isCurious', (agent) => agent.awareness > 0);

function guardBrain(approach: Behaviour): Behaviour {
  const hunt = { chase: and(isAlert, seesTarget) };
  const alarm = { ...hunt, search: isAlert };
  const notice = { ...alarm, suspicious: remembersTarget };
  const lookInto = (pace: typeof walking, spots: number): Behaviour =>
    timeout(tuned('searchTime'), sequence(goToLastKnown(pace), search({ ...pace, spots })));
  return stateMachine(
    {
      patrol: { run: patrol({ ...walking, pause: tuned('pause') }), to: notice },
      suspicious: {
        run: sequence(watch(tuned('stareTime')), isCurious, lookInto(walking, 0)),
        to: alarm,
        done: 'return',
      },
      chase: {
        run: parallel(shout(tuned('shoutRadius')), approach, attack()),
        to: { search: lostTarget(tuned('loseTime')), suspicious: and(remembersTarget, not(isAlert)) },
        done: 'return',
      },
      search: { run: lookInto(running, 3), to: hunt, done: 'return' },
      return: { run: sequence(forget(), returnToPost(walking)), to: notice, done: 'patrol' },
    },
    { atLeast: 0.3 },
  );
}

const guardSettings = defineModule({ name: 'foecraft:guardSettings', install: (builder) => builder.component(Guard) });

export const guard = defineEnemy<GuardOptions>('guard', {
  brain: guardBrain(chase(running)),
  requires: [guardSettings],
  melee: {},
  keys: ['damage', 'pause'],
  components: ({ melee, damage = melee?.damage, pause }) => [Guard({ pause }), Melee({ ...melee, damage })],
});

/** Pulls a band in to where the archer keeps its target in sight. From farther off it would lose it, and never shoot. */
function inSight(band: ArcherOptions['band'], sight: ArcherOptions['sight']): [number, number] {
  const { bandMin = 0, bandMax = 0 } = Weapon({ band }).values;
  const { loseRange: limit = 0 } = Sight(sight).values;
  return bandMax <= limit ? [bandMin, bandMax] : [Math.min(bandMin, 0.75 * limit), 0.95 * limit];
}

export const archer = defineEnemy<ArcherOptions>('archer', {
  brain: guardBrain(keepRange(running)),
  requires: [guardSettings],
  weapon: {},
  keys: ['damage', 'pause', 'band', 'cooldown', 'arrow'],
  components({
    weapon = {},
    damage = weapon.damage,
    band = weapon.band,
    cooldown = weapon.cooldown,
    arrow = {},
    pause,
    sight,
  }) {
    validate.keys('"arrow"', arrow, ['speed', 'radius']);
    // The way to a better shot may lead behind a pillar, so it is slower to count its target lost.
    return [
      Guard({ pause, loseTime: 2 }),
      Weapon({ ...weapon, ...arrow, damage, band: inSight(band, sight), cooldown }),
    ];
  },
});

/** The `guard` and `archer` kinds, and all that they need. */
export const guardModule: Module = defineModule({
  name: 'foecraft:guard',
  requires: [guardSettings, enemyModule],
  install: (builder) => builder.kind(guard, archer),
});
