import { createLayout } from '../../modules/layouts/index.ts';
import { moveGeometry } from '../drawn-shapes.ts';
import type { Fields } from '../fields.ts';
import { GID_MASK } from '../gid.ts';
import type { Properties, TileLayer, Tileset } from '../loaded-level.ts';
import type { Reading } from '../reading.ts';
import type { References } from '../routes.ts';
import { areaOf, type Geometry } from '../shapes.ts';
import { type Classes, classOf } from './classes.ts';
import { readGeometry, readPlacement } from './objects.ts';
import { readProperties } from './properties.ts';
import type { Tilesets } from './tilesets.ts';

const MAX_TILES = 1 << 20;

/** What the solid rules need of a tile. */
export interface SolidTile {
  /** Its id in its tileset, and that tileset. */
  readonly id: number;
  readonly tileset: Tileset;
  readonly className: string;
  readonly properties: Properties;
  readonly place: string;
  /** The size of its picture, and its collision shapes there, in pixels. Points are left out. */
  readonly width: number;
  readonly height: number;
  readonly shapes: readonly Geometry[];
  /** The area of those shapes as the file gives them. */
  readonly shapesArea: number;
}

/** On a tileset with an isometric grid, Tiled draws collision shapes on a diamond at the foot of the picture. */
function shapesInPicture(shapes: readonly Fields[], grid: Fields, height: number): Geometry[] {
  const [tileWidth, tileHeight] = [grid.number('width', 0), grid.number('height', 0)];
  const isometric = grid.text('orientation', '').toLowerCase() === 'isometric' && tileWidth > 0 && tileHeight > 0;
  const layout = isometric
    ? createLayout(grid.place, {
        orientation: 'isometric',
        tileWidth,
        tileHeight,
        column: 0,
        row: 0,
        apex: tileWidth / 2,
      })
    : undefined;
  return shapes
    .map((fields) => readPlacement(fields, 0, layout ? height - tileHeight : 0, layout).outline)
    .map((shape) => moveGeometry(shape, (x, y) => layout?.project({ x, y }) ?? { x, y }))
    .filter(({ route }) => route!.length > 1);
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

  /** Adds the tile of a tile object. */
  addPlaced(gid: number, layer: Fields, reading: Reading): void {
    const tile = gid & GID_MASK;
    if (!this.tiles.has(tile) && this.tilesets.find(tile)?.set.tiles.has(this.tilesets.find(tile)!.id))
      this.tiles.set(tile, this.#read(tile, layer, reading));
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
    const [width, height] = [image?.width || tileset.tileWidth || 1, image?.height || tileset.tileHeight || 1];
    return {
      id: found.id,
      tileset,
      className,
      properties: tile ? this.classes.complete(readProperties(tile, this.references), className, [tile]) : {},
      place: tile?.place ?? layer.place,
      shapesArea: shapes.reduce((sum, shape) => sum + areaOf(readGeometry(shape, 0, 0)), 0),
      width,
      height,
      shapes: shapes.length > 0 ? shapesInPicture(shapes, found.set.fields.child('grid'), height) : [],
    };
  }
}
