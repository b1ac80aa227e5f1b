import { expect, test } from 'vitest';
import { launchBrowser, openPage, serve } from '../support/browser.ts';

test("a page's console warnings count as errors in the browser tests", async () => {
  const html = `<script>console.log('fine'); console.warn('no such frame');</script>`;
  const [browser, site] = await Promise.all([launchBrowser(), serve(new Map([['/index.html', html]]))]);
  try {
    expect((await openPage(browser, site.url)).errors).toEqual([expect.stringContaining('no such frame')]);
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
});
