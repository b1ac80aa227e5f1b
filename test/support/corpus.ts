import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** A folder of real files made by other people. Tests that need it are skipped without it. */
export const corpus = process.env.FOECRAFT_CORPUS;

/** The paths, relative to the corpus, of the files under `folder` that match. */
export function corpusFiles(folder: string, pattern: RegExp): string[] {
  if (!corpus) return [];
  return readdirSync(join(corpus, folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => pattern.test(path))
    .map((path) => `${folder}/${path}`)
    .sort();
}
