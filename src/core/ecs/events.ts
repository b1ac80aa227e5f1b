import type { Ecs } from './ecs.ts';
import type { Entity } from './schema.ts';
import type { Table } from './table.ts';

/** The built-in kinds of event. A game's own may have any other name. */
export type EventType =
  | 'spotted'
  | 'lost'
  | 'heard'
  | 'bark'
  | 'alarmLevel'
  | 'state'
  | 'arrived'
  | 'stuck'
  | 'escaped'
  | 'struck'
  | 'fired'
  | 'hit'
  | 'lodged'
  | 'summoned'
  | 'phase'
  | 'reset'
  | 'spawned'
  | 'wave'
  | 'cleared'
  | 'finished'
  | 'pacing'
  | 'died'
  | 'damaged'
  | 'healed'
  | 'blocked'
  | 'status'
  | 'windup'
  | 'released'
  | 'bumped'
  | 'jumped'
  | 'landed'
  | 'hazard'
  | 'teleported'
  | 'dropped'
  | 'exploded'
  | 'hid'
  | 'emerged'
  | 'found'
  | 'noticed'
  | 'opened'
  | 'shut'
  | 'alarm'
  | 'overflow'
  | (string & {});

/** Something that happened. Its entities may have been removed since. */
export interface WorldEvent {
  type: EventType;
  /** The tick in which it happened, counted from 1. */
  tick: number;
  /** Who acted, or 0. */
  source: Entity;
  /** Who was acted on, or 0. */
  target: Entity;
  /** A third party, or 0: the killer in `died`, the projectile in `fired`, `hit` and `lodged`. */
  other: Entity;
  /** Where it happened, in world units. */
  x: number;
  y: number;
  /** How much, such as the damage done. */
  value: number;
  /** Which, such as the name of the state entered. */
  detail: string;
}

/** The places of an event's numbers within its `EVENT_SIZE` entries of `Events.numbers`. */
export const EVENT = { tick: 0, source: 1, target: 2, other: 3, x: 4, y: 5, value: 6 } as const;
export const EVENT_SIZE = 7;

const PENDING = {
  type: 'text',
  source: 'entity',
  target: 'entity',
  other: 'entity',
  x: 'f32',
  y: 'f32',
  value: 'f32',
  detail: 'text',
} as const;

/**
 * The events of the last step or update. They are output, not state, and grow outside the arena, so a
 * system's columns stay good while it emits. Those raised between ticks wait as state for the next.
 */
export class Events {
  count = 0;
  /** The first event of the tick under way. */
  tickStart = 0;
  readonly types: EventType[] = [];
  readonly details: string[] = [];
  numbers = new Float64Array(64 * EVENT_SIZE);
  readonly #pending: Table<typeof PENDING>;
  #tick = 0;
  #objects: WorldEvent[] = [];

  constructor(ecs: Ecs) {
    this.#pending = ecs.table('Pending events', PENDING);
    ecs.onRestore.push(() => this.clear());
  }

  clear(): void {
    this.count = this.tickStart = 0;
    if (this.#objects.length > 0) this.#objects = [];
  }

  /** Adds an event to the tick under way, and returns where its zeroed numbers start. Read `numbers` after. */
  add(type: EventType, detail = ''): number {
    const at = this.count * EVENT_SIZE;
    if (at === this.numbers.length) {
      const numbers = new Float64Array(2 * at);
      numbers.set(this.numbers);
      this.numbers = numbers;
    }
    this.types[this.count] = type;
    this.details[this.count++] = detail;
    for (let i = 1; i < EVENT_SIZE; i++) this.numbers[at + i] = 0;
    this.numbers[at + EVENT.tick] = this.#tick;
    return at;
  }

  /** Adds a whole event to the tick under way. */
  addWhole(event: Omit<WorldEvent, 'tick'>): void {
    const at = this.add(event.type, event.detail);
    this.numbers.set([event.source, event.target, event.other, event.x, event.y, event.value], at + EVENT.source);
  }

  /** Keeps an event for the next tick. */
  postpone(event: Omit<WorldEvent, 'tick'>): void {
    this.#pending.write(this.#pending.add(), event);
  }

  beginTick(tick: number): void {
    this.#tick = tick;
    this.tickStart = this.count;
    for (let row = 0; row < this.#pending.count; row++) this.addWhole(this.#pending.read(row));
    this.#pending.resize(0);
  }

  /** The events as objects, which are made only when asked for. */
  list(): readonly WorldEvent[] {
    if (this.#objects.length === this.count) return this.#objects;
    // A new array, so that a loop over the last one ends even if it emits.
    this.#objects = Array.from({ length: this.count }, (_, i) => this.#objects[i] ?? this.#objectAt(i));
    return this.#objects;
  }

  #objectAt(i: number): WorldEvent {
    const number = (field: number): number => this.numbers[i * EVENT_SIZE + field]!;
    return {
      type: this.types[i]!,
      tick: number(EVENT.tick),
      source: number(EVENT.source),
      target: number(EVENT.target),
      other: number(EVENT.other),
      x: number(EVENT.x),
      y: number(EVENT.y),
      value: number(EVENT.value),
      detail: this.details[i]!,
    };
  }
}
