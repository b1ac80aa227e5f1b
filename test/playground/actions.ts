// What the browser tests do in the playground's page, and read from it.
import { ticks } from './page.ts';

export const placeOf = (page, name) =>
  page.evaluate((name) => {
    const { world } = playground.run.value;
    return world.transform(world.findEntity(name)).getPosition();
  }, name);
export const countOf = (page, kind) =>
  page.evaluate((kind) => {
    const { world } = playground.run.value;
    return world.query().filter((entity) => world.kindOf(entity) === kind).length;
  }, kind);
export const stateOf = (page) =>
  page.evaluate(() => ({ tick: playground.run.value.world.tick, hash: playground.run.value.world.hash() }));
export const outcomeOf = (page) => page.evaluate(() => playground.outcome.value);
export const button = (page, name) => page.getByRole('button', { name, exact: true });

export async function hold(page, keys, count) {
  for (const key of keys) await page.keyboard.down(key);
  await ticks(page, count);
  for (const key of keys) await page.keyboard.up(key);
}

export async function restart(page) {
  await page.keyboard.press('KeyR');
  await page.waitForFunction(() => playground.run.value.world.tick === 0, null, { polling: 50 });
}

export function drop(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      playground.element.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}
