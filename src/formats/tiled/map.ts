import { type Fields, numberFromText } from '../fields.ts';
import { finishLevel, listNames } from '../finish-level.ts';
import type { LevelLayer, LevelObject, LoadedLevel, TileLayer } from '../loaded-level.ts';
import type { Reading } from '../reading.ts';
import { linkRoutes, References } from '../routes.ts';
import { checkLevelSize, type GridShape, MAX_CELLS } from '../solid-grid.ts';
import { readClasses } from './classes.ts';
import { checkKind } from './document.ts';
import { type FlatLayer, flattenLayers } from './layer-tree.ts';
import { ObjectReader, type TiledObject } from './objects.ts';
import { readLayout } from './orientation.ts';
import { readProperties } from './properties.ts';
import { describeLayers } from './solid-layers.ts';
import { findSolids } from './solids.ts';
import { TileCatalog } from './tile-catalog.ts';
import { decodeLayer, type LayerExtent, measureLayer, unionOf } from './tile-data.ts';
import { readImage, Tilesets } from './tilesets.ts';

/** Measures the map and its tile layers, and refuses what is past a limit, before any tiles are decoded. */
function measure(
  map: Fields,
  layers: readonly FlatLayer[],
): { shape: GridShape; extents: Map<FlatLayer, LayerExtent> } {
  const infinite = map.flag('infinite', false);
  const side = (key: string): number => map.integer(key, infinite ? 1 : undefined, infinite ? 0 : 1) || 1;
  const declared = { column: 0, row: 0, width: side('width'), height: side('height') };
  const [tileWidth, tileHeight] = [
    map.number('tilewidth', undefined, 0.001),
    map.number('tileheight', undefined, 0.001),
  ];
  const extents = new Map<FlatLayer, LayerExtent>();
  let cells = 0;
  for (const layer of layers.filter(({ type }) => type === 'tilelayer')) {
    const extent = measureLayer(layer.fields, declared, infinite);
    extents.set(layer, extent);
    const stored = extent.chunks.reduce((sum, { width, height }) => sum + width * height, 0);
    cells += Math.max(stored, extent.width * extent.height);
  }
  if (cells > MAX_CELLS)
    map.fail(`its layers hold ${cells} tiles, but the limit is ${MAX_CELLS}. Merge or split them.`);
  const orthogonal = !readLayout(map);
  const used = unionOf(
    [...extents].map(([{ offsetX, offsetY }, extent]) => ({
      ...extent,
      column: extent.column + (orthogonal ? Math.ceil(offsetX / tileWidth - 0.5) : 0),
      row: extent.row + (orthogonal ? Math.ceil(offsetY / tileHeight - 0.5) : 0),
    })),
  );
  const { column, row, width, height } = infinite && used.width > 0 ? used : declared;
  const shape = { width, height, tileWidth, tileHeight, originX: column * tileWidth, originY: row * tileHeight };
  checkLevelSize(map.place, width, height);
  const layout = readLayout(map, column, row);
  return { shape: layout ? { ...layout.gridOf(width, height), layout } : shape, extents };
}

/** Where a tile layer's first cell is drawn. */
function placeLayer(
  { layout, tileWidth, tileHeight }: GridShape,
  extent: LayerExtent,
  { offsetX, offsetY }: FlatLayer,
): Pick<TileLayer, 'x' | 'y' | 'column' | 'row'> {
  if (!layout) return { x: extent.column * tileWidth + offsetX, y: extent.row * tileHeight + offsetY };
  const { options } = layout;
  const [column, row] = [extent.column - options.column, extent.row - options.row];
  const { x, y } = layout.project(layout.cellCenter(column, row));
  return { x: x - options.tileWidth / 2 + offsetX, y: y - options.tileHeight / 2 + offsetY, column, row };
}

function imageLayers({ fields, look, offsetX, offsetY }: FlatLayer, reading: Reading): LevelLayer[] {
  const image = readImage(fields, reading.url, reading);
  if (!image) return [];
  const { width, height } = image;
  // Before Tiled 0.15 an image layer had a position in place of an offset. A file with both means the offset.
  const old = !fields.has('offsetx') && !fields.has('offsety');
  const [x, y] = old ? [offsetX + fields.number('x', 0), offsetY + fields.number('y', 0)] : [offsetX, offsetY];
  const [repeatX, repeatY] = [fields.flag('repeatx', false), fields.flag('repeaty', false)];
  return [
    { type: 'image', ...look, source: { image, x: 0, y: 0, width, height }, x, y, width, height, repeatX, repeatY },
  ];
}

/** Makes a level from a Tiled map in its JSON form. */
export async function readTiledMap(document: unknown, reading: Reading): Promise<LoadedLevel> {
  const map = checkKind(document, reading.url, 'map');
  if (!map.has('layers')) map.expected('layers', 'a list');
  const flat = flattenLayers(map);
  const { shape, extents } = measure(map, flat);
  const tilesets = new Tilesets(reading);
  await tilesets.readAll(map);
  const classes = await readClasses(reading);

  const objectFields = new Map(flat.map((layer) => [layer, layer.fields.children('objects', 'object', 'id')]));
  const references = new References([...objectFields.values()].flat().map(({ values }) => numberFromText(values.id)));
  const solidLayers = describeLayers(flat, classes, references);
  const catalog = new TileCatalog(tilesets, classes, references);
  const objectReader = new ObjectReader(reading, tilesets, references, classes, shape.layout);
  const layers: LevelLayer[] = [];
  const objects: LevelObject[] = [];
  for (const layer of flat) {
    const extent = extents.get(layer);
    if (extent) {
      const { width, height } = extent;
      const tiles = {
        type: 'tiles',
        ...layer.look,
        ...placeLayer(shape, extent, layer),
        width,
        height,
        gids: decodeLayer(layer.fields, extent),
      } as const;
      solidLayers.get(layer)!.tiles = tiles;
      catalog.add(tiles, layer.fields, reading);
      layers.push(tiles);
    } else if (layer.type === 'objectgroup') {
      const members: TiledObject[] = [];
      for (const fields of objectFields.get(layer)!) members.push(await objectReader.read(fields, layer));
      solidLayers.get(layer)!.objects = [...members];
      for (const { object, tile } of members) {
        objects.push(object);
        if (tile) catalog.addPlaced(tile.gid, layer.fields, reading);
      }
      if (layer.fields.text('draworder', 'topdown') !== 'index') members.sort((a, b) => a.depth - b.depth);
      layers.push({
        type: 'placed',
        ...layer.look,
        tiles: members.flatMap(({ tile, visible }) => (visible && tile) || []),
      });
    } else if (layer.type === 'imagelayer') layers.push(...imageLayers(layer, reading));
  }
  const properties = classes.complete(readProperties(map, references), map.text('class', ''), [map]);
  references.fill(objects);
  for (const id of references.dangling) {
    reading.warn(`${map.place}: a property refers to object ${id}, which is gone. Point it at another in Tiled.`);
  }
  const contents = {
    format: 'tiled',
    tilesets: tilesets.list.map(({ tileset }) => tileset),
    layers,
    objects: linkRoutes(objects, reading),
    properties,
    backgroundColor: map.color('backgroundcolor')?.rgb,
  } as const;
  const advice =
    `Its layers are ${listNames(flat.map(({ look }) => look.name))}. In Tiled, call a layer "Walls" or give tiles ` +
    'a true "solid" property. Or name the solids with "solidLayers" (--solid-layer), "solidProperties" ' +
    '(--solid-property) or "solidTiles" (--solid-tile).';
  const source = { place: map.place, shape, layers: [...solidLayers.values()], tiles: catalog.tiles };
  return finishLevel(reading, findSolids.bind(undefined, source), contents, advice);
}
