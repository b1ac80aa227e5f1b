import type Phaser from 'phaser';
import { FoecraftError } from '../core/math/index.ts';
import type { Level, LevelShape } from '../core/space/index.ts';
import { boxAround } from '../formats/shapes.ts';
import { levelFromShapes, readShape, type ShapeOptions } from '../modules/shapes/index.ts';
import type { WallBodies } from './options.ts';

type ArcadeBody = Phaser.Physics.Arcade.StaticBody | Phaser.Physics.Arcade.Body;
type Body = MatterJS.BodyType | ArcadeBody;

/** The side of the cells of a level without layers, unless it is too large for them. */
const TILE_SIZE = 16;

/** Whether something in `walls` is a body, holds one, or is a group or a Matter world. Phaser is never imported. */
export function holdsBodies(wall: unknown): wall is WallBodies {
  const { layer, body, vertices, physicsType, getChildren, getAllBodies } = Object(wall);
  return !layer && Boolean(body || vertices || physicsType !== undefined || getChildren || getAllBodies);
}

function bodiesOf(wall: WallBodies): Body[] {
  if ('getAllBodies' in wall) return (wall.getAllBodies() as MatterJS.BodyType[]).filter(({ isStatic }) => isStatic);
  if ('getChildren' in wall) return wall.getChildren().flatMap((child) => (child.body as Body | null) ?? []);
  return ['body' in wall ? (wall.body as Body) : wall];
}

function shapesOf(body: Body): ShapeOptions[] {
  if (!('vertices' in body ? body.isStatic : (body as ArcadeBody).immovable)) {
    throw new FoecraftError(
      `The body at (${Math.round(body.position.x)}, ${Math.round(body.position.y)}) in "walls" can move. Make it static, or add its sprite as an 'obstacle'.`,
    );
  }
  if ('parts' in body) {
    // The first part of a compound body is the hull of the others.
    const parts = body.isSensor ? [] : body.parts.length > 1 ? body.parts.slice(1) : body.parts;
    return parts.flatMap(({ isSensor, vertices }) => (isSensor ? [] : { points: vertices!.map(({ x, y }) => [x, y]) }));
  }
  const { x, y, width, height } = body;
  if (!body.enable || body.checkCollision.none || width === 0 || height === 0) return [];
  return [{ [body.isCircle ? 'ellipse' : 'box']: [x, y, width, height] }];
}

/** Static bodies as they stand now. Sensors and disabled bodies are left out. */
export function shapesOfBodies(walls: readonly WallBodies[]): LevelShape[] {
  const bodies = [...new Set(walls.flatMap(bodiesOf))];
  const shapes = bodies.flatMap(shapesOf).map((shape) => readShape('A body of "walls"', shape));
  if (walls.length > 0 && shapes.length === 0) {
    console.warn('Foecraft: "walls" has no static body that collides. Create the bodies before start().');
  }
  return shapes;
}

/** A level of shapes alone. It spans them, and the bounds of Arcade Physics, or else of the camera or the game. */
export function levelAround(scene: Phaser.Scene, shapes: readonly LevelShape[]): Level {
  const camera = scene.cameras.main;
  const area = scene.physics?.world.bounds ?? (camera.useBounds ? camera.getBounds() : undefined);
  const { x, y, width, height } = area ?? { x: 0, y: 0, width: scene.scale.width, height: scene.scale.height };
  const { left, top, right, bottom } = boxAround([
    [x, y],
    [x + width, y + height],
    ...shapes.flatMap(({ points }) => points),
  ]);
  const tileSize = Math.max(TILE_SIZE, Math.ceil(Math.max(right - left, bottom - top) / 1024));
  return levelFromShapes({ bounds: [left, top, right - left, bottom - top], tileSize, shapes });
}
