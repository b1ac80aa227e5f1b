import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { build } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { sourceAliases } from '../../scripts/source-aliases.ts';
import { launchBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { hashScenes } from './engines-entry.ts';

const TICKS = 480;
const file = scratchFolder();
const paths = readdirSync('scenes', { recursive: true }).filter((path) => /^[^/]*\.(json|tmj)$|\.tsj$/.test(path));
const files = Object.fromEntries(paths.map((path) => [path, readFileSync(`scenes/${path}`, 'latin1')]));

// The bare shells of JavaScriptCore and SpiderMonkey lack this part of the web platform.
const SHIM = `globalThis.TextDecoder ??= class {
  decode(bytes) { return decodeURIComponent(escape(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))); }
};`;

let expected = {};
let bundle = '';
const call = `Engines.hashScenes(${JSON.stringify(files)}, ${TICKS})`;

beforeAll(async () => {
  const lib = { entry: 'test/release/engines-entry.ts', name: 'Engines', formats: ['iife'] };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: sourceAliases },
    build: { lib, write: false, minify: true, target: 'es2022' },
  });
  bundle = output[0].code;
  expected = JSON.parse(await hashScenes(files, TICKS));
});

test('in Node, from the source, each scene has one hash on both kinds of kernel', () => {
  expect(Object.keys(expected)).toEqual(paths.filter((path) => !path.includes('/')));
  for (const hashes of Object.values(expected))
    expect(hashes).toEqual({ simd: expect.any(String), scalar: hashes.simd });
});

test.each([
  ['Node', process.execPath],
  ['JavaScriptCore', 'jsc'],
  ['SpiderMonkey', 'js102'],
])('the minified bundle gives those hashes in %s', async (name, shell) => {
  const script = `${SHIM}\n${bundle}\nconst say = globalThis.print ?? console.log;\n${call}.then(say, (error) => say(error + error.stack));`;
  const { stdout } = await promisify(execFile)(shell, [file(`${name}.js`, script)]);
  expect(stdout).toMatch(/^{/);
  expect(JSON.parse(stdout)).toEqual(expected);
});

test('the minified bundle gives those hashes in Chromium', async () => {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: bundle });
    expect(JSON.parse(await page.evaluate(call))).toEqual(expected);
  } finally {
    await browser.close();
  }
});
