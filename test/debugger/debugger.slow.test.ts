import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { createTimeline, explain } from '../../src/debug/index.ts';
import { openReplay, playReplay } from '../../src/formats/index.ts';
import { Sight } from '../../src/modules/sight/sight.ts';
import { busyWorld, run } from '../saves/worlds.ts';
import { launchBrowser, openPage, screenshot, servePage } from '../support/browser.ts';
import { foecraft, scratchFolder } from '../support/cli.ts';
import { HOSTILE_NAME, makeGame } from './game.ts';

let browser: Awaited<ReturnType<typeof launchBrowser>>;
let site: Awaited<ReturnType<typeof servePage>>;
let page: Awaited<ReturnType<typeof openPage>>['page'];
let errors: string[];
const inScratch = scratchFolder();

beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), servePage(new URL('page.ts', import.meta.url))]);
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));
beforeEach(async () => {
  ({ page, errors } = await openPage(browser, site.url, { viewport: { width: 1140, height: 640 } }));
  await page.waitForFunction('window.debug');
});
afterEach(async () => {
  await page.close();
  expect(errors).toEqual([]);
});

const frames = (count) => page.evaluate(`runFrames(${count})`);
const button = (name) => page.getByRole('button', { name, exact: true });
const tab = (name) => page.getByRole('tab', { name }).click();
const placeOf = (point) => page.evaluate(`toScreen(${point})`).then(({ x, y }) => ({ x: x + 20, y: y + 10 }));

async function click(name) {
  const { x, y } = await placeOf(`world.transform(world.findEntity(${JSON.stringify(name)})).getPosition()`);
  await page.mouse.click(x, y);
}

async function scrub(tick) {
  await page.getByText(`tick ${await page.evaluate('world.tick')}`, { exact: true }).waitFor();
  await page.getByLabel('Tick', { exact: true }).fill(String(tick));
}

async function playWithKeys() {
  await frames(40);
  await page.keyboard.down('ArrowRight');
  await frames(50);
  await page.keyboard.up('ArrowRight');
  await frames(60);
}

async function drop(name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent('body > canvas', 'drop', { dataTransfer });
}

async function exported() {
  const [download] = await Promise.all([page.waitForEvent('download'), button('Export replay').click()]);
  return readFileSync(await download.path(), 'utf8');
}

test('scrubbing back and playing on gives the same hashes, whatever keys are down', async () => {
  await playWithKeys();
  await scrub(33);
  await frames(5);
  expect(await page.evaluate('[world.tick, world.hash() === hashes[33]]')).toEqual([33, true]);
  await button('Step back').click();
  expect(await page.evaluate('world.hash() === hashes[32]')).toBe(true);
  await button('Play').click();
  await page.keyboard.down('ArrowLeft');
  await frames(118);
  expect(await page.evaluate('[world.tick, world.hash() === hashes[150]]')).toEqual([150, true]);
});

test('a replay recorded in the browser, with input and tuning, gives that hash in Node', async () => {
  await playWithKeys();
  await click('eye');
  await tab('Tune');
  await page.getByLabel('sight range').fill('40');
  await frames(30);
  const replay = openReplay(await exported());
  const { world, divergence } = playReplay(replay).runTo();
  expect([world.tick, world.hash()]).toEqual(await page.evaluate('[world.tick, world.hash()]'));
  expect([divergence, replay.data]).toEqual([undefined, 'yard']);
  expect(world.get(world.findEntity(HOSTILE_NAME), Sight).range).toBe(40);
});

test('a clicked enemy shows its running branch and the explanation that `foecraft why` gives for the replay', async () => {
  await frames(150);
  await page.evaluate('debug.selected = 0');
  await click('bow');
  const world = run(makeGame(), 150);
  const { sentences, state } = explain(world, world.findEntity('bow'));
  await page.getByText(sentences[0]).waitFor();
  expect(await page.getByLabel('Explanation').getByRole('listitem').allTextContents()).toEqual(sentences);
  expect(await page.locator('.node.running .cut').allTextContents()).toContain(state);
  const file = inScratch('yard.replay.json', await exported());
  expect((await foecraft('why', file, 'bow', '--tick', 150)).stdout).toContain(sentences.join('\n'));
  expect(JSON.parse((await foecraft('run', file, '--json')).stdout).hash).toBe(world.hash());
});

test('sliders start with sight, and their defaults lie well inside them', async () => {
  await frames(1);
  await click('bow');
  await tab('Tune');
  const sliders = page.getByRole('tabpanel').getByRole('slider');
  await sliders.first().waitFor();
  const all = await sliders.evaluateAll((inputs) => inputs.map((each) => [each.ariaLabel, each.value / each.max]));
  expect(all[0][0]).toMatch(/^sight/);
  expect(all.filter(([, share]) => share > 0 && share < 0.02)).toEqual([]);
});

test('watching never changes the hash', async () => {
  await tab('Overlays');
  for (const name of ['Flow', 'Tiles']) await page.getByLabel(name).first().check();
  for (const name of ['eye', 'porter', 'hero']) {
    await click(name);
    for (const name of ['Tune', 'Time', 'Inspect']) {
      await tab(name);
      await frames(20);
    }
  }
  await exported();
  expect(await page.evaluate('world.hash()')).toBe(run(makeGame(), 180).hash());
});

test('pause stops the game, step runs one tick, and closing lets it go on', async () => {
  await frames(10);
  await button('Pause').click();
  await frames(10);
  await button('Step').click();
  await frames(10);
  expect(await page.evaluate('world.tick')).toBe(11);
  await page.keyboard.press('Backquote');
  await frames(10);
  await button('Debug').waitFor();
  await page.evaluate('debug.unmount(); runFrames(10)');
  expect(await page.evaluate('[world.tick, document.querySelector("foecraft-debugger")]')).toEqual([31, null]);
});

test('with recordWhileClosed off, it records only while it is open', async () => {
  await page.evaluate('debug.unmount(); debug = mount({ open: false, recordWhileClosed: false }); runFrames(10)');
  expect(await page.evaluate('debug.timeline')).toBeUndefined();
  await button('Debug').click();
  await frames(5);
  expect(await page.evaluate('[debug.timeline.firstTick, debug.timeline.lastTick]')).toEqual([10, 15]);
  await button('Close the debugger').click();
  expect(await page.evaluate('debug.timeline')).toBeUndefined();
});

test('a cone is painted where the camera of the game puts it, and names stay text', async () => {
  await frames(1);
  await click(HOSTILE_NAME);
  await page.getByRole('heading', { name: HOSTILE_NAME }).waitFor();
  expect(await page.locator('img').count()).toBe(0);
  await frames(1);
  const picture = await screenshot(page);
  const greenAt = async (point) => {
    const { x, y } = await placeOf(point);
    return picture.data[4 * (Math.round(y) * picture.width + Math.round(x)) + 1];
  };
  expect(await greenAt('{ x: 100, y: 172 }')).toBeGreaterThan(0x20 + 20);
  expect(await greenAt('{ x: 160, y: 164 }')).toBe(0x20);
});

test('a dropped replay of another level plays to its end while the game waits untouched', async () => {
  const other = busyWorld();
  const timeline = createTimeline(other);
  run(other, 45);
  await frames(10);
  await drop('bug.json', timeline.exportReplay());
  await page.getByText('tick 45', { exact: true }).waitFor();
  await button('Play').waitFor();
  await frames(10);
  expect(openReplay(await exported()).hash).toBe(other.hash());
  await button('Back to the game').click();
  await frames(10);
  expect(await page.evaluate('world.hash()')).toBe(run(makeGame(), 20).hash());
});

test('a dropped file that is no replay gets a message, and the game goes on', async () => {
  await drop('notes.json', '{"format": 1}');
  await page.getByRole('alert').getByText('notes.json is not a Foecraft replay').waitFor();
  await frames(3);
  expect(await page.evaluate('world.tick')).toBe(3);
});

test('the panels stand clear of a small game, and the overlay stays its size', async () => {
  await page.evaluate(() => Object.assign(document.querySelector('canvas').style, { width: '300px', height: '150px' }));
  await expect.poll(() => page.locator('.stage').boundingBox()).toEqual({ x: 20, y: 10, width: 300, height: 150 });
  const [panel, bar] = [await page.locator('.panel').boundingBox(), await page.locator('.bar').boundingBox()];
  expect(panel.x).toBeGreaterThanOrEqual(320);
  expect(panel.width).toBe(316);
  expect(bar.y).toBeGreaterThanOrEqual(160);
});

test('a replay stops at its end however often it is played, and after Take over the game runs past it', async () => {
  await frames(30);
  await page.evaluate(() => {
    const replay = window.openReplay(debug.timeline.exportReplay());
    debug.unmount();
    debug = mount({ replay });
  });
  const ticks = () => page.evaluate('[world.tick, debug.timeline.lastTick]');
  await frames(50);
  expect(await ticks()).toEqual([30, 30]);
  await button('Play').click();
  await frames(10);
  expect(await ticks()).toEqual([10, 30]);
  await page.keyboard.press('Backquote');
  await frames(50);
  await button('Debug (replay ended)').click();
  await button('Step').click();
  await frames(5);
  expect(await ticks()).toEqual([30, 30]);
  await scrub(20);
  await button('Take over').click();
  await button('Play').click();
  await frames(25);
  expect(await ticks()).toEqual([45, 45]);
});

test('an export holds the tuning that was done while paused', async () => {
  await frames(20);
  await button('Pause').click();
  await click('eye');
  await tab('Tune');
  await page.getByLabel('sight range').fill('40');
  const { world } = playReplay(openReplay(await exported())).runTo();
  expect(world.get(world.findEntity('eye'), Sight).range).toBe(40);
  expect(world.hash()).toBe(await page.evaluate('world.hash()'));
});

test('a mark names the dead, and a click on it goes to its very tick', async () => {
  const eye = await page.evaluate(() => {
    const [eye, bow] = [world.findEntity('eye'), world.findEntity('bow')];
    for (const entity of world.query()) if (entity !== eye && entity !== bow) world.destroyEntity(entity);
    while (world.tick < 1500) world.step();
    world.emit('bell', { source: eye, target: bow });
    world.destroyEntity(bow);
    while (world.tick < 3000) world.step();
    return eye;
  });
  await page.getByText('tick 3000', { exact: true }).waitFor();
  const { x, y, width, height } = await page.locator('.track').boundingBox();
  await page.mouse.move(x + width / 2 + 3, y + height - 4);
  await page.getByText('tick 1501: eye bell bow').waitFor();
  await page.mouse.click(x + width / 2 + 3, y + height - 4);
  expect(await page.evaluate('[world.tick, debug.selected]')).toEqual([1501, eye]);
  await page.mouse.down();
  await page.mouse.move(x + width / 4, y + height - 4);
  await page.mouse.up();
  expect(Math.abs((await page.evaluate('world.tick')) - 750)).toBeLessThan(10);
});

test.each([
  [1100, [800, 100, 1000, 580, 60, 300, 60, 40]],
  [360, [180, 120, 180, 300, 30, 580]],
])('in a game %i pixels wide the panels move off the selected entity', async (width, places) => {
  await page.setViewportSize({ width: width + 20, height: 640 });
  await page.evaluate(`document.querySelector('canvas').width = ${width}; debug.selected = world.findEntity('bow')`);
  for (let i = 0; i < places.length; i += 2) {
    const [x, y] = places.slice(i);
    await page.evaluate(`world.transform(debug.selected).setPosition(${(x - 20) / 2.1}, ${(y - 50) / 2.1})`);
    const onTop = () => page.evaluate(`document.elementFromPoint(${x + 20}, ${y + 10}).tagName`);
    await expect.poll(onTop, { timeout: 20_000 }).toBe('CANVAS');
    for (const card of ['.panel', '.bar']) expect(await page.locator(card).isVisible()).toBe(true);
  }
});

test('the keyboard goes back to the game when the speed menu closes, or on Escape in any control', async () => {
  const gameGetsKeys = async () => {
    await page.waitForFunction('document.activeElement === document.body', null, { timeout: 20_000 });
    await page.keyboard.down('ArrowRight');
    expect(await page.evaluate('[keys.has("ArrowRight"), debug.timeline.speed]')).toEqual([true, 1]);
    await page.keyboard.up('ArrowRight');
  };
  for (const key of ['Escape', 'Enter']) {
    await page.getByLabel('Speed').click();
    await page.waitForTimeout(300);
    expect(await page.getByLabel('Speed').evaluate((menu) => menu.matches(':focus'))).toBe(true);
    await page.keyboard.press(key);
    await gameGetsKeys();
  }
  await page.getByLabel('Tick', { exact: true }).press('Escape');
  await gameGetsKeys();
});

test('the overlay is painted for each tick, and not for each frame of a pause', async () => {
  const paintsInTenFrames = () =>
    page.locator('.stage').evaluate(async (canvas) => {
      let paints = 0;
      canvas.getContext('2d').clearRect = () => paints++;
      for (let i = 0; i < 10; i++) await runFrames(1);
      return paints;
    });
  expect(await paintsInTenFrames()).toBe(10);
  await button('Pause').click();
  expect(await paintsInTenFrames()).toBeLessThanOrEqual(1);
});
