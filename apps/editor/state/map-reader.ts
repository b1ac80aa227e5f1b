import type { Kind } from 'foecraft';
import {
  type Fetch,
  type FetchResponse,
  type LevelLayer,
  type LevelObject,
  type LoadedLevel,
  type LoadLevelOptions,
  levelFromTiled,
} from 'foecraft/formats';
import { readableOf } from '../document/encoding.ts';
import { editLayers, GRID, layersOf, type TiledMap } from '../document/tiled-map.ts';
import { type Item, itemsOf } from './items.ts';

/** A map, and what the game makes of it. */
export interface ParsedMap {
  readonly map: TiledMap;
  /** For its solids and tilesets. While an object is dragged, its `layers` and `objects` lag behind those below. */
  readonly level: LoadedLevel;
  readonly layers: readonly LevelLayer[];
  readonly objects: readonly LevelObject[];
  readonly items: readonly Item[];
}

function sameTiles(a: TiledMap, b: TiledMap): boolean {
  const [first, second] = [layersOf(a, 'tilelayer'), layersOf(b, 'tilelayer')];
  return first.length === second.length && first.every(({ layer }, i) => layer === second[i]!.layer);
}

/** A fetch that asks `source` for each file only once. */
export function cachingFetch(source: Fetch): Fetch {
  const files = new Map<string, FetchResponse>();
  const fetch: Fetch = async (file) => {
    if (!files.has(file)) {
      const response = await source(file);
      const bytes = await response.arrayBuffer();
      files.set(file, { ok: response.ok, statusText: response.statusText, arrayBuffer: async () => bytes });
    }
    return files.get(file)!;
  };
  return Object.assign(fetch, { resolve: source.resolve });
}

/** Reads maps with the game's own reader. It keeps tilesets and templates, so a reading is done before the next event. */
export class MapReader {
  readonly url: string;
  readonly options: Omit<LoadLevelOptions, 'fetch'>;
  kinds: readonly Kind[];
  readonly #source: Fetch;
  #fetch: Fetch;

  constructor(url: string, options: Omit<LoadLevelOptions, 'fetch'>, kinds: readonly Kind[], source: Fetch = fetch) {
    this.url = url;
    this.options = options;
    this.kinds = kinds;
    this.#source = source;
    this.#fetch = cachingFetch(source);
  }

  forgetFiles(): void {
    this.#fetch = cachingFetch(this.#source);
  }

  /** Reads a map as it was parsed, before it has grids. */
  levelOfJson(json: unknown): Promise<LoadedLevel> {
    return levelFromTiled(json, this.url, { ...this.options, fetch: this.#fetch, checkImages: false });
  }

  readonly levelOf = (map: TiledMap): Promise<LoadedLevel> => this.levelOfJson(readableOf(map));

  /** Given an `earlier` reading with the same tiles, it reads only the objects, which is quick at any size. */
  async read(map: TiledMap, earlier?: ParsedMap): Promise<ParsedMap> {
    if (!earlier || !sameTiles(map, earlier.map)) {
      const level = await this.levelOf(map);
      return { map, level, layers: level.layers, objects: level.objects, items: itemsOf(level.objects, this.kinds) };
    }
    const cell = { column: 0, row: 0, width: 1, height: 1, gids: new Uint32Array(1), stale: true };
    // An isometric map's height places its picture.
    const height = earlier.level.orientation === 'isometric' ? map.height : 1;
    const bare = editLayers({ ...map, width: 1, height }, 'tilelayer', ({ layer }) => ({ ...layer, [GRID]: cell }));
    const { layers, objects } = await this.levelOf(bare);
    const grids = earlier.layers.filter(({ type }) => type === 'tiles');
    const merged = layers.map((layer) => (layer.type === 'tiles' ? grids.shift()! : layer));
    return { map, level: earlier.level, layers: merged, objects, items: itemsOf(objects, this.kinds) };
  }
}
