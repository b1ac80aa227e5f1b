import { once } from 'node:events';
import { Client } from 'colyseus.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Closed } from '../server/guarded-socket.ts';
import { expectPlaying, join, seatOf, shipOf, until } from './players.ts';
import { killAll, type Running, startServer } from './processes.ts';

let server: Running;
beforeAll(async () => {
  server = await startServer({}, 'test/faulty-server.ts');
});
afterAll(killAll);

test('without Redis two players share a room and see each other, and a third gets another', async () => {
  const alone = await startServer();
  expect(alone.output()).toContain('running alone');
  const [one, two, three] = [
    await join(alone, 'joinOrCreate'),
    await join(alone, 'joinOrCreate'),
    await join(alone, 'joinOrCreate'),
  ];
  expect([two.roomId === one.roomId, three.roomId === one.roomId]).toEqual([true, false]);
  expect([one, two, three].map(seatOf)).toEqual([0, 1, 0]);

  const still = shipOf(two).toJSON();
  const kinds = () => [...two.state.bodies.values()].map(({ kind }) => kind);
  one.send('input', { x: 1, y: 0, buttons: 1 });
  await until(() => shipOf(two, 0).x > 100 && kinds().includes('laser-1') && kinds().includes('dart'));
  one.send('input', { x: 0, y: 0, buttons: 0 });
  await until(() => !kinds().includes('laser-1'));
  expect(shipOf(two).toJSON()).toEqual(still);
  expect([one.state.outcome, three.state.outcome]).toEqual(['playing', 'waiting']);

  alone.child.kill('SIGTERM');
  expect((await once(alone.child, 'exit'))[0]).toBe(0);
});

test('a seat that was left goes to the next player, with none of its input', async () => {
  const one = await join(server);
  const two = await join(server, 'joinById', one.roomId);
  const startX = shipOf(two).x;
  await expectPlaying(one);
  two.send('input', { x: 1, y: 0, buttons: 1 });
  await until(() => shipOf(one, 1).x > startX + 20);
  await two.leave();
  await until(() => one.state.seats[1] === '' && !one.state.pilots[1]!.joined);
  const three = await join(server, 'joinById', one.roomId);
  const { tick } = three.state;
  await until(() => three.state.tick > tick + 10);
  expect([seatOf(three), shipOf(three).x, three.state.pilots[1]!.joined]).toEqual([1, startX, false]);
  await expectPlaying(three);
});

test('the seat of a player who drops is kept for a while with its controls let go, and then freed', async () => {
  const one = await join(server, 'create', 'impatient');
  const two = await join(server, 'joinById', one.roomId);
  two.send('input', { x: 1, y: 0, buttons: 0 });
  await until(() => shipOf(one, 1).x > 60);
  await two.leave(false);
  const { tick } = one.state;
  await until(() => one.state.tick > tick + 20);
  const { x } = shipOf(one, 1);
  await until(() => one.state.tick > tick + 40);
  expect([one.state.seats[1], shipOf(one, 1).x]).toEqual([two.sessionId, x]);
  await until(() => one.state.seats[1] === '');
  await expectPlaying(await join(server, 'joinById', one.roomId));
});

test('a new round follows a lost one, with none of its bodies', async () => {
  const one = await join(server);
  const two = await join(server, 'joinById', one.roomId);
  await expectPlaying(one);
  await until(() => two.state.bodies.size > 2);
  await one.leave();
  await until(() => two.state.outcome === 'lost');
  await until(() => two.state.outcome === 'waiting');
  expect([...two.state.bodies.values()].map(({ kind }) => kind)).toEqual(['ship', 'ship']);
  await expectPlaying(two);
});

test.each(['tick', 'patch'])('an error during a %s closes that room and no other', async (name) => {
  const [bystander, unlucky] = [await join(server), await join(server, 'create', name)];
  unlucky.send('input', { x: 1, y: 0, buttons: 0 });
  expect(await unlucky.closed).toBe(Closed.RoomFailed);
  await until(() => server.output().includes(`a fault in a ${name}`));
  await expectPlaying(bystander);
});

test('a room that cannot be made is refused with the reason', async () => {
  await expect(new Client(`ws://127.0.0.1:${server.port}`).create('start')).rejects.toThrow('a fault at the start');
  await expectPlaying(await join(server));
});

test('a player who joins late is sent all of a thousand bodies', async () => {
  const first = await join(server, 'create', 'crowd');
  const late = await join(server, 'joinById', first.roomId);
  const pickups = [...late.state.bodies.values()].filter(({ kind }) => kind === 'pickup');
  expect(pickups.map(({ y }) => y).sort((a, b) => a - b)).toEqual(Array.from({ length: 1000 }, (_, i) => i));
  expect(server.output()).not.toContain('overflow');
});

test('a port that is taken is named, with the mend', async () => {
  await expect(startServer({ PORT: String(server.port) })).rejects.toThrow(
    /Exited with 1:.*Can't listen.*another PORT/s,
  );
});
