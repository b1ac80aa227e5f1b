import { fill, type Grid, noise, paint, stack } from './grid.ts';

// The isometric tileset. Each picture is 32×40, and its cell is the diamond of 32×16 at its foot.

const [WIDTH, HEIGHT, CELL] = [32, 40, 16];

/** Colours a surface by its own coordinates, each from 0 to 16 across a cell. */
type Texture = (u: number, v: number) => string;

const speckled =
  (base: string, fleck: string, share: number, seed: number): Texture =>
  (u, v) =>
    noise(Math.floor(u), Math.floor(v), seed) < share ? fleck : base;

const flagstones: Texture = (u, v) => (u % 8 < 1 || v % 8 < 1 ? 'd' : speckled('s', 't', 0.04, 1)(u, v));
const paving: Texture = (u, v) => (u < 1 || v < 1 ? 'b' : speckled('a', 'b', 0.06, 2)(u, v));
const water: Texture = (u, v) => (Math.floor(u + v) % 8 === 1 && noise(Math.floor(u / 3), 0, 3) < 0.5 ? 'q' : 'c');

/** Courses of stone, `v` pixels above the ground. */
const masonry =
  (stone: string, mortar: string): Texture =>
  (u, v) =>
    v % 5 < 1 || (u + 4 * Math.floor(v / 5)) % 8 < 1 ? mortar : stone;

/** A box that stands `inset` from the edges of its cell, from the height `base` up to `top`. */
function block(inset: number, base: number, top: number, lid: Texture, left: Texture, right: Texture): Grid {
  const far = CELL - inset;
  const within = (value: number): boolean => value >= inset && value < far;
  return paint(WIDTH, HEIGHT, (x, y) => {
    const [across, down] = [(x + 0.5 - WIDTH / 2) / 2, y + 0.5 - (HEIGHT - CELL)];
    const [u, v] = [down + top + across, down + top - across];
    if (within(u) && within(v)) return lid(u, v);
    const along = far - 2 * Math.abs(across);
    const height = (far + along) / 2 - down;
    if (!within(along) || height < base || height >= top) return '.';
    return (across < 0 ? left : right)(along, height);
  });
}

const ground = (texture: Texture): Grid => block(0, 0, 0, texture, texture, texture);
const plain =
  (colour: string): Texture =>
  () =>
    colour;
const stone = (inset: number, base: number, top: number): Grid =>
  block(inset, base, top, speckled('l', 'p', 0.08, 4), masonry('t', 's'), masonry('s', 'd'));

const tiles: readonly { type: string; picture: Grid; properties?: Record<string, boolean>; footprint?: number }[] = [
  { type: 'grass', picture: ground(speckled('g', 'i', 0.05, 5)) },
  { type: 'flagstones', picture: ground(flagstones) },
  { type: 'paving', picture: ground(paving) },
  { type: 'moat', picture: ground(water), properties: { blocksMovement: true } },
  { type: 'rampart', picture: stone(0, 0, 13), properties: { solid: true } },
  {
    type: 'tower',
    picture: stack(stone(0, 0, 21), [block(3, 21, 25, plain('r'), plain('m'), plain('u')), 0, 0]),
    properties: { solid: true },
  },
  { type: 'pillar', picture: stack(stone(5, 0, 18), [stone(4, 18, 21), 0, 0]), footprint: 5 },
  {
    type: 'hedge',
    picture: block(0, 0, 9, speckled('i', 'g', 0.4, 6), speckled('g', 'e', 0.3, 7), speckled('e', 'g', 0.15, 8)),
    properties: { blocksSight: true },
  },
];

/** The picture of keep.tsj, and its JSON. */
export function buildKeepTileset(): { picture: Grid; data: object } {
  const picture = stack(
    fill(WIDTH * tiles.length, HEIGHT),
    ...tiles.map((tile, id) => [tile.picture, WIDTH * id, 0] as const),
  );
  const described = tiles.map(({ type, properties, footprint }, id) => ({
    id,
    type,
    properties: properties && Object.entries(properties).map(([name, value]) => ({ name, type: 'bool', value })),
    objectgroup: footprint && {
      ...{ type: 'objectgroup', name: '', draworder: 'index', x: 0, y: 0, opacity: 1, visible: true },
      objects: [
        { id: 1, x: footprint, y: footprint, width: CELL - 2 * footprint, height: CELL - 2 * footprint, visible: true },
      ],
    },
  }));
  const data = {
    ...{ type: 'tileset', version: '1.10', name: 'keep', tilewidth: WIDTH, tileheight: HEIGHT, margin: 0, spacing: 0 },
    ...{
      tilecount: tiles.length,
      columns: tiles.length,
      image: 'keep.png',
      imagewidth: WIDTH * tiles.length,
      imageheight: HEIGHT,
    },
    grid: { orientation: 'isometric', width: WIDTH, height: CELL },
    tiles: described,
  };
  return { picture, data };
}
