import { readLevel } from 'foecraft/node';
import { expect, test } from 'vitest';
import { describeLevel, levelReport } from '../../src/cli/inspect.ts';
import { load, loadMap, objectLayer, tileLayer } from './files.ts';

const entities = [
  { name: 'Zoë', kind: 'player', x: 24, y: 24 },
  { name: 'guard', kind: 'guard', x: 8, y: 8 },
];

test('the description has the map, the rules, the entities and the layers', async () => {
  const text = describeLevel(await readLevel('test/levels/fixtures/keep.tmx'), entities);
  expect(text).toContain('G#####\n#P#..#\n#..#.#\n##.###\n');
  expect(text).toContain(
    'Solid tiles: 17\n  1 from the tile property "collides"\n  1 from tile collision shapes\n  15 from',
  );
  expect(text).toContain('player "Zoë" at 24, 24\n  guard at 8, 8, in a solid tile');
  expect(text).toContain('"Walls": 15 tiles\n  "People": 3 objects');
});

test('the report is plain data', async () => {
  const report = levelReport(await readLevel('test/levels/fixtures/cellar.ldtk'), entities);
  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
  expect(report).toMatchObject({ format: 'ldtk', level: 'Cellar', solid: 7, rows: ['####', '#...', '##..'], entities });
});

test('a wide level is drawn smaller', async () => {
  const text = describeLevel(await load({ 'a.txt': `###${'.'.repeat(317)}` }), []);
  expect(text).toContain(`\n#+${'.'.repeat(158)}\n`);
});

test("a file's control characters never reach the terminal", async () => {
  const name = 'a\x1b[2J\x9b\u202e\nb';
  const level = await loadMap([tileLayer(name, ['.']), objectLayer('B', [{ name }])]);
  const text = describeLevel(level, [{ name, kind: name, x: 0, y: 0 }]);
  expect(text).toContain('a\\u001b[2J\\u009b\\u202e\\u000ab');
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});
