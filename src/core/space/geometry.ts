import type { Entity } from '../ecs/index.ts';
import type { Point } from '../math/index.ts';
import type { Flood } from './flood.ts';
import type { Level } from './level.ts';
import type { Ray } from './ray.ts';
import type { Slide } from './slide.ts';
import type { Sweep } from './sweep.ts';

/** One of a level's shapes. Boxes and ellipses are kept as polygons. */
export interface LevelShape {
  /** Its corners, in world units. */
  readonly points: readonly (readonly [x: number, y: number])[];
  /** False for a thin wall, which has no inside. */
  readonly closed: boolean;
  /** What it stops, as `Blocks` flags. */
  readonly blocks: number;
  /** What crossing it costs a path, if it sets a cost. */
  readonly cost?: number;
  /** The tile whose collision shape it is. It goes when `setTile` changes what that tile blocks. */
  readonly tile?: readonly [column: number, row: number];
  /** @internal The wall of an open hexagon or diamond, which counts once `setTile` turns it on. These come last. */
  readonly dormant?: boolean;
}

/** Where a ray first touches a shape of the level, or else an obstacle's outline. */
export interface ShapeTouch extends Point {
  fraction: number;
  /** Of unit length, or zero if the ray starts in the shape. */
  normal: Point;
  shape: number;
  entity: Entity;
}

/**
 * The walls of a level that are not whole tiles. Rays, sweeps and the cone consult it after the tiles, so a game
 * without shapes ships only this seam. Each method takes the level that asks, which may hold a world's edits.
 */
export interface ShapeGeometry {
  readonly shapes: readonly LevelShape[];
  /** What the shapes make each cell block in the coarse view, by `cellIndex`. */
  readonly coarse: Uint8Array;
  /** A hash of the shapes. Files hold it. */
  readonly hash: number;
  /** Whether a segment between two points of the ray lattice touches a shape. */
  touches(ray: Ray, x0: number, y0: number, x1: number, y1: number): boolean;
  firstTouch(ray: Ray, x0: number, y0: number, x1: number, y1: number): ShapeTouch | undefined;
  /** Cuts the sweep short if it meets a shape before its `time`. */
  sweep(sweep: Sweep): void;
  overlaps(sweep: Sweep): boolean;
  /** Moves the box out of the shapes that it overlaps, and tells whether it found a way. */
  pushOut(slide: Slide): boolean;
  /** Makes the slide's move, along walls of any slant. */
  slide(slide: Slide): void;
  /** The corners of shapes that stop `mask`, at least all those within `reach` of a point. */
  cornersNear(level: Level, point: Point, reach: number, mask: number): Point[];
  /** The obstacles that have outlines, with those where they lie, for drawing. */
  outlines(): [Entity, LevelShape][];
  /** The navmeshes of a level, which are built when they are first asked and follow its changes. */
  paths(level: Level): MeshPaths;
}

/** Ways among shapes. The results are those of a search on tiles, and are good until the next question. */
export interface MeshPaths {
  /** The last path as x, y pairs in world units. */
  readonly points: Float64Array;
  readonly pointCount: number;
  readonly length: number;
  readonly partial: boolean;
  readonly startMoved: boolean;
  readonly goalMoved: boolean;
  /** About how many nodes the last search took, whatever was cached. */
  readonly work: number;
  /** Sets the ends and the body for the next four methods. */
  ask(fromX: number, fromY: number, toX: number, toY: number, halfWidth: number, halfHeight: number): this;
  search(nearest: boolean): boolean;
  reachable(): boolean;
  /** Whether the body can go straight. */
  fits(): boolean;
  warmUp(): void;
  /** Sets the flood's `distance` to the length of the shortest way round what stops it. */
  measure(flood: Flood): void;
  /** `mask` is one `Blocks` flag. Unless it is `exact`, distances may be off by a part of a tile. */
  field(mask: number, exact: boolean): MeshFlowField;
  /** The navmesh's convex polygons, for drawing. */
  polygons(halfWidth: number, halfHeight: number): Point[][];
}

/** What a flow field says of one place. */
export interface FlowSample {
  goal: number;
  distance: number;
  headingX: number;
  headingY: number;
  /** How far the heading holds. */
  leeway: number;
}

export interface MeshFlowField {
  /** Tells whether the field starts anew. */
  setGoals(xy: Float64Array, count: number, halfWidth: number, halfHeight: number, maxDistance: number): boolean;
  /** Tells whether a goal can be reached. */
  sample(place: Point, result: FlowSample): boolean;
}
