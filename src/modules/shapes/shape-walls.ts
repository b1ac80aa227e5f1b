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
import { ShapeIndex } from './shape-index.ts';
import { pushOut, slideAlong } from './sliding.ts';

/** A ray is this thick, as a share of the largest coordinate, so that rounding lets none between shapes that touch. */
const RAY_WIDTH = 1e-12;

/** A level's shapes, as rays and sweeps meet them. It holds no state between calls, so worlds share it. */
export class ShapeWalls implements ShapeGeometry {
  readonly index: ShapeIndex;
  readonly test = new EdgeTest();
  /** The edge that the last `overlaps` found, or -1 if the box is wholly inside `holder`. */
  edge = -1;
  holder = -1;
  /** How far the box of the last sweep had already sunk into the edge that it met. */
  sunk = -0;
  readonly #rayWidth: number;
  readonly #paths = new WeakMap<Level, NavMeshPaths>();

  constructor(
    level: Level,
    readonly shapes: readonly LevelShape[],
    readonly coarse: Uint8Array,
    readonly hash: number,
  ) {
    const { originX: left, originY: top } = level;
    const [right, bottom] = [left + level.width * level.tileWidth, top + level.height * level.tileHeight];
    this.index = new ShapeIndex(shapes, { left, top, right, bottom }, level.stride);
    this.#rayWidth = RAY_WIDTH * Math.max(-left, -top, right, bottom);
  }

  touches(ray: Ray, x0: number, y0: number, x1: number, y1: number): boolean {
    const { index, test } = this;
    // Always from the same end, so that a ray agrees with its reverse.
    if (x0 < x1 || (x0 === x1 && y0 < y1)) this.#aimRay(ray, x0, y0, x1, y1);
    else this.#aimRay(ray, x1, y1, x0, y0);
    for (let i = index.gather(test) - 1; i >= 0; i--) {
      test.load(index.edges, index.found.items[i]!);
      if (test.depth >= 0 || test.meets()) return true;
    }
    return index.holder(test) >= 0;
  }

  firstTouch(ray: Ray, x0: number, y0: number, x1: number, y1: number): ShapeTouch | undefined {
    const { index, test } = this;
    this.#aimRay(ray, x0, y0, x1, y1);
    const touch = (shape: number, fraction: number, normal: Point, entity: Entity = 0): ShapeTouch => {
      return { x: test.x + fraction * test.dx, y: test.y + fraction * test.dy, fraction, normal, shape, entity };
    };
    const holder = index.holder(test);
    if (holder >= 0) return touch(holder, 0, { x: 0, y: 0 });
    let first: ShapeTouch | undefined;
    for (let i = 0, count = index.gather(test); i < count; i++) {
      const edge = index.found.items[i]!;
      test.load(index.edges, edge);
      if (test.depth >= 0) return touch(index.owners[edge]!, 0, { x: 0, y: 0 });
      if (!test.meets() || (first && first.fraction <= test.time)) continue;
      test.finishNormal();
      first = touch(index.owners[edge]!, test.time, { x: test.normalX, y: test.normalY });
    }
    return first;
  }

  sweep(sweep: Sweep): void {
    const { index, test } = this;
    this.aimBox(sweep);
    test.dx = sweep.dx;
    test.dy = sweep.dy;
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
      this.sunk = Math.max(0, test.depth);
      sweep.hitShape = shape;
      sweep.hitEntity = 0;
    }
    if (sweep.hitShape >= 0) this.#placeHit(sweep);
  }

  overlaps(sweep: Sweep): boolean {
    const { index, test } = this;
    this.aimBox(sweep);
    for (let i = 0, count = index.gather(test); i < count; i++) {
      this.edge = index.found.items[i]!;
      test.load(index.edges, this.edge);
      if (test.depth > test.skin) return true;
    }
    this.edge = -1;
    this.holder = index.holder(test);
    return this.holder >= 0;
  }

  pushOut(slide: Slide): boolean {
    return pushOut(this, slide);
  }

  slide(slide: Slide): void {
    slideAlong(this, slide);
  }

  cornersNear(level: Level, { x, y }: Point, reach: number, mask: number): Point[] {
    const { index, test } = this;
    Object.assign(test.along(x, y, x, y, reach), { mask, cells: level.cells });
    const count = index.gather(test);
    return [...index.found.items.subarray(0, count)].flatMap((edge) => {
      const ends = index.shapes[index.owners[edge]!]!.closed ? [4 * edge] : [4 * edge, 4 * edge + 2];
      return ends.map((at) => ({ x: index.edges[at]!, y: index.edges[at + 1]! }));
    });
  }

  paths(level: Level): NavMeshPaths {
    if (!this.#paths.has(level)) this.#paths.set(level, new NavMeshPaths(level, this.index));
    return this.#paths.get(level)!;
  }

  /** Puts the test's box where the sweep's is, at rest. */
  aimBox(sweep: Sweep): void {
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
    test.reachX = test.reachY = this.#rayWidth;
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
