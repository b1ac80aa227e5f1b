import { createWorld, Health, HostDriven, levelFromRows, Steering, Transform, Velocity } from 'foecraft';
import { positionOf } from '../support/worlds.ts';

/** Two rooms, 20 tiles square, parted by a wall one tile thick at x = 320. */
export const ROOMS = Array.from({ length: 22 }, (_, y) =>
  y % 21 ? `#${'.'.repeat(19)}#${'.'.repeat(19)}#` : '#'.repeat(41),
);

export const arena = (options = {}) => createWorld({ level: levelFromRows(ROOMS), ...options });

export const healthOf = (world, entity) => world.get(entity, Health).current;

export const only = (events, wanted) => events.filter(({ type }) => type === wanted);

/** Each kind of mover at (200, 168), on its way left, where a player stands. */
const place = { x: 200, y: 168, size: [12, 12], speed: 60, health: 100, heading: [-1, 0] };
export const MOVERS = {
  walker: (world) => world.spawn('walker', { ...place, goal: [40, 168] }),
  'accelerating walker': (world) => world.spawn('walker', { ...place, goal: [40, 168], acceleration: 600 }),
  guard: (world) => world.spawn('guard', { ...place, sight: { range: 400, fov: 360 }, memory: { noticeTime: 0 } }),
  swarmer: (world) => world.spawn('swarmer', place),
  kamikaze: (world) => world.spawn('kamikaze', place),
  flyer: (world) => world.spawn('flyer', { ...place, homing: 90 }),
  player(world) {
    const player = world.spawn('player', place);
    world.setInput(player, { x: -1, y: 0 });
    return player;
  },
  'steered body'(world) {
    const body = world.spawn('exit', place);
    world.addComponent(body, Velocity());
    world.addComponent(body, Steering([{ type: 'seek' }], { speed: 60 }));
    return body;
  },
  'plain velocity'(world) {
    const body = world.spawn('exit', place);
    world.addComponent(body, Velocity(-60, 0));
    return body;
  },
  'host-driven walker'(world) {
    const walker = MOVERS.walker(world);
    world.addComponent(walker, HostDriven());
    return walker;
  },
};

/** Steps as a host whose physics knows no walls would, and returns the events. */
export function play(world, ticks) {
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    world.step();
    events.push(...world.events);
    for (const body of world.query(HostDriven)) {
      const [{ x, y }, velocity] = [positionOf(world, body), world.get(body, Velocity)];
      world.set(body, Transform, { x: x + velocity.x / 60, y: y + velocity.y / 60 });
    }
  }
  return events;
}

/** A world in which one mover is at full speed. */
export function underWay(name) {
  const world = arena();
  const hero = world.spawn('player', { x: 24, y: 168, health: 1e6 });
  const mover = MOVERS[name](world);
  play(world, 40);
  return { world, hero, mover };
}

/** How far an entity goes in some ticks, along each axis. */
export function travel(world, entity, ticks) {
  const from = positionOf(world, entity);
  play(world, ticks);
  const to = positionOf(world, entity);
  return { x: to.x - from.x, y: to.y - from.y };
}
