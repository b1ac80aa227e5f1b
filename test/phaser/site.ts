import { fileURLToPath } from 'node:url';
import { build, type Rollup } from 'vite';
import { sourceAliases } from '../../scripts/source-aliases.ts';
import { type Site, serve } from '../support/browser.ts';

export const MAJORS = [3, 4] as const;

const pageFor = (major: number, script: string): string => `<!doctype html><meta charset="utf-8">
  <script type="importmap">{ "imports": { "phaser": "/phaser${major}/phaser.esm.min.js" } }</script>
  <body style="margin:0;height:100vh;overflow:hidden"><script type="module" src="/${script}"></script>`;

/** Bundles page.ts once, without Phaser, and serves it with each major version as `3.html` and `4.html`. */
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
  for (const major of MAJORS) files.set(`/${major}.html`, pageFor(major, output[0].fileName));
  return serve(files, { '/phaser3/': 'node_modules/phaser3/dist', '/phaser4/': 'node_modules/phaser/dist' });
}
