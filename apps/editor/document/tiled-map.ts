// The document is the map's own JSON, so whatever we don't understand is carried along untouched. It is never
// changed in place: an edit makes a new map that shares the rest, and undo is going back to the old one.

/** A rectangle of cells, counted from the map's own (0, 0). */
export interface Area {
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;
}

/** A tile layer's cells, decoded. */
export interface Grid extends Area {
  readonly gids: Uint32Array;
  /** Whether the layer's own `data` or `chunks` no longer hold these cells. */
  readonly stale: boolean;
}

/** Where a tile layer keeps its grid. It is text because symbols don't survive being stored or posted. */
export const GRID = '\0grid';

/** Where a map keeps what saving needs of the file that it came from. */
export const SOURCE = '\0source';

/** The version of Tiled's JSON format that new and converted maps have. */
export const FORMAT_VERSION = '1.10';

export interface MapSource {
  /** The text of a JSON map, of which a save changes as little as it can. */
  readonly text?: string;
  /** For a converted map: see `JsonStyle`. */
  readonly longIntegers?: ReadonlyMap<number, string>;
}

export interface TiledProperty {
  readonly name: string;
  readonly type?: string;
  readonly value: unknown;
}

export interface TiledObject {
  readonly [key: string]: unknown;
  readonly id?: number;
  readonly x?: number;
  readonly y?: number;
  /** Before Tiled 1.2, an object of values by name. */
  readonly properties?: readonly TiledProperty[] | Readonly<Record<string, unknown>>;
}

export interface TiledChunk {
  readonly [key: string]: unknown;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface TiledLayer {
  readonly [key: string]: unknown;
  readonly type: string;
  readonly name?: string;
  readonly layers?: readonly TiledLayer[];
  readonly objects?: readonly TiledObject[];
  readonly chunks?: readonly TiledChunk[];
  readonly [GRID]?: Grid;
}

export interface TiledMap {
  readonly [key: string]: unknown;
  readonly width: number;
  readonly height: number;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly layers: readonly TiledLayer[];
  readonly tilesets?: readonly Readonly<Record<string, unknown>>[];
  readonly [SOURCE]?: MapSource;
}

type LayerType = 'tilelayer' | 'objectgroup' | 'imagelayer' | 'group';

/** A layer with its offset in world units, that of its groups included. */
export interface PlacedLayer {
  readonly layer: TiledLayer;
  /** Its place among the layers of its type, from the back. */
  readonly index: number;
  readonly offsetX: number;
  readonly offsetY: number;
}

export function isInfinite(map: TiledMap): boolean {
  return ['true', '1'].includes(String(map.infinite).toLowerCase());
}

export function without<T extends object>(record: T, ...keys: string[]): T {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key))) as T;
}

/** A layer's offset is in pixels of the picture, which on an isometric map are not world units. */
function offsetInWorld(map: TiledMap, x: number, y: number): [number, number] {
  const across = (x * map.tileheight) / map.tilewidth;
  return String(map.orientation).toLowerCase() === 'isometric' ? [y + across, y - across] : [x, y];
}

/** Replaces each layer of a type, however deep in groups. A map in which nothing changed is returned as it is. */
export function editLayers(map: TiledMap, type: LayerType, edit: (placed: PlacedLayer) => TiledLayer): TiledMap {
  let index = 0;
  const visit = <Parent extends TiledMap | TiledLayer>(parent: Parent, x: number, y: number): Parent => {
    const layers = (parent.layers ?? []).map((layer) => {
      const [dx, dy] = offsetInWorld(map, Number(layer.offsetx ?? 0), Number(layer.offsety ?? 0));
      const [offsetX, offsetY] = [x + dx, y + dy];
      const own = layer.type.toLowerCase();
      const edited = own === type ? edit({ layer, index: index++, offsetX, offsetY }) : layer;
      return own === 'group' ? visit(edited, offsetX, offsetY) : edited;
    });
    return layers.every((layer, i) => layer === parent.layers![i]) ? parent : { ...parent, layers };
  };
  return visit(map, 0, 0);
}

export function layersOf(map: TiledMap, type: LayerType): PlacedLayer[] {
  const found: PlacedLayer[] = [];
  editLayers(map, type, (placed) => found[found.push(placed) - 1]!.layer);
  return found;
}

/** The first id that neither the map's counter nor any of `items` has used. */
export function nextId(counter: unknown, items: readonly Readonly<Record<string, unknown>>[]): number {
  return items.reduce((next: number, { id }) => Math.max(next, (Number(id) || 0) + 1), Number(counter) || 1);
}

/** Adds a layer in front. A tile layer goes behind the object layers that end the list, so entities stay on top. */
export function addLayer(map: TiledMap, layer: TiledLayer): TiledMap {
  const types = ['tilelayer', 'objectgroup', 'imagelayer', 'group'] as const;
  const id = nextId(
    map.nextlayerid,
    types.flatMap((type) => layersOf(map, type).map((placed) => placed.layer)),
  );
  const layers = [...map.layers];
  let at = layers.length;
  while (layer.type === 'tilelayer' && layers[at - 1]?.type === 'objectgroup') at--;
  layers.splice(at, 0, { id, x: 0, y: 0, opacity: 1, visible: true, ...layer });
  return { ...map, nextlayerid: id + 1, layers };
}

export function emptyMap(width: number, height: number, tilewidth: number, tileheight: number): TiledMap {
  const header = {
    type: 'map',
    version: FORMAT_VERSION,
    orientation: 'orthogonal',
    renderorder: 'right-down',
    infinite: false,
  };
  return { ...header, width, height, tilewidth, tileheight, nextlayerid: 1, nextobjectid: 1, tilesets: [], layers: [] };
}
