import { type Fetch, loadScene, loadTiledDocument } from 'foecraft/formats';
import { convertScene } from '../document/convert.ts';
import type { DungeonTileset } from '../document/dungeon.ts';
import { toBase64, withGrids } from '../document/encoding.ts';
import { type TiledMap, without } from '../document/tiled-map.ts';
import type { MapReader } from '../state/map-reader.ts';
import type { LevelStatus } from './server.ts';

/**
 * The bundled tileset, to embed in a map. Its picture is embedded too, unless it has been copied beside the level:
 * a path into the installed package would break on any other machine.
 */
export async function fetchDungeon(image?: string): Promise<DungeonTileset> {
  const tileset = without(
    (await (await fetch('/scenes/assets/dungeon.tsj')).json()) as DungeonTileset,
    'type',
    'version',
  );
  if (image) return { ...tileset, image };
  const bytes = new Uint8Array(await (await fetch('/scenes/assets/dungeon.png')).arrayBuffer());
  return { ...tileset, image: `data:image/png;base64,${toBase64(bytes)}` };
}

/** Opens a level in any format as a Tiled map that belongs at the reader's URL. Open space gives undefined. */
export async function openMap(
  { source, options }: Pick<LevelStatus, 'source' | 'options'>,
  reader: MapReader,
  dungeon: DungeonTileset,
  fetch?: Fetch,
): Promise<TiledMap | undefined> {
  if (source === undefined) return undefined;
  if (source !== reader.url) {
    const scene = await loadScene(source, { ...options, fetch, checkImages: false });
    const { level, loadedLevel } = scene;
    if (loadedLevel?.format !== 'tiled') return level && convertScene({ ...scene, level }, reader.url, dungeon);
  }
  const json = await loadTiledDocument(source, { fetch });
  return withGrids(json as TiledMap, await reader.levelOfJson(json));
}

/** A bundled map that stands alone, wherever it is put. */
export function selfContained(map: TiledMap, dungeon: DungeonTileset): TiledMap {
  const tilesets = map.tilesets?.map((set) =>
    set.source === 'assets/dungeon.tsj' ? { firstgid: set.firstgid, ...dungeon } : set,
  );
  return { ...map, tilesets };
}
