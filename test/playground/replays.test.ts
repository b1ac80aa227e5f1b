import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { foecraft, scratchFolder } from '../support/cli.ts';
import { recordGame } from './recordings.ts';

const file = scratchFolder();

test('a replay cannot have a file of its choosing imported', async () => {
  const mark = file('imported');
  const module = file('rules.js', `require('node:fs').writeFileSync(${JSON.stringify(mark)}, '');`);
  for (const playground of [module, '../games/shooter', 'constructor', ['shooter']]) {
    const { text, hash } = await recordGame('shooter', { playground });
    const { stdout, stderr } = await foecraft('run', file('odd.replay.json', text), '--json');
    expect(stderr).toContain('name them with --game');
    expect(JSON.parse(stdout).hash).not.toBe(hash);
  }
  expect(existsSync(mark)).toBe(false);
});

test("--game takes the place of a bundled game's rules", async () => {
  const replay = file('shooter.replay.json', (await recordGame('shooter')).text);
  expect((await foecraft('run', replay)).stderr).toBe('');
  const { stderr } = await foecraft('run', replay, '--game', file('bare.mjs', 'export const systems = [];'));
  expect(stderr).toContain('no component "Pilot"');
});
