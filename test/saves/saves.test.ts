import { describe, expect, test } from 'vitest';
import { Velocity } from '../../src/core/bodies/components.ts';
import { defineComponent } from '../../src/core/ecs/component.ts';
import { FoecraftError } from '../../src/core/math/error.ts';
import { levelFromRows } from '../../src/core/space/rows.ts';
import { defineKind } from '../../src/core/world/kind.ts';
import { defineSystem } from '../../src/core/world/system.ts';
import { describeSave, loadWorld, saveWorld } from '../../src/formats/storage.ts';
import { createWorld } from '../../src/index.ts';
import { Sight } from '../../src/modules/sight/sight.ts';
import { busyWorld, edit, level, run } from './worlds.ts';

function resumed(world, options = {}) {
  const other = createWorld({ level, ...options });
  expect(loadWorld(other, saveWorld(world)).resets).toEqual([]);
  expect(other.hash()).toBe(world.hash());
  return other;
}

describe('a save resumes exactly', () => {
  test('in mid-run, with free slots, edits, tuning and a pending event', () => {
    const world = run(busyWorld(), 40);
    world.destroyEntity(world.findEntity('spare'));
    world.setTile(3, 1, { cost: 3 });
    world.tune('sentry', Sight, { range: 99 });
    world.emit('bell', { detail: 'ding ✓', value: 0.1 });
    const other = resumed(world, { kernels: 'scalar', seed: 9 });
    expect(other.createEntity()).toBe(world.createEntity());
    expect(run(other, 1).events).toEqual(run(world, 1).events);
    expect(other.events[0]).toMatchObject({ type: 'bell', detail: 'ding ✓' });
    expect(run(other, 200).hash()).toBe(run(world, 200).hash());
  });

  test('over a world that has run further and holds more', () => {
    const world = run(busyWorld(), 10);
    const other = run(busyWorld(), 90);
    for (let i = 0; i < 200; i++) other.spawn('sentry', { x: 40, y: 40, name: `extra ${i}` });
    loadWorld(other, saveWorld(world));
    expect(run(other, 100).hash()).toBe(run(world, 100).hash());
  });

  test.each([3, 300])('with every type of field, -0 and infinity, for %i entities', (count) => {
    const schema = { a: 'f32', b: 'f64', c: 'i32', d: 'u32', e: 'u16', f: 'u8', g: 'bool', h: 'entity' } as const;
    const Plain = defineComponent('Plain', schema, { ranges: { a: [0, 1] } });
    const Pooled = defineComponent('Pooled', { t: 'text', l: 'list', v: ['f32', 3] }, { pooled: true });
    const components = [Plain, Pooled];
    const world = createWorld({ level, components });
    const entities = Array.from({ length: count }, (_, i) => world.createEntity(`\ud800 "${i}`));
    for (const [i, h] of [...entities.entries()].reverse()) {
      world.addComponent(h, Plain({ b: i / 7, c: -i, d: 0xffffffff - i, e: i, f: i & 255, g: i % 2 === 0, h }));
      world.addComponent(h, Pooled({ t: '-0'.repeat(i), l: [i / 3, 1e-40], v: [i, 0.1, 3.4e38] }));
    }
    world.columns(Plain).a.set([-0, Infinity, -5]);
    world.removeComponent(entities[1], Pooled);
    const other = resumed(world, { components });
    expect([...other.columns(Plain).a.subarray(0, 3)]).toEqual([-0, Infinity, -5]);
    expect(other.get(entities[2], Pooled)).toEqual(world.get(entities[2], Pooled));
  });

  test('with 100,000 entities, in under 40 bytes each, into a world of default capacity', () => {
    const world = createWorld({ level, capacity: 100_001 });
    world.spawn('player', { x: -500, y: 0 });
    for (let i = 0; i < 100_000; i++) world.spawn('kamikaze', { x: i % 317, y: i / 317 });
    expect(saveWorld(run(world, 2)).length).toBeLessThan(4_000_000);
    expect(run(resumed(world), 3).hash()).toBe(run(world, 3).hash());
  });

  test('in a world without its cosmetic components', () => {
    const Glow = defineComponent('Glow', { hue: 'f32' }, { cosmetic: true });
    const world = busyWorld({ components: [Glow] });
    world.addComponent(world.findEntity('hero'), Glow({ hue: 3 }));
    resumed(world);
    expect(resumed(world, { components: [Glow] }).get(world.findEntity('hero'), Glow)).toEqual({ hue: 3 });
  });

  test('after being indented, given Windows line ends and stored as UTF-16', () => {
    const world = run(busyWorld(), 20);
    const text = JSON.stringify(JSON.parse(saveWorld(world, { data: { score: 3 } })), null, 2).replaceAll('\n', '\r\n');
    const other = createWorld({ level });
    expect(loadWorld(other, Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual({ resets: [], data: { score: 3 } });
    expect(other.hash()).toBe(world.hash());
    expect(describeSave(text)).toEqual({ tickRate: 60, data: { score: 3 } });
  });
});

describe('a later release', () => {
  test('defaults new fields, drops old ones, fits changed ones, and says so', () => {
    const Old = defineComponent('Poison', { kept: 'f32', gone: 'f32', note: 'f32', stacks: 'i32', trail: ['f32', 2] });
    const New = defineComponent(
      'Poison',
      { added: 'f32', stacks: 'u8', note: 'text', kept: 'f64', trail: ['f32', 3] },
      { defaults: { added: 7, note: 'none', trail: [9, 9, 9] }, pooled: true },
    );
    const Curse = defineComponent('Curse', {});
    const world = createWorld({ components: [Old, Curse] });
    const rat = world.createEntity();
    world.addComponent(rat, Old({ kept: 2.5, gone: 1, note: 4, stacks: 300, trail: [1, 2] }));
    world.addComponent(rat, Curse());
    const later = createWorld({ components: [New] });
    expect(loadWorld(later, saveWorld(world)).resets).toEqual([
      'This world has no component "Curse", so it was dropped.',
      'Poison\'s "gone" is gone, so it was dropped.',
      'Poison\'s "added" is new, so it has its default.',
      'Poison\'s "stacks" held values that it cannot hold now, so they became the nearest it can.',
      'Poison\'s "note" has another type now, so it has its default.',
      'Poison\'s "trail" had 2 numbers and has 3 now.',
    ]);
    expect(later.get(rat, New)).toEqual({ added: 7, stacks: 255, note: 'none', kept: 2.5, trail: [1, 2, 9] });
  });

  test('gives entities a component that their kind has gained', () => {
    const Armour = defineComponent('Armour', { plates: 'u8' });
    const world = createWorld({ enemies: [defineKind('knight')] });
    const knight = world.spawn('knight', { x: 1, y: 2 });
    const armoured = defineKind('knight', { components: () => [Armour({ plates: 4 })] });
    const later = createWorld({ enemies: [armoured], components: [Armour] });
    expect(loadWorld(later, saveWorld(world)).resets).toEqual(['Armour is new, so each "knight" got its default.']);
    expect(later.get(knight, Armour).plates).toBe(4);
    expect(loadWorld(createWorld(), saveWorld(world)).resets[0]).toContain('no kind "knight"');
  });
});

describe('a refused save leaves the world as it was', () => {
  const source = run(busyWorld(), 30);
  source.setTile(2, 1, true);
  const save = saveWorld(source);
  const otherLevel = createWorld({ level: levelFromRows(['###', '#.#', '###'], { tileSize: 16 }) });
  test.each([
    ['cut short', save.slice(0, save.indexOf('Transform')), /slot1.json, line 1.*ends too soon/],
    ['empty', '', /is empty/],
    ['changed in one digit', save.replace('"tick":[30]', '"tick":[31]'), /checksum doesn't match/],
    ['newer', save.replace('"format":1', '"format":2'), /format 2.*Update Foecraft/],
    ['a scene', '{"format":1,"entities":[]}', /not a Foecraft save/],
    ['missing from storage', null, /must be the text or bytes of a save, but is null/],
    ['for another level', saveWorld(otherLevel), /for another level/],
    ['for another tick rate', saveWorld(createWorld({ level, tickRate: 30 })), /tick rate of 30/],
    ['with a tile outside', edit(save, (s) => s.tables['Tile edits'].fields.column.fill(99)), /"Tile edits", row 0/],
    [
      'with two rows of globals',
      edit(save, (s) => Object.assign(s.tables, { Globals: { rows: 2 } })),
      /expected 1 rows/,
    ],
    ['with a short column', edit(save, (s) => s.components.Transform.fields.x.pop()), /"Transform", field "x"/],
    [
      'with components on free slots',
      edit(save, (s) =>
        Object.assign(s, { capacity: 9999 }, { entities: { ...s.entities, generations: { all: -1 } } }),
      ),
      /holds no entity/,
    ],
  ])('when it is %s', (_, text, message) => {
    const world = run(busyWorld(), 5);
    const load = () => loadWorld(world, text, { file: 'slot1.json' });
    expect(load).toThrow(FoecraftError);
    expect(load).toThrow(message);
    expect(world.capacity).toBe(4096);
    expect(run(world, 50).hash()).toBe(run(busyWorld(), 55).hash());
  });
});

test('saving names a field that holds NaN, data that is not JSON, and a call inside a tick', () => {
  const world = busyWorld({ systems: [defineSystem({ name: 'save', phase: 'think', run: (w) => saveWorld(w) })] });
  expect(() => saveWorld(world, { data: 1n })).toThrow(/"data" must be plain JSON/);
  expect(() => world.step()).toThrow(/inside a tick/);
  world.columns(Velocity).x[0] = NaN;
  expect(() => saveWorld(world)).toThrow(/Velocity's x holds NaN/);
});
