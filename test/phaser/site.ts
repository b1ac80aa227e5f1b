import { fileURLToPath } from 'node:url';
import { build, type Rollup } from 'vite';
import { sourceAliases } from '../../scripts/source-aliases.ts';
import { type Site, serve } from '../support/browser.ts';

/** The installed packages at both ends of each major version. */
const PACKAGES = { '3.60': 'phaser3-oldest', '3': 'phaser3', '4.0': 'phaser4-oldest', '4': 'phaser' };

export const VERSIONS = Object.keys(PACKAGES).sort();

const pageFor = (version: string, script: string): string => `<!doctype html><meta charset="utf-8">
  <script type="importmap">{ "imports": { "phaser": "/phaser${version}/phaser.esm.min.js" } }</script>
  <body style="margin:0;height:100vh;overflow:hidden"><script type="module" src="/${script}"></script>`;

/** Bundles page.ts once, without Phaser, and serves it with each of `VERSIONS`, as `3.60.html` and so on. */
export async function servePhaser(): Promise<Site> {
  const input = fileURLToPath(new URL('page.ts', import.meta.url));
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    resolve: { alias: sourceAliases },
    build: { write: false, minify: false, target: 'esnext', rollupOptions: { input, external: ['phaser'] } },
  })) as Rollup.RollupOutput;
  const files = new Map(output.map((file) => [`/${file.fileName}`, file.type === 'chunk' ? file.code : file.source]));
  for (const version of VERSIONS) files.set(`/${version}.html`, pageFor(version, output[0].fileName));
  const folders = Object.entries(PACKAGES).map(([version, name]) => [
    `/phaser${version}/`,
    `node_modules/${name}/dist`,
  ]);
  return serve(files, Object.fromEntries(folders));
}
