import { checkScene } from 'foecraft/analysis';
import { sceneFromJson } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { legend, standing } from './stage.ts';

async function check(rows, legs = {}, more = []) {
  const at = (letter) => {
    const row = rows.findIndex((text) => text.includes(letter));
    return standing(rows[row].indexOf(letter), row);
  };
  const entities = [{ kind: 'player', ...at('a'), legs }, { kind: 'exit', ...at('b'), size: [12, 12] }, ...more];
  return checkScene(await sceneFromJson({ format: 1, gravity: 900, level: { rows, legend }, entities }), {
    seconds: 1,
  });
}

const CLIFF = ['.....', '....b', '...##', '...##', '...##', '...##', 'a..##', '#####'];

test('an exit above the highest jump is an error that says how near the player gets', async () => {
  const { problems, stealth } = await check(CLIFF);
  expect(problems).toMatchObject([{ type: 'unreachable', severity: 'error' }]);
  expect(problems[0].message).toMatch(/can't reach the exit.*It jumps 48 high, and gets as near as \(42, 106\)/);
  expect(stealth.outcome).toBe('skipped');
});

test.each([
  ['a higher jump', CLIFF, { jumpHeight: 80 }],
  ['a ladder', CLIFF.map((row, i) => (i > 1 ? row.replace('.##', 'H##') : row)), {}],
  ['a jump into the air', ['.....', '..b..', '.....', '.....', 'a....', '#####'], {}],
  ['a jump over spikes', ['......', '......', '...b..', 'a.....', '##^^^^', '######'], {}],
  ['a drop', ['a..', '---', '...', '..b', '...', '...', '...', '...', '...', '###'], {}],
])('an exit is reached by %s', async (_, rows, legs) => {
  expect((await check(rows, legs)).problems).toEqual([]);
});

test("a body on a slope is in no wall, and a walker's goal is judged by its legs", async () => {
  const walker = { kind: 'walker', x: 24, y: 82, legs: { jumpHeight: 0 }, goal: [72, 10] };
  const { problems } = await check(['.....', '....#', '.....', '.....', '...b.', 'a/###', '#####'], {}, [walker]);
  expect(problems.map(({ type, entity }) => [type, entity])).toEqual([
    ['unreachable', expect.stringContaining('walker')],
  ]);
});
