import type { Fields } from '../fields.ts';
import { GID_MASK } from '../gid.ts';
import type { Properties, TileLayer } from '../loaded-level.ts';
import type { Reading } from '../reading.ts';
import type { References } from '../routes.ts';
import { areaOf } from '../shapes.ts';
import { type Classes, classOf } from './classes.ts';
import { readGeometry } from './objects.ts';
import { readProperties } from './properties.ts';
import type { Tilesets } from './tilesets.ts';

const MAX_TILES = 1 << 20;

/** What the solid rules need of a tile. */
export interface SolidTile {
  /** Its id in its tileset, and that tileset's name. */
  readonly id: number;
  readonly tileset: string;
  readonly className: string;
  readonly properties: Properties;
  readonly place: string;
  /** The area of its collision shapes, and its own, in square pixels. */
  readonly shapesArea: number;
  readonly area: number;
}

/** Collects the tiles that a map's layers use. */
export class TileCatalog {
  /** By gid. A gid that belongs to no tileset has none. */
  readonly tiles = new Map<number, SolidTile | undefined>();

  constructor(
    private readonly tilesets: Tilesets,
    private readonly classes: Classes,
    private readonly references: References,
  ) {}

  add({ gids }: TileLayer, layer: Fields, reading: Reading): void {
    // Indexed by gid, which is quicker than the map. Engines store it sparsely if the gids are large.
    const seen: boolean[] = [true];
    for (let i = 0; i < gids.length; i++) {
      const gid = gids[i]! & GID_MASK;
      if (seen[gid]) continue;
      seen[gid] = true;
      if (this.tiles.has(gid)) continue;
      if (this.tiles.size >= MAX_TILES) layer.fail('it uses over a million different tiles. Restore it from a copy.');
      this.tiles.set(gid, this.#read(gid, layer, reading));
    }
  }

  #read(gid: number, layer: Fields, reading: Reading): SolidTile | undefined {
    const found = this.tilesets.find(gid);
    const tile = found?.set.tiles.get(found.id);
    const tileset = found?.set.tileset;
    if (!tileset || (!tile && tileset.tileCount > 0 && found.id >= tileset.tileCount)) {
      reading.warn(`${layer.place} uses tiles that none of the map's tilesets has. Add their tileset in Tiled.`);
    }
    if (!tileset) return undefined;
    const className = classOf(tile);
    const shapes = tile?.child('objectgroup').children('objects', 'shape', 'id') ?? [];
    const image = tileset.images.get(found.id);
    return {
      id: found.id,
      tileset: tileset.name,
      className,
      properties: tile ? this.classes.complete(readProperties(tile, this.references), className, [tile]) : {},
      place: tile?.place ?? layer.place,
      shapesArea: shapes.reduce((sum, shape) => sum + areaOf(readGeometry(shape, 0, 0)), 0),
      area: image ? image.width * image.height : tileset.tileWidth * tileset.tileHeight,
    };
  }
}
