// Makes the playground's pictures in docs/images: npx tsx scripts/screenshots/playground.ts [name ...]
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Controls, type PlayerInput, telegraphsOf, type World } from 'foecraft';
import { readScene } from 'foecraft/node';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { createDungeon } from '../../apps/playground/games/dungeon/rules.ts';
import { createShooter, Pilot } from '../../apps/playground/games/shooter/rules.ts';
import { createStealth } from '../../apps/playground/games/stealth/rules.ts';
import { adventurer } from '../../test/playground/adventurer.ts';
import { fly, planBurglary, playOut } from '../../test/playground/bots.ts';
import { openGame, ticks } from '../../test/playground/page.ts';
import { serveApps } from '../../test/support/apps.ts';
import { launchBrowser, screenshot } from '../../test/support/browser.ts';

/** Plays a game here, and gives every player's input for each tick. */
function record(world: World, seconds: number, act: () => void): PlayerInput[][] {
  const inputs: PlayerInput[][] = [];
  playOut(world, seconds, () => {
    act();
    inputs.push(world.query(Controls).map((player) => world.get(player, Controls)));
  });
  return inputs;
}

/** Gives the players with these names their inputs, tick by tick, without drawing. */
function perform(page: Page, names: string[], inputs: PlayerInput[][]): Promise<void> {
  return page.evaluate(
    ({ names, inputs }) => {
      const { world } = playground.run.value!;
      for (const players of inputs) {
        for (const [i, { x, y, buttons }] of players.entries()) {
          world.setInput(world.findEntity(names[i]!), { x, y, buttons });
        }
        world.step();
      }
    },
    { names, inputs },
  );
}

async function heist(page: Page, lastTick: number): Promise<void> {
  const plan = planBurglary(createStealth(await readScene('scenes/stealth.tmj')))!;
  await perform(
    page,
    ['hero'],
    plan.slice(0, lastTick).map((input) => [input]),
  );
}

/** Plays the dungeon with a bot, up to the first tick in which a telegraph of this attack is mostly full. */
async function delve(page: Page, attack: string): Promise<void> {
  const world = createDungeon(await readScene('scenes/dungeon.tmj'));
  const act = adventurer(world, true);
  const inputs: PlayerInput[][] = [];
  while (!telegraphsOf(world).some((each) => each.attack === attack && each.progress > 0.7)) {
    if (world.tick > 20_000) throw new Error(`Nobody used "${attack}".`);
    act();
    inputs.push([world.get(world.findEntity('hero'), Controls)]);
    world.step();
  }
  await perform(page, ['hero'], inputs);
}

/** Stands the thief in the cellars' hall until the camera has radioed. With `flee`, it is then gone and the squad searches. */
function raiseAlarm(page: Page, flee: boolean): Promise<void> {
  return page.evaluate((flee) => {
    const { world, debug } = playground.run.value!;
    const hero = world.findEntity('hero');
    world.setInput(hero, { x: 0.01, y: 0 });
    for (const [x, y, bark, ticks] of [
      [392, 204, 'contact', 20],
      ...(flee ? [[136, 290, 'spread', 260] as const] : []),
    ] as const) {
      world.transform(hero).setPosition(x, y);
      while (!world.events.some(({ detail }) => detail === bark)) {
        if (world.tick > 3600) throw new Error(`Nobody said "${bark}".`);
        world.step();
      }
      for (let i = 0; i < ticks; i++) world.step();
    }
    if (!flee) return;
    Object.assign(debug, { open: true, selected: world.findEntity('porter') });
    debug.timeline!.paused = true;
  }, flee);
}

const SHOTS: Record<string, [game: string, stage: (page: Page) => Promise<void>, file?: string]> = {
  keep: [
    'file',
    (page) => {
      const walk = (x: number, y: number, count: number) => Array(count).fill([{ x, y, buttons: 0 }]);
      return perform(page, ['hero'], [...walk(1, 0, 75), ...walk(0, -1, 88), ...walk(-1, 0, 30)]);
    },
    'scenes/keep.tmj',
  ],
  stealth: ['stealth', (page) => heist(page, 464)],
  cellars: ['cellars', (page) => raiseAlarm(page, false)],
  'squad-belief': ['cellars', (page) => raiseAlarm(page, true)],
  debugger: [
    'stealth',
    async (page) => {
      await heist(page, 570);
      await page.evaluate(() => {
        const { debug, world } = playground.run.value!;
        Object.assign(debug, { open: true, selected: world.findEntity('steward') });
        debug.timeline!.paused = true;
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
      return perform(page, ['player 1', 'player 2'], record(world, 120, act));
    },
  ],
  platformer: [
    'platformer',
    async (page) => {
      await page.evaluate(() => {
        const { world } = playground.run.value!;
        world.transform(world.findEntity('hero')).setPosition(496, 74);
      });
      const hold = (x: number, buttons: number, count: number) => Array(count).fill([{ x, y: 0, buttons }]);
      await perform(page, ['hero'], [...hold(0, 0, 48), ...hold(1, 0, 18), ...hold(1, 1, 14)]);
    },
  ],
  dungeon: ['dungeon', (page) => delve(page, 'fan')],
  horde: [
    'horde',
    async (page) => {
      await page.getByRole('slider').fill('7');
      await page.getByRole('slider').blur();
      // Real frames, so that the cost of a tick in the corner is measured.
      await page.keyboard.press('KeyS');
      await ticks(page, 310);
      await page.keyboard.press('Space');
      await ticks(page, 14);
    },
  ],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHOTS);
const browser = await launchBrowser();
try {
  for (const name of names) {
    const [game, stage, file] = SHOTS[name]!;
    const server = await serveApps(file ? { mode: 'play', file: resolve(file) } : {});
    const { page, errors } = await openGame(browser, server.url, game, { viewport: { width: 1152, height: 716 } });
    await stage(page);
    // The debugger's panels follow a frame behind.
    await ticks(page, 0);
    await ticks(page, 0);
    // Pixel art packs best with no filter.
    const packing = { colorType: 2, filterType: 0, deflateStrategy: 0 } as const;
    writeFileSync(`docs/images/${name}.png`, PNG.sync.write(await screenshot(page), packing));
    await Promise.all([page.close(), server.close()]);
    if (errors.length > 0) throw new Error(errors.join('\n'));
  }
} finally {
  await browser.close();
}
