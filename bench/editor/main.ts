// How long the editor's frames take on a 1,024×1,024 level with 200 guards, in headless Chromium without a GPU.
import { writeFileSync } from 'node:fs';
import { createRandom } from 'foecraft';
import { Driver, scratchFolder, tile } from '../../test/editor/driver.ts';
import { launchBrowser } from '../../test/support/browser.ts';
import { printNote } from '../report.ts';
import { freeSpot, roomRows, TILE } from '../rooms.ts';

const SIDE = 1024;
const GUARDS = 200;
const MOVES = 40;

/** Notes the time from each frame to the next. A page that is blocked has a long one. */
const WATCH_FRAMES = `window.gaps = []; let last = performance.now();
  (function frame() { const now = performance.now(); gaps.push(now - last); last = now; requestAnimationFrame(frame); })();`;

async function measure(editor: Driver, name: string, work: () => Promise<void>): Promise<void> {
  await editor.page.evaluate('gaps.length = 0');
  await work();
  await editor.drawn();
  const gaps = ((await editor.page.evaluate('gaps')) as number[]).sort((a, b) => a - b);
  const [median, longest] = [gaps[gaps.length >> 1]!, gaps.at(-1)!].map((gap) => gap.toFixed(0).padStart(4));
  printNote(`${name.padEnd(34)} median ${median} ms   longest ${longest} ms`);
}

async function sweep(
  { page }: Driver,
  [x, y]: [number, number],
  step: number,
  button: 'left' | 'middle',
): Promise<void> {
  await page.mouse.move(x, y);
  await page.mouse.down({ button });
  for (let move = 1; move <= MOVES; move++) await page.mouse.move(x + move * step, y + (move * step) / 2);
  await page.mouse.up({ button });
}

async function work(editor: Driver): Promise<void> {
  const { page } = editor;
  editor.size = [SIDE * TILE, SIDE * TILE];
  const middle = await editor.screen(tile(SIDE / 2 + 8, SIDE / 2 + 8));
  const there = async (button: 'left' | 'middle'): Promise<void> => {
    await sweep(editor, middle, 5, button);
    await sweep(editor, middle, -5, button);
  };
  await editor.analysed();
  await page.evaluate(WATCH_FRAMES);
  await measure(editor, 'pan the whole level', () => there('middle'));
  await measure(editor, 'zoom in to 100%', async () => {
    await page.mouse.move(...middle);
    for (let notch = 0; notch < 30; notch++) await page.mouse.wheel(0, -48);
  });
  await measure(editor, 'pan at 100%', () => there('middle'));
  await editor.press('n');
  await measure(editor, 'place a guard', () => editor.button('guard').then(() => page.mouse.click(...middle)));
  await editor.press('v');
  await measure(editor, 'drag it, with its cone', () => sweep(editor, middle, 5, 'left'));
  await editor.press('w');
  await measure(editor, 'brush two walls', () => there('left'));
  await measure(editor, 'undo and redo', () => editor.press('Control+z', 'Control+Shift+z'));
  await editor.press('0', 'f');
  await measure(editor, 'fill every room with wall', () => page.mouse.click(middle[0] - 200, middle[1] - 200));
  await measure(editor, 'save', () => editor.save());
}

const rows = roomRows(SIDE);
const random = createRandom(1);
const entities = Array.from({ length: GUARDS }, () => ({ kind: 'guard', ...freeSpot(rows, random) }));
const [browser, folder] = [await launchBrowser(), scratchFolder()];
try {
  writeFileSync(folder.path('rooms.json'), JSON.stringify({ format: 1, level: { tileSize: TILE, rows }, entities }));
  const editor = await Driver.open(browser, { file: folder.path('rooms.json') });
  console.log(
    `\nThe editor's frames on ${SIDE}×${SIDE} tiles in three layers, with ${GUARDS} guards (17 ms is 60 a second)`,
  );
  await work(editor).finally(editor.close);
  if (editor.errors.length > 0) throw new Error(editor.errors.join('\n'));
} finally {
  await browser.close();
  folder.remove();
}
