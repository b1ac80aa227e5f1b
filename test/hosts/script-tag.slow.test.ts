import { readFileSync } from 'node:fs';
import * as foecraft from 'foecraft';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bundleScriptTag } from '../../scripts/script-tag.ts';
import { launchBrowser, openPage, type Site, serve } from '../support/browser.ts';

const tag = (src) => `<script src="${src}"></script>`;
const PAGES = {
  '/manual.html': /```html\n(.*?)```/s.exec(readFileSync('docs/installing.md', 'utf8'))[1],
  '/pixi.html': tag('foecraft.min.js') + tag('pixi/pixi.min.js'),
  '/phaser.html': tag('phaser/phaser.min.js') + tag('foecraft.min.js'),
};

let browser: Browser;
let site: Site;
beforeAll(async () => {
  const files = new Map(Object.entries(PAGES).map(([path, body]) => [path, `<!doctype html><body>${body}`]));
  files.set('/foecraft.min.js', await bundleScriptTag());
  const folders = { '/pixi/': 'node_modules/pixi.js/dist', '/phaser/': 'node_modules/phaser/dist' };
  [browser, site] = await Promise.all([launchBrowser(), serve(files, folders)]);
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));

async function inPage(name, work) {
  const { page, errors } = await openPage(browser, `${site.url}${name}.html`);
  const result = await page.evaluate(work);
  await page.close();
  expect(errors).toEqual([]);
  return result;
}

test("the manual's page runs with no engine, and gives the same bytes as the modules", async () => {
  const seen = await inPage('manual', async () => ({
    hash: world.hash(),
    text: document.body.lastChild.textContent,
    names: Object.keys(Foecraft),
    pixi: await (async () => Foecraft.pixi)().catch(({ message }) => message),
  }));
  const world = foecraft.createWorld();
  world.spawn('player', { x: 60, y: 0 });
  world.spawn('guard', { x: 0, y: 0 });
  for (let tick = 0; tick < 120; tick++) world.step();
  expect(seen).toMatchObject({ hash: world.hash(), pixi: expect.stringContaining('pixi.min.js') });
  expect(seen.text).toMatch(/chas/);
  expect(seen.names).toEqual(expect.arrayContaining([...Object.keys(foecraft), 'formats', 'input', 'debugger']));
});

test('the renderer draws with the global PixiJS', async () => {
  const pixel = await inPage('pixi', async () => {
    const renderer = await Foecraft.pixi.createRenderer({
      parent: document.body,
      mode: 'direct',
      background: 0xff0000,
    });
    const world = Foecraft.createWorld();
    world.spawn('guard', { x: 0, y: 0 });
    renderer.render(world);
    const context = new OffscreenCanvas(1, 2).getContext('2d');
    context.drawImage(renderer.canvas, 0, 0);
    context.drawImage(renderer.canvas, renderer.width >> 1, renderer.height >> 1, 1, 1, 0, 1, 1, 1);
    return [...new Uint32Array(context.getImageData(0, 0, 1, 2).data.buffer)];
  });
  expect(pixel[0]).toBe(0xff0000ff);
  expect(pixel[1]).not.toBe(pixel[0]);
});

test('the plugin walks a sprite of the global Phaser', async () => {
  const x = await inPage('phaser', () => {
    const options = { type: Phaser.CANVAS, banner: false, audio: { noAudio: true } };
    return new Promise((arrived) => {
      function create() {
        const foes = new Foecraft.phaser.FoecraftPlugin(this).start();
        const walker = foes.add(this.add.rectangle(0, 0, 8, 8), 'walker', { goal: [10, 0] });
        foes.on('arrived', () => arrived(foes.world.transform(walker).getPosition().x));
      }
      new Phaser.Game({ ...options, scene: { create } });
    });
  });
  expect(x).toBeCloseTo(10, 1);
});
