import { createCoreWorld, createWorld, goTo, journeyOf, memoriesOf, Transform, Velocity, Walker } from 'foecraft';
import { explain, findHiddenState, overlayOf } from 'foecraft/debug';
import { loadWorld, saveWorld } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { createHunt, enemies, level } from '../../examples/modules/game.ts';
import { Scent } from '../../examples/modules/smell.ts';
import { Tracks, tankModule } from '../../examples/modules/tank.ts';
import { positionOf, run } from '../support/worlds.ts';

test('stock chase follows a scent round a wall, on tracks that never move sideways', () => {
  const world = createHunt();
  const [thief, sniffer] = ['thief', 'sniffer'].map((name) => world.findEntity(name));
  expect(world.hasComponent(sniffer, Walker)).toBe(false);
  for (let tick = 0; tick < 720; tick++) {
    const { headingX, headingY } = world.get(sniffer, Transform);
    world.step();
    const { x, y } = world.get(sniffer, Velocity);
    expect(Math.abs(x * headingY - y * headingX)).toBeLessThan(1);
    expect(world.seenBy(sniffer)).toEqual([]);
  }
  expect(world.statusOf(sniffer)).toEqual({ state: 'chase', target: thief });
  expect(memoriesOf(world, sniffer)[0]).toMatchObject({ entity: thief, sense: 'smell', alert: true });
  const [a, b] = [positionOf(world, thief), positionOf(world, sniffer)];
  expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeLessThan(16);
});

test('stock search takes over where the trail ends, and drives to other places', () => {
  const world = createHunt();
  const [thief, sniffer] = ['thief', 'sniffer'].map((name) => world.findEntity(name));
  run(world, 70);
  world.removeComponent(thief, Scent);
  const goals = new Set();
  for (let tick = 0; tick < 900; tick++) {
    world.step();
    const { status, path } = journeyOf(world, sniffer);
    if (world.statusOf(sniffer).state === 'search' && status === 'moving') goals.add(JSON.stringify(path.at(-1)));
  }
  expect(goals.size).toBeGreaterThanOrEqual(3);
});

test('both modules save, in a core world or a standard one, and roll back', () => {
  const world = createHunt();
  run(world, 150);
  expect(findHiddenState(world, { ticks: 60 })).toBeUndefined();
  const save = saveWorld(world);
  const copies = [createCoreWorld, createWorld].map((create) => create({ level, enemies }));
  for (const copy of copies) expect(loadWorld(copy, save).resets).toEqual([]);
  for (const each of [world, ...copies]) run(each, 200);
  expect(copies.map((copy) => copy.hash())).toEqual([world.hash(), world.hash()]);
});

test('both modules explain themselves, and the trail is drawn', () => {
  const world = createHunt();
  const sentences = new Set();
  for (let tick = 0; tick < 200; tick++) {
    world.step();
    const hash = world.hash();
    for (const sentence of explain(world, world.findEntity('sniffer')).sentences) sentences.add(sentence);
    expect(world.hash()).toBe(hash);
  }
  for (const pattern of [/^It smelled thief at/, /^The freshest scent/, /turning on the spot/, /^It is walking to/]) {
    expect([...sentences]).toContainEqual(expect.stringMatching(pattern));
  }
  const layers = overlayOf(world).shapes.map(({ layer }) => layer);
  expect(layers.filter((layer) => layer === 'Scent')).toHaveLength(13);
  expect(layers).toContain('paths');
});

test('goTo drives a way of moving that has no brain above it', () => {
  const world = createCoreWorld({ level, modules: [tankModule] });
  const tank = world.spawn('obstacle', { x: 24, y: 88, blocks: 0 });
  world.addComponent(tank, Velocity());
  world.addComponent(tank, Tracks());
  goTo(world, tank, { x: 216, y: 88 });
  expect(run(world, 400).map(({ type }) => type)).toEqual(['arrived']);
  expect(world.statusOf(tank).state).toBe('arrived');
  expect(positionOf(world, tank).x).toBeCloseTo(216, 1);
});
