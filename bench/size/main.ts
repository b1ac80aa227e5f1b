import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { printNote, printTarget } from '../report.ts';

const MAIN = fileURLToPath(new URL('../../dist/index.js', import.meta.url));

/** What a game's bundler would make of these exports of the main entry. */
async function bundle(names: string): Promise<Rolldown.OutputChunk> {
  const load = (id: string): string | null => (id === 'game' ? `export ${names} from ${JSON.stringify(MAIN)};` : null);
  const result = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [{ name: 'game', resolveId: (id) => (id === 'game' ? id : null), load }],
    build: {
      write: false,
      minify: true,
      modulePreload: false,
      rolldownOptions: { input: 'game', preserveEntrySignatures: 'strict' },
    },
  });
  return (result as Rolldown.RolldownOutput).output[0];
}

const kilobytes = ({ code }: Rolldown.OutputChunk): number => gzipSync(code, { level: 9 }).length / 1000;

const whole = await bundle('*');
console.log(`\nsize: everything that "foecraft" exports, ${whole.code.length} bytes minified`);
printTarget('kB gzipped', kilobytes(whole), { atMost: 45 });

const lengths = new Map<string, number>();
for (const [path, { renderedLength }] of Object.entries(whole.modules)) {
  const folder = /dist[\\/](\w+)[\\/]/.exec(path)?.[1];
  if (folder) lengths.set(folder, (lengths.get(folder) ?? 0) + renderedLength);
}
const total = [...lengths.values()].reduce((sum, length) => sum + length);
const shares = [...lengths].sort((a, b) => b[1] - a[1]);
printNote(shares.map(([folder, length]) => `${folder} ${Math.round((100 * length) / total)}%`).join(', '));

for (const names of ['{ levelFromRows, checkSight }', '{ levelFromRows, createPathfinder }', '{ createWorld }']) {
  printNote(`${names} alone: ${kilobytes(await bundle(names)).toFixed(1)} kB gzipped`);
}
