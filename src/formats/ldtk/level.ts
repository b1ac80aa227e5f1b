import { show } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { Fields, isRecord } from '../fields.ts';
import { finishLevel, listNames } from '../finish-level.ts';
import { findTile, GID_MASK } from '../gid.ts';
import type { LevelLayer, LevelObject, LoadedLevel, PlacedTile } from '../loaded-level.ts';
import type { Reading } from '../reading.ts';
import { linkRoutes, References } from '../routes.ts';
import { stampShape } from '../shapes.ts';
import { SolidGrid } from '../solid-grid.ts';
import { readSolidOptions, type SolidOptions } from '../solid-names.ts';
import { Art, appearanceOf, backgroundOf } from './art.ts';
import { readEntity, readFields } from './entities.ts';
import { solidValuesOf, stampIntGrid, valuesOf } from './int-grid.ts';
import { chooseLevel, definitions, type LdtkLayer, readLayers } from './project.ts';

/** Whether parsed JSON is an LDtk project, or one of its separate level files. */
export function isLdtk(document: unknown): boolean {
  return isRecord(document) && ['jsonVersion', 'defs', 'layerInstances', '__header__'].some((key) => key in document);
}

/** Stamps the tiles that the options name. Names alone never make LDtk's tiles solid: "Wall_shadows" is no wall. */
function stampTiles(
  grid: SolidGrid,
  layer: LdtkLayer,
  tiles: readonly PlacedTile[],
  art: Art,
  options: SolidOptions,
): void {
  const whole = options.solidLayers.names(layer.name) && layer.fields.text('__type') !== 'IntGrid';
  const tileset = tiles[0] && findTile(art.tilesets(), tiles[0].gid)?.tileset;
  if (!tileset) return;
  const tags = art.tagsOf(tileset).filter(([tag]) => options.solidProperties.names(tag));
  for (const tile of tiles) {
    const id = (tile.gid & GID_MASK) - tileset.firstGid;
    const tag = tags.find(([, ids]) => ids.has(id))?.[0];
    const own = options.solidTiles.names(id, tileset.name)
      ? 'the option "solidTiles"'
      : tag && `the tile tag ${show(tag)}`;
    const rule = whole ? `the layer ${show(layer.name)}` : own;
    if (rule)
      stampShape(
        grid,
        { ...tile, shape: 'rectangle', closed: false },
        { blocks: Blocks.Everything, rule: grid.rule(rule) },
      );
  }
}

function adviceFor(layers: readonly LdtkLayer[], intGrids: readonly LdtkLayer[]): string {
  const values = intGrids.flatMap((layer) =>
    valuesOf(layer).map(({ value, name }) => `${layer.name}:${name || value}`),
  );
  return (
    `Its layers are ${listNames(layers.map(({ name }) => name))}, and its IntGrid values ${listNames(values)}. ` +
    'In LDtk, call a value "walls". Or name the solids with "solidValues" (--solid-value), "solidLayers" ' +
    '(--solid-layer), "solidTiles" (--solid-tile) or "solidProperties" (--solid-property), or choose another ' +
    '"level" (--level).'
  );
}

/** Makes a level from one of those in an LDtk project. */
export async function readLdtk(document: unknown, reading: Reading): Promise<LoadedLevel> {
  const project = new Fields(document, reading.url);
  if (project.has('layerInstances')) {
    const name = show(project.text('identifier', ''));
    project.fail(
      `this is one level, without its definitions. Open its .ldtk project, with "level" (--level) set to ${name}.`,
    );
  }
  const { level, levelName, levelNames } = await chooseLevel(project, reading);
  const sources = readLayers(project, level);
  const options = readSolidOptions(reading);
  const intGrids = sources.filter(({ fields }) => fields.text('__type') === 'IntGrid');
  const solidValues = new Map(intGrids.map((layer) => [layer, solidValuesOf(layer, options)]));

  // Layers have grids of their own. The finest that can hold solids loses none of them.
  const solid = sources.filter((layer) => solidValues.get(layer)?.size || options.solidLayers.names(layer.name));
  const candidates = [solid, intGrids, sources].find((list) => list.length > 0) ?? [];
  const defaultSize = project.integer('defaultGridSize', 16, 1);
  const size = candidates.reduce((least, layer) => Math.min(least, layer.size), candidates[0]?.size ?? defaultSize);
  const [width, height] = [
    Math.ceil(level.integer('pxWid', undefined, 1) / size),
    Math.ceil(level.integer('pxHei', undefined, 1) / size),
  ];
  const grid = new SolidGrid(level.place, { width, height, tileWidth: size, tileHeight: size });

  const entities = new Map(
    sources.map((layer) => [layer, layer.fields.children('entityInstances', 'entity', '__identifier')]),
  );
  const references = new References([...entities.values()].flat().map(({ values }) => values.iid));
  const known = definitions(project, 'entities', 'entity');
  const art = new Art(project, reading);
  const layers: LevelLayer[] = backgroundOf(level, reading);
  const objects: LevelObject[] = [];
  for (const layer of sources) {
    const rules = solidValues.get(layer);
    if (rules?.size) stampIntGrid(grid, layer, rules, reading);
    const tiles = art.placeTiles(layer);
    stampTiles(grid, layer, tiles, art, options);
    for (const entity of entities.get(layer)!) {
      const object = readEntity(entity, objects.length, layer, known, references);
      objects.push(object);
      tiles.push(...art.placeEntity(entity, object));
      if (!options.solidLayers.names(layer.name)) continue;
      const stamp = { blocks: Blocks.Everything, rule: grid.rule(`the layer ${show(layer.name)}`) };
      stampShape(grid, { ...object, route: undefined }, stamp);
    }
    layers.push({ type: 'placed', ...appearanceOf(layer), tiles });
  }
  const properties = readFields(level, { size: defaultSize, offsetX: 0, offsetY: 0 }, references);
  references.fill(objects);
  const contents = {
    format: 'ldtk',
    tilesets: art.tilesets(),
    layers,
    objects: linkRoutes(objects, reading),
    properties,
    backgroundColor: (level.color('__bgColor') ?? project.color('bgColor'))?.rgb,
    levelName,
    levelNames,
  } as const;
  return finishLevel(reading, grid, options, contents, adviceFor(sources, intGrids));
}
