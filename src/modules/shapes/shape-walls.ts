import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import {
  type Level,
  type LevelShape,
  type Ray,
  type ShapeGeometry,
  type ShapeTouch,
  type Slide,
  SUBTILES,
  type Sweep,
} from '../../core/space/index.ts';
import { EdgeTest } from './edge-test.ts';
import { NavMeshPaths } from './navmesh/mesh-paths.ts';
import type { Outlines } from './outlines.ts';
import { ShapeIndex } from './shape-index.ts';
import { pushOut, slideAlong } from './sliding.ts';

/** A ray is this thick, as a share of the largest coordinate, so that rounding lets none between shapes that touch. */
const RAY_WIDTH = 1e-12;

/**
 * A level's shapes, and a world's outlines, as rays and sweeps meet them. Each query goes through layers: first the
 * level's own shapes, and then each outline near it, in that outline's coordinates.
 */
export class ShapeWalls implements ShapeGeometry {
  readonly shapes: readonly LevelShape[];
  readonly test = new EdgeTest();
  /** How far the box of the last sweep had already sunk into the edge that it met. */
  sunk = 0;
  readonly #paths = new WeakMap<Level, NavMeshPaths>();
  /** The layer in hand: its shapes, and its obstacle or 0. */
  #layer: ShapeIndex;
  #entity: Entity = 0;
  /** Where the query starts, in the world. */
  #x = 0;
  #y = 0;
  /** The polygon that the box of the last `overlaps` was wholly inside, or -1 if it was on the loaded edge. */
  #holder = -1;

  constructor(
    readonly index: ShapeIndex,
    readonly coarse: Uint8Array,
    readonly hash: number,
    readonly rayWidth: number,
    readonly moving?: Outlines,
  ) {
    this.shapes = index.shapes;
    this.#layer = index;
  }

  static over(level: Level, shapes: readonly LevelShape[], coarse: Uint8Array, hash: number): ShapeWalls {
    const { originX: left, originY: top } = level;
    const [right, bottom] = [left + level.width * level.tileWidth, top + level.height * level.tileHeight];
    const index = new ShapeIndex(shapes, { left, top, right, bottom }, level.stride);
    return new ShapeWalls(index, coarse, hash, RAY_WIDTH * Math.max(-left, -top, right, bottom));
  }

  /** The same shapes, with one world's outlines. */
  with(outlines: Outlines): ShapeWalls {
    return new ShapeWalls(this.index, this.coarse, this.hash, this.rayWidth, outlines);
  }

  touches(ray: Ray, x0: number, y0: number, x1: number, y1: number): boolean {
    const { test } = this;
    // Always from the same end, so that a ray agrees with its reverse.
    if (x0 < x1 || (x0 === x1 && y0 < y1)) this.#aimRay(ray, x0, y0, x1, y1);
    else this.#aimRay(ray, x1, y1, x0, y0);
    for (let layer = 0, layers = this.#findLayers(); layer < layers; layer++) {
      if (!this.#enter(layer, ray.ignoreA, ray.ignoreB)) continue;
      const index = this.#layer;
      for (let i = index.gather(test) - 1; i >= 0; i--) {
        test.load(index.edges, index.found.items[i]!);
        if (test.depth >= 0 || test.meets()) return true;
      }
      if (index.holder(test) >= 0) return true;
    }
    return false;
  }

  firstTouch(ray: Ray, x0: number, y0: number, x1: number, y1: number): ShapeTouch | undefined {
    const { test } = this;
    this.#aimRay(ray, x0, y0, x1, y1);
    const touch = (shape: number, fraction: number, normal: Point): ShapeTouch => {
      const [x, y] = [this.#x + fraction * test.dx, this.#y + fraction * test.dy];
      return { x, y, fraction, normal, shape, entity: this.#entity };
    };
    let first: ShapeTouch | undefined;
    for (let layer = 0, layers = this.#findLayers(); layer < layers; layer++) {
      if (!this.#enter(layer, ray.ignoreA, ray.ignoreB)) continue;
      const index = this.#layer;
      const holder = index.holder(test);
      if (holder >= 0) return touch(holder, 0, { x: 0, y: 0 });
      for (let i = 0, count = index.gather(test); i < count; i++) {
        const edge = index.found.items[i]!;
        test.load(index.edges, edge);
        if (test.depth >= 0) return touch(index.owners[edge]!, 0, { x: 0, y: 0 });
        if (!test.meets() || (first && first.fraction <= test.time)) continue;
        test.finishNormal();
        first = touch(index.owners[edge]!, test.time, { x: test.normalX, y: test.normalY });
      }
    }
    return first;
  }

  sweep(sweep: Sweep): void {
    const { test } = this;
    let stopped = false;
    this.#aimBox(sweep);
    test.dx = sweep.dx;
    test.dy = sweep.dy;
    for (let layer = 0, layers = this.#findLayers(); layer < layers; layer++) {
      if (!this.#enter(layer, sweep.ignore, 0)) continue;
      const index = this.#layer;
      for (let i = 0, count = index.gather(test); i < count; i++) {
        const edge = index.found.items[i]!;
        test.load(index.edges, edge);
        if (!test.meets() || test.time >= sweep.time) continue;
        // A body that is inside a polygon may leave it.
        const shape = index.owners[edge]!;
        if (index.holder(test, shape) >= 0) continue;
        test.finishNormal();
        sweep.time = test.time;
        sweep.normalX = test.normalX;
        sweep.normalY = test.normalY;
        sweep.hitShape = layer === 0 ? shape : -1;
        sweep.hitEntity = this.#entity;
        this.sunk = Math.max(0, test.depth);
        stopped = true;
      }
    }
    if (stopped) this.#placeHit(sweep);
  }

  overlaps(sweep: Sweep): boolean {
    const { test } = this;
    this.#aimBox(sweep);
    this.#holder = -1;
    for (let layer = 0, layers = this.#findLayers(); layer < layers; layer++) {
      if (!this.#enter(layer, sweep.ignore, 0)) continue;
      const index = this.#layer;
      for (let i = 0, count = index.gather(test); i < count; i++) {
        test.load(index.edges, index.found.items[i]!);
        if (test.depth > test.skin) return true;
      }
      this.#holder = index.holder(test);
      if (this.#holder >= 0) return true;
    }
    return false;
  }

  /** Loads the edge that the box overlaps, or else the nearest within `limit` of the polygon that holds it. */
  loadWayOut(sweep: Sweep, limit: number): boolean {
    if (!this.overlaps(sweep)) return false;
    if (this.#holder < 0) return true;
    const { test } = this;
    const index = this.#layer;
    test.reachX = test.reachY = limit;
    const count = index.gather(test);
    test.reachX = sweep.reachX;
    test.reachY = sweep.reachY;
    let [nearest, depth] = [-1, -Infinity];
    for (const edge of index.found.items.subarray(0, count)) {
      test.load(index.edges, edge);
      if (index.owners[edge] === this.#holder && test.depth > depth) [nearest, depth] = [edge, test.depth];
    }
    if (nearest >= 0) test.load(index.edges, nearest);
    return nearest >= 0;
  }

  pushOut(slide: Slide): boolean {
    return pushOut(this, slide);
  }

  slide(slide: Slide): void {
    slideAlong(this, slide);
  }

  cornersNear(level: Level, { x, y }: Point, reach: number, mask: number): Point[] {
    const { test } = this;
    const corners: Point[] = [];
    Object.assign(test.along(x, y, x, y, reach), { mask, cells: level.cells });
    for (let layer = 0, layers = this.#findLayers(); layer < layers; layer++) {
      this.#enter(layer, 0, 0);
      const count = this.#layer.gather(test);
      const { edges, owners, shapes, found } = this.#layer;
      for (const edge of found.items.subarray(0, count)) {
        for (const at of shapes[owners[edge]!]!.closed ? [4 * edge] : [4 * edge, 4 * edge + 2]) {
          corners.push({ x: edges[at]! + x - test.x, y: edges[at + 1]! + y - test.y });
        }
      }
    }
    return corners;
  }

  outlines(): [Entity, LevelShape][] {
    const { moving } = this;
    return Array.from({ length: moving?.boxes.count ?? 0 }, (_, i) => [moving!.boxes.entities[i]!, moving!.shapeAt(i)]);
  }

  paths(level: Level): NavMeshPaths {
    if (!this.#paths.has(level)) this.#paths.set(level, new NavMeshPaths(level, this.index, this.moving));
    return this.#paths.get(level)!;
  }

  /** Counts the layers that the test's move may meet. */
  #findLayers(): number {
    const { x, y, dx, dy, reachX, reachY, mask } = this.test;
    const boxes = this.moving?.boxes;
    this.#x = x;
    this.#y = y;
    if (!boxes || boxes.count === 0) return 1;
    return (
      1 +
      boxes.gather(
        x + Math.min(0, dx) - reachX,
        y + Math.min(0, dy) - reachY,
        x + Math.max(0, dx) + reachX,
        y + Math.max(0, dy) + reachY,
        mask,
      )
    );
  }

  /** Takes a layer in hand, unless it is the outline of one of two entities. */
  #enter(layer: number, ignoreA: Entity, ignoreB: Entity): boolean {
    this.#layer = this.index;
    this.#entity = 0;
    if (layer === 0) return true;
    const { boxes, indexes, places } = this.moving!;
    const at = boxes.found[layer - 1]!;
    this.#layer = indexes[at]!;
    this.#entity = boxes.entities[at]!;
    this.test.x = this.#x - places[2 * at]!;
    this.test.y = this.#y - places[2 * at + 1]!;
    return this.#entity !== ignoreA && this.#entity !== ignoreB;
  }

  /** Puts the test's box where the sweep's is, at rest. */
  #aimBox(sweep: Sweep): void {
    const { test } = this;
    test.x = sweep.x;
    test.y = sweep.y;
    test.dx = test.dy = 0;
    test.reachX = sweep.reachX;
    test.reachY = sweep.reachY;
    test.skin = sweep.skin;
    test.mask = sweep.mask;
    test.cells = sweep.level.cells;
  }

  #aimRay({ level, mask }: Ray, x0: number, y0: number, x1: number, y1: number): void {
    const { test } = this;
    test.x = level.originX + (x0 * level.tileWidth) / SUBTILES;
    test.y = level.originY + (y0 * level.tileHeight) / SUBTILES;
    test.dx = ((x1 - x0) * level.tileWidth) / SUBTILES;
    test.dy = ((y1 - y0) * level.tileHeight) / SUBTILES;
    test.reachX = test.reachY = this.rayWidth;
    test.skin = 0;
    test.mask = mask;
    test.cells = level.cells;
  }

  /** Names the axis and the tile of a hit, for those who ask no more than that. */
  #placeHit(sweep: Sweep): void {
    const { level, time, normalX, normalY, skin } = sweep;
    const x = sweep.x + sweep.dx * time - Math.sign(normalX) * (sweep.reachX + skin);
    const y = sweep.y + sweep.dy * time - Math.sign(normalY) * (sweep.reachY + skin);
    sweep.hitAxis = Math.abs(normalX) >= Math.abs(normalY) ? 'x' : 'y';
    sweep.hitColumn = Math.floor((x - level.originX) / level.tileWidth) | 0;
    sweep.hitRow = Math.floor((y - level.originY) / level.tileHeight) | 0;
  }
}
