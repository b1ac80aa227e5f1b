import {
  findTile,
  type LevelImage,
  type LevelLayer,
  type LoadedLevel,
  type PlacedTile,
  type Tileset,
} from 'foecraft/formats';
import { nextObjectId } from './objects.ts';
import { addLayer, type TiledMap } from './tiled-map.ts';
import { addTileLayer } from './tiles.ts';

/** The art must not make anything solid, whatever its layers are called: the hidden layer alone does that. */
const NOT_SOLID = [{ name: 'solid', type: 'bool', value: false }];

/** The path that leads from the file at `base` to `url`, both from the server's root. */
function relativePath(base: string, url: string): string {
  if (!url.startsWith('/')) return url;
  const [from, to] = [base.split('/').slice(0, -1), url.split('/')];
  const shared = from.findIndex((part, i) => part !== to[i]);
  const rest = to.slice(shared < 0 ? from.length : shared).map(decodeURIComponent);
  return [...from.slice(shared < 0 ? from.length : shared).map(() => '..'), ...rest].join('/');
}

function imageKeys({ url, width, height }: LevelImage, base: string): object {
  return { image: relativePath(base, url), imagewidth: width, imageheight: height };
}

function tiledTileset(set: Tileset, base: string): Record<string, unknown> {
  const { name, margin, spacing, columns } = set;
  const tiles = [...set.images].map(([id, { image, ...rectangle }]) => ({
    id,
    ...imageKeys(image, base),
    ...rectangle,
  }));
  return {
    ...{
      firstgid: set.firstGid,
      name,
      tilewidth: set.tileWidth || 1,
      tileheight: set.tileHeight || 1,
      tilecount: set.tileCount,
    },
    ...{
      margin,
      spacing,
      columns,
      ...(set.image && imageKeys(set.image, base)),
      ...((tiles.length > 0 || !set.image) && { tiles }),
    },
  };
}

/** Stacks tiles into as many grids as it takes, or gives undefined if any of them is not exactly one cell. */
function gridsOf(tiles: readonly PlacedTile[], level: LoadedLevel): Uint32Array[] | undefined {
  const grids: Uint32Array[] = [];
  for (const { gid, x, y, width, height, rotation, opacity } of tiles) {
    const [column, row] = [x / level.tileWidth - 0.5, y / level.tileHeight - 0.5];
    const source = findTile(level.tilesets, gid)?.source;
    const fits = [width, source?.width].every((side) => side === level.tileWidth) && height === level.tileHeight;
    if (!fits || rotation !== 0 || opacity !== 1 || !Number.isInteger(column) || !Number.isInteger(row))
      return undefined;
    if (!level.contains(column, row)) continue;
    const cell = row * level.width + column;
    const free =
      grids.find((grid) => grid[cell] === 0) ?? grids[grids.push(new Uint32Array(level.width * level.height)) - 1]!;
    free[cell] = gid;
  }
  return grids;
}

function addArtLayer(map: TiledMap, layer: LevelLayer, level: LoadedLevel, base: string): TiledMap {
  const { name, visible, opacity } = layer;
  const look = { visible, opacity, properties: NOT_SOLID };
  if (layer.type === 'image') {
    const place = { offsetx: layer.x, offsety: layer.y, repeatx: layer.repeatX, repeaty: layer.repeatY };
    return addLayer(map, {
      name,
      type: 'imagelayer',
      visible,
      opacity,
      ...imageKeys(layer.source.image, base),
      ...place,
    });
  }
  // An entity's tile would stay behind when the entity is moved.
  const tiles = layer.type === 'placed' ? layer.tiles.filter(({ object }) => object === undefined) : [];
  const grids = gridsOf(tiles, level);
  if (grids) {
    return grids.reduce((edited, gids, i) => {
      const added = addTileLayer(edited, i > 0 ? `${name} ${i + 1}` : name, gids, look);
      return { ...added, layers: [...edited.layers, added.layers.find((one) => !edited.layers.includes(one))!] };
    }, map);
  }
  const firstId = nextObjectId(map);
  const objects = tiles.map(({ gid, x, y, width, height }, i) => {
    return {
      id: firstId + i,
      gid,
      name: '',
      type: '',
      x: x - width / 2,
      y: y + height / 2,
      width,
      height,
      rotation: 0,
      visible: true,
    };
  });
  return addLayer(
    { ...map, nextobjectid: firstId + tiles.length },
    { name, type: 'objectgroup', draworder: 'index', ...look, objects },
  );
}

/** Gives a map, to be saved at `url`, the tilesets and pictures of an LDtk level. */
export function addArt(map: TiledMap, level: LoadedLevel, url: string): TiledMap {
  const { backgroundColor } = level;
  const background =
    backgroundColor === undefined ? {} : { backgroundcolor: `#${backgroundColor.toString(16).padStart(6, '0')}` };
  const art = level.layers
    .flatMap((layer) => (layer.type === 'placed' ? layer.tiles : []))
    .filter(({ object }) => object === undefined);
  const used = new Set(art.map(({ gid }) => findTile(level.tilesets, gid)?.tileset));
  const tilesets = level.tilesets.filter((set) => set.image || used.has(set));
  const withTilesets: TiledMap = { ...map, ...background, tilesets: tilesets.map((set) => tiledTileset(set, url)) };
  return level.layers.reduce((edited, layer) => addArtLayer(edited, layer, level, url), withTilesets);
}
