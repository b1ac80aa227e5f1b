import { buildWalls, type DungeonLook } from './dungeon.ts';
import { editObjects, objectsOf, shifted } from './objects.ts';
import { type Area, editLayers, GRID, type TiledMap, without } from './tiled-map.ts';
import { cut } from './tiles.ts';

/**
 * Makes `area` of a finite map the whole map. Objects move with the tiles, and those that fall outside are kept.
 * In the bundled look, what is added is rock.
 */
export function resizeMap(map: TiledMap, area: Area, look?: DungeonLook): TiledMap {
  const { width, height } = area;
  const [dx, dy] = [-area.column * map.tilewidth, -area.row * map.tileheight];
  let resized: TiledMap = editLayers({ ...map, width, height }, 'tilelayer', ({ layer }) => {
    const grid = { column: 0, row: 0, width, height, gids: cut(layer[GRID]!, area), stale: true };
    return { ...without(layer, 'chunks'), x: 0, y: 0, width, height, [GRID]: grid };
  });
  resized = editLayers(resized, 'imagelayer', ({ layer }) =>
    dx || dy ? { ...layer, offsetx: Number(layer.offsetx ?? 0) + dx, offsety: Number(layer.offsety ?? 0) + dy } : layer,
  );
  resized = editObjects(resized, objectsOf(map).keys(), (object) => shifted(object, dx, dy));
  if (!look) return resized;
  const added: number[] = [];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [x, y] = [column + area.column, row + area.row];
      if (x < 0 || y < 0 || x >= map.width || y >= map.height) added.push(column, row);
    }
  }
  return buildWalls(resized, look, added);
}
