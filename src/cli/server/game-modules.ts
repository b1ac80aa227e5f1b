import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { FoecraftError } from '../../math/index.ts';
import { fileUrl, type ListedFiles } from './listed-files.ts';

const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*(['"])(\.\.?\/[^'"\n]+\.(?:m?js|json))\1/g;
const LIBRARY_IMPORT = /(\b(?:from|import)\s*\(?\s*)(['"])foecraft(?:\/([a-z]+))?\2/g;

/** Lists the user's game module and the modules that it imports by relative paths. */
export async function listGameModules(path: string): Promise<ListedFiles> {
  if (!/\.m?js$/i.test(path)) {
    throw new FoecraftError(`A browser can't import ${path}. Compile it, and give --game the .js or .mjs file.`);
  }
  const files = new Set([resolve(path)]);
  for (const file of files) {
    const source = file.endsWith('.json') ? '' : await readFile(file, 'utf8').catch(() => '');
    for (const match of source.matchAll(RELATIVE_IMPORT)) files.add(resolve(dirname(file), match[2]!));
  }
  return new Map([...files].map((file) => [decodeURIComponent(fileUrl(file)), file]));
}

/** Points a module's imports of the library at the apps' own copy. An import map would not reach workers. */
export function linkLibrary(source: string): string {
  return source.replace(
    LIBRARY_IMPORT,
    (_, lead, quote, entry = 'index') => `${lead}${quote}/library/${entry}.js${quote}`,
  );
}
