import { createCoreWorld, Health, hide, memoriesOf } from 'foecraft';
import { camera, hound } from 'foecraft/bestiary';
import { expect, test } from 'vitest';
import { overlayOf } from '../../src/debug/overlay/overlay.ts';
import { ofType, placeOf, play, room, statesOf } from '../enemies/stage.ts';
import { expectToResume, hall, why } from './stage.ts';

/** A hall with a wall down from the top at x = 240, and a gap under it. */
const PARTED = room(30, 12).map((row, y) => (y < 9 ? `${row.slice(0, 15)}#${row.slice(16)}` : row));

test('a camera sweeps its arc, in a core world too', () => {
  const world = createCoreWorld({ enemies: [camera, hound] });
  const eye = world.spawn(camera, { x: 0, y: 0, heading: [0, 1], arc: 60 });
  const angles = [];
  play(world, 6, () => angles.push(world.transform(eye).getAngle()));
  expect([Math.min(...angles), Math.max(...angles)].map(Math.round)).toEqual([60, 120]);
});

test('a camera calls guards through walls, and they do not pass the alarm on', () => {
  const world = hall(PARTED);
  const eye = world.spawn(camera, { x: 200, y: 40, heading: [-1, 0], alarmRadius: 100 });
  const [near, far] = [280, 340].map((x) => world.spawn('guard', { x, y: 40 }));
  const thief = world.spawn('player', { x: 120, y: 40 });
  const events = play(world, 2);
  expect(statesOf(events, eye)).toEqual(['suspicious', 'alarm']);
  expect(ofType(events, 'alarm')[0]).toMatchObject({ source: eye, target: thief });
  expect([memoriesOf(world, near), memoriesOf(world, far)]).toMatchObject([
    [{ entity: thief, x: 120, alert: true }],
    [],
  ]);
  expectToResume(world, hall(PARTED), 1);
  world.destroyEntity(thief);
  expect(statesOf(play(world, 3), eye).at(-1)).toBe('scan');
});

test('a hound follows a trail round a wall in the dark, finds the locker, and bites after a wind-up', () => {
  const world = hall(PARTED);
  world.spawn('lightArea', { x: 240, y: 96, size: [480, 192], light: 0 });
  const dog = world.spawn(hound, {
    x: 40,
    y: 160,
    route: [
      [40, 160],
      [150, 40],
    ],
    speed: 0,
  });
  const thief = world.spawn('player', {
    x: 150,
    y: 40,
    route: [
      [200, 160],
      [300, 160],
      [400, 40],
    ],
  });
  play(world, 8);
  expect(hide(world, thief, world.spawn('hidingPlace', placeOf(world, thief)))).toBe(true);
  expect(memoriesOf(world, dog)).toEqual([]);
  const tracker = world.spawn(hound, { x: 140, y: 40 });
  play(world, 1);
  expect(why(world, tracker)).toContain('It smelled');
  expect(memoriesOf(world, tracker)[0].x).toBeLessThan(240);
  expect(overlayOf(world, { layers: ['noise'] }).shapes.length).toBeGreaterThan(30);
  expectToResume(world, hall(PARTED), 1);
  const events = play(world, 8);
  expect(ofType(events, 'found')).toMatchObject([{ source: tracker, target: thief }]);
  expect(ofType(events, 'windup')[0].value).toBeGreaterThanOrEqual(0.3);
  expect(world.get(thief, Health).current).toBeLessThan(100);
});
