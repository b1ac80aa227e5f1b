import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, Plugin } from 'esbuild';
import { FoecraftError } from '../core/math/index.ts';

export const isTypeScript = (file: string): boolean => /\.[cm]?tsx?$/i.test(file);

export const isKindsFile = (file: string): boolean => /\.jsonc?$/i.test(file);

/**
 * A TypeScript game and all that it imports, as one ES module. Foecraft stays outside it, so that there is one copy:
 * `link` gives the URL for an entry such as 'index' or 'formats'.
 */
export async function bundleGame(
  file: string,
  platform: 'node' | 'browser',
  link: (entry: string) => string,
): Promise<string> {
  const { build, version } = await import('esbuild').catch(() => {
    throw new FoecraftError(`--game reads TypeScript with esbuild. Run "npm install -D esbuild", or give a .js file.`);
  });
  if (/^0\.(1[0-7]|\d)\./.test(version)) {
    throw new FoecraftError(
      `--game needs esbuild 0.18 or later for TypeScript, but this is ${version}. Upgrade it, or give a .js file.`,
    );
  }
  const library: Plugin = {
    name: 'foecraft',
    setup: ({ onResolve }) =>
      onResolve({ filter: /^foecraft(\/[a-z]+)?$/ }, ({ path }) => ({
        path: link(path.split('/')[1] ?? 'index'),
        external: true,
      })),
  };
  const folder = dirname(resolve(file));
  const { outputFiles } = await build({
    entryPoints: [resolve(file)],
    // Nothing is written there. The source map's paths count from it.
    outdir: folder,
    sourceRoot: `${pathToFileURL(folder)}/`,
    write: false,
    bundle: true,
    format: 'esm',
    platform,
    sourcemap: 'inline',
    logLevel: 'silent',
    plugins: [library],
  }).catch((failure: BuildFailure) => {
    const { location, text = failure.message } = failure.errors?.[0] ?? {};
    const place = location ? `${location.file}, line ${location.line}` : file;
    throw new FoecraftError(`${place}: ${text}.`);
  });
  return outputFiles.find(({ path }) => path.endsWith('.js'))!.text;
}

/** Where an entry of this copy of the library is, whether it runs from src/ or dist/. */
function entryUrl(entry: string): string {
  return new URL(`../${entry === 'index' ? '' : `${entry}/`}index${extname(import.meta.url)}`, import.meta.url).href;
}

/** Imports a TypeScript game into this process. Stack traces name the game's own files and lines. */
export async function importBundle(file: string): Promise<Record<string, unknown>> {
  const source = await bundleGame(file, 'node', entryUrl);
  const folder = await mkdtemp(join(tmpdir(), 'foecraft-'));
  try {
    const bundle = join(folder, 'game.mjs');
    await writeFile(bundle, source);
    process.setSourceMapsEnabled(true);
    return await import(pathToFileURL(bundle).href);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
