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
  /** The name of the copy that `--copy-tiles` has put beside the level. */
  tilesImage?: string;
}

async function ask(init?: RequestInit): Promise<Response> {
  const response = await fetch('/api/level', init).catch(() => {
    throw new Error('The server has stopped. Run "foecraft edit" again: your work is kept in this browser.');
  });
  if (!response.ok && response.status !== 412) throw new Error(await response.text());
  return response;
}

/** Null if the server was given no level. */
export async function fetchStatus(): Promise<LevelStatus | null> {
  return (await ask()).json();
}

/** Saves if the file on disk is the version `replaces`, and gives the version that is there afterwards. */
export async function putLevel(text: string, replaces: string): Promise<{ saved: boolean; version: string }> {
  const response = await ask({ method: 'PUT', headers: { 'if-match': replaces }, body: text });
  return { saved: response.ok, ...((await response.json()) as { version: string }) };
}
