// Builds the rules of the playground's games into dist/games, for the command line to play their replays.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const root = fileURLToPath(new URL('playground/games', import.meta.url));
const games = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());

export default defineConfig({
  root,
  build: {
    outDir: join(root, '../../../dist/games'),
    emptyOutDir: true,
    minify: false,
    lib: { entry: Object.fromEntries(games.map(({ name }) => [name, join(root, name, 'rules.ts')])), formats: ['es'] },
    rolldownOptions: { external: /^foecraft\b/ },
  },
});
