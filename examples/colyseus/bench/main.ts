// Rooms per core: adds rooms to one server process, with two real clients each, until it no longer keeps up.
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type Room } from 'colyseus.js';
import { createRandom } from 'foecraft';
import { killAll, startServer } from '../test/processes.ts';
import type { Counters } from './server.ts';

const WARM_UP_MS = 2000;
const MEASURE_MS = 5000;
/** A load holds when every room and client gets these rates, and the process, helper threads too, leaves a tenth of a core free. */
const LEAST_TICKS = 59.5;
const LEAST_PATCHES = 28;
const MOST_CORE = 0.9;

const server = await startServer({}, 'bench/server.ts');
const client = new Client(`ws://127.0.0.1:${server.port}`);
const players: { room: Room; patches: number; bytes: number }[] = [];
const random = createRandom(1);

function watch(room: Room): void {
  const player = { room, patches: 0, bytes: 0 };
  // Patches are counted and not decoded, so that the clients don't compete with the server for the machine.
  (room.connection.transport as unknown as { ws: WebSocket }).ws.onmessage = ({ data }) => {
    player.patches++;
    player.bytes += data.byteLength;
  };
  players.push(player);
}

// Each player sends input ten times a second, and changes course about once a second.
const courses = new Map<Room, number>();
const steering = setInterval(() => {
  for (const { room } of players) {
    if (random() < 0.1) courses.set(room, 2 * Math.PI * random());
    const angle = courses.get(room) ?? 0;
    room.send('input', { x: Math.cos(angle), y: Math.sin(angle), buttons: 0 });
  }
}, 100);

const read = async (): Promise<Counters> => (await fetch(`http://127.0.0.1:${server.port}/`)).json();
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

async function measure(rooms: number) {
  while (players.length < 2 * rooms) {
    const room = await client.create('dungeon');
    watch(room);
    watch(await client.joinById(room.roomId));
  }
  await sleep(WARM_UP_MS);
  const before = await read();
  for (const player of players) player.patches = player.bytes = 0;
  await sleep(MEASURE_MS);
  const after = await read();
  if (after.rooms.some(({ enemies }) => enemies !== 200)) throw new Error('A room has lost enemies.');
  const seconds = after.seconds - before.seconds;
  const rates = (key: 'ticks' | 'tickMs' | 'patchMs') =>
    after.rooms.map((room, i) => (room[key] - before.rooms[i]![key]) / seconds);
  return {
    rooms,
    core: (after.cpuSeconds - before.cpuSeconds) / seconds,
    'least ticks/s': Math.min(...rates('ticks')),
    'least patches/s': Math.min(...players.map(({ patches }) => patches / seconds)),
    'ms/tick': sum(rates('tickMs')) / sum(rates('ticks')),
    'ms/patch': (2 * seconds * sum(rates('patchMs'))) / sum(players.map(({ patches }) => patches)),
    'kB/s/client': sum(players.map(({ bytes }) => bytes)) / players.length / seconds / 1000,
    MB: after.megabytes,
  };
}

async function report(rooms: number): Promise<{ holds: boolean; core: number }> {
  const row = await measure(rooms);
  const holds = row.core <= MOST_CORE && row['least ticks/s'] >= LEAST_TICKS && row['least patches/s'] >= LEAST_PATCHES;
  const line = Object.entries(row).map(([name, value]) => `${Number(value.toPrecision(3))} ${name}`);
  console.log(`${holds ? 'holds' : 'fails'}: ${line.join(', ')}`);
  return { holds, core: row.core };
}

try {
  console.log(`${cpus()[0]?.model}, Node ${process.version}`);
  let held = 0;
  for (let rooms = 4; ; ) {
    const first = await report(rooms);
    // A second try, so that one hiccup of the machine doesn't end the search.
    const { holds, core } = first.holds ? first : await report(rooms);
    if (!holds) break;
    held = rooms;
    // Halfway to where the load so far says that the core is full.
    rooms += Math.max(1, Math.round((rooms * (MOST_CORE / core - 1)) / 2));
  }
  console.log(held ? `${held} rooms per core at 60 Hz with 200 enemies each.` : 'Not even the first load held.');
  process.exitCode = held ? 0 : 1;
} finally {
  clearInterval(steering);
  await killAll();
}
