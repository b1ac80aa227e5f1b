import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join, parse, resolve } from 'node:path';
import { FoecraftError } from '../../core/math/index.ts';
import { isRecord } from '../../formats/fields.ts';
import { decodeText, parseJson } from '../../formats/text.ts';
import { writeFileAtomically } from '../../node/write-file.ts';

/** The version of a file that isn't there. */
const ABSENT = 'none';

const versionOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex').slice(0, 32);

/** Changes whenever one of the files does, without reading them. */
export async function stampOf(paths: Iterable<string>): Promise<string> {
  const states = await Promise.all([...paths].map((path) => stat(path).catch(() => undefined)));
  return versionOf(Buffer.from(states.map((state) => state && [state.ino, state.size, state.ctimeMs]).join(';')));
}

/** Where the Tiled JSON version of another format's file goes. It is never that file itself. */
export function besideAsTmj(original: string, levelName?: string): string {
  const { dir, name, ext } = parse(original);
  const level = levelName ? `-${levelName.replace(/[^\p{L}\p{N}_-]+/gu, '_').slice(0, 80)}` : '';
  return join(dir, `${name}${level || (ext.toLowerCase() === '.tmj' ? '-edited' : '')}.tmj`);
}

export interface SaveResult {
  saved: boolean;
  /** Of the file on disk now. */
  version: string;
}

/** The one file that the server may write. */
export class LevelFile {
  readonly path: string;
  #known = { stamp: '', version: ABSENT };
  #saves: Promise<unknown> = Promise.resolve();

  constructor(path: string) {
    this.path = resolve(path);
  }

  /** A hash of the content, so a file that was only touched counts as unchanged. */
  async version(): Promise<string> {
    const stamp = await stampOf([this.path]);
    if (stamp !== this.#known.stamp) this.#known = { stamp, version: await this.#readVersion() };
    return this.#known.version;
  }

  /** Replaces the file whole, but only if it still is the `expected` version. */
  save(bytes: Uint8Array, expected: string): Promise<SaveResult> {
    const save = this.#saves.then(async () => {
      const map = parseJson(decodeText(bytes, 'The level'), 'The level');
      if (!isRecord(map) || !Array.isArray(map.layers)) throw new FoecraftError('Only a Tiled JSON map can be saved.');
      const version = await this.#readVersion();
      // A file that holds these bytes already is no conflict, whoever wrote them.
      if (version !== expected) return { saved: version === versionOf(bytes), version };
      await writeFileAtomically(this.path, bytes);
      return { saved: true, version: versionOf(bytes) };
    });
    this.#saves = save.catch(() => {});
    return save;
  }

  async #readVersion(): Promise<string> {
    try {
      return versionOf(await readFile(this.path));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT') return ABSENT;
      throw new FoecraftError(`${this.path} can't be read (${code}). Check that it is a file that you may read.`);
    }
  }
}
