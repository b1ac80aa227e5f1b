// Makes the picture of docs/phaser.md: npx tsx scripts/screenshots/phaser.ts
import { fileURLToPath } from 'node:url';
import { servePhaser } from '../../test/phaser/site.ts';
import { launchBrowser, openPage } from '../../test/support/browser.ts';

const [browser, site] = [await launchBrowser(), await servePhaser()];
try {
  const { page, errors } = await openPage(browser, `${site.url}4.html`, { viewport: { width: 960, height: 560 } });
  await page.evaluate(`(async () => {
    const { walk, run, draw } = await example();
    walk(88, 128);
    walk(168, 128);
    run(1);
    walk(280, 128);
    walk(280, 56);
    draw();
    draw();
  })()`);
  await page.screenshot({ path: fileURLToPath(new URL('../../docs/images/phaser.png', import.meta.url)) });
  if (errors.length > 0) throw new Error(errors.join('\n'));
} finally {
  await browser.close();
  await site.close();
}
