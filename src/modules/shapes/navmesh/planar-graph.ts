import { type Bounds, FoecraftError, type Point } from '../../../core/math/index.ts';
import { Buckets } from '../buckets.ts';
import { Grid, Stroke } from '../grid.ts';
import { LATTICE_SIZE, sideOf } from './lattice.ts';

/** A segment between two vertices. Crossing it from right to left adds `winding`. */
export interface Segment {
  from: number;
  to: number;
  winding: number;
  /** Nothing may cross it, though both sides may be free. */
  wall: boolean;
}

/** Each round of splitting can make new crossings by rounding. Two or three rounds are usual. */
const MOST_ROUNDS = 64;

/** Segments on the lattice, which `untangle` splits until they meet only at their ends, as a triangulation needs. */
export class PlanarGraph {
  xs: number[] = [];
  ys: number[] = [];
  segments: Segment[] = [];
  readonly #area: Bounds;
  readonly #snap: number;
  readonly #vertices = new Map<number, number>();

  /** A segment bends to pass through any vertex within `snap` of it, which closes the gaps that rounding opens. */
  constructor(area: Bounds, snap: number) {
    this.#area = area;
    this.#snap = snap;
  }

  add(a: Point, b: Point, winding: number, wall: boolean): void {
    const from = this.#vertexAt(a.x, a.y);
    const to = this.#vertexAt(b.x, b.y);
    if (from !== to) this.segments.push({ from, to, winding, wall });
  }

  untangle(): void {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      this.#mergeTwins();
      const splits = this.#findSplits();
      if (splits.size === 0) {
        this.#dropLoneVertices();
        return;
      }
      this.segments = this.segments.flatMap((segment, i) => this.#split(segment, splits.get(i)));
    }
    throw new FoecraftError(
      'The navmesh could not be built, as too many edges cross in one spot. Simplify the shapes.',
    );
  }

  /** Vertices next to one another are one, and those near the area's border lie on it, so that it stays straight. */
  #vertexAt(rawX: number, rawY: number): number {
    const { left, top, right, bottom } = this.#area;
    const snap = this.#snap;
    const x = rawX <= left + snap ? left : rawX >= right - snap ? right : rawX;
    const y = rawY <= top + snap ? top : rawY >= bottom - snap ? bottom : rawY;
    const row = LATTICE_SIZE + 3;
    const key = y * row + x;
    let vertex = this.#vertices.get(key);
    for (let i = 0; i < 9 && vertex === undefined; i++) {
      vertex = this.#vertices.get(key + (Math.floor(i / 3) - 1) * row + (i % 3) - 1);
    }
    if (vertex !== undefined) return vertex;
    this.#vertices.set(key, this.xs.length);
    this.ys.push(y);
    return this.xs.push(x) - 1;
  }

  /** A segment of no length leaves a vertex behind, which may lie on another segment. */
  #dropLoneVertices(): void {
    const { xs, ys } = this;
    const numbers = new Int32Array(xs.length).fill(-1);
    this.xs = [];
    this.ys = [];
    const numberOf = (vertex: number): number => {
      if (numbers[vertex]! < 0) {
        numbers[vertex] = this.xs.push(xs[vertex]!) - 1;
        this.ys.push(ys[vertex]!);
      }
      return numbers[vertex]!;
    };
    for (const segment of this.segments) {
      segment.from = numberOf(segment.from);
      segment.to = numberOf(segment.to);
    }
  }

  #mergeTwins(): void {
    const merged = new Map<number, Segment>();
    for (const segment of this.segments) {
      const { from, to, winding, wall } = segment;
      const key = Math.min(from, to) * this.xs.length + Math.max(from, to);
      const twin = merged.get(key);
      if (!twin) merged.set(key, segment);
      else
        Object.assign(twin, {
          winding: twin.winding + (twin.from === from ? winding : -winding),
          wall: twin.wall || wall,
        });
    }
    this.segments = [...merged.values()];
  }

  /** By segment, the vertices that it must pass through. */
  #findSplits(): Map<number, number[]> {
    const { xs, ys, segments } = this;
    const { left, top, right, bottom } = this.#area;
    const count = Math.ceil(Math.sqrt(segments.length)) + 1;
    const grid = new Grid(left, top, (right - left + 1) / count, (bottom - top + 1) / count, count, count);
    const stroke = new Stroke();
    const { starts, items } = new Buckets(count * count, (add) => {
      segments.forEach(({ from, to }, i) => {
        stroke.along(xs[from]!, ys[from]!, xs[to]!, ys[to]!, this.#snap + 1);
        stroke.forEachCell(grid, (column, row) => add(row * count + column, i));
      });
    });
    const splits = new Map<number, number[]>();
    const split = (segment: number, vertex: number): void => {
      const { from, to } = segments[segment]!;
      if (vertex === from || vertex === to) return;
      if (!splits.has(segment)) splits.set(segment, []);
      if (!splits.get(segment)!.includes(vertex)) splits.get(segment)!.push(vertex);
    };
    const snapEnds = (segment: number, { from, to }: Segment): boolean => {
      const first = this.#isNear(segments[segment]!, from);
      const second = this.#isNear(segments[segment]!, to);
      if (first) split(segment, from);
      if (second) split(segment, to);
      return first || second;
    };
    for (let bucket = 0; bucket < count * count; bucket++) {
      for (let i = starts[bucket]!; i < starts[bucket + 1]!; i++) {
        for (let j = starts[bucket]!; j < i; j++) {
          const a = items[i]!;
          const b = items[j]!;
          if (+snapEnds(a, segments[b]!) | +snapEnds(b, segments[a]!)) continue;
          const vertex = this.#crossing(segments[a]!, segments[b]!);
          if (vertex < 0) continue;
          split(a, vertex);
          split(b, vertex);
        }
      }
    }
    return splits;
  }

  /** Both parts must be shorter than the segment, so that bending comes to an end. */
  #isNear({ from, to }: Segment, vertex: number): boolean {
    const { xs, ys } = this;
    const dx = xs[to]! - xs[from]!;
    const dy = ys[to]! - ys[from]!;
    const x = xs[vertex]! - xs[from]!;
    const y = ys[vertex]! - ys[from]!;
    const squared = dx * dx + dy * dy;
    const side = dx * y - dy * x;
    if (side * side > this.#snap * this.#snap * squared) return false;
    return x * x + y * y < squared && (x - dx) * (x - dx) + (y - dy) * (y - dy) < squared;
  }

  /** The vertex at which two segments cross, or -1. */
  #crossing(a: Segment, b: Segment): number {
    const { xs, ys } = this;
    const side = ({ from, to }: Segment, vertex: number): number =>
      sideOf(xs[from]!, ys[from]!, xs[to]!, ys[to]!, xs[vertex]!, ys[vertex]!);
    const before = side(b, a.from);
    const after = side(b, a.to);
    if (before * after >= 0 || side(a, b.from) * side(a, b.to) >= 0) return -1;
    const along = (values: number[]): number =>
      Math.round(values[a.from]! + ((values[a.to]! - values[a.from]!) * before) / (before - after));
    return this.#vertexAt(along(xs), along(ys));
  }

  #split(segment: Segment, through: number[] | undefined): Segment[] {
    if (!through) return [segment];
    const { xs, ys } = this;
    const { from, to } = segment;
    const along = (vertex: number): number =>
      (xs[vertex]! - xs[from]!) * (xs[to]! - xs[from]!) + (ys[vertex]! - ys[from]!) * (ys[to]! - ys[from]!);
    const stops = [from, ...through.sort((a, b) => along(a) - along(b) || a - b), to];
    return stops.slice(1).map((stop, i) => ({ ...segment, from: stops[i]!, to: stop }));
  }
}
