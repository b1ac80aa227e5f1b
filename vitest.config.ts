import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/source-aliases.ts';

// `--mode release` runs the slow tests that need the npm registry and other JavaScript engines, and only those.
const RELEASE = 'test/release/**/*.test.ts';

export default defineConfig(({ mode }) => ({
  resolve: { alias: sourceAliases },
  test: {
    include: [mode === 'release' ? RELEASE : 'test/**/*.test.ts'],
    exclude: mode === 'release' ? [] : [RELEASE],
    globalSetup: ['test/support/kernels.ts'],
    setupFiles: ['test/support/seed.ts'],
    maxWorkers: '100%',
    testTimeout: mode === 'release' ? 600_000 : 120_000,
    hookTimeout: mode === 'release' ? 600_000 : 180_000,
  },
}));
