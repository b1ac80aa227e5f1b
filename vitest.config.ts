import { defineConfig, type TestProjectInlineConfiguration, type TestUserConfig } from 'vitest/config';
import { sourceAliases } from './scripts/source-aliases.ts';
import { COMPILED, compiledSource } from './test/support/compiled-source.ts';

/** Tests that need a browser, fuzz, or sweep many seeded levels. */
const SLOW = 'test/**/*.slow.test.ts';
/** Tests that need the npm registry and other JavaScript engines. */
const RELEASE = 'test/release/**/*.test.ts';
/** Tests that mock a module, and so need a worker to themselves. The others share theirs, and import the library once. */
const MOCKING = ['test/cli/outputs.test.ts', 'test/pixi/version.test.ts'];
const ALL = 'test/**/*.test.ts';

/** What each `--mode` runs. With `all`, files named on the command line are found in any suite. */
const SUITES: Readonly<Record<string, { include: string[]; exclude: string[] }>> = {
  test: { include: [ALL], exclude: [SLOW, RELEASE] },
  slow: { include: [SLOW], exclude: [RELEASE] },
  release: { include: [RELEASE], exclude: [] },
  all: { include: [ALL], exclude: [] },
};

export default defineConfig(({ mode }) => {
  const { include, exclude } = SUITES[mode]!;
  const project = (test: TestUserConfig): TestProjectInlineConfiguration => ({
    resolve: { alias: sourceAliases },
    plugins: [compiledSource()],
    test: {
      server: { deps: { external: [COMPILED] } },
      setupFiles: ['test/support/seed.ts'],
      testTimeout: mode === 'test' ? 120_000 : 600_000,
      hookTimeout: mode === 'test' ? 180_000 : 600_000,
      ...test,
    },
  });
  return {
    test: {
      globalSetup: ['test/support/global-setup.ts'],
      maxWorkers: '100%',
      projects: [
        project({ name: 'shared', include, exclude: [...exclude, ...MOCKING], isolate: mode === 'release' }),
        ...(include.includes(ALL) ? [project({ name: 'mocking', include: MOCKING })] : []),
      ],
    },
  };
});
