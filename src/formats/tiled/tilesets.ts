import { Fields, isRecord } from '../fields.ts';
import { GID_MASK, tilesetIndex } from '../gid.ts';
import type { LevelImage, TileImage, Tileset } from '../loaded-level.ts';
import type { Reading } from '../reading.ts';
import { parseTiledFile } from './document.ts';

/** A tileset, with what the solid rules and tile objects need of it. */
export interface TiledTileset {
  readonly firstGid: number;
  readonly tileset: Tileset;
  readonly fields: Fields;
  /** The tiles that the file says anything about, by id. */
  readonly tiles: ReadonlyMap<number, Fields>;
  /** The file that it came from, unless it is embedded. */
  readonly url?: string;
}

/** Reads the `image` of a tileset, tile or image layer in the file `base`. */
export function readImage(owner: Fields, base: string, reading: Reading): LevelImage | undefined {
  const reference = owner.text('image', '');
  if (reference === '') return undefined;
  return {
    url: reading.image(base, reference),
    width: owner.integer('imagewidth', 0),
    height: owner.integer('imageheight', 0),
    transparentColor: owner.color('transparentcolor')?.rgb,
  };
}

function readTiles(set: Fields): Map<number, Fields> {
  const { tiles, tileproperties } = set.values;
  const byId = new Map<number, Fields>();
  // Before Tiled 1.2, tiles and their properties were two objects keyed by id.
  const keyed = isRecord(tiles) ? Object.entries(tiles).map(([id, tile]) => ({ ...(tile as object), id })) : tiles;
  const properties = Object.entries(set.child('tileproperties').values).map(([id, properties]) => ({ id, properties }));
  for (const list of tileproperties ? [keyed, properties] : [keyed]) {
    for (const tile of new Fields({ tiles: list }, set.place).children('tiles', 'tile', 'id')) {
      const id = tile.integer('id');
      byId.set(id, byId.has(id) ? new Fields({ ...byId.get(id)!.values, ...tile.values }, tile.place) : tile);
    }
  }
  return byId;
}

async function readTileset(set: Fields, base: string, reading: Reading): Promise<Omit<TiledTileset, 'firstGid'>> {
  let image = readImage(set, base, reading);
  if (image && !(image.width && image.height)) {
    const [width, height] = await reading.imageSize(image.url);
    image = { ...image, width, height };
  }
  const tiles = readTiles(set);
  const images = new Map<number, TileImage>();
  const animations = new Map<number, { id: number; duration: number }[]>();
  for (const [id, tile] of tiles) {
    const own = readImage(tile, base, reading);
    if (own) {
      const [width, height] = [tile.integer('width', own.width), tile.integer('height', own.height)];
      images.set(id, { image: own, x: tile.integer('x', 0), y: tile.integer('y', 0), width, height });
    }
    const frames = tile
      .children('animation', 'frame')
      .map((frame) => ({ id: frame.integer('tileid'), duration: frame.number('duration', 0, 0) / 1000 }));
    if (frames.length > 0) animations.set(id, frames);
  }
  const [tileWidth, tileHeight] = [set.integer('tilewidth', 0), set.integer('tileheight', 0)];
  const [margin, spacing] = [set.integer('margin', 0), set.integer('spacing', 0)];
  const fit = (pixels = 0, tile: number): number =>
    tile > 0 ? Math.max(0, Math.floor((pixels - margin + spacing) / (tile + spacing))) : 0;
  const columns = set.integer('columns', 0) || fit(image?.width, tileWidth);
  const offset = set.child('tileoffset');
  const tileset: Tileset = {
    name: set.text('name', ''),
    firstGid: 0,
    tileCount: set.integer('tilecount', 0) || columns * fit(image?.height, tileHeight) || images.size,
    tileWidth,
    tileHeight,
    image,
    margin,
    spacing,
    columns,
    offsetX: offset.number('x', 0),
    offsetY: offset.number('y', 0),
    fitsGrid: set.text('tilerendersize', '') === 'grid',
    images,
    animations,
  };
  return { tileset, fields: set, tiles };
}

/** A map's tilesets, and after them any that only its templates use. */
export class Tilesets {
  readonly list: TiledTileset[] = [];
  readonly #reading: Reading;
  readonly #files = new Map<string, Omit<TiledTileset, 'firstGid'>>();

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  async readAll(map: Fields): Promise<void> {
    for (const entry of map.children('tilesets', 'tileset', 'name')) {
      const firstGid = entry.integer('firstgid', undefined, 1, GID_MASK);
      const { url } = this.#reading;
      this.#add(
        firstGid,
        await (entry.has('source') ? this.#external(entry, url) : readTileset(entry, url, this.#reading)),
      );
    }
    this.list.sort((a, b) => a.firstGid - b.firstGid);
  }

  /** The first gid in this map of the tileset that `entry`, in the template `base`, refers to. */
  async firstGidOf(entry: Fields, base: string): Promise<number> {
    const set = await this.#external(entry, base);
    const known = this.list.find(({ url }) => url === set.url);
    if (known) return known.firstGid;
    // The gap keeps a stray gid of the map's from showing one of this set's tiles.
    const last = this.list.at(-1);
    const firstGid = (last?.firstGid ?? 1) + Math.max(0x10000, last?.tileset.tileCount ?? 0);
    if (firstGid > GID_MASK) entry.fail("the map's gids leave no room for this tileset. Add it to the map in Tiled.");
    this.#add(firstGid, set);
    return firstGid;
  }

  /** The tileset of a gid, and the tile's id in it. */
  find(gid: number): { set: TiledTileset; id: number } | undefined {
    const set = this.list[tilesetIndex(this.list, gid)];
    return set && { set, id: (gid & GID_MASK) - set.firstGid };
  }

  #add(firstGid: number, set: Omit<TiledTileset, 'firstGid'>): void {
    this.list.push({ ...set, firstGid, tileset: { ...set.tileset, firstGid } });
  }

  async #external(entry: Fields, base: string): Promise<Omit<TiledTileset, 'firstGid'>> {
    const url = this.#reading.resolve(base, entry.text('source'));
    if (!this.#files.has(url)) {
      const set = parseTiledFile(await this.#reading.text(url, entry.place), url, 'tileset');
      if (set.has('source')) set.fail('a tileset file must hold a tileset, not refer to one. Link the real one.');
      this.#files.set(url, { ...(await readTileset(set, url, this.#reading)), url });
    }
    return this.#files.get(url)!;
  }
}
