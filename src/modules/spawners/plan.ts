import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkKeys,
  checkNumber,
  checkReach,
  FoecraftError,
  show,
} from '../../core/math/index.ts';
import type { Kind } from '../../core/world/index.ts';

/** Some enemies of one kind in a wave. */
export interface WaveGroup {
  kind: Kind | string;
  /** Default 1. */
  count?: number;
  /** How much of a budget each takes up while it lives. Default 1. */
  cost?: number;
  /** More of their options, as `world.spawn` takes them. They must be plain data. Default none. */
  options?: Readonly<Record<string, unknown>>;
}

export interface Wave {
  /** Counts by the name of a kind, as in `{ guard: 3, archer: 1 }`, or a list of groups. The groups take turns. */
  enemies: Readonly<Record<string, number>> | readonly WaveGroup[];
  /** The detail of its `wave` and `cleared` events. Default ''. */
  name?: string;
  /** Seconds before it starts. Default 1. */
  delay?: number;
  /** Seconds from one spawn to the next, and at least a tick. Default 0.5. */
  interval?: number;
  /** Once all are out, it is cleared when at most this many of the spawner's enemies live. Default 0. */
  survivors?: number;
  /** Seconds after which it ends in any case, and drops those still to come. Default unlimited. */
  timeLimit?: number;
}

export interface SpawnerOptions {
  waves: readonly Wave[];
  /** What the enemies appear round: the spawner, or a random living player. Default 'spawner'. */
  around?: 'spawner' | 'players';
  /** How far from that they may appear, in world units. Default 48, or 400 round players. */
  radius?: number;
  /** How near to any player they may appear, in world units. Default 32, or 160 round players. */
  minDistance?: number;
  /** Whether they must appear out of every player's sight. Default false, or true round players. */
  hidden?: boolean;
  /** How far players see, in world units. Anything farther is hidden. Default 320. */
  viewDistance?: number;
  /** Whether they must be able to walk to a player, or with none to the spawner. Default true. */
  reachable?: boolean;
  /** The greatest total cost of its living enemies. Default unlimited. */
  budget?: number;
  /** It starts once a player is this near and in its line of sight, in world units. Default: at once. */
  trigger?: number;
  /** Whether it waits, timers and all, until its Spawner's `paused` is cleared. Default false. */
  paused?: boolean;
  /** Whether the first wave follows the last, for ever. Default false. */
  repeat?: boolean;
  /** The share by which counts grow with each repeat: at 0.5, 4 become 6 and then 8. Default 0. */
  growth?: number;
  /** Whether enemies with Memory are told where the nearest player is as they appear. Default false. */
  alert?: boolean;
  /** The name of an entity that its enemies are set on with `setTarget`, such as a base. Default none. */
  target?: string;
  /** Whether it heeds the world's director, if there is one. Default true. */
  directed?: boolean;
}

export type PlannedGroup = Required<WaveGroup> & { kind: string };
export type PlannedWave = Required<Omit<Wave, 'enemies'>> & { enemies: PlannedGroup[] };

/** A spawner's checked options with every default filled in. It is stored as JSON, so a save holds it whole. */
export type Plan = Required<Omit<SpawnerOptions, 'waves' | 'budget' | 'paused' | 'trigger'>> & {
  waves: PlannedWave[];
  trigger?: number;
};

export const PLAN_KEYS = [
  'waves',
  'around',
  'radius',
  'minDistance',
  'hidden',
  'viewDistance',
  'reachable',
  'trigger',
  'repeat',
  'growth',
  'alert',
  'target',
  'directed',
] as const;

/** The most enemies in one group. */
const MOST = 1e6;
const LONGEST = 1e6;

function checkText(what: string, value: unknown): string {
  // A scene reads a text of digits as a number.
  if (typeof value === 'string' || Number.isFinite(value)) return String(value);
  throw new FoecraftError(`${what} must be text, but is ${show(value)}.`);
}

/** Refuses what JSON would lose or change. */
function checkPlain(what: string, value: unknown, depth = 0): void {
  if (
    value === undefined ||
    value === null ||
    typeof value === 'string' ||
    typeof value === 'boolean' ||
    Number.isFinite(value)
  )
    return;
  const plain =
    Array.isArray(value) ||
    (typeof value === 'object' && [Object.prototype, null].includes(Object.getPrototypeOf(value)));
  if (!plain || depth > 32)
    throw new FoecraftError(
      `${what} holds ${show(value)}, but a wave is saved as JSON. Put that in a kind of its own, with "extends".`,
    );
  for (const inner of Object.values(value)) checkPlain(what, inner, depth + 1);
}

function readGroup(wave: string, group: WaveGroup): PlannedGroup {
  checkKeys(`A group of ${wave}`, group, ['kind', 'count', 'cost', 'options']);
  const kind = checkText(`The "kind" of a group of ${wave}`, (group.kind as Kind | undefined)?.name ?? group.kind);
  const what = `of ${show(kind)} in ${wave}`;
  const { options = {} } = group;
  checkKeys(`The options ${what}`, options, Object.keys(options ?? {}));
  checkPlain(`The options ${what}`, options);
  return {
    kind,
    count: checkInteger(`The count ${what}`, group.count ?? 1, 0, MOST),
    cost: checkNumber(`The cost ${what}`, group.cost ?? 1, 0, MOST),
    options,
  };
}

function readWave(wave: Wave, index: number): PlannedWave {
  const what = `wave ${index + 1}`;
  checkKeys(`The spawner's ${what}`, wave, ['enemies', 'name', 'delay', 'interval', 'survivors', 'timeLimit']);
  const { enemies } = wave;
  if (typeof enemies !== 'object' || enemies === null)
    throw new FoecraftError(`The spawner's ${what} needs "enemies", as in { guard: 3 }.`);
  const groups: readonly WaveGroup[] = Array.isArray(enemies)
    ? enemies
    : Object.entries(enemies).map(([kind, count]) => ({ kind, count }));
  return {
    enemies: groups.map((group) => readGroup(what, group)),
    name: checkText(`The name of ${what}`, wave.name ?? ''),
    delay: checkNumber(`The delay of ${what}`, wave.delay ?? 1, 0, LONGEST),
    interval: checkNumber(`The interval of ${what}`, wave.interval ?? 0.5, 0, LONGEST),
    survivors: checkReach(`The survivors of ${what}`, wave.survivors ?? 0),
    timeLimit: checkReach(`The timeLimit of ${what}`, wave.timeLimit ?? Infinity),
  };
}

export function parseJson(what: string, text: string): object {
  try {
    return Object(JSON.parse(text.trim()));
  } catch (error) {
    throw new FoecraftError(`${what} must be JSON, as in [{ "enemies": { "guard": 3 } }]. ${(error as Error).message}`);
  }
}

/** Checks a spawner's options. A plan is valid options too, so a loaded one is checked the same way. */
export function readPlan(options: Partial<SpawnerOptions>): Plan {
  // A level editor has no type for a list of records, so there it is JSON text.
  const waves = typeof options.waves === 'string' ? parseJson('"waves"', options.waves) : options.waves;
  if (!Array.isArray(waves) || waves.length === 0)
    throw new FoecraftError('A spawner needs a list of "waves", as in [{ enemies: { guard: 3 } }].');
  const around = checkChoice('"around"', options.around ?? 'spawner', ['spawner', 'players'] as const);
  const roaming = around === 'players';
  const radius = checkNumber('"radius"', options.radius ?? (roaming ? 400 : 48), 0, 1e9);
  return {
    waves: waves.map(readWave),
    around,
    radius,
    minDistance: checkNumber(
      '"minDistance"',
      options.minDistance ?? (roaming ? Math.min(160, 0.4 * radius) : 32),
      0,
      roaming ? radius : 1e9,
    ),
    hidden: checkBoolean('"hidden"', options.hidden ?? roaming),
    viewDistance: checkReach('"viewDistance"', options.viewDistance ?? 320),
    reachable: checkBoolean('"reachable"', options.reachable ?? true),
    trigger: options.trigger === undefined ? undefined : checkReach('"trigger"', options.trigger),
    repeat: checkBoolean('"repeat"', options.repeat ?? false),
    growth: checkNumber('"growth"', options.growth ?? 0, 0, 1000),
    alert: checkBoolean('"alert"', options.alert ?? false),
    target: checkText('"target"', options.target ?? ''),
    directed: checkBoolean('"directed"', options.directed ?? true),
  };
}

/** The wave that comes after `done` others, counting through repeats. */
export const waveAt = ({ waves }: Plan, done: number): PlannedWave => waves[done % waves.length]!;

function countOf(plan: Plan, done: number, { count }: PlannedGroup): number {
  return Math.min(MOST, Math.round(count * (1 + plan.growth * Math.floor(done / plan.waves.length))));
}

/** How many enemies that wave has. */
export function sizeOf(plan: Plan, done: number): number {
  const { enemies } = waveAt(plan, done);
  let size = 0;
  for (let i = 0; i < enemies.length; i++) size += countOf(plan, done, enemies[i]!);
  return size;
}

/** The group of that wave's enemy number `index`, from 0, when the groups take turns until each runs out. */
export function groupAt(plan: Plan, done: number, index: number): PlannedGroup {
  let groups = waveAt(plan, done).enemies;
  for (let turns = 0, left = index; ; ) {
    groups = groups.filter((group) => countOf(plan, done, group) > turns);
    const run = groups.reduce((least, group) => Math.min(least, countOf(plan, done, group)), Infinity) - turns;
    if (left < run * groups.length) return groups[left % groups.length]!;
    left -= run * groups.length;
    turns += run;
  }
}
