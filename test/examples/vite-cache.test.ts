import { existsSync, readdirSync } from 'node:fs';
import { resolveConfig } from 'vite';
import { expect, test } from 'vitest';

test('no two examples share a Vite cache, so that they can run at once', async () => {
  const roots = readdirSync('examples')
    .map((name) => `examples/${name}`)
    .filter((root) => existsSync(`${root}/index.html`));
  const caches = await Promise.all(roots.map(async (root) => (await resolveConfig({ root }, 'serve')).cacheDir));
  expect(caches.length).toBeGreaterThan(2);
  expect(caches).toEqual([...new Set(caches)]);
});
