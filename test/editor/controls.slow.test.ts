import { expect, test } from 'vitest';
import { tile } from './driver.ts';
import { patiently, useEditors } from './fixture.ts';

const { edit, writeRoom, entitiesIn } = useEditors();

const actors = [
  { type: 'player', name: 'hero', x: 40, y: 40 },
  { type: 'exit', name: 'out', x: 200, y: 40 },
  { type: 'guard', name: 'Ann', x: 296, y: 296 },
];

test('shortcuts work after the kind dropdown or the slider, and Backspace takes back a route’s point', async () => {
  writeRoom('keep.tmj', actors);
  const editor = await edit('keep.tmj');
  const { page } = editor;
  const kind = page.getByLabel('kind', { exact: true });
  const tool = () => page.locator('.modes [aria-pressed=true]').textContent();
  await editor.click([296, 296]);
  await kind.focus();
  await kind.selectOption('sentry');
  await expect.poll(() => editor.state(), patiently).toBe('Unsaved changes');
  await kind.focus();
  await editor.press('Control+z');
  await expect.poll(() => editor.state(), patiently).toBe('Saved');
  await kind.focus();
  await editor.press('p', 'w');
  await expect.poll(tool, patiently).toBe('Walls');
  expect([await kind.inputValue(), await editor.state()]).toEqual(['guard', 'Saved']);

  await editor.press('r');
  for (const point of [tile(22, 18), tile(22, 20), tile(25, 20)]) await editor.click(point);
  await editor.press('Backspace');
  await editor.save();
  expect((await entitiesIn('keep.tmj'))[2].route).toEqual([tile(18, 18), tile(22, 18), tile(22, 20)]);
  await editor.press('Backspace', 'Backspace', 'Backspace', 'Delete');
  await editor.save();
  expect((await entitiesIn('keep.tmj'))[2]).toEqual({ kind: 'guard', name: 'Ann', x: 296, y: 296 });

  await editor.analysed();
  await page.getByLabel('Time', { exact: true }).click();
  await editor.press('ArrowRight');
  await editor.save();
  expect((await entitiesIn('keep.tmj'))[2].x).toBe(312);
  await editor.analysed();
  await page.getByLabel('Time', { exact: true }).focus();
  await editor.press('Control+z');
  await expect.poll(() => editor.state(), patiently).toBe('Unsaved changes');
});

test('an exit under a wall and enemies that the editor doesn’t know are no all-clear', async () => {
  writeRoom('keep.tmj', [...actors, { type: 'owl', x: 120, y: 40 }]);
  const editor = await edit('keep.tmj');
  const textOf = (name) => editor.page.getByRole('region', { name }).textContent();
  await editor.analysed();
  expect(await textOf('Problems')).toMatch(/"owl".*--game/);
  expect(await textOf('Unseen way')).toMatch(/not confirmed.*"owl"/);
  expect(await editor.page.locator('.verdict.found').count()).toBe(0);
  await editor.press('w');
  await editor.click([200, 40]);
  await expect.poll(() => textOf('Problems'), patiently).toContain('The exit "out" is under a wall');
});

test('at 800×600 no control is cut off', async () => {
  const name = 'the-keep-of-the-northern-marches.tmj';
  writeRoom(name, actors);
  const editor = await edit(name);
  await editor.click([296, 296]);
  await editor.press('ArrowLeft');
  await editor.page.setViewportSize({ width: 800, height: 600 });
  await editor.analysed();
  /** The controls that are off the page or out of their panel, or whose text doesn't fit. Panels may scroll down. */
  const cutOff = () =>
    editor.page.evaluate(() =>
      [...document.querySelectorAll('button, input, select, [data-state], dialog')]
        .filter((control) => control.checkVisibility())
        .filter((control) => {
          const box = control.getBoundingClientRect();
          const panel = control.closest('.panel');
          const room = (panel ?? document.querySelector('.editor')).getBoundingClientRect();
          const outside = box.left < room.left || box.right > room.right || (!panel && box.bottom > room.bottom);
          return outside || (!control.matches('input') && control.scrollWidth > control.clientWidth);
        })
        .map((control) => control.ariaLabel ?? control.textContent),
    );
  for (const key of ['v', 'w', 't', 'n', 'r', '?']) {
    await editor.press(key);
    await editor.drawn();
    expect(await cutOff(), key).toEqual([]);
  }
});
