import { goTo, HostDriven, journeyOf, Legs, passesPlatform, Transform, Velocity } from 'foecraft';
import { expect, test } from 'vitest';
import { stage, travel } from './stage.ts';

const ROWS = [
  '..........',
  '.......b..',
  '....--.##H',
  '.........H',
  '.--......H',
  '.........H',
  'a..../#c.H',
  '##########',
];

/** A host that only adds the velocity to the place, and stops the body at `floor`. */
function host(world, body, floor = Infinity) {
  const { x, y } = world.get(body, Transform);
  world.step();
  expect(world.get(body, Transform)).toMatchObject({ x, y });
  const velocity = world.get(body, Velocity);
  world.set(body, Transform, { x: x + velocity.x / 60, y: Math.min(floor, y + velocity.y / 60) });
}

test('a hosted body takes the same way in the same ticks as one that the world moves', () => {
  const [own, hosted] = [stage(ROWS), stage(ROWS)];
  const [twin, body] = [own, hosted].map(({ world, a }) => world.spawn('walker', { ...a, legs: {} }));
  hosted.world.addComponent(body, HostDriven());
  for (const goal of [own.b, own.c, own.a]) {
    expect(travel(own.world, twin, goal).status).toBe('arrived');
    goTo(hosted.world, body, goal);
    while (hosted.world.tick < own.world.tick) host(hosted.world, body);
    expect(journeyOf(hosted.world, body).status).toBe('arrived');
    expect(hosted.world.get(body, Transform)).toMatchObject({ x: expect.closeTo(goal.x), y: expect.closeTo(goal.y) });
  }
});

test('the host is told when the body drops through a one-way platform', () => {
  const { world, a, b } = stage(['a', '-', '.', 'b', '#']);
  const body = world.spawn('walker', { ...a, legs: {} });
  world.addComponent(body, HostDriven());
  host(world, body);
  const passes = [passesPlatform(world, body)];
  goTo(world, body, b);
  for (let i = 0; i < 60; i++) {
    host(world, body);
    if (passesPlatform(world, body) !== passes.at(-1)) passes.push(!passes.at(-1));
  }
  expect(passes).toEqual([false, true, false]);
});

test("it lands once on a floor of the host's own, and falls when that goes", () => {
  const { world, a } = stage(['a', '.', '.', '.', '#']);
  const body = world.spawn('walker', { ...a, legs: {} });
  world.addComponent(body, HostDriven());
  const fall = (floor) => {
    let landings = 0;
    for (let i = 0; i < 60; i++) {
      host(world, body, floor);
      landings += world.events.filter(({ type }) => type === 'landed').length;
    }
    return [landings, Math.round(world.get(body, Transform).y), world.get(body, Legs).grounded];
  };
  expect([fall(30), fall(Infinity)]).toEqual([
    [1, 30, true],
    [1, 58, true],
  ]);
});
