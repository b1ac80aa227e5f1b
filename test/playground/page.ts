import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { Stage } from '../../apps/playground/stage.ts';
import { type OpenPage, openPage } from '../support/browser.ts';

declare global {
  const playground: Stage;
  /** A gamepad to write to. */
  const pad: { axes: number[]; buttons: { pressed: boolean; value: number }[] };
  /** Runs a frame that comes so many ticks' time after the last. */
  function runFrame(ticks: number): Promise<void>;
  /** Waits for the browser to lay the page out. */
  function layOut(): Promise<void>;
}

/** Frames come only when asked for, so nothing depends on the machine's speed. It is text, as tsx rewrites functions. */
const FAKES = `{
  const waiting = new Map();
  const realFrame = requestAnimationFrame;
  let [now, last] = [0, 0];
  window.requestAnimationFrame = (callback) => (waiting.set(++last, callback), last);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.layOut = () => new Promise((done) => realFrame(() => setTimeout(done)));
  window.runFrame = (ticks) => {
    now += (1000 * ticks) / 60;
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(now);
    return new Promise((done) => setTimeout(done));
  };
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  window.pad = { index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [pad];
}`;

/** Runs frames until the game has gone on by `count` ticks, or just draws one. */
export function ticks(page: Page, count: number): Promise<void> {
  return page.evaluate(async (count) => {
    const { world } = playground.run.value!;
    const end = world.tick + count;
    let frames = 0;
    do {
      if (frames++ > count + 2) throw new Error(`The game stopped at tick ${world.tick}. ${playground.notes.value}`);
      // It aims half a tick past the end, so that rounding can't add or drop one.
      await runFrame(count && Math.min(15, end + 0.5 - world.tick - world.alpha));
    } while (world.tick < end);
  }, count);
}

/** Waits until a game is on show, and draws it without a tick. */
export async function shown(page: Page, id: string): Promise<void> {
  await page.waitForFunction((id) => location.hash === `#${id}` && document.title.includes('·'), id, { polling: 50 });
  await page.evaluate(async (id) => {
    do await layOut();
    while (playground.run.value!.game.id !== id || !playground.renderer);
    await runFrame(0);
  }, id);
}

/** Opens a game of the playground, with a faked gamepad and frames that wait for `ticks`. */
export async function openGame(
  browser: Browser,
  url: string,
  id: string,
  options: BrowserContextOptions = {},
): Promise<OpenPage> {
  const opened = await openPage(browser, `${url}#${id}`, { init: FAKES, ...options });
  await shown(opened.page, id);
  return opened;
}
