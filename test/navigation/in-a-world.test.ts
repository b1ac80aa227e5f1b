import { expect, test, vi } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { createWorld, goTo, levelFromRows, Memory, memoriesOf, warmUp } from '../../src/index.ts';

test.each(['guard', 'swarmer'] as const)('a 12×18 %s takes a 16-wide doorway, and an 18×12 one does not', (kind) => {
  const rows = ['#######', '#.....#', '#.....#', '#.....#', '###.###', '###.###', '#.....#', '#.....#', '#.....#'];
  const world = createWorld({ level: levelFromRows(rows) });
  if (kind === 'swarmer') world.spawn('player', { x: 88, y: 128 });
  const route = kind === 'guard' ? { route: [[56, 128]] } : {};
  const bodies = [world.spawn(kind, { x: 88, y: 32, size: [12, 18], ...route })];
  for (let tick = 0; tick < 800; tick++) {
    if (tick === 400) bodies.push(world.spawn(kind, { x: 32, y: 32, size: [18, 12], ...route }));
    world.step();
  }
  expect(bodies.map((body) => world.transform(body).getPosition().y > 96)).toEqual([true, false]);
});

function busyWorld() {
  const random = createRandom(4);
  const rows = Array.from({ length: 100 }, () =>
    Array.from({ length: 100 }, () => (random() < 0.12 ? '#' : '.')).join(''),
  );
  const world = createWorld({ level: levelFromRows(rows) });
  const place = () => ({ x: 1600 * random(), y: 1600 * random() });
  world.spawn('player', { ...place(), health: 1e6 });
  const walkers = [8, 12, 20].map((side) => world.spawn('walker', { ...place(), size: [side, side] }));
  for (let i = 0; i < 5; i++) world.spawn('swarmer', place());
  const play = () => {
    for (let tick = 0; tick < 40; tick++) {
      if (tick === 10) world.spawn('swarmer', { ...place(), size: [12, 18] });
      world.setTile(Math.floor(100 * random()), Math.floor(100 * random()), tick % 3 ? tick % 2 === 0 : { cost: 4 });
      goTo(world, walkers[tick % 3]!, place());
      world.step();
    }
    return world.hash();
  };
  return { world, play };
}

test('a warm-up reports rising progress, and changes no hash', async () => {
  const [warm, cold] = [busyWorld(), busyWorld()];
  const shares: number[] = [];
  await warmUp(warm.world, { walkers: [[30, 30]], swarmers: [[12, 18]], onProgress: (share) => shares.push(share) });
  expect(shares.length).toBeGreaterThan(5);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.indexOf(1)).toBe(shares.length - 1);
  expect(warm.world.hash()).toBe(cold.world.hash());
  expect(warm.play()).toBe(cold.play());
});

test('a world may be played and edited between the slices of a warm-up', async () => {
  const [warm, cold] = [busyWorld(), busyWorld()];
  const hashes: string[] = [];
  await warmUp(warm.world, { onProgress: async () => hashes.length < 3 && hashes.push(warm.play()) });
  expect([...hashes, warm.play()]).toEqual([cold.play(), cold.play(), cold.play(), cold.play()]);
});

test('a warm-up works in open space, and refuses bad input by name', async () => {
  const world = createWorld();
  world.spawn('walker', { x: 0, y: 0 });
  world.spawn('swarmer', { x: 0, y: 0 });
  await warmUp(world, { swarmers: [[8, 8]] });
  await expect(warmUp(world.level as never)).rejects.toThrow(/needs a world/);
  await expect(warmUp(world, { walkers: [12, 18] as never })).rejects.toThrow(/such as \[\[12, 18\]\]/);
  await expect(warmUp(world, { swarmers: [[12, -1]] })).rejects.toThrow(/"swarmers".*height/);
  await expect(warmUp(world, { onProgress: 1 as never })).rejects.toThrow(/must be a function/);
});

test('choosing targets by path keeps to a budget, and every agent comes to the nearer by path', () => {
  const legend = { g: { blocks: 1 } };
  const rows = Array.from({ length: 12 }, (_, y) => (y < 11 ? '....g...........' : '.'.repeat(16)));
  const world = createWorld({ level: levelFromRows(rows, { legend }) });
  world.spawn('player', { x: 56, y: 24 });
  const byPath = world.spawn('player', { x: 8, y: 184 });
  const agents = Array.from({ length: 400 }, () => {
    const agent = world.spawn('sentry', { x: 104, y: 24, heading: [-1, 0], sight: { range: 400, fov: 360 } });
    world.addComponent(agent, Memory({ choose: 'path', stickiness: 0 }));
    return agent;
  });
  const search = vi.spyOn(world.services.navigator, 'search');
  let most = 0;
  for (let tick = 0; tick < 150; tick++) {
    search.mockClear();
    world.step();
    most = Math.max(most, search.mock.calls.length);
  }
  expect(most).toBeGreaterThan(100);
  expect(most).toBeLessThan(260);
  expect(agents.filter((agent) => memoriesOf(world, agent)[0]!.entity !== byPath).length).toBe(0);
});
