import { entityExists, query } from 'bitecs';
import { Projectile } from 'foecraft';
import { expect, test } from 'vitest';
import { Bolt, Life, Mind, Motion, Position, Wish } from '../../examples/bitecs/components.ts';
import { Game } from '../../examples/bitecs/game.ts';
import { isWall, TILE } from '../../examples/bitecs/map.ts';
import { launchBrowser, openPage, servePage } from '../support/browser.ts';

/** Steps until `done`, and returns the events on the way. It fails if that takes longer than `seconds`. */
function playUntil(game, seconds, done) {
  const events = [];
  for (let tick = 0; !done(events); tick++) {
    expect(tick).toBeLessThan(60 * seconds);
    game.step();
    events.push(...game.minds.world.events);
    for (const body of query(game.ecs, [Mind])) {
      expect(isWall(Math.floor(Position.x[body] / TILE), Math.floor(Position.y[body] / TILE))).toBe(false);
    }
  }
  return events;
}

const stateOf = (game, body) => game.minds.world.statusOf(Mind.entity[body]).state;

test("a guard finds its way round a wall on the game's physics, and its blow is the game's", () => {
  const game = new Game();
  const hero = game.addHero(250, 30);
  const guard = game.addEnemy('guard', 170, 30, {
    route: [
      [300, 30],
      [230, 30],
    ],
  });
  playUntil(game, 20, () => Life.left[hero] < 10);
  expect(stateOf(game, guard)).toBe('chase');
  expect(Position.x[guard]).toBeGreaterThan(14 * TILE);
  expect(Math.hypot(Motion.x[hero], Motion.y[hero])).toBeGreaterThan(100);
});

test("an archer leads a running hero with the game's own bolts", () => {
  const game = new Game();
  const hero = game.addHero(345, 24);
  game.addEnemy('archer', 450, 60, { heading: [-1, 0] });
  const events = playUntil(game, 10, (events) => {
    // It starts to run when it has been noticed, and then keeps its course.
    if (events.some(({ detail }) => detail === 'chase')) Wish.y[hero] = 50;
    expect(game.minds.world.query(Projectile)).toEqual([]);
    return Life.left[hero] < 10;
  });
  expect(events.filter(({ type }) => type === 'fired').length).toBe(1);
  expect(Position.y[hero]).toBeGreaterThan(60);
  expect(query(game.ecs, [Bolt]).length).toBe(0);
});

test('a guard hears the steps of a hero behind it, and not one who stands', () => {
  const game = new Game();
  const hero = game.addHero(270, 190);
  const guard = game.addEnemy('guard', 300, 190);
  playUntil(game, 3, () => game.minds.world.tick === 120);
  expect(stateOf(game, guard)).toBe('patrol');
  Wish.y[hero] = -10;
  playUntil(game, 1, (events) => events.some(({ type }) => type === 'heard'));
});

test('a guard that is shot in the back is knocked forward and comes looking, and its twin dies with it', () => {
  const game = new Game();
  const hero = game.addHero(250, 190);
  const guard = game.addEnemy('guard', 380, 190);
  const twin = Mind.entity[guard];
  game.shoot(hero, 0);
  playUntil(game, 1, () => Position.x[guard] > 383);
  playUntil(game, 2, () => stateOf(game, guard) === 'chase');
  game.shoot(hero, 0);
  game.shoot(hero, 0);
  playUntil(game, 1, () => !entityExists(game.ecs, guard));
  expect(game.minds.world.isAlive(twin)).toBe(false);
  expect(game.minds.world.entityCount).toBe(1);
});

test('enemies go back to their posts when the game removes the hero', () => {
  const game = new Game();
  const hero = game.addHero(260, 190, 3);
  const enemies = [
    game.addEnemy('guard', 380, 190, { heading: [-1, 0] }),
    game.addEnemy('archer', 400, 170, { heading: [-1, 0] }),
  ];
  playUntil(game, 15, () => !entityExists(game.ecs, hero));
  playUntil(game, 30, () => enemies.every((enemy) => stateOf(game, enemy) === 'patrol'));
  expect(Math.hypot(Position.x[enemies[0]] - 380, Position.y[enemies[0]] - 190)).toBeLessThan(8);
});

test('in a browser the keyboard moves the hero', async () => {
  const [site, browser] = await Promise.all([servePage('examples/bitecs/index.html'), launchBrowser()]);
  try {
    const { page, errors } = await openPage(browser, site.url);
    const heroAt = (x) =>
      page.waitForFunction((x) => {
        const [red, green, blue] = document
          .querySelector('canvas')
          .getContext('2d')
          .getImageData(2 * x, 80, 1, 1).data;
        return red === 0x6c && green === 0xd6 && blue === 0xea;
      }, x);
    await heroAt(40);
    await page.keyboard.down('KeyA');
    await heroAt(22);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    await site.close();
  }
});
