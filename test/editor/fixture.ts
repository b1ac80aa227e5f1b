import { writeFileSync } from 'node:fs';
import { readLevel } from 'foecraft/node';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest';
import { newMap } from '../../apps/editor/document/dungeon.ts';
import { launchBrowser } from '../support/browser.ts';
import { dungeon, entitiesOf, saved } from './documents.ts';
import { Driver, scratchFolder } from './driver.ts';

export const patiently = { timeout: 30_000 };

/** Gives a test file one browser, and each of its tests a folder and editors that are closed afterwards. */
export function useEditors() {
  let browser: Browser;
  let scratch: ReturnType<typeof scratchFolder>;
  let opened: { close(): Promise<void> }[] = [];

  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  beforeEach(() => {
    scratch = scratchFolder();
    opened = [];
  });
  afterEach(async () => {
    await Promise.all(opened.map((item) => item.close()));
    scratch.remove();
  });

  const folder = { path: (name) => scratch.path(name), read: (name) => scratch.read(name) };
  return {
    folder,
    closeLater: (item) => opened.push(item),
    entitiesIn: async (name) => entitiesOf(await readLevel(folder.path(name))),
    async edit(name, options = {}, query = '') {
      const editor = await Driver.open(browser, { file: name && folder.path(name), ...options }, query);
      opened.push(editor);
      return editor;
    },
    /** Writes a room of 32 by 22 tiles with these objects, as Tiled would. */
    writeRoom(name, objects = []) {
      const map = saved(newMap(32, 22, 16, dungeon));
      map.layers.push({
        type: 'objectgroup',
        name: 'cast',
        objects: objects.map((object, i) => ({ id: i + 1, point: true, ...object })),
      });
      writeFileSync(folder.path(name), JSON.stringify(map));
    },
  };
}
