import { readFile, stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { extname } from 'node:path';

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body: string | Uint8Array;
}

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.mjs': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.avif': 'image/avif',
  '.bmp': 'image/bmp',
  '.svg': 'image/svg+xml',
};

export function textReply(status: number, body: string): Reply {
  return { status, headers: { 'content-type': 'text/plain; charset=utf-8' }, body };
}

export function jsonReply(value: unknown, status = 200): Reply {
  return { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) };
}

/** A regular file's bytes, or undefined if there is none at `path`. */
export async function fileReply(path: string): Promise<Reply | undefined> {
  const status = await stat(path).catch(() => undefined);
  if (!status?.isFile()) return undefined;
  const type = TYPES[extname(path).toLowerCase()] ?? 'application/octet-stream';
  return { headers: { 'content-type': type }, body: await readFile(path) };
}

/** Why a request is refused, if it doesn't come from one of this server's own pages or a local program. */
export function refusalOf({ headers, method }: IncomingMessage, port: number): string | undefined {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);
  // A site that has pointed its own name at this machine still sends that name.
  if (!hosts.includes(headers.host?.toLowerCase() ?? '')) return `This server answers only as ${hosts.join(' or ')}.`;
  const site = headers['sec-fetch-site'] ?? 'none';
  const followsLink = method === 'GET' && headers['sec-fetch-dest'] === 'document';
  const foreign =
    (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) ||
    (site !== 'none' && site !== 'same-origin' && !followsLink);
  return foreign ? 'This server answers only its own pages.' : undefined;
}

/** A request's body, or undefined if it is over `limit` bytes. */
export async function readBody(request: IncomingMessage, limit: number): Promise<Buffer | undefined> {
  if (Number(request.headers['content-length']) > limit) return undefined;
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of request as AsyncIterable<Buffer>) {
    size += part.length;
    if (size > limit) return undefined;
    parts.push(part);
  }
  return Buffer.concat(parts);
}
