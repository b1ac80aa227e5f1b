import fc from 'fast-check';
import * as F from 'foecraft';
import { explain, findHiddenState, overlayOf } from 'foecraft/debug';
import { loadWorld, saveWorld } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { loadMap, tileLayer } from '../levels/files.ts';
import { positionOf, randomRows, run, typesOf } from '../support/worlds.ts';

const { goTo, journeyOf, levelFromRows, occupantOf, playTurn } = F;

const worldOn = (level, options) =>
  F.createWorld({
    level: Array.isArray(level) ? levelFromRows(level) : level,
    modules: [F.stepModule],
    capacity: 64,
    ...options,
  });
const spawnAt = (world, kind, column, row, options) =>
  world.spawn(kind, { ...world.level.cellCenter(column, row), steps: 4, ...options });
const cellOf = (world, entity) => Object.values(world.level.cellAt(positionOf(world, entity)));
const ROOM = Array(9).fill('.'.repeat(12));

/** Steps until a walker's journey ends, and returns the cells whose centres it stood on. */
function walk(world, entity, column, row, most = 3000) {
  goTo(world, entity, world.level.cellCenter(column, row));
  const cells = [cellOf(world, entity).join()];
  for (let tick = 0; tick < most && ['moving', 'stuck'].includes(journeyOf(world, entity).status); tick++) {
    world.step();
    const [at, cell] = [positionOf(world, entity), cellOf(world, entity)];
    const centre = world.level.cellCenter(...cell);
    if (Math.hypot(at.x - centre.x, at.y - centre.y) < 0.02 && cells.at(-1) !== cell.join()) cells.push(cell.join());
  }
  return cells;
}

test('a stepper starts on its centre, goes at its speed along one axis at a time, and raises arrived', () => {
  const world = worldOn(ROOM);
  const walker = world.spawn('walker', { x: 3, y: 13, steps: 4, goal: [50, 40] });
  expect(positionOf(world, walker)).toEqual({ x: 8, y: 8 });
  for (let tick = 0; tick < 80; tick++) {
    world.step();
    const { x, y } = world.get(walker, F.Velocity);
    expect([x * y + 0, Math.abs(x + y)]).toEqual([0, 60]);
  }
  expect([positionOf(world, walker), typesOf(run(world, 1))]).toEqual([{ x: 56, y: 40 }, ['arrived']]);
});

test('the way is as short as a plain search finds, in four directions and in eight, or it is unreachable', () => {
  fc.assert(
    fc.property(randomRows(8), fc.constantFrom(4, 8), fc.nat(63), fc.nat(63), (rows, steps, from, to) => {
      const free = (x, y) => rows[y]?.[x] === '.';
      fc.pre(free(from % 8, from >> 3) && free(to % 8, to >> 3));
      const lengths = Array.from({ length: 64 }, (_, cell) => (cell === from ? 0 : Infinity));
      for (let i = 0; i < 64 * 64; i++) {
        const [x, y] = [i % 8, (i >> 3) % 8];
        for (const dx of [-1, 0, 1]) {
          for (const dy of [-1, 0, 1]) {
            if (
              (steps === 4 && dx && dy) ||
              !free(x, y) ||
              !free(x + dx, y + dy) ||
              !free(x + dx, y) ||
              !free(x, y + dy)
            )
              continue;
            lengths[8 * y + x] = Math.min(lengths[8 * y + x], lengths[8 * (y + dy) + x + dx] + Math.hypot(dx, dy));
          }
        }
      }
      const world = worldOn(rows);
      const walker = spawnAt(world, 'walker', from % 8, from >> 3, { steps, speed: 240 });
      const cells = walk(world, walker, to % 8, to >> 3).map((cell) => cell.split(',').map(Number));
      const walked = cells.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - cells[i][0], y - cells[i][1]), 0);
      expect(journeyOf(world, walker).status).toBe(lengths[to] < Infinity ? 'arrived' : 'unreachable');
      if (lengths[to] < Infinity) expect(walked).toBeCloseTo(lengths[to], 6);
    }),
    { numRuns: 60 },
  );
});

test('it goes round costly ground, and finds the far end of a long maze by stages', () => {
  const muddy = worldOn(levelFromRows(['.....', '.~~~.', '.....'], { legend: { '~': { cost: 9 } } }));
  expect(walk(muddy, spawnAt(muddy, 'walker', 0, 1), 4, 1)).toHaveLength(7);
  const wall = '#'.repeat(39);
  const maze = worldOn(['.'.repeat(40), `${wall}.`, '.'.repeat(40), `.${wall}`, '.'.repeat(40)]);
  expect(walk(maze, spawnAt(maze, 'walker', 0, 0, { speed: 480 }), 39, 4)).toHaveLength(122);
});

test('in mid-step it holds both cells, and a removal or a teleport frees both', () => {
  for (const remove of [true, false]) {
    const world = worldOn(ROOM);
    const walker = spawnAt(world, 'walker', 1, 1, { goal: [40, 24] });
    run(world, 5);
    expect([occupantOf(world, 1, 1), occupantOf(world, 2, 1)]).toEqual([walker, walker]);
    if (remove) world.destroyEntity(walker);
    else world.transform(walker).setPosition(150, 120);
    expect([occupantOf(world, 1, 1), occupantOf(world, 2, 1), occupantOf(world, 9, 7)]).toEqual([
      0,
      0,
      remove ? 0 : walker,
    ]);
    const other = spawnAt(world, 'walker', 0, 1);
    expect(walk(world, other, 3, 1)).toEqual(['0,1', '1,1', '2,1', '3,1']);
  }
});

test('those spawned in one cell part, and one sent to a held cell stops beside it', () => {
  const world = worldOn(ROOM);
  const all = [0, 1, 2].map(() => spawnAt(world, 'walker', 4, 4));
  run(world, 40);
  expect(new Set(all.map((entity) => cellOf(world, entity).join())).size).toBe(3);
  const late = spawnAt(world, 'walker', 4, 0);
  expect([walk(world, late, 4, 4).at(-1), journeyOf(world, late).status]).toEqual(['4,3', 'arrived']);
});

test('two never share a cell or touch, however a crowd is sent about', () => {
  fc.assert(
    fc.property(randomRows(8), fc.integer(), (rows, seed) => {
      const random = F.createRandom(seed);
      const free = rows.flatMap((text, y) => [...text].flatMap((tile, x) => (tile === '.' ? [[x, y]] : [])));
      const world = worldOn(rows);
      const crowd = free
        .filter(() => random() < 0.25)
        .map((cell, i) => spawnAt(world, 'walker', ...cell, { steps: i % 2 ? 4 : 8, speed: 60 + 200 * random() }));
      let least = Infinity;
      for (let tick = 0; tick < 150; tick++) {
        for (const entity of crowd)
          if (random() < 0.02) goTo(world, entity, world.level.cellCenter(...free[Math.floor(random() * free.length)]));
        world.step();
        const places = crowd.map((entity) => positionOf(world, entity));
        for (const [i, a] of places.entries())
          for (const b of places.slice(i + 1)) least = Math.min(least, Math.hypot(a.x - b.x, a.y - b.y));
      }
      // A diagonal step passes the cell beside it at this distance.
      expect(least).toBeGreaterThan(16 * Math.SQRT1_2 - 0.01);
    }),
    { numRuns: 25 },
  );
});

test('in a corridor one backs out to let the other pass, and one that stands about makes way', () => {
  const rows = ['..######..', '..........', '..######..'];
  for (const idle of [false, true]) {
    const world = worldOn(rows);
    const east = spawnAt(world, 'walker', 0, 1, { goal: [152, 24] });
    const west = spawnAt(world, 'walker', idle ? 5 : 9, 1, idle ? {} : { goal: [8, 24] });
    const sentences = new Set();
    for (let tick = 0; tick < 600; tick++) {
      world.step();
      if (tick % 10 === 0) for (const sentence of explain(world, west).sentences) sentences.add(sentence);
    }
    expect(cellOf(world, east)).toEqual([9, 1]);
    if (!idle) expect(cellOf(world, west)).toEqual([0, 1]);
    expect([...sentences].join()).toMatch(/It is making way for walker/);
  }
});

test('a player that blocks the only way makes it stuck, and it says who', () => {
  const world = worldOn(['......']);
  const walker = spawnAt(world, 'walker', 0, 0, { goal: [88, 8] });
  const player = spawnAt(world, 'player', 3, 0, { name: 'hero' });
  expect(run(world, 200)).toMatchObject([{ type: 'stuck', source: walker, detail: 'blocked' }]);
  expect(explain(world, walker).sentences).toContain('It waits, because hero holds the cell at column 3, row 0.');
  expect(overlayOf(world, { layers: ['cells'] }).shapes).toHaveLength(2);
  world.destroyEntity(player);
  expect(typesOf(run(world, 80))).toEqual(['arrived']);
});

test('a door that shuts in mid-step turns it back, and it goes on when that opens', () => {
  const world = worldOn(['....']);
  const door = world.spawn('door', { x: 40, y: 8, size: [16, 16], open: true });
  const walker = spawnAt(world, 'walker', 1, 0, { goal: [56, 8], size: [8, 8] });
  run(world, 2);
  world.set(door, F.Obstacle, { open: false });
  expect(run(world, 30)).toMatchObject([{ type: 'stuck', detail: 'unreachable' }]);
  expect(positionOf(world, walker)).toEqual({ x: 24, y: 8 });
  world.set(door, F.Obstacle, { open: true });
  expect(typesOf(run(world, 60))).toEqual(['arrived']);
});

test('a player finishes each step, slides along a wall on a diagonal input, and stands when pressed straight at one', () => {
  const world = worldOn(['....', '.##.', '....']);
  const player = spawnAt(world, 'player', 0, 0, { steps: 8 });
  const press = (x, y) => {
    world.setInput(player, { x, y });
    world.step();
    world.setInput(player, { x: 0, y: 0 });
    run(world, 30);
    return positionOf(world, player);
  };
  expect([press(1, 0.1), press(0, 1), press(1, 1)]).toEqual([
    { x: 24, y: 8 },
    { x: 24, y: 8 },
    { x: 40, y: 8 },
  ]);
});

test.each([
  ['guard', 4, 16, 'struck'],
  ['guard', 8, 48, 'struck'],
  ['archer', 4, 16, 'hit'],
])(
  'a stock %s with %i steps on tiles of %i patrols, hunts and hurts, and saves in mid-step',
  (kind, steps, tileSize, blow) => {
    const level = levelFromRows(['.........', '...#.....', '.........', '.........'], { tileSize });
    const world = worldOn(level);
    const route = [
      [8.5, 0.5],
      [8.5, 3.5],
    ].map((point) => point.map((tiles) => tiles * tileSize));
    spawnAt(world, kind, 8, 0, { steps, route, speed: 4 * tileSize, sight: { range: 12 * tileSize, fov: 360 } });
    spawnAt(world, 'player', 0, 1, { health: 1e4 });
    run(world, 71);
    const copy = worldOn(level);
    expect(loadWorld(copy, saveWorld(world)).resets).toEqual([]);
    expect(findHiddenState(world, { ticks: 40 })).toBeUndefined();
    expect(typesOf(run(world, 400))).toContain(blow);
    run(copy, 400);
    expect(copy.hash()).toBe(world.hash());
  },
);

test.each([
  [
    {
      orientation: 'hexagonal',
      tilewidth: 56,
      tileheight: 56,
      hexsidelength: 24,
      staggeraxis: 'y',
      staggerindex: 'odd',
    },
    6,
  ],
  [
    {
      orientation: 'hexagonal',
      tilewidth: 56,
      tileheight: 56,
      hexsidelength: 24,
      staggeraxis: 'x',
      staggerindex: 'even',
    },
    6,
  ],
  [{ orientation: 'staggered', tilewidth: 64, tileheight: 32, staggeraxis: 'y', staggerindex: 'odd' }, 4],
  [{ orientation: 'isometric', tilewidth: 92, tileheight: 46 }, 4],
])('on %j a cell has %i neighbours one step away, and a way leads round walls', async (map, count) => {
  const rows = ['.......', '.......', '.......', '.......', '..###..', '.......', '.......', '.......'];
  const level = await loadMap([tileLayer('Walls', rows)], map);
  const near = [1, 2, 3].flatMap((row) => [2, 3, 4].map((column) => [column, row]));
  const steps = near.map((cell) => {
    const world = worldOn(level);
    return walk(world, spawnAt(world, 'walker', 3, 2, { speed: 600, size: [8, 8] }), ...cell).length - 1;
  });
  expect(steps.filter((length) => length === 1)).toHaveLength(count);
  const world = worldOn(level);
  const cells = walk(world, spawnAt(world, 'walker', 3, 3, { speed: 600, size: [8, 8] }), 3, 6);
  expect(cells.at(-1)).toBe('3,6');
  expect(cells.filter((cell) => level.isSolid(...cell.split(',').map(Number)))).toEqual([]);
});

test("the host's physics can move a stepper", () => {
  const world = worldOn(ROOM);
  const walker = spawnAt(world, 'walker', 0, 0, { goal: [56, 40] });
  world.addComponent(walker, F.HostDriven());
  for (let tick = 0; tick < 100; tick++) {
    world.step();
    const [at, velocity] = [positionOf(world, walker), world.get(walker, F.Velocity)];
    world.transform(walker).setPosition(at.x + velocity.x / 61, at.y + velocity.y / 61);
  }
  expect([journeyOf(world, walker).status, cellOf(world, walker)]).toEqual(['arrived', [3, 2]]);
});

test('in turns a player takes one step, and others one for every 60 of their speed, ending on centres', () => {
  const world = worldOn(Array(5).fill('.'.repeat(30)));
  const player = spawnAt(world, 'player', 0, 0);
  const actors = [30, 60, 90, 240].map((speed, i) =>
    spawnAt(world, 'walker', 0, i + 1, { speed, goal: [470, 16 * i + 24] }),
  );
  world.setInput(player, { x: 1, y: 0 });
  const columns = [1, 2, 3, 4].map(() => {
    playTurn(world);
    return [player, ...actors].map((entity) => +((positionOf(world, entity).x - 8) / 16).toFixed(3));
  });
  expect(columns).toEqual([
    [1, 0, 1, 1, 4],
    [2, 1, 2, 3, 8],
    [3, 1, 3, 4, 12],
    [4, 2, 4, 6, 16],
  ]);
  expect(F.turnOf(world)).toEqual({ number: 4, ticksLeft: 0 });
});

test('an actor banks no steps while it waits, and one removed in mid-turn does nothing more', () => {
  const world = worldOn(['............']);
  const player = spawnAt(world, 'player', 0, 0, { health: 1e4 });
  const guard = spawnAt(world, 'guard', 8, 0);
  for (let turn = 0; turn < 5; turn++) playTurn(world);
  world.transform(guard).setHeading(-1, 0);
  F.tell(world, guard, { entity: player, x: 8, y: 8 });
  playTurn(world);
  expect(cellOf(world, guard)).toEqual([7, 0]);
  for (let turn = 0; turn < 7; turn++) playTurn(world);
  expect([0, 1, 2].map(() => typesOf(playTurn(world)).filter((type) => type === 'struck').length)).toEqual([1, 1, 1]);
  F.startTurn(world);
  expect(() => F.startTurn(world)).toThrow(/60 ticks left/);
  world.step();
  world.destroyEntity(guard);
  expect(run(world, 59).filter(({ source }) => source === guard)).toEqual([]);
  expect([occupantOf(world, 1, 0), F.turnOf(world).ticksLeft]).toEqual([0, 0]);
});

test('bad steps are refused with the mend', () => {
  expect(() => F.createWorld().spawn('guard', { x: 0, y: 0, steps: 4 })).toThrow(/"steps" needs stepModule/);
  expect(() => spawnAt(worldOn(ROOM), 'guard', 0, 0, { steps: 5 })).toThrow(/"steps" must be one of 4, 6, 8/);
  expect(() => spawnAt(worldOn(ROOM), 'swarmer', 0, 0)).toThrow(/for a player, a walker or an enemy/);
  expect(() => worldOn(undefined).spawn('guard', { x: 0, y: 0, steps: 4 })).toThrow(/Give the world a "level"/);
});

test('a knockback leaves it on a free centre, on its own side of a wall, and it walks on', () => {
  const world = worldOn(['....#..', '....#..']);
  const [pushed, other] = [0, 3].map((column) => spawnAt(world, 'walker', column, 0));
  run(world, 1);
  F.push(world, pushed, { x: 500, y: 0, seconds: 0.2 });
  run(world, 60);
  const cells = [pushed, other].map((entity) => cellOf(world, entity));
  expect(cells[0]).not.toEqual(cells[1]);
  expect(cells[0][0]).toBeLessThan(4);
  expect(positionOf(world, pushed)).toEqual(world.level.cellCenter(...cells[0]));
  expect(walk(world, pushed, 0, 1).at(-1)).toBe('0,1');
});

test('a slow halves its steps, in real time and in turns, and a stun stops them', () => {
  const [real, turns] = [0, 1].map(() => {
    const world = worldOn(Array(2).fill('.'.repeat(30)));
    const [slow, stunned] = [0, 1].map((row) => spawnAt(world, 'walker', 0, row, { goal: [470, 16 * row + 8] }));
    F.applyStatus(world, slow, 'slow', { seconds: 99, strength: 0.5 });
    F.applyStatus(world, stunned, 'stun', { seconds: 99 });
    return { world, gone: () => [slow, stunned].map((entity) => Math.round(positionOf(world, entity).x - 8)) };
  });
  run(real.world, 128);
  for (let turn = 0; turn < 4; turn++) playTurn(turns.world);
  expect([real.gone(), turns.gone()]).toEqual([
    [64, 0],
    [32, 0],
  ]);
});
