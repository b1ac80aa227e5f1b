import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';

/** What a game imports, from the main entry unless another is named, and the most that this may weigh. */
export interface Bundle {
  names: string;
  entry?: string;
  /** In kB, minified and gzipped. */
  limit: number;
  /** Matches the files of the package that it must not contain. */
  without?: RegExp;
}

/** No bundle of the main entry holds tools, or features that only some games use. */
const OPTIONAL = /debug|formats|bestiary|modules\/(shapes|platform|steps|stealth|clues|scent|squads|doors)\//;

export const BUNDLES: readonly Bundle[] = [
  { names: 'createCoreWorld, kamikazeModule', limit: 32, without: /debug|modules\/(?!kamikaze)/ },
  { names: 'createCoreWorld, hordeModule', limit: 50, without: /debug|modules\/(?!hordes|paths)/ },
  { names: 'createCoreWorld, guardModule', limit: 114, without: OPTIONAL },
  { names: 'createWorld', limit: 144, without: OPTIONAL },
  { names: 'levelFromRows, checkSight', limit: 10, without: /modules\/(?!sight)/ },
  { names: 'levelFromRows, createPathfinder', limit: 20, without: /modules\/(?!paths)/ },
  { names: 'loadWorld', entry: 'formats/', limit: 40, without: /(modules|presets|enemies)\// },
];

const DIST = fileURLToPath(new URL('../dist/', import.meta.url)).replaceAll('\\', '/');

/** What a game's bundler makes of some exports of the built package: its kB gzipped, and the bytes of each file in it. */
export async function measure({ names, entry = '' }: Bundle): Promise<{ size: number; files: Map<string, number> }> {
  const source = `export { ${names} } from ${JSON.stringify(`${DIST}${entry}index.js`)};`;
  const result = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [
      { name: 'game', resolveId: (id) => (id === 'game' ? id : null), load: (id) => (id === 'game' ? source : null) },
    ],
    build: {
      write: false,
      minify: true,
      modulePreload: false,
      rolldownOptions: { input: 'game', preserveEntrySignatures: 'strict' },
    },
  });
  const [{ code, modules }] = (result as Rolldown.RolldownOutput).output;
  const files = Object.entries(modules).map(
    ([path, { renderedLength }]) => [path.replaceAll('\\', '/').replace(DIST, ''), renderedLength] as const,
  );
  return { size: gzipSync(code, { level: 9 }).length / 1000, files: new Map(files.filter(([, bytes]) => bytes > 0)) };
}
