import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Takes PixiJS from the global that its own script defines. */
const globalPixi: Plugin = {
  name: 'global-pixi',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^pixi\.js$/ }, ({ path }) => ({ path, namespace: 'global' }));
    onLoad({ filter: /./, namespace: 'global' }, () => ({ contents: 'module.exports = globalThis.PIXI;' }));
  },
};

/** The library as one classic script. The global `Foecraft` is the main entry, with each other entry as a property. */
export async function bundleScriptTag(): Promise<string> {
  const { exports, version } = JSON.parse(readFileSync(`${root}package.json`, 'utf8'));
  const entries = Object.keys(exports)
    .map((key) => key.slice(2))
    .filter((name) => /^[a-z]+$/.test(name) && name !== 'node' && name !== 'pixi');
  // The renderer extends PixiJS's classes as it loads, so it loads on first use. The order of scripts is then free.
  const contents = `
    import * as core from './src/index.ts';
    ${entries.map((name) => `import * as $${name} from './src/${name}/index.ts';`).join('\n')}
    globalThis.Foecraft = {
      ...core,
      ${entries.map((name) => `${name}: $${name},`).join('\n')}
      get pixi() {
        if (globalThis.PIXI) return require('./src/pixi/index.ts');
        throw new core.FoecraftError('Foecraft.pixi needs PixiJS. Add a script tag for pixi.min.js before you use it.');
      },
    };`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    banner: { js: `/*! Foecraft ${version}, MIT licence */` },
    bundle: true,
    format: 'iife',
    target: 'es2022',
    minify: true,
    write: false,
    plugins: [globalPixi],
  });
  return outputFiles[0]!.text;
}
