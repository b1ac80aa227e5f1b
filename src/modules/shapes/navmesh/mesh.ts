import { IntList } from '../../../core/ecs/index.ts';
import { sideOf } from './lattice.ts';
import { NO_TWIN, ON_BORDER, type Patch } from './patch.ts';

/** Patches may round a wall's crossing of their border differently. What they share counts if it is longer than this. */
const SLIVER = 2;

export const HEAD_ON = 2;

/** A patch's half-edge on its border, which runs from `low` to `high` along it, or the other way. */
interface BorderEdge {
  patch: number;
  edge: number;
  low: number;
  high: number;
}

/** The stretch of a border edge that another patch shares. `link` is the same for both. */
interface Stretch {
  low: number;
  high: number;
  link: number;
}

/** By patch and half-edge, the stretches that it shares with other patches, in ascending order. */
function matchBorders(patches: readonly Patch[]): Map<number, Stretch[]>[] {
  const lines = new Map<number, [BorderEdge[], BorderEdge[]]>();
  patches.forEach(({ xs, ys, border }, patch) => {
    for (let i = 0; i < border.length; i += 2) {
      const edge = border[i]!;
      const next = border[i + 1]!;
      const upright = xs[edge] === xs[next];
      const along = upright ? ys : xs;
      const from = along[edge]!;
      const to = along[next]!;
      const line = upright ? 2 * xs[edge]! : 2 * ys[edge]! + 1;
      if (!lines.has(line)) lines.set(line, [[], []]);
      lines.get(line)![from < to ? 0 : 1].push({ patch, edge, low: Math.min(from, to), high: Math.max(from, to) });
    }
  });
  const shared = patches.map(() => new Map<number, Stretch[]>());
  let link = 0;
  for (const sides of lines.values()) {
    const [ones, others] = sides.map((side) => side.sort((a, b) => a.low - b.low)) as typeof sides;
    for (let i = 0, j = 0; i < ones.length && j < others.length; ) {
      const [one, other] = [ones[i]!, others[j]!];
      const stretch = { low: Math.max(one.low, other.low), high: Math.min(one.high, other.high), link: link++ };
      for (const { patch, edge } of stretch.high - stretch.low > SLIVER ? [one, other] : []) {
        shared[patch]!.set(edge, [...(shared[patch]!.get(edge) ?? []), stretch]);
      }
      if (one.high < other.high) i++;
      else j++;
    }
  }
  return shared;
}

/** Patches joined into one mesh of convex polygons, each to the left of its half-edges. It never changes. */
export class Mesh {
  readonly patches: readonly Patch[];
  /** By patch, its first polygon. */
  readonly offsets: Int32Array;
  /** By polygon: its first half-edge, with one more at the end; its cost; and its connected region. */
  readonly firsts: Int32Array;
  readonly costs: Float32Array;
  readonly regions: Int32Array;
  /** By polygon, the only neighbour by which a path can go on to the rest of the mesh, or -1 if it is no dead end. */
  readonly exits: Int32Array;
  /** By half-edge: where it starts, its twin or -1 at a wall, the next one, and its polygon. */
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  readonly twins: Int32Array;
  readonly nexts: Int32Array;
  readonly polygons: Int32Array;
  /** By half-edge, the corner at its start that a path can bend round, or -1. */
  readonly corners: Int32Array;
  /** Pairs by corner: the wall half-edge that leaves it, and the one that arrives. */
  readonly cornerWalls = new IntList();
  /** The least and the greatest cost of a polygon. */
  readonly leastCost: number;
  readonly mostCost: number;

  constructor(patches: readonly Patch[]) {
    this.patches = patches;
    this.offsets = new Int32Array(patches.length + 1);
    patches.forEach(({ costs }, i) => {
      this.offsets[i + 1] = this.offsets[i]! + costs.length;
    });
    const count = this.offsets[patches.length]!;
    this.costs = new Float32Array(count);
    this.firsts = new Int32Array(count + 1);
    [this.xs, this.ys, this.twins] = this.#join();
    this.leastCost = this.costs.reduce((a, b) => Math.min(a, b), Infinity);
    this.mostCost = this.costs.reduce((a, b) => Math.max(a, b), 0);
    this.nexts = new Int32Array(this.xs.length);
    this.polygons = new Int32Array(this.xs.length);
    for (let polygon = 0; polygon < count; polygon++) {
      const first = this.firsts[polygon]!;
      const end = this.firsts[polygon + 1]!;
      for (let edge = first; edge < end; edge++) {
        this.nexts[edge] = edge + 1 < end ? edge + 1 : first;
        this.polygons[edge] = polygon;
      }
    }
    this.corners = this.#findCorners();
    this.regions = this.#findRegions();
    this.exits = this.#findDeadEnds();
  }

  previous(edge: number): number {
    const polygon = this.polygons[edge]!;
    return (edge === this.firsts[polygon] ? this.firsts[polygon + 1]! : edge) - 1;
  }

  /**
   * Where a corner's walls lie from a line through it in this direction: 1 on its left, -1 on its right, and 0 along it.
   * A path can bend only towards them. It is `HEAD_ON` if the line runs between them.
   */
  wallSide(corner: number, dx: number, dy: number): number {
    const { xs, ys } = this;
    const leaving = this.cornerWalls.items[2 * corner]!;
    const back = this.cornerWalls.items[2 * corner + 1]!;
    const out = this.nexts[leaving]!;
    const one = dx * (ys[out]! - ys[leaving]!) - dy * (xs[out]! - xs[leaving]!);
    const other = dx * (ys[back]! - ys[leaving]!) - dy * (xs[back]! - xs[leaving]!);
    return one * other < 0 ? HEAD_ON : +(one + other > 0) - +(one + other < 0);
  }

  /** Whether a lattice point is in a polygon or on its outline. */
  holds(polygon: number, x: number, y: number): boolean {
    const { xs, ys, firsts } = this;
    for (let next = firsts[polygon]!, edge = firsts[polygon + 1]! - 1; next < firsts[polygon + 1]!; edge = next++) {
      if (sideOf(xs[edge]!, ys[edge]!, xs[next]!, ys[next]!, x, y) < 0) return false;
    }
    return true;
  }

  /** Lays the patches' half-edges end to end, and splits those on borders where the other side's end. */
  #join(): [Int32Array, Int32Array, Int32Array] {
    const shared = matchBorders(this.patches);
    // A stretch adds at most two half-edges: itself, and the wall after it.
    let room = 0;
    for (const patch of this.patches) room += patch.xs.length;
    for (const byEdge of shared) for (const stretches of byEdge.values()) room += 2 * stretches.length;
    const [xs, ys, twins] = [new Int32Array(room), new Int32Array(room), new Int32Array(room)];
    const links = new Map<number, number>();
    let count = 0;
    const add = (x: number, y: number, twin: number): void => {
      if (twin >= 0) twins[twin] = count;
      xs[count] = x;
      ys[count] = y;
      twins[count++] = twin;
    };
    this.patches.forEach((patch, at) => {
      const numbers = new Int32Array(patch.xs.length);
      this.costs.set(patch.costs, this.offsets[at]);
      for (let polygon = 0; polygon < patch.costs.length; polygon++) {
        const first = patch.firsts[polygon]!;
        const end = patch.firsts[polygon + 1]!;
        for (let edge = first; edge < end; edge++) {
          const x = patch.xs[edge]!;
          const y = patch.ys[edge]!;
          const twin = patch.twins[edge]!;
          const stretches = twin === ON_BORDER ? shared[at]!.get(edge) : undefined;
          numbers[edge] = count;
          if (!stretches) {
            add(x, y, twin >= 0 && twin < edge ? numbers[twin]! : NO_TWIN);
            continue;
          }
          const next = edge + 1 < end ? edge + 1 : first;
          const upright = x === patch.xs[next];
          const addAt = (along: number, other: number): void => add(upright ? x : along, upright ? along : y, other);
          const last = upright ? patch.ys[next]! : patch.xs[next]!;
          let reached = upright ? y : x;
          const rising = reached < last;
          for (const { low, high, link } of rising ? stretches : stretches.reverse()) {
            if (reached !== (rising ? low : high)) addAt(reached, NO_TWIN);
            addAt(rising ? low : high, links.get(link) ?? NO_TWIN);
            links.set(link, count - 1);
            reached = rising ? high : low;
          }
          if (reached !== last) addAt(reached, NO_TWIN);
        }
        this.firsts[this.offsets[at]! + polygon + 1] = count;
      }
    });
    return [xs.subarray(0, count), ys.subarray(0, count), twins.subarray(0, count)];
  }

  /** A corner is where the free side of two walls spans more than a half turn. */
  #findCorners(): Int32Array {
    const { xs, ys, twins, nexts } = this;
    const corners = new Int32Array(xs.length).fill(-1);
    for (let leaving = 0; leaving < xs.length; leaving++) {
      if (twins[leaving]! >= 0) continue;
      let arriving = this.previous(leaving);
      while (twins[arriving]! >= 0) arriving = this.previous(twins[arriving]!);
      const outX = xs[nexts[leaving]!]! - xs[leaving]!;
      const outY = ys[nexts[leaving]!]! - ys[leaving]!;
      const backX = xs[arriving]! - xs[leaving]!;
      const backY = ys[arriving]! - ys[leaving]!;
      const turn = outX * backY - outY * backX;
      if (turn > 0 || (turn === 0 && outX * backX + outY * backY < 0)) continue;
      for (let edge = leaving; edge >= 0; edge = twins[this.previous(edge)]!)
        corners[edge] = this.cornerWalls.length / 2;
      this.cornerWalls.push(leaving);
      this.cornerWalls.push(arriving);
    }
    return corners;
  }

  #findRegions(): Int32Array {
    const { firsts, twins, polygons } = this;
    const regions = new Int32Array(this.costs.length).fill(-1);
    const queue = new IntList();
    for (let seed = 0; seed < regions.length; seed++) {
      if (regions[seed]! >= 0) continue;
      regions[seed] = seed;
      for (queue.push(seed); queue.length > 0; ) {
        const polygon = queue.items[--queue.length]!;
        for (let edge = firsts[polygon]!; edge < firsts[polygon + 1]!; edge++) {
          if (twins[edge]! < 0 || regions[polygons[twins[edge]!]!]! >= 0) continue;
          regions[polygons[twins[edge]!]!] = seed;
          queue.push(polygons[twins[edge]!]!);
        }
      }
    }
    return regions;
  }

  /** Peels off polygons with one neighbour, again and again. */
  #findDeadEnds(): Int32Array {
    const { firsts, twins, polygons } = this;
    const exits = new Int32Array(this.costs.length).fill(-1);
    const degrees = new Int32Array(exits.length);
    for (let edge = 0; edge < twins.length; edge++) if (twins[edge]! >= 0) degrees[polygons[edge]!]!++;
    for (let leaf = 0; leaf < exits.length; leaf++) {
      for (let polygon = leaf; degrees[polygon] === 1; polygon = exits[polygon]!) {
        let edge = firsts[polygon]!;
        while (twins[edge]! < 0 || degrees[polygons[twins[edge]!]!] === 0) edge++;
        exits[polygon] = polygons[twins[edge]!]!;
        degrees[polygon] = 0;
        degrees[exits[polygon]!]!--;
      }
    }
    return exits;
  }
}
