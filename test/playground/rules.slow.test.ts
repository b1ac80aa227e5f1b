import { createWorld, levelFromRows, Obstacle, Playable, Swarmer } from 'foecraft';
import { describe, expect, test } from 'vitest';
import { roundCorners } from '../../apps/playground/games/corners.ts';
import { GEMS, HEALTH, Hunt, hordeInput, MOST_SWARMERS } from '../../apps/playground/games/horde/rules.ts';
import { roundOf } from '../../apps/playground/games/round.ts';
import { Boss } from '../../apps/playground/games/shooter/foes.ts';
import { Pilot, shipOf } from '../../apps/playground/games/shooter/rules.ts';
import { WAVES, Waves } from '../../apps/playground/games/shooter/waves.ts';
import { Button, Heist } from '../../apps/playground/games/stealth/rules.ts';
import { adventurer } from './adventurer.ts';
import { CELLAR_ERRANDS, fly, gatherer, planBurglary, playOut, runner } from './bots.ts';
import { GAMES } from './recordings.ts';

const heroOf = (world) => world.findEntity('hero');

/** For each game, a player who is bound to lose. */
const LOSERS = {
  stealth: runner,
  cellars: (world) => runner(world, CELLAR_ERRANDS),
  dungeon: (world) => adventurer(world, false),
  shooter: (world) => () => world.setInput(shipOf(world, 0), { x: 0.01, y: 0 }),
  horde: (world) => {
    const { hero } = world.get(roundOf(world), Hunt);
    return () => world.isAlive(hero) && world.setInput(hero, hordeInput({ x: 0.01, y: 0 }, 1000));
  },
};

describe.each(Object.keys(GAMES))('the %s game', (game) => {
  test('waits for its player', async () => {
    expect(playOut(await GAMES[game](), 20)).toBe('waiting');
  });

  test('can be lost, and starts again as it first did', async () => {
    const world = await GAMES[game]();
    const atStart = world.hash();
    expect(playOut(world, 90, LOSERS[game](world))).toBe('lost');
    const again = await GAMES[game]();
    expect(again.hash()).toBe(atStart);
    playOut(again, 90, LOSERS[game](again));
    expect(again.hash()).toBe(world.hash());
  });
});

describe('stealth', () => {
  test('can be won without a scratch, by waiting for the right moments', async () => {
    const plan = planBurglary(await GAMES.stealth());
    expect(plan).toBeDefined();
    const world = await GAMES.stealth();
    expect(playOut(world, 180, () => world.setInput(heroOf(world), plan[world.tick]))).toBe('won');
    expect(world.get(roundOf(world), Heist)).toMatchObject({ gems: 6, total: 6, key: true });
  });

  test('the exit waits for every gem, and the vault for the key', async () => {
    const world = await GAMES.stealth();
    const door = world.findEntity('vault-door');
    const visit = (name, below = 0) => {
      const { x, y } = world.transform(world.findEntity(name)).getPosition();
      world.transform(heroOf(world)).setPosition(x, y + below);
      world.setInput(heroOf(world), { x: 0, y: 0, buttons: Button.Door });
      return playOut(world, 0.05);
    };
    visit('vault-door', 16);
    expect(world.get(door, Obstacle).open).toBe(false);
    expect(visit('exit')).toBe('playing');
    visit('key');
    visit('vault-door', 16);
    expect(world.get(door, Obstacle).open).toBe(true);
  });

  test('a pebble draws a guard off his round', async () => {
    const stateAfter = async (buttons) => {
      const world = await GAMES.stealth();
      world.transform(heroOf(world)).setPosition(140, 472);
      world.setInput(heroOf(world), { x: 0, y: 0, buttons });
      playOut(world, 0.8);
      return world.statusOf(world.findEntity('storekeeper')).state;
    };
    expect([await stateAfter(0), await stateAfter(Button.Throw)]).toEqual(['patrol', 'suspicious']);
  });
});

describe('the shooter', () => {
  test('can be won by one player', async () => {
    const world = await GAMES.shooter();
    expect(playOut(world, 300, () => fly(world, shipOf(world, 0)))).toBe('won');
    expect(world.get(roundOf(world), Waves).wave).toBe(WAVES.length - 1);
    expect(world.query(Boss)).toEqual([]);
  });

  test('a wreck returns while its partner holds out', async () => {
    const world = await GAMES.shooter();
    const idler = shipOf(world, 1);
    const shields = [];
    world.setInput(idler, { x: 1, y: 0 });
    playOut(world, 70, () => {
      fly(world, shipOf(world, 0));
      if (world.get(idler, Pilot).shields !== shields.at(-1)) shields.push(world.get(idler, Pilot).shields);
      expect(world.hasComponent(idler, Playable)).toBe(shields.at(-1) > 0);
    });
    expect(shields.join()).toContain('1,0,2');
  });
});

describe('the horde', () => {
  test('can be won', async () => {
    const world = await GAMES.horde();
    expect(playOut(world, 120, gatherer(world, 500, true))).toBe('won');
    expect(world.get(roundOf(world), Hunt).gems).toBe(GEMS);
  });

  test('spares a hero who has not begun', async () => {
    const world = await GAMES.horde();
    let blows = 0;
    world.setInput(world.get(roundOf(world), Hunt).hero, hordeInput({ x: 0, y: 0 }, 1000));
    const count = () => (blows += world.events.filter(({ type }) => type === 'struck').length);
    expect(playOut(world, 25, count)).toBe('waiting');
    expect(blows).toBeGreaterThan(HEALTH);
  });

  test('grows to 100,000 and shrinks again', async () => {
    const world = await GAMES.horde();
    const { hero } = world.get(roundOf(world), Hunt);
    const resize = (size) => {
      world.setInput(hero, hordeInput({ x: 0, y: 0 }, size));
      for (let tick = 0; tick < 200 && world.query(Swarmer).length !== size; tick++) world.step();
      return world.query(Swarmer).length;
    };
    expect([resize(MOST_SWARMERS), resize(100)]).toEqual([100_000, 100]);
  });
});

describe('walking straight at a doorway', () => {
  const ROWS = ['.....', '.....', '##.##', '.....', '.....'];
  const ACROSS = ROWS.map((_, i) => ROWS.map((row) => row[i]).join(''));

  function getsThrough(offset, dx, dy) {
    const world = createWorld({ level: levelFromRows(dx ? ACROSS : ROWS, { tileSize: 16 }) });
    const body = world.spawn('player', { x: 40 + (dx ? -30 * dx : offset), y: 40 + (dy ? -30 * dy : offset) });
    while (world.tick < 90) {
      world.setInput(body, roundCorners(world, body, { x: dx, y: dy }));
      world.step();
    }
    const { x, y } = world.transform(body).getPosition();
    return (x - 40) * dx + (y - 40) * dy > 14;
  }

  test.each([
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ])('heading (%i, %i) gets through if any of the body is in line with it', (dx, dy) => {
    expect([-13, -7.3, -2.1, 0, 3, 13].filter((offset) => !getsThrough(offset, dx, dy))).toEqual([]);
    expect([-15, 15].filter((offset) => getsThrough(offset, dx, dy))).toEqual([]);
  });
});
