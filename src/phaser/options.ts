import type Phaser from 'phaser';
import type { Entity } from '../core/ecs/index.ts';
import type { PlatformOptions, TileOptions } from '../core/space/index.ts';
import type { WorldOptions } from '../core/world/index.ts';

/** A TilemapLayer, or in Phaser 4 a TilemapGPULayer. */
export interface WallLayer {
  readonly layer: Phaser.Tilemaps.LayerData;
}

/** An Arcade static group, a static body of either engine or its game object, or a Matter world for all of its own. */
export type WallBodies =
  | Phaser.GameObjects.Group
  | Phaser.Physics.Matter.World
  | Phaser.Physics.Arcade.StaticBody
  | MatterJS.BodyType
  | Phaser.GameObjects.GameObject;

/** The options of `createWorld`, and those below. `tickRate` and `gravity` are by default the physics' own. */
export interface StartOptions<Sprite = Phaser.GameObjects.Sprite> extends WorldOptions {
  /** Layers whose colliding tiles are walls, and static bodies, in place of a `level`. Set their collisions first. */
  walls?: WallLayer | WallBodies | readonly (WallLayer | WallBodies)[];
  /** Says what a tile of those layers is, as a legend does. Return nothing to leave it to the usual rule. */
  readTile?: (tile: Phaser.Tilemaps.Tile) => boolean | (TileOptions & PlatformOptions) | undefined;
  /** With 1, `walls` are read as in the first release: a tile that is larger than its cell blocks only that cell, and none is one-way. */
  rules?: 1;
  /** By kind, makes the sprite of an entity that has none: an arrow, or an enemy from `world.spawn` or a save. */
  sprites?: Readonly<Record<string, (entity: Entity) => Sprite>>;
}
