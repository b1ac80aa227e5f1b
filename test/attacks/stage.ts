import { attackModule, createWorld, defineEnemy, Health, levelFromRows } from 'foecraft';

export { positionOf, run } from '../support/worlds.ts';

/** A walled room of so many tiles, with a wall wherever `isWall` says. */
export const room = (width = 30, height = 20, isWall = (_column, _row) => false) =>
  levelFromRows(
    Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => (x % (width - 1) && y % (height - 1) && !isWall(x, y) ? '.' : '#')).join(
        '',
      ),
    ),
  );

export const only = (events, type) => events.filter((event) => event.type === type);
export const lost = (world, entity) => world.get(entity, Health).max - world.get(entity, Health).current;

/** A player at (100, 100) who faces right and has these attacks, and a way to add foes that stand still. */
export function armed(attacks, options = {}) {
  const world = createWorld({ modules: [attackModule], capacity: 512, ...options });
  const hero = world.spawn('player', { x: 100, y: 100, attacks });
  const dummy = (x, y, more = {}) => world.spawn('walker', { x, y, health: 1000, team: 1, ...more });
  return { world, hero, dummy };
}

/** An enemy at (100, 100) that sees all round and notices at once, and a player to its right. */
export function duel(brain, attacks, distance = 20, options = {}) {
  const sight = { range: 300, fov: 360 };
  const kind = defineEnemy('foe', { brain, attacks, sight, memory: { noticeTime: 0 } });
  const world = createWorld({ enemies: [kind], capacity: 512, ...options });
  const foe = world.spawn(kind, { x: 100, y: 100 });
  const hero = world.spawn('player', { x: 100 + distance, y: 100, health: 1e5 });
  return { world, kind, foe, hero };
}
