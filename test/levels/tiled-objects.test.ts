import { findTile } from 'foecraft/formats';
import { readLevel } from 'foecraft/node';
import { expect, test } from 'vitest';
import { load, loadMap, objectLayer, properties, sheet, tiledMap, tmx } from './files.ts';

const objectsOf = async (objects, more) => (await loadMap([objectLayer('Things', objects)], more)).objects;

test('an object takes after its template, and follows the route that it refers to', async () => {
  const { objects, layers } = await readLevel('test/levels/fixtures/keep.tmx');
  expect(objects[0]).toMatchObject({ name: 'Zoë & co', className: 'player', layer: 'People', x: 24, y: 24 });
  expect(objects[1]).toEqual({
    ...{ id: 2, name: '', className: 'guard', layer: 'People', shape: 'tile', x: 72, y: 24, width: 16, height: 16 },
    ...{
      rotation: 0,
      closed: true,
      route: [
        [72, 24],
        [72, 40],
        [56, 24],
      ],
    },
    properties: { health: 30, speed: 42.5, route: { id: 3, name: 'round', x: 72, y: 24 } },
    place: 'test/levels/fixtures/keep.tmx, layer "People", object 2',
  });
  expect(layers[2].tiles).toMatchObject([{ gid: 2, x: 72, y: 24, object: 2 }]);
});

test('every anchor becomes the centre of the box', async () => {
  const tilesets = ['unspecified', 'topright', 'center', 'bottom'].map((objectalignment, i) =>
    sheet({ firstgid: i + 1, objectalignment }),
  );
  const box = { x: 100, y: 100, width: 20, height: 10 };
  const tiles = [1, 2, 3, 4].map((gid) => ({ ...box, gid }));
  const objects = await objectsOf([box, { ...box, rotation: 90 }, ...tiles, { gid: 1, x: 100, y: 100 }], { tilesets });
  expect(objects.map(({ x, y }) => `${x},${y}`)).toEqual([
    '110,105',
    '95,110',
    '110,95',
    '90,105',
    '100,100',
    '100,95',
    '108,92',
  ]);
});

test("a route is found by name or id, and moves with its layer's offset", async () => {
  const path = {
    name: 'Beat',
    x: 10,
    y: 0,
    polyline: [
      { x: 0, y: 0 },
      { x: 5, y: 5 },
    ],
  };
  const guards = ['beat', 2, '2', 'Baet'].map((route) => ({ name: 'Beat', properties: properties({ route }) }));
  const level = await loadMap([objectLayer('Things', [guards[0], path, ...guards.slice(1)], { offsety: 100 })]);
  const route = [
    [10, 100],
    [15, 105],
  ];
  expect(level.objects.map((object) => object.route)).toEqual([route, route, route, route, undefined]);
  expect(level.warnings[0]).toMatch(/object 5: its "route" is "Baet".*Did you mean "Beat"/);
});

test('class, list and multi-line properties become plain values', async () => {
  const level = await load({
    'a.tmx':
      tmx(`<objectgroup name="Things"><object id="1" class="guard" name="&#233;&#x1F600;&amp;lt;&nbsp;"><properties>
      <property name="sight" type="class"><properties><property name="range" type="int" value="90"/></properties></property>
      <property name="all" type="list"><item type="bool" value="true"/><item type="object" value="1"/><item type="list"/></property>
      <property name="note">one &lt;data>1
two</property><property name="code" value="007"/><property name="gone" type="object" value="9"/>
      <property name="__proto__" value="x"/></properties></object></objectgroup>`),
  });
  const [{ name, className, properties: values }] = level.objects;
  expect([name, className]).toEqual(['é😀&lt;&nbsp;', 'guard']);
  expect(values).toMatchObject({
    sight: { range: 90 },
    all: [true, { id: 1 }, []],
    note: 'one <data>1\ntwo',
    code: '007',
    gone: null,
  });
  expect(Object.getPrototypeOf(values)).toBe(Object.prototype);
  expect(level.warnings[0]).toContain('refers to object 9, which is gone');
});

test("a tile object has its tile's class and properties", async () => {
  const tilesets = [sheet({ firstgid: 1, tiles: [{ id: 0, type: 'archer', properties: properties({ a: 1, b: 1 }) }] })];
  const objects = await objectsOf([{ gid: 0x80000001, type: '', properties: properties({ b: 2 }) }], { tilesets });
  expect(objects).toMatchObject([{ className: 'archer', properties: { a: 1, b: 2 } }]);
});

test("a template's tile is found in a tileset that the map doesn't list", async () => {
  const level = await load({
    'a.tmj': tiledMap([objectLayer('Things', [{ template: 't/a.tj' }])]),
    't/a.tj': { type: 'template', tileset: { firstgid: 5, source: 'b.tsj' }, object: { gid: 0x80000007 } },
    't/b.tsj': sheet({ name: 'own' }),
  });
  expect(findTile(level.tilesets, level.layers[0].tiles[0].gid)).toMatchObject({
    id: 2,
    flipX: true,
    tileset: { name: 'own' },
  });
});

test('a missing template is a warning, and its objects stay', async () => {
  const level = await loadMap([
    objectLayer('Things', [{ template: 'gone.tx', name: 'guard' }, { template: 'gone.tx' }]),
  ]);
  expect(level.objects).toHaveLength(2);
  expect(level.warnings.filter((warning) => warning.includes('gone.tx'))).toHaveLength(1);
});
