import { once } from 'node:events';
import { Protocol } from 'colyseus.js';
import { createRandom } from 'foecraft';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { Closed } from '../server/guarded-socket.ts';
import { expectPlaying, join, type Player, shipOf, until } from './players.ts';
import { killAll, type Running, startRedis, startServer } from './processes.ts';

let servers: Running[];
let door: Running;
let bystander: Player;

beforeAll(async () => {
  const env = { REDIS_URL: `redis://127.0.0.1:${(await startRedis()).port}` };
  servers = [await startServer(env), await startServer(env)];
  door = servers[0]!;
  bystander = await join(door);
});
afterEach(async () => {
  await until(() => bystander.state.seats[1] === '');
  await expectPlaying(bystander);
  for (const server of servers) expect(server.child.exitCode, server.output()).toBe(null);
  // Its round would be lost in the end, so it moves on.
  await bystander.leave();
  bystander = await join(door);
});
afterAll(killAll);

/** A second player in the bystander's room. */
const partner = () => join(door, 'joinById', bystander.roomId);
const good = { x: 0, y: 0, buttons: 0 };

async function closeCodeAfter(send: (player: Player) => void): Promise<number> {
  await until(() => bystander.state.seats[1] === '');
  const player = await partner();
  await until(() => bystander.state.seats[1] !== '');
  send(player);
  return player.closed;
}

test('input that is not input disconnects its sender alone', async () => {
  const axes = [Number.NaN, Infinity, 1.01, -1e30, '1', null, [1], {}];
  const messages = [
    ...[undefined, null, 7, 'left', [], {}],
    ...axes.flatMap((value) => [
      { ...good, x: value },
      { ...good, y: value },
    ]),
    // 128 is the server's own button, which frees a seat.
    ...[128, 2, -1, 0.5, 2 ** 32 + 1, Number.NaN, '1', true].map((buttons) => ({ ...good, buttons })),
  ];
  for (const message of messages) {
    expect(await closeCodeAfter((player) => player.send('input', message)), JSON.stringify(message)).toBe(
      Closed.Malformed,
    );
  }
  expect(bystander.state.outcome).toBe('waiting');
});

test('so does a message of an unknown type, or one that is too long', async () => {
  for (const type of ['cheat', '__proto__', '*', '__no_message_handler', 'x'.repeat(200), 5]) {
    expect(await closeCodeAfter((player) => player.send(type, good)), String(type)).toBeGreaterThan(4000);
  }
  expect(await closeCodeAfter((player) => player.sendBytes('input', new Uint8Array(3)))).toBe(Closed.Malformed);
  expect(await closeCodeAfter((player) => player.send('input', { ...good, more: 'x'.repeat(2000) }))).toBe(1009);
});

test('a frame that makes Colyseus itself throw does not end the process', async () => {
  // Its handler of last resort is reached by name, and puts the message into a close reason that is too long.
  expect(await closeCodeAfter((player) => player.send('__no_message_handler', 'x'.repeat(200)))).toBe(Closed.Malformed);
});

test('seeded random frames harm nobody', async () => {
  const random = createRandom(7);
  const byte = () => Math.floor(random() * 256);
  for (let i = 0; i < 40; i++) {
    const code = [Protocol.ROOM_DATA, Protocol.ROOM_DATA_BYTES, Protocol.JOIN_ROOM, byte()][i % 4]!;
    const frame = Uint8Array.from([code, ...Array.from({ length: byte() % 12 }, byte)]).subarray(i === 0 ? 99 : 0);
    const closeCode = await closeCodeAfter((player) => {
      player.connection.send(frame);
      void player.leave();
    });
    expect(closeCode).toBeGreaterThanOrEqual(4000);
  }
  expect(bystander.state.outcome).toBe('waiting');
});

test('a flood of good input disconnects its sender', async () => {
  const code = await closeCodeAfter((player) => {
    for (let i = 0; i < 5000; i++) player.send('input', good);
  });
  expect(code).toBe(Closed.Flooding);
});

test('a burst after a stall is allowed, and moves a ship no faster', async () => {
  const player = await partner();
  const [{ x }, { tick }] = [shipOf(player), player.state];
  for (let i = 0; i < 250; i++) player.send('input', { ...good, x: 1 });
  await until(() => shipOf(player).x > x + 60);
  // A ship flies at 130 units a second.
  expect(shipOf(player).x - x).toBeLessThanOrEqual((130 / 60) * (player.state.tick - tick) + 0.01);
  await expectPlaying(player);
  await player.leave();
});

test('bad requests to join are refused', async () => {
  const post = (path: string, body: string) =>
    fetch(`http://127.0.0.1:${door.port}/matchmake/${path}`, { method: 'POST', body });
  for (const [path, body] of [
    ['create/shooter', '{'],
    ['create/shooter', ''],
    ['create/nothing', '{}'],
    ['constructor/shooter', '{}'],
    ['joinById/__proto__', '{}'],
    [`reconnect/${bystander.roomId}`, 'null'],
    [`reconnect/${bystander.roomId}`, '{"reconnectionToken":"__proto__"}'],
    ['', '{}'],
  ] as const) {
    expect(await (await post(path, body)).json(), path).toHaveProperty('error');
  }
  expect((await post('create/shooter', JSON.stringify({ more: 'x'.repeat(2000) }))).status).toBe(413);
  expect((await fetch(`http://127.0.0.1:${door.port}/matchmake`, { method: 'PUT' })).status).toBe(405);
  expect((await fetch(`http://127.0.0.1:${door.port}/%`)).status).toBe(404);
});

test('a connection without a seat is closed', async () => {
  const { roomId, sessionId, port } = bystander;
  const sessions = ['nobody', '__proto__', sessionId].map((id) => `p/${roomId}?sessionId=${id}`);
  for (const path of ['', 'p/constructor', `p/${roomId}`, ...sessions]) {
    const [code] = await once(new WebSocket(`ws://127.0.0.1:${port}/${path}`), 'close');
    expect(code, path).toBe(4002);
  }
});
