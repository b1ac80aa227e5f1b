import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { FoecraftError } from '../../core/math/index.ts';
import { bundleGame, isKindsFile, isTypeScript } from '../bundle-game.ts';
import { fileUrl, type ListedFiles } from './listed-files.ts';

const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*(['"])(\.\.?\/[^'"\n]+\.(?:m?js|json))\1/g;
const LIBRARY_IMPORT = /(\b(?:from|import)\s*\(?\s*)(['"])foecraft(?:\/([a-z]+))?\2/g;

const entryUrl = (entry: string): string => `/library/${entry}.js`;

/** A TypeScript game as it is now on disk, as one module for a page. */
export function bundleForPage(path: string): Promise<string> {
  return bundleGame(path, 'browser', entryUrl);
}

/** Lists the user's game module and the modules that it imports by relative paths. */
export async function listGameModules(path: string): Promise<ListedFiles> {
  if (isTypeScript(path)) {
    // A page that imports a broken module is not told what is wrong with it.
    await bundleForPage(path);
    return new Map([[decodeURIComponent(fileUrl(path)), resolve(path)]]);
  }
  if (!/\.m?js$/i.test(path) && !isKindsFile(path)) {
    throw new FoecraftError(`A browser can't import ${path}. Give --game a .ts, .js, .mjs or .json file.`);
  }
  const files = new Set([resolve(path)]);
  for (const file of files) {
    const source = isKindsFile(file) ? '' : await readFile(file, 'utf8').catch(() => '');
    for (const match of source.matchAll(RELATIVE_IMPORT)) files.add(resolve(dirname(file), match[2]!));
  }
  return new Map([...files].map((file) => [decodeURIComponent(fileUrl(file)), file]));
}

/** Points a module's imports of the library at the apps' own copy. An import map would not reach workers. */
export function linkLibrary(source: string): string {
  return source.replace(
    LIBRARY_IMPORT,
    (_, lead, quote, entry = 'index') => `${lead}${quote}${entryUrl(entry)}${quote}`,
  );
}
