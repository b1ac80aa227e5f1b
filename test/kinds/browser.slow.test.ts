import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Browser } from 'playwright-core';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { sourceAliases } from '../../scripts/source-aliases.ts';
import { Driver, tile } from '../editor/driver.ts';
import { room } from '../enemies/stage.ts';
import { button } from '../playground/actions.ts';
import { openGame, shown, ticks } from '../playground/page.ts';
import { serveApps } from '../support/apps.ts';
import { launchBrowser, openPage } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';

const file = scratchFolder();
const SOON = { timeout: 30_000 };
let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function play(id: string, options = {}) {
  const server = await serveApps(options);
  const permissions = ['clipboard-read', 'clipboard-write'];
  const { page, errors } = await openGame(browser, server.url, id, {
    viewport: { width: 1200, height: 700 },
    permissions,
  });
  onTestFinished(async () => {
    await page.close();
    await server.close();
    expect(errors).toEqual([]);
  });
  const read = (name: string, component: string) =>
    page.evaluate(`(async () => {
      const { world } = playground.run.value;
      return world.get(world.findEntity('${name}'), (await import('/library/index.js')).${component});
    })()`);
  return { page, read };
}

test('tune, restart, save to the file, reload the page: the value holds, and the file is watched', async () => {
  const text = `{
  // Mind the goblin.
  "kinds": { "goblin": { "extends": "guard", "health": 30 } },
  "level": { "rows": ${JSON.stringify(room(20, 10))} },
  "entities": [{ "kind": "goblin", "x": 200, "y": 80 }, { "kind": "player", "x": 40, "y": 80 }],
}`;
  const scene = file('cave.json', text);
  const { page, read } = await play('file', { file: scene });
  const range = async () => (await read('goblin', 'Sight')).range;
  const showSliders = async () => {
    await page.evaluate(() => {
      const { debug, world } = playground.run.value!;
      Object.assign(debug, { open: true, selected: world.findEntity('goblin') });
    });
    await ticks(page, 2);
    await page.getByRole('tab', { name: 'Tune' }).click();
  };
  await showSliders();
  await page.getByLabel('sight range').fill('90');
  await page.keyboard.press('Escape');
  await page.keyboard.press('KeyR');
  await expect.poll(() => page.evaluate(() => playground.run.value!.world.tick), SOON).toBe(0);
  await shown(page, 'file');
  expect(await range()).toBe(90);
  await showSliders();
  await button(page, 'Copy definition').click();
  await page.getByText('Copied').waitFor();
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).kinds.goblin.sight).toEqual({
    range: 90,
  });
  await button(page, 'Save to file').click();
  await page.getByText('Saved to cave.json').waitFor();
  const saved = text.replace('"health": 30', '"health": 30, "sight": { "range": 90 }');
  expect(readFileSync(scene, 'utf8')).toBe(saved);
  await page.reload();
  await shown(page, 'file');
  expect(await range()).toBe(90);

  await ticks(page, 5);
  writeFileSync(scene, saved.replace('"range": 90', '"range": -1'));
  await page.getByText(/line 3, kind "goblin", "sight.range"/).waitFor();
  expect(await range()).toBe(90);
  writeFileSync(scene, saved.replace('"range": 90', '"range": 55'));
  await expect.poll(range, SOON).toBe(55);
  expect(await page.evaluate(() => [playground.run.value!.world.tick, playground.notes.value])).toEqual([5, []]);
});

test('a TypeScript game with a component of its own is reloaded too', async () => {
  const source = (health: number) => `
    import { defineAction, defineComponent, defineEnemy } from 'foecraft';
    const Naps = defineComponent('Naps', { count: 'i32' });
    const nap = defineAction('nap${health}', { tick: (agent) => (agent.set(Naps, 'count', 1), 'running') });
    export const components = [Naps];
    export const enemies = [defineEnemy('cat', { health: ${health}, brain: nap, components: () => [Naps()] })];`;
  const game = file('game.ts', source(5));
  const { page, read } = await play('file', {
    file: file('mat.json', { entities: [{ kind: 'cat', x: 0, y: 0 }] }),
    game,
  });
  await ticks(page, 2);
  writeFileSync(game, source(6));
  await expect.poll(async () => (await read('cat', 'Health')).max, SOON).toBe(6);
  await ticks(page, 2);
  expect(await page.evaluate(() => playground.notes.value)).toEqual([]);
});

test("the Bestiary page's arena follows the definition beside it, which can be copied", async () => {
  const { page, read } = await play('bestiary');
  await ticks(page, 45);
  const definition = page.getByLabel('Definition');
  const changed = (await definition.inputValue()).replace(/"health": \d+/, '"health": 777');
  await definition.fill(changed);
  expect((await read('charger', 'Health')).max).toBe(777);
  await button(page, 'Copy definition').click();
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(changed);
  await definition.press('r');
  await page.getByText(/charger\.json, line/).waitFor();
  expect(await page.evaluate(() => playground.run.value!.world.tick)).toBe(45);
  await button(page, 'healer').click();
  await expect.poll(() => page.evaluate(() => playground.run.value!.world.findEntity('healer')), SOON).toBeTruthy();
});

test("the editor places beasts and data kinds, edits their attacks, and watches the kinds' file", async () => {
  const kinds = { ogre: { extends: 'guard', attacks: { slam: { shape: 'circle', damage: 30 } } } };
  const [game, level] = [file('foes.json', { kinds }), file('level.tmj')];
  const editor = await Driver.open(browser, { file: level, game });
  onTestFinished(editor.close);
  const { page } = editor;
  await editor.type('Width', '32');
  await editor.place('charger', tile(5, 5));
  await editor.place('ogre', tile(9, 5));
  for (const [group, key] of [
    ['melee', 'melee.damage'],
    ['attacks.slam', 'attacks.slam.windUp'],
  ]) {
    await page.getByText(group!, { exact: true }).click();
    await editor.type(key!, '2');
  }
  await editor.save();
  const objects = JSON.parse(readFileSync(level, 'utf8')).layers.flatMap((layer) => layer.objects ?? []);
  expect(objects.map(({ type }) => type)).toEqual(['foecraft:charger', 'ogre']);
  expect(objects[1].properties.map(({ name }) => name)).toEqual(['melee.damage', 'attacks.slam.windUp']);
  writeFileSync(game, JSON.stringify({ kinds: { ...kinds, imp: { extends: 'bomber' } } }));
  await button(page, 'imp').waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), editor.button('Export as Tiled types')]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).map(({ name }) => name)).toContain('imp');
  expect(editor.errors).toEqual([]);
});

test("the Phaser example takes a change to its enemies through Vite's hot reload", async () => {
  const id = `${resolve('examples/phaser/enemies.json')}?raw`;
  let text = readFileSync('examples/phaser/enemies.json', 'utf8');
  const server = await createServer({
    root: 'examples/phaser',
    configFile: false,
    logLevel: 'error',
    cacheDir: file('vite'),
    optimizeDeps: { noDiscovery: true },
    resolve: {
      alias: [
        ...sourceAliases,
        { find: /^phaser$/, replacement: resolve('node_modules/phaser/dist/phaser.esm.min.js') },
      ],
    },
    server: { host: '127.0.0.1', port: 0, watch: null, fs: { strict: false } },
    // It stands in for the file, which a test must not change.
    plugins: [
      {
        name: 'edited',
        enforce: 'pre',
        load: (asked) => (asked === id ? `export default ${JSON.stringify(text)}` : null),
      },
    ],
  });
  await server.listen();
  const { page } = await openPage(browser, server.resolvedUrls!.local[0]!, { viewport: { width: 240, height: 140 } });
  onTestFinished(() => page.close().then(() => server.close()));
  await page.evaluate(`import('/main.ts').then(({ game }) => void (window.game = game))`);
  await page.waitForFunction('game.scene.scenes[0]?.foes');
  await page.evaluate('game.loop.stop(); window.world = game.scene.scenes[0].foes.world; 0');
  const reach = () =>
    page.evaluate(
      `world.kinds.find(({ name }) => name === 'guard').defaults.sight.range + ' ' + world.sightCone(world.findEntity('guard')).every(({ y }) => y < 71)`,
    );
  expect(await reach()).toBe('120 false');
  text = text.replace('120', '20');
  await server.reloadModule(server.moduleGraph.getModuleById(id)!);
  await expect.poll(reach, SOON).toBe('20 true');
});
