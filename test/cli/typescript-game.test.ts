import { spawnSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { foecraft, scratchFolder } from '../support/cli.ts';

const file = scratchFolder();
const scene = file('sty.json', { format: 1, entities: [{ name: 'pig', kind: 'boar', x: 0, y: 0 }] });
const game = file('game.ts', `import { boar } from './boar';\nexport const enemies: object[] = [boar];`);
const boar = file(
  'boar.ts',
  `import { type Agent, defineAction, defineEnemy } from 'foecraft';

  const root = defineAction('root', {
    tick(agent: Agent) {
      if (agent.world.tick > 5) throw new Error('No truffles.');
      return 'running';
    },
  });
  export const boar = defineEnemy('boar', { brain: root });`,
);

/** In a process of its own, since the bundle imports the library past the test runner. */
const why = (tick) =>
  spawnSync(
    process.execPath,
    ['--import', 'tsx', 'src/cli/bin.ts', 'why', scene, 'pig', '--tick', tick, '--game', game],
    { encoding: 'utf8' },
  );

test('--game takes TypeScript, with imports that have no extension', () => {
  expect(why('3').stdout).toContain('It is running root.');
});

test("an action that throws is traced to its line in the game's source", () => {
  const { status, stderr } = why('9');
  expect([status, stderr]).toEqual([1, expect.stringContaining(`${boar}:5:`)]);
  expect(stderr).not.toContain('base64');
});

test('a mistake in it is named with its file and line', async () => {
  const { code, stderr } = await foecraft('run', scene, '--game', file('lost.ts', `\nexport * from './absent';`));
  expect([code, stderr]).toEqual([1, expect.stringMatching(/lost.ts, line 2: Could not resolve ".\/absent"/)]);
});

test('without esbuild it says how to get it', async () => {
  vi.doMock('esbuild', () => Promise.reject(new Error('Cannot find package')));
  expect((await foecraft('run', scene, '--game', game)).stderr).toContain('npm install -D esbuild');
  vi.doUnmock('esbuild');
});
