// A real server whose rooms each hold 200 enemies. Any page answers with its counters.
import { createRandom, createWorld, type Entity, levelFromRows, type World } from 'foecraft';
import { freeSpot, roomRows, TILE } from '../../../bench/rooms.ts';
import type { Input } from '../server/seat.ts';
import { serve } from '../server/serve.ts';
import { addressOf, readSettings } from '../server/settings.ts';
import { WorldRoom } from '../server/world-room.ts';
import { WorldState } from '../server/world-state.ts';

export interface Counters {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
  rooms: { ticks: number; enemies: number; tickMs: number; patchMs: number }[];
}

const rows = roomRows(64);
const level = levelFromRows(rows, { tileSize: TILE });
const rooms: Dungeon[] = [];

/** Two players who never die, 30 guards and 10 archers on patrol, and 160 swarmers. */
class Dungeon extends WorldRoom {
  override state = new WorldState();
  override maxClients = 2;
  #players: Entity[] = [];
  #enemies: Entity[] = [];
  #awakeMs = 0;
  #patchMs = 0;

  protected createWorld(): World {
    const seed = rooms.push(this);
    const random = createRandom(seed);
    const spot = () => freeSpot(rows, random);
    const world = createWorld({ level, seed, capacity: 512 });
    this.#players = [0, 1].map(() => world.spawn('player', { ...spot(), speed: 90, health: 1e9 }));
    this.#enemies = Array.from({ length: 200 }, (_, i) => {
      if (i >= 40) return world.spawn('swarmer', spot());
      const route = [spot(), spot()].map(({ x, y }): [number, number] => [x, y]);
      return world.spawn(i < 30 ? 'guard' : 'archer', { ...spot(), route });
    });
    return world;
  }

  protected drive(seat: number, input: Input): void {
    this.world.setInput(this.#players[seat]!, input);
  }

  override setSimulationInterval(advance?: (ms: number) => void, period?: number): void {
    const timed = (ms: number): void => {
      const start = performance.now();
      advance?.(ms);
      this.#awakeMs += performance.now() - start;
    };
    super.setSimulationInterval(advance && timed, period);
  }

  override broadcastPatch(): boolean {
    const start = performance.now();
    const changed = super.broadcastPatch();
    this.#patchMs += performance.now() - start;
    return changed;
  }

  count(): Counters['rooms'][number] {
    const enemies = this.#enemies.filter((enemy) => this.world.isAlive(enemy)).length;
    return { ticks: this.world.tick, enemies, tickMs: this.#awakeMs - this.#patchMs, patchMs: this.#patchMs };
  }
}

const settings = readSettings(process.env);
await serve(settings, { dungeon: Dungeon }, (_, response) => {
  const { user, system } = process.cpuUsage();
  const counters: Counters = {
    seconds: performance.now() / 1000,
    cpuSeconds: (user + system) / 1e6,
    megabytes: process.memoryUsage.rss() / 2 ** 20,
    rooms: rooms.map((room) => room.count()),
  };
  response.end(JSON.stringify(counters));
});
console.log(`http://${addressOf(settings)}/`);
