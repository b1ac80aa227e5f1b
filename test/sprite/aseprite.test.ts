import { readdirSync, readFileSync } from 'node:fs';
import { createWorld, FoecraftError } from 'foecraft';
import { loadAseprite, sheetFromAseprite } from 'foecraft/formats';
import { defineArt } from 'foecraft/sprite';
import { expect, test } from 'vitest';

const frames = [0, 1, 2, 3].map((i) => ({
  frame: { x: 10 * i, y: 0, w: 10 - i, h: 8 },
  spriteSourceSize: { x: 3 + i, y: 5, w: 10 - i, h: 8 },
  sourceSize: { w: 16, h: 17 },
  duration: 50 * (i + 1),
}));
const read = (meta: object, options = {}) => sheetFromAseprite({ frames, meta }, 'art/hero.json', options);
const origins = (meta: object, options = {}) => read(meta, options).frames.map((f) => `${f.originX},${f.originY}`);

test('the hash and array forms give the same sheet', () => {
  const hash = Object.fromEntries(frames.map((frame, i) => [`hero ${9 + i}.aseprite`, frame]));
  expect(sheetFromAseprite({ frames: hash }, 'art/hero.json')).toEqual(read({}));
  expect(read({}).frames[1]).toEqual({ x: 10, y: 0, width: 9, height: 8, originX: 4, originY: 3, duration: 0.1 });
});

test.each([
  ['forward', undefined, '123', true],
  ['reverse', undefined, '321', true],
  ['pingpong', undefined, '1232', true],
  ['pingpong_reverse', undefined, '3212', true],
  ['forward', '2', '123123', false],
  ['reverse', 1, '321', false],
  ['pingpong', '1', '123', false],
  ['pingpong', '3', '1232123', false],
  ['pingpong_reverse', '2', '32123', false],
])('a %s tag with repeat %s plays %s', (direction, repeat, order, loop) => {
  const [clip] = read({ frameTags: [{ name: 'a', from: 1, to: 3, direction, repeat }] }).clips;
  expect([clip.frames.join(''), clip.loop]).toEqual([order, loop]);
});

test('trimmed frames of different sizes keep one point of the canvas on the body', () => {
  expect(origins({})).toEqual(['5,3', '4,3', '3,3', '2,3']);
  expect(origins({}, { origin: [8, 17] })).toEqual(['5,12', '4,12', '3,12', '2,12']);
});

test('inner padding moves the origin with the picture', () => {
  const padded = { ...frames[0], frame: { x: 0, y: 0, w: 14, h: 12 } };
  expect(sheetFromAseprite({ frames: [padded] }, 'a.json').frames[0]).toMatchObject({ originX: 7, originY: 5 });
});

test("a slice's pivot is the origin, from each key to the next", () => {
  const key = (frame: number, x: number) => ({ frame, bounds: { x, y: 6, w: 4, h: 4 }, pivot: { x: 1, y: 4 } });
  const box = { name: 'box', keys: [{ frame: 0, bounds: { x: 4, y: 4, w: 4, h: 4 } }] };
  const slices = [box, { name: 'feet', keys: [key(0, 6), key(2, 10)] }];
  expect(origins({ slices })).toEqual(['4,5', '3,5', '6,5', '5,5']);
  expect(origins({ slices }, { origin: 'box' })).toEqual(['3,1', '2,1', '1,1', '0,1']);
  expect(origins({ slices: [box] })).toEqual(origins({}));
});

test("a cel's user data is raised as an event", () => {
  const exit = read({ layers: [{ name: 'body', cels: [{ frame: 1, data: 'footstep' }] }] });
  const art = defineArt({ sheets: { exit } });
  const world = createWorld({ components: art.components, systems: art.systems });
  world.spawn('exit', { x: 0, y: 0 });
  world.update(0.2);
  expect(world.events).toMatchObject([{ type: 'frame', detail: 'footstep', tick: 4 }]);
});

test("the image is looked for beside the JSON, whatever the artist's disk was", () => {
  const images = ['a b.png', 'G:\\Art\\b.png', '/home/art/c.png', 'out/d.png', '../e.png', undefined];
  expect(images.map((image) => read({ image }).image)).toEqual([
    'art/a%20b.png',
    'art/b.png',
    'art/c.png',
    'art/d.png',
    'e.png',
    'art/hero.png',
  ]);
  expect(read({ image: 'a.png' }, { image: 'b.png' }).image).toBe('b.png');
});

test('a bad export is refused with its place', async () => {
  const tag = (values: object) => () => read({ frameTags: [{ name: 'walk', from: 0, to: 3, ...values }] });
  expect(tag({ to: 4 })).toThrow(/hero.json.*tag "walk": "to" must be a whole number from 0 to 3/);
  expect(tag({ direction: 'sideways' })).toThrow('"direction" must be one of forward');
  expect(tag({ repeat: '999999999' })).toThrow('Lower its repeat count');
  expect(() => read({ slices: [{ name: 'feet' }] }, { origin: 'foot' })).toThrow('Did you mean "feet"?');
  expect(() => sheetFromAseprite({ layers: [] }, 'map.json')).toThrow('map.json: it has no "frames"');
  expect(() => sheetFromAseprite({ frames: [{ ...frames[0], rotated: true }] }, 'a.json')).toThrow(
    'frame 0: it is packed',
  );
  await expect(loadAseprite('a.json', { fetch: async () => new Response('{"frames": [') })).rejects.toThrow(
    FoecraftError,
  );
});

test("the project's own sheets all make looks", async () => {
  const folder = new URL('../../scenes/assets/', import.meta.url);
  const fetch = async (name: string) => new Response(readFileSync(new URL(name, folder)));
  const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
  const sheets = Object.fromEntries(await Promise.all(names.map(async (n) => [n, await loadAseprite(n, { fetch })])));
  expect(defineArt({ sheets }).sprite('guard.json', 'attack', 3).values.frame).toBeGreaterThan(0);
  expect(sheets['guard.json'].clips.filter(({ loop }) => !loop)).toHaveLength(4);
});
