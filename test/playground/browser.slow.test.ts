import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { serveApps } from '../support/apps.ts';
import { launchBrowser, screenshot } from '../support/browser.ts';
import { foecraft, scratchFolder } from '../support/cli.ts';
import { button, countOf, drop, hold, outcomeOf, placeOf, restart, stateOf } from './actions.ts';
import { openGame, shown, ticks } from './page.ts';

const file = scratchFolder();
const MARKUP = '<img src=x onerror=document.title=1>';

let [browser, server, opened] = [];
beforeAll(async () => {
  const scene = file(`${MARKUP}.json`, {
    format: 1,
    level: { tileSize: 16, rows: ['########', '#......#', '#......#', '########'] },
    entities: [{ name: MARKUP, kind: 'sentry', x: 24, y: 24 }],
  });
  [browser, server] = await Promise.all([launchBrowser(), serveApps({ file: scene })]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));
afterEach(async () => {
  await opened.page.close();
  expect(opened.errors).toEqual([]);
});

async function open(game, options = {}) {
  opened = await openGame(browser, server.url, game, { viewport: { width: 800, height: 450 }, ...options });
  return opened.page;
}

async function exportReplay(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, /^Export/).click()]);
  await download.saveAs(file(download.suggestedFilename()));
  return file(download.suggestedFilename());
}

describe.each([
  ['stealth', 'hero', 'pebble'],
  ['shooter', 'player 1', 'laser-1'],
  ['horde', 'hero', 'shockwave'],
])('the %s game', (game, player, shot) => {
  test('starts, answers keys and a gamepad, and starts again', async () => {
    const page = await open(game);
    const [atStart, start] = [await stateOf(page), await placeOf(page, player)];
    expect(await page.locator('main .card').textContent()).toContain('to begin');

    await hold(page, ['KeyD', 'Space'], 8);
    const moved = await placeOf(page, player);
    expect(moved.x - start.x).toBeGreaterThan(5);
    expect(moved.y).toBe(start.y);
    expect(await countOf(page, shot)).toBe(1);
    expect(await page.locator('main .card').count()).toBe(0);

    await restart(page);
    expect(await stateOf(page)).toEqual(atStart);
    await page.evaluate(() => {
      pad.axes = [-0.8, -0.4];
      pad.buttons[0] = { pressed: true, value: 1 };
    });
    await ticks(page, 8);
    const steered = await placeOf(page, player);
    expect(steered.x - start.x).toBeLessThan(-5);
    expect((steered.y - start.y) / (steered.x - start.x)).toBeCloseTo(0.5, 3);
    expect(await countOf(page, shot)).toBe(1);
  });

  test('gives the same hash after a scrub back, in Node, and from a dropped replay', async () => {
    const page = await open(game);
    await ticks(page, 5);
    await page.keyboard.press('Backquote');
    await hold(page, ['KeyD', 'Space'], 20);
    await hold(page, ['KeyW'], 15);
    const end = await stateOf(page);

    await page.getByRole('slider', { name: 'Tick' }).fill('12');
    expect((await stateOf(page)).tick).toBe(12);
    await button(page, 'Play').click();
    await hold(page, ['KeyA'], end.tick - 12);
    expect(await stateOf(page)).toEqual(end);

    const replay = await exportReplay(page);
    const run = await foecraft('run', replay, '--json');
    expect(run).toMatchObject({ code: 0, stderr: '' });
    expect(JSON.parse(run.stdout).hash).toBe(end.hash);
    const why = await foecraft('why', replay, player);
    expect(why).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining(player) });

    await page.click('a[href="#file"]');
    await shown(page, 'file');
    await drop(page, 'kept.replay.json', readFileSync(replay, 'utf8'));
    await shown(page, game);
    await ticks(page, end.tick - (await stateOf(page)).tick);
    expect(await stateOf(page)).toEqual(end);
  });
});

test('the arrows fly the first ship until a second player joins', async () => {
  const page = await open('shooter');
  const places = async () => [(await placeOf(page, 'player 1')).x, (await placeOf(page, 'player 2')).x];
  const [one, two] = await places();
  await hold(page, ['ArrowRight', 'Space'], 5);
  const alone = await places();
  expect([alone[0] > one, alone[1]]).toEqual([true, two]);
  await hold(page, ['Enter'], 2);
  await hold(page, ['ArrowRight'], 5);
  const together = await places();
  expect([together[0], together[1] > two]).toEqual([alone[0], true]);
});

test('a lost game says so, and its button starts another', async () => {
  const page = await open('shooter');
  await hold(page, ['KeyD'], 2);
  await page.evaluate(() => {
    const { world, loaded } = playground.run.value;
    while (loaded.outcome(world) === 'playing' && world.tick < 9000) world.step();
  });
  await ticks(page, 0);
  expect(await page.locator('main .card h2').textContent()).toBe('Shot down');
  await button(page, /^Play again/).click();
  await expect.poll(() => outcomeOf(page), { timeout: 60_000 }).toBe('waiting');
});

test("the dungeon's keys swing the sword and roll", async () => {
  const page = await open('dungeon');
  const start = await placeOf(page, 'hero');
  await hold(page, ['Space'], 3);
  expect(await page.evaluate('playground.run.value.world.services.telegraphs()')).toMatchObject([{ attack: 'sword' }]);
  await hold(page, ['KeyE'], 20);
  expect((await placeOf(page, 'hero')).x - start.x).toBeCloseTo(52, 1);
  expect(await page.evaluate('playground.outcome.value')).toBe('playing');
});

test("the horde's slider sets its size, and clears the card away", async () => {
  const page = await open('horde');
  const slider = page.getByRole('slider', { name: 'Swarmers' });
  await slider.press('End');
  expect(await page.locator('output').textContent()).toBe('100,000');
  expect(await page.locator('main .card').count()).toBe(0);
  await ticks(page, 10);
  expect(await countOf(page, 'swarmer')).toBeGreaterThan(8000);
  await slider.press('Home');
  await ticks(page, 5);
  expect(await countOf(page, 'swarmer')).toBe(100);
});

/** The frame on the screen, as a grid of the colours of its game pixels, and how many pixels differ from their block's. */
async function frameOf(page) {
  await ticks(page, 0);
  const { left, top, across, down, width, height } = await page.evaluate(() => {
    const { viewport, width, height } = playground.renderer;
    const { x, y } = playground.element.getBoundingClientRect();
    const [left, top, across, down] = [x + viewport.x, y + viewport.y, viewport.width, viewport.height].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    return { left, top, across, down, width, height };
  });
  const scale = across / width;
  expect([scale % 1, down / height]).toEqual([0, scale]);
  const image = await screenshot(page);
  const colorAt = (x, y) => image.data.readUInt32BE(4 * ((top + y) * image.width + left + x)) >>> 8;
  let broken = 0;
  for (let y = 0; y < down; y++) {
    for (let x = 0; x < across; x++) if (colorAt(x, y) !== colorAt(x - (x % scale), y - (y % scale))) broken++;
  }
  const colors = Array.from({ length: width * height }, (_, i) =>
    colorAt((i % width) * scale, Math.floor(i / width) * scale),
  );
  return { scale, broken, colors };
}

test.each([
  [1, { stealth: 2, shooter: 3, horde: 2 }],
  [1.5, { stealth: 3, shooter: 4, horde: 3 }],
])('at 1283×719 and ratio %f every game pixel is a whole square block', async (deviceScaleFactor, scales) => {
  const page = await open('stealth', { viewport: { width: 1283, height: 719 }, deviceScaleFactor });
  for (const [game, scale] of Object.entries(scales)) {
    await page.click(`a[href="#${game}"]`);
    await shown(page, game);
    await hold(page, ['KeyD', 'KeyW'], 7);
    if (game === 'shooter') {
      // Darts are drawn turned to their heading.
      await page.evaluate(() => playground.run.value.world.spawn('dart', { x: 200.3, y: 170.6 }));
      await ticks(page, 2);
    }
    const frame = await frameOf(page);
    expect(frame, game).toMatchObject({ scale, broken: 0 });
    expect(frame.colors.filter((color, i) => color !== frame.colors[i - 1]).length).toBeGreaterThan(2000);
  }
});

test('a filter changes the whole frame, gauges and all, and not the world', async () => {
  const page = await open('stealth');
  await hold(page, ['KeyD'], 2);
  const [plain, state] = [await frameOf(page), await stateOf(page)];
  const changed = ({ colors }) => colors.filter((color, i) => color !== plain.colors[i]).length / colors.length;
  await page.keyboard.press('KeyF');
  expect(changed(await frameOf(page))).toBeCloseTo(0.5, 2);
  await page.keyboard.press('KeyF');
  const handheld = await frameOf(page);
  expect([changed(handheld), new Set(handheld.colors).size]).toEqual([1, 5]);
  await page.keyboard.press('KeyF');
  expect(changed(await frameOf(page))).toBe(0);
  expect(await stateOf(page)).toEqual(state);
});

test("F2 opens the game's map in the editor", async () => {
  const page = await open('stealth');
  const map = page.waitForResponse('**/scenes/stealth.tmj');
  await page.keyboard.press('F2');
  await page.waitForURL('**/editor/?level=*stealth.tmj');
  expect((await map).ok()).toBe(true);
  await page.waitForSelector('canvas');
});

test('a scene of walkers gets no player to stand in their way', async () => {
  const doorway = await serveApps({ file: 'scenes/doorway.json' });
  try {
    opened = await openGame(browser, doorway.url, 'file');
    expect(await countOf(opened.page, 'walker')).toBeGreaterThan(0);
    expect(await countOf(opened.page, 'player')).toBe(0);
  } finally {
    await doorway.close();
  }
});

test("a user's scene gets a player, and its names stay text", async () => {
  const page = await open('file');
  const start = await placeOf(page, 'player');
  await hold(page, ['ArrowRight'], 5);
  expect((await placeOf(page, 'player')).x).toBeGreaterThan(start.x);

  await drop(page, `${MARKUP}.txt`, 'no replay');
  expect(await page.locator('.notes p').textContent()).toContain(`${MARKUP}.txt`);
  await page.keyboard.press('Backquote');
  await ticks(page, 1);
  await page.locator('foecraft-debugger').getByText(MARKUP).first().waitFor();
  expect(await page.locator('nav a').first().textContent()).toBe(`${MARKUP}.json`);
  expect(await page.title()).toBe(`${MARKUP}.json · Foecraft`);
  expect(await page.locator('img').count()).toBe(0);
});

test("reaching the exit of one's own level wins it, and the player stays there unharmed", async () => {
  const entities = [
    { kind: 'player', x: 0, y: 0 },
    { kind: 'exit', x: 20, y: 0 },
    { kind: 'guard', x: 110, y: 0, heading: [-1, 0], damage: 100 },
  ];
  const way = await serveApps({ file: file('way.json', { format: 1, entities }) });
  try {
    opened = await openGame(browser, way.url, 'file');
    const { page } = opened;
    await hold(page, ['ArrowRight'], 240);
    expect(await page.locator('main .card h2').textContent()).toBe('The player reached the exit');
  } finally {
    await way.close();
  }
});
