import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { foecraft, scratchFolder } from '../support/cli.ts';

const disk = vi.hoisted(() => ({ full: false }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const writeFileSync = (target, text) => {
    if (!disk.full) return fs.writeFileSync(target, text);
    fs.writeFileSync(target, text.slice(0, 10));
    throw new Error('no space left on device');
  };
  return { ...fs, writeFileSync };
});

const file = scratchFolder();
const scene = file('room.json', { level: { rows: ['...'] }, entities: [{ kind: 'player', x: 8, y: 8 }] });

test.each([
  ['run', '--svg'],
  ['run', '--trace'],
  ['check', '--svg'],
])('%s %s on a full disk leaves the old file, and no draft', async (command, flag) => {
  const path = file('old.txt', 'old');
  const before = readdirSync(file('.'));
  disk.full = true;
  const { code, stderr } = await foecraft(command, scene, flag, path).finally(() => {
    disk.full = false;
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining("old.txt can't be written: no space")]);
  expect([readFileSync(path, 'utf8'), readdirSync(file('.'))]).toEqual(['old', before]);
});

test('two outputs cannot share a file, however it is spelled', async () => {
  symlinkSync(file('out'), file('link'));
  for (const other of [file('out'), `${file('.')}/./out`, file('link')]) {
    const { code, stderr } = await foecraft('run', scene, '--trace', file('out'), '--save', other);
    expect([code, stderr]).toEqual([1, expect.stringContaining('--trace and --save would both write')]);
  }
  expect(existsSync(file('out'))).toBe(false);
});

test("an output follows a link, and keeps the old file's permissions", async () => {
  chmodSync(file('private.svg', 'old'), 0o600);
  symlinkSync(file('private.svg'), file('alias.svg'));
  await foecraft('run', scene, '--ticks', 1, '--svg', file('alias.svg'));
  expect(readFileSync(file('private.svg'), 'utf8')).toContain('<svg');
  expect([lstatSync(file('alias.svg')).isSymbolicLink(), statSync(file('private.svg')).mode & 0o777]).toEqual([
    true,
    0o600,
  ]);
});
