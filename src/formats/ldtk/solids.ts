import { show } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { addDrawnShape } from '../drawn-shapes.ts';
import { GID_MASK } from '../gid.ts';
import type { LevelObject, PlacedTile, Tileset } from '../loaded-level.ts';
import { replacesSolid } from '../platform-names.ts';
import type { Reading } from '../reading.ts';
import { SolidGrid } from '../solid-grid.ts';
import type { SolidOptions } from '../solid-names.ts';
import { solidValuesOf, stampIntGrid } from './int-grid.ts';
import { markPlatformArt, platformValuesOf } from './platforms.ts';
import { isIntGrid, type LdtkLayer } from './project.ts';

/** A layer with what the solid rules need of it. */
export interface SolidLayer extends LdtkLayer {
  readonly tiles: readonly PlacedTile[];
  readonly tileset?: Tileset;
  /** The tileset's enum tags, each with the ids of its tiles. */
  readonly tags: readonly (readonly [string, ReadonlySet<unknown>])[];
  readonly objects: readonly LevelObject[];
}

/** A level's layers and its size in world units. */
export interface SolidSource {
  readonly place: string;
  readonly width: number;
  readonly height: number;
  readonly defaultGridSize: number;
  readonly layers: readonly SolidLayer[];
}

/** Stamps the tiles that the options name. Names alone never make LDtk's tiles solid: "Wall_shadows" is no wall. */
function stampTiles(grid: SolidGrid, layer: SolidLayer, options: SolidOptions): void {
  const whole = options.solidLayers.names(layer.name) && !isIntGrid(layer);
  const { tileset } = layer;
  if (!tileset) return;
  const tags = layer.tags.filter(([tag]) => options.solidProperties.names(tag));
  for (const tile of layer.tiles) {
    const id = (tile.gid & GID_MASK) - tileset.firstGid;
    const tag = tags.find(([, ids]) => ids.has(id))?.[0];
    const own = options.solidTiles.names(id, tileset.name)
      ? 'the option "solidTiles"'
      : tag && `the tile tag ${show(tag)}`;
    const rule = whole ? `the layer ${show(layer.name)}` : own;
    if (!rule) continue;
    const stamp = { blocks: Blocks.Everything, rule: grid.rule(rule) };
    addDrawnShape(grid, { ...tile, shape: 'rectangle', closed: false }, stamp);
  }
}

/** Applies the rules for LDtk's solids. */
export function findSolids(source: SolidSource, reading: Reading, options: SolidOptions): SolidGrid {
  const layers = source.layers.filter(({ name }) => !options.nonSolidLayers.names(name));
  const intGrids = source.layers.filter(isIntGrid);
  const solidValues = new Map(intGrids.map((layer) => [layer, solidValuesOf(layer, options, reading.rules)]));
  const marks = new Map(intGrids.map((layer) => [layer, platformValuesOf(layer, solidValues.get(layer)!, options)]));
  const hasFloors = (layer: SolidLayer): boolean => [...(marks.get(layer)?.values() ?? [])].some(replacesSolid);

  // Layers have grids of their own. The finest that can hold solids loses none of them.
  const solid = layers.filter(
    (layer) => solidValues.get(layer)?.size || hasFloors(layer) || options.solidLayers.names(layer.name),
  );
  const candidates = [solid, intGrids, source.layers].find((list) => list.length > 0) ?? [];
  const size = candidates.reduce(
    (least, layer) => Math.min(least, layer.size),
    candidates[0]?.size ?? source.defaultGridSize,
  );
  const [width, height] = [Math.ceil(source.width / size), Math.ceil(source.height / size)];
  const grid = new SolidGrid(source.place, { width, height, tileWidth: size, tileHeight: size }, reading.rules);

  for (const layer of layers) {
    const rules = solidValues.get(layer);
    if (rules?.size || marks.get(layer)?.size) stampIntGrid(grid, layer, rules!, marks.get(layer)!, reading);
    markPlatformArt(grid, layer, options.platforms, isIntGrid(layer));
    stampTiles(grid, layer, options);
    for (const object of options.solidLayers.names(layer.name) ? layer.objects : []) {
      const stamp = { blocks: Blocks.Everything, rule: grid.rule(`the layer ${show(layer.name)}`) };
      addDrawnShape(grid, { ...object, route: undefined }, stamp);
    }
  }
  return grid;
}
