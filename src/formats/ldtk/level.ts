import { show } from '../../core/math/index.ts';
import { Fields, isRecord } from '../fields.ts';
import { finishLevel, listNames } from '../finish-level.ts';
import { findTile } from '../gid.ts';
import type { LevelLayer, LevelObject, LoadedLevel } from '../loaded-level.ts';
import type { Reading } from '../reading.ts';
import { linkRoutes, References } from '../routes.ts';
import { Art, appearanceOf, backgroundOf } from './art.ts';
import { readEntity, readFields } from './entities.ts';
import { valuesOf } from './int-grid.ts';
import { chooseLevel, definitions, isIntGrid, type LdtkLayer, readLayers } from './project.ts';
import { findSolids, type SolidLayer } from './solids.ts';

/** Whether parsed JSON is an LDtk project, or one of its separate level files. */
export function isLdtk(document: unknown): boolean {
  return isRecord(document) && ['jsonVersion', 'defs', 'layerInstances', '__header__'].some((key) => key in document);
}

function adviceFor(layers: readonly LdtkLayer[]): string {
  const values = layers
    .filter(isIntGrid)
    .flatMap((layer) => valuesOf(layer).map(({ value, name }) => `${layer.name}:${name || value}`));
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
  const defaultGridSize = project.integer('defaultGridSize', 16, 1);
  const [width, height] = [level.integer('pxWid', undefined, 1), level.integer('pxHei', undefined, 1)];
  const entities = new Map(
    sources.map((layer) => [layer, layer.fields.children('entityInstances', 'entity', '__identifier')]),
  );
  const references = new References([...entities.values()].flat().map(({ values }) => values.iid));
  const known = definitions(project, 'entities', 'entity');
  const art = new Art(project, reading);
  const layers: LevelLayer[] = backgroundOf(level, reading);
  const objects: LevelObject[] = [];
  const solidLayers: SolidLayer[] = [];
  for (const layer of sources) {
    const tiles = art.placeTiles(layer);
    const tileset = tiles[0] && findTile(art.tilesets(), tiles[0].gid)?.tileset;
    const drawn = [...tiles];
    const first = objects.length;
    for (const entity of entities.get(layer)!) {
      const object = readEntity(entity, objects.length, layer, known, references);
      objects.push(object);
      drawn.push(...art.placeEntity(entity, object));
    }
    layers.push({ type: 'placed', ...appearanceOf(layer), tiles: drawn });
    solidLayers.push({
      ...layer,
      tiles,
      tileset,
      tags: tileset ? art.tagsOf(tileset) : [],
      objects: objects.slice(first),
    });
  }
  const properties = readFields(level, { size: defaultGridSize, offsetX: 0, offsetY: 0 }, references);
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
  const source = { place: level.place, width, height, defaultGridSize, layers: solidLayers };
  return finishLevel(reading, findSolids.bind(undefined, source), contents, adviceFor(sources));
}
