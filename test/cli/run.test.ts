import { readFileSync } from 'node:fs';
import { XMLValidator } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { foecraft, scratchFolder } from '../support/cli.ts';

const file = scratchFolder();
const room = {
  format: 1,
  level: { tileSize: 16, rows: ['######', '#....#', '######'] },
  seed: 1,
  entities: [
    { name: 'hero', kind: 'player', x: 24, y: 24, size: [12, 12], speed: 60, route: [[72, 24]] },
    { name: 'eye', kind: 'sentry', x: 72, y: 24, heading: [-1, 0], sight: { range: 160, fov: 90 } },
    { kind: 'kamikaze', count: 3, area: [48, 16, 32, 16], speed: 30 },
  ],
};
const scene = file('room.json', room);
const report = async (...words) => JSON.parse((await foecraft('run', ...words, '--json')).stdout);
const lines = (path) =>
  readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('run reports the survivors and events, with the same hash on either kernels', async () => {
  const simd = await report(scene, '--ticks', 120);
  expect(simd).toMatchObject({ ticks: 120, entities: 2, kernels: 'simd', events: { spotted: 1, struck: 3 } });
  expect(Object.keys(simd.msPerTick)).toEqual(['median', 'p99']);
  expect(await report(scene, '--ticks', 120, '--kernels', 'scalar')).toMatchObject({
    kernels: 'scalar',
    hash: simd.hash,
  });
  expect((await foecraft('run', scene, '--ticks', 120)).stdout).toMatch(
    /alive +1 player, 1 sentry\n +events +1 spotted, 3 struck/,
  );
});

test('a trace has a line a tick, and names those who are gone', async () => {
  await report(scene, '--ticks', 120, '--trace', file('trace.jsonl'));
  const trace = lines(file('trace.jsonl'));
  expect(trace.map(({ tick }) => tick)).toEqual(Array.from({ length: 120 }, (_, i) => i + 1));
  expect(trace[0].entities[1]).toEqual({
    name: 'eye',
    kind: 'sentry',
    x: 72,
    y: 24,
    vx: 0,
    vy: 0,
    heading: [-1, 0],
    direction: 'left',
    state: 'watch',
    target: 'hero',
    health: 100,
  });
  expect(trace[0].events).toEqual([{ type: 'spotted', source: 'eye', target: 'hero' }]);
  const strikers = trace.flatMap(({ events }) =>
    events.filter(({ type }) => type === 'struck').map(({ source }) => source),
  );
  expect(strikers.sort()).toEqual(['kamikaze#1', 'kamikaze#2', 'kamikaze#3']);
  expect(trace.at(-1).entities[0]).toMatchObject({ x: 72, health: 70 });
});

test('a run that is saved and loaded goes on to the same hash and tick numbers', async () => {
  await report(scene, '--ticks', 10, '--save', file('save.json'));
  const resumed = await report(
    scene,
    '--ticks',
    50,
    '--load',
    file('save.json'),
    '--save',
    file('save.json'),
    '--trace',
    file('on.jsonl'),
  );
  expect(resumed).toMatchObject({ ticks: 50, hash: (await report(scene, '--ticks', 60)).hash });
  expect(lines(file('on.jsonl'))[0].tick).toBe(11);
});

test('the picture is well-formed, has walls, trails and cones, and keeps names as text', async () => {
  const name = '<script>&"\u0001\ud800';
  const entities = [{ ...room.entities[0], name }, room.entities[1]];
  await report(file('names.json', { ...room, entities }), '--ticks', 20, '--svg', file('out.svg'));
  const svg = readFileSync(file('out.svg'), 'utf8');
  expect(XMLValidator.validate(svg)).toBe(true);
  expect(svg).toMatch(/crispEdges[\s\S]*<polyline[^>]*points="24,24 44,24"[\s\S]*<polygon/);
  expect(svg).toContain('&#60;script&#62;&#38;&#34;\\u0001&#65533;</text>');
});

test("--game adds the game's own kinds and systems", async () => {
  const game = file(
    'game.mjs',
    `export const systems = [{ name: 'bell', phase: 'think', run: (world) => world.emit('ring') }];`,
  );
  expect((await report(scene, '--ticks', 7, '--game', game)).events.ring).toBe(7);
});

test("inspect shows a level's solids and entities", async () => {
  const { stdout } = await foecraft('inspect', 'scenes/courtyard.tmj', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ width: 40, height: 26 });
  expect(JSON.parse(stdout).entities[0]).toEqual({ name: 'hero', kind: 'player', x: 88, y: 88 });
});

const sty = file('sty.tmj', {
  orientation: 'orthogonal',
  ...{ width: 3, height: 1, tilewidth: 16, tileheight: 16, tilesets: [] },
  layers: [
    {
      type: 'objectgroup',
      name: 'things',
      objects: [
        { id: 1, type: 'player', x: 8, y: 8, point: true },
        { id: 2, type: 'boar', x: 24, y: 8, point: true },
        { id: 3, type: 'Wall', x: 32, y: 0, width: 16, height: 16 },
      ],
    },
  ],
});

test.each([[['check', sty]], [['run', sty]], [['why', sty, 'boar']]])(
  'command %# says which objects it left out for want of --game',
  async (words) => {
    expect((await foecraft(...words)).stderr).toContain('Objects of class "boar" are left out.');
  },
);

test.each([
  [['run', file('pig.json', { format: 1, entities: [{ kind: 'boar', x: 0, y: 0 }] })], /no kind "boar".*give --game/],
  [['run', file('slot.json', { foecraft: 'save' })], /is a save.*--load/],
  [['check', file('bug.json', { foecraft: 'replay' })], /is a replay/],
  [['inspect', file('bug.json')], /is a replay/],
  [['play', file('bug.json'), '--no-open'], /is a replay.*drop it on the page/],
  [['run', file('absent.json')], /absent.json can't be read/],
  [['run', file('cut.json', '{ "format": 1, "entities": [')], /cut.json, line 1, column 29/],
  [['run', scene, '--svg', scene], /room.json is one of the files being read/],
  [['run', scene, '--trace', file('no/such/folder.jsonl')], /folder doesn't exist/],
  [['run', scene, '--load', scene], /room.json/],
  [['run', scene, '--game', file('empty.mjs', 'export default 1')], /empty.mjs exports none of/],
  [['run', scene, '--game', file('broken.mjs', 'export const = ')], /broken.mjs failed to load/],
])('bad input %# ends with one line and exit code 1', async (words, message) => {
  const { code, stdout, stderr } = await foecraft(...words);
  expect([code, stdout, stderr.split('\n').length]).toEqual([1, '', 1]);
  expect(stderr).toMatch(message);
  expect(JSON.parse(readFileSync(scene, 'utf8'))).toEqual(room);
});
