import { FoecraftError, show } from '../../core/math/index.ts';
import type { Module } from '../../core/world/index.ts';
import { type Cursor, type Hooks, type Measure, NODE_TYPES, type Node } from './node.ts';
import { viewOf, wordsOf } from './state-view.ts';

/** One occurrence of a node. All have one shape, so that the runner reads them fast. */
export interface Step<A> {
  readonly node: Node<A>;
  /** Its type's place in `NODE_TYPES`. */
  readonly code: number;
  /** Its place in `Program.steps`, and of its status among an agent's bytes. */
  readonly id: number;
  /** The names from the root down, which stay the same when other branches change. */
  readonly path: string;
  readonly children: Step<A>[];
  /** Where its numbers begin and end in an agent's row, in words after the statuses. */
  readonly start: number;
  readonly end: number;
  readonly test: ((agent: A) => boolean) | undefined;
  readonly hooks: Hooks<A> | undefined;
  readonly amount: Measure<A> | undefined;
  /** Makes the object through which its numbers are read and written. */
  readonly View: new (
    cursor: Cursor,
  ) => object;
  /** Under plain tree nodes and state machines: all that the way down to it asks. While the answers hold, the walk can be skipped. */
  readonly checks: readonly Check<A>[] | undefined;
  /** Whether it passes a tick on to its running child, so that a shortcut may lead through it. */
  readonly passes: boolean;
  /** Under a state machine: the states on that way that last a least time, which must be over for the walk to be skipped. */
  readonly states: readonly Step<A>[] | undefined;
}

export interface Check<A> {
  readonly test: (agent: A) => boolean;
  readonly holds: boolean;
  /** The test of a part without which it cannot hold. */
  readonly premise: Check<A>['test'] | undefined;
}

const checkOf = <A>({ test, premise }: Node<A>, holds: boolean): Check<A> => ({ test: test!, holds, premise });

/** Leaves out the checks whose answers follow from others: where `a` must not hold, nor can `and(a, b)`. */
function withoutImplied<A>(checks: readonly Check<A>[]): Check<A>[] {
  const denied = new Set<Check<A>['premise']>(checks.filter(({ holds }) => !holds).map(({ test }) => test));
  return checks.filter(({ holds, premise }) => holds || !denied.has(premise));
}

/** The types that pass a tick on to their running child, and keep no count of it. */
const PLAIN = /^(when|priority|sequence|selector|state|stateMachine|cooldown|weightedRandom|invert|repeat|retry)$/;

const MOST_NODES = 4096;
const MOST_DEPTH = 100;

/** The words that begin an agent's numbers: 1 more than the id of the step that names its state, and a bit for each event heard. */
export const LABEL = 0;
export const MAIL = 1;
/** 1 more than the id of the running action if it has `checks` and is under no state machine, or else 0. It follows from the statuses. */
export const SHORTCUT = 2;

/** How many programs a world keeps at hand: a power of two. */
export const RECENT = 64;
let programs = 0;

/**
 * A brain, compiled. An agent's row holds a status byte for each step, padded to whole words, then
 * `LABEL`, `MAIL`, `SHORTCUT` and each step's numbers.
 */
export class Program<A> {
  /** Parents before their children. */
  readonly steps: Step<A>[] = [];
  /** The events that its conditions listen for, by bit of `MAIL`. */
  readonly events: string[] = [];
  /** The modules that its actions and conditions need. */
  readonly requires = new Set<Module>();
  readonly statusWords: number;
  /** The length of an agent's row, in words. */
  readonly length: number;
  /** Its place among those that a runner keeps at hand. It changes no result. */
  readonly place: number = programs++ & (RECENT - 1);
  readonly #name: string;
  /** Actions with equal schemas share a class, which keeps code that they share fast. */
  readonly #views = new Map<string, Step<A>['View']>();
  #words = 3;

  constructor(name: string, root: Node<A>) {
    this.#name = name;
    this.#add(root, root.name, 1, []);
    this.statusWords = (this.steps.length + 3) >> 2;
    this.length = this.statusWords + this.#words;
    this.#limit(this.events.length, 32, 'kinds of event');
  }

  /** Differs between programs whose rows mean different things. */
  get signature(): string {
    return JSON.stringify([this.#name, this.events, this.steps.map(({ path, node }) => [path, node.type, node.state])]);
  }

  #add(node: Node<A>, path: string, depth: number, above?: readonly Check<A>[], states?: Step<A>[]): Step<A> {
    this.#limit(this.steps.length + 1, MOST_NODES, 'nodes');
    this.#limit(depth, MOST_DEPTH, 'levels');
    const { type, test, hooks, amount, children = [], state = {} } = node;
    const start = this.#words;
    for (const field of Object.values(state)) this.#words += wordsOf(field);
    const [code, id, end] = [NODE_TYPES.indexOf(type), this.steps.length, this.#words];
    const View = this.#views.get(JSON.stringify(state)) ?? viewOf(state);
    this.#views.set(JSON.stringify(state), View);
    const passes = PLAIN.test(type);
    // biome-ignore format: what it is, then its shortcut
    const step: Step<A> = {
      node, code, id, path, children: [], start, end, test, hooks, amount, View,
      checks: above && withoutImplied(above), passes, states,
    };
    let checks = passes ? above : undefined;
    if (test) checks &&= [...checks, checkOf(node, true)];
    for (const { condition } of node.transitions ?? []) checks &&= [...checks, checkOf(condition, false)];
    const below = type === 'stateMachine' ? (states ?? []) : type === 'state' && amount ? [...states!, step] : states;
    this.steps.push(step);
    this.#listen(node);
    const taken = new Set<string>();
    for (const child of children) {
      const plain = child.name.replace(/[\\/#]/g, '\\$&');
      let name = plain;
      for (let n = 2; taken.has(name); n++) name = `${plain}#${n}`;
      taken.add(name);
      step.children.push(this.#add(child, `${path}/${name}`, depth + 1, checks, below));
      if (type === 'priority') checks = checks && child.test && [...checks, checkOf(child, false)];
    }
    return step;
  }

  /** Notes the events and the modules that a node and its conditions need. */
  #listen({ event, requires = [], asks = [], transitions = [] }: Node<A>): void {
    for (const module of requires) this.requires.add(module);
    if (event && !this.events.includes(event)) this.events.push(event);
    for (const condition of [...asks, ...transitions.map((way) => way.condition)]) this.#listen(condition);
  }

  #limit(count: number, most: number, what: string): void {
    if (count > most) throw new FoecraftError(`The brain of ${show(this.#name)} has over ${most} ${what}. Use fewer.`);
  }
}
