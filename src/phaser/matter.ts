import type Phaser from 'phaser';
import type { Box, Placed } from './boxes.ts';

type Body = MatterJS.BodyType;

export function matterBodyOf({ body }: Placed): Body | undefined {
  return body && 'vertices' in body ? body : undefined;
}

/** The box round a body's solid parts. `body.bounds` won't do, as Matter stretches it by the velocity. */
export function matterBox(body: Body, rotated: boolean): Box {
  // The first part of a compound body is the hull of the others.
  const parts = body.parts.length > 1 ? body.parts.slice(1) : body.parts;
  const solid = parts.filter(({ isSensor }) => !isSensor);
  const angle = rotated ? 0 : -body.angle;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { circleRadius, position, vertices } of solid.length > 0 ? solid : parts) {
    const radius = circleRadius || 0;
    for (const point of radius ? [position] : vertices!) {
      const [dx, dy] = [point.x - body.position.x, point.y - body.position.y];
      const [x, y] = [dx * cos - dy * sin, dx * sin + dy * cos];
      [left, right] = [Math.min(left, x - radius), Math.max(right, x + radius)];
      [top, bottom] = [Math.min(top, y - radius), Math.max(bottom, y + radius)];
    }
  }
  const { x, y } = body.position;
  return { x: x + (left + right) / 2, y: y + (top + bottom) / 2, width: right - left, height: bottom - top };
}

export function stopMatterBody(sprite: Placed): void {
  const body = matterBodyOf(sprite);
  if (body) sprite.scene?.matter.body.setVelocity(body, { x: 0, y: 0 });
}

/** Matter has no switch for a body, so one that is disabled is taken out of its world. */
export function setMatterEnabled(sprite: Placed, enabled: boolean): void {
  const body = matterBodyOf(sprite);
  const world: Phaser.Physics.Matter.World | undefined = sprite.scene?.matter?.world;
  if (!body || !world || world.has(body) === enabled) return;
  if (enabled) world.add(body);
  else world.remove(body);
}
