import { type Bounds, clamp, type Point } from '../../../core/math/index.ts';
import { Blocks, type Level, type LevelShape, OWN_SHAPES } from '../../../core/space/index.ts';
import type { Outlines } from '../outlines.ts';
import { Probe, type ShapeIndex } from '../shape-index.ts';
import { clipSegment } from './clip.ts';
import { freeSpace, ringOf, type Solid, windowOf } from './free-space.ts';
import type { Lattice } from './lattice.ts';
import { Patch } from './patch.ts';
import { PlanarGraph } from './planar-graph.ts';
import { Triangulation } from './triangulation.ts';

/** How far a wall bends to meet a corner, in lattice units. Only a point could slip through such a gap. */
const POINT_SNAP = 3;
const BODY_SNAP = 1;

/** Builds patches of one navmesh from what a level holds now. */
export class PatchBuilder {
  constructor(
    readonly level: Level,
    readonly index: ShapeIndex,
    readonly lattice: Lattice,
    readonly mask: number,
    /** What solids grow by, in whole lattice units. */
    readonly half: Point,
    readonly outlines?: Outlines,
  ) {}

  /** The part of the world in which a change can alter the patch of `area`. */
  reachOf(area: Bounds): Bounds {
    const { scale, originX, originY } = this.lattice;
    const { left, top, right, bottom } = windowOf(area, this.half);
    return {
      left: originX + left / scale,
      top: originY + top / scale,
      right: originX + right / scale,
      bottom: originY + bottom / scale,
    };
  }

  /** The obstacles within a part of the world. */
  obstaclesIn({ left, top, right, bottom }: Bounds): Solid[] {
    const { obstacles } = this.level;
    const count = obstacles.gather(left, top, right, bottom, this.mask);
    const solids = Array.from(obstacles.found.subarray(0, count), (i) =>
      this.#boxOf(obstacles.boxes.subarray(4 * i, 4 * i + 4)),
    );
    const { outlines } = this;
    for (let i = 0, end = outlines?.boxes.gather(left, top, right, bottom, this.mask) ?? 0; i < end; i++) {
      solids.push(this.#solidOf(outlines!.shapeAt(outlines!.boxes.found[i]!)));
    }
    return solids;
  }

  /** A builder of the same mesh in the level as it was made. */
  original(): PatchBuilder {
    return new PatchBuilder(this.level.frozen(), this.index, this.lattice, this.mask, this.half);
  }

  /** Whether the tiles in a part of the world differ from those that the level was made with, and whether any lost a wall. */
  editsIn(reach: Bounds): { edited: boolean; opened: boolean } {
    const { level } = this;
    const { cells, costs } = level.frozen();
    const { left, top, right, bottom } = this.#cellsIn(reach);
    const edits = { edited: false, opened: false };
    for (let row = top; row <= bottom; row++) {
      for (let cell = level.cellIndex(left, row), last = cell + right - left; cell <= last; cell++) {
        const changed = (cells[cell]! ^ level.cells[cell]!) & (this.mask | OWN_SHAPES);
        edits.edited ||= changed !== 0 || costs?.[cell] !== level.costs?.[cell];
        edits.opened ||= (changed & cells[cell]!) !== 0;
      }
    }
    return edits;
  }

  build(area: Bounds, obstacles: readonly Solid[]): Patch {
    const { level, lattice } = this;
    const reach = this.reachOf(area);
    const { rings, walls } = freeSpace(
      area,
      [...this.#shapesIn(reach), ...this.#tilesIn(reach), ...obstacles],
      this.half,
    );
    const graph = new PlanarGraph(area, this.half.x === 0 ? POINT_SNAP : BODY_SNAP);
    for (const [a, b] of walls) graph.add(a, b, 0, true);
    for (const ring of rings) for (let i = 0; i < ring.length; i++) graph.add(ring.at(i - 1)!, ring[i]!, 1, false);
    const costs = this.mask === Blocks.Movement ? level.costs : null;
    if (costs) this.#addCostBorders(graph, area, costs);
    graph.untangle();
    const costAt = (x: number, y: number): number => {
      const column = Math.min(level.width - 1, Math.floor(x / lattice.tileWidth));
      return costs
        ? costs[level.cellIndex(column, Math.min(level.height - 1, Math.floor(y / lattice.tileHeight)))]!
        : 1;
    };
    return new Patch(area, new Triangulation(graph, area), costAt);
  }

  #toLattice(x: number, y: number): Point {
    const { scale, originX, originY } = this.lattice;
    return { x: (x - originX) * scale, y: (y - originY) * scale };
  }

  #solidOf({ points, closed }: LevelShape): Solid {
    return { points: points.map(([x, y]) => this.#toLattice(x, y)), closed };
  }

  #boxOf([left, top, right, bottom]: Iterable<number>): Solid {
    const ring = ringOf({ left: left!, top: top!, right: right!, bottom: bottom! });
    return { points: ring.map(({ x, y }) => this.#toLattice(x, y)), closed: true };
  }

  #shapesIn({ left, top, right, bottom }: Bounds): Solid[] {
    const { index } = this;
    const probe = Object.assign(new Probe(), { mask: this.mask, cells: this.level.cells });
    const solids: Solid[] = [];
    index.boxes.forEach((box, shape) => {
      if (box.left > right || box.right < left || box.top > bottom || box.bottom < top || !index.counts(shape, probe))
        return;
      solids.push(this.#solidOf(index.shapes[shape]!));
    });
    return solids;
  }

  #cellsIn({ left, top, right, bottom }: Bounds): Bounds {
    const { level } = this;
    const column = (x: number): number => clamp(level.columnAt(x), 0, level.width - 1);
    const row = (y: number): number => clamp(level.rowAt(y), 0, level.height - 1);
    return { left: column(left), top: row(top), right: column(right), bottom: row(bottom) };
  }

  /** Each run of solid tiles in a row, as one box. */
  #tilesIn(reach: Bounds): Solid[] {
    const { level, mask } = this;
    const { tileWidth, tileHeight } = this.lattice;
    const { left, top, right, bottom } = this.#cellsIn(reach);
    const solids: Solid[] = [];
    for (let row = top; row <= bottom; row++) {
      forEachRun(
        left,
        right,
        (column) => (level.cells[level.cellIndex(column, row)]! & mask) !== 0,
        (from, to) => {
          const box = {
            left: from * tileWidth,
            top: row * tileHeight,
            right: to * tileWidth,
            bottom: (row + 1) * tileHeight,
          };
          solids.push({ points: ringOf(box), closed: true });
        },
      );
    }
    return solids;
  }

  /** Makes edges of the grid lines where the cost changes, so that each polygon has one cost. */
  #addCostBorders(graph: PlanarGraph, area: Bounds, costs: Float32Array): void {
    const { level } = this;
    const { tileWidth, tileHeight } = this.lattice;
    const { left, top, right, bottom } = this.#cellsIn(this.reachOf(area));
    const corner = (column: number, row: number): Point => ({
      x: Math.round(column * tileWidth),
      y: Math.round(row * tileHeight),
    });
    const add = (from: Point, to: Point): void => {
      const ends = clipSegment(from, to, area);
      if (ends) graph.add(...ends, 0, false);
    };
    const differ = (cell: number, step: number): boolean => costs[cell] !== costs[cell - step];
    for (let row = Math.max(1, top); row <= bottom; row++) {
      forEachRun(
        left,
        right,
        (column) => differ(level.cellIndex(column, row), level.stride),
        (from, to) => add(corner(from, row), corner(to, row)),
      );
    }
    for (let column = Math.max(1, left); column <= right; column++) {
      forEachRun(
        top,
        bottom,
        (row) => differ(level.cellIndex(column, row), 1),
        (from, to) => add(corner(column, from), corner(column, to)),
      );
    }
  }
}

/** Visits each run of numbers from `first` to `last` that pass a test, with its first and one past its last. */
function forEachRun(
  first: number,
  last: number,
  test: (at: number) => boolean,
  visit: (from: number, to: number) => void,
): void {
  for (let at = first; at <= last; at++) {
    if (!test(at)) continue;
    const from = at;
    while (at <= last && test(at)) at++;
    visit(from, at);
  }
}
