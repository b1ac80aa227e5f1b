import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { nap } from './napper.ts';

test('a save at tick 30 of a 60-tick wait resumes in a minified build, and the other way round', async () => {
  const entry = fileURLToPath(new URL('napper.ts', import.meta.url));
  const lib = { entry, formats: ['iife'], name: 'game' };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: true, lib },
  });
  expect(output[0].code).not.toContain('class Loader');
  const minified = new Function(`${output[0].code}; return game.nap`)();
  const { hash } = nap(600);
  expect(minified(600, nap(30).save)).toMatchObject({ woke: 60, hash, resets: [] });
  expect(nap(600, minified(30).save)).toMatchObject({ woke: 60, hash, resets: [] });
});
