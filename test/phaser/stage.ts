import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchBrowser, openPage, type Site } from '../support/browser.ts';
import { servePhaser } from './site.ts';

/** Starts a browser for a test file. What it returns gives a suite one page, where an error or warning fails a test. */
export function usePhaser() {
  let browser: Browser;
  let site: Site;
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchBrowser(), servePhaser()]);
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));
  return (version: string, onOpen: (page: Page) => unknown, options: Parameters<typeof openPage>[2] = {}): void => {
    let page: Page;
    let errors: string[];
    beforeAll(async () => {
      ({ page, errors } = await openPage(browser, `${site.url}${version}.html`, options));
      await onOpen(page);
    });
    afterEach(() => expect(errors.splice(0)).toEqual([]));
    afterAll(() => page.close());
  };
}
