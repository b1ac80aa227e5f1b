import { attackOf, hide, hidingPlaceOf, squadOf, tell } from 'foecraft';
import { describe, expect, test } from 'vitest';
import { distance, ofType, placeOf, play, room } from '../enemies/stage.ts';
import { SETTINGS, worldIn } from '../stealth/settings.ts';
import { expectToResume, why } from '../stealth/stage.ts';

const HOUSE = [
  '######################',
  '#......#......#......#',
  '#......#......#......#',
  '#.............#......#',
  '#......#.............#',
  '#......#......#......#',
  '###.######.######.####',
  '#......#......#......#',
  '#......#......#......#',
  '######################',
];
const barks = (events, detail) => ofType(events, 'bark').filter((bark) => bark.detail === detail);

/** Three guards who are told that the player was in the middle room. */
function search(setting, at, options = {}) {
  const world = worldIn(setting, HOUSE);
  const player = world.spawn('player', { ...at, health: 1e6 });
  const squad = { name: 'watch', ...options };
  const guards = [140, 165, 190].map((x) => world.spawn('guard', { x, y: 40, heading: [0, -1], speed: 90, squad }));
  const begin = () => guards.forEach((guard) => void tell(world, guard, { entity: player, x: 170, y: 56 }));
  return { world, player, guards, begin };
}

/** The angles between neighbours round a target, in degrees. */
function gapsRound(world, target, members) {
  const { x, y } = placeOf(world, target);
  const bearings = members
    .map((one) => placeOf(world, one))
    .map((at) => (Math.atan2(y - at.y, x - at.x) * 180) / Math.PI)
    .sort((a, b) => a - b);
  return bearings.map((bearing, i) => (bearings[i + 1] ?? bearings[0] + 360) - bearing);
}

describe.each(SETTINGS)('on %s', (setting) => {
  test('one searcher guards the nearer exit and faces the way in; when it dies, another takes over', () => {
    const { world, guards, begin } = search(setting, { x: -500, y: -500 });
    world.spawn('exit', { x: 312, y: 136 });
    const exit = world.spawn('exit', { x: 40, y: 56, name: 'stairs' });
    begin();
    const events = play(world, 0.5);
    expectToResume(world, worldIn(setting, HOUSE), 0.5);
    events.push(...play(world, 1.2));
    expect(barks(events, 'post')).toMatchObject([{ source: guards[0], x: 40, y: 56 }]);
    expect(guards.map((guard) => squadOf(world, guard).post)).toEqual([exit, 0, 0]);
    expect(distance(world, guards[0], exit)).toBeLessThan(8);
    expect(world.transform(guards[0]).getHeading().x).toBeGreaterThan(0.7);
    expect(why(world, guards[0])).toMatch(/guards the way out, .*stairs/);
    world.damage(guards[0], 1e6);
    const [relief] = barks(play(world, 0.2), 'post');
    world.damage(
      guards.find((guard) => guard !== relief.source && world.isAlive(guard)),
      1e6,
    );
    play(world, 0.2);
    expect(squadOf(world, relief.source)).toMatchObject({ post: 0, goal: expect.anything() });
  });

  test('searchers open each hiding place once, and act alike until they open the one with the player', () => {
    const run = (hidden) => {
      const { world, player, guards, begin } = search(setting, hidden ? { x: 264, y: 24 } : { x: -500, y: -500 });
      const places = [216, 264].map((x) => world.spawn('hidingPlace', { x, y: 24 }));
      if (hidden) hide(world, player, places[1]);
      begin();
      const [steps, sentences] = [[], new Set()];
      const events = play(world, 4, () => {
        steps.push(guards.map((guard) => placeOf(world, guard)));
        if (world.tick % 20 === 0) for (const guard of guards) sentences.add(why(world, guard));
      });
      return { world, player, events, steps, said: [...sentences].join() };
    };
    const [empty, taken] = [run(false), run(true)];
    expect(barks(empty.events, 'open').map(({ x }) => x)).toEqual([216, 264]);
    expect(empty.said).toContain('is going to open');
    const [found] = ofType(taken.events, 'found');
    expect([found.target, hidingPlaceOf(taken.world, taken.player)]).toEqual([taken.player, 0]);
    expect(taken.steps.slice(0, found.tick - 1)).toEqual(empty.steps.slice(0, found.tick - 1));
    expect(ofType(play(taken.world, 1), 'damaged').length + ofType(taken.events, 'damaged').length).toBeGreaterThan(0);
  });

  test('of three who come from one side, two flank, and then they strike in turn', () => {
    const world = worldIn(setting, room(20, 14));
    const player = world.spawn('player', { x: 200, y: 112, health: 1e6 });
    const guards = [0, 1, 2].map((i) => world.spawn('guard', { x: 90 - 14 * i, y: 112, squad: 'watch' }));
    for (const guard of guards) tell(world, guard, { entity: player });
    const events = play(world, 1);
    expect(
      barks(events, 'flank')
        .map(({ source }) => source)
        .sort(),
    ).toEqual(guards.slice(1));
    expect(why(world, guards[1])).toContain('is flanking');
    expectToResume(world, worldIn(setting, room(20, 14)), 0.5);
    while (distance(world, guards[1], player) > 40 && world.tick < 300) world.step();
    expect(Math.min(...gapsRound(world, player, guards))).toBeGreaterThan(55);
    let most = 0;
    const fight = play(world, 4, () => {
      most = Math.max(most, guards.filter((guard) => attackOf(world, guard).phase === 'winding-up').length);
    });
    expect([most, new Set(ofType(fight, 'damaged').map(({ source }) => source)).size]).toEqual([1, 3]);
    expect(barks(fight, 'turn').length).toBeGreaterThan(0);
  });

  test('in the dark a camera calls the squad, and its hound trails the player to a locker', () => {
    const world = worldIn(setting, HOUSE);
    world.spawn('lightArea', { x: 290, y: 80, size: [110, 160], light: 0.1 });
    const locker = world.spawn('hidingPlace', { x: 312, y: 24 });
    const player = world.spawn('player', { x: 200, y: 72, health: 1e6 });
    world.spawn('camera', { x: 136, y: 72, arc: 0, squad: 'watch' });
    const hound = world.spawn('hound', { x: 40, y: 56, heading: [-1, 0], squad: { name: 'watch', openRange: 0 } });
    play(world, 1.2);
    for (const [x, y] of [
      [230, 72],
      [260, 60],
      [290, 40],
      [312, 24],
    ]) {
      world.transform(player).setPosition(x, y);
      play(world, 0.25);
    }
    expect(hide(world, player, locker)).toBe(true);
    expectToResume(world, worldIn(setting, HOUSE), 0.5);
    expect(ofType(play(world, 4), 'found')).toMatchObject([{ source: hound, target: player }]);
  });
});

test('with an openRange of 0 a hiding place is safe, and with a body in it the body is found', () => {
  const found = (openRange) => {
    const { world, begin } = search('tiles', { x: -500, y: -500 }, { openRange });
    const place = world.spawn('hidingPlace', { x: 216, y: 24 });
    world.damage(world.spawn('guard', { x: 216, y: 24, clue: 'body' }), 1e6);
    world.step();
    hide(world, world.query().at(-1), place);
    begin();
    return ofType(play(world, 2), 'found').length;
  };
  expect([found(0), found(48)]).toEqual([0, 1]);
});

test("an exit that can't be reached keeps nobody from searching", () => {
  const { world, guards, begin } = search('tiles', { x: -500, y: -500 });
  world.spawn('exit', { x: 168, y: 128 });
  world.spawn('door', { x: 168, y: 104, size: [16, 16] });
  begin();
  play(world, 4);
  expect(guards.map((guard) => squadOf(world, guard).post)).toEqual([0, 0, 0]);
});

test('two archers make a crossfire, and alone they do not', () => {
  const gap = (options) => {
    const world = worldIn('tiles', room(24, 20));
    const player = world.spawn('player', { x: 220, y: 160, health: 1e6 });
    const archers = [150, 170].map((y) => world.spawn('archer', { x: 110, y, ...options }));
    const shots = ofType(play(world, 5), 'fired');
    expect(new Set(shots.map(({ source }) => source)).size).toBe(2);
    return Math.min(...gapsRound(world, player, archers));
  };
  expect(gap({ squad: 'watch' })).toBeGreaterThan(60);
  expect(gap({})).toBeLessThan(20);
});

test.each([1, 2])('with attackers: %i, so many attack at once, and guards and a hound all get turns', (attackers) => {
  const world = worldIn('tiles', room(14, 14));
  world.spawn('player', { x: 112, y: 112, health: 1e6 });
  const members = ['guard', 'guard', 'guard', 'guard', 'hound'].map((kind, i) => {
    const [dx, dy] = [Math.cos(1.256 * i), Math.sin(1.256 * i)];
    const melee = kind === 'guard' ? { melee: { windUp: 0.5, cooldown: 0.1 } } : {};
    return world.spawn(kind, {
      x: 112 + 15 * dx,
      y: 112 + 15 * dy,
      heading: [-dx, -dy],
      ...melee,
      squad: { name: 'watch', attackers },
    });
  });
  let [most, waited] = [0, ''];
  const events = play(world, 6, () => {
    most = Math.max(most, members.filter((one) => attackOf(world, one).phase === 'winding-up').length);
    if (world.tick === 90) waited = members.map((one) => why(world, one)).join();
  });
  expect([most, new Set(ofType(events, 'damaged').map(({ source }) => source)).size]).toEqual([attackers, 5]);
  expect(waited).toContain('waits its turn');
});
