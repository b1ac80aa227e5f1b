import { createWorld, HostDriven, levelFromRows, Velocity } from 'foecraft';
import { expect, test } from 'vitest';

const level = levelFromRows(['#'.repeat(30), ...Array(18).fill(`#${'.'.repeat(28)}#`), '#'.repeat(30)]);
const MOVERS = [
  ['kamikaze', { strikeRange: 0 }],
  ['swarmer', {}],
  ['walker', { goal: [200, 200] }],
  ['flyer', { homing: 90 }],
  ['guard', {}],
  ['archer', { band: [30, 50] }],
  ['player', { route: [[200, 200]] }],
];

test.each(MOVERS.flatMap((mover) => ['simd', 'scalar'].map((kernels) => [mover[0], kernels, mover[1]])))(
  'a host-driven %s is never moved, and a host that obeys takes it the same way (%s)',
  (kind, kernels, options) => {
    const [own, hosted] = [0, 1].map(() => {
      const world = createWorld({ level, kernels });
      world.spawn('player', { x: 200, y: 140, health: 1e6 });
      return { world, body: world.spawn(kind, { x: 80, y: 100, ...options }) };
    });
    hosted.world.addComponent(hosted.body, HostDriven());
    const transform = hosted.world.transform(hosted.body);
    for (let tick = 0; tick < 180; tick++) {
      const before = transform.getPosition();
      own.world.step();
      hosted.world.step();
      expect(transform.getPosition()).toEqual(before);
      const { x, y } = hosted.world.get(hosted.body, Velocity);
      transform.setPosition(before.x + x / 60, before.y + y / 60);
    }
    const [end, expected] = [transform.getPosition(), own.world.transform(own.body).getPosition()];
    expect(Math.hypot(end.x - 80, end.y - 100)).toBeGreaterThan(40);
    expect(Math.hypot(end.x - expected.x, end.y - expected.y)).toBeLessThan(1);
  },
);

test('a host-driven player keeps the velocity that the host wrote, until it is given input', () => {
  const world = createWorld();
  const player = world.spawn('player', { x: 0, y: 0, speed: 50 });
  world.addComponent(player, HostDriven());
  world.set(player, Velocity, { x: 0, y: 200 });
  world.step();
  expect(world.get(player, Velocity)).toEqual({ x: 0, y: 200 });
  world.setInput(player, { x: -1, y: 0 });
  world.step();
  expect(world.get(player, Velocity)).toEqual({ x: -50, y: 0 });
});
