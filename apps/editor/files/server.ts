import type { LoadLevelOptions } from 'foecraft/formats';

/** The version of a file that isn't there. */
export const ABSENT = 'none';

/** The one file that the server will write, and what to open for it. */
export interface LevelStatus {
  /** On disk. */
  path: string;
  name: string;
  /** Where it is served, or will be once it is saved. */
  url: string;
  /** A hash of its content. */
  version: string;
  /** Changes whenever the level, or any file that it refers to, does. */
  stamp: string;
  /** The URL to open: `url` itself, or a file in another format. Absent for a new level. */
  source?: string;
  /** The URL of the scene that the level was named through. */
  scene?: string;
  options: Omit<LoadLevelOptions, 'fetch'>;
  /** The file in another format that the command named, if its converted map was there already and is opened instead. */
  original?: { name: string; url: string; options: LevelStatus['options']; newer: boolean };
  /** The name of the copy that `--copy-tiles` has put beside the level. */
  tilesImage?: string;
}

/** The server is gone, or has another level open. */
export class ServerStopped extends Error {}

/** The version that the server gives a file with this text. */
export async function versionOf(text: string): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)), 0, 16);
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

async function ask<Reply>(init?: RequestInit): Promise<{ ok: boolean; reply: Reply }> {
  const stopped = (): never => {
    throw new ServerStopped(
      'The server has stopped. Run "foecraft edit" again, and this page carries on. Your work is kept in this browser.',
    );
  };
  const response = await fetch('/api/level', init).catch(stopped);
  const text = await response.text().catch(stopped);
  if (!response.ok && response.status !== 412) throw new Error(text);
  return { ok: response.ok, reply: JSON.parse(text) };
}

/** Null if the server was given no level. */
export async function fetchStatus(): Promise<LevelStatus | null> {
  return (await ask<LevelStatus | null>()).reply;
}

/** Saves if the file on disk is the version `replaces`, and gives the version that is there afterwards. */
export async function putLevel(text: string, replaces: string): Promise<{ saved: boolean; version: string }> {
  const { ok, reply } = await ask<{ version: string }>({
    method: 'PUT',
    headers: { 'if-match': replaces },
    body: text,
  });
  return { saved: ok, version: reply.version };
}
