import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { recordGame } from '../playground/recordings.ts';
import { launchBrowser, openPage } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';

const file = scratchFolder();
const run = async (cwd, command, ...words) => (await promisify(execFile)(command, words, { cwd })).stdout;

let tarball = '';
beforeAll(async () => {
  // The checkout is built already, and other tests are reading that build, so pack a copy with no scripts.
  const { scripts, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of ['dist', 'scenes', 'README.md', 'LICENSE'])
    cpSync(path, file(`packed/${path}`), { recursive: true });
  file('packed/package.json', manifest);
  tarball = file(`packed/${(await run(file('packed'), 'npm', 'pack', '--silent')).trim()}`);
});

test('publint and attw find nothing wrong', async () => {
  expect(await run('.', 'npx', 'publint', 'run', tarball, '--strict')).toContain('All good');
  expect(await run('.', 'npx', 'attw', tarball, '--profile', 'esm-only')).toContain('"foecraft/formats"');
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
    await run(home, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', specifier());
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
      for (const entry of ['input', 'sprite', 'debug', 'analysis']) await import('foecraft/' + entry);
      const { worldFromScene } = await import('foecraft/formats');
      const { readScene } = await import('foecraft/node');
      const world = worldFromScene(await readScene('${scene}'));
      for (let tick = 0; tick < 99; tick++) world.step();
      console.log(world.hash());`;
    const hash = (await run(home, process.execPath, '--input-type=module', '-e', script)).trim();
    const report = await run(home, bin, 'run', scene, '--ticks', '99', '--json', '--game', 'game.js');
    expect(JSON.parse(report)).toMatchObject({ kernels: 'simd', hash });
  });

  test.each(['stealth', 'shooter', 'horde'] as const)('a replay of the %s game needs no --game', async (game) => {
    const { text, hash, name } = await recordGame(game);
    writeFileSync(join(home, 'game.replay.json'), text);
    expect(JSON.parse(await run(home, bin, 'run', 'game.replay.json', '--json')).hash).toBe(hash);
    expect(JSON.parse(await run(home, bin, 'why', 'game.replay.json', name, '--json')).name).toBe(name);
  });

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
