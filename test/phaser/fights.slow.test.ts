// Knockback, statuses and the bestiary in Phaser.
// The functions given to `page.evaluate` run in the browser, with the globals of page.ts.
import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { VERSIONS } from './site.ts';
import { usePhaser } from './stage.ts';

const usePage = usePhaser();

/** The manual's charger and sword, as the JavaScript of one function. */
const block = /## Knockback[\s\S]*?```ts\n([\s\S]*?)```/.exec(readFileSync('docs/phaser.md', 'utf8'))![1]!;
const addCharger = transformSync(block.replace(/^import .*\n/gm, ''), { loader: 'ts' }).code;

describe.each(VERSIONS)('on Phaser %s', (version) => {
  let page: Page;
  usePage(version, (opened) => (page = opened));

  test.each([60, 144])(
    "the manual's charger throws the hero, is stunned by a wall and is knocked back (%i frames a second)",
    async (fps) => {
      const result = await page.evaluate(
        async ([code, fps]) => {
          const { scene, walls, figure, run } = await room(() => {});
          scene.textures.exists('charger') || scene.textures.createCanvas('charger', 14, 14);
          const hero = figure(270, 64);
          scene.events.on('update', () => hero.setVelocity(0, 0));
          const foes = new Function('charger', `${code}; return addCharger;`)(bestiary.charger)(scene, walls, hero);
          const boar = foes.spriteOf(foes.world.query().find((entity) => foes.world.kindOf(entity) === 'charger'));
          const log = [];
          for (const type of ['windup', 'damaged', 'bumped', 'status']) {
            foes.on(type, ({ sourceSprite, targetSprite }) =>
              log.push([type, (targetSprite ?? sourceSprite) === boar]),
            );
          }
          run(5, () => log.some(([type]) => type === 'status'), fps);
          run(0.2, undefined, fps);
          const [thrownTo, stunnedAt] = [hero.x, boar.x];
          hero.body.reset(boar.x, boar.y - 20);
          run(0.1, () => void hero.setVelocity(0, 1), fps);
          const before = boar.y;
          foes.world.transform(foes.entityOf(hero)).setHeading(0, 1);
          scene.input.keyboard.emit('keydown-SPACE');
          run(0.6, undefined, fps);
          return { log, thrownTo, stunnedAt, knocked: boar.y - before };
        },
        [addCharger, fps],
      );
      expect(result.log).toEqual([
        ['windup', false],
        ['damaged', false],
        ['bumped', false],
        ['bumped', true],
        ['status', true],
        ['windup', false],
        ['damaged', true],
      ]);
      expect(result.thrownTo).toBeCloseTo(298, 0);
      expect(result.stunnedAt).toBeCloseTo(297, 0);
      expect(result.knocked).toBeCloseTo(24, 0);
    },
  );

  test("a push, a slow, a stun and a teleport reach the game's own player, which keeps its velocity", async () => {
    const moves = await page.evaluate(async () => {
      const { foes, walls, figure, run } = await room(() => {});
      const hero = figure(30, 40).setVelocity(20, 0);
      const entity = foes.start({ walls }).add(hero, 'player');
      const { world } = foes;
      const over = (seconds, act) => {
        run(0.1);
        const { x, y } = hero;
        act();
        run(seconds);
        return [hero.x - x, hero.y - y, hero.body.velocity.x].map(Math.round);
      };
      return [
        over(0.5, () => push(world, entity, { x: 0, y: 30, seconds: 0.25 })),
        over(1, () => applyStatus(world, entity, 'slow', { seconds: 1, strength: 0.5 })),
        over(1, () => applyStatus(world, entity, 'stun', { seconds: 1 })),
        over(0.5, () => push(world, entity, { x: 500, y: 0, seconds: 0 })) && Math.round(hero.x),
        over(0.1, () => teleport(world, entity, { x: 250, y: 30 })) && [hero.x, hero.y].map(Math.round),
      ];
    });
    expect(moves).toEqual([[5, 30, 20], [10, 0, 20], [0, 0, 20], 138, [250, 30]]);
  });

  test.each([true, false])(
    'an enemy stays on its side of a wall after a knockback of 500, and leaps (Arcade body: %s)',
    async (arcade) => {
      const places = await page.evaluate(async (arcade) => {
        const { scene, foes, walls, figure, run } = await room(() => {});
        const sprite = arcade ? figure(60, 64) : scene.add.sprite(60, 64, 'figure');
        const entity = foes.start({ walls }).add(sprite, 'walker', arcade ? {} : { size: [12, 12] });
        return [push, leap].map((move, i) => {
          move(
            foes.world,
            entity,
            [
              { x: 500, y: 0, seconds: 0.05 },
              { x: -60, y: 0, seconds: 0.3 },
            ][i],
          );
          run(0.5);
          return Math.round(sprite.x);
        });
      }, arcade);
      expect(places).toEqual([138, 78]);
    },
  );
});
