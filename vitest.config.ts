import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/source-aliases.ts';

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
