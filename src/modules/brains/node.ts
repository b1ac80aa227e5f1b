import type { Entity } from '../../core/ecs/index.ts';
import type { Module } from '../../core/world/index.ts';

/** What an action's `tick` answers. */
export type Outcome = 'running' | 'success' | 'failure';

/** Why an action ends: by its own answer, because another branch took over, its time ran out or its entity went. */
export type ExitReason = 'success' | 'failure' | 'interrupted' | 'timeout' | 'removed';

/** The numbers that an action keeps while it runs, and their types. */
export type StateSchema = Readonly<Record<string, 'f32' | 'i32' | 'bool' | 'entity'>>;

export type StateOf<S extends StateSchema> = {
  -readonly [Name in keyof S]: S[Name] extends 'bool' ? boolean : S[Name] extends 'entity' ? Entity : number;
};

/** How a node last ended, as the byte that an agent keeps for it. */
export const IDLE = 0;
export const RUNNING = 1;
export const SUCCESS = 2;
export const FAILURE = 3;
export const STATUSES = ['idle', 'running', 'success', 'failure'] as const;

/** A node's place in this list is what the runner switches on. */
export const NODE_TYPES = [
  'action',
  'condition',
  'when',
  'priority',
  'sequence',
  'selector',
  'state',
  'stateMachine',
  'goals',
  'wait',
  'timeout',
  'cooldown',
  'parallel',
  'race',
  'weightedRandom',
  'invert',
  'repeat',
  'retry',
] as const;
export type NodeType = (typeof NODE_TYPES)[number];

/** A number that may depend on the agent. */
export type Measure<A> = (agent: A) => number;

export interface Hooks<A> {
  enter?(agent: A, state: never): void;
  tick(agent: A, state: never): Outcome;
  exit?(agent: A, state: never, reason: ExitReason): void;
  whyFailed?(agent: A): string | undefined;
}

/** A way out of a state: to the sibling at index `to`, when `condition` holds. */
export interface Transition<A> {
  readonly to: number;
  readonly condition: Node<A>;
}

/** An immutable piece of a brain for agents of type `A`. It may occur many times, in many brains. */
export interface Node<A> {
  readonly type: NodeType;
  /** Its part of the path by which saves know it. */
  readonly name: string;
  readonly children?: readonly Node<A>[];
  /** The numbers that each occurrence keeps for each agent. */
  readonly state?: StateSchema;
  readonly hooks?: Hooks<A>;
  /** The modules that an action or a condition needs. */
  readonly requires?: readonly Module[];
  /** A condition's test. */
  readonly test?: (agent: A) => boolean;
  /** For `and`: the test of its first part. */
  readonly premise?: (agent: A) => boolean;
  /** The conditions that it asks, besides those of its transitions. */
  readonly asks?: readonly Node<A>[];
  /** The event that a condition listens for, as `eventKey` spells it. */
  readonly event?: string;
  /** Its seconds, or how many times it runs its child. */
  readonly amount?: Measure<A>;
  /** Each child's weight or score. */
  readonly scores?: readonly Measure<A>[];
  readonly transitions?: readonly Transition<A>[];
  /** The indices of the states that follow this one's success and its failure, or -1 to end the machine. */
  readonly next?: readonly [done: number, failed: number];
}

/** Where the state of the action being run begins. */
export interface Cursor {
  ints: Int32Array;
  floats: Float32Array;
  at: number;
  /** The name of that action. */
  readonly owner: string;
}

export const eventKey = (type: string, role: 'source' | 'target'): string => `${role} of ${type}`;
