// Golden hashes. Moving or renaming code changes none of them. A commit that means to change behaviour writes them
// again with "npm run pins", and says why.
import { expect, test } from 'vitest';
import { checkOf } from '../../src/formats/replay/check.ts';
import { runs } from './runs.ts';

test('every pinned run ends in its golden state, with its golden bodies', async () => {
  const lines = [];
  for (const [name, run] of Object.entries(runs)) {
    const world = await run();
    lines.push(`${name}: state ${world.hash()}, bodies ${checkOf(world).slice(8)}\n`);
  }
  await expect(lines.join('')).toMatchFileSnapshot('golden.txt');
});
