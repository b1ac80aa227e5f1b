import {
  Attacks,
  AttackTokens,
  applyStatus,
  attackOf,
  Blocks,
  canUseAttack,
  chase,
  chooseAttack,
  createWorld,
  currentAttack,
  levelFromRows,
  Melee,
  named,
  priority,
  selector,
  sequence,
  telegraphsOf,
  useAttack,
  wait,
  when,
} from 'foecraft';
import { explain, overlayOf } from 'foecraft/debug';
import { loadWorld, saveWorld } from 'foecraft/formats';
import { describe, expect, test } from 'vitest';
import { armed, duel, lost, only, room, run } from './stage.ts';

const QUICK = { windUp: 0.05, active: 0, recovery: 0, cooldown: 0, damage: 1 };
const used = (world, ticks) => only(run(world, ticks), 'windup').map(({ detail }) => detail);
const said = (world, entity) => explain(world, entity).sentences.join(' ');

describe('useAttack', () => {
  test('it ends, so what follows it in a sequence runs', () => {
    const { world, foe, hero } = duel(sequence(useAttack('bite'), named('rest', wait(1))), { bite: {} });
    run(world, 70);
    expect([world.statusOf(foe).state, lost(world, hero)]).toEqual(['rest', 10]);
  });

  test('it fails while the attack cannot land, so a lower branch closes in', () => {
    const { world, foe, hero } = duel(priority(useAttack('bite'), chase()), { bite: {} }, 120);
    run(world, 20);
    expect(said(world, foe)).toContain(`Not useAttack bite, because "bite" can't reach the target.`);
    run(world, 200);
    expect(lost(world, hero)).toBeGreaterThan(0);
  });

  test('it fails when a stun breaks it off', () => {
    const brain = sequence(wait(0.3), selector(useAttack('bite'), named('foiled', wait(9))));
    const { world, foe, hero } = duel(brain, { bite: {} });
    run(world, 25);
    expect(currentAttack(world, foe)?.phase).toBe('winding-up');
    applyStatus(world, foe, 'stun', { seconds: 0.1 });
    run(world, 40);
    expect([world.statusOf(foe).state, lost(world, hero)]).toEqual(['foiled', 0]);
  });

  test.each([
    [20, 'ready'],
    [60, 'far'],
  ])('canUseAttack tells whether it could land from %i away', (distance, state) => {
    const brain = priority(when(canUseAttack(), named('ready', wait(9))), named('far', wait(9)));
    const { world, foe } = duel(brain, { bite: {} }, distance);
    run(world, 20);
    expect(world.statusOf(foe).state).toBe(state);
  });

  test('with "always" it needs no target', () => {
    const { world } = duel(useAttack('bite', { always: true }), { bite: {} }, 1000);
    expect(used(world, 10)).toEqual(['bite']);
  });

  test.each([
    ['throws over a low wall', 6, 1],
    ['holds its throw under a low roof', 3, 0],
  ])('a side-view thrower %s', (_, row, throws) => {
    const legend = { '=': { blocks: Blocks.Shots } };
    const rows = Array.from({ length: 9 }, (_, y) => (y === row ? '.........=......' : '................'));
    const bomb = { shape: 'projectiles', cooldown: 9, projectile: { lob: 1, gravity: 400 } };
    const { world, hero } = duel(useAttack('bomb'), { bomb }, 104, { level: levelFromRows(rows, { legend }) });
    expect([used(world, 120).length, lost(world, hero)]).toEqual([throws, 10 * throws]);
  });

  test('tokens are shared with Melee', () => {
    const { world, kind, hero } = duel(useAttack('bite'), { bite: { cooldown: 0.6 } });
    world.addComponent(hero, AttackTokens(1));
    world.spawn(kind, { x: 140, y: 100 });
    world.spawn('guard', { x: 120, y: 118, heading: [0, -1] });
    const guard = world.query(Melee)[0];
    const struck = new Set();
    for (let tick = 0; tick < 400; tick++) {
      for (const { source } of only(run(world, 1), 'struck')) struck.add(source);
      expect(telegraphsOf(world).length + +(attackOf(world, guard).phase === 'winding-up')).toBeLessThanOrEqual(1);
    }
    expect(struck.size).toBe(3);
  });
});

describe('chooseAttack', () => {
  test('it draws among the others when one is cooling or cannot land', () => {
    const attacks = {
      big: { ...QUICK, weight: 1e6, cooldown: 99 },
      far: { ...QUICK, range: 99, minRange: 50 },
      jab: QUICK,
    };
    const { world, foe } = duel(chooseAttack(), attacks);
    const names = used(world, 120);
    expect(names.length).toBeGreaterThan(15);
    expect(names).toEqual(['big', ...names.slice(1).map(() => 'jab')]);
    expect(explain(world, foe).attacks?.refusals).toHaveProperty('far');
  });

  test('it avoids repeats, and otherwise keeps to the weights', () => {
    const attacks = { a: QUICK, b: QUICK, c: QUICK, unnamed: QUICK };
    const varied = used(duel(chooseAttack(['a', 'b', 'c']), attacks).world, 600);
    expect(new Set(varied)).toEqual(new Set('abc'));
    expect(varied.filter((name, i) => name === varied[i - 1])).toEqual([]);
    const weighted = used(duel(chooseAttack({ a: 3, b: () => 1 }, { repeat: 1 }), attacks).world, 6000);
    expect(weighted.filter((name) => name === 'a').length / weighted.length).toBeCloseTo(0.75, 1);
  });
});

test('explanations and the overlay tell of a wind-up and a cooldown', () => {
  const { world, foe } = duel(useAttack('bite'), { bite: {} });
  run(world, 20);
  expect(said(world, foe)).toMatch(/It is winding up "bite", and \d+% through that\./);
  expect(overlayOf(world).shapes.filter(({ layer }) => layer === 'telegraphs')).toMatchObject([{ entity: foe }]);
  run(world, 60);
  expect(said(world, foe)).toMatch(/Its attack "bite" is cooling down \(0\.\d s left\)\./);
});

describe('definitions', () => {
  test("a spawn changes one number of its kind's attack, and null takes one away", () => {
    const { world, kind, foe, hero } = duel(chooseAttack(), { bite: { windUp: 0.5, cooldown: 9 }, kick: {} });
    world.destroyEntity(foe);
    world.spawn(kind, { x: 100, y: 100, attacks: { bite: { damage: 33 }, kick: null } });
    expect(only(run(world, 200), 'windup')).toMatchObject([{ detail: 'bite', value: 0.5 }]);
    expect(lost(world, hero)).toBe(33);
  });

  test('replacing them in mid-attack breaks it off', () => {
    const { world, foe, hero } = duel(chooseAttack(), { a: {}, b: { weight: 1e6 } });
    run(world, 20);
    world.addComponent(foe, Attacks({ c: { damage: 2, cooldown: 9 } }));
    expect([used(world, 100), lost(world, hero)]).toEqual([['c'], 2]);
  });

  const loop: Record<string, object> = {};
  loop.burst = { projectile: loop };
  test.each([
    [{ a: { rang: 3 } }, /The attack "a" has no key "rang". Did you mean "range"/],
    [{ a: { radius: 3 } }, /shape "arc", which takes no "radius".*"circle"/],
    [{ a: { windUp: -1 } }, /The attack "a": "windUp" must be a finite number from 0 to 3600/],
    [{ a: { next: 'b' } }, /"next" names no attack/],
    [{ a: 3 }, /The attack "a" must be an object/],
    [[{}], /"attacks" must be attacks by name/],
    [{ a: { status: { name: 'stunn', seconds: 1 } } }, /"stunn".*"stun"/],
    [{ a: { shape: 'projectiles', projectile: { kind: 'arow' } } }, /no kind "arow". Did you mean "arrow"/],
    [{ a: { shape: 'projectiles', count: 99, projectile: { burst: { count: 99 } } } }, /9900 projectiles/],
    [{ a: { shape: 'projectiles', projectile: loop } }, /Nest at most 3/],
  ])('a bad one is refused: %#', (attacks, message) => {
    expect(() => armed(attacks)).toThrow(message);
  });

  test('a misspelt name and a missing module are named', () => {
    expect(() => run(duel(useAttack('bight'), { bite: {} }).world, 1)).toThrow(
      /no attack "bight".*Did you mean "bite"/,
    );
    expect(() => createWorld().spawn('player', { x: 0, y: 0, attacks: {} })).toThrow(/attackModule/);
  });
});

test('a save or a snapshot at any tick resumes to the same hash', () => {
  const shots = (projectile) => ({ shape: 'projectiles', count: 3, spread: 20, cooldown: 0.5, projectile });
  const attacks = {
    charge: { shape: 'dash', knockback: 20, wallStun: 0.3, aim: 'track' },
    ray: { shape: 'beam', turnRate: 40, interval: 0.1 },
    mortar: shots({ lob: 0.7, burst: { count: 5, projectile: { bounce: 2, pierce: 1 } } }),
    seeker: shots({ homing: 90, speed: 70 }),
  };
  const level = room(16, 14, (x, y) => x === 10 && y === 9);
  const { world, kind, hero } = duel(priority(chooseAttack(), chase()), attacks, 70, { level });
  world.spawn(kind, { x: 50, y: 50, attacks: { ray: { damage: 1 } } });
  world.setInput(hero, { x: 0.1, y: 0.2 });
  const names = new Set();
  for (let round = 0; round < 16; round++) {
    const [save, snapshot] = [saveWorld(world), world.snapshot()];
    const other = createWorld({ level, enemies: [kind] });
    expect(loadWorld(other, save).resets).toEqual([]);
    for (const name of used(world, 37)) names.add(name);
    const hash = world.hash();
    run(other, 37);
    world.restore(snapshot);
    run(world, 37);
    expect([other.hash(), world.hash()]).toEqual([hash, hash]);
  }
  expect(names).toEqual(new Set(Object.keys(attacks)));
});
