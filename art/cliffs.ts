import { fill, type Grid, mirror, noise, paint, stack } from './grid.ts';

const SIZE = 16;

const soil = (x: number, y: number): string => (noise(x >> 1, y, 11) < 0.06 ? 'b' : noise(x, y, 12) < 0.04 ? 'k' : 'u');

/** Ground whose grass begins at the y that `top` gives for each x. */
function ground(top: (x: number) => number): Grid {
  return paint(SIZE, SIZE, (x, y) => {
    const depth = y - top(x);
    if (depth < 0) return '.';
    return depth < 1 ? 'i' : depth < 3 ? 'g' : depth < 4 + (x % 4 === 1 ? 1 : 0) ? 'e' : soil(x, y);
  });
}

const plank = paint(SIZE, SIZE, (x, y) => (y < 4 ? (x === 15 ? 'u' : 'yaab'[y]!) : y < 6 && x % 8 === 3 ? 'b' : '.'));
const ladder = paint(SIZE, SIZE, (x, y) => {
  if (x === 2 || x === 12) return 'a';
  if (x === 3 || x === 13) return 'b';
  return x > 3 && x < 12 ? 'ab..'[y % 4]! : '.';
});
const spikes = paint(SIZE, SIZE, (x, y) => {
  const aside = Math.abs((x % 8) - 3.5);
  return y < 5 + 3 * aside ? '.' : x % 8 < 4 ? 'p' : 't';
});
const gate = paint(SIZE, SIZE, (x, y) => {
  const radius = Math.hypot(x - 7.5, Math.min(0, y - 7));
  return radius > 7.6 ? '.' : radius > 5.6 ? ((x + y) % 5 === 0 ? 't' : 'l') : radius > 3.6 ? 'y' : 'w';
});
const ramp = ground((x) => 15 - x);

// Maps refer to tiles by their place in this list, so new ones go at its end.
const tiles: [name: string, picture: Grid, properties?: Record<string, boolean | string>][] = [
  ['turf', ground(() => 0), { solid: true }],
  ['soil', ground(() => -SIZE), { solid: true }],
  ['plank', plank, { oneWay: true }],
  ['rungs', ladder, { ladder: true }],
  ['ramp-up', ramp, { slope: '0, 1' }],
  ['ramp-down', mirror(ramp), { slope: '1, 0' }],
  ['thorns', spikes, { hazard: true }],
  ['gate', gate],
];

/** The picture of the side view's tiles, in one row, and the Tiled tileset that describes it. */
export function buildCliffsTileset(): { picture: Grid; data: object } {
  const width = tiles.length * SIZE;
  return {
    picture: stack(fill(width, SIZE), ...tiles.map(([, picture], id) => [picture, id * SIZE, 0] as const)),
    data: {
      ...{ type: 'tileset', version: '1.10', name: 'cliffs' },
      ...{ image: 'cliffs.png', imagewidth: width, imageheight: SIZE, tilewidth: SIZE, tileheight: SIZE },
      ...{ margin: 0, spacing: 0, columns: tiles.length, tilecount: tiles.length },
      tiles: tiles.map(([type, , properties = {}], id) => ({
        id,
        type,
        properties: Object.entries(properties).map(([name, value]) => ({
          name,
          type: value === true ? 'bool' : 'string',
          value,
        })),
      })),
    },
  };
}
