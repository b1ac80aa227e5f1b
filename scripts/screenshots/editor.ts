// Makes the pictures of docs/editor.md: npx tsx scripts/screenshots/editor.ts
import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Driver, scratchFolder, tile } from '../../test/editor/driver.ts';
import { launchBrowser } from '../../test/support/browser.ts';

const inRepository = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

async function shoot(editor: Driver, name: string): Promise<void> {
  await editor.analysed();
  await editor.page.screenshot({ path: inRepository(`docs/images/${name}.png`) });
}

async function showStealthLevel(editor: Driver): Promise<void> {
  editor.size = [48 * 16, 32 * 16];
  await editor.button('steward guard');
  await shoot(editor, 'editor');
  await editor.press('Escape', 'x', 'c');
  await editor.button('Names');
  await editor.button('Show');
  await editor.hover(tile(25, 13));
  await shoot(editor, 'editor-exposure');
}

async function buildLevel(editor: Driver): Promise<void> {
  await editor.button('Create');
  await editor.press('o');
  await editor.drag(tile(20, 0), tile(31, 9));
  await editor.press('u');
  await editor.drag(tile(8, 7), tile(12, 13));
  await editor.drag(tile(25, 9), tile(26, 9), 'right');
  await editor.place('player', tile(3, 3));
  await editor.place('exit', tile(28, 2));

  await editor.place('sentry', tile(26, 16));
  await editor.type('heading', '270');
  await editor.place('guard', tile(5, 17));
  await editor.press('r');
  for (const point of [tile(16, 17), tile(16, 10), tile(11, 10)]) await editor.click(point);
  await editor.press('Enter', 'Escape', 'n');
  await editor.page.mouse.move(0, 0);
  await shoot(editor, 'editor-problems');
}

mkdirSync(inRepository('docs/images'), { recursive: true });
const [browser, folder] = [await launchBrowser(), scratchFolder()];
try {
  const sittings = [
    [inRepository('scenes/stealth.tmj'), showStealthLevel],
    [folder.path('keep.tmj'), buildLevel],
  ] as const;
  for (const [file, work] of sittings) {
    const editor = await Driver.open(browser, { file });
    await work(editor).finally(editor.close);
  }
} finally {
  await browser.close();
  folder.remove();
}
