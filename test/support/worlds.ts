import fc from 'fast-check';
import { AI, AiBehaviour, Playable, Transform, Velocity } from 'foecraft';

export function add(world, ...components) {
  const entity = world.createEntity();
  for (const component of components) world.addComponent(entity, component);
  return entity;
}

export const addPlayer = (world, x, y, ...more) => add(world, Transform(x, y), Playable(), ...more);

export const addKamikaze = (world, x, y, detection = Infinity, strikeRange = 0, options = { speed: 60 }) =>
  add(world, Transform(x, y), Velocity(0, 0), AI(AiBehaviour.Kamikaze, detection, strikeRange, options));

export const positionOf = (world, entity) => world.transform(entity).getPosition();

/** Steps, and returns every event of those ticks. */
export function run(world, ticks) {
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    world.step();
    events.push(...world.events);
  }
  return events;
}

export const typesOf = (events) => events.map(({ type }) => type);

/** Square maps as rows of text, about a fifth wall. */
export const randomRows = (side) =>
  fc.array(fc.string({ unit: fc.constantFrom('.', '.', '.', '.', '#'), minLength: side, maxLength: side }), {
    minLength: side,
    maxLength: side,
  });
