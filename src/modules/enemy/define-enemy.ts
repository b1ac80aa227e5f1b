import { Route, type RoutePoints, Turning, Velocity } from '../../core/bodies/index.ts';
import { type ComponentData, defineComponent } from '../../core/ecs/index.ts';
import { checkBoolean, checkKeys, FoecraftError, show } from '../../core/math/index.ts';
import type { Module, ModuleOptions } from '../../core/world/index.ts';
import {
  BODY,
  checkModules,
  defineKind,
  defineModule,
  type Kind,
  type KindOptions,
  MODULE_KEYS,
  nearby,
  raycast,
  type SpawnOptions,
  sweepBox,
  type World,
} from '../../core/world/index.ts';
import { type Behaviour, Brain, brainModule, checkBehaviour, Program } from '../brains/index.ts';
import { Melee, type MeleeOptions, Weapon, type WeaponOptions } from '../combat/index.ts';
import { hearingModule } from '../hearing/index.ts';
import { Memory, type MemoryOptions, scorerIn, type TargetScore } from '../memory/index.ts';
import { positionModule } from '../positions/index.ts';
import { type SenseOptions, Sight } from '../sight/index.ts';
import { Walker, walkerModule } from '../walkers/index.ts';
import { type ExtendedDefinition, type Extension, extendKind } from './extend-kind.ts';
import { expandShorthands } from './option-paths.ts';

/** Where an enemy stands guard and the way it faces there: at first, as it was spawned. `backward` is set while it retraces its Route. */
export const Post = defineComponent(
  'Post',
  {
    x: 'f32',
    y: 'f32',
    headingX: 'f32',
    headingY: 'f32',
    backward: 'bool',
  },
  { module: 'enemy' },
);

/** All that an enemy from `defineEnemy` uses: a brain, senses, memory, walking, attacks and position queries. */
export const enemyModule: Module = defineModule({
  name: 'foecraft:enemy',
  requires: [brainModule, hearingModule, walkerModule, positionModule],
  install: (builder) => builder.component(Post),
});

/** What every enemy takes, in its definition and in `world.spawn`. A spawn's objects are merged over the definition's. */
export interface EnemyOptions {
  sight?: SenseOptions;
  memory?: MemoryOptions;
  /** Degrees a second. Default 360. */
  turnRate?: number;
  /** World units a second, each second; 0 for no limit. Default 0. */
  acceleration?: number;
  /** Points to patrol. Default none. */
  route?: RoutePoints;
  /** Whether it goes on from the last point to the first, instead of back the way it came. Default false. */
  loop?: boolean;
  /** Lets it strike. Default none. */
  melee?: MeleeOptions;
  /** Lets it shoot. Default none. */
  weapon?: WeaponOptions;
}

export interface EnemyDefinition<Own extends object>
  extends EnemyOptions,
    ModuleOptions,
    Omit<SpawnOptions, 'x' | 'y' | 'name'> {
  brain: Behaviour;
  /** Gives it a position and a brain alone, with no default body, senses or legs: for spawners, traps and directors. Default false. */
  bare?: boolean;
  /** Rates each foe that it knows of or sees: the highest is its target. It makes 'score' the default of `memory.choose`. */
  targetScore?: TargetScore;
  /** The options of its own that `world.spawn` and scenes take. */
  keys?: readonly (keyof Own & string)[];
  /** The values of those when they are left out. */
  defaults?: Partial<NoInfer<Own>>;
  /** Short names for nested options, as in `{ damage: 'melee.damage' }`. List them in `keys` too. */
  shorthands?: Readonly<Record<string, string>>;
  /** The modules that its own components need. Its brain and its body bring theirs. */
  requires?: readonly Module[];
  /** More components. They replace any of the same type that it would have had. */
  components?(options: KindOptions<EnemyOptions & Own>): readonly ComponentData[];
}

const GROUPS = ['sight', 'memory', 'melee', 'weapon'] as const;
const KEYS = [...GROUPS, 'turnRate', 'acceleration', 'route', 'loop'] as const;

function partsOf(options: KindOptions<EnemyOptions>): ComponentData[] {
  const { x, y, heading: [headingX, headingY] = [1, 0], speed, acceleration, route, loop, melee, weapon } = options;
  const walk = Route(route ?? [], { loop });
  return [
    Velocity(),
    Walker({ speed, acceleration }),
    Turning(options.turnRate),
    Sight(options.sight),
    Memory(options.memory),
    Post({ x, y, headingX, headingY }),
    ...(route ? [walk] : []),
    ...(melee === undefined ? [] : [Melee(melee)]),
    ...(weapon === undefined ? [] : [Weapon(weapon)]),
  ];
}

const isGroup = (value: unknown): value is object => typeof value === 'object' && !Array.isArray(value);

/** Defines a kind of entity that sees, remembers, walks and thinks. Name it in `createWorld({ enemies })`. */
export function defineEnemy<Own extends object = object>(
  name: string,
  definition: EnemyDefinition<Own>,
): Kind<EnemyOptions & Own>;
/** Defines a kind as a change to another. Nested options are merged over the parent's, and a `brain` replaces its. */
export function defineEnemy<Own extends object = object, Base extends object = EnemyOptions>(
  name: string,
  definition: ExtendedDefinition<Base, Own>,
): Kind<Base & Own>;
export function defineEnemy(name: string, definition: EnemyDefinition<object> | Extension): Kind {
  const extending = typeof definition === 'object' && definition !== null && 'extends' in definition;
  return extending ? extendKind(name, definition, newEnemy) : newEnemy(name, definition);
}

function newEnemy<Own extends object>(name: string, definition: EnemyDefinition<Own>): Kind<EnemyOptions & Own> {
  const what = `The definition of ${show(name)}`;
  const bare = checkBoolean('"bare"', definition?.bare ?? false);
  const shared = bare ? [] : KEYS;
  const general = [
    'brain',
    'bare',
    'keys',
    'defaults',
    'shorthands',
    'requires',
    'targetScore',
    'components',
    'size',
    'heading',
    'speed',
    'health',
    'team',
  ];
  checkKeys(what, definition, [...general, ...shared, ...Object.keys(MODULE_KEYS)]);
  const { brain, bare: _, keys = [], defaults, shorthands, requires, components, targetScore, ...given } = definition;
  if (targetScore !== undefined) {
    if (bare || typeof targetScore !== 'function')
      throw new FoecraftError(`${what}'s "targetScore" must be a function, on an enemy that isn't bare.`);
    given.memory = { choose: 'score', ...given.memory };
  }
  if (!Array.isArray(keys) || typeof (components ?? partsOf) !== 'function') {
    throw new FoecraftError(`${what} needs a list as "keys" and a function as "components", as in () => [Ammo()].`);
  }
  const program = new Program(name, checkBehaviour(`${what}'s "brain"`, brain));
  const row = Brain({ row: Array(program.length).fill(0) });
  const set = Object.entries(given).filter(([, value]) => value !== undefined);
  const kind = defineKind<EnemyOptions & Own>(name, {
    keys: [...shared, ...keys],
    requires: [
      bare ? brainModule : enemyModule,
      ...program.requires,
      ...checkModules(`${what}'s "requires"`, requires),
    ],
    defaults: { ...(bare ? {} : { ...BODY, team: 1 }), ...Object.fromEntries(set), ...defaults } as never,
    components(spawned) {
      const options = expandShorthands(spawned, shorthands);
      for (const key of GROUPS) {
        if (given[key] && isGroup(options[key])) Object.assign(options, { [key]: { ...given[key], ...options[key] } });
      }
      return [row, ...(bare ? [] : partsOf(options)), ...(components?.(options) ?? [])];
    },
  });
  partsOf({ x: 0, y: 0, ...given });
  const equip = (world: World): void => {
    world.services.queries ??= { nearby, raycast, sweepBox };
    if (targetScore) scorerIn(world);
  };
  return Object.assign(kind, { program, bare, definition, targetScore, equip });
}
