import { chase, defineEnemy, flee, Health, Legs, setTarget, Transform, tell } from 'foecraft';
import { createTimeline, overlayOf } from 'foecraft/debug';
import { loadWorld, openReplay, playReplay, saveWorld, sceneFromJson, worldFromScene } from 'foecraft/formats';
import { describe, expect, test } from 'vitest';
import { positionOf, run, typesOf } from '../support/worlds.ts';
import { GRAVITY, legend, stage, standing } from './stage.ts';

const ALL_ROUND = { fov: 360, range: 400 };
const chaser = defineEnemy('chaser', { brain: chase(), speed: 80, sight: ALL_ROUND, legs: {} });
const coward = defineEnemy('coward', { brain: flee({ distance: 150 }), speed: 80, sight: ALL_ROUND, legs: {} });
const flat = (width) => [...Array(6).fill('.'.repeat(width)), '#'.repeat(width)];
const STEPS = [
  '............',
  '............',
  '..........b.',
  '........----',
  '............',
  '....---.....',
  '............',
  'a...........',
  '############',
];

describe('the stock brains, on legs', () => {
  test('a guard patrols across platforms, and faces only left or right', () => {
    const { world, a, b } = stage(STEPS);
    const guard = world.spawn('guard', {
      ...a,
      legs: {},
      route: [
        [a.x, a.y],
        [b.x, b.y],
      ],
    });
    const visits = [];
    for (let tick = 0; tick < 900; tick++) {
      world.step();
      const { x, y, headingX, headingY } = world.get(guard, Transform);
      expect([Math.abs(headingX), headingY]).toEqual([1, 0]);
      const at = [a, b].findIndex((end) => end.x === x && end.y === y);
      if (at >= 0 && at !== visits.at(-1)) visits.push(at);
    }
    expect(visits.slice(0, 4)).toEqual([0, 1, 0, 1]);
  });

  test('a guard chases up the platforms and strikes, then searches and goes home', () => {
    const { world, a, b } = stage(STEPS);
    const guard = world.spawn('guard', { ...a, legs: {}, sight: ALL_ROUND });
    const player = world.spawn('player', { ...b, legs: {}, health: 1000 });
    run(world, 420);
    expect(world.get(player, Health).current).toBeLessThan(1000);
    world.destroyEntity(player);
    tell(world, guard, { x: 88, y: 74 });
    const states = run(world, 1500).flatMap(({ type, detail }) => (type === 'state' ? [detail] : []));
    expect(states).toEqual(expect.arrayContaining(['search', 'return', 'patrol']));
    expect(positionOf(world, guard)).toEqual(a);
  });

  test('an archer backs away along the floor to its band, and shoots', () => {
    const { world } = stage(flat(20));
    const archer = world.spawn('archer', { ...standing(6, 5), heading: [-1, 0], legs: {} });
    const player = world.spawn('player', { ...standing(4, 5), legs: {}, health: 1000 });
    const events = typesOf(run(world, 400));
    expect(positionOf(world, archer).x - positionOf(world, player).x).toBeGreaterThanOrEqual(80);
    expect([events.includes('hit'), events.includes('jumped')]).toEqual([true, false]);
  });

  test('one that flees takes to the platforms', () => {
    const { world, a } = stage(
      STEPS.map((row, i) => (i === 6 || i === 7 ? `${row.slice(0, 7)}#####` : row)),
      { enemies: [coward] },
    );
    const runner = world.spawn(coward, standing(2, 7));
    world.spawn('player', { ...a, legs: {} });
    run(world, 300);
    const { x, y } = positionOf(world, runner);
    expect(Math.hypot(x - a.x, y - a.y)).toBeGreaterThanOrEqual(150);
  });
});

describe('a chaser', () => {
  test('heads for where a jumping target will land', () => {
    const { world } = stage(flat(20), { enemies: [chaser] });
    const player = world.spawn('player', { ...standing(10, 5), speed: 150, legs: { jumpHeight: 70 } });
    world.setInput(player, { x: 1, y: -1 });
    run(world, 2);
    const hunter = world.spawn(chaser, standing(13, 5));
    const from = positionOf(world, hunter).x;
    run(world, 10);
    // The target is still on its left, and will come down on its right.
    expect(positionOf(world, player).x).toBeLessThan(from);
    expect(positionOf(world, hunter).x).toBeGreaterThan(from);
  });

  test('waits below a ledge that is out of reach, without hopping', () => {
    const { world, a, b } = stage(
      ['........', '......b.', '.....---', '........', '........', '........', 'a.......', '########'],
      { enemies: [chaser] },
    );
    const hunter = world.spawn(chaser, a);
    world.spawn('player', { ...b, legs: {} });
    expect(typesOf(run(world, 600))).not.toContain('jumped');
    expect(positionOf(world, hunter)).toEqual({ x: b.x, y: a.y });
  });

  test('that loses its target in mid-jump still lands', () => {
    const { world, a, b } = stage(STEPS, { enemies: [chaser] });
    const hunter = world.spawn(chaser, a);
    const player = world.spawn('player', { ...b, legs: {} });
    setTarget(world, hunter, player, { seconds: 9 });
    while (!typesOf(run(world, 1)).includes('jumped'));
    world.destroyEntity(player);
    expect(typesOf(run(world, 60))).toContain('landed');
    expect(world.get(hunter, Legs).grounded).toBe(true);
  });

  test('queues behind its allies instead of stacking, and moves up when there is room', () => {
    const { world } = stage(flat(24), { enemies: [chaser] });
    world.spawn('player', { ...standing(18, 5), legs: {} });
    const pack = Array.from({ length: 5 }, () => world.spawn(chaser, standing(2, 5)));
    const places = () =>
      pack
        .filter((one) => world.isAlive(one))
        .map((one) => positionOf(world, one).x)
        .sort((p, q) => q - p);
    run(world, 400);
    const queue = places();
    for (let i = 1; i < 5; i++) expect(queue[i - 1] - queue[i]).toBeGreaterThan(11.5);
    run(world, 60);
    expect(places()).toEqual(queue);
    world.destroyEntity(pack.find((one) => positionOf(world, one).x === queue[0]));
    run(world, 120);
    expect(places()[0]).toBeCloseTo(queue[0], -0.5);
  });
});

describe('a side-view scene', () => {
  const json = {
    format: 1,
    gravity: GRAVITY,
    kinds: { goblin: { extends: 'guard', sight: ALL_ROUND, legs: { jumpHeight: 52 } } },
    level: {
      rows: ['#..........#', '#..........#', '#.--H..---.#', '#...H......#', '#...H..../##', '############'],
      legend,
    },
    entities: [
      { kind: 'goblin', x: 24, y: 74 },
      { kind: 'lift', x: 100, y: 60, route: [[120, 60]] },
      {
        kind: 'player',
        x: 136,
        y: 26,
        health: 1e4,
        legs: {},
        route: [
          [40, 26],
          [168, 58],
          [24, 74],
        ],
        loop: true,
      },
    ],
  };

  test('resumes from a save or a snapshot at any tick, in mid-jump too, to the same hash', async () => {
    const scene = await sceneFromJson(json);
    const world = worldFromScene(scene);
    const kept = Array.from({ length: 12 }, () => ({
      events: run(world, 29),
      save: saveWorld(world),
      snapshot: world.snapshot(),
    }));
    expect(typesOf(kept.flatMap(({ events }) => events))).toEqual(
      expect.arrayContaining(['jumped', 'landed', 'struck']),
    );
    run(world, 400 - world.tick);
    const hash = world.hash();
    for (const { save, snapshot } of kept) {
      const other = worldFromScene(scene);
      loadWorld(other, save);
      world.restore(snapshot);
      for (const each of [world, other]) run(each, 400 - each.tick);
      expect([world.hash(), other.hash()]).toEqual([hash, hash]);
    }
  });

  test('refuses the save of a level that differs only in a platform', async () => {
    const rows = json.level.rows.map((row) => row.replace('--H', '-.H'));
    const other = worldFromScene(await sceneFromJson({ ...json, level: { rows, legend } }));
    const save = saveWorld(worldFromScene(await sceneFromJson(json)));
    expect(() => loadWorld(other, save)).toThrow(/level/);
  });

  test('replays from format 2, with the gravity that overrode the scene, whatever overlays were drawn', async () => {
    const world = worldFromScene(await sceneFromJson(json), { gravity: 700 });
    const timeline = createTimeline(world);
    const selected = world.findEntity('goblin');
    run(world, 100);
    const { shapes } = overlayOf(world, { selected, layers: ['tiles', 'paths', 'platforms'] });
    expect(shapes.filter(({ layer }) => layer === 'platforms').length).toBeGreaterThan(10);
    run(world, 200);
    const text = timeline.exportReplay();
    expect(JSON.parse(text)).toMatchObject({ format: 2, gravity: 700 });
    const playback = playReplay(openReplay(text));
    while (!playback.done) playback.step();
    expect([playback.divergence, playback.world.hash()]).toEqual([undefined, world.hash()]);
  });
});
