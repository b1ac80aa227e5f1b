import { expect, test } from 'vitest';
import { launchBrowser, openPage, servePage } from '../support/browser.ts';

test('the debugger mounts, follows a world and pauses it on the oldest Preact that it accepts', async () => {
  const [browser, site] = await Promise.all([
    launchBrowser(),
    servePage('test/debugger/page.ts', {}, { preact: 'preact-oldest' }),
  ]);
  try {
    const { page, errors } = await openPage(browser, site.url, { viewport: { width: 1140, height: 640 } });
    await page.evaluate('runFrames(20)');
    await page.getByText('tick 20', { exact: true }).waitFor();
    await page.getByRole('button', { name: 'Pause', exact: true }).click();
    expect(await page.evaluate('runFrames(20), world.tick')).toBe(20);
    await page.getByLabel('Tick', { exact: true }).fill('5');
    await page.getByText('tick 5', { exact: true }).waitFor();
    expect(errors).toEqual([]);
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
});
