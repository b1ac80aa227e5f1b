import { Bytes, Doubles, Floats, Ints } from './columns';

// The walk statuses of src/core/world/services/locomotion.ts. Saves hold them, so they never change.
export const MOVING = 1;
const STUCK = 2;
export const ARRIVED = 3;

export function isUnderWay(status: i32): bool {
  return u32(status - MOVING) <= u32(STUCK - MOVING);
}

/** What the kernels know of a world. src/modules/walkers/kernel-view.ts fills in the fields, in this order. */
@unmanaged
export class View {
  tickRate: f64;
  dt: f64;
  originX: f64;
  originY: f64;
  tileWidth: f64;
  tileHeight: f64;
  /** That of a `Sweep`. */
  skin: f64;

  /** How many slots `active` holds. */
  activeCount: i32;
  /** Its low 32 bits. */
  tick: i32;
  /** The level's size in tiles, and whether it has walls at all, obstacles or shapes, and costs. */
  columns: i32;
  rows: i32;
  bounded: i32;
  occupied: i32;
  costly: i32;
  /** Whether there is a level of detail. */
  detailed: i32;
  /** The level's copy, for kernels/tiles.ts. */
  tiles: usize;

  heap: Floats;
  hostility: Ints;

  // By slot.
  x: Floats;
  y: Floats;
  headingX: Floats;
  headingY: Floats;
  vx: Floats;
  vy: Floats;
  width: Floats;
  height: Floats;
  towardX: Floats;
  towardY: Floats;
  team: Bytes;
  restraint: Bytes;
  slow: Floats;
  rowOf: Ints;

  // Sets of slots.
  walkers: Ints;
  turners: Ints;
  teamed: Ints;
  players: Ints;

  // Walker, by row.
  speed: Floats;
  acceleration: Floats;
  priority: Bytes;
  facesAhead: Bytes;
  status: Bytes;
  goalX: Floats;
  goalY: Floats;
  stopWithin: Floats;
  pace: Floats;
  corners: Ints;
  next: Ints;
  endX: Floats;
  endY: Floats;
  beyond: Floats;
  plannedX: Floats;
  plannedY: Floats;
  partial: Bytes;
  hasPath: Bytes;
  queued: Bytes;
  closest: Floats;
  stalled: Ints;
  deference: Floats;
  yieldX: Floats;
  yieldY: Floats;
  yieldRank: Doubles;
  yieldHands: Bytes;

  // The follower's results.
  wantX: Floats;
  wantY: Floats;
  left: Floats;
  scripts: Bytes;
  active: Ints;

  // The level of detail's, by slot.
  elapsed: Bytes;
  far: Bytes;
  dueIn: Bytes;
}

/** Twin: `faceAlong` of src/core/bodies/simulation.ts. */
export function faceAlong(view: View, slot: i32, x: f64, y: f64): void {
  const length = sqrt(x * x + y * y);
  if (!(length > 0)) return;
  const limited = view.turners.has(slot);
  (limited ? view.towardX : view.headingX)[slot] = x / length + 0;
  (limited ? view.towardY : view.headingY)[slot] = y / length + 0;
}
