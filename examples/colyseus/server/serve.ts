import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Room, Server, type ServerOptions } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { FoecraftError } from 'foecraft';
import { Cluster } from './cluster.ts';
import { GuardedSocket } from './guarded-socket.ts';
import { addressOf, type RedisSettings, type Settings } from './settings.ts';

/** The longest frame or request to join, in bytes. */
const MOST_BYTES = 1024;

/** Colyseus would read a request of any length into memory. */
class BoundedServer extends Server {
  protected override async handleMatchMakeRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { 'content-length': length = 0, 'transfer-encoding': chunked } = request.headers;
    const status = chunked ? 411 : Number(length) > MOST_BYTES ? 413 : 0;
    if (status) response.writeHead(status, { connection: 'close' }).end();
    else if (request.method !== 'POST' && request.method !== 'OPTIONS') response.writeHead(405).end();
    else await super.handleMatchMakeRequest(request, response);
  }
}

async function connect(redis: RedisSettings): Promise<ServerOptions> {
  // While Redis is away, commands wait. Were they to fail, Colyseus would end the process and its rooms.
  const options = { ...redis, maxRetriesPerRequest: null };
  const presence = new RedisPresence(options);
  const answer = presence.exists('anything').then(() => '', String);
  const fault = await Promise.race([answer, sleep(10_000, 'no answer', { ref: false })]);
  if (fault)
    throw new FoecraftError(`Redis at ${addressOf(redis)}: ${fault}. Mend REDIS_URL, or unset it to run alone.`);
  return { presence, driver: new RedisDriver(options) };
}

/** Serves these kinds of room, by name. `pages` answers whatever is not matchmaking. */
export async function serve(
  settings: Settings,
  rooms: Record<string, new () => Room>,
  pages: RequestListener,
): Promise<void> {
  const { host, port, publicAddress, redis } = settings;
  const cluster = new Cluster();
  const server = new BoundedServer({
    ...(redis && (await connect(redis))),
    transport: new WebSocketTransport({
      server: createServer(pages),
      WebSocket: GuardedSocket,
      maxPayload: MOST_BYTES,
    }),
    selectProcessIdToCreateRoom: () => cluster.pickProcess(),
    publicAddress,
    greet: false,
  });
  for (const [name, room] of Object.entries(rooms)) cluster.watch(server.define(name, room));
  await server.listen(port, host).catch((error: Error) => {
    throw new FoecraftError(`Can't listen on ${addressOf(settings)} (${error.message}). Set another PORT or HOST.`);
  });
  if (redis) await cluster.keepBeating();
}
