import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { sourceAliases } from '../scripts/source-aliases.ts';

const root = fileURLToPath(new URL('.', import.meta.url));

/** The library's entries that a `--game` module may import. They share their chunks with the apps. */
const LIBRARY = ['formats', 'input', 'sprite', 'debug', 'analysis', 'bestiary'];

const apps = readdirSync(root).filter((name) => existsSync(join(root, name, 'index.html')));

const entries = [
  ...apps.map((app) => [app, join(root, app, 'index.html')]),
  ['library/index', join(root, '../src/index.ts')],
  ...LIBRARY.map((name) => [`library/${name}`, join(root, `../src/${name}/index.ts`)]),
  // Vite would give a worker a copy of the library, and a `--game` module would then import another.
  ...apps.map((app) => [`workers/${app}`, join(root, app, 'worker.ts')]),
].filter(([, path]) => existsSync(path!));

/** Writes what apps/shared/bestiary.ts fetches. */
const catalogue: Plugin = {
  name: 'bestiary',
  generateBundle() {
    const source = execFileSync(process.execPath, ['--import', 'tsx', 'scripts/print-catalogue.ts'], {
      cwd: join(root, '..'),
    });
    this.emitFile({ type: 'asset', fileName: 'bestiary.json', source });
  },
};

export default defineConfig({
  plugins: [catalogue],
  root,
  publicDir: false,
  resolve: { alias: sourceAliases },
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact', development: false } },
  build: {
    outDir: join(root, '../dist/apps'),
    emptyOutDir: true,
    target: 'es2022',
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      input: Object.fromEntries(entries),
      preserveEntrySignatures: 'exports-only',
      output: { entryFileNames: ({ name }) => (name.includes('/') ? '[name].js' : 'assets/[name]-[hash].js') },
    },
  },
});
