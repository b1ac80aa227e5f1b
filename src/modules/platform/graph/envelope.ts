import { Blocks } from '../../../core/space/index.ts';
import { withRoom } from '../../paths/grow.ts';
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
import { Spans } from './spans.ts';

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

/** What an envelope tells of. `span` is one of its spans. */
export interface EnvelopeListener {
  /** Anywhere in `span`, the body can come down on a floor while its centre falls from `above` to `below`. */
  lands(span: number, above: number, below: number): void;
  /** In the tick that ends at `span`, its feet can cross the top of a row. */
  crosses(span: number, row: number): void;
}

/** The most ticks that a flight is followed for, and the most spans. They bound the work on any level. */
const MOST_TICKS = 4000;
const MOST_SPANS = 40_000;
const MOST_PASSES = 256;
const PASS_SIZE = 5;

/** A class of its own, whose fields the engine keeps as floats. */
class Box {
  left = -0;
  top = -0;
  right = -0;
  bottom = -0;
}

/**
 * Everywhere that a body can get to in one flight. Its height follows from the takeoff alone, so in each tick that is a
 * few spans of x. They widen at its speed, and floors and ceilings cut pieces out of them. Ticks in which the body stays
 * in the same rows of tiles are taken at once. This only proposes links: the integrator has the last word.
 */
export class Envelope {
  readonly spans: Spans;
  /** The box round all centres that were looked at so far. The caller resets it. */
  readonly bounds = new Box();
  /** How far the body moves across in a tick. It is a little short, which leaves room for rounding. */
  readonly step: number = 0;
  readonly #body: Body;
  readonly #airJumps: number;
  readonly #listener: EnvelopeListener;
  /** Flights still to follow, each begun by a ceiling: its left, right and y there, its tick, and its two parents. */
  #forks = new Float64Array(96);
  #forkEnd = 0;
  /**
   * The spans that have fallen into a row since `begin`: their speed, left and right, how far they were followed, and
   * the place of the one before in that row, or -1.
   */
  readonly #passes = new Float64Array(PASS_SIZE * MOST_PASSES);
  #passEnd = 0;
  /** By row, the place of its latest pass, or -1. */
  readonly #latestPass: Int32Array;
  /** The ranges of x that are stopped in this tick: left, right and the y of the centre there. NaN is a dead end. */
  #cuts = new Float64Array(96);
  #cutEnd = 0;
  /** The range in hand, its centre's y before and after this tick, and how far it has widened since its parents. */
  #left = 0;
  #right = 0;
  #y = 0;
  #nextY = 0;
  #growth = 0;

  constructor(body: Body, speed: number, airJumps: number, listener: EnvelopeListener) {
    this.#body = body;
    body.shunsHazards = body.near.terrain.hasHazards;
    this.step = 0.999 * speed * body.dt;
    this.spans = new Spans(this.step, body.skin);
    this.#airJumps = airJumps;
    this.#listener = listener;
    this.#latestPass = new Int32Array(body.level.height + 1);
  }

  /** Starts on the flights from another surface. */
  begin(): void {
    this.#passEnd = 0;
    this.#latestPass.fill(-1);
  }

  /** Follows every flight that begins with the body's centre at `y`, anywhere from `left` to `right`. */
  spread(left: number, right: number, y: number, takeoff: Takeoff): void {
    const { spans } = this;
    spans.count = this.#forkEnd = 0;
    this.#left = left;
    this.#right = right;
    this.#follow(this.#add(0, -1, -1), y, takeoff.drops ? 0 : -takeoff.launch, takeoff, y + takeoff.depth);
    for (let i = 0; i < this.#forkEnd; i += 6) {
      const forks = this.#forks;
      this.#left = forks[i]!;
      this.#right = forks[i + 1]!;
      const root = this.#add(forks[i + 3]!, forks[i + 4]!, forks[i + 5]!);
      this.#follow(root, forks[i + 2]!, 0, takeoff, y + takeoff.depth);
    }
  }

  /** Adds the range in hand as a span. */
  #add(tick: number, firstParent: number, lastParent: number): number {
    const { spans } = this;
    const span = spans.add(tick, firstParent, lastParent);
    spans.lefts[span] = this.#left;
    spans.rights[span] = this.#right;
    return span;
  }

  #follow(root: number, startY: number, startVy: number, takeoff: Takeoff, deepest: number): void {
    const body = this.#body;
    const { bounds, spans } = this;
    const { gravity, dt, maxFall, halfHeight, skin } = body;
    const { originY, tileHeight, height } = body.level;
    const perRow = 1 / tileHeight;
    const { again, launch } = takeoff;
    const lastJump = again * this.#airJumps;
    let first = root;
    let end = root + 1;
    // Both are 32-bit floats already. Saying so keeps the engine from boxing them in the loop.
    let y = Math.fround(startY);
    let vy = Math.fround(startVy);
    let feetRow = Math.floor((y + halfHeight - originY) * perRow);
    let singlyUntil = takeoff.drops ? 1 : 0;
    for (let tick = spans.ticks[root]!; first < end && tick < MOST_TICKS && y <= deepest && end <= MOST_SPANS; ) {
      // Between these two, the centre keeps its head and its feet in the rows that they are in.
      const head = originY + Math.floor((y - halfHeight - originY) * perRow) * tileHeight + halfHeight;
      const feet = originY + feetRow * tileHeight - halfHeight;
      const least = Math.max(head, feet) + 2 * skin;
      const most = Math.min(Math.min(head, feet) + tileHeight - 2 * skin, deepest);
      const last = tick < singlyUntil || y <= least || y >= most ? tick + 1 : MOST_TICKS;
      const dropping = tick === 0 && takeoff.drops;
      let nextTick = tick;
      let nextVy = vy;
      let nextY = y;
      let before = y;
      let top = y;
      let bottom = y;
      do {
        if (nextTick <= lastJump && nextTick > 0 && nextTick % again === 0) nextVy = -launch;
        const speed = Math.fround(Math.min(nextVy + gravity * dt, maxFall));
        const dy = 0.5 * (nextVy + speed) * dt;
        before = nextY;
        nextY = Math.fround(before + (dropping ? Math.max(dy, 4 * skin) : dy));
        nextVy = speed;
        if (nextY < top) top = nextY;
        if (nextY > bottom) bottom = nextY;
      } while (++nextTick < last && nextY > least && nextY < most);
      if (top < bounds.top) bounds.top = top;
      if (bottom > bounds.bottom) bounds.bottom = bottom;
      body.dropping = dropping;
      this.#y = before;
      this.#nextY = nextY;
      this.#growth = (nextTick - tick) * this.step;
      body.near.top = top;
      body.near.bottom = bottom;
      const nearEdges = this.#meetsEdges(first, end);
      if (nearEdges && nextTick > tick + 1) {
        singlyUntil = nextTick;
        continue;
      }
      const entersRow =
        nextY < before
          ? nextY <= head + 2 * skin || before >= head + tileHeight - 2 * skin
          : nextY >= feet + tileHeight - 2 * skin || before <= feet + 2 * skin;
      for (let at = first; at < end; at++) {
        const from = at;
        if (nearEdges) this.#gatherFor(at, end);
        at = this.#widen(at, end);
        if (nearEdges || entersRow) this.#cut(nextTick, from, at);
        else this.#add(nextTick, from, at);
      }
      const row = Math.floor((nextY + halfHeight - originY) * perRow);
      const crossed = Math.max(row, feetRow) | 0;
      if (row !== feetRow && crossed >= 0 && crossed <= height) {
        if (row > feetRow && nextTick > lastJump) this.#prune(end, crossed, nextVy, deepest);
        for (let at = end; at < spans.count; at++) this.#listener.crosses(at, crossed);
      }
      feetRow = row;
      first = end;
      end = spans.count;
      tick = nextTick;
      y = nextY;
      vy = nextVy;
    }
  }

  /** Whether the spans come near an edge as they grow, with their centre between the top and the bottom of `near`. */
  #meetsEdges(first: number, end: number): boolean {
    const { spans, bounds } = this;
    const { near, halfWidth, halfHeight, skin } = this.#body;
    const growth = this.#growth;
    if (spans.lefts[first]! - growth < bounds.left) bounds.left = spans.lefts[first]! - growth;
    if (spans.rights[end - 1]! + growth > bounds.right) bounds.right = spans.rights[end - 1]! + growth;
    near.end = 0;
    if (near.onlyTiles) return false;
    const down = halfHeight + STEEPEST * (halfWidth + this.step + 2 * skin);
    near.top -= down;
    near.bottom += down;
    for (let at = first; at < end; at++) {
      near.left = spans.lefts[at]! - growth - halfWidth - 2 * skin;
      near.right = spans.rights[at]! + growth + halfWidth + 2 * skin;
      if (near.meetsAny()) return true;
    }
    return false;
  }

  /** Collects the edges near a span, and near the later ones that it may meet in one tick. */
  #gatherFor(first: number, end: number): void {
    const { spans, step } = this;
    const { near, halfWidth, skin } = this.#body;
    let last = first;
    while (last + 1 < end && spans.lefts[last + 1]! - spans.rights[last]! <= 2 * step) last++;
    near.left = spans.lefts[first]! - step - halfWidth - 2 * skin;
    near.right = spans.rights[last]! + step + halfWidth + 2 * skin;
    near.gather();
  }

  /** Drops the newest spans where an earlier flight fell into the same row over as wide a range, and no faster. */
  #prune(start: number, row: number, vy: number, deepest: number): void {
    const { spans } = this;
    const passes = this.#passes;
    const latest = this.#latestPass[row]!;
    let end = start;
    for (let at = start; at < spans.count; at++) {
      const left = spans.lefts[at]!;
      const right = spans.rights[at]!;
      let i = latest;
      while (
        i >= 0 &&
        !(passes[i]! <= vy && passes[i + 1]! <= left && passes[i + 2]! >= right && passes[i + 3]! >= deepest)
      )
        i = passes[i + 4]! | 0;
      if (i >= 0) continue;
      if (at > end) spans.copy(at, end);
      end++;
      i = this.#passEnd;
      if (i === passes.length) continue;
      passes[i] = vy;
      passes[i + 1] = left;
      passes[i + 2] = right;
      passes[i + 3] = deepest;
      passes[i + 4] = this.#latestPass[row]!;
      this.#latestPass[row] = i;
      this.#passEnd += PASS_SIZE;
    }
    spans.count = end;
  }

  /** Takes a span in hand, grown each way, with the later ones that it then meets. Returns the last. */
  #widen(first: number, end: number): number {
    const body = this.#body;
    const { spans } = this;
    const growth = this.#growth;
    body.y = this.#y;
    for (let at = first; ; at++) {
      body.x = spans.lefts[at]!;
      body.dx = -growth;
      body.sweepAcross();
      if (at === first) this.#left = body.x + body.dx;
      else if (body.x + body.dx > this.#right) return at - 1;
      body.x = spans.rights[at]!;
      body.dx = growth;
      body.sweepAcross();
      this.#right = body.x + body.dx;
      if (at + 1 === end || spans.lefts[at + 1]! - growth > this.#right) return at;
    }
  }

  /** Moves the range in hand up or down, and adds what is left of it as spans. */
  #cut(tick: number, firstParent: number, lastParent: number): void {
    const body = this.#body;
    const { spans } = this;
    this.#cutEnd = 0;
    this.#cutByTiles();
    if (body.near.end > 0) this.#cutByEdges();
    const cuts = this.#cuts;
    const left = this.#left;
    const right = this.#right;
    let rest = left;
    for (let i = 0; i < this.#cutEnd; i += 3) {
      const from = Math.max(left, cuts[i]!);
      const to = Math.min(right, cuts[i + 1]!);
      const y = cuts[i + 2]!;
      this.#left = rest;
      this.#right = from;
      if (cuts[i]! >= rest) this.#add(tick, firstParent, lastParent);
      rest = Math.max(rest, cuts[i + 1]!);
      if (Number.isNaN(y)) continue;
      if (this.#nextY >= this.#y) {
        // The flight ends here, so the span is only lent to the listener.
        this.#left = from;
        this.#right = to;
        this.#listener.lands(this.#add(tick, firstParent, lastParent), Math.min(y, this.#y), this.#nextY);
        spans.count--;
        continue;
      }
      const inset = Math.min(4 * body.skin, (to - from) / 2);
      const at = this.#forkEnd;
      this.#forkEnd += 6;
      this.#forks = withRoom(this.#forks, this.#forkEnd);
      const forks = this.#forks;
      forks[at] = from + (from > left ? inset : 0);
      forks[at + 1] = to - (to < right ? inset : 0);
      forks[at + 2] = y;
      forks[at + 3] = tick;
      forks[at + 4] = firstParent;
      forks[at + 5] = lastParent;
    }
    this.#left = rest;
    this.#right = right;
    if (rest <= right) this.#add(tick, firstParent, lastParent);
  }

  /** Notes that the centre is stopped between two x, if that meets the range in hand. They stay sorted. */
  #addCut(from: number, to: number, y: number): void {
    if (from >= this.#right - this.#body.skin || to <= this.#left + this.#body.skin) return;
    if (this.#cutEnd === this.#cuts.length) this.#cuts = withRoom(this.#cuts, this.#cutEnd + 3);
    const cuts = this.#cuts;
    for (let i = 0; i < this.#cutEnd; i += 3) if (cuts[i] === from && cuts[i + 1] === to && cuts[i + 2] === y) return;
    let at = this.#cutEnd;
    for (; at > 0 && cuts[at - 3]! > from; at -= 3) for (let i = at; i < at + 3; i++) cuts[i] = cuts[i - 3]!;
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
      const a = slope === 0 ? x0 : x0 + (top - y0) / slope;
      const b = slope === 0 ? x1 : x0 + (bottom - y0) / slope;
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
