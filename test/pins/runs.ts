// The runs whose results are pinned. Each returns its world when it is over.
import { readdirSync, readFileSync } from 'node:fs';
import { createWorld, levelFromRows, Obstacle, Playable, Steering, Transform, Velocity } from 'foecraft';
import { openReplay, playReplay, worldFromScene } from 'foecraft/formats';
import { readScene } from 'foecraft/node';
import { garrison, raid, run } from '../saves/worlds.ts';

/** Walks every player round a square, so that enemies have something to see, hear and chase. */
function play(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) {
    const [x, y] = [
      [1, 0.2],
      [0, -1],
      [-1, 0],
      [0.3, 1],
    ][Math.floor(tick / 75) % 4];
    if (tick >= 60) for (const player of world.query(Playable)) world.setInput(player, { x, y });
    world.step();
  }
  return world;
}

/** Every way of moving that no bundled scene has. */
function movers() {
  const rows = Array.from({ length: 20 }, (_, y) =>
    Array.from({ length: 30 }, (_, x) => (x % 29 === 0 || y % 19 === 0 || (x % 7 === 3 && y % 5 > 2) ? '#' : '.')),
  );
  const world = createWorld({ level: levelFromRows(rows.map((row) => row.join(''))), seed: 3 });
  const route = [
    [24, 24],
    [400, 24],
    [400, 100],
  ] as const;
  const hero = world.spawn('player', { x: 232, y: 168, health: 1e5, route, loop: true, noise: 60 });
  const door = world.spawn('door', { x: 200, y: 104, size: [16, 32] });
  const types = 'seek pursue flee evade arrive orbit hide follow patrol wander separation alignment cohesion'.split(
    ' ',
  );
  for (const [i, type] of types.entries()) {
    const body = world.spawn('player', { x: 24 + 32 * i, y: 24, route, team: 2 });
    world.removeComponent(body, Playable);
    world.addComponent(body, Steering([{ type }, { type: 'separation' }], { turnRate: 90 * (i % 3) }));
  }
  for (let i = 0; i < 4; i++) {
    const swoop = i % 2 ? route : undefined;
    world.spawn('flyer', { x: 40 * i, y: 264, homing: 40 * i, weave: { amplitude: 3 * i }, swoop });
    world.spawn('walker', { x: 24 + 16 * i, y: 184, goal: [440, 40], acceleration: 50 * i });
    world.spawn('archer', { x: 440, y: 184 + 16 * i, heading: [-1, 0], weapon: { spread: 10, ring: i + 1, arc: 30 } });
  }
  for (let i = 0; i < 40; i++) world.spawn('swarmer', { x: 24 + 10 * i, y: 264 });
  run(world, 200).set(door, Obstacle, { open: true });
  world.set(hero, Velocity, { x: 0 });
  world.set(hero, Transform, { x: 100, y: 100 });
  return run(world, 400);
}

const scenes = readdirSync('scenes').filter((file) => file.includes('.'));

export const runs = {
  ...Object.fromEntries(
    scenes.map((file) => [`scenes/${file}`, async () => play(worldFromScene(await readScene(`scenes/${file}`)), 600)]),
  ),
  'the format-1 replay': () =>
    playReplay(openReplay(readFileSync('test/saves/fixtures/format-1.replay.json'))).runTo().world,
  ...Object.fromEntries([1, 2, 3].map((seed) => [`garrison ${seed}`, () => raid(garrison(seed), 900)])),
  movers,
};
