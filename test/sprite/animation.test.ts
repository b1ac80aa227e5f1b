import fc from 'fast-check';
import { cancelAttack, createWorld, Melee, Obstacle, orderAttack, Transform, Velocity, Weapon } from 'foecraft';
import { loadWorld, saveWorld } from 'foecraft/formats';
import { Animation, defineArt, type LookOptions, Sprite } from 'foecraft/sprite';
import { describe, expect, test } from 'vitest';
import { fourWays, nameOf, sheetOf } from './sheets.ts';

const FULL = { ...fourWays('idle-*', 2), ...fourWays('walk-*', 4), ...fourWays('attack-*!', 4), 'hurt!': 2, run: 2 };

function stage(clips: Record<string, number> = FULL, look: Partial<LookOptions> = {}, kind = 'exit') {
  const sheet = sheetOf(clips);
  const art = defineArt({ sheets: { sheet }, kinds: { [kind]: { sheet: 'sheet', ...look } } });
  const world = createWorld({ components: art.components, systems: art.systems });
  const actor = world.spawn(kind, { x: 0, y: 0 });
  const step = (ticks = 1) => {
    for (let i = 0; i < ticks; i++) world.step();
    const { frame, mirrored } = world.get(actor, Sprite);
    return nameOf(sheet, frame) + (mirrored ? ' mirrored' : '');
  };
  const face = (degrees: number) => {
    world.transform(actor).setHeading(Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180));
    return step().replace(/ \d+/, '');
  };
  return { art, world, actor, step, face };
}

describe('facing', () => {
  test('a heading that alternates between 44° and 46° holds its facing, and 60° changes it', () => {
    const { face } = stage();
    for (let i = 0; i < 20; i++) expect(face(i % 2 ? 46 : 44)).toBe('idle-right');
    expect(face(60)).toBe('idle-down');
    for (let i = 0; i < 20; i++) expect(face(i % 2 ? 46 : 44)).toBe('idle-down');
    expect(face(30)).toBe('idle-right');
  });

  test('the facing is never more than 55° from the heading, and changes only when it would be', () => {
    const angles = { 'idle-right': 0, 'idle-down': 90, 'idle-left': 180, 'idle-up': 270 };
    const gap = (clip: string, degrees: number) => Math.abs(((degrees - angles[clip] + 540) % 360) - 180);
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 0, max: 359 }), { maxLength: 30 }), (headings) => {
        const { face } = stage();
        let before = face(0);
        for (const heading of headings) {
          const now = face(heading + 0.5);
          if (gap(before, heading + 0.5) < 55) expect(now).toBe(before);
          else expect(gap(now, heading + 0.5)).toBeLessThan(45);
          before = now;
        }
      }),
      { numRuns: 40 },
    );
  });

  test('art with one side is mirrored for the other, and keeps its side going straight up or down', () => {
    const { face } = stage({ IdleRight: 1 });
    expect([0, 180, 90, 85, 270, 70].map(face)).toEqual([
      'IdleRight',
      ...Array(4).fill('IdleRight mirrored'),
      'IdleRight',
    ]);
  });

  test('a clip with no directions mirrors or rotates only when told to', () => {
    expect(stage({ fly: 1 }).face(180)).toBe('fly');
    expect(stage({ fly: 1 }, { turn: 'mirror' }).face(180)).toBe('fly mirrored');
    const { face, world, actor } = stage({ fly: 1 }, { turn: 'rotate' });
    expect([face(180), world.get(actor, Sprite).turned]).toEqual(['fly', true]);
  });

  test('turning keeps the place in the stride', () => {
    const { world, actor, step } = stage();
    world.addComponent(actor, Velocity(30, 0));
    expect(step(14)).toBe('walk-right 2');
    world.transform(actor).setHeading(0, -1);
    expect(step()).toBe('walk-up 2');
  });
});

describe('clips', () => {
  test('a frame of 0.1 s lasts six ticks, loop after loop', () => {
    const { step } = stage({ idle: 3 });
    for (let tick = 0; tick < 3000; tick++) expect(step()).toBe(`idle ${Math.floor(tick / 6) % 3}`);
  });

  test('a clip that plays once holds its last frame', () => {
    expect(stage({ 'boom!': 3 }).step(200)).toBe('boom 2');
  });

  test('speed scales time, and zero holds', () => {
    const { world, actor, step } = stage({ idle: 9 });
    step();
    world.set(actor, Animation, { speed: 12 });
    expect(step(2)).toBe('idle 4');
    world.set(actor, Animation, { speed: 0 });
    expect(step(50)).toBe('idle 4');
  });

  test('a state picks its own clip, for moving alone if need be', () => {
    const { world, step } = stage(FULL, { states: { chase: { walk: 'run' } } }, 'kamikaze');
    expect(step()).toBe('idle-right 0');
    world.spawn('player', { x: 500, y: 0 });
    expect(step(2)).toBe('run 0');
  });

  test('a door shows whether it is open', () => {
    const { world, actor, step } = stage({ shut: 1, ajar: 1 }, { idle: 'shut', open: 'ajar' }, 'door');
    expect(step()).toBe('shut 0');
    world.set(actor, Obstacle, { open: true });
    expect(step()).toBe('ajar 0');
  });

  test('a played clip runs once, starts again if played again, and then gives way', () => {
    const { art, world, actor, step } = stage();
    art.play(world, actor, 'hurt');
    expect([step(), step(6)]).toEqual(['hurt 0', 'hurt 1']);
    art.play(world, actor, 'hurt');
    expect([step(), step(11), step()]).toEqual(['hurt 0', 'hurt 1', 'idle-right 0']);
  });

  test('each frame raises its event once, even when a tick passes several', () => {
    for (const speed of [1, 20]) {
      const { world, actor, step } = stage({ walk: 4 }, { events: { walk: { 1: 'left foot', 3: 'right foot' } } });
      step();
      world.set(actor, Animation, { speed });
      const heard = Array.from({ length: 120 / speed }, () => step() && world.events).flat();
      expect(heard.map(({ detail }) => detail)).toEqual(Array(5).fill(['left foot', 'right foot']).flat());
      expect(heard[0]).toMatchObject({ type: 'frame', source: actor });
    }
  });

  test('a staggered horde is on every frame at once', () => {
    const { world, step } = stage({ walk: 4 }, { stagger: true });
    const horde = Array.from({ length: 40 }, () => world.spawn('exit', { x: 0, y: 0 }));
    step();
    expect(new Set(horde.map((one) => world.get(one, Sprite).frame)).size).toBe(4);
  });

  test('an entity can wear another look or a still frame, and keeps its tint', () => {
    const art = defineArt({ sheets: { exit: sheetOf({ idle: 2 }), other: sheetOf({ idle: 1, gem: 3 }) } });
    const world = createWorld({ components: art.components, systems: art.systems });
    const [dressed, still, tinted] = [0, 1, 2].map(() => world.spawn('exit', { x: 0, y: 0 }));
    const bare = world.spawn('obstacle', { x: 0, y: 0 });
    world.addComponent(dressed, art.look('other'));
    world.addComponent(still, art.sprite('other', 'gem', 2));
    world.addComponent(tinted, Sprite({ tint: 0xff0000 }));
    for (let i = 0; i < 7; i++) world.step();
    expect([dressed, still, tinted].map((one) => world.get(one, Sprite).frame)).toEqual([3, 6, 2]);
    expect(world.get(tinted, Sprite).tint).toBe(0xff0000);
    expect(world.hasComponent(bare, Sprite)).toBe(false);
  });
});

describe('attacks', () => {
  const arms = [0, 0.05, 0.3, 2].flatMap((windUp) => [
    ['fired', windUp, Weapon({ windUp, reaction: 0 })] as const,
    ['struck', windUp, Melee({ windUp })] as const,
  ]);

  test.each(arms)('the impact frame first shows in the tick of "%s", after a wind-up of %f s', (type, windUp, arm) => {
    const { world, actor, step } = stage(FULL, { events: { attack: { 2: 'whoosh' } } });
    world.addComponent(actor, arm);
    orderAttack(world, actor, world.spawn('player', { x: 15, y: 0 }));
    const shown = [step()];
    while (!world.events.some((event) => event.type === type) && shown.length < 200) shown.push(step());
    const half = Math.round(60 * windUp) / 2;
    expect(shown).toEqual([
      ...Array(Math.ceil(half)).fill('attack-right 0'),
      ...Array(Math.floor(half)).fill('attack-right 1'),
      'attack-right 2',
    ]);
    expect(world.events.filter(({ detail }) => detail === 'whoosh')).toHaveLength(1);
    expect([step(6), step(6)]).toEqual(['attack-right 3', 'idle-right 0']);
  });

  test('a wind-up that is broken off never shows its impact', () => {
    const { world, actor, step } = stage();
    world.addComponent(actor, Weapon({ reaction: 0 }));
    orderAttack(world, actor, { x: 50, y: 0 });
    expect(step(15)).toBe('attack-right 1');
    cancelAttack(world, actor);
    expect(step()).toBe('idle-right 0');
  });
});

describe('art and the simulation', () => {
  const populate = (world: ReturnType<typeof createWorld>) => {
    world.spawn('player', { x: 0, y: 0, route: [[80, 30]] });
    for (let i = 0; i < 30; i++) world.spawn('kamikaze', { x: 9 * i, y: 40, speed: 80 });
    return world;
  };
  const art = defineArt({ sheets: { player: sheetOf(FULL), kamikaze: sheetOf({ walk: 4 }) } });
  const withArt = () => createWorld({ components: art.components, systems: art.systems });

  test('a world with art has the hash of one without, at every tick', () => {
    const [plain, drawn] = [createWorld(), withArt()].map(populate);
    for (let tick = 0; tick < 150; tick++) {
      plain.step();
      drawn.step();
      expect(drawn.hash()).toBe(plain.hash());
    }
    expect(drawn.query(Sprite)).toEqual(drawn.query(Transform));
  });

  test('a restored snapshot animates as the first run did', () => {
    const world = populate(withArt());
    const run = () =>
      Array.from({ length: 40 }, () => {
        world.step();
        return world.query(Sprite).map((one) => world.get(one, Sprite).frame);
      });
    world.step();
    const snapshot = world.snapshot();
    const first = run();
    world.restore(snapshot);
    expect(run()).toEqual(first);
  });

  test('a save loads into a world with other art, or none', () => {
    const { art: old, world, actor, step } = stage();
    old.play(world, actor, 'run');
    step(8);
    const other = stage({ idle: 1 });
    loadWorld(other.world, saveWorld(world));
    expect(other.step()).toBe('idle 0');
    const plain = createWorld();
    loadWorld(plain, saveWorld(world));
    expect(plain.hash()).toBe(world.hash());
  });
});

test('mistakes are refused when the art is defined, with the nearest name', () => {
  const sheets = { hero: sheetOf(FULL) };
  const refused = (player: object) =>
    expect(() => defineArt({ sheets, kinds: { player: { sheet: 'hero', ...player } } }));
  refused({ sheet: 'heor' }).toThrow('There is no sheet "heor". Did you mean "hero"?');
  refused({ walk: 'rnu' }).toThrow('The look "player" has no clip "rnu". Did you mean "run"?');
  refused({ wlak: 'run' }).toThrow('Did you mean "walk"?');
  refused({ impact: 4 }).toThrow('"impact" must be a whole number from 0 to 3');
  refused({ events: { walk: { 4: 'step' } } }).toThrow('from 0 to 3, but is 4');
  expect(() => defineArt({ sheets: { hero: Promise.resolve() as never } })).toThrow('await loadAseprite');
  expect(() => defineArt({ sheets }).look('her')).toThrow('Did you mean "hero"?');
  const forgetful = createWorld({ systems: defineArt({ sheets }).systems });
  expect(() => forgetful.step()).toThrow('Name it in createWorld({ components })');
});
