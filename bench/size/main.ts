import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { printTarget } from '../report.ts';

const result = await build({
  configFile: false,
  logLevel: 'silent',
  build: {
    write: false,
    minify: true,
    modulePreload: false,
    rolldownOptions: {
      input: fileURLToPath(new URL('../../dist/index.js', import.meta.url)),
      preserveEntrySignatures: 'strict',
    },
  },
});
const chunks = [result].flat().flatMap((bundle) => ('output' in bundle ? bundle.output : []));
const code = chunks.map((chunk) => (chunk.type === 'chunk' ? chunk.code : '')).join('');

console.log(`\nsize: everything that "foecraft" exports, ${code.length} bytes minified`);
printTarget('kB gzipped', gzipSync(code, { level: 9 }).length / 1000, { atMost: 45 });
