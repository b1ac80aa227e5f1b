import http from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import { Client, type Room } from 'colyseus.js';
import { expect, vi } from 'vitest';
import type { ShooterState } from '../server/shooter-state.ts';
import type { Running } from './processes.ts';

// Node's own agent gives up on a request after five seconds, which a browser doesn't.
http.globalAgent = new http.Agent();
syncBuiltinESMExports();

export type Player = Room<ShooterState> & { closed: Promise<number>; port: number };

export const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 30_000, interval: 10 });

/** A real client, once it has the state. `port` is that of the process where its room runs. */
export async function join(server: Running, how: 'create' | 'joinOrCreate' | 'joinById' = 'create', which = 'shooter') {
  let port = 0;
  const urlBuilder = (url: URL): string => {
    port = Number(url.port);
    return url.href;
  };
  const room = await new Client(`ws://127.0.0.1:${server.port}`, { urlBuilder })[how]<ShooterState>(which);
  const closed = new Promise<number>((resolve) => room.onLeave(resolve));
  await until(() => room.state?.seats?.length);
  return Object.assign(room, { closed, port }) as Player;
}

export const seatOf = (player: Player) => player.state.seats.indexOf(player.sessionId);

export const shipOf = (player: Player, seat = seatOf(player)) =>
  player.state.bodies.get(player.state.pilots[seat]!.ship)!;

/** Checks that its room still ticks, takes its input and shows the result. */
export async function expectPlaying(player: Player): Promise<void> {
  for (const x of [1, -1]) {
    const from = shipOf(player).x;
    player.send('input', { x, y: 0, buttons: 0 });
    await until(() => (shipOf(player).x - from) * x > 5);
  }
  player.send('input', { x: 0, y: 0, buttons: 0 });
  expect(player.connection.isOpen).toBe(true);
}
