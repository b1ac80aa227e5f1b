import { Blocks, Collider, type Entity, Legs, type PlayerInput, raycast, Transform, type World } from 'foecraft';

/** Keeps a box that only touches a tile from counting as in it, in world units. */
const SKIN = 0.01;

/**
 * Turns a straight push against a wall's corner into a slide round it, so that keys needn't line a body up with a
 * doorway. Any other input comes back as it is.
 */
export function roundCorners(world: World, body: Entity, input: PlayerInput): PlayerInput {
  if ((input.x === 0) === (input.y === 0) || !world.hasComponent(body, Collider)) return input;
  if (world.gravity > 0 && world.hasComponent(body, Legs)) return input;
  const { level } = world;
  const { x, y } = world.get(body, Transform);
  const { width, height } = world.get(body, Collider);
  const blocked = (side: number): boolean => {
    const dx = input.x ? Math.sign(input.x) * (width / 2 + 1) : side * (width / 2 - SKIN);
    const dy = input.y ? Math.sign(input.y) * (height / 2 + 1) : side * (height / 2 - SKIN);
    const point = { x: x + dx, y: y + dy };
    if (level.shapes.length > 0) return raycast(level, point, point, { blocks: Blocks.Movement }) !== null;
    return level.isSolid(level.columnAt(point.x), level.rowAt(point.y));
  };
  if (blocked(-1) === blocked(1)) return input;
  // Less than the push itself, so that the body keeps facing ahead.
  const slide = (blocked(-1) ? 0.9 : -0.9) * Math.abs(input.x + input.y);
  return { ...input, x: input.x || slide, y: input.y || slide };
}
