import type Phaser from 'phaser';
import { type Bounds, clamp, type Point } from '../core/math/index.ts';
import { Blocks, type Level } from '../core/space/index.ts';

/** An overlap this deep, in world units, comes from rounding or a cut corner. Arcade Physics resolves deeper ones. */
const MAX_OVERLAP = 0.25;

/** How far a body is kept from a wall where there is room. To the world's 32-bit floats that is still touching. */
const MARGIN = 1e-6;

/** A move shorter than this is made at once, since a velocity times a step never lands on an exact number. */
const SNAP_DISTANCE = 1e-2;

/** The tiles, obstacles and corners of shapes that stop movement within `MAX_OVERLAP` of a box. */
function wallsNear(level: Level, { x, y }: Point, width: number, height: number): Bounds[] {
  const [left, top, right, bottom] = [
    x - MAX_OVERLAP,
    y - MAX_OVERLAP,
    x + width + MAX_OVERLAP,
    y + height + MAX_OVERLAP,
  ];
  const { originX, originY, tileWidth, tileHeight, obstacles } = level;
  const walls: Bounds[] = [];
  const [lastColumn, lastRow] = [
    Math.min(level.width - 1, level.columnAt(right)),
    Math.min(level.height - 1, level.rowAt(bottom)),
  ];
  for (let row = Math.max(0, level.rowAt(top)); row <= lastRow; row++) {
    for (let column = Math.max(0, level.columnAt(left)); column <= lastColumn; column++) {
      if (!(level.tileBlocksAt(column, row) & Blocks.Movement)) continue;
      const [x, y] = [originX + column * tileWidth, originY + row * tileHeight];
      walls.push({ left: x, top: y, right: x + tileWidth, bottom: y + tileHeight });
    }
  }
  level.sync();
  for (let i = obstacles.gather(left, top, right, bottom, Blocks.Movement) - 1; i >= 0; i--) {
    const [{ boxes }, at] = [obstacles, 4 * obstacles.found[i]!];
    walls.push({ left: boxes[at]!, top: boxes[at + 1]!, right: boxes[at + 2]!, bottom: boxes[at + 3]! });
  }
  const middle = { x: x + width / 2, y: y + height / 2 };
  for (const corner of level.geometry?.cornersNear(level, middle, Math.max(width, height), Blocks.Movement) ?? []) {
    if (corner.x < left || corner.x > right || corner.y < top || corner.y > bottom) continue;
    walls.push({ left: corner.x, top: corner.y, right: corner.x, bottom: corner.y });
  }
  return walls;
}

function within(value: number, least: number, most: number): number {
  return most - least < 2 * MARGIN ? (least + most) / 2 : clamp(value, least + MARGIN, most - MARGIN);
}

/** The nearest place for a box's top left corner where it grazes no wall. */
function clearPlace(level: Level, corner: Point, width: number, height: number): Point {
  const least = { x: -Infinity, y: -Infinity };
  const most = { x: Infinity, y: Infinity };
  for (const { left, top, right, bottom } of wallsNear(level, corner, width, height)) {
    const depthX = Math.min(corner.x + width - left, right - corner.x);
    const depthY = Math.min(corner.y + height - top, bottom - corner.y);
    if (Math.min(depthX, depthY) > MAX_OVERLAP) continue;
    const [axis, before, after] =
      depthX < depthY ? (['x', left - width, right] as const) : (['y', top - height, bottom] as const);
    if (corner[axis] < (before + after) / 2) most[axis] = Math.min(most[axis], before);
    else least[axis] = Math.max(least[axis], after);
  }
  return { x: within(corner.x, least.x, most.x), y: within(corner.y, least.y, most.y) };
}

/**
 * Bends a body's next step off the walls that it would graze. Paths run along walls, in 32-bit floats, and Arcade
 * Physics stops a body for good at a corner that it overlaps by a millionth of a pixel.
 */
export function keepClear(level: Level, body: Phaser.Physics.Arcade.Body, seconds: number): void {
  const { position, velocity, width, height } = body;
  if (velocity.x === 0 && velocity.y === 0) return;
  const aim = { x: position.x + velocity.x * seconds, y: position.y + velocity.y * seconds };
  const clear = clearPlace(level, aim, width, height);
  for (const axis of ['x', 'y'] as const) {
    if (clear[axis] === aim[axis]) continue;
    if (Math.abs(clear[axis] - position[axis]) < SNAP_DISTANCE) position[axis] = clear[axis];
    velocity[axis] = (clear[axis] - position[axis]) / seconds;
  }
}
