import type { ComponentType } from '../../core/ecs/index.ts';
import { show, suggest } from '../../core/math/index.ts';
import type { Agent } from '../../core/world/index.ts';
import { type Behaviour, type CurveOptions, checkBehaviour, curve } from '../../modules/brains/index.ts';
import { isRecord, numberFromText } from '../fields.ts';
import type { JsonPath } from '../jsonc.ts';
import { blaming } from './blame.ts';
import { type NodeEntry, type NodeMaker, STOCK_AMOUNTS, STOCK_NODES } from './nodes.ts';
import { Fault } from './source.ts';

/** The names that a JSON brain may use. */
export interface Vocabulary {
  /** The game's own nodes. They win over stock ones, so that a later release's can't change a file's meaning. */
  readonly actions: ReadonlyMap<string, NodeEntry>;
  readonly components: readonly ComponentType[];
  readonly kinds: readonly string[];
  /** Is told of each attack that a stock node would use. */
  readonly onAttack?: (name: string, path: JsonPath) => void;
}

type Measure = (agent: Agent) => number;

/** Refuses a misspelt kind now, and not when it is first summoned. */
export function checkKindName(name: string, path: JsonPath, { kinds }: Vocabulary): void {
  if (!kinds.includes(name)) throw new Fault(path, `There is no kind ${show(name)}. ${suggest(name, kinds)}`);
}

/** What `{ "read": name }` stands for: a stock amount, or a component's field, which is its default where the component is missing. */
function measureNamed(name: unknown, path: JsonPath, { components }: Vocabulary): Measure {
  if (typeof name === 'string' && Object.hasOwn(STOCK_AMOUNTS, name)) return STOCK_AMOUNTS[name]!;
  const known = Object.keys(STOCK_AMOUNTS);
  for (const type of components as readonly ComponentType<Record<string, 'f32'>>[]) {
    for (const [field, form] of Object.entries(type.schema)) {
      if (!/^(?:[fiu]\d+|bool)$/.test(String(form))) continue;
      known.push(`${type.componentName.replace(/^foecraft:/, '')}.${field}`);
      if (known.at(-1) !== name) continue;
      const fallback = Number(type.options.defaults?.[field] ?? 0);
      return (agent) => (agent.has(type) ? agent.get(type, field) : fallback);
    }
  }
  throw new Fault(path, `There is no amount ${show(name)} to read. ${suggest(String(name), known)}`);
}

function readCurve(value: unknown, path: JsonPath, words: Vocabulary): Measure {
  if (!Array.isArray(value) || value.length !== 2) {
    throw new Fault(path, 'A curve is a list such as [{ "read": "targetDistance" }, { "from": 160, "to": 0 }].');
  }
  const values = readValue(value, [], path, words) as [Measure, CurveOptions];
  return within(path, () => blaming(values, ([input, options]) => curve(input, options)));
}

/** Runs `work`, and puts `path` before that of its Fault. `skipped` is how many parts of that path the file lacks. */
function within<T>(path: JsonPath, work: () => T, skipped = 0): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Fault ? new Fault([...path, ...error.path.slice(skipped)], error.message) : error;
  }
}

/** The places that go on through a key, each without its first part. */
const placesUnder = (places: readonly string[][], key: string | number): string[][] =>
  places.filter(([first]) => first === '*' || first === String(key)).map((place) => place.slice(1));

/** An argument of a node, with behaviours made at `places`, and amounts wherever they are. */
function readValue(value: unknown, places: readonly string[][], path: JsonPath, words: Vocabulary): unknown {
  if (places.some((place) => place.length === 0)) return readNode(value, path, words);
  const inner = (key: string | number, item: unknown): unknown =>
    readValue(item, placesUnder(places, key), [...path, key], words);
  if (Array.isArray(value)) return value.map((item, index) => inner(index, item));
  if (!isRecord(value)) {
    if (typeof value === 'string' && path.at(-1) === 'kind') checkKindName(value, path, words);
    return value ?? undefined;
  }
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  const only = entries.length === 1 && places.length === 0 ? entries[0]![0] : undefined;
  if (only === 'read') return measureNamed(value.read, [...path, only], words);
  if (only === 'curve') return readCurve(value.curve, [...path, only], words);
  // A state's name may look like a number, and must stay a text.
  const isName = (key: string): boolean => key === 'done' || key === 'failed';
  return Object.fromEntries(entries.map(([key, item]) => [key, inner(key, isName(key) ? item : numberFromText(item))]));
}

/** Makes a behaviour from `"name"`, `{ "name": argument }` or `{ "name": [arguments] }`. */
export function readNode(node: unknown, path: JsonPath, words: Vocabulary): Behaviour {
  const [name, ...others] = typeof node === 'string' ? [node] : isRecord(node) ? Object.keys(node) : [];
  if (name === undefined || others.length > 0) {
    const found = others.length > 0 ? `has the keys ${show(name)} and ${show(others[0])}` : `is ${show(node)}`;
    const mend = Array.isArray(node) || others.length > 0 ? ' Put several in a "sequence" or "parallel".' : '';
    throw new Fault(
      path,
      `A node is a name, or an object with one key such as { "wait": 1 }, but this ${found}.${mend}`,
    );
  }
  const here = isRecord(node) ? [...path, name] : path;
  const given = isRecord(node) ? (node[name] ?? []) : [];
  const entry = words.actions.get(name) ?? (Object.hasOwn(STOCK_NODES, name) ? STOCK_NODES[name] : undefined);
  if (!entry) {
    const nearest = suggest(name, [...words.actions.keys(), ...Object.keys(STOCK_NODES)]);
    throw new Fault(here, `There is no action or condition ${show(name)}. ${nearest} Name your own in "actions".`);
  }
  if (typeof entry === 'object' && !Array.isArray(entry)) {
    if (typeof given === 'object' && Object.keys(given).length === 0) return entry as Behaviour;
    throw new Fault(here, `${show(name)} takes no arguments. Write just its name.`);
  }
  const [make, ...patterns] = [entry].flat() as [NodeMaker, ...string[]];
  const places = patterns.map((pattern) => pattern.split('.'));
  const values = Array.isArray(given)
    ? (readValue(given, places, here, words) as unknown[])
    : [readValue(numberFromText(given), placesUnder(places, 0), here, words)];
  const call = (list: unknown[]): Behaviour => checkBehaviour(`The node ${show(name)}`, make(...(list as never[])));
  const behaviour = within(here, () => blaming(values, call), Array.isArray(given) ? 0 : 1);
  if ((name === 'useAttack' || name === 'chooseAttack') && !words.actions.has(name)) {
    const [attacks = []] = values as [(string | string[] | Record<string, unknown>)?];
    for (const attack of isRecord(attacks) ? Object.keys(attacks) : [attacks].flat()) words.onAttack?.(attack, here);
  }
  return behaviour;
}
