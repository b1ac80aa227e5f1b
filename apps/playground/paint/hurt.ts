import { type Entity, Health, type World } from 'foecraft';
import type { Camera } from 'foecraft/pixi';

/** How recent an entity's last hit is: 1 as it lands, falling to 0 over `ticks`. */
export function hitFlash(world: World, entity: Entity, ticks = 18): number {
  if (!world.hasComponent(entity, Health)) return 0;
  const { hurtTick } = world.get(entity, Health);
  return hurtTick > 0 ? Math.max(0, 1 - (world.tick - hurtTick) / ticks) : 0;
}

/** Shakes a camera by up to `pixels`, unless the user has asked for less motion. */
export function shake(camera: Camera, world: World, pixels: number): void {
  const size = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : pixels;
  camera.offsetX = size * Math.sin(2.1 * world.tick);
  camera.offsetY = size * Math.cos(1.7 * world.tick);
}
