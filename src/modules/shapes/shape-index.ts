import { IntList } from '../../core/ecs/index.ts';
import type { Bounds } from '../../core/math/index.ts';
import { type LevelShape, OWN_SHAPES } from '../../core/space/index.ts';
import { Buckets } from './buckets.ts';
import { Grid, Stroke } from './grid.ts';

/** Buckets grow until the shapes' boxes cover at most this many in all. */
const MOST_ENTRIES = 1 << 22;

/** A question for an index: a moving box, and which shapes count. */
export class Probe extends Stroke {
  mask = 0;
  /** The cells of the level that asks, which say whether a tile still has its own shapes. */
  cells: Uint8Array = new Uint8Array(0);
}

export function boundsOf(points: LevelShape['points']): Bounds {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

function gridOver({ left, top, right, bottom }: Bounds, boxes: readonly Bounds[], edges: number): Grid {
  const [width, height] = [right - left, bottom - top];
  const span = Math.max(width, height, 1e-3);
  let side = Math.max(Math.sqrt((width * height) / (2 * edges + 16)), span / 1024);
  const entriesOf = (box: Bounds): number =>
    (Math.min(width, box.right - box.left) / side + 1) * (Math.min(height, box.bottom - box.top) / side + 1);
  while (side < span && boxes.reduce((sum, box) => sum + entriesOf(box), 0) > MOST_ENTRIES) side *= 2;
  return new Grid(
    left - side / 2,
    top - side / 2,
    side,
    side,
    Math.ceil(width / side) + 1,
    Math.ceil(height / side) + 1,
  );
}

/** Finds the edges near a moving box, and the shape that holds a point, through a grid of buckets. */
export class ShapeIndex {
  readonly shapes: readonly LevelShape[];
  readonly boxes: readonly Bounds[];
  /** The two ends of each edge. */
  readonly edges: Float64Array;
  /** By edge, its shape. */
  readonly owners: Int32Array;
  /** The edges that the last `gather` found. */
  readonly found = new IntList();

  readonly #grid: Grid;
  readonly #blocks: Uint8Array;
  /** By shape, the cell of the tile that it belongs to, or 0. */
  readonly #tiles: Int32Array;
  readonly #edgesByBucket: Buckets;
  /** Triples: a polygon that overlaps the bucket, and the range of `#bands` with its edges in that row, empty if it fills the bucket. */
  readonly #polygonsByBucket: Buckets;
  readonly #bands = new IntList();
  readonly #seen: Uint8Array;

  /** Only questions within `area` are answered. `stride` is that of the level's cells. */
  constructor(shapes: readonly LevelShape[], area: Bounds, stride = 0) {
    this.shapes = shapes;
    this.boxes = shapes.map(({ points }) => boundsOf(points));
    this.#blocks = Uint8Array.from(shapes, ({ blocks }) => blocks);
    this.#tiles = Int32Array.from(shapes, ({ tile }) => (tile ? (tile[1] + 1) * stride + tile[0] + 1 : 0));
    const count = shapes.reduce((sum, { points, closed }) => sum + points.length - (closed ? 0 : 1), 0);
    this.edges = new Float64Array(4 * count);
    this.owners = new Int32Array(count);
    this.#seen = new Uint8Array(count);
    let edge = 0;
    shapes.forEach(({ points, closed }, shape) => {
      for (let i = 0; i < points.length - (closed ? 0 : 1); i++, edge++) {
        this.edges.set(points[i]!, 4 * edge);
        this.edges.set(points[(i + 1) % points.length]!, 4 * edge + 2);
        this.owners[edge] = shape;
      }
    });
    const grid = gridOver(area, this.boxes, count);
    this.#grid = grid;
    this.#edgesByBucket = new Buckets(grid.columns * grid.rows, (add) => {
      for (let i = 0; i < count; i++) this.#stroke(i).forEachCell(grid, (x, y) => add(y * grid.columns + x, i));
    });
    this.#polygonsByBucket = new Buckets(grid.columns * grid.rows, (add) => this.#listPolygons(add));
  }

  /** Whether a shape stops what the probe asks about. */
  counts(shape: number, probe: Probe): boolean {
    const tile = this.#tiles[shape]!;
    return (this.#blocks[shape]! & probe.mask) !== 0 && (tile === 0 || (probe.cells[tile]! & OWN_SHAPES) !== 0);
  }

  /** Fills `found` with the edges in the buckets that the probe passes, and counts them. */
  gather(probe: Probe): number {
    const { found, owners } = this;
    const grid = this.#grid;
    const seen = this.#seen;
    const { starts, items } = this.#edgesByBucket;
    found.length = 0;
    probe.findRows(grid);
    for (let row = probe.firstRow; row <= probe.lastRow; row++) {
      probe.findColumns(grid, row);
      const end = starts[row * grid.columns + probe.lastColumn + 1]!;
      for (let i = starts[row * grid.columns + probe.firstColumn]!; i < end; i++) {
        const edge = items[i]!;
        if (seen[edge] || !this.counts(owners[edge]!, probe)) continue;
        seen[edge] = 1;
        found.push(edge);
      }
    }
    for (let i = 0; i < found.length; i++) seen[found.items[i]!] = 0;
    return found.length;
  }

  /** The first polygon that holds the probe's start, or -1. With `only`, no other is tried. */
  holder(probe: Probe, only = -1): number {
    const { x, y } = probe;
    const { left, top, cellWidth, columns, rows } = this.#grid;
    const column = (x - left) / cellWidth;
    const row = (y - top) / cellWidth;
    if (!(column >= 0 && row >= 0 && column < columns && row < rows)) return -1;
    const bucket = (row | 0) * columns + (column | 0);
    const { starts, items } = this.#polygonsByBucket;
    const { edges } = this;
    const bands = this.#bands.items;
    for (let i = starts[bucket]!; i < starts[bucket + 1]!; i += 3) {
      const shape = items[i]!;
      if ((only >= 0 && shape !== only) || !this.counts(shape, probe)) continue;
      let winding = items[i + 1] === items[i + 2] ? 1 : 0;
      for (let band = items[i + 1]!; band < items[i + 2]!; band++) {
        const at = 4 * bands[band]!;
        const y0 = edges[at + 1]! - y;
        const y1 = edges[at + 3]! - y;
        if (y0 > 0 === y1 > 0) continue;
        const side = (edges[at]! - x) * y1 - (edges[at + 2]! - x) * y0;
        if (y1 > 0 ? side > 0 : side < 0) winding += y1 > 0 ? 1 : -1;
      }
      if (winding !== 0) return shape;
    }
    return -1;
  }

  /** An edge, a little thickened so that rounding loses no bucket. */
  #stroke(edge: number): Stroke {
    const { edges } = this;
    const at = 4 * edge;
    return new Stroke().along(edges[at]!, edges[at + 1]!, edges[at + 2]!, edges[at + 3]!, this.#grid.cellWidth / 1e6);
  }

  #listPolygons(add: (bucket: number, item: number) => void): void {
    const grid = this.#grid;
    const bands = this.#bands;
    const listed = new Int32Array(grid.columns * grid.rows).fill(-1);
    let edge = 0;
    this.shapes.forEach(({ points, closed }, shape) => {
      const list = (column: number, row: number, from: number, to: number): void => {
        const bucket = row * grid.columns + column;
        if (listed[bucket] === shape) return;
        listed[bucket] = shape;
        add(bucket, shape);
        add(bucket, from);
        add(bucket, to);
      };
      const rows = new Map<number, { edges: number[]; columns: number[] }>();
      for (; this.owners[edge] === shape; edge++) {
        if (!closed) continue;
        const stroke = this.#stroke(edge);
        stroke.findRows(grid);
        for (let row = stroke.firstRow; row <= stroke.lastRow; row++) {
          if (!rows.has(row)) rows.set(row, { edges: [], columns: [] });
          stroke.findColumns(grid, row);
          rows.get(row)!.edges.push(edge);
          rows.get(row)!.columns.push(stroke.firstColumn, stroke.lastColumn);
        }
      }
      for (const [row, { edges, columns }] of rows) {
        const from = bands.length;
        for (const one of edges) bands.push(one);
        for (let i = 0; i < columns.length; i += 2) {
          for (let column = columns[i]!; column <= columns[i + 1]!; column++) list(column, row, from, bands.length);
        }
      }
      if (!closed) return;
      grid.fill(points, (row, first, last) => {
        for (let column = first; column <= last; column++) list(column, row, 0, 0);
      });
    });
  }
}
