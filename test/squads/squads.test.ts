import { expect, test } from 'vitest';
import { explain, overlayOf } from '../../src/debug/index.ts';
import { loadWorld, saveWorld } from '../../src/formats/index.ts';
import { applyStatus, createWorld, memoriesOf, squadModule, squadOf, stealthModule, tell } from '../../src/index.ts';
import { createFullWorld } from '../../src/presets/full-world.ts';
import { distance, ofType, placeOf, play, room, stage } from '../enemies/stage.ts';
import { hunt } from './house.ts';

const PATIENT = { squad: 'watch', searchTime: 30, memory: { duration: 30 } };
const barksOf = (events: ReturnType<typeof play>) => ofType(events, 'bark').map(({ detail }) => detail);

/** Two sealed cells. A guard sees the player in the first; its mate and a guard of another squad are in the second. */
function cells(squad: object = {}) {
  const rows = room(40, 7).map((row) => `${row.slice(0, 12)}#${row.slice(13)}`);
  const world = stage(rows, { modules: [squadModule] });
  const player = world.spawn('player', { x: 100, y: 56, health: 1e6 });
  const witness = world.spawn('guard', { x: 40, y: 56, squad: { name: 'watch', ...squad } });
  const mate = world.spawn('guard', { x: 560, y: 40, squad: 'watch' });
  const stranger = world.spawn('guard', { x: 600, y: 80, squad: 'cooks' });
  while (!squadOf(world, witness)?.calling && world.tick < 120) world.step();
  return { world, player, witness, mate, stranger };
}

test('news reaches the squad, and nobody else, after the delay', () => {
  const { world, player, witness, mate, stranger } = cells();
  expect(barksOf([...world.events])).toEqual(['calling']);
  expect(explain(world, witness).sentences.join(' ')).toContain('on the radio');
  play(world, 0.95);
  expect(memoriesOf(world, mate)).toEqual([]);
  expect(barksOf(play(world, 0.1))).toEqual(['contact']);
  expect(memoriesOf(world, mate)).toMatchObject([{ entity: player, x: 100, y: 56, alert: true }]);
  expect(memoriesOf(world, stranger)).toEqual([]);
});

test.each([
  ['a blow delays it', 0.8, true],
  ['a stun delays it', 2.5, true],
  ['death stops it', 3, false],
])('a call can be interrupted: %s', (how, silence, resumes) => {
  const { world, player, witness, mate } = cells();
  play(world, 0.5);
  if (how.includes('stun')) applyStatus(world, witness, 'stun', { seconds: 2 });
  else world.damage(witness, resumes ? 1 : 1e6, player);
  expect(barksOf(play(world, silence)).includes('interrupted')).toBe(resumes);
  expect(memoriesOf(world, mate)).toEqual([]);
  play(world, 1);
  expect(memoriesOf(world, mate).length > 0).toBe(resumes);
});

test('what a member was told is not passed on', () => {
  const { world, player, witness, mate } = cells();
  world.damage(witness, 1e6, player);
  const other = world.spawn('guard', { x: 260, y: 40, squad: 'watch' });
  tell(world, other, { entity: player });
  play(world, 3);
  expect(memoriesOf(world, mate)).toEqual([]);
});

test('the alarm decays level by level, and no news outlives its source', () => {
  const { world, player, witness, mate } = cells({ alertTime: 2, cautionTime: 3 });
  const events = play(world, 0.5);
  world.transform(player).setPosition(-500, -500);
  events.push(...play(world, 2));
  expect(memoriesOf(world, mate)[0]!.age).toBe(memoriesOf(world, witness)[0]!.age);
  events.push(...play(world, 14));
  const levels = ofType(events, 'alarmLevel');
  expect(levels.map(({ detail, tick }) => [detail, tick - levels[0]!.tick])).toEqual([
    ['alert', 0],
    ['caution', 120],
    ['calm', 300],
  ]);
  expect([...memoriesOf(world, witness), ...memoriesOf(world, mate)]).toEqual([]);
});

test('a raised alarm makes members notice sooner', () => {
  const ticksToNotice = (raised: boolean) => {
    const { world, player, witness } = cells();
    play(world, raised ? 1.1 : 0.1);
    world.damage(witness, 1e6, player);
    world.step();
    const late = world.spawn('guard', { x: 24, y: 56, squad: 'watch' });
    const start = world.tick;
    while (!memoriesOf(world, late)[0]?.alert && world.tick < 600) world.step();
    return world.tick - start;
  };
  expect(ticksToNotice(true)).toBeLessThan(0.6 * ticksToNotice(false));
});

/** A search under way, for a player who is nowhere in the house. */
function searching() {
  const scene = hunt(1, PATIENT);
  scene.world.transform(scene.player).setPosition(-500, -500);
  const events = play(scene.world, 10);
  return { ...scene, events };
}

test('searchers part, drop what they see, and say so', () => {
  const { world, guards, events } = searching();
  const reports = guards.map((guard) => squadOf(world, guard)!);
  expect(new Set(reports.map(({ goal }) => `${goal!.x},${goal!.y}`)).size).toBe(3);
  expect(barksOf(events)).toEqual(expect.arrayContaining(['spread', 'check']));
  expect(explain(world, guards[0]!).sentences.join(' ')).toContain('has sent it to check');
  expect(overlayOf(world, { layers: ['belief'] }).shapes).toHaveLength(reports[0]!.places.length);
  play(world, 10);
  expect(squadOf(world, guards[0]!)!.places.length).toBeLessThan(0.7 * reports[0]!.places.length);
});

test('dark ground is dropped only from nearby', () => {
  const placesLeft = (light: number) => {
    const world = stage(room(24, 14), { modules: [squadModule, stealthModule] });
    world.spawn('lightArea', { x: 192, y: 112, size: [384, 224], light });
    const player = world.spawn('player', { x: -500, y: -500 });
    const guard = world.spawn('guard', { x: 40, y: 112, squad: 'watch' });
    tell(world, guard, { entity: player, x: 60, y: 112 });
    play(world, 5);
    return squadOf(world, guard)!.places.length;
  };
  expect(placesLeft(0.2)).toBeGreaterThan(1.2 * placesLeft(1));
});

test("a dead member's place is dealt again", () => {
  const { world, guards } = searching();
  const { goal } = squadOf(world, guards[0]!)!;
  const isLeft = () => squadOf(world, guards[1]!)!.places.some(({ x, y }) => x === goal!.x && y === goal!.y);
  world.damage(guards[0]!, 1e6);
  world.step();
  expect(isLeft()).toBe(true);
  let checked = false;
  play(world, 19, () => {
    checked ||= !isLeft() && world.statusOf(guards[1]!).state === 'search';
  });
  expect(checked).toBe(true);
});

test('moving an unsensed player changes nothing that guards or archers do', () => {
  let compared = 0;
  for (let seed = 0; seed < 4; seed++) {
    const [still, moved] = [0, 1].map(() => hunt(seed, PATIENT, ['guard', 'archer', 'guard']));
    const doings = ({ world, guards }: ReturnType<typeof hunt>) =>
      JSON.stringify([world.events, guards.map((guard) => [placeOf(world, guard), world.statusOf(guard)])]);
    still!.world.transform(still!.player).setPosition(-500, -500);
    const hideouts = Array.from({ length: 7 }, moved!.place);
    for (let tick = 0; tick < 600; tick++) {
      // It keeps to whichever room is farthest from the guards.
      const clearance = ({ x, y }: { x: number; y: number }) =>
        Math.min(
          ...moved!.guards.map((guard) => placeOf(moved!.world, guard)).map((at) => Math.hypot(at.x - x, at.y - y)),
        );
      const { x, y } = hideouts.reduce((a, b) => (clearance(b) > clearance(a) ? b : a));
      moved!.world.transform(moved!.player).setPosition(x, y);
      still!.world.step();
      moved!.world.step();
      if (moved!.world.events.some(({ type }) => type === 'spotted')) break;
      expect(doings(moved!)).toBe(doings(still!));
      if (squadOf(still!.world, still!.guards[0]!)!.goal) compared++;
    }
  }
  expect(compared).toBeGreaterThan(600);
});

test('a search survives a rollback and a save', () => {
  const { world } = searching();
  const [snapshot, save] = [world.snapshot(), saveWorld(world)];
  play(world, 3);
  const hash = world.hash();
  world.restore(snapshot);
  play(world, 3);
  expect(world.hash()).toBe(hash);
  const other = hunt(1, PATIENT).world;
  loadWorld(other, save);
  play(other, 3);
  expect(other.hash()).toBe(hash);
});

test.each([
  ['in the open', 160, 90],
  ['against a wall', 294, 45],
])('three surround a target %s', (_, x, least) => {
  const world = stage(room(20, 14), { modules: [squadModule] });
  const player = world.spawn('player', { x, y: 112, health: 1e6 });
  const guards = [0, 1, 2].map((i) => world.spawn('guard', { x: x - 70 - 16 * i, y: 112, squad: 'watch' }));
  expect(barksOf(play(world, 6))).toContain('flank');
  const bearings = guards
    .map((guard) => placeOf(world, guard))
    .map((at) => 180 + (Math.atan2(112 - at.y, x - at.x) * 180) / Math.PI)
    .sort((a, b) => a - b);
  const gaps = bearings.map((bearing, i) => (bearings[i + 1] ?? bearings[0]! + 360) - bearing);
  expect(Math.min(...gaps)).toBeGreaterThan(least);
  const blows = ofType(play(world, 3), 'damaged');
  expect(new Set(blows.map(({ source }) => source))).toEqual(new Set(guards));
  for (const guard of guards) expect(distance(world, guard, player)).toBeLessThan(24);
});

test('the option is checked, names its module, and is known to the world of scenes', () => {
  const at = { x: 0, y: 0 };
  expect(() => createWorld().spawn('guard', { ...at, squad: 'watch' })).toThrow('squadModule');
  const world = createFullWorld();
  for (const squad of ['', 3, null, {}])
    expect(() => world.spawn('guard', { ...at, squad: squad as string })).toThrow('"squad" must be a name');
  expect(() => world.spawn('guard', { ...at, squad: { name: 'a', radioDelay: -1 } })).toThrow('radioDelay');
  expect(() => world.spawn('player', { ...at, squad: 'watch' })).toThrow('with Memory');
  const guard = world.spawn('guard', { ...at, squad: 'watch' });
  world.step();
  expect(squadOf(world, guard)).toMatchObject({ name: 'watch', members: [guard], alarm: 'calm' });
});
