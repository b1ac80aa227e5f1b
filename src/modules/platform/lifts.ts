import {
  Collider,
  flattenPoints,
  Route,
  type RoutePoints,
  type Simulation,
  Transform,
} from '../../core/bodies/index.ts';
import { defineComponent, type Query, type Store } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import { defineKind, type Kinds } from '../../core/world/index.ts';
import type { Ride } from './graph/docks.ts';
import { MOST } from './legs.ts';
import { DECK_SIZE, Decks } from './physics/surroundings.ts';

declare module '../../core/world/entities.ts' {
  interface Kinds {
    lift: {
      /** The centres at which it stops, after the one where it starts. */
      route?: RoutePoints;
      /** Whether it goes on from the last stop to the first, instead of back the way it came. Default false. */
      loop?: boolean;
      /** Seconds that it waits at each stop. Default 1. */
      pause?: number;
    };
  }
}

/** Makes the top of an entity's box a one-way platform that goes along its Route. `ticks` is how far into its round it is. */
const Lift = defineComponent(
  'foecraft:Lift',
  { speed: 'f32', pause: 'f32', ticks: 'f64' },
  {
    module: 'platform',
    pooled: true,
    defaults: { speed: 40, pause: 1 },
    ranges: { speed: [0, MOST], pause: [0, MOST], ticks: [0, 1e15] },
  },
);

export const lift = defineKind<Kinds['lift']>('lift', {
  keys: ['route', 'loop', 'pause'],
  defaults: { size: [32, 8] },
  components({ x, y, route = [], loop, speed, pause }) {
    const [firstX, firstY] = flattenPoints('"route"', route);
    return [Lift({ speed, pause }), Route(firstX === x && firstY === y ? route : [[x, y], ...route], { loop })];
  },
});

/** Moves one world's lifts. Where each is follows from its `ticks` alone, so a jump onto one can be tried out first. */
export class Lifts {
  readonly decks = new Decks();
  readonly store: Store<typeof Lift.schema>;
  /** The centre that `#locate` found. */
  #x = -0;
  #y = -0;
  readonly #sim: Simulation;
  readonly #routes: Store<typeof Route.schema>;
  readonly #query: Query;
  #rides: readonly Ride[] = [];
  /** The numbers from which `#rides` was made. */
  readonly #known: number[] = [];

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.store = sim.ecs.store(Lift);
    this.#routes = sim.ecs.store(Route);
    this.#query = sim.ecs.query([Lift, Route, Transform, Collider]);
  }

  /** Moves them by a tick, and tells whether any is new. */
  move(): boolean {
    if (this.store.size === 0) return false;
    let added = false;
    const { transforms } = this.#sim;
    for (let i = 0, count = this.#query.refresh(); i < count; i++) {
      const slot = this.#query.slots[i]!;
      if (this.store.fields.ticks[this.store.rowOf(slot)]!++ === 0) added = true;
      this.#locate(slot, 0);
      transforms.fields.x[slot] = this.#x;
      transforms.fields.y[slot] = this.#y;
    }
    transforms.table.touch();
    return added;
  }

  /** Puts the decks where the lifts will be some ticks from now. */
  place(ahead: number): void {
    const { decks } = this;
    const { ecs, colliders } = this.#sim;
    decks.count = this.store.size === 0 ? 0 : this.#query.refresh();
    if (decks.values.length < DECK_SIZE * decks.count) decks.values = new Float64Array(2 * DECK_SIZE * decks.count);
    for (let i = 0, at = 0; i < decks.count; i++, at += DECK_SIZE) {
      const slot = this.#query.slots[i]!;
      this.#locate(slot, ahead - 1);
      const before = this.#y;
      this.#locate(slot, ahead);
      decks.values[at] = this.#x - 0.5 * colliders.fields.width[slot]!;
      decks.values[at + 1] = this.#x + 0.5 * colliders.fields.width[slot]!;
      decks.values[at + 2] = this.#y - 0.5 * colliders.fields.height[slot]!;
      decks.values[at + 3] = ecs.handleAt(slot);
      decks.values[at + 4] = Math.max(0, before - this.#y);
    }
  }

  /** The place in `decks.values` of a lift's deck, or -1. */
  deckOf(slot: number): number {
    for (let i = 0; i < this.decks.count; i++) if (this.#query.slots[i] === slot) return DECK_SIZE * i;
    return -1;
  }

  /** The lifts as the graph needs them. It is the same list for as long as they are the same. */
  rides(): readonly Ride[] {
    return this.store.size + this.#known.length === 0 ? this.#rides : this.#readRides();
  }

  #readRides(): readonly Ride[] {
    const { ecs, colliders } = this.#sim;
    const known = this.#known;
    let at = 0;
    let same = true;

    const note = (value: number): void => {
      same &&= known[at] === value;
      known[at++] = value;
    };
    const count = this.#query.refresh();
    for (let i = 0; i < count; i++) {
      const slot = this.#query.slots[i]!;
      const block = this.#routes.fields.points[this.#routes.rowOf(slot)]!;
      note(slot);
      note(this.store.fields.speed[this.store.rowOf(slot)]!);
      note(this.store.fields.pause[this.store.rowOf(slot)]!);
      note(colliders.fields.width[slot]!);
      note(colliders.fields.height[slot]!);
      for (let k = 0; k < ecs.heap.lengthAt(block); k++) note(ecs.heap.floats[block + k]!);
    }
    if (!same || at !== known.length)
      this.#rides = Array.from(this.#query.slots.subarray(0, count), (slot) => this.#rideOf(slot));
    known.length = at;
    return this.#rides;
  }

  #rideOf(slot: number): Ride {
    const { width, height } = this.#sim.colliders.table.read(slot);
    const { speed, pause } = this.store.table.read(this.store.rowOf(slot));
    const { points } = this.#routes.table.read(this.#routes.rowOf(slot));
    const count = Math.min(points.length >> 1, speed > 0 ? Infinity : 1);
    const stops = Array.from({ length: count }, (_, i) => ({ x: points[2 * i]!, y: points[2 * i + 1]! - height / 2 }));
    return { slot, width, speed, pause, stops };
  }

  #locate(slot: number, ahead: number): void {
    const { ecs, tickRate, transforms } = this.#sim;
    const { floats } = ecs.heap;
    const row = this.store.rowOf(slot);
    const block = this.#routes.fields.points[this.#routes.rowOf(slot)]!;
    const count = ecs.heap.lengthAt(block) >> 1;
    const speed = this.store.fields.speed[row]!;
    const pause = this.store.fields.pause[row]!;
    const legs =
      speed === 0 || count < 2 ? 0 : this.#routes.fields.loop[this.#routes.rowOf(slot)] ? count : 2 * count - 2;
    this.#x = count > 0 ? floats[block]! : transforms.fields.x[slot]!;
    this.#y = count > 0 ? floats[block + 1]! : transforms.fields.y[slot]!;
    // The first pass measures a whole round, and the second goes as far into it as the lift has.
    let round = 0;
    let left = Infinity;
    for (let leg = 0; leg < 2 * legs; leg++) {
      if (leg === legs) left = round > 0 ? (Math.max(0, this.store.fields.ticks[row]! + ahead) / tickRate) % round : 0;
      const here = leg % legs;
      const next = (leg + 1) % legs;
      const from = block + 2 * (here < count ? here : legs - here);
      const to = block + 2 * (next < count ? next : legs - next);
      const seconds = lengthOf(floats[to]! - floats[from]!, floats[to + 1]! - floats[from + 1]!) / speed;
      if (left <= pause + seconds) {
        const share = left > pause ? (left - pause) / seconds : 0;
        this.#x = Math.fround(floats[from]! + share * (floats[to]! - floats[from]!));
        this.#y = Math.fround(floats[from + 1]! + share * (floats[to + 1]! - floats[from + 1]!));
        return;
      }
      round += pause + seconds;
      left -= pause + seconds;
    }
  }
}
