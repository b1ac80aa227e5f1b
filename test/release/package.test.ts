import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { recordGame } from '../playground/recordings.ts';
import { launchBrowser, openPage, serve } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';

const file = scratchFolder();
const run = async (cwd, command, ...words) => (await promisify(execFile)(command, words, { cwd })).stdout;
const install = (home, ...packages) =>
  run(home, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages);

let tarball = '';
beforeAll(async () => {
  // The checkout is built already, and other tests are reading that build, so pack a copy with no scripts.
  const { scripts, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of ['dist', 'scenes', 'README.md', 'LICENSE'])
    cpSync(path, file(`packed/${path}`), { recursive: true });
  file('packed/package.json', manifest);
  tarball = file(`packed/${(await run(file('packed'), 'npm', 'pack', '--silent')).trim()}`);
});

// The package is ES modules only, which Node can `require` from 20.19 on.
test('publint and attw find nothing wrong, under node10 too', async () => {
  expect(await run('.', 'npx', 'publint', 'run', tarball, '--strict')).toContain('All good');
  expect(await run('.', 'npx', 'attw', tarball, '--ignore-rules', 'cjs-resolves-to-esm')).toContain(
    '"foecraft/formats"',
  );
});

describe.each([
  ['npm pack', () => tarball],
  ['a git URL', () => `git+${pathToFileURL(resolve('.'))}`],
])('installed from %s', (source, specifier) => {
  const home = file(source.replaceAll(' ', '-'));
  const bin = join(home, 'node_modules/.bin/foecraft');
  const scene = 'node_modules/foecraft/scenes/courtyard.json';

  beforeAll(async () => {
    mkdirSync(home);
    writeFileSync(join(home, 'package.json'), '{ "type": "module", "private": true }');
    await install(home, specifier());
  });

  test('it has the script-tag build', () => {
    expect(readFileSync(join(home, 'node_modules/foecraft/dist/foecraft.min.js'), 'utf8')).toContain(
      'globalThis.Foecraft=',
    );
  });

  test('it brings no engine with it', () => {
    expect(['foecraft', 'phaser', 'pixi.js'].filter((name) => existsSync(join(home, 'node_modules', name)))).toEqual([
      'foecraft',
    ]);
  });

  test("the library and run agree, on SIMD kernels, with a game's own enemy", async () => {
    writeFileSync(
      join(home, 'game.js'),
      `import { defineKind } from 'foecraft'; export const enemies = [defineKind('statue')];`,
    );
    const script = `
      for (const entry of ['input', 'sprite', 'debug', 'analysis', 'bestiary']) await import('foecraft/' + entry);
      const { worldFromScene } = await import('foecraft/formats');
      const { readScene } = await import('foecraft/node');
      const world = worldFromScene(await readScene('${scene}'));
      for (let tick = 0; tick < 99; tick++) world.step();
      console.log(world.hash());`;
    const hash = (await run(home, process.execPath, '--input-type=module', '-e', script)).trim();
    const report = await run(home, bin, 'run', scene, '--ticks', '99', '--json', '--game', 'game.js');
    expect(JSON.parse(report)).toMatchObject({ kernels: 'simd', hash });
  });

  test.each(['stealth', 'dungeon', 'shooter', 'horde'] as const)(
    'a replay of the %s game needs no --game',
    async (game) => {
      const { text, hash, name } = await recordGame(game);
      writeFileSync(join(home, 'game.replay.json'), text);
      expect(JSON.parse(await run(home, bin, 'run', 'game.replay.json', '--json')).hash).toBe(hash);
      expect(JSON.parse(await run(home, bin, 'why', 'game.replay.json', name, '--json')).name).toBe(name);
    },
  );

  test.each([['play'], ['edit', 'new.tmj']])('%s serves a page that draws without errors', async (...words) => {
    const server = spawn(bin, [...words, '--no-open', '--port', '0'], { cwd: home });
    const browser = await launchBrowser();
    try {
      const url = String(await once(server.stdout, 'data')).trim();
      expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\//);
      const { page, errors } = await openPage(browser, url);
      await page.waitForSelector('canvas');
      await page.waitForLoadState('networkidle');
      expect(errors).toEqual([]);
    } finally {
      await browser.close();
      server.kill();
    }
  });
});

describe('in a game with old engines and tools', () => {
  const home = file('old');
  const OLD = { 'pixi.js': '7.4.2', phaser: '3.55.2', preact: '10.25.0', esbuild: '0.17.19' };

  beforeAll(async () => {
    mkdirSync(home);
    file('old/package.json', { private: true, dependencies: OLD });
    await install(home);
    await install(home, tarball);
  });

  test('the debugger works, and each adapter names the versions that it supports', async () => {
    const contents = `
      import { createWorld } from 'foecraft';
      import { mountDebugger } from 'foecraft/debugger';
      import { FoecraftPlugin } from 'foecraft/phaser';
      import { AlarmFilter, createRenderer } from 'foecraft/pixi';
      import Phaser from 'phaser';
      const refusal = async (action) => { try { await action(); } catch (error) { return error.message; } };
      window.world = createWorld();
      mountDebugger(world, { over: document.body, toScreen: (point) => point });
      const options = { type: Phaser.CANVAS, banner: false, audio: { noAudio: true } };
      const scene = new Promise((made) => new Phaser.Game({ ...options, scene: { create() { made(this); } } }));
      window.refusals = Promise.all([
        refusal(() => createRenderer({ parent: document.body })),
        refusal(() => new AlarmFilter()),
        refusal(async () => new FoecraftPlugin(await scene)),
      ]);`;
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: home },
      bundle: true,
      write: false,
      logLevel: 'error',
    });
    const html = '<!doctype html><meta charset="utf-8"><body style="height:100vh"><script src="game.js"></script>';
    const site = await serve(new Map(Object.entries({ '/index.html': html, '/game.js': outputFiles[0].text })));
    const browser = await launchBrowser();
    try {
      const { page, errors } = await openPage(browser, site.url, { viewport: { width: 1140, height: 640 } });
      // Phaser 3.55 reads a canvas back as it loads, and Chromium warns of that.
      const ours = () => errors.filter((error) => !error.includes('willReadFrequently'));
      expect(ours()).toEqual([]);
      const pixi = expect.stringContaining('PixiJS 8.7 or a later 8.x, but this is 7.4.2');
      const phaser = expect.stringContaining('Phaser 3.60 to 4.x, but this is 3.55.2');
      expect(await page.evaluate('refusals')).toEqual([pixi, pixi, phaser]);
      await page.evaluate('world.step(), world.step()');
      await page.getByText('tick 2', { exact: true }).waitFor({ timeout: 20_000 });
      expect(ours()).toEqual([]);
    } finally {
      await Promise.all([browser.close(), site.close()]);
    }
  });

  test('--game names the esbuild that it needs', async () => {
    file('old/game.ts', 'export const enemies = [];');
    const words = ['run', 'node_modules/foecraft/scenes/courtyard.json', '--game', 'game.ts'];
    await expect(run(home, 'node_modules/.bin/foecraft', ...words)).rejects.toThrow('0.18 or later');
  });
});

describe('in a CommonJS project', () => {
  const home = file('commonjs');
  const body = `
    const world = createWorld();
    const guard = world.spawn('guard', { x: 0, y: 0 });
    world.step();
    const copy = createWorld();
    loadWorld(copy, saveWorld(world));`;
  const imports = `import { createWorld } from 'foecraft'; import { loadWorld, saveWorld } from 'foecraft/formats';`;
  const jest = (flags, ...words) =>
    run(home, process.execPath, ...flags, 'node_modules/jest/bin/jest.js', '--json', ...words);
  const spec = `${imports} test('a save', () => { ${body} expect(copy.kindOf(guard)).toBe('guard'); });`;

  beforeAll(async () => {
    mkdirSync(home);
    file('commonjs/package.json', { private: true });
    await install(home, tarball, 'jest@30', '@babel/preset-env@7', 'typescript@5');
  });

  test('TypeScript finds every entry under node10, and Node runs what it writes', async () => {
    file('commonjs/main.ts', `${imports} ${body} console.log(copy.kindOf(guard));`);
    const options = '--strict --skipLibCheck --target es2022 --module commonjs --moduleResolution node10';
    await run(home, 'npx', 'tsc', ...options.split(' '), 'main.ts');
    expect(await run(home, process.execPath, 'main.js')).toBe('guard\n');
  });

  test('Jest runs it as ES modules', async () => {
    file('commonjs/native.test.mjs', spec);
    expect(JSON.parse(await jest(['--experimental-vm-modules'], 'native')).numPassedTests).toBe(1);
  });

  test('Jest runs it through Babel, with the settings in the manual', async () => {
    const manual = readFileSync('docs/installing.md', 'utf8');
    file('commonjs/jest.config.js', /```js\n(\/\/ jest\.config\.js.*?)```/s.exec(manual)[1]);
    file('commonjs/babel.test.js', spec);
    expect(JSON.parse(await jest([], 'babel.test')).numPassedTests).toBe(1);
  });
});
