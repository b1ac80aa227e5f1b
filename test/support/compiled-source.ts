// Vitest's module runner turns every use of an imported name into a call of a getter, which makes the simulation
// several times slower. So tests get the simulation as plain JavaScript, which Node loads itself.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Plugin } from 'vitest/config';

const SOURCE = fileURLToPath(new URL('../../src', import.meta.url));
const OUTPUT = fileURLToPath(new URL('../../.cache/compiled-source', import.meta.url));
/** Folders that face the outside world stay in the runner, where tests can mock what they import. */
const NOT_COMPILED = ['cli', 'debugger', 'node', 'phaser', 'pixi'];

const isCompiled = (path: string): boolean => path.endsWith('.ts') && !NOT_COMPILED.includes(path.split(sep)[0]!);
const asJavaScript = (path: string): string => path.replace(/\.ts$/, '.js');

/** Matches the compiled files, which Vitest must leave to Node. */
export const COMPILED = /\/\.cache\/compiled-source\//;

/** Compiles each file by itself. Unchanged files are not written, since another run may be reading them. */
export async function compileSource(): Promise<void> {
  const paths = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter(isCompiled);
  const { outputFiles } = await build({
    entryPoints: paths.map((path) => join(SOURCE, path)),
    outdir: OUTPUT,
    outbase: SOURCE,
    format: 'esm',
    target: 'es2022',
    sourcemap: 'inline',
    sourcesContent: false,
    write: false,
  });
  for (const { path, text } of outputFiles) {
    const code = text.replace(/(from |import\(?)"(\.[^"]+)"/g, (_, start, name) => `${start}"${asJavaScript(name)}"`);
    if (existsSync(path) && readFileSync(path, 'utf8') === code) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
}

/** Sends imports of the source to the compiled files. Not in watch mode, which needs to see what imports what. */
export function compiledSource(): Plugin {
  let watching = false;
  return {
    name: 'compiled-source',
    enforce: 'pre',
    configureVitest({ vitest }) {
      watching = vitest.config.watch;
    },
    async resolveId(name, importer) {
      if (watching || !name.endsWith('.ts')) return null;
      const found = await this.resolve(name, importer, { skipSelf: true });
      const path = found ? relative(SOURCE, found.id) : '..';
      return !path.startsWith('..') && isCompiled(path) ? join(OUTPUT, asJavaScript(path)) : null;
    },
  };
}
