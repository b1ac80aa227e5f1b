import { chmodSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { createWorld } from '../../src/index.ts';
import { readSave, writeFileAtomically, writeSave } from '../../src/node/storage.ts';
import { busyWorld, level, run } from './worlds.ts';

let folder = '';
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'foecraft-saves-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

test('a save file resumes the world as it was at the call', async () => {
  const world = run(busyWorld(), 20);
  const hash = world.hash();
  const writing = writeSave(world, join(folder, 'slot 1.json'), { data: 'cave' });
  run(world, 5);
  await writing;
  const other = createWorld({ level });
  expect(await readSave(other, join(folder, 'slot 1.json'))).toEqual({ resets: [], data: 'cave' });
  expect(other.hash()).toBe(hash);
  await expect(readSave(other, join(folder, 'none.json'))).rejects.toThrow(/none.json can't be read: there is no such/);
});

test('a write that fails keeps the old file and leaves no draft', async () => {
  const file = join(folder, 'a.json');
  await writeFileAtomically(file, 'old');
  async function* breaksHalfway() {
    yield 'new';
    throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  }
  await expect(writeFileAtomically(file, breaksHalfway() as never)).rejects.toThrow(/a.json.*the disk is full/);
  expect(readFileSync(file, 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['a.json']);
});

test('writes at the same time leave one of them whole', async () => {
  const texts = ['a', 'b', 'c'].map((letter) => letter.repeat(2_000_000));
  await Promise.all(texts.map((text) => writeFileAtomically(join(folder, 'a.json'), text)));
  expect(texts.includes(readFileSync(join(folder, 'a.json'), 'utf8'))).toBe(true);
});

test('a link stays a link, and permissions are kept', async () => {
  await writeFileAtomically(join(folder, 'real'), 'old');
  chmodSync(join(folder, 'real'), 0o600);
  symlinkSync('real', join(folder, 'link'));
  await writeFileAtomically(join(folder, 'link'), 'new');
  expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, 'real'), 'utf8')).toBe('new');
  expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o600);
});

test('a missing folder and a folder in place of the file are named', async () => {
  await expect(writeFileAtomically(join(folder, 'no/a.json'), '')).rejects.toThrow(/its folder does not exist/);
  await expect(writeFileAtomically(folder, '')).rejects.toThrow(/it is a folder/);
});
