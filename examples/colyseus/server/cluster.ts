import { matchMaker, type RegisteredHandler, type Room } from '@colyseus/core';

const PROCESSES = 'heartbeat:processes';
const keyOf = (processId: string): string => `heartbeat:${processId}`;

/** Seconds of silence after which a process counts as dead. */
const HEARTBEAT_TIMEOUT = 3;
const BEAT_MS = 500;

/** What this process does, beyond Colyseus's own presence and driver, to share rooms with others. */
export class Cluster {
  readonly #rooms = new Set<Room>();
  /** The processes that were picked in the last second, once for each room. */
  readonly #picked: string[] = [];

  watch(handler: RegisteredHandler): void {
    handler.on('create', (room: Room) => {
      this.#rooms.add(room);
      void matchMaker.stats.persist(true);
    });
    handler.on('dispose', (room: Room) => this.#rooms.delete(room));
  }

  /** The process with the fewest rooms. The published counts lag, and alone would send a whole rush to one. */
  async pickProcess(): Promise<string> {
    const loads = (await matchMaker.stats.fetchAll()).map(({ processId, roomCount }) => ({
      processId,
      rooms: roomCount + this.#picked.filter((id) => id === processId).length,
    }));
    const { processId } = loads.sort((a, b) => a.rooms - b.rooms)[0] ?? matchMaker;
    this.#picked.push(processId);
    setTimeout(() => this.#picked.shift(), 1000).unref();
    return processId;
  }

  /** Says from now on that this process lives, and clears up after those that don't. */
  async keepBeating(): Promise<void> {
    if (matchMaker.state === matchMaker.MatchMakerState.SHUTTING_DOWN) return;
    try {
      await this.#beat();
      await this.#removeDeadProcesses();
    } catch (error) {
      console.error('The heartbeat failed:', error);
    }
    setTimeout(() => this.keepBeating(), BEAT_MS).unref();
  }

  async #beat(): Promise<void> {
    const { presence, stats, processId } = matchMaker;
    await presence.setex(keyOf(processId), 'alive', HEARTBEAT_TIMEOUT);
    await stats.persist(true);
    if (await presence.hget(PROCESSES, processId)) return;
    // This process is new, or was taken for dead, or Redis has lost its data.
    await presence.hset(PROCESSES, processId, 'known');
    await Promise.all([...this.#rooms].map((room) => room.listing.save()));
  }

  /**
   * Colyseus 0.16 leaves a dead process's rooms on the list when it first misses that process while creating a room.
   * Every `joinOrCreate` would then fail on a free seat that no longer exists.
   */
  async #removeDeadProcesses(): Promise<void> {
    const { presence, driver, stats } = matchMaker;
    for (const other of Object.keys(await presence.hgetall(PROCESSES))) {
      if (await presence.exists(keyOf(other))) continue;
      await stats.excludeProcess(other);
      await driver.cleanup?.(other);
      await presence.hdel(PROCESSES, other);
    }
  }
}
