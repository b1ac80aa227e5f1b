import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readLevel } from 'foecraft/node';
import { expect, test } from 'vitest';
import { copyTilesBeside } from '../../src/cli/server/index.ts';
import { screenshot } from '../support/browser.ts';
import { entitiesOf, rowsOf } from './documents.ts';
import { tile } from './driver.ts';
import { patiently, useEditors } from './fixture.ts';

const { edit, folder, writeRoom, entitiesIn } = useEditors();

const field = (editor, name) => editor.page.getByLabel(name, { exact: true }).inputValue();
const textOf = (editor, name) => editor.page.getByRole('region', { name }).textContent();
const picture = (editor) =>
  editor.drawn().then(() => editor.page.evaluate("document.querySelector('canvas.view').toDataURL()"));

async function redAt(editor, at) {
  await editor.drawn();
  const [{ data, width }, [x, y]] = [await screenshot(editor.page), await editor.screen(at)];
  return data[4 * (Math.round(y) * width + Math.round(x))];
}

/** Waits for the playground in the editor's frame, and gives a way to ask where its entities are. */
async function playground(editor) {
  const frame = await (await editor.page.waitForSelector('iframe')).contentFrame();
  await frame.waitForFunction('window.playground?.run.value?.world.tick > 0');
  return (name) =>
    frame.evaluate(
      `((world) => world.transform(world.findEntity('${name}')).getPosition())(playground.run.value.world)`,
    );
}

test('a level is built from nothing, undone and redone, saved, reopened and played', async () => {
  const editor = await edit('keep.tmj');
  await editor.type('Width', '12');
  editor.size = [12 * 16, 22 * 16];
  await editor.press('l');
  await editor.drag(tile(1, 10), tile(10, 10));
  await editor.place('player', tile(2, 2));
  await editor.place('guard', tile(2, 13));
  await editor.button('Draw a route');
  for (const point of [tile(9, 13), tile(9, 19), tile(2, 13)]) await editor.click(point);
  await editor.press('Escape');
  const built = await picture(editor);

  await editor.press(...Array(4).fill('Control+z'));
  await expect.poll(() => editor.roster(), patiently).toEqual(['player']);
  await editor.press(...Array(4).fill('Control+Shift+z'), 'Escape');
  await expect.poll(() => picture(editor), patiently).toBe(built);
  expect(existsSync(folder.path('keep.tmj'))).toBe(false);
  await editor.save();

  expect(readdirSync(folder.path('.'))).toEqual(['keep.tmj']);
  expect(rowsOf(await readLevel(folder.path('keep.tmj'))).slice(9, 12)).toEqual([
    '#..........#',
    '############',
    '#..........#',
  ]);
  expect(await entitiesIn('keep.tmj')).toEqual([
    { kind: 'player', name: 'player', x: 40, y: 40 },
    { kind: 'guard', name: 'guard', x: 40, y: 216, route: [tile(2, 13), tile(9, 13), tile(9, 19)], loop: true },
  ]);
  const again = await edit('keep.tmj');
  await expect.poll(() => picture(again), patiently).toBe(built);
  await again.press('F2');
  const placeOf = await playground(again);
  await expect.poll(async () => (await placeOf('guard')).x, patiently).toBeGreaterThan(50);
  await again.page.keyboard.down('ArrowRight');
  await expect.poll(async () => (await placeOf('player')).x, patiently).toBeGreaterThan(45);
  expect([...editor.errors, ...again.errors]).toEqual([]);
});

test('a game’s own kind is placed, analysed and played from the pointer, and the editor is as it was', async () => {
  writeFileSync(
    folder.path('eye.mjs'),
    "import { Sight } from 'foecraft'; export const eye = () => [Sight({ range: 64 })];",
  );
  writeFileSync(
    folder.path('game.mjs'),
    "import { defineKind } from 'foecraft'; import { eye } from './eye.mjs';" +
      "export const enemies = [defineKind('owl', { defaults: { team: 1 }, components: eye })];",
  );
  writeRoom('keep.tmj', [{ type: 'player', name: 'hero', x: 88, y: 56 }]);
  const editor = await edit('keep.tmj', { game: folder.path('game.mjs') });
  await editor.place('owl', tile(3, 3));
  await editor.analysed();
  expect(await textOf(editor, 'Problems')).toContain('"hero" starts in plain view of "owl"');
  await editor.hover(tile(20, 15));
  await editor.page.mouse.wheel(0, -200);
  await editor.press('v');
  await expect.poll(() => editor.page.locator('.zoom').textContent(), patiently).toMatch(/^2\d\d%/);
  const before = await picture(editor);

  await editor.press('Shift+F2');
  const placeOf = await playground(editor);
  expect(
    await editor.page
      .frameLocator('iframe')
      .getByRole('button', { name: /editor/i })
      .count(),
  ).toBe(0);
  // Zooming has kept the tile under the pointer.
  expect([await placeOf('hero'), await placeOf('owl')]).toEqual([
    { x: 328, y: 248 },
    { x: 56, y: 56 },
  ]);
  await editor.press('F2');
  await editor.page.waitForSelector('iframe', { state: 'detached' });
  expect(await picture(editor)).toBe(before);
  await editor.press('Control+z');
  await expect.poll(() => editor.page.locator('[data-state]').textContent(), patiently).toBe('Saved');
  expect(editor.errors).toEqual([]);
});

test('cones, routes, entities and tiles are changed by dragging', async () => {
  const polyline = [
    { x: 0, y: 0 },
    { x: 0, y: 128 },
  ];
  writeRoom('keep.tmj', [{ type: 'guard', name: 'Ann', x: 88, y: 88, point: undefined, polyline }]);
  const editor = await edit('keep.tmj');
  const [lit, dark] = [await redAt(editor, [124, 100]), await redAt(editor, [100, 44])];
  await editor.click([88, 88]);
  await editor.drag([248, 88], [88, 24]);
  await expect.poll(() => field(editor, 'range'), patiently).toBe('64');
  expect(await redAt(editor, [124, 100])).toBeLessThan(lit - 20);
  expect(await redAt(editor, [100, 44])).toBeGreaterThan(dark + 20);
  await editor.drag([122, 54], [136, 88]);
  await editor.drag([88, 152], [150, 150]);
  await editor.click([88, 216], 'right');
  await editor.drag([88, 88], [107, 91]);
  await editor.press('Control+d', 'ArrowRight');
  await editor.type('name', '<img src=x onerror=alert(1)>');
  await editor.press('t', 'u');
  await editor.page.getByLabel('Tiles', { exact: true }).click({ position: { x: 40, y: 150 } });
  await editor.drag(tile(20, 2), tile(21, 2));
  await editor.button('Resize…');
  await editor.type('Width', '24');
  await editor.save();

  const sight = { range: 64, fov: 180 };
  expect(await entitiesIn('keep.tmj')).toEqual([
    {
      kind: 'guard',
      name: 'Ann',
      x: 104,
      y: 88,
      heading: [0, -1],
      sight,
      route: [
        [104, 88],
        [152, 152],
      ],
    },
    {
      kind: 'guard',
      name: '<img src=x onerror=alert(1)>',
      x: 136,
      y: 104,
      heading: [0, -1],
      sight,
      route: [
        [136, 104],
        [184, 168],
      ],
    },
  ]);
  expect(rowsOf(await readLevel(folder.path('keep.tmj')))[2]).toBe('#...................22..');
  await editor.press('v');
  await expect.poll(() => editor.roster(), patiently).toEqual(['Ann', '<img src=x onerror=alert(1)>']);
  expect(await editor.page.locator('img').count()).toBe(0);
  expect(editor.errors).toEqual([]);
});

test('a file that changes on disk is reloaded, but never over unsaved work, which outlives the page', async () => {
  const sentry = (name) => [{ type: 'sentry', name, x: 40, y: 40 }];
  writeRoom('keep.tmj', sentry('first'));
  const editor = await edit('keep.tmj');
  const banner = () => editor.banner();
  writeFileSync(folder.path('keep.tmj'), '{ "type": "map", ');
  await expect.poll(banner, patiently).toContain('keep.tmj');
  writeRoom('keep.tmj', sentry('second'));
  await expect.poll(() => editor.roster(), patiently).toEqual(['second']);
  await expect.poll(banner, patiently).toBe('');

  await editor.place('guard', tile(9, 9));
  await editor.analysed();
  await editor.page.reload();
  await expect.poll(() => editor.roster(), patiently).toEqual(['second', 'guard']);
  expect(await banner()).toContain('Your unsaved work is back');

  writeRoom('keep.tmj', sentry('third'));
  await expect.poll(banner, patiently).toContain('has changed on disk');
  await Promise.all([editor.page.waitForResponse((response) => response.status() === 412), editor.press('Control+s')]);
  expect(await entitiesIn('keep.tmj')).toMatchObject([{ name: 'third' }]);
  await editor.button('Load from disk');
  await expect.poll(() => editor.roster(), patiently).toEqual(['third']);
  await editor.press('Control+z');
  await expect.poll(() => editor.roster(), patiently).toEqual(['second', 'guard']);

  writeRoom('keep.tmj', sentry('fourth'));
  await editor.button('Overwrite with mine');
  await expect.poll(() => entitiesIn('keep.tmj'), patiently).toMatchObject([{ name: 'second' }, { name: 'guard' }]);
});

test('another format is saved beside the original, over nothing unasked, with the tiles that were copied', async () => {
  const rows = '#####\n#...#\n#####\n';
  writeFileSync(folder.path('keep.txt'), rows);
  writeFileSync(folder.path('keep.tmj'), 'older work');
  const editor = await edit('keep.txt', { tilesImage: copyTilesBeside(folder.path('keep.txt')) });
  await editor.press('Control+s');
  await editor.page.getByText('keep.tmj exists already').waitFor();
  expect(folder.read('keep.tmj')).toBe('older work');
  await editor.button('Overwrite with mine');
  await editor.page.locator('[data-state]').getByText('Saved', { exact: true }).waitFor();
  const level = await readLevel(folder.path('keep.tmj'));
  expect([folder.read('keep.txt'), `${rowsOf(level).join('\n')}\n`]).toEqual([rows, rows]);
  expect([level.warnings, level.files]).toEqual([[], [folder.path('keep.tmj'), folder.path('foecraft-dungeon.png')]]);
});

test('walls painted on a map with no solid tile are drawn without complaint, and played', async () => {
  const layers = [
    { type: 'objectgroup', name: 'cast', objects: [{ id: 1, type: 'player', name: 'hero', x: 40, y: 40 }] },
  ];
  const map = { type: 'map', width: 32, height: 22, tilewidth: 16, tileheight: 16, tilesets: [], layers };
  writeFileSync(folder.path('bare.tmj'), JSON.stringify(map));
  const editor = await edit('bare.tmj');
  await editor.press('w', 'f');
  await editor.click(tile(9, 9));
  await editor.press('u');
  await editor.drag(tile(1, 1), tile(3, 3), 'right');
  await editor.press('t');
  await editor.button('Show Collision');
  await editor.save();
  expect(rowsOf(await readLevel(folder.path('bare.tmj')))[2]).toBe('#...'.padEnd(32, '#'));
  await editor.analysed();
  expect(await textOf(editor, 'Problems')).toContain('None found');
  await editor.press('F2');
  expect(await (await playground(editor))('hero')).toEqual({ x: 40, y: 40 });
  expect(editor.errors).toEqual([]);
});

test('problems lead to their place, and the unseen way is played back until a sentry watches the exit', async () => {
  writeRoom('keep.tmj', [
    { type: 'player', name: 'hero', x: 40, y: 40 },
    { type: 'exit', x: 200, y: 40 },
    { type: 'walker', name: 'stuck', x: 504, y: 200 },
  ]);
  const editor = await edit('keep.tmj');
  await editor.page.getByRole('button', { name: /"stuck" starts in a wall/ }).click();
  await expect.poll(() => field(editor, 'name'), patiently).toBe('stuck');
  await editor.press('Delete', '0');
  await editor.analysed();
  expect(await textOf(editor, 'Problems')).toContain('None found');
  expect(await textOf(editor, 'Unseen way')).toContain('The simulation confirms it');
  const start = await picture(editor);
  await editor.button('Play the way');
  await expect
    .poll(async () => Number.parseFloat(await editor.page.locator('[data-time]').textContent()), patiently)
    .toBeGreaterThan(0.3);
  expect(await picture(editor)).not.toBe(start);

  await editor.place('sentry', tile(12, 8));
  await editor.type('heading', '270');
  await editor.press('x');
  await editor.analysed();
  expect(await textOf(editor, 'Unseen way')).toContain('No unseen way was found within');
  for (const [at, share] of [
    [tile(12, 4), '100% here'],
    [tile(12, 12), '0% here'],
  ]) {
    await editor.hover(at);
    await expect.poll(() => editor.page.locator('[data-share]').textContent(), patiently).toBe(share);
  }
  await editor.type('fov', '500');
  await expect.poll(() => textOf(editor, 'Problems'), patiently).toMatch(/sentry: .*"fov"/);
  expect(editor.errors).toEqual([]);
});

test('a bundled level opens as a copy, and is downloaded whole', async () => {
  const editor = await edit(undefined, { mode: 'play' }, '?level=/scenes/stealth.tmj');
  const [download] = await Promise.all([editor.page.waitForEvent('download'), editor.button('Download')]);
  writeFileSync(folder.path('copy.tmj'), readFileSync(await download.path()));
  const [copy, original] = await Promise.all([readLevel(folder.path('copy.tmj')), readLevel('scenes/stealth.tmj')]);
  expect([copy.warnings, rowsOf(copy), entitiesOf(copy)]).toEqual([[], rowsOf(original), entitiesOf(original)]);
});

test.each([
  ['isometric', { x: 56, y: 24 }, { x: 56, y: 104 }],
  ['hexagonal', { x: 96, y: 20 }, { x: 176, y: 56 }],
])('on a map that is %s, an enemy and its route go where they are clicked', async (orientation, from, to) => {
  const size = { width: 8, height: 8 };
  const layers = [
    { type: 'tilelayer', name: 'walls', ...size, data: Array.from({ length: 64 }, (_, i) => Number(i === 36)) },
  ];
  const tilesets = [{ firstgid: 1, name: 'none', tilewidth: 32, tileheight: 16, tilecount: 1 }];
  const map = { type: 'map', orientation, ...size, tilewidth: 32, tileheight: 16, hexsidelength: 8, tilesets, layers };
  writeFileSync(folder.path('map.tmj'), JSON.stringify(map));
  const level = await readLevel(folder.path('map.tmj'));
  const editor = await edit('map.tmj');
  editor.size = orientation === 'isometric' ? [256, 128] : [272, 100];
  const near = (point) => Object.values(level.project({ x: point.x + 2, y: point.y - 1 }));
  await editor.place('guard', near(from));
  await editor.button('Draw a route');
  await editor.click(near(to));
  await editor.press('Escape', 'w');
  await editor.click(near(to));
  await editor.save();
  const saved = await readLevel(folder.path('map.tmj'));
  expect(saved.objects[0].route).toEqual([from, to].map(Object.values));
  expect([saved.orientation, rowsOf(saved), editor.errors]).toEqual([orientation, rowsOf(level), []]);
});
