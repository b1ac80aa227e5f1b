import { Transform } from '../core/bodies/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import { type Bounds, checkNumber, clamp } from '../core/math/index.ts';
import type { Level } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import { mapBounds } from '../modules/layouts/index.ts';
import type { Layout } from './screen.ts';
import { snap, type View } from './view.ts';

/** What the renderer looks at. Set its fields at any time. */
export interface Camera {
  /** The centre of the view, in world units. At first, that of the level. */
  x: number;
  y: number;
  /** Pixels in a world unit: the game's in the mode 'pixel-perfect', and CSS pixels in 'direct'. Default 1. */
  zoom: number;
  /** The entity to keep in the centre, or 0. When it is gone the camera stays where it was. */
  follow: Entity;
  /** What the view may not leave. A smaller area is centred. Default 'level', and null in the mode 'direct'. */
  bounds: 'level' | Bounds | null;
  /** Added after the bounds are applied, for shakes, in world units. Default 0. */
  offsetX: number;
  offsetY: number;
}

/** The box that a level covers, or null for open space. */
export function boundsOf(level: Level | undefined): Bounds | null {
  if (!level?.bounded) return null;
  const { originX: left, originY: top } = level;
  return { left, top, right: left + level.width * level.tileWidth, bottom: top + level.height * level.tileHeight };
}

/** The box in a level's picture that holds a box of the world. */
export function projectBounds(level: Level | undefined, bounds: Bounds): Bounds {
  return level?.layout ? mapBounds(bounds, (point) => level.project(point)) : bounds;
}

/** Moves the camera to where its entity is drawn. */
export function follow(camera: Camera, world: World): void {
  if (!world.hasComponent(camera.follow, Transform)) return;
  const { x, y } = world.transform(camera.follow).getInterpolatedPosition();
  camera.x = x;
  camera.y = y;
}

/** Refuses a box that is inside out or not finite. */
export function checkBounds(what: string, bounds: Bounds): Bounds {
  checkNumber(`${what}.right`, bounds.right, checkNumber(`${what}.left`, bounds.left));
  checkNumber(`${what}.bottom`, bounds.bottom, checkNumber(`${what}.top`, bounds.top));
  return bounds;
}

/** Along one axis, the camera's centre once it is within bounds, and where the view then starts. */
function place(wanted: number, pixels: number, density: number, low = -Infinity, high = Infinity): [number, number] {
  const span = pixels / density;
  const before = (pixels >> 1) / density;
  if (span > high - low) return [(low + high) / 2, snap((low + high - span) / 2, density)];
  const centre = clamp(wanted, low + before, high - span + before);
  return [centre, snap(centre, density) - before];
}

/** Keeps a camera within its bounds, and tells what it shows. */
export function viewOf(camera: Camera, level: Level | undefined, { width, height, ratio }: Layout): View {
  const density = checkNumber("The camera's zoom", camera.zoom, 1e-6, 1e6) * ratio;
  const area =
    camera.bounds === 'level' ? boundsOf(level) : camera.bounds && checkBounds('camera.bounds', camera.bounds);
  const bounds = area && projectBounds(level, area);
  const centre = { x: checkNumber("The camera's x", camera.x), y: checkNumber("The camera's y", camera.y) };
  const wanted = level?.project(centre) ?? centre;
  const [x, startX] = place(wanted.x, width, density, bounds?.left, bounds?.right);
  const [y, startY] = place(wanted.y, height, density, bounds?.top, bounds?.bottom);
  const left = startX + snap(checkNumber("The camera's offsetX", camera.offsetX), density);
  const top = startY + snap(checkNumber("The camera's offsetY", camera.offsetY), density);
  if (x !== wanted.x || y !== wanted.y) Object.assign(camera, level?.unproject({ x, y }) ?? { x, y });
  return { left, top, right: left + width / density, bottom: top + height / density, centreX: x, centreY: y, density };
}
