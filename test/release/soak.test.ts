import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('a million ticks of spawning and dying keep memory flat and every number finite', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    '--expose-gc',
    '--import',
    'tsx',
    'test/release/soak.ts',
  ]);
  const { spawned, events, samples } = JSON.parse(stdout);
  expect(spawned).toBe(50_000);
  expect(Math.min(events.died, events.struck, events.fired, events.spotted, events.arrived)).toBeGreaterThan(100);
  expect(samples.map(({ finite }) => finite)).toEqual(Array(10).fill(true));
  const [, warm] = samples;
  const last = samples.at(-1);
  expect(last.arena).toBe(warm.arena);
  expect(last.heap - warm.heap).toBeLessThan(500_000);
  expect(Math.max(...samples.map(({ snapshot }) => snapshot))).toBeLessThan(64_000);
});
