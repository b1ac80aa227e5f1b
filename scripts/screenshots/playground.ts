// Makes the playground's pictures in docs/images: npx tsx scripts/screenshots/playground.ts [name ...]
import { Controls, type PlayerInput, type World } from 'foecraft';
import { readScene } from 'foecraft/node';
import type { Page } from 'playwright-core';
import { createShooter, Pilot } from '../../apps/playground/games/shooter/rules.ts';
import { createStealth } from '../../apps/playground/games/stealth/rules.ts';
import type { Stage } from '../../apps/playground/stage.ts';
import { fly, playOut, runner } from '../../test/playground/bots.ts';
import { serveApps } from '../../test/support/apps.ts';
import { launchBrowser, openPage } from '../../test/support/browser.ts';

declare const playground: Stage;

/** Plays a game here, and gives every player's input for each tick. */
function record(world: World, seconds: number, act: () => void): PlayerInput[][] {
  const inputs: PlayerInput[][] = [];
  playOut(world, seconds, () => {
    act();
    inputs.push(world.query(Controls).map((player) => world.get(player, Controls)));
  });
  return inputs;
}

/** Plays those inputs in the page from the start, and holds the last tick. */
async function perform(page: Page, inputs: PlayerInput[][]): Promise<void> {
  await page.evaluate(async (ticks) => {
    await playground.play(playground.run.value!.game);
    const { world, loaded, debug } = playground.run.value!;
    for (const players of ticks) {
      loaded.drive(
        world,
        players.map(({ x, y, buttons = 0 }) => ({ x, y, buttons })),
      );
      world.step();
    }
    if (debug.timeline) debug.timeline.paused = true;
  }, inputs);
}

async function heist(page: Page): Promise<void> {
  const world = createStealth(await readScene('scenes/stealth.tmj'));
  await perform(page, record(world, Number(process.env.T ?? 7.5), runner(world)));
}

const SHOTS: Record<string, [game: string, stage: (page: Page) => Promise<void>]> = {
  stealth: ['stealth', heist],
  debugger: [
    'stealth',
    async (page) => {
      await heist(page);
      await page.evaluate(() => {
        const { debug, world } = playground.run.value!;
        Object.assign(debug, { open: true, selected: world.findEntity('steward') });
      });
    },
  ],
  shooter: [
    'shooter',
    (page) => {
      const world = createShooter();
      const act = (): void => {
        for (const ship of world.query(Pilot)) fly(world, ship);
      };
      return perform(page, record(world, Number(process.env.S ?? 120), act));
    },
  ],
  horde: [
    'horde',
    async (page) => {
      await page.locator('input[type=range]').fill('7');
      const walk = (tick: number): PlayerInput => ({
        x: tick % 200 < 100 ? 0.3 : -0.3,
        y: 0,
        buttons: Number(tick === 330),
      });
      await perform(
        page,
        Array.from({ length: 340 }, (_, tick) => [walk(tick)]),
      );
    },
  ],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHOTS);
const [server, browser] = await Promise.all([serveApps(), launchBrowser()]);
try {
  for (const name of names) {
    const [game, stage] = SHOTS[name]!;
    const { page, errors } = await openPage(browser, `${server.url}#${game}`, {
      viewport: { width: 1152, height: 716 },
    });
    await page.waitForSelector('.screen canvas');
    await stage(page);
    await page.waitForTimeout(400);
    await page.screenshot({ path: `docs/images/${name}.png` });
    await page.close();
    if (errors.length > 0) throw new Error(errors.join('\n'));
  }
} finally {
  await Promise.all([server.close(), browser.close()]);
}
