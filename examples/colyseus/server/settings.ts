import { FoecraftError } from 'foecraft';

export interface RedisSettings {
  host: string;
  port: number;
  db: number;
  username?: string;
  password?: string;
  tls?: object;
}

export interface Settings {
  host: string;
  port: number;
  /** Where players reach this very process. Without it they stay with the address that they first asked. */
  publicAddress?: string;
  /** Without it the process runs alone. */
  redis?: RedisSettings;
}

function readRedis(text: string): RedisSettings {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The text may hold a password, so the message leaves it out.
  if (!url || !/^rediss?:$/.test(url.protocol) || !url.port || !/^\/?\d*$/.test(url.pathname)) {
    throw new FoecraftError('REDIS_URL must name a host and a port, as in redis://[user:password@]host:port[/db].');
  }
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port),
    db: Number(url.pathname.slice(1)),
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || undefined,
    tls: url.protocol === 'rediss:' ? {} : undefined,
  };
}

/** `host:port`, as a URL spells it. */
export function addressOf({ host, port }: { host: string; port: number }): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

export function readSettings({ HOST, PORT, PUBLIC_ADDRESS, REDIS_URL }: NodeJS.ProcessEnv): Settings {
  const host = HOST || '127.0.0.1';
  const port = Number(PORT || 2567);
  if (!Number.isInteger(port) || port < 1 || port > 65535) {
    throw new FoecraftError(`PORT must be a whole number from 1 to 65535, but is "${PORT}".`);
  }
  if (PUBLIC_ADDRESS?.includes('://')) {
    throw new FoecraftError(`PUBLIC_ADDRESS is "${PUBLIC_ADDRESS}". Leave out the scheme, as in host:port.`);
  }
  if (!REDIS_URL) return { host, port, publicAddress: PUBLIC_ADDRESS || undefined };
  if (!PUBLIC_ADDRESS && ['0.0.0.0', '::'].includes(host)) {
    throw new FoecraftError(`Players can't be sent to ${host}. Set PUBLIC_ADDRESS to this process's host:port.`);
  }
  return { host, port, publicAddress: PUBLIC_ADDRESS || addressOf({ host, port }), redis: readRedis(REDIS_URL) };
}
