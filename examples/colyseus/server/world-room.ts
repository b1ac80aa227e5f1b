import { randomInt } from 'node:crypto';
import { type Client, Room } from '@colyseus/core';
import type { World } from 'foecraft';
import { Closed, GuardedSocket } from './guarded-socket.ts';
import { type Input, readInput, Seat } from './seat.ts';
import { Mirror, type WorldState } from './world-state.ts';

/** A room that runs a world. A game extends it, and sets `state` and `maxClients`. */
export abstract class WorldRoom<State extends WorldState = WorldState> extends Room<State> {
  /** Patches follow the ticks. A timer of their own would drift against them, and slow down under load. */
  override patchRate = 0;
  protected readonly ticksPerPatch: number = 2;
  /** The bits of `buttons` that players may send. */
  protected readonly allowedButtons: number = 0;
  /** The bits that a seat sends for one tick when its player has gone. */
  protected readonly partingButtons: number = 0;
  /** How long the seat of a player whose connection dropped is kept for them, in seconds. */
  protected readonly reconnectSeconds: number = 30;
  protected world!: World;
  #mirror!: Mirror;
  #seats: Seat[] = [];
  #advancedAt = 0;
  #unsentTicks = 0;

  protected abstract createWorld(seed: number): World;

  /** Hands a seat's input to the world, before each tick. */
  protected abstract drive(seat: number, input: Input): void;

  /** Called after some ticks have run, while `world.events` holds theirs. */
  protected afterTicks(): void {}

  /** Copies the world into the state, before each patch. */
  protected show(): void {
    this.#mirror.update();
  }

  /** Starts again with a new world. Players keep their seats. */
  protected restart(): void {
    this.world = this.createWorld(randomInt(2 ** 32));
    this.#mirror = new Mirror(this.world, this.state);
    this.show();
  }

  override onCreate(): void {
    this.#seats = Array.from({ length: this.maxClients }, () => new Seat());
    this.state.seats.push(...this.#seats.map(() => ''));
    this.restart();
    this.onMessage('*', (client, type, message: unknown) => {
      const input = type === 'input' && readInput(message, this.allowedButtons);
      if (input) this.#seats[this.#seatOf(client.sessionId)]?.give(input);
      else client.leave(Closed.Malformed);
    });
    this.#advancedAt = performance.now();
    this.setSimulationInterval(() => this.#advance(), 1000 / this.world.tickRate);
  }

  override onJoin({ sessionId }: Client): void {
    const seat = this.#seatOf('');
    this.#seats[seat]!.sessionId = this.state.seats[seat] = sessionId;
  }

  override async onLeave(client: Client, consented: boolean): Promise<void> {
    const seat = this.#seatOf(client.sessionId);
    if (seat < 0) return;
    if (!consented && client.ref instanceof GuardedSocket && client.ref.dropped) {
      this.#seats[seat]!.release();
      const returned = await this.allowReconnection(client, this.reconnectSeconds).catch(() => undefined);
      if (returned) return;
    }
    this.#seats[seat]!.vacate(this.partingButtons);
    this.state.seats[seat] = '';
  }

  /** After a network cut a player may be back before the old connection is known to be dead. It is then ended here. */
  override checkReconnectionToken(token: string): string {
    const stale = this.clients.find(({ reconnectionToken }) => reconnectionToken === token)?.ref;
    if (stale instanceof GuardedSocket) {
      stale.terminate();
      // The socket would say so only later, and the seat must be on hold before the check below.
      stale.emit('close', 1006);
    }
    return super.checkReconnectionToken(token);
  }

  override onBeforePatch(): void {
    this.show();
  }

  /** A fault in the game's rules ends this room, and not the process. */
  override onUncaughtException(error: unknown, method: string): void {
    console.error(`Room ${this.roomId} failed in ${method}:`, error);
    this.setSimulationInterval(undefined);
    if (method !== 'onCreate') void this.disconnect(Closed.RoomFailed);
  }

  #seatOf(sessionId: string): number {
    return this.#seats.findIndex((seat) => seat.sessionId === sessionId);
  }

  /** The timer only wakes the room: Node cuts 16.67 ms to 16, and runs late under load. The clock says what is due. */
  #advance(): void {
    const now = performance.now();
    const seconds = (now - this.#advancedAt) / 1000;
    this.#advancedAt = now;
    if (this.clients.length === 0) return;
    const ticks = this.world.update(seconds, () => {
      for (const [index, seat] of this.#seats.entries()) this.drive(index, seat.take());
    });
    if (ticks > 0) this.afterTicks();
    this.#unsentTicks += ticks;
    if (this.#unsentTicks < this.ticksPerPatch) return;
    this.#unsentTicks %= this.ticksPerPatch;
    this.broadcastPatch();
  }
}
