import type { Level, PlatformOptions } from '../core/space/index.ts';
import type { Fetch } from './files.ts';

export interface LoadLevelOptions {
  /** Gets the level and the files that it refers to. Default: the global `fetch`. */
  fetch?: Fetch;
  /** More layers or groups that are solid, by name, in any letter case. */
  solidLayers?: readonly string[];
  /** Layers or groups that make no solids, whatever their names and tiles say: a backdrop called "wall", say. */
  nonSolidLayers?: readonly string[];
  /** More boolean properties that work like `solid` (Tiled), or enum tags that mark solid tiles (LDtk). */
  solidProperties?: readonly string[];
  /** More solid tiles, by the id that the editor shows: 12 in every tileset, or `'dungeon:12'` in one. */
  solidTiles?: readonly (number | string)[];
  /** More solid IntGrid values of LDtk: 2, `'water'`, or in one layer `'Terrain:2'`. */
  solidValues?: readonly (number | string)[];
  /**
   * More names for side views, each with what it means, as in a legend: `{ vine: { ladder: true } }`. A name is that of
   * a layer, class, property, enum tag or IntGrid value, or an id. `{}` cancels a usual name, and false all of them.
   */
  platforms?: Readonly<Record<string, PlatformOptions>> | false;
  /** 1 finds solids exactly as the first release did. Default: the latest rules. */
  rules?: 1;
  /**
   * The Tiled project that holds the default values of classes, as a path from the map, or false for none. Default:
   * none for a URL, and on disk the nearest `.tiled-project` in the map's folder or above it.
   */
  project?: string | false;
  /** Which level of an LDtk project: `'Level_1'`, `'World/Level_1'` or its iid. Default: the first. */
  level?: string;
  /** A tile's side in world units, for the formats that have none: Moving AI and text. Default 16. */
  tileSize?: number;
  /** Whether to ask for each image, and warn of those that are missing. Default true. */
  checkImages?: boolean;
}

/** A level from a file, with everything else that the file held. */
export interface LoadedLevel extends Level {
  readonly format: 'tiled' | 'ldtk' | 'moving-ai' | 'text';
  /** The URL or path that it was read from. */
  readonly url: string;
  /** What was odd about it, as sentences. */
  readonly warnings: string[];
  /** Why its solid tiles are solid. */
  readonly solidRules: readonly SolidRule[];
  /** Its own URL or path, then that of each tileset, template, level file and image that it refers to. */
  readonly files: readonly string[];
  readonly tilesets: readonly Tileset[];
  /** What to draw, from back to front. Groups are flattened into their members. */
  readonly layers: readonly LevelLayer[];
  /** Every object or entity, in the file's order. */
  readonly objects: readonly LevelObject[];
  /** The map's properties, or the fields of an LDtk level. */
  readonly properties: Properties;
  /** As 0xRRGGBB. */
  readonly backgroundColor?: number;
  /** The names of all the levels of an LDtk project, and which of them this is. */
  readonly levelNames?: readonly string[];
  readonly levelName?: string;
}

/** One reason for tiles being solid. A tile counts for the first rule that finds it. */
export interface SolidRule {
  /** Such as `the tile property "collides"`. */
  readonly rule: string;
  readonly tiles: number;
  /** How many of those were only partly covered by a shape, and became solid as a whole, as under `rules: 1`. */
  readonly widened: number;
}

/** What a property that refers to an object holds. */
export interface ObjectReference {
  readonly id: number | string;
  readonly name: string;
  /** The centre of that object. */
  readonly x: number;
  readonly y: number;
}

/** An LDtk point is `{ x, y }` in world units. A reference to nothing is null. */
export type PropertyValue = string | number | boolean | null | ObjectReference | readonly PropertyValue[] | Properties;

export interface Properties {
  readonly [name: string]: PropertyValue;
}

export interface LevelObject {
  /** Tiled's object id, or LDtk's iid. */
  readonly id: number | string;
  readonly name: string;
  /** Its class in Tiled (or its tile's or template's), or its entity identifier in LDtk. */
  readonly className: string;
  /** The name of its layer. */
  readonly layer: string;
  readonly shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'tile' | 'text';
  /** The centre of its box in world units. A polyline or polygon stands at its first point, and has no size. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Clockwise about its centre, in degrees. */
  readonly rotation: number;
  /** Its own properties, over those of its template and its tile. LDtk's fields that are not set are left out. */
  readonly properties: Properties;
  /** Its own points in world units, or those of the object that its `route` property names. */
  readonly route?: readonly (readonly [number, number])[];
  /** Whether the route is a polygon. */
  readonly closed: boolean;
  /** @internal Whether it is a moving platform by one of the usual names. */
  readonly isLift?: boolean;
  /** Where it is, to begin an error message: `keep.tmx, layer "Guards", object 7`. */
  readonly place: string;
}

export interface LevelImage {
  /** The resolved URL or path. */
  readonly url: string;
  /** In pixels, or 0 where the file doesn't say. */
  readonly width: number;
  readonly height: number;
  /** A colour to draw as transparent, as 0xRRGGBB. */
  readonly transparentColor?: number;
}

/** A rectangle of an image, in pixels. A size of 0 means the whole image. */
export interface TileImage {
  readonly image: LevelImage;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Tileset {
  readonly name: string;
  /** Layers refer to this set's tile `id` as `firstGid + id`. Tilesets are sorted by it. */
  readonly firstGid: number;
  readonly tileCount: number;
  /** A tile's size in the image, in pixels. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The sheet. A collection of images has none, and uses `images`. */
  readonly image?: LevelImage;
  /** Pixels round the sheet, and between its tiles. */
  readonly margin: number;
  readonly spacing: number;
  readonly columns: number;
  /** Added to where a tile layer draws these tiles. Placed tiles include it already. */
  readonly offsetX: number;
  readonly offsetY: number;
  /** Whether a tile layer scales these tiles to its cells. */
  readonly fitsGrid: boolean;
  /** The tiles of a collection of images, by id. */
  readonly images: ReadonlyMap<number, TileImage>;
  /** Animated tiles by id: each frame's tile id in this set, and its duration in seconds. */
  readonly animations: ReadonlyMap<number, readonly { readonly id: number; readonly duration: number }[]>;
}

/** What all layers have. Each value includes that of the groups round the layer. */
export interface LayerAppearance {
  readonly name: string;
  readonly visible: boolean;
  /** From 0 to 1. */
  readonly opacity: number;
  /** Multiplies the colours, as 0xRRGGBB. */
  readonly tint: number;
  /** How fast it scrolls, where 1 is with the world. */
  readonly parallaxX: number;
  readonly parallaxY: number;
}

/** A grid of tiles. A tile larger than its cell keeps the cell's bottom-left corner. */
export interface TileLayer extends LayerAppearance {
  readonly type: 'tiles';
  /** The top-left corner of the box round its first cell, in pixels of the picture, offsets included. */
  readonly x: number;
  readonly y: number;
  /** On a map that is not orthogonal, the level's cell that its first gid belongs to. */
  readonly column?: number;
  readonly row?: number;
  /** The size in cells, which are as large as the level's tiles. */
  readonly width: number;
  readonly height: number;
  /** A gid for each cell, row by row, or 0 for none. `findTile` takes one apart. */
  readonly gids: Uint32Array;
}

export interface PlacedTile {
  /** With its flip flags. `findTile` takes it apart. */
  readonly gid: number;
  /** The centre in pixels of the picture, offsets included. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Clockwise about the centre, in degrees. */
  readonly rotation: number;
  readonly opacity: number;
  /** The `id` of the object that it shows, if any: leave it out where that object is drawn as an entity. */
  readonly object?: number | string;
}

/** Tiles in drawing order, anywhere and stacked: Tiled's tile objects, and all of LDtk's tiles. */
export interface PlacedTileLayer extends LayerAppearance {
  readonly type: 'placed';
  readonly tiles: readonly PlacedTile[];
}

export interface ImageLayer extends LayerAppearance {
  readonly type: 'image';
  /** What to draw. */
  readonly source: TileImage;
  /** The top-left corner and size in pixels of the picture. A size of 0 means the image's own. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly repeatX: boolean;
  readonly repeatY: boolean;
}

export type LevelLayer = TileLayer | PlacedTileLayer | ImageLayer;
