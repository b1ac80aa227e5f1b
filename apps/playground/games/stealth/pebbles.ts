import {
  defineComponent,
  defineKind,
  defineSystem,
  type Entity,
  lengthOf,
  makeNoise,
  Transform,
  Velocity,
  type World,
} from 'foecraft';

/** World units a second, and ticks in the air. */
const SPEED = 200;
export const FLIGHT = 32;
/** How far its clatter carries round walls, in world units. */
const CLATTER = 120;

export const Pebble = defineComponent('Pebble', { age: 'u8' });

export const pebble = defineKind<object>('pebble', {
  defaults: { size: [4, 4] },
  components: ({ heading: [x, y] = [1, 0] }) => [Velocity(SPEED * x, SPEED * y), Pebble()],
});

/** Throws one the way the thief faces, unless one is in the air. */
export function throwPebble(world: World, thief: Entity): void {
  const { x, y, headingX, headingY } = world.get(thief, Transform);
  if (world.query(Pebble).length === 0) world.spawn(pebble, { x, y, heading: [headingX, headingY] });
}

export const pebbleSystem = defineSystem({
  name: 'pebbles',
  phase: 'combat',
  query: [Pebble],
  run(world) {
    for (const entity of world.query(Pebble)) {
      const age = world.get(entity, Pebble).age + 1;
      const { x, y } = world.get(entity, Velocity);
      world.set(entity, Pebble, { age });
      // A wall zeroes the part of the velocity that it stops.
      if (age < FLIGHT && lengthOf(x, y) > SPEED / 2) continue;
      makeNoise(world, { ...world.transform(entity).getPosition(), radius: CLATTER });
      world.destroyEntity(entity);
    }
  },
});
