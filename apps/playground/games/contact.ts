import { Collider, type Entity, Transform, type World } from 'foecraft';

/** Whether two entities' boxes are within `margin` of each other. One without a Collider is a point. */
export function touches(world: World, one: Entity, other: Entity, margin = 0): boolean {
  const { x, y } = world.columns(Transform);
  const { width, height } = world.columns(Collider);
  const [a, b] = [world.slotOf(one), world.slotOf(other)];
  return (
    Math.abs(x[a]! - x[b]!) < (width[a]! + width[b]!) / 2 + margin &&
    Math.abs(y[a]! - y[b]!) < (height[a]! + height[b]!) / 2 + margin
  );
}
