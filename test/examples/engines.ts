import type { BrowserContext } from 'playwright-core';
import { openPage } from '../support/browser.ts';

/** Stops the clock of a context's pages, so that their games run the same frames however slow the machine is. */
export async function stopClock(context: BrowserContext): Promise<void> {
  await context.clock.install({ time: 0 });
  await context.clock.pauseAt(3_600_000);
}

/** Opens an example in such a context. */
export async function openExample(context: BrowserContext, url: string) {
  const { page, errors } = await openPage(context, url);
  const status = async (): Promise<string> => (await page.locator('#status').textContent()) ?? '';
  while ((await status()) === '' && errors.length === 0) await context.clock.runFor(16);

  /** Holds a key for so many milliseconds of the game. */
  async function hold(key: string, time: number): Promise<void> {
    await page.keyboard.down(key);
    await context.clock.runFor(time);
    await page.keyboard.up(key);
  }

  /** Plays until the status line matches, for up to ten seconds of the game. */
  async function playUntil(wanted: RegExp): Promise<void> {
    for (let time = 0; !wanted.test(await status()); time += 200) {
      if (time > 10_000) throw new Error(`The status is still "${await status()}". ${errors.join('\n')}`);
      await context.clock.runFor(200);
    }
  }

  return { page, errors, hold, playUntil };
}
