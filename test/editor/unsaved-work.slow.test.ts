import { rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { serveApps } from '../support/apps.ts';
import { tile } from './driver.ts';
import { patiently, useEditors } from './fixture.ts';

const { edit, folder, writeRoom, entitiesIn, closeLater } = useEditors();

const sentry = (name) => [{ type: 'sentry', name, x: 40, y: 40 }];
const expectRoster = async (editor, ...names) => {
  await editor.press('v');
  await expect.poll(() => editor.roster(), patiently).toEqual(names);
};
const expectBanner = (editor, pattern) => expect.poll(() => editor.banner(), patiently).toMatch(pattern);
const expectState = (editor, text) => expect.poll(() => editor.state(), patiently).toBe(text);

describe('two tabs', () => {
  /** The first tab adds a guard. The second, opened afterwards, starts with it and adds an archer. */
  async function twoTabs() {
    writeRoom('keep.tmj', sentry('first'));
    const a = await edit('keep.tmj');
    await a.place('guard', tile(9, 9));
    await a.draftKept('guard');
    const b = await a.newTab();
    await b.place('archer', tile(12, 9));
    await b.draftKept('archer');
    return [a, b];
  }

  test('each keeps its own edits through a change on disk, and when the other loads from disk', async () => {
    const [a, b] = await twoTabs();
    await b.page.route('**/api/level', (route) => route.abort());
    writeRoom('keep.tmj', sentry('second'));
    await expectBanner(a, 'has changed on disk');
    await b.page.unroute('**/api/level');
    await b.reload();
    await expectRoster(b, 'first', 'guard', 'archer');
    await a.button('Load from disk');
    await expectRoster(a, 'second');
    await b.reload();
    await expectRoster(b, 'first', 'guard', 'archer');
    expect(await b.state()).toBe('Unsaved changes');
  });

  test('after a save in the second, neither offers to overwrite it with the first’s older work', async () => {
    const [a, b] = await twoTabs();
    await b.save();
    await expectRoster(a, 'first', 'guard', 'archer');
    await b.reload();
    await expectRoster(b, 'first', 'guard', 'archer');
    expect([await a.state(), await a.banner(), await b.state(), await b.banner()]).toEqual(['Saved', '', 'Saved', '']);
  });

  test('work that a closed tab left is offered, and replaces nothing unasked', async () => {
    const [a, b] = await twoTabs();
    await a.place('door', tile(3, 9));
    await a.draftKept('door');
    await a.page.close();
    await b.save();
    await b.reload();
    await expectBanner(b, 'A closed tab left other unsaved work');
    await expectRoster(b, 'first', 'guard', 'archer');
    await b.button('Open it');
    await expectRoster(b, 'first', 'guard', 'door');
    await expectBanner(b, 'has changed on disk');
  });
});

test('a draft of release 0.1 is restored', async () => {
  writeRoom('keep.tmj', sentry('first'));
  const editor = await edit('keep.tmj');
  await editor.page.evaluate(async () => {
    const { path, version } = await (await fetch('/api/level')).json();
    const layers = [{ type: 'objectgroup', objects: [{ type: 'guard', name: 'old', x: 8, y: 8 }] }];
    const map = { type: 'map', width: 4, height: 4, tilewidth: 16, tileheight: 16, layers };
    const request = indexedDB.open('foecraft-editor');
    await new Promise((opened) => (request.onsuccess = opened));
    const transaction = request.result.transaction('drafts', 'readwrite');
    transaction.objectStore('drafts').put({ map, version }, path);
    await new Promise((written) => (transaction.oncomplete = written));
  });
  await expectRoster(await editor.newTab(), 'old');
});

test('a .tmx opens with the edits that were saved beside it, and can be converted again', async () => {
  const tmx = '<map width="32" height="22" tilewidth="16" tileheight="16"><objectgroup name="a"/></map>';
  writeFileSync(folder.path('island.tmx'), tmx);
  const first = await edit('island.tmx');
  await first.place('guard', tile(9, 9));
  await first.save();
  const again = await edit('island.tmx');
  await expectRoster(again, 'guard');
  expect(await again.state()).toBe('Saved');
  await again.button('Start again from island.tmx');
  await expectRoster(again);
  await again.press('Control+z');
  await again.place('archer', tile(3, 3));
  await again.save();
  expect(await entitiesIn('island.tmj')).toMatchObject([{ kind: 'guard' }, { kind: 'archer' }]);
});

test('it says "Saved" only over the level that is on disk', async () => {
  writeRoom('keep.tmj', sentry('first'));
  const editor = await edit('keep.tmj');
  await editor.place('guard', tile(9, 9));
  await expectState(editor, 'Unsaved changes');
  writeRoom('keep.tmj', sentry('second'));
  await editor.button('Dismiss');
  await editor.press('Control+z');
  await expectState(editor, 'Not the version on disk');
  await editor.press('Control+s');
  await editor.button('Load from disk');
  await expectState(editor, 'Saved');
  writeFileSync(folder.path('keep.tmj'), '<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> other\n');
  await expectBanner(editor, 'merge conflict');
  expect(await editor.state()).toBe('Not the version on disk');
  rmSync(folder.path('keep.tmj'));
  await expectBanner(editor, 'no longer on disk');
  expect(await editor.state()).toBe('Not the version on disk');
});

test('a stopped server’s notices go when it returns', async () => {
  writeRoom('keep.tmj', sentry('first'));
  // The checks fetch a tileset file each time that they run.
  const map = JSON.parse(folder.read('keep.tmj'));
  writeFileSync(folder.path('set.tsj'), JSON.stringify(map.tilesets[0]));
  writeFileSync(folder.path('keep.tmj'), JSON.stringify({ ...map, tilesets: [{ firstgid: 1, source: 'set.tsj' }] }));
  const editor = await edit('keep.tmj');
  const problems = () => editor.page.getByRole('region', { name: 'Problems' }).textContent();
  await editor.analysed();
  await editor.server.close();
  await editor.place('guard', tile(9, 9));
  await editor.press('Control+s');
  await expectBanner(editor, 'The server has stopped');
  await expect.poll(problems, patiently).toContain('Failed to fetch');
  const port = Number(new URL(editor.server.url).port);
  closeLater(await serveApps({ mode: 'edit', file: folder.path('keep.tmj'), port }));
  await expectBanner(editor, /^$/);
  await expect.poll(problems, patiently).toContain('None found');
  expect(await editor.state()).toBe('Unsaved changes');
  await editor.save();
});

test('a save whose reply was lost is no foreign change, with or without a reload', async () => {
  writeRoom('keep.tmj', sentry('first'));
  const editor = await edit('keep.tmj');
  /** Saves, and from the moment the file is written cuts the page off from the server. */
  async function saveUnanswered() {
    let cut = false;
    await editor.page.route('**/api/level', async (route) => {
      if (!cut && route.request().method() === 'GET') return route.continue();
      if (!cut) await route.fetch();
      cut = true;
      return route.abort();
    });
    await editor.press('Control+s');
    await expectBanner(editor, 'The server has stopped');
  }
  await editor.place('guard', tile(9, 9));
  await saveUnanswered();
  await editor.page.unroute('**/api/level');
  await expectState(editor, 'Saved');
  await expectBanner(editor, /^$/);

  await editor.place('archer', tile(12, 9));
  await saveUnanswered();
  await editor.place('door', tile(3, 9));
  await editor.draftKept('door');
  await editor.page.unroute('**/api/level');
  await editor.reload();
  await expectBanner(editor, 'Your unsaved work is back');
  await editor.save();
  expect(await entitiesIn('keep.tmj')).toHaveLength(4);
});
