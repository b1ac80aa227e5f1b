import { defineConfig } from 'vitest/config';
import { sourceAliases } from './scripts/source-aliases.ts';

/** Tests that need a browser, fuzz, or sweep many seeded levels. */
const SLOW = 'test/**/*.slow.test.ts';
/** Tests that need the npm registry and other JavaScript engines. */
const RELEASE = 'test/release/**/*.test.ts';
const ALL = 'test/**/*.test.ts';

/** What each `--mode` runs. With `all`, files named on the command line are found in any suite. */
const SUITES: Readonly<Record<string, { include: string[]; exclude: string[] }>> = {
  test: { include: [ALL], exclude: [SLOW, RELEASE] },
  slow: { include: [SLOW], exclude: [RELEASE] },
  release: { include: [RELEASE], exclude: [] },
  all: { include: [ALL], exclude: [] },
};

export default defineConfig(({ mode }) => ({
  resolve: { alias: sourceAliases },
  test: {
    ...SUITES[mode],
    globalSetup: ['test/support/kernels.ts'],
    setupFiles: ['test/support/seed.ts'],
    maxWorkers: '100%',
    testTimeout: mode === 'test' ? 120_000 : 600_000,
    hookTimeout: mode === 'test' ? 180_000 : 600_000,
  },
}));
