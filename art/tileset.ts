import { fill, type Grid, type Layer, stack } from './grid.ts';
import * as props from './props.ts';
import * as terrain from './terrain.ts';

interface Tile {
  /** The tile's class in Tiled. */
  name: string;
  picture: Grid;
  properties?: Record<string, boolean | number>;
  /** The milliseconds that each of this tile and the next three are shown for. */
  frameTime?: number;
}

const SIZE = 16;
const COLUMNS = 8;
const solid = { solid: true };

const plain = (pictures: Record<string, Grid>, properties?: Tile['properties']): Tile[] =>
  Object.entries(pictures).map(([name, picture]) => ({ name, picture, properties }));

const walls = (name: string, front: boolean): Tile[] =>
  Array.from({ length: 8 }, (_, open) => ({ name, picture: terrain.wall(open, front), properties: solid }));

const animated = (name: string, draw: (frame: number) => Grid, time: number, properties: Tile['properties']): Tile[] =>
  [0, 1, 2, 3].map((frame) => ({ name, picture: draw(frame), properties, frameTime: frame ? undefined : time }));

const { cracked, cobbles, mossy, carpet, planks, grass, bedrock, stairs, shadow } = terrain;
const { pillar, crate, barrel, banner, bones, rubble, mushrooms, flowers, cobweb, drain } = props;

// Maps refer to tiles by their place in this list, so new ones go at its end.
const tiles: Tile[] = [
  ...plain({ floor: terrain.floor(0), flecked: terrain.floor(1), cracked, cobbles, mossy, carpet, planks, grass }),
  ...walls('wall-top', false),
  ...walls('wall-front', true),
  ...animated('water', (frame) => terrain.water(frame, false), 260, { blocksMovement: true }),
  ...animated('water-bank', (frame) => terrain.water(frame, true), 260, { blocksMovement: true }),
  ...animated('torch', props.torch, 130, solid),
  ...plain({ banner, pillar, crate, barrel, bedrock }, solid),
  ...plain({ bush: props.bush }, { blocksSight: true }),
  ...plain({ grate: props.grate, glass: props.glass }, { blocksMovement: true, blocksShots: true }),
  ...plain({ mud: terrain.mud }, { cost: 3 }),
  ...plain({ stairs, shadow, bones, rubble, mushrooms, flowers, cobweb, drain }),
];

function describe({ name, properties, frameTime }: Tile, id: number): object {
  return {
    id,
    type: name,
    ...(frameTime && { animation: [0, 1, 2, 3].map((frame) => ({ duration: frameTime, tileid: id + frame })) }),
    ...(properties && {
      properties: Object.entries(properties).map(([key, value]) => ({
        name: key,
        type: typeof value === 'boolean' ? 'bool' : 'int',
        value,
      })),
    }),
  };
}

/** The dungeon's picture, and the Tiled tileset that describes it. */
export function buildTileset(): { picture: Grid; data: object } {
  const rows = Math.ceil(tiles.length / COLUMNS);
  const layers = tiles.map(
    ({ picture }, id): Layer => [picture, (id % COLUMNS) * SIZE, Math.floor(id / COLUMNS) * SIZE],
  );
  return {
    picture: stack(fill(COLUMNS * SIZE, rows * SIZE), ...layers),
    data: {
      type: 'tileset',
      version: '1.10',
      name: 'dungeon',
      image: 'dungeon.png',
      imagewidth: COLUMNS * SIZE,
      imageheight: rows * SIZE,
      tilewidth: SIZE,
      tileheight: SIZE,
      margin: 0,
      spacing: 0,
      columns: COLUMNS,
      tilecount: rows * COLUMNS,
      tiles: tiles.map(describe),
    },
  };
}
