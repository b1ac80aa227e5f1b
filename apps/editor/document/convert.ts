import { Blocks, type Level } from 'foecraft';
import type { LoadedLevel, Scene } from 'foecraft/formats';
import { addArt } from './convert-art.ts';
import { addLevelObjects, addSceneEntities, tiledProperties } from './convert-objects.ts';
import { type DungeonTileset, dungeonMap } from './dungeon.ts';
import { addSolidsTileset, nextGid, SOLIDS_LAYER } from './solids.ts';
import { emptyMap, type TiledMap } from './tiled-map.ts';
import { addTileLayer } from './tiles.ts';

const FLAGS = {
  blocksMovement: Blocks.Movement,
  blocksSight: Blocks.Sight,
  blocksShots: Blocks.Shots,
  blocksSound: Blocks.Sound,
};

/** Adds a hidden layer that gives each cell its flags and cost. With `drawn`, plain walls are there already. */
function addSolids(map: TiledMap, level: Level, firstGid: number, drawn: boolean): TiledMap {
  const gids = new Uint32Array(level.width * level.height);
  const known = new Map<string, number>();
  const others: object[][] = [];
  for (let row = 0, i = 0; row < level.height; row++) {
    for (let column = 0; column < level.width; column++, i++) {
      const [blocks, cost] = [level.blocksAt(column, row), level.costAt(column, row)];
      if (cost === 1 && (blocks === Blocks.Nothing || blocks === Blocks.Everything)) {
        gids[i] = blocks && !drawn ? firstGid : 0;
        continue;
      }
      const key = `${blocks} ${cost}`;
      if (!known.has(key)) {
        const flags = Object.entries(FLAGS).map(([name, flag]) => ({
          name,
          type: 'bool',
          value: (blocks & flag) !== 0,
        }));
        known.set(key, firstGid + others.push([...flags, { name: 'cost', type: 'float', value: cost }]));
      }
      gids[i] = known.get(key)!;
    }
  }
  if (drawn && others.length === 0) return map;
  return addTileLayer(addSolidsTileset(map, firstGid, others), SOLIDS_LAYER, gids, { visible: false });
}

function hasArt(level: LoadedLevel | undefined): level is LoadedLevel {
  return (
    level?.layers.some((layer) => layer.type === 'image' || (layer.type === 'placed' && layer.tiles.length > 0)) ??
    false
  );
}

/**
 * A Tiled map, to be saved at `url`, with the solids and entities of a level in another format. One without pictures
 * gets the bundled look.
 */
export function convertScene(scene: Scene & { level: Level }, url: string, dungeon: DungeonTileset): TiledMap {
  const { level, loadedLevel } = scene;
  const { width, height, tileWidth, tileHeight } = level;
  let map: TiledMap;
  if (hasArt(loadedLevel)) {
    map = addArt(emptyMap(width, height, tileWidth, tileHeight), loadedLevel, url);
    map = addSolids(map, level, nextGid(map, loadedLevel), false);
  } else {
    const isWall = (column: number, row: number): boolean => level.blocksAt(column, row) === Blocks.Everything;
    map = dungeonMap({ width, height, tileWidth, tileHeight, isWall }, dungeon);
    map = addSolids(map, level, 1 + Number(dungeon.tilecount), true);
  }
  if (!loadedLevel) return addSceneEntities(map, scene.entities);
  const properties = tiledProperties(loadedLevel.properties, new Map());
  return addLevelObjects(properties.length > 0 ? { ...map, properties } : map, loadedLevel.objects);
}
