import { FoecraftError, show, suggest } from '../../core/math/index.ts';
import { levelFromRows } from '../../core/space/index.ts';
import type { Kind, World, WorldOptions } from '../../core/world/index.ts';
import { MODULE_KEYS } from '../../core/world/index.ts';
import { type Behaviour, checkBehaviour } from '../../modules/brains/index.ts';
import { ancestorsOf, defineEnemy, type EnemyDefinition, tryRecipe } from '../../modules/enemy/index.ts';
import { spawner } from '../../modules/spawners/index.ts';
import { createFullWorld } from '../../presets/index.ts';
import { isRecord, tidied } from '../fields.ts';
import type { JsonPath } from '../jsonc.ts';
import { blaming } from './blame.ts';
import { checkKindName, readNode, type Vocabulary } from './brain.ts';
import type { NodeEntry } from './nodes.ts';
import { countValues, Fault, type KindsSource, MOST_VALUES, refusal } from './source.ts';

/**
 * A game's own actions and conditions, for JSON brains: a list of them, or an object that names them. In an object a
 * function that makes one may stand in its place, and is called with the node's arguments.
 */
export type Actions = readonly Behaviour[] | Readonly<Record<string, Behaviour | ((...values: never[]) => Behaviour)>>;

/** What enemies as data may refer to, besides all that Foecraft ships. */
export interface KindsOptions extends Pick<WorldOptions, 'components' | 'enemies' | 'modules'> {
  actions?: Actions;
}

/** Where a kind that was read from JSON comes from. */
export interface Origin {
  readonly source: KindsSource;
  readonly actions: ReadonlyMap<string, NodeEntry>;
  /** The kind of the same name that it took the place of. */
  readonly replaced: Kind | undefined;
  /** How many values its definition has, with those that it inherits from other data. */
  readonly values: number;
}

export const originOfKind = (kind: Kind | undefined): Origin | undefined => (kind as { origin?: Origin })?.origin;

/** The most kinds in a chain of `extends`. */
const MOST_ANCESTORS = 32;
/** The keys of a definition that hold code, or that only code can use. */
const CODE_KEYS = ['components', 'keys', 'defaults', 'shorthands', 'requires'];

let stockWorld: World | undefined;

/** A world that is never stepped, to ask which kinds, components and spawn options there are. */
export function sampleWorld({ components = [], enemies = [], modules = [] }: KindsOptions = {}): World {
  // With tiles and gravity, so that it takes every spawn option.
  const make = (): World =>
    createFullWorld({
      components,
      enemies,
      modules,
      level: levelFromRows(['.']),
      gravity: 1,
      capacity: 1,
      kernels: 'scalar',
    });
  if ([components, enemies, modules].some((list) => list?.length !== 0)) return make();
  stockWorld ??= make();
  return stockWorld;
}

function actionsOf({ actions = [], enemies = [] }: KindsOptions): Map<string, NodeEntry> {
  if (typeof actions !== 'object' || actions === null)
    throw new FoecraftError(
      `"actions" must be a list or an object of actions and conditions, but is ${show(actions)}.`,
    );
  const named = new Map(enemies.flatMap((kind) => [...(originOfKind(kind)?.actions ?? [])]));
  for (const [key, action] of Object.entries(actions)) {
    if (Array.isArray(actions)) named.set(checkBehaviour('The list of "actions"', action as Behaviour).name, action);
    else named.set(key, typeof action === 'function' ? action : checkBehaviour(`${show(key)} in "actions"`, action));
  }
  return named;
}

function withOrigin(kind: Kind, origin: Origin): Kind {
  const { rebase } = kind;
  return Object.assign(kind, { origin, rebase: rebase && ((parent: Kind) => withOrigin(rebase(parent), origin)) });
}

/** A definition's options: all but its parent, its brain and the keys that are only for its readers. */
function optionsOf(definition: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const { extends: _parent, brain: _brain, $comment: _comment, ...options } = definition;
  return tidied(options) as Record<string, unknown>;
}

/** Spawns nothing, but checks a kind's options as a spawn would, unless its parent has one that each spawn must give. */
function checkOptions(sample: World, kind: Kind): void {
  const recipe = tryRecipe(sample, kind);
  const { parent } = kind;
  if (recipe instanceof Error && String(recipe) !== String(parent && tryRecipe(sample, parent))) throw recipe;
}

/** A spawner would find a misspelt kind only when its wave came. */
function checkWaves(waves: unknown, words: Vocabulary): void {
  for (const [index, wave] of Array.isArray(waves) ? waves.entries() : []) {
    for (const [key, group] of Object.entries(isRecord(wave) ? Object(wave.enemies) : {})) {
      const name = isRecord(group) ? group.kind : key;
      if (typeof name === 'string') checkKindName(name, ['waves', index, 'enemies', key], words);
    }
  }
}

/** A brain would find a misspelt attack only in a fight. One that is there to be extended may leave it to its children. */
function checkAttackName(name: string, path: JsonPath, kind: Kind, kinds: readonly Kind[]): void {
  const family = kinds.filter((other) => other === kind || ancestorsOf(other).includes(kind));
  const attacks = family.flatMap(({ moduleOptions }) => Object.entries(moduleOptions?.attacks ?? {}));
  const names = [...new Set(attacks.flatMap(([key, attack]) => (attack ? [key] : [])))];
  if (names.includes(name)) return;
  const mend = names.length > 0 ? suggest(name, names) : 'Give it "attacks".';
  throw new Fault(path, `It has no attack ${show(name)}. ${mend}`);
}

/** Reads a definition's brain, and returns what makes its kind from its options. */
function makerOf(
  name: string,
  json: Record<string, unknown>,
  parent: Kind | undefined,
  words: Vocabulary,
  sample: World,
): (options: object) => Kind {
  const code = CODE_KEYS.find((key) => key in json);
  if (code)
    throw new Fault([code], `A file runs no code, so it has no "${code}". Define a kind in code, and extend it here.`);
  if (!parent && !json.brain) throw new Fault([], 'It needs "extends", as in "extends": "guard", or a "brain".');
  if (parent && [parent, ...ancestorsOf(parent)].includes(spawner)) checkWaves(json.waves, words);
  const brain =
    json.brain === undefined || json.brain === null ? {} : { brain: readNode(json.brain, ['brain'], words) };
  // A file can't name a module, so a key such as `attacks` brings its own.
  const needed = Object.keys(json).map((key) => !parent?.keys.includes(key) && `foecraft:${MODULE_KEYS[key]}`);
  const requires = sample.installation.all.map(({ module }) => module).filter((module) => needed.includes(module.name));
  return (options) =>
    defineEnemy(name, {
      ...options,
      ...brain,
      requires,
      ...(parent && { extends: parent }),
    } as EnemyDefinition<object>);
}

/** Runs `work`, and turns its Fault into an error that names the file, line, kind and key. */
function inKind<T>(source: KindsSource, name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Fault ? refusal(source, name, error.path, error.message) : error;
  }
}

/** What a replay's kinds are made among. */
interface Surroundings {
  /** The world whose components and modules they may use. */
  readonly sample: World;
  /** The kinds that may be extended. Default: the sample's. */
  readonly parents?: readonly Kind[];
  /** Further kinds that may be summoned. */
  readonly names?: readonly string[];
}

/** Turns definitions into kinds, in the file's order. */
export function buildKinds(source: KindsSource, options: KindsOptions, surroundings?: Surroundings): Kind[] {
  const {
    sample = sampleWorld(options),
    parents = sample.kinds,
    names: others = [],
  }: Partial<Surroundings> = surroundings ?? {};
  const { definitions } = source;
  const names = Object.keys(definitions);
  const outside = new Map(parents.map((kind) => [kind.name, kind]));
  const words: Vocabulary = {
    actions: actionsOf(options),
    components: sample.sim.ecs.stores.map(({ type }) => type),
    kinds: [...new Set([...names, ...others, ...outside.keys()])],
  };
  const built = new Map<string, Kind>();
  /** Options may name other kinds of the file, so they are checked when all are made. */
  const checks: (() => void)[] = [];
  let room = MOST_VALUES;

  /** A kind that extends its own name changes the stock or game's kind of that name. */
  function parentOf(name: string, parent: unknown, children: readonly string[]): Kind | undefined {
    const refuse = (message: string): never => {
      throw new Fault(['extends'], `${show(name)} extends ${show(parent)}, ${message}`);
    };
    if (parent === undefined || parent === null) return undefined;
    if (typeof parent !== 'string') return refuse('which is no name. Name one kind, as in "extends": "guard".');
    const wanted = parent.trim();
    if (wanted === name || !Object.hasOwn(definitions, wanted)) {
      const choices = words.kinds.filter((other) => other !== name);
      return (
        outside.get(wanted.replace(/^foecraft:/, '')) ??
        refuse(`but there is no such kind. ${suggest(wanted, choices)}`)
      );
    }
    if (children.includes(wanted)) {
      const ring = [...children.slice(children.indexOf(wanted)), name, wanted];
      return refuse(`which goes round in a circle: ${ring.join(' → ')}. Let one of them extend another kind.`);
    }
    const found = children.length < MOST_ANCESTORS ? kindOf(wanted, [...children, name]) : undefined;
    if (found && ancestorsOf(found).length < MOST_ANCESTORS) return found;
    return refuse(`which makes a chain of over ${MOST_ANCESTORS} kinds. Shorten it.`);
  }

  function kindOf(name: string, children: readonly string[]): Kind {
    const make = (): Kind => {
      const json = definitions[name];
      if (name !== name.trim() || name === '')
        throw new Fault([], 'A name must not be empty, nor begin or end with a space.');
      if (!isRecord(json))
        throw new Fault([], `It must be an object such as { "extends": "guard" }, but is ${show(json)}.`);
      const parent = parentOf(name, json.extends, children);
      const inherited = originOfKind(parent)?.values ?? 0;
      const values = inherited + countValues(json, room - inherited);
      room -= values;
      const origin = { source, actions: words.actions, replaced: outside.get(name), values };
      const onAttack = (attack: string, path: JsonPath): void => {
        checks.push(() => inKind(source, name, () => checkAttackName(attack, path, built.get(name)!, kinds)));
      };
      const define = makerOf(name, json, parent, { ...words, onAttack }, sample);
      const kind = blaming(optionsOf(json), define);
      checks.push(() =>
        inKind(source, name, () => blaming(optionsOf(json), (given) => checkOptions(sample, define(given)))),
      );
      return withOrigin(kind, origin);
    };
    if (!built.has(name)) built.set(name, inKind(source, name, make));
    return built.get(name)!;
  }

  const kinds: Kind[] = names.map((name) => kindOf(name, []));
  // A replay's were checked when it was recorded.
  if (surroundings) return kinds;
  sample.lookup.supposing(kinds, () => {
    for (const check of checks) check();
  });
  return kinds;
}
