import type { Simulation } from '../body/index.ts';
import type { Query } from '../ecs/index.ts';
import { NeighbourGrid } from '../space/index.ts';
import { HalfPlanes } from './half-planes.ts';
import { Lookahead } from './lookahead.ts';

/** A swarmer heeds this many that touch it, so that a heap spawned on one spot costs no more than a crowd. */
const MOST_CONTACTS = 10;
/** In summed radii: where one stops behind another, and the overlap that is let be so that a pile can rest. */
const BERTH = 1.06;
const SNUG = 0.97;
/** Shares of the headway that a swarmer wants: above the first it is free, below the second blocked, and below the third it waits. */
const FREE = 0.9;
const BLOCKED = 0.3;
const FRICTION = 0.1;
/** Seconds that it spends on jostling before it stays put, so that a pile comes to rest. */
const RESTLESS = 2;
/** Wanting this many times what it can have makes it slide round others briskly. */
const EAGER = 4;

/** The columns of Swarmer that separation uses. */
interface Swarmers {
  readonly speed: Float32Array;
  readonly held: Uint16Array;
}

/** The places of an entry's numbers. */
const WANT_X = 0;
const WANT_Y = 1;
const VX = 2;
const VY = 3;
const RADIUS = 4;
const SIZE = 5;

/**
 * Keeps a horde from stacking. Each swarmer slides round those ahead of it and never presses on them,
 * so there is no pressure to crush the front or to jam a doorway. What overlap is left is eased apart.
 */
export class Separation {
  /** By slot, for this tick alone: the velocity wanted. */
  wantX = new Float32Array(0);
  wantY = new Float32Array(0);
  readonly #sim: Simulation;
  readonly #query: Query;
  readonly #swarmers: Swarmers;
  readonly #lookahead: Lookahead;
  readonly #grid: NeighbourGrid;
  readonly #planes = new HalfPlanes(4 + MOST_CONTACTS);
  readonly #contacts = new Int32Array(MOST_CONTACTS);
  #bodies = new Float32Array(0);
  /** The most that two can come nearer in a tick. */
  #closing = 0.5;
  #pushX = 0.5;
  #pushY = 0.5;

  constructor(sim: Simulation, query: Query, swarmers: Swarmers) {
    this.#sim = sim;
    this.#query = query;
    this.#swarmers = swarmers;
    this.#lookahead = sim.shared(Lookahead);
    this.#grid = new NeighbourGrid(sim.ecs.arena);
  }

  reserve(capacity: number): void {
    if (this.wantX.length >= capacity) return;
    this.wantX = new Float32Array(capacity);
    this.wantY = new Float32Array(capacity);
    this.#bodies = new Float32Array(SIZE * capacity);
  }

  run(): void {
    const count = this.#query.refresh();
    if (count === 0) return;
    this.#sim.level.sync();
    this.#sort(count);
    this.#copy(count);
    for (let entry = 0; entry < count; entry++) this.#settle(entry, this.#findContacts(entry));
  }

  #sort(count: number): void {
    const sim = this.#sim;
    const { slots } = this.#query;
    const { speed } = this.#swarmers;
    let widest = 0;
    let fastest = 0;
    for (let i = 0; i < count; i++) {
      widest = Math.max(widest, sim.radiusOf(slots[i]!));
      fastest = Math.max(fastest, speed[slots[i]!]!);
    }
    this.#closing = Math.min(widest, fastest * sim.dt);
    this.#grid.build(slots, count, sim.transforms.fields, 2 * BERTH * widest + this.#closing);
  }

  #copy(count: number): void {
    const sim = this.#sim;
    const { wantX, wantY } = this;
    const { x, y } = sim.velocities.fields;
    const slots = this.#grid.slots.view;
    const bodies = this.#bodies;
    for (let entry = 0, at = 0; entry < count; entry++, at += SIZE) {
      const slot = slots[entry]!;
      bodies[at + WANT_X] = wantX[slot]!;
      bodies[at + WANT_Y] = wantY[slot]!;
      bodies[at + VX] = x[slot]!;
      bodies[at + VY] = y[slot]!;
      bodies[at + RADIUS] = sim.radiusOf(slot);
    }
  }

  #findContacts(entry: number): number {
    const grid = this.#grid;
    const { columns, rows } = grid;
    const xs = grid.x.view;
    const ys = grid.y.view;
    const starts = grid.starts.view;
    const bodies = this.#bodies;
    const x = xs[entry]!;
    const y = ys[entry]!;
    const own = BERTH * bodies[SIZE * entry + RADIUS]! + this.#closing;
    const column = grid.columnAt(x);
    const middle = grid.rowAt(y);
    const first = Math.max(0, column - 1);
    const last = Math.min(columns, column + 2);
    let count = 0;
    // Its own row first, as those there are the likeliest to matter in a heap.
    for (let turn = 0; turn < 3; turn++) {
      const row = middle + (turn === 2 ? -1 : turn);
      if (row < 0 || row >= rows) continue;
      for (let other = starts[row * columns + first]!, end = starts[row * columns + last]!; other < end; other++) {
        const dx = xs[other]! - x;
        const dy = ys[other]! - y;
        const reach = own + BERTH * bodies[SIZE * other + RADIUS]!;
        if (dx * dx + dy * dy >= reach * reach || other === entry) continue;
        this.#contacts[count++] = other;
        if (count === MOST_CONTACTS) return count;
      }
    }
    return count;
  }

  #settle(entry: number, count: number): void {
    const { velocities, tickRate } = this.#sim;
    const { speed, held } = this.#swarmers;
    const bodies = this.#bodies;
    const planes = this.#planes;
    const slot = this.#grid.slots.view[entry]!;
    const at = SIZE * entry;
    const wantX = bodies[at + WANT_X]!;
    const wantY = bodies[at + WANT_Y]!;
    const wanted = wantX * wantX + wantY * wantY;
    planes.wantX = wantX;
    planes.wantY = wantY;
    planes.speed = speed[slot]!;
    this.#solve(entry, slot, count, false);
    const progress = planes.x * wantX + planes.y * wantY;
    if (progress >= FREE * wanted) held[slot] = Math.max(0, held[slot]! - 1);
    else if (held[slot]! >= RESTLESS * tickRate) {
      planes.wantX = wantX;
      planes.wantY = wantY;
      this.#solve(entry, slot, count, true);
      if (planes.x * wantX + planes.y * wantY < FRICTION * wanted) planes.x = planes.y = 0;
    } else if (progress < BLOCKED * wanted) {
      // It looks for a way round: to the side that it is going already, or else to each in turn.
      const across = wantX * bodies[at + VY]! - wantY * bodies[at + VX]! || ((slot + this.#sim.tick) & 8) - 4;
      const side = across < 0 ? -0.85 : 0.85;
      const roundX = 0.52 * wantX - side * wantY;
      const roundY = 0.52 * wantY + side * wantX;
      planes.wantX = roundX;
      planes.wantY = roundY;
      this.#solve(entry, slot, count, false);
      if (planes.x * roundX + planes.y * roundY > FRICTION * wanted) held[slot]!++;
      else planes.x = planes.y = 0;
    } else if (this.#pushX !== 0 || this.#pushY !== 0) held[slot]!++;
    const x = planes.x + this.#pushX;
    const y = planes.y + this.#pushY;
    const square = x * x + y * y;
    const share = square > planes.speed * planes.speed ? planes.speed / Math.sqrt(square) : 1;
    velocities.fields.x[slot] = x * share + 0;
    velocities.fields.y[slot] = y * share + 0;
  }

  /** Finds the velocity that presses on none ahead, or with `politely` on nobody, and the push that eases overlaps. */
  #solve(entry: number, slot: number, count: number, politely: boolean): void {
    const { tickRate } = this.#sim;
    const bodies = this.#bodies;
    const planes = this.#planes;
    const xs = this.#grid.x.view;
    const ys = this.#grid.y.view;
    const at = SIZE * entry;
    planes.begin();
    planes.wantX *= EAGER;
    planes.wantY *= EAGER;
    const { x, y } = planes;
    this.#pushX = this.#pushY = 0;
    for (let i = 0; i < count; i++) {
      const other = this.#contacts[i]!;
      const to = SIZE * other;
      const dx = xs[other]! - xs[entry]!;
      const dy = ys[other]! - ys[entry]!;
      const distance = Math.sqrt(dx * dx + dy * dy);
      const touching = bodies[at + RADIUS]! + bodies[to + RADIUS]!;
      if (distance === 0) planes.aimByPair(entry, other);
      else {
        planes.normalX = dx / distance;
        planes.normalY = dy / distance;
      }
      const { normalX, normalY } = planes;
      // Of two, the one ahead is the one that both their wishes point to, taken together.
      const lead =
        normalX * (bodies[at + WANT_X]! + bodies[to + WANT_X]!) +
        normalY * (bodies[at + WANT_Y]! + bodies[to + WANT_Y]!);
      const overlap = SNUG * touching - distance;
      if (overlap > 0) {
        const push = (overlap + 0.02 * touching) * (lead < 0 ? 0.3 : 0.4) * tickRate;
        this.#pushX -= normalX * push;
        this.#pushY -= normalY * push;
      }
      if (lead < 0 && !politely) continue;
      const leaving = Math.max(0, normalX * bodies[to + VX]! + normalY * bodies[to + VY]!);
      planes.limit = Math.max(0, (distance - BERTH * touching) * tickRate + leaving);
      planes.add();
    }
    if (planes.x !== x || planes.y !== y) this.#lookahead.fence(slot, planes);
  }
}
