import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { runUntil } from './sleeper.ts';

test('a 60-tick wait saved at tick 30 ends at tick 60 in a minified build, with the same hash at 600', async () => {
  const entry = fileURLToPath(new URL('./sleeper.ts', import.meta.url));
  const result = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, minify: true, lib: { entry, formats: ['iife'], name: 'game' } },
  });
  const [chunk] = [result].flat().flatMap((bundle) => ('output' in bundle ? bundle.output : []));
  const code = chunk?.type === 'chunk' ? chunk.code : '';
  expect(code).not.toMatch(/function defineAction|class Runner|Runner ?=/);
  const minified: typeof runUntil = new Function(`${code}; return game.runUntil;`)();
  const resumed = minified(600, runUntil(30).save);
  expect([resumed.woke[0], resumed.hash]).toEqual([60, runUntil(600).hash]);
}, 60_000);
