import { Blocks } from '../../../core/space/index.ts';
import type { Body } from '../physics/body.ts';
import {
  CEILING,
  EDGE_SIZE,
  FLOOR,
  HAZARD,
  ONE_WAY,
  ONE_WAY_FLOOR,
  STEEPEST,
  TYPE,
  WALL,
  X0,
  X1,
  Y0,
  Y1,
} from '../physics/terrain.ts';

/** A way of leaving a surface. */
export interface Takeoff {
  /** Whether it steps off or drops through, instead of jumping. */
  readonly drops: boolean;
  /** The upward speed of each jump. */
  readonly launch: number;
  /** The ticks between jumps in the air, or 0. */
  readonly again: number;
  /** Whether it is lower than the body could jump. */
  readonly low: boolean;
  /** How far below the start to follow it. */
  readonly depth: number;
}

/** What an envelope tells of. `span` is one of its spans, and the range of x is within that. */
export interface EnvelopeListener {
  /** In the tick after `span`, the body can come down on a floor while its centre falls from `above` to `below`. */
  lands(span: number, left: number, right: number, above: number, below: number): void;
  /** In the tick that ends at `span`, its feet can cross the top of a row. */
  crosses(span: number, row: number): void;
}

/** The places of a span's numbers: the range of x that the body can be in after a tick, and the spans that lead to it. */
export const LEFT = 0;
export const RIGHT = 1;
export const TICK = 2;
const FIRST_PARENT = 3;
const LAST_PARENT = 4;
const SPAN_SIZE = 5;

/** The most ticks that a flight is followed for, and the most spans. They bound the work on any level. */
const MOST_TICKS = 4000;
const MOST_SPANS = 40_000;
const MOST_PASSES = 256;

/**
 * Everywhere that a body can get to in one flight. Its height follows from the takeoff alone, so in each tick that is a
 * few spans of x. They widen at its speed, and floors and ceilings cut pieces out of them. This only proposes links:
 * the integrator has the last word.
 */
export class Envelope {
  spans = new Float64Array(1024 * SPAN_SIZE);
  /** The box round all centres so far. The caller resets it. */
  readonly bounds = { left: -0, top: -0, right: -0, bottom: -0 };
  /** How far the body moves across in a tick. It is a little short, which leaves room for rounding. */
  readonly step: number;
  readonly #body: Body;
  readonly #airJumps: number;
  readonly #listener: EnvelopeListener;
  #end = 0;
  /** Flights still to follow, each begun by a ceiling: its span, and the y there. */
  readonly #forks: number[] = [];
  /** The spans that have fallen into a row since `begin`: the row, their speed, left and right, and how far they were followed. */
  readonly #passes: number[] = [];
  /** The ranges of x that are stopped in this tick: left, right and the y of the centre there. NaN is a dead end. */
  #cuts = new Float64Array(96);
  #cutEnd = 0;
  /** The range in hand, and its centre's y before and after this tick. */
  #left = -0;
  #right = -0;
  #y = -0;
  #nextY = -0;

  constructor(body: Body, speed: number, airJumps: number, listener: EnvelopeListener) {
    this.#body = body;
    this.step = 0.999 * speed * body.dt;
    this.#airJumps = airJumps;
    this.#listener = listener;
  }

  /** Starts on the flights from another surface. */
  begin(): void {
    this.#passes.length = 0;
  }

  /** Follows every flight that begins with the body's centre at `y`, anywhere from `left` to `right`. */
  spread(left: number, right: number, y: number, takeoff: Takeoff): void {
    const forks = this.#forks;
    this.#end = forks.length = 0;
    this.#left = left;
    this.#right = right;
    this.#body.shunsHazards = this.#body.near.terrain.hasHazards;
    this.#follow(this.#add(0, -1, -1), y, takeoff.drops ? 0 : -takeoff.launch, takeoff, y + takeoff.depth);
    for (let i = 0; i < forks.length; i += 2) this.#follow(forks[i]!, forks[i + 1]!, 0, takeoff, y + takeoff.depth);
    this.#body.shunsHazards = false;
  }

  /** Fills `xs` with an x for each tick up to that of `span`, on a way that ends at `x` or as near as the span allows. */
  trace(span: number, x: number, xs: Float64Array): void {
    const { spans } = this;
    for (let at = span, next = x; at >= 0; ) {
      next = Math.min(Math.max(next, spans[at + LEFT]!), spans[at + RIGHT]!);
      xs[spans[at + TICK]! | 0] = next;
      at = this.#parentNear(at, next);
    }
  }

  /** The range round `x` in which the body can stay at any one x all the way to `span`. */
  corridor(span: number, x: number): [left: number, right: number] {
    const { spans } = this;
    let left = -Infinity;
    let right = Infinity;
    for (let at = span; at >= 0; ) {
      left = Math.max(left, spans[at + LEFT]!);
      right = Math.min(right, spans[at + RIGHT]!);
      at = this.#parentNear(at, x);
    }
    return [left, right];
  }

  /** Whether the body can get to `span` by going evenly from `start`, by `step` in each tick. */
  allows(span: number, start: number, step: number): boolean {
    const { spans } = this;
    const { skin } = this.#body;
    for (let at = span; at >= 0; ) {
      const x = start + step * spans[at + TICK]!;
      if (x < spans[at + LEFT]! - skin || x > spans[at + RIGHT]! + skin) return false;
      at = this.#parentNear(at, x - step);
    }
    return true;
  }

  #parentNear(span: number, x: number): number {
    const { spans } = this;
    const last = spans[span + LAST_PARENT]! | 0;
    let at = spans[span + FIRST_PARENT]! | 0;
    while (at < last && x - spans[at + RIGHT]! > spans[at + SPAN_SIZE + LEFT]! - x) at += SPAN_SIZE;
    return at;
  }

  /** Adds the range in hand as a span. */
  #add(tick: number, firstParent: number, lastParent: number): number {
    const at = this.#end;
    if (at === this.spans.length) {
      const spans = new Float64Array(2 * at);
      spans.set(this.spans);
      this.spans = spans;
    }
    const { spans } = this;
    spans[at + LEFT] = this.#left;
    spans[at + RIGHT] = this.#right;
    spans[at + TICK] = tick;
    spans[at + FIRST_PARENT] = firstParent;
    spans[at + LAST_PARENT] = lastParent;
    this.#end += SPAN_SIZE;
    return at;
  }

  #follow(root: number, startY: number, startVy: number, takeoff: Takeoff, deepest: number): void {
    const body = this.#body;
    const { bounds } = this;
    const { gravity, dt, maxFall, halfHeight, skin } = body;
    const { again, launch } = takeoff;
    const bumps: number[] = [];
    let first = root;
    let end = root + SPAN_SIZE;
    let y = startY;
    let vy = startVy;
    for (let tick = this.spans[root + TICK]! | 0; first < end && tick < MOST_TICKS; tick++) {
      if (again > 0 && tick > 0 && tick % again === 0 && tick <= again * this.#airJumps) vy = -launch;
      if (y > deepest || this.#end > MOST_SPANS * SPAN_SIZE) break;
      const next = Math.fround(Math.min(vy + gravity * dt, maxFall));
      const dy = 0.5 * (vy + next) * dt;
      body.dropping = tick === 0 && takeoff.drops;
      this.#y = y;
      this.#nextY = Math.fround(y + (body.dropping ? Math.max(dy, 4 * skin) : dy));
      const start = this.#end;
      for (let at = first; at < end; at += SPAN_SIZE) {
        const from = at;
        at = this.#widen(at, end);
        this.#cut(tick + 1, from, at, bumps);
      }
      const before = body.rowOf(y + halfHeight);
      const after = body.rowOf(this.#nextY + halfHeight);
      if (after > before && tick >= again * this.#airJumps) this.#prune(start, after, next, deepest);
      for (let at = start; before !== after && at < this.#end; at += SPAN_SIZE)
        this.#listener.crosses(at, Math.max(before, after));
      first = start;
      end = this.#end;
      y = this.#nextY;
      vy = next;
      bounds.top = Math.min(bounds.top, y);
      bounds.bottom = Math.max(bounds.bottom, y);
    }
    for (let i = 0; i < bumps.length; i += 6) {
      this.#left = bumps[i]!;
      this.#right = bumps[i + 1]!;
      this.#forks.push(this.#add(bumps[i + 3]!, bumps[i + 4]!, bumps[i + 5]!), bumps[i + 2]!);
    }
  }

  /** Drops the newest spans where an earlier flight fell into the same row over as wide a range, and no faster. */
  #prune(start: number, row: number, vy: number, deepest: number): void {
    const { spans } = this;
    const passes = this.#passes;
    const known = passes.length;
    let end = start;
    for (let at = start; at < this.#end; at += SPAN_SIZE) {
      let outdone = false;
      for (let i = 0; i < known && !outdone; i += 5) {
        outdone =
          passes[i] === row &&
          passes[i + 1]! <= vy &&
          passes[i + 2]! <= spans[at + LEFT]! &&
          passes[i + 3]! >= spans[at + RIGHT]! &&
          passes[i + 4]! >= deepest;
      }
      if (outdone) continue;
      if (passes.length < 5 * MOST_PASSES) passes.push(row, vy, spans[at + LEFT]!, spans[at + RIGHT]!, deepest);
      for (let k = 0; k < SPAN_SIZE; k++) spans[end + k] = spans[at + k]!;
      end += SPAN_SIZE;
    }
    this.#end = end;
  }

  /** Takes a span in hand, widened by a step each way, with the later ones that it then meets. Returns the last. */
  #widen(first: number, end: number): number {
    const body = this.#body;
    const { spans, step, bounds } = this;
    const { near } = body;
    body.y = this.#y;
    near.end = 0;
    if (!near.onlyTiles) {
      const across = body.halfWidth + step + 2 * body.skin;
      const down = body.halfHeight + Math.abs(this.#nextY - this.#y) + STEEPEST * across;
      let last = first;
      while (last + SPAN_SIZE < end && spans[last + SPAN_SIZE + LEFT]! - spans[last + RIGHT]! <= 2 * step)
        last += SPAN_SIZE;
      near.left = spans[first + LEFT]! - across;
      near.right = spans[last + RIGHT]! + across;
      near.top = body.y - down;
      near.bottom = body.y + down;
      body.x = 0.5 * (near.left + near.right);
      if (!body.isClearOfEdges(near.right - body.x, down)) near.gather();
    }
    body.x = spans[first + LEFT]!;
    body.dx = -step;
    body.sweepAcross();
    this.#left = body.x + body.dx;
    let at = first;
    for (; ; at += SPAN_SIZE) {
      body.x = spans[at + RIGHT]!;
      body.dx = step;
      body.sweepAcross();
      this.#right = body.x + body.dx;
      if (at + SPAN_SIZE === end || spans[at + SPAN_SIZE + LEFT]! > this.#right + body.dx) break;
    }
    bounds.left = Math.min(bounds.left, this.#left);
    bounds.right = Math.max(bounds.right, this.#right);
    return at;
  }

  /** Moves the range in hand up or down, and adds what is left of it as spans. */
  #cut(tick: number, firstParent: number, lastParent: number, bumps: number[]): void {
    const body = this.#body;
    this.#cutEnd = 0;
    this.#cutByTiles();
    if (body.near.end > 0) this.#cutByEdges();
    if (this.#cutEnd === 0) {
      this.#add(tick, firstParent, lastParent);
      return;
    }
    const cuts = this.#cuts;
    const left = this.#left;
    const right = this.#right;
    const rising = this.#nextY < this.#y;
    for (let i = 0; i < this.#cutEnd; i += 3) {
      const from = Math.max(left, cuts[i]!);
      const to = Math.min(right, cuts[i + 1]!);
      const y = cuts[i + 2]!;
      if (cuts[i]! >= this.#left) {
        this.#right = Math.min(right, cuts[i]!);
        if (this.#left <= this.#right) this.#add(tick, firstParent, lastParent);
      }
      this.#left = Math.max(this.#left, cuts[i + 1]!);
      if (Number.isNaN(y)) continue;
      if (rising) {
        const inset = Math.min(4 * body.skin, (to - from) / 2);
        bumps.push(from + (from > left ? inset : 0), to - (to < right ? inset : 0), y, tick, firstParent, lastParent);
        continue;
      }
      for (let at = firstParent; at <= lastParent; at += SPAN_SIZE) {
        const a = Math.max(from, this.spans[at + LEFT]! - this.step);
        const b = Math.min(to, this.spans[at + RIGHT]! + this.step);
        if (a <= b) this.#listener.lands(at, a, b, Math.min(y, this.#y), this.#nextY);
      }
    }
    this.#right = right;
    if (this.#left <= right) this.#add(tick, firstParent, lastParent);
  }

  /** Notes that the centre is stopped between two x, if that meets the range in hand. They stay sorted. */
  #addCut(from: number, to: number, y: number): void {
    if (from >= this.#right - this.#body.skin || to <= this.#left + this.#body.skin) return;
    if (this.#cutEnd === this.#cuts.length) this.#cuts = Float64Array.of(...this.#cuts, ...this.#cuts);
    const cuts = this.#cuts;
    for (let i = 0; i < this.#cutEnd; i += 3) if (cuts[i] === from && cuts[i + 1] === to && cuts[i + 2] === y) return;
    let at = this.#cutEnd;
    for (; at > 0 && cuts[at - 3]! > from; at -= 3) cuts.copyWithin(at, at - 3, at);
    cuts[at] = from;
    cuts[at + 1] = to;
    cuts[at + 2] = y;
    this.#cutEnd += 3;
  }

  #cutByTiles(): void {
    const body = this.#body;
    const { level, halfWidth, halfHeight, skin } = body;
    const way = this.#nextY < this.#y ? -1 : 1;
    const from = body.rowOf(this.#y + way * (halfHeight - skin));
    const to = body.rowOf(this.#nextY + way * halfHeight + (way > 0 ? skin : 0));
    if (way * (to - from) <= 0) return;
    const first = body.columnOf(this.#left - halfWidth + skin);
    const last = body.columnOf(this.#right + halfWidth - skin);
    const stopping = way > 0 && !body.dropping ? ONE_WAY : 0;
    for (let row = from + way; row !== to + way; row += way) {
      const y = Math.fround(level.originY + (way > 0 ? row : row + 1) * level.tileHeight - way * halfHeight);
      const base = level.cellIndex(0, row);
      // Each tile is open (0), stops the body (1) or is a hazard (2). Runs of the same make one cut.
      for (let column = first, start = first, run = 0; column <= last + 1; column++) {
        const marks = column > last ? 0 : body.marksAt(base + column);
        const stops = column <= last && (level.cells[base + column]! & Blocks.Movement || marks & stopping);
        const sort = marks & HAZARD ? 2 : stops ? 1 : 0;
        if (sort === run) continue;
        const left = level.originX + start * level.tileWidth;
        const right = level.originX + column * level.tileWidth;
        if (run > 0) this.#addCut(left - halfWidth, right + halfWidth, run === 1 ? y : Number.NaN);
        start = column;
        run = sort;
      }
    }
  }

  #cutByEdges(): void {
    const { near, halfWidth, halfHeight, skin, dropping } = this.#body;
    const { edges, end } = near;
    const rising = this.#nextY < this.#y;
    for (let at = 0; at < end; at += EDGE_SIZE) {
      const type = edges[at + TYPE]!;
      const x0 = edges[at + X0]!;
      const y0 = edges[at + Y0]!;
      const x1 = edges[at + X1]!;
      const y1 = edges[at + Y1]!;
      if (type === WALL || (dropping && type === ONE_WAY_FLOOR)) continue;
      const slope = (y1 - y0) / (x1 - x0);
      const walkable = type <= FLOOR;
      if (type === CEILING ? !rising : rising && !(walkable && slope !== 0)) continue;
      // The y that the edge must lie between, to stop the box.
      const top =
        type === CEILING ? this.#nextY - halfHeight : this.#y + halfHeight - this.step * Math.abs(slope) - skin;
      const bottom =
        type === CEILING ? this.#y - halfHeight + skin : this.#nextY + halfHeight + (rising ? -skin : skin);
      if (top > bottom || Math.max(y0, y1) < top || Math.min(y0, y1) > bottom) continue;
      const [a, b] = slope === 0 ? [x0, x1] : [x0 + (top - y0) / slope, x0 + (bottom - y0) / slope];
      const from = Math.max(x0, Math.min(a, b));
      const to = Math.min(x1, Math.max(a, b));
      const y =
        type === CEILING
          ? Math.min(Math.max(y0, y1), bottom) + halfHeight
          : Math.max(Math.min(y0, y1), top) - halfHeight;
      const left = walkable && from > x0 ? from : from - halfWidth;
      const right = walkable && to < x1 ? to : to + halfWidth;
      this.#addCut(left, right, type === CEILING || (walkable && !rising) ? Math.fround(y) : Number.NaN);
    }
  }
}
