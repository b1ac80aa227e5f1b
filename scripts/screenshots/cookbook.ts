// Makes the pictures of docs/cookbook.md from its own recipes: npx tsx scripts/screenshots/cookbook.ts
import { readRecipes } from '../../test/bestiary/recipes.ts';
import { launchBrowser, openPage, servePage } from '../../test/support/browser.ts';

/** The event after which each picture is taken, and how many seconds after. By default it is late in the first wind-up. */
const MOMENTS: Readonly<Record<string, readonly [string, number]>> = {
  healer: ['healed', 1.2],
  summoner: ['summoned', 0.3],
  splitter: ['dropped', 0.3],
  critter: ['state flee', 0.7],
  companion: ['state fight', 0.5],
  warlord: ['fired', 1],
  leash: ['state leashed', 1.8],
  taunt: ['windup', 0.5],
  wave: ['wave', 1.4],
  'tower-defence': ['status', 1.9],
};

const [browser, site] = [await launchBrowser(), await servePage('scripts/screenshots/cookbook-page.ts')];
try {
  const { page, errors } = await openPage(browser, site.url, { viewport: { width: 512, height: 256 } });
  await page.waitForFunction('window.draw');
  for (const [name, code] of readRecipes()) {
    await page.evaluate(`draw(...${JSON.stringify([code, ...(MOMENTS[name] ?? ['windup', 0.4])])})`);
    await page.screenshot({ path: `docs/images/cookbook/${name}.png` });
  }
  if (errors.length > 0) throw new Error(errors.join('\n'));
} finally {
  await browser.close();
  await site.close();
}
