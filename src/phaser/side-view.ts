import type Phaser from 'phaser';
import type { Entity } from '../core/ecs/index.ts';
import { Blocks, type PlatformOptions } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import { markOfName, mergeMarks } from '../formats/platform-names.ts';
import { Legs, passesPlatform } from '../modules/platform/index.ts';

/** The downward gravity of a scene's physics, in world units a second, each second, or undefined without any. */
export function gravityOf({ physics, matter }: Phaser.Scene): number | undefined {
  const pull = (matter?.world?.engine as { gravity?: { y: number; scale: number } } | undefined)?.gravity;
  // Matter counts in milliseconds.
  const gravity = physics?.world?.gravity.y || (pull ? pull.y * pull.scale * 1e6 : 0);
  return gravity >= 1 && gravity <= 1e6 ? gravity : undefined;
}

/** What a tile is in a side view, by its tileset's properties, or one-way if only its top collides. */
export function platformOf(tile: Phaser.Tilemaps.Tile): PlatformOptions {
  const properties = Object.entries(tile.tileset?.getTileProperties(tile.index) ?? {});
  const marks = properties.filter(([, value]) => String(value) === 'true').map(([name]) => markOfName(name));
  const { oneWay, ladder, hazard } = mergeMarks(...marks) ?? {};
  const topOnly = tile.collideUp && !tile.collideDown && !tile.collideLeft && !tile.collideRight;
  return { oneWay: oneWay || topOnly, ladder: ladder && (oneWay || topOnly || !tile.collides), hazard };
}

/** An overlap thinner than this, in world units, is rounding. */
const GRAZE = 0.01;

/** The sides on which the game lets a body collide. */
export type Sides = Pick<Phaser.Types.Physics.Arcade.ArcadeBodyCollision, 'up' | 'down' | 'left' | 'right'>;

export function sidesOf({ checkCollision: { up, down, left, right } }: Phaser.Physics.Arcade.Body): Sides {
  return { up, down, left, right };
}

/** Whether a body's box has a solid tile in it after `seconds`, once it is `wider` on each side. */
function meetsTile({ level }: World, body: Phaser.Physics.Arcade.Body, seconds: number, wider: number): boolean {
  const [x, y] = [body.x + body.velocity.x * seconds, body.y + body.velocity.y * seconds];
  for (let row = level.rowAt(y + GRAZE); row <= level.rowAt(y + body.height - GRAZE); row++) {
    for (let column = level.columnAt(x - wider); column <= level.columnAt(x + body.width + wider); column++) {
      if (level.contains(column, row) && level.tileBlocksAt(column, row) & Blocks.Movement) return true;
    }
  }
  return false;
}

/**
 * Fits an Arcade body that has been given its velocity to what its legs are doing. The move is free in the level, so
 * sides are turned off where Arcade Physics would see it otherwise. That lifts a body from deep in a one-way tile,
 * catches one that grazes a wall on its corner, and knows no slopes, on which a corner of the box is in the ground.
 */
export function guideLegs(
  world: World,
  entity: Entity,
  body: Phaser.Physics.Arcade.Body,
  own: Sides,
  seconds: number,
): void {
  const { grounded } = world.get(entity, Legs);
  const grazes = meetsTile(world, body, seconds, GRAZE);
  const sunk = meetsTile(world, body, 0, -GRAZE) || meetsTile(world, body, seconds, -GRAZE);
  const sides = body.checkCollision;
  sides.left = own.left && !sunk;
  sides.right = own.right && !sunk;
  sides.up = own.up && !grazes;
  sides.down = own.down && !sunk && (grounded || !grazes) && !passesPlatform(world, entity);
  // A step of gravity presses it to the floor, so that `body.blocked.down` holds as for any other body. Where Arcade
  // Physics has no floor, as on a ladder's top, it first rises again, or it would catch on the next tile's side.
  const press = world.gravity / world.tickRate;
  if (sides.down && grounded && body.velocity.y > -press / 2) body.velocity.y += press;
}
