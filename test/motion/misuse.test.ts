import {
  createWorld,
  Flight,
  FoecraftError,
  goTo,
  journeyOf,
  Steering,
  Swarmer,
  setPathBudget,
  stopWalking,
  Walker,
} from 'foecraft';
import { expect, test } from 'vitest';

const here = { x: 0, y: 0 };

test.each([
  [/"goal"/, () => Walker({ goal: here })],
  [/goal.*NaN/, () => Walker({ goal: [1, NaN] })],
  [/goal/, () => Walker({ goal: [1e30, 0] })],
  [/"speed"/, () => Walker({ sped: 1 })],
  [/priority.*256/, () => Walker({ priority: 256 })],
  [/acceleration.*-1/, () => Walker({ acceleration: -1 })],
  [/cooldown.*-1/, () => Swarmer({ cooldown: -1 })],
  [/list of up to 6/, () => Steering({ type: 'seek' })],
  [/list of up to 6/, () => Steering(Array(7).fill({ type: 'seek' }))],
  [/behaviour 1.*"seek"/, () => Steering([{ type: 'wander' }, { type: 'seak' }])],
  [/behaviour 0/, () => Steering([null])],
  [/behaviour 0 \(seek\).*"distance"/, () => Steering([{ type: 'seek', distance: 3 }])],
  [/target\.x of.*behaviour 0/, () => Steering([{ type: 'seek', target: [1, 2] }])],
  [/target of.*behaviour 0/, () => Steering([{ type: 'seek', target: 'hero' }])],
  [/other of.*behaviour 0/, () => Steering([{ type: 'interpose' }])],
  [/offset\.x of.*behaviour 0/, () => Steering([{ type: 'formation' }])],
  [/weight.*-1/, () => Steering([{ type: 'seek', weight: -1 }])],
  [/pause.*-1/, () => Steering([{ type: 'patrol', pause: -1 }])],
  [/"combine"/, () => Steering([], { combine: 'sum' })],
  [/speed.*NaN/, () => Steering([], { speed: NaN })],
  [/"bounds" must be/, () => Flight({ bounds: [0, 0, 5] })],
  [/"bounds"\[2\]/, () => Flight({ bounds: [0, 0, -5, 5] })],
  [/"weave"/, () => Flight({ weave: 20 })],
  [/period/, () => Flight({ weave: { amplitude: 1, period: 0 } })],
  [/"swoop"\[0\]/, () => Flight({ swoop: [1, 2] })],
  [/homing/, () => Flight({ homing: true })],
])('a bad component is refused with %s', (message, make) => {
  expect(make).toThrow(FoecraftError);
  expect(make).toThrow(message);
});

test.each([
  [/goal's x/, (world, walker) => goTo(world, walker, [1, 2])],
  [/goal's y/, (world, walker) => goTo(world, walker, { x: 1, y: Infinity })],
  [/"pace"/, (world, walker) => goTo(world, walker, here, { pace: -1 })],
  [/"stopWithin"/, (world, walker) => goTo(world, walker, here, { within: 1 })],
  [/Walker/, (world, _, hero) => goTo(world, hero, here)],
  [/Walker/, (world, _, hero) => stopWalking(world, hero)],
  [/Walker/, (world, _, hero) => journeyOf(world, hero)],
  [/path budget/, (world) => setPathBudget(world, 0)],
  [/"goal"/, (world) => world.spawn('walker', { ...here, goal: 'exit' })],
])('a bad order is refused with %s, and changes nothing', (message, order) => {
  const world = createWorld();
  const entities = [world.spawn('walker', { ...here, goal: [9, 9] }), world.spawn('player', here)];
  const hash = world.hash();
  expect(() => order(world, ...entities)).toThrow(FoecraftError);
  expect(() => order(world, ...entities)).toThrow(message);
  expect(world.hash()).toBe(hash);
});
