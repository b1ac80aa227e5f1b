import { fileURLToPath } from 'node:url';
import type { Alias } from 'vite';

const source = fileURLToPath(new URL('../src', import.meta.url));

/** Lets tests, apps and examples import `foecraft` as users do, from the source. */
export const sourceAliases: Alias[] = [
  { find: /^foecraft$/, replacement: `${source}/index.ts` },
  { find: /^foecraft\/(.+)$/, replacement: `${source}/$1/index.ts` },
];
