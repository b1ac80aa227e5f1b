import { lengthOf } from '../../../core/math/index.ts';
import { type Level, Sweep } from '../../../core/space/index.ts';
import { Stroke } from '../grid.ts';
import type { Mesh } from './mesh.ts';
import type { NavMesh } from './navmesh.ts';

/** How far a body is moved out of a wall unasked, in tiles beyond its own half-size. */
const NUDGE = 2;

/** The span of `lines` that holds a value, or the nearest one. */
function spanOf(lines: readonly number[], value: number): number {
  let low = 0;
  for (let high = lines.length - 2; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (lines[middle]! <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A point of the world, and the nearest lattice point on a navmesh. Set `worldX` and `worldY`, then call `find`. */
export class Place {
  worldX = 0;
  worldY = 0;
  /** The lattice point, which `polygon` holds exactly. */
  x = 0;
  y = 0;
  polygon = -1;
  /** The body does not fit at the point that was asked for. */
  moved = false;

  readonly #sweep: Sweep;
  readonly #stroke = new Stroke();
  /** The point asked for, and the nearest one to it so far, in lattice units that are not rounded. */
  #wantedX = 0;
  #wantedY = 0;
  #nearX = 0;
  #nearY = 0;
  #distance = 0;

  constructor(level: Level) {
    this.#sweep = new Sweep(level);
  }

  /** Looks a short way off, and never through a wall, unless `anywhere`. It tells whether it found a place. */
  find(navmesh: NavMesh, anywhere: boolean): boolean {
    const { lattice, half } = navmesh.builder;
    this.#want(navmesh);
    this.moved = false;
    if (navmesh.mesh.patches.length === 0) return false;
    this.x = Math.min(Math.max(Math.round(this.#wantedX), -1), lattice.width + 1) | 0;
    this.y = Math.min(Math.max(Math.round(this.#wantedY), -1), lattice.height + 1) | 0;
    if (this.locate(navmesh, this)) return true;
    const farthest = Math.max(NUDGE * lattice.tileWidth + half.x, NUDGE * lattice.tileHeight + half.y);
    // Most are just outside, so the search starts small.
    for (let reach = farthest / 64; reach <= farthest && this.polygon < 0; reach *= 4) this.#searchNear(navmesh, reach);
    if (this.polygon < 0) return anywhere && this.approach(navmesh, -1);
    this.#settle(navmesh);
    return true;
  }

  /** Takes the nearest place in a region, or with -1 in any. */
  approach(navmesh: NavMesh, region: number): boolean {
    const { mesh } = navmesh;
    this.#want(navmesh);
    this.#distance = Infinity;
    for (let polygon = 0; polygon < mesh.regions.length; polygon++) {
      if (region < 0 || mesh.regions[polygon] === region) this.#tryWalls(navmesh, polygon, false);
    }
    if (this.polygon >= 0) this.#settle(navmesh);
    return this.polygon >= 0;
  }

  #want({ builder: { lattice } }: NavMesh): void {
    this.#wantedX = (this.worldX - lattice.originX) * lattice.scale;
    this.#wantedY = (this.worldY - lattice.originY) * lattice.scale;
    this.polygon = -1;
  }

  /** Takes the lattice point of a place, and looks for the polygon that holds it. */
  locate({ mesh, columns, rows }: NavMesh, { x, y }: Place): boolean {
    this.x = x;
    this.y = y;
    const patch = spanOf(rows, y) * (columns.length - 1) + spanOf(columns, x);
    const { grid, buckets } = mesh.patches[patch]!;
    const column = Math.floor((x - grid.left) / grid.cellWidth);
    const row = Math.floor((y - grid.top) / grid.cellHeight);
    if (column < 0 || row < 0 || column >= grid.columns || row >= grid.rows) return false;
    const bucket = (row * grid.columns + column) | 0;
    for (let i = buckets.starts[bucket]!; i < buckets.starts[bucket + 1]!; i++) {
      const polygon = mesh.offsets[patch]! + buckets.items[i]!;
      if (!mesh.holds(polygon, x, y)) continue;
      this.polygon = polygon;
      return true;
    }
    return false;
  }

  #searchNear(navmesh: NavMesh, reach: number): void {
    const { mesh, columns, rows, builder } = navmesh;
    const x = this.#wantedX;
    const y = this.#wantedY;
    const stroke = this.#stroke.along(x, y, x, y, reach);
    const sweep = this.#sweep;
    sweep.x = this.worldX;
    sweep.y = this.worldY;
    sweep.mask = builder.mask;
    const inTheOpen = builder.half.x > 0 && !sweep.overlaps();
    this.#distance = reach;
    for (let down = spanOf(rows, y - reach); down <= spanOf(rows, y + reach); down++) {
      for (let across = spanOf(columns, x - reach); across <= spanOf(columns, x + reach); across++) {
        const patch = down * (columns.length - 1) + across;
        const { grid, buckets } = mesh.patches[patch]!;
        stroke.findRows(grid);
        for (let row = stroke.firstRow; row <= stroke.lastRow; row++) {
          stroke.findColumns(grid, row);
          const end = buckets.starts[row * grid.columns + stroke.lastColumn + 1]!;
          for (let i = buckets.starts[row * grid.columns + stroke.firstColumn]!; i < end; i++) {
            this.#tryWalls(navmesh, mesh.offsets[patch]! + buckets.items[i]!, inTheOpen);
          }
        }
      }
    }
  }

  #tryWalls({ mesh, builder }: NavMesh, polygon: number, mustBeClear: boolean): void {
    const { xs, ys, twins, nexts, firsts } = mesh;
    for (let edge = firsts[polygon]!; edge < firsts[polygon + 1]!; edge++) {
      if (twins[edge]! >= 0) continue;
      const dx = xs[nexts[edge]!]! - xs[edge]!;
      const dy = ys[nexts[edge]!]! - ys[edge]!;
      const x = this.#wantedX - xs[edge]!;
      const y = this.#wantedY - ys[edge]!;
      const share = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
      // Both sides of a thin wall are equally near, so the far one is made a little farther.
      const distance = lengthOf(share * dx - x, share * dy - y) + (dx * y - dy * x < 0 ? 0.25 : 0);
      if (distance >= this.#distance) continue;
      this.#sweep.dx = (share * dx - x) / builder.lattice.scale;
      this.#sweep.dy = (share * dy - y) / builder.lattice.scale;
      if (mustBeClear && this.#sweep.run()) continue;
      this.#distance = distance;
      this.#nearX = xs[edge]! + share * dx;
      this.#nearY = ys[edge]! + share * dy;
      this.polygon = polygon;
    }
  }

  /** Rounds the nearest point to one that its polygon holds, by stepping towards the middle, or else to a vertex. */
  #settle({ mesh, builder }: NavMesh): void {
    const { xs, ys, firsts }: Mesh = mesh;
    const first = firsts[this.polygon]!;
    const sides = firsts[this.polygon + 1]! - first;
    let dx = 0;
    let dy = 0;
    for (let edge = first; edge < first + sides; edge++) {
      dx += (xs[edge]! - this.#nearX) / sides;
      dy += (ys[edge]! - this.#nearY) / sides;
    }
    this.moved = this.#distance > 2 * builder.lattice.skin;
    for (let i = 0; i < 9; i++) {
      this.x = (Math.round(this.#nearX) + (((i % 3) + 1) % 3) - 1) | 0;
      this.y = (Math.round(this.#nearY) + ((((i / 3) | 0) + 1) % 3) - 1) | 0;
      if (mesh.holds(this.polygon, this.x, this.y)) return;
    }
    for (let share = 2 / (lengthOf(dx, dy) + 1); share <= 1; share *= 2) {
      this.x = Math.round(this.#nearX + share * dx) | 0;
      this.y = Math.round(this.#nearY + share * dy) | 0;
      if (mesh.holds(this.polygon, this.x, this.y)) return;
    }
    this.x = xs[first]!;
    this.y = ys[first]!;
  }
}
