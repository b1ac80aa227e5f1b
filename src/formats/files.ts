import { FoecraftError } from '../core/math/index.ts';
import { decodeText } from './text.ts';

/** The largest file that any reader takes. */
export const MAX_FILE_BYTES = 256 * 1024 * 1024;

/** The part of a `Response` that the readers use. */
export interface FetchResponse {
  readonly ok: boolean;
  readonly status?: number;
  readonly statusText?: string;
  readonly headers?: { get(name: string): string | null };
  arrayBuffer(): Promise<ArrayBufferLike>;
}

/** The part of `fetch` that the readers use. A HEAD request asks only whether an image exists. */
export interface Fetch {
  (url: string, init?: { method: 'HEAD' }): Promise<FetchResponse>;
  /** Finds the file that `base` refers to, where files are not named by URLs. */
  resolve?(base: string, reference: string): string;
  /** @internal The Tiled projects nearest to a map, as paths from it, where folders can be listed. */
  findProjects?(map: string): string[];
}

const ORIGIN = /^(?:[a-z][a-z\d+.-]+:)?\/\/[^/?#]*/i;

/** The scheme and host of a URL, or '' for a relative one or a path. */
export function originOf(url: string): string {
  return ORIGIN.exec(url)?.[0].toLowerCase() ?? '';
}

function resolveUrl(base: string, reference: string): string {
  if (originOf(reference) || reference.startsWith('data:')) return reference;
  // A path on the author's own drive can only mean a file of that name beside this one.
  const path = /^[a-z]:\//i.test(reference) ? reference.slice(reference.lastIndexOf('/') + 1) : reference;
  const origin = base.slice(0, originOf(base).length);
  const basePath = base.slice(origin.length).split(/[?#]/)[0]!;
  const rooted = origin !== '' || basePath.startsWith('/') || path.startsWith('/');
  const folders = path.startsWith('/') ? [] : basePath.split('/').slice(0, -1);
  const encoded = path
    .replace(/\p{Surrogate}/gu, '\ufffd')
    .split('/')
    .map(encodeURIComponent);
  const parts: string[] = [];
  for (const part of [...folders, ...encoded]) {
    if (part === '..' && (rooted || (parts.length > 0 && parts.at(-1) !== '..'))) parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return `${origin}${rooted ? '/' : ''}${parts.join('/')}`;
}

/** Where a path written in the file `base` leads. Backslashes count as slashes, and a relative URL stays relative. */
export function resolveFile(base: string, reference: string, fetch?: Fetch): string {
  const path = reference.replaceAll('\\', '/');
  return fetch?.resolve ? fetch.resolve(base, path) : resolveUrl(base, path);
}

/** Gets a file's bytes. `referrer` is the place that refers to it, for the error message. */
export async function fetchBytes(url: string, fetch: Fetch = globalThis.fetch, referrer?: string): Promise<Uint8Array> {
  const refuse = (reason: string, mend: string): FoecraftError =>
    new FoecraftError(`${referrer ? `${referrer} refers to ${url}, which` : url} can't be read: ${reason}. ${mend}`);
  const checkSize = (size: number): void => {
    if (size > MAX_FILE_BYTES) throw refuse(`it is over the limit of ${MAX_FILE_BYTES >> 20} MiB`, 'Split it up.');
  };
  const mend = referrer ? 'Put the file there, or correct the path.' : 'Check the path.';
  try {
    const response = await fetch(url);
    if (!response.ok) throw refuse(response.statusText || `status ${response.status ?? 'unknown'}`, mend);
    checkSize(Number(response.headers?.get('content-length')));
    const buffer = await response.arrayBuffer();
    checkSize(buffer.byteLength);
    return new Uint8Array(buffer);
  } catch (error) {
    throw error instanceof FoecraftError ? error : refuse(error instanceof Error ? error.message : String(error), mend);
  }
}

/** Gets a file's text, in whichever encoding it was saved. */
export async function fetchText(url: string, fetch?: Fetch, referrer?: string): Promise<string> {
  return decodeText(await fetchBytes(url, fetch, referrer), url);
}
