import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { expectPlaying, join, type Player, until } from './players.ts';
import { killAll, type Running, startRedis, startServer } from './processes.ts';

afterEach(killAll);

async function startTwo(): Promise<[Running, Running, Running]> {
  const redis = await startRedis();
  const env = { REDIS_URL: `redis://127.0.0.1:${redis.port}` };
  return [await startServer(env), await startServer(env), redis];
}

/** Makes rooms through one process until one lands on `home`. */
async function roomOn(home: Running, door: Running): Promise<Player> {
  for (let tries = 0; tries < 10; tries++) {
    const player = await join(door);
    if (player.port === home.port) return player;
  }
  throw new Error(`No room landed on port ${home.port}.`);
}

test('rooms asked of one process land on both, and either leads a friend to them', async () => {
  const [a, b] = await startTwo();
  for (const [home, other] of [
    [a, b],
    [b, a],
  ] as const) {
    const host = await roomOn(home, a);
    const friend = await join(other, 'joinById', host.roomId);
    expect(friend.port).toBe(home.port);
    await Promise.all([host, friend].map(expectPlaying));
    expect([...host.state.seats]).toEqual([host.sessionId, friend.sessionId]);
  }
});

test('a rush of rooms is shared out', async () => {
  const [a, b] = await startTwo();
  const players = await Promise.all(Array.from({ length: 12 }, () => join(a)));
  for (const { port } of [a, b]) expect(players.filter((player) => player.port === port).length).toBeGreaterThan(3);
});

test("killing one process leaves the other's rooms running, and new rooms can still be made", async () => {
  const [a, b] = await startTwo();
  const hosts = await Promise.all(Array.from({ length: 6 }, () => join(a)));
  const [doomed, ...spare] = hosts.filter(({ port }) => port === b.port) as [Player, ...Player[]];
  const survivors = hosts.filter(({ port }) => port === a.port);
  // The worst case: the dead process has the fewest rooms, and the only free seat.
  for (const { roomId } of [...survivors]) survivors.push(await join(a, 'joinById', roomId));
  await Promise.all(spare.map((player) => player.leave()));
  await sleep(1500);
  await Promise.all([doomed, ...survivors].map(expectPlaying));

  await b.kill();
  expect(await doomed.closed).toBe(1006);
  const made = await join(a);
  expect(a.output()).toContain('create room request timed out');
  await join(a, 'joinById', made.roomId);
  const matched = await join(a, 'joinOrCreate');
  expect([made.port, matched.port]).toEqual([a.port, a.port]);
  await Promise.all([...survivors, made, matched].map(expectPlaying));
  await expect(join(a, 'joinById', doomed.roomId)).rejects.toThrow('not found');
});

test('rooms go on while Redis is away, and spread again when it is back', async () => {
  const [a, b, redis] = await startTwo();
  const stayer = await roomOn(a, a);
  const leaver = await join(b, 'joinById', stayer.roomId);
  await redis.kill();
  // A leaving player makes its process write to Redis, and the client library gives up after 10.5 s unless told not to.
  void leaver.leave();
  await until(() => stayer.state.seats[1] === '');
  await sleep(12_000);
  await expectPlaying(stayer);
  await startRedis(redis.port);
  const patiently = { timeout: 30_000, interval: 500 };
  await vi.waitFor(() => roomOn(b, a), patiently);
  // The new Redis started empty, so the old room has been listed again.
  await expectPlaying(await vi.waitFor(() => join(b, 'joinById', stayer.roomId), patiently));
  expect([a.child.exitCode, b.child.exitCode]).toEqual([null, null]);
  expect(a.output() + b.output()).not.toContain('MaxRetriesPerRequest');
});
