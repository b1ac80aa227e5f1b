import type { Browser, BrowserContext } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser, type Site, servePage } from '../support/browser.ts';
import { openExample, stopClock } from './engines.ts';

let site: Site;
let browser: Browser;
let context: BrowserContext;

beforeAll(async () => {
  [site, browser] = await Promise.all([servePage(new URL('engines-page.ts', import.meta.url)), launchBrowser()]);
  context = await browser.newContext({ viewport: { width: 660, height: 380 } });
  await stopClock(context);
  // Software WebGL would take most of the time, and these tests read no pixels.
  await context.addInitScript(() => {
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
      for (const name of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced']) prototype[name] = () => {};
    }
  });
});

afterAll(() => Promise.all([browser?.close(), site?.close()]));

const HURT = /^Health \d\d\./;

test("in Excalibur, the keys run the hero along a wall, and a guard's actor comes and strikes it", async () => {
  const { page, errors, hold, playUntil } = await openExample(context, `${site.url}?excalibur`);
  await hold('ArrowDown', 300);
  await hold('ArrowRight', 1100);
  await playUntil(HURT);
  const [hero, ...guards] = await page.evaluate('[...example.actors.values()].map(({ pos }) => [pos.x, pos.y])');
  await page.close();
  expect(hero[0]).toBeGreaterThan(100);
  expect(hero[1]).toBeCloseTo(122, 0);
  expect(Math.min(...guards.map(([x, y]) => Math.hypot(x - hero[0], y - hero[1])))).toBeLessThan(24);
  expect(errors).toEqual([]);
});

test("in KAPLAY, a key moves the hero, and the leaper's game object jumps two gaps to strike it", async () => {
  const { page, errors, hold, playUntil } = await openExample(context, `${site.url}?kaplay`);
  await hold('ArrowLeft', 300);
  await playUntil(HURT);
  const [hero, leaper] = await page.evaluate(
    "[example.player, ...example.k.get('leaper')].map(({ pos }) => [pos.x, pos.y])",
  );
  await page.close();
  expect(hero[0]).toBeCloseTo(22, 0);
  expect(leaper[0]).toBeLessThan(50);
  expect(leaper[1]).toBeCloseTo(42, 0);
  expect(errors).toEqual([]);
});
