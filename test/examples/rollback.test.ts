import { expect, test } from 'vitest';
import { createGame, drive } from '../../examples/rollback/game.ts';
import { playMatch } from '../../examples/rollback/match.ts';
import { Peer } from '../../examples/rollback/peer.ts';
import { createInputs } from '../../examples/rollback/pretend.ts';

const TICKS = 600;

/** What a peer that knew every input beforehand, and so never restores, sees after each tick. */
function truthOf(seed, inputs) {
  const world = createGame(seed);
  return inputs[0].map((_, i) => {
    for (const seat of [0, 1]) drive(world, seat, inputs[seat][i]);
    world.step();
    return { tick: world.tick, hash: world.hash(), events: structuredClone(world.events) };
  });
}

function play(seed, network, inputs = [createInputs(seed, TICKS), createInputs(seed + 100, TICKS)]) {
  const logs = [[], []];
  const peers = [0, 1].map((seat) => {
    const onConfirmed = (tick, hash, events) => logs[seat].push({ tick, hash, events });
    return new Peer({ world: createGame(seed), seat, drive, onConfirmed });
  });
  const { waits } = playMatch(peers, inputs, { seed, ...network });
  const truth = truthOf(seed, inputs);
  for (const seat of [0, 1]) {
    expect(logs[seat]).toEqual(truth);
    expect(peers[seat].world.hash()).toBe(truth.at(-1).hash);
  }
  return { peers, waits, types: new Set(truth.flatMap(({ events }) => events.map(({ type }) => type))) };
}

test.each([1, 2, 3, 4])('late, lost and reordered inputs confirm the true hashes and events (seed %i)', (seed) => {
  const { peers, types } = play(seed, { delay: [1, 10], loss: 0.2 });
  for (const peer of peers) expect(peer.rollbacks).toBeGreaterThan(20);
  expect([...types]).toEqual(expect.arrayContaining(['spotted', 'fired', 'hit', 'struck']));
});

test('a delay longer than the window makes the peers wait, and they still agree', () => {
  expect(play(5, { delay: [20, 40], loss: 0.5 }).waits).toBeGreaterThan(TICKS);
});

test('right guesses cost no rollback', () => {
  const steady = Array(200).fill({ x: 1, y: 0.5, buttons: 1 });
  const { peers, waits } = play(6, { delay: [4, 4], loss: 0 }, [steady, steady]);
  // Only the first guess, that the other stands still, is wrong.
  expect([...peers.map((peer) => peer.rollbacks), waits]).toEqual([1, 1, 0]);
});

test('a peer that hears nothing moves at once, and stops at the end of its window', () => {
  const peer = new Peer({ world: createGame(1), seat: 0, drive, window: 3 });
  expect([1, 2, 3, 4].map(() => peer.advance({ x: 1, y: 0 }))).toEqual([true, true, true, false]);
  expect(peer.world.transform(peer.world.findEntity('seat 0')).getPosition().x).toBeCloseTo(36);
  expect(peer.confirmed).toBe(0);
});

test('state kept outside the world is caught by the hashes', () => {
  const peers = [0, 1].map((seat) => {
    let calls = 0;
    const leaky = (world, each, input) => drive(world, each, { ...input, x: ++calls % 7 ? input.x : 1 });
    return new Peer({ world: createGame(1), seat, drive: leaky });
  });
  const inputs = [createInputs(1, TICKS), createInputs(2, TICKS)];
  expect(() => playMatch(peers, inputs, { seed: 1, delay: [2, 6], loss: 0 })).toThrow(/peers differ by tick \d+/);
});
