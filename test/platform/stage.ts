import { createRandom, createWorld, goTo, journeyOf, levelFromRows, platformModule } from 'foecraft';
import { positionOf } from '../support/worlds.ts';

export const GRAVITY = 900;

export const legend = {
  '-': { oneWay: true },
  H: { ladder: true },
  '/': { slope: [0, 1] },
  '`': { slope: [1, 0] },
  '<': { slope: [0, 0.5] },
  '[': { slope: [0.5, 1] },
  '^': { hazard: true },
  a: {},
  b: {},
  c: {},
};

/** The centre of a body that stands at the bottom of a tile. */
export const standing = (column, row, height = 12) => ({ x: 16 * column + 8, y: 16 * row + 16 - height / 2 });

/** A side-view world from rows, with where a body stands at each of the letters a, b and c. */
export function stage(rows, options = {}) {
  const level = levelFromRows(rows, { legend });
  const world = createWorld({ level, gravity: GRAVITY, modules: [platformModule], capacity: 64, ...options });
  const find = (letter) => {
    const row = rows.findIndex((text) => text.includes(letter));
    return row < 0 ? undefined : standing(rows[row].indexOf(letter), row);
  };
  return { world, level, a: find('a'), b: find('b'), c: find('c') };
}

/** Sends a body to a goal, and steps until its journey is over. */
export function travel(world, body, goal, ticks = 3000) {
  const events = [];
  goTo(world, body, goal);
  const isOver = () => !['moving', 'stuck'].includes(journeyOf(world, body).status);
  for (let tick = 0, over = isOver(); tick < ticks && !over; tick++) {
    world.step();
    events.push(...world.events);
    // Reading a journey costs more than a tick, and its end comes with an event.
    over = world.events.length > 0 && isOver();
  }
  const count = (type) => events.filter((event) => event.type === type).length;
  return { status: journeyOf(world, body).status, at: positionOf(world, body), events, count };
}

/** Rows with blocks, walls, one-way platforms, ladders, ramps and spikes. */
export function randomLevel(seed, width = 20, height = 13) {
  const random = createRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const grid = Array.from({ length: height }, (_, row) => Array(width).fill(row === height - 1 ? '#' : '.'));
  const put = (column, row, tile) => {
    if (grid[row]?.[column] === '.') grid[row][column] = tile;
  };
  for (let piece = (width * height) / 20; piece > 0; piece--) {
    const [column, row, length, sort] = [below(width), 1 + below(height - 2), 1 + below(5), below(12)];
    for (let i = 0; i < length; i++) {
      if (sort < 6) put(column + i, row, '#');
      else if (sort < 8) put(column, row + i, '#');
      else if (sort < 11) put(column + i, row, '-');
      else put(column, row + i, 'H');
    }
  }
  for (let row = 0; row < height - 1; row++) {
    for (let column = 0; column < width; column++) {
      if (grid[row + 1][column] !== '#') continue;
      if (grid[row][column + 1] === '#' && below(3) === 0) put(column, row, '/');
      else if (grid[row][column - 1] === '#' && below(3) === 0) put(column, row, '`');
      else if (below(25) === 0) put(column, row, below(2) === 0 ? '^' : '/');
    }
  }
  return grid.map((row) => row.join(''));
}
