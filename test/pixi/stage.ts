import type { Browser, Page } from 'playwright-core';
import type { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchBrowser, type OpenPage, openPage, type Site, servePage } from '../support/browser.ts';

/** The installed packages at each end of the supported range. `FOECRAFT_PIXI` names others, separated by commas. */
export const PIXI_PACKAGES = process.env.FOECRAFT_PIXI?.split(',') ?? ['pixi-oldest', 'pixi.js'];

/** Starts a browser for a suite, and returns a way to open pages. A console error or warning fails the test. */
export function usePages(folders: Record<string, string> = {}, pixi = 'pixi.js') {
  let browser: Browser;
  let site: Site;
  const opened: OpenPage[] = [];
  beforeAll(async () => {
    [browser, site] = await Promise.all([
      launchBrowser(),
      servePage('test/pixi/page.ts', folders, { 'pixi.js': pixi }),
    ]);
  });
  afterEach(async () => {
    const pages = opened.splice(0);
    await Promise.all(pages.map(({ page }) => page.close()));
    expect(pages.flatMap(({ errors }) => errors.filter((error) => !error.includes('404')))).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));
  return async (width: number, height: number, options: Parameters<typeof openPage>[2] = {}): Promise<Page> => {
    const open = await openPage(browser, site.url, { viewport: { width, height }, ...options });
    opened.push(open);
    return open.page;
  };
}

/** A screenshot's colour at a pixel, as 0xRRGGBB. */
export function colorAt({ data, width }: PNG, x: number, y: number): number {
  return data.readUIntBE(4 * (y * width + x), 3);
}
