import { Graphics } from 'pixi.js';
import { Blocks, type LevelShape } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import { showsFrame } from '../sprite/pose-reader.ts';

const COLOR = 0x8b93a6;
const OPEN_ALPHA = 0.25;

/** Draws a polygon, or a thin wall as a line of the given width. */
export function paintShape(
  graphics: Graphics,
  { points, closed }: LevelShape,
  color: number,
  width: number,
  alpha = 1,
): void {
  graphics.poly(points.flat(), closed);
  if (closed) graphics.fill({ color, alpha });
  else graphics.stroke({ color, alpha, width, join: 'round', cap: 'round' });
}

/** The obstacles that have an outline and no picture. */
export class OutlinesLayer {
  readonly graphics = new Graphics();
  #world: World | undefined;
  #revision = -1;

  draw(world: World | undefined): void {
    world?.level.sync();
    const revision = world?.level.geometry ? world.level.obstacles.revision : -1;
    if (world === this.#world && revision === this.#revision) return;
    this.#world = world;
    this.#revision = revision;
    this.graphics.clear();
    if (!world?.level.geometry) return;
    for (const [entity, shape] of world.level.geometry.outlines()) {
      if (showsFrame(world, entity)) continue;
      paintShape(
        this.graphics,
        shape,
        COLOR,
        world.level.tileWidth / 8,
        shape.blocks === Blocks.Nothing ? OPEN_ALPHA : 1,
      );
    }
  }
}
