import { Route, type RoutePoints, Turning, Velocity } from '../../core/bodies/index.ts';
import { type ComponentData, defineComponent } from '../../core/ecs/index.ts';
import { checkBoolean, checkKeys, FoecraftError, show } from '../../core/math/index.ts';
import type { Agent } from '../../core/world/index.ts';
import { BODY, defineKind, type Kind, type KindOptions, type SpawnOptions } from '../../core/world/index.ts';
import { type Behaviour, Brain, checkBehaviour, Program } from '../brains/index.ts';
import { Melee, type MeleeOptions, Weapon, type WeaponOptions } from '../combat/index.ts';
import { Memory, type MemoryOptions } from '../memory/index.ts';
import { type SenseOptions, Sight } from '../sight/index.ts';
import { Walker } from '../walkers/index.ts';

/** Where an enemy stands guard and the way it faces there: at first, as it was spawned. `backward` is set while it retraces its Route. */
export const Post = defineComponent('Post', {
  x: 'f32',
  y: 'f32',
  headingX: 'f32',
  headingY: 'f32',
  backward: 'bool',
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

export interface EnemyDefinition<Own extends object> extends EnemyOptions, Omit<SpawnOptions, 'x' | 'y' | 'name'> {
  brain: Behaviour;
  /** Gives it a position and a brain alone, with no default body, senses or legs: for spawners, traps and directors. Default false. */
  bare?: boolean;
  /** The options of its own that `world.spawn` and scenes take. */
  keys?: readonly (keyof Own & string)[];
  /** The values of those when they are left out. */
  defaults?: Partial<NoInfer<Own>>;
  /** More components. They replace any of the same type that it would have had. */
  components?(options: KindOptions<EnemyOptions & Own>): readonly ComponentData[];
}

/** @internal */
export type Enemy = Kind & { program?: Program<Agent> };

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
): Kind<EnemyOptions & Own> {
  const what = `The definition of ${show(name)}`;
  const bare = checkBoolean('"bare"', definition?.bare ?? false);
  const shared = bare ? [] : KEYS;
  const general = ['brain', 'bare', 'keys', 'defaults', 'components', 'size', 'heading', 'speed', 'health', 'team'];
  checkKeys(what, definition, [...general, ...shared]);
  const { brain, bare: _, keys = [], defaults, components, ...given } = definition;
  if (!Array.isArray(keys) || typeof (components ?? partsOf) !== 'function') {
    throw new FoecraftError(`${what} needs a list as "keys" and a function as "components", as in () => [Ammo()].`);
  }
  const program = new Program(name, checkBehaviour(`${what}'s "brain"`, brain));
  const row = Brain({ row: Array(program.length).fill(0) });
  const set = Object.entries(given).filter(([, value]) => value !== undefined);
  const kind = defineKind<EnemyOptions & Own>(name, {
    keys: [...shared, ...keys],
    defaults: { ...(bare ? {} : { ...BODY, team: 1 }), ...Object.fromEntries(set), ...defaults } as never,
    components(spawned) {
      const options = { ...spawned };
      for (const key of GROUPS) {
        if (given[key] && isGroup(spawned[key])) Object.assign(options, { [key]: { ...given[key], ...spawned[key] } });
      }
      return [row, ...(bare ? [] : partsOf(options)), ...(components?.(options) ?? [])];
    },
  });
  partsOf({ x: 0, y: 0, ...given });
  return Object.assign(kind, { program });
}
