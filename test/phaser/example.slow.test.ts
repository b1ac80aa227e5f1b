// The functions given to `page.evaluate` run in the browser, with the globals of page.ts.
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { screenshot } from '../support/browser.ts';
import { usePhaser } from './stage.ts';

const usePage = usePhaser();

describe.each(['3', '4'])('the example on Phaser %s', (major) => {
  let page: Page;
  const start = (opened) => {
    page = opened;
    return page.evaluate(async () => Object.assign(window, await example()) && 0);
  };
  usePage(major, start, { viewport: { width: 960, height: 560 } });

  const press = async (key) => {
    await page.keyboard.press(key);
    await page.evaluate(() => run(0.05));
  };
  const crate = () => page.evaluate(() => [scene.walls.hasTileAt(7, 3), scene.foes.world.level.isSolid(7, 3)]);

  test('a guard sees the hero, chases round a wall, loses him and goes back', async () => {
    const seen = await page.evaluate(() => {
      const { foes, enemies, walls } = scene;
      const [guard] = enemies;
      const [events, states, trail] = [[], [], []];
      for (const type of ['spotted', 'lost']) {
        foes.on(type, (e) => e.sourceSprite === guard && e.targetSprite === scene.hero && events.push(type));
      }
      foes.on('state', ({ sourceSprite, detail }) => sourceSprite === guard && states.push(detail));
      const note = () => void trail.push({ x: guard.x, y: guard.y, state: states.at(-1) });
      walk(88, 128);
      const unseen = events.length;
      walk(168, 128, note);
      run(1, note);
      for (const [x, y] of [
        [280, 128],
        [280, 32],
        [136, 32],
        [136, 128],
        [100, 128],
        [100, 56],
      ])
        walk(x, y, note);
      // Out through a crate, and behind the block again.
      scene.input.keyboard.emit('keydown-SPACE');
      for (const [x, y] of [
        [140, 56],
        [200, 28],
        [268, 28],
        [268, 80],
      ])
        walk(x, y, note);
      run(30, () => note() || states.at(-1) === 'patrol');
      const inWall = trail.some(
        ({ x, y }) => walls.getTilesWithinWorldXY(x - 5, y - 5, 10, 10, { isColliding: true })[0],
      );
      const behindWall = trail.some(({ x, y, state }) => state === 'chase' && x > 256 && y < 112);
      return {
        version: Phaser.VERSION,
        unseen,
        events,
        states,
        inWall,
        behindWall,
        end: trail.at(-1),
        alive: scene.hero.active,
      };
    });
    expect(seen.version[0]).toBe(`${major}`);
    expect(seen).toMatchObject({ unseen: 0, alive: true, inWall: false, behindWall: true });
    expect([seen.events[0], seen.events.at(-1)]).toEqual(['spotted', 'lost']);
    expect(seen.states.join(' ')).toMatch(/suspicious chase search return .*patrol$/);
    expect(Math.hypot(seen.end.x - 168, seen.end.y - 40)).toBeLessThan(2);
  });

  test('its keys restart, hide the overlay, break a crate, save and load', async () => {
    const greenInCone = async () => {
      await page.evaluate(() => draw());
      const { data, width } = await screenshot(page);
      return data[4 * (200 * width + 340) + 1];
    };
    await press('r');
    expect(await page.locator('foecraft-debugger').count()).toBe(1);
    const lit = await greenInCone();
    await press('o');
    expect(lit - (await greenInCone())).toBeGreaterThan(10);
    await page.evaluate(() => walk(106, 56));
    await press('k');
    await press('Space');
    expect(await crate()).toEqual([false, false]);
    await press('l');
    expect(await crate()).toEqual([true, true]);
  });

  test('figures play their walk, and an arrow is drawn as an arrow', async () => {
    await press('r');
    const seen = await page.evaluate(() => {
      const tagOf = (sheet, name) => scene.cache.json.get(sheet).meta.frameTags.find((tag) => tag.name === name);
      const frames = new Set();
      run(0.5);
      run(1, () => void frames.add(Number(scene.enemies[1].frame.name)));
      scene.hero.setPosition(400, 90);
      const arrow = () => scene.children.list.find(({ texture }) => texture?.key === 'items');
      run(5, arrow);
      const [walk, { from }] = [tagOf('guard', 'walk-right'), tagOf('items', 'arrow')];
      return { frames: [...frames].map((frame) => frame - walk.from).sort(), arrow: [arrow().frame.name, `${from}`] };
    });
    expect(seen.frames).toEqual([0, 1, 2, 3]);
    expect(seen.arrow[0]).toBe(seen.arrow[1]);
  });

  test.each([
    ['is caught', () => scene.foes.world.damage(scene.foes.entityOf(scene.hero), 100)],
    ['gets away', () => void scene.hero.setPosition(440, 40)],
  ])('once the hero %s, saving keeps the earlier save', async (_, end) => {
    await press('r');
    await press('k');
    await page.evaluate(end);
    await page.evaluate(() => run(0.1));
    await press('k');
    expect(await page.evaluate(() => scene.caption.text)).toContain('not saved');
    await press('l');
    expect(await page.evaluate(() => [scene.hero.active, Math.round(scene.hero.x)])).toEqual([true, 40]);
  });

  test('rewinding in the debugger brings a broken crate back, and going on breaks it again', async () => {
    await press('r');
    await page.keyboard.press('Backquote');
    await page.evaluate(() => walk(106, 56));
    await press('Space');
    const last = await page.evaluate(() => scene.foes.world.tick);
    const seek = async (tick) => {
      await page.getByText(`tick ${await page.evaluate('scene.foes.world.tick')}`, { exact: true }).waitFor();
      await page.getByLabel('Tick', { exact: true }).fill(`${tick}`);
      await page.evaluate(() => run(0.05));
      return crate();
    };
    expect(await crate()).toEqual([false, false]);
    expect(await seek(last - 20)).toEqual([true, true]);
    expect(await seek(last)).toEqual([false, false]);
  });
});
