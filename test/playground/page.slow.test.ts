import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { serveApps } from '../support/apps.ts';
import { launchBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { button, countOf, drop, hold, outcomeOf, placeOf, stateOf } from './actions.ts';
import { openGame, shown, ticks } from './page.ts';
import { recordGame } from './recordings.ts';

const file = scratchFolder();
const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** A Tiled map of one room with these objects, each a class and an x. */
const mapWith = (...objects) => ({
  type: 'map',
  orientation: 'orthogonal',
  width: 12,
  height: 4,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [],
  layers: [
    {
      type: 'objectgroup',
      name: 'Things',
      objects: objects.map(([type, x], i) => ({ id: i + 1, type, name: '', point: true, x, y: 24 })),
    },
  ],
});

let [browser, server, opened] = [];
beforeAll(async () => {
  const map = file('room.tmj', mapWith(['EnemySpawn', 24], ['PlayerStart', 88]));
  [browser, server] = await Promise.all([launchBrowser(), serveApps({ file: map })]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));
afterEach(async () => {
  await opened.page.close();
  expect(opened.errors).toEqual([]);
});

async function open(game, options = {}) {
  opened = await openGame(browser, server.url, game, { viewport: { width: 640, height: 400 }, ...options });
  return opened.page;
}

const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await runFrame(7);
  }, count);

/** The words that the game draws on its canvas. */
async function drawnText(page) {
  await ticks(page, 0);
  return page.evaluate(() => {
    const { over, hud } = playground.renderer;
    return [...over.children, ...hud.children].map(({ label }) => label).join('\n');
  });
}

async function standBelowDoor(page, below) {
  await page.evaluate((below) => {
    const { world } = playground.run.value;
    const door = world.findEntity('vault-door');
    const { x, y } = world.transform(door).getPosition();
    const hero = world.transform(world.findEntity('hero'));
    const key = world.findEntity('key');
    if (key) world.transform(key).setPosition(x, y + below);
    hero.setPosition(x, y + below);
  }, below);
  await ticks(page, 3);
}

test('a replay says that it is one, stops at its end each time, and can be taken over', async () => {
  const { text, hash } = await recordGame('shooter', { playground: 'shooter', title: 'Shooter' });
  const page = await open('shooter');
  await drop(page, 'kept.replay.json', text);
  await page.waitForFunction(() => playground.run.value.debug.open, null, { polling: 50 });
  await frames(page, 1);
  await button(page, 'Close the debugger').click();
  await ticks(page, 0);
  expect(await page.locator('main .card').innerText()).toMatch(/^Watching a replay\s+Take over$/);
  expect(await drawnText(page)).not.toContain('to join');
  for (let round = 0; round < 2; round++) {
    await page.evaluate(() => playground.run.value.debug.timeline.seek(110));
    await frames(page, 5);
    expect(await stateOf(page)).toEqual({ tick: 130, hash });
    await button(page, 'Watch again').click();
    await ticks(page, 3);
    expect((await stateOf(page)).tick).toBe(3);
  }
  await page.evaluate(() => playground.run.value.debug.timeline.seek(120));
  await button(page, 'Take over').click();
  await page.keyboard.press('Backquote');
  await frames(page, 4);
  expect((await stateOf(page)).tick).toBeGreaterThan(140);
});

test('"Rewind in the debugger" pauses two seconds before the end, however long the card was up', async () => {
  const page = await open('shooter');
  await hold(page, ['KeyD'], 2);
  const end = await page.evaluate(() => {
    const { world, loaded } = playground.run.value;
    while (loaded.outcome(world) === 'playing' && world.tick < 9000) world.step();
    const end = world.tick;
    while (world.tick < end + 400) world.step();
    return end;
  });
  await ticks(page, 0);
  await button(page, /^Rewind/).click();
  await frames(page, 2);
  expect([(await stateOf(page)).tick, await outcomeOf(page)]).toEqual([end - 120, 'playing']);
  await button(page, 'Play').waitFor();
});

test('Space and Enter reach a game that was chosen or set up by keyboard, and Right Shift adds nobody', async () => {
  const page = await open('file');
  await page.getByRole('link', { name: 'Stealth' }).press('Tab');
  await page.keyboard.press('Enter');
  await shown(page, 'shooter');
  await hold(page, ['Space', 'ShiftRight'], 4);
  expect(await countOf(page, 'laser-1')).toBe(1);
  expect(await drawnText(page)).toContain('P2: Enter to join');
  await button(page, /^Restart/).press('Enter');
  await page.waitForFunction(() => playground.run.value.world.tick === 0, null, { polling: 50 });
  await hold(page, ['Enter'], 4);
  expect(await countOf(page, 'laser-2')).toBe(1);
  await button(page, /^Filter/).press('Enter');
  await hold(page, ['KeyD', 'Space'], 4);
  expect([await countOf(page, 'laser-1'), await page.evaluate('playground.filter.value')]).toEqual([1, 'Scanlines']);
});

test("the viewer starts at the player's start, and Restart plays the map as it was last saved", async () => {
  const page = await open('file');
  const restart = async (action) => {
    await page.evaluate('window.before = playground.run.value');
    await action();
    await page.waitForFunction('playground.run.value !== before', null, { polling: 50 });
    return (await placeOf(page, 'player')).x;
  };
  expect((await placeOf(page, 'player')).x).toBe(88);
  file('room.tmj', mapWith(['PlayerStart', 152]));
  expect(await restart(() => page.keyboard.press('KeyR'))).toBe(152);
  file('room.tmj', '{ "type": "map", ');
  expect(await restart(() => page.keyboard.press('KeyR'))).toBe(152);
  expect(await page.locator('.notes p').textContent()).toContain('room.tmj');
  file('room.tmj', mapWith(['PlayerStart', 56]));
  expect(await restart(() => button(page, 'Try again').click())).toBe(56);
  expect(await page.locator('.notes').count()).toBe(0);
});

test('a game that failed to load can be tried again', async () => {
  const page = await open('file');
  const failOnce = (path) => page.route(`**${path}`, (route) => route.fulfill({ body: 'cut off' }), { times: 1 });
  const link = (name) => page.getByRole('link', { name });
  for (const [name, path, retry] of [
    ['Shooter', '/shooter.json', link('Shooter')],
    ['Stealth', '/hero.png', button(page, 'Try again')],
  ]) {
    await failOnce(path);
    await link(name).click();
    await page.locator('.notes').waitFor();
    await retry.click();
    await shown(page, name.toLowerCase());
    expect(await page.locator('.notes').count()).toBe(0);
  }
  await failOnce('/api/session');
  await page.reload();
  await button(page, 'Try again').click();
  await shown(page, 'stealth');
});

test('on a phone the shooter fills the width, and nothing names a key', async () => {
  const page = await open('shooter', PHONE);
  expect(await page.evaluate('playground.renderer.viewport.width')).toBeCloseTo(360, 0);
  const words = async () => (await page.locator('body').innerText()) + (await drawnText(page));
  expect(await words()).toContain('Fire to join');
  expect(await words()).not.toMatch(/Space|Enter|WASD|arrows/);
  await page.getByRole('link', { name: 'Stealth' }).tap();
  await shown(page, 'stealth');
  await standBelowDoor(page, 16);
  expect(await words()).toContain('Use: shut');
  expect(await words()).not.toMatch(/Space|E:|WASD|arrows/);
});

test('a door offers E only where E works, and a resize keeps the renderer', async () => {
  const page = await open('stealth');
  await standBelowDoor(page, 16);
  expect(await drawnText(page)).toContain('E: shut');
  await standBelowDoor(page, 4);
  expect(await drawnText(page)).not.toContain('E: shut');

  const width = await page.evaluate('(window.first = playground.renderer).width');
  await page.setViewportSize({ width: 700, height: 400 });
  await page.waitForFunction(`playground.renderer?.width > ${width}`, null, { polling: 50 });
  await ticks(page, 1);
  expect(await page.evaluate('[playground.renderer === first, first.viewport.width]')).toEqual([true, 700]);
});
