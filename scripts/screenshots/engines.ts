// Makes the pictures of docs/any-engine.md: npx tsx scripts/screenshots/engines.ts
import { openExample, stopClock } from '../../test/examples/engines.ts';
import { launchBrowser, servePage } from '../../test/support/browser.ts';

const browser = await launchBrowser();
try {
  const context = await browser.newContext({ viewport: { width: 680, height: 420 } });
  await stopClock(context);
  for (const name of ['excalibur', 'kaplay']) {
    const site = await servePage(`examples/${name}/index.html`);
    const { page, errors, hold, playUntil } = await openExample(context, site.url);
    if (name === 'excalibur') {
      await hold('ArrowRight', 1000);
      await playUntil(/chase/);
    } else await context.clock.runFor(2300);
    await page.screenshot({ path: `docs/images/${name}.png`, clip: (await page.locator('canvas').boundingBox())! });
    await Promise.all([page.close(), site.close()]);
    if (errors.length > 0) throw new Error(errors.join('\n'));
  }
} finally {
  await browser.close();
}
