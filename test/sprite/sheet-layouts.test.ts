import fc from 'fast-check';
import { sheetFromAseprite } from 'foecraft/formats';
import { expect, test } from 'vitest';

const frameAt = (x) => ({ frame: { x, y: 0, w: 8, h: 8 }, duration: 100 });
const numbered = (pattern, count, first = 0) =>
  Array.from({ length: count }, (_, i) => pattern.replace('*', first + i));
const sprite = (title, count) => numbered(`${title} *.aseprite`, count);

/** Reads an array export. Tags are written as "idle 0-1". */
function read(names, tags, options = {}, meta = {}) {
  const frames = names.map((filename, x) => ({ filename, ...frameAt(x) }));
  const frameTags = tags.map((tag) => {
    const [, name, from, to] = /(.*) (\d+)-(\d+)/.exec(tag);
    return { name, from: Number(from), to: Number(to) };
  });
  return sheetFromAseprite({ frames, meta: { frameTags, ...meta } }, 'a.json', options);
}
const clipsOf = (sheet) => sheet.clips.map(({ frames }) => frames.map((i) => sheet.frames[i].x).join(''));

test.each([
  [
    'two sprites',
    [...sprite('cat', 4), ...sprite('dog', 3)],
    ['sit 0-1', 'run 2-3', 'dig 0-0', 'bark 1-2'],
    '01 23 4 56',
  ],
  [
    'sprites named after their tags',
    [...numbered('cat_*', 2), ...numbered('dog_*', 2)],
    ['cat 0-1', 'dog 0-1'],
    '01 23',
  ],
  [
    'an untagged sprite first',
    ['logo.aseprite', ...sprite('bat2', 2), ...sprite('bat3', 2)],
    ['a 0-1', 'b 0-1'],
    '12 34',
  ],
  [
    'sprites of one frame',
    ['rock1.aseprite', 'rock2.aseprite', ...sprite('a', 2)],
    ['x 0-0', 'y 0-0', 'z 0-1'],
    '0 1 23',
  ],
  ['frames named by number alone', [...numbered('*', 2), ...numbered('*', 3)], ['a 0-1', 'b 0-2'], '01 234'],
  ['tags that name their sprite', [...sprite('cat', 2), ...sprite('dog', 2)], ['dog_sit 0-1'], '23'],
  ['nested tags', [...sprite('cat', 4), ...sprite('dog', 2)], ['all 0-3', 'half 0-1', 'sit 0-1'], '0123 01 45'],
  ['Split Tags with a gap', [...sprite('a #idle', 2), ...sprite('a #walk', 3)], ['idle 1-2', 'walk 5-7'], '01 234'],
  ['Split Tags that overlap', [...sprite('a #all', 3), 'a #hit.aseprite'], ['all 0-2', 'hit 1-1'], '012 3'],
  ['Split Tags of two sprites', [...sprite('a #idle', 2), ...sprite('b #idle', 2)], ['idle 0-1', 'idle 0-1'], '01 23'],
  ['{tag} {frame}', [...numbered('idle *', 2), ...numbered('walk *', 2, 2)], ['idle 0-1', 'walk 2-3'], '01 23'],
  ['{tag}_{tagframe}, nested', ['cut_0', 'cut_1', 'hit_0', 'cut_3'], ['cut 0-3', 'hit 2-2'], '0123 2'],
  ['tags that count through the sheet', [...numbered('a*', 2), ...numbered('b*', 2)], ['y 2-3', 'x 0-1'], '23 01'],
  ['frames with names of their own', ['up.png', 'mid.png', 'down.png'], ['rest 0-0', 'flap 1-2'], '0 12'],
])('%s', (_, names, tags, expected) => {
  expect(clipsOf(read(names, tags)).join(' ')).toBe(expected);
});

test('any row of wholly tagged sprites is read rightly', () => {
  const lengths = fc.array(fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 4 }), { minLength: 1 });
  fc.assert(
    fc.property(lengths, fc.boolean(), (sprites, splitTags) => {
      const [names, tags, expected] = [[], [], []];
      for (const [s, clips] of sprites.entries()) {
        let from = 0;
        for (const [c, length] of clips.entries()) {
          const tag = ['idle', 'walk', 'hit', 'die'][c];
          tags.push(`${tag} ${from}-${from + length - 1}`);
          expected.push(Array.from({ length }, (_, i) => names.length + i));
          names.push(...(splitTags ? sprite(`foe${s} #${tag}`, length) : numbered(`foe${s} *.ase`, length, from)));
          from += length;
        }
      }
      expect(read(names, tags).clips.map(({ frames }) => frames)).toEqual(expected);
    }),
  );
});

const PETS = [...sprite('cat', 2), ...sprite('dog', 2)];

test('tags that fit two sprites equally are refused until one is named', () => {
  expect(() => read(PETS, ['sit 0-1'])).toThrow(/which tag belongs to which.*"sprite"/);
  expect(clipsOf(read(PETS, ['sit 0-1'], { sprite: 'dog' }))).toEqual(['23']);
  expect(read([...sprite('cat', 3), ...sprite('dog', 2)], ['sit 0-1']).warnings.join()).toContain('might be those of');
});

test('"sprite" chooses among tags of one name, and without it there is a warning', () => {
  const tags = ['idle 0-1', 'idle 0-1'];
  expect(read(PETS, tags).warnings).toEqual([expect.stringContaining('several sprites have a tag "idle"')]);
  const dog = read(PETS, tags, { sprite: 'Dog' });
  expect([clipsOf(dog), dog.warnings]).toEqual([['23'], undefined]);
  expect(clipsOf(read(PETS, [], { sprite: 'dog' }))).toEqual(['23']);
  expect(() => read(PETS, tags, { sprite: 'dgo' })).toThrow('no sprite "dgo"');
});

test('frames named {title}_{tag}:{tagframe} give their sprites by the tags', () => {
  const names = ['Bat_Hang:0', 'Bat_Fly:0', 'Bat_Fly:1', 'Dust_:0', 'Imp_Sit:0', 'Imp_Hop:0'];
  const tags = ['Bat_Hang 0-0', 'Bat_Fly 1-2', 'Imp_Sit 0-0', 'Imp_Hop 1-1'];
  expect(clipsOf(read(names, tags))).toEqual(['0', '12', '4', '5']);
  expect(clipsOf(read(names, tags, { sprite: 'Imp' }))).toEqual(['4', '5']);
});

test('split layers give the first layer with a warning, or the one that is chosen', () => {
  const names = [...sprite('hero (body)', 2), ...sprite('hero (arm)', 2)];
  const first = read(names, ['idle 0-1']);
  expect([clipsOf(first), first.warnings]).toEqual([['01'], [expect.stringContaining('Split Layers')]]);
  expect(clipsOf(read(names, ['idle 0-1'], { sprite: 'hero (arm)' }))).toEqual(['23']);
});

test("slices' keys and cels count in their own sprite too", () => {
  const slice = (...xs) => ({
    name: 'origin',
    keys: xs.map((x, frame) => ({ frame, bounds: { x, y: 0, w: 1, h: 1 } })),
  });
  const origins = (sheet) => sheet.frames.map(({ originX }) => originX);
  const layers = [{ cels: [{ frame: 2, data: 'step' }] }];
  const pets = read(PETS, ['a 0-1', 'b 0-1'], {}, { slices: [slice(1), slice(2, 3)], layers });
  expect([origins(pets), pets.warnings]).toEqual([[1, 1, 2, 3], [expect.stringContaining('user data is left out')]]);
  const split = read(
    ['a #x.ase', ...sprite('a #y', 2)],
    ['x 0-0', 'y 2-3'],
    {},
    { slices: [slice(1, 2, 3, 4)], layers },
  );
  expect([origins(split), split.frames[1].event]).toEqual([[1, 3, 4], 'step']);
});

test.each([
  ['01 to 12', Array.from({ length: 12 }, (_, i) => String(i + 1).padStart(2, '0'))],
  ['hero 0 to hero 11', sprite('hero', 12)],
])('a hash keyed %s is in the order of its numbers, however its keys are ordered', (_, names) => {
  const entries = names.map((name, x) => [name, frameAt(x)]).sort();
  const sheet = sheetFromAseprite({ frames: Object.fromEntries(entries) }, 'a.json');
  expect(sheet.frames.map(({ x }) => x)).toEqual(names.map((_, x) => x));
});

test("TexturePacker's animations are clips, and its anchors are origins", () => {
  const trimmed = { spriteSourceSize: { x: 2, y: 4, w: 8, h: 8 }, sourceSize: { w: 16, h: 20 } };
  const frames = {
    'walk_1.png': { ...frameAt(0), ...trimmed, anchor: { x: 0.5, y: 1 } },
    'walk_2.png': { ...frameAt(1), pivot: { x: 0.25, y: 0 } },
  };
  const sheet = sheetFromAseprite({ frames, animations: { walk: ['walk_2.png', 'walk_1.png'] } }, 'a.json');
  expect(sheet.clips).toEqual([{ name: 'walk', frames: [1, 0], loop: true }]);
  expect(sheet.frames.map(({ originX, originY }) => `${originX},${originY}`)).toEqual(['6,16', '2,0']);
  expect(sheetFromAseprite({ frames }, 'a.json', { origin: [3, 3] }).frames[1].originX).toBe(3);
  expect(() => sheetFromAseprite({ frames, animations: { run: ['run.png'] } }, 'a.json')).toThrow(
    '"run" lists "run.png"',
  );
});
