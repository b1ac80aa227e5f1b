import { type Point, show } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { addDrawnShape } from '../drawn-shapes.ts';
import { booleanFromText, numberFromText } from '../fields.ts';
import { GID_MASK } from '../gid.ts';
import type { LevelObject, Properties, TileLayer } from '../loaded-level.ts';
import { type PlatformMark, replacesSolid } from '../platform-names.ts';
import type { Reading } from '../reading.ts';
import { type GridShape, SolidGrid, type Stamp } from '../solid-grid.ts';
import {
  deniesSolid,
  foldName,
  isSceneryName,
  isSolidName,
  isSolidProperty,
  isStockKind,
  isWallName,
  type SolidOptions,
} from '../solid-names.ts';
import { coverOf, isThick, looksLikeBackdrop } from './backdrops.ts';
import { withoutClassDefaults } from './classes.ts';
import type { TiledObject } from './objects.ts';
import { TiledPlatforms } from './platforms.ts';
import type { SolidLayer } from './solid-layers.ts';
import type { SolidTile } from './tile-catalog.ts';
import { placeShapes, shapeStamper } from './tile-shapes.ts';

/** What the solid rules need of a map. */
export interface SolidSource {
  readonly place: string;
  readonly shape: GridShape;
  /** From back to front. */
  readonly layers: readonly SolidLayer[];
  readonly tiles: ReadonlyMap<number, SolidTile | undefined>;
}

const FLAG_PROPERTIES = new Map<string, number>([
  ['blocksmovement', Blocks.Movement],
  ['blockssight', Blocks.Sight],
  ['blocksshots', Blocks.Shots],
  ['blockssound', Blocks.Sound],
]);

/** What a layer, tile or object says about itself. */
interface Traits {
  /** The rule that makes it solid, if any does. */
  rule?: string;
  /** Whether a solid property of its own is false. */
  vetoed?: boolean;
  partial?: boolean;
  /** The tile, if its collision shapes stand for it. */
  shaped?: SolidTile;
  /** Whether only a name such as "Walls" makes it solid. */
  byWallName?: boolean;
  /** Whether the option "nonSolidLayers" names it, or a group round it. */
  excused?: boolean;
  /** The `Blocks` flags that its properties turn on and off. */
  on: number;
  off: number;
  cost?: number;
}

/** Applies the rules for Tiled's solids to a grid, a layer at a time. */
class Solids {
  readonly grid: SolidGrid;
  readonly #platforms: TiledPlatforms;
  readonly #layers = new Map<SolidLayer, Traits>();
  readonly #tiles = new Map<number, Traits>();

  /** The names of the `scenery` layers don't make them solid. */
  constructor(
    private readonly source: SolidSource,
    private readonly reading: Reading,
    private readonly options: SolidOptions,
    private readonly scenery: readonly SolidLayer[] = [],
  ) {
    this.grid = new SolidGrid(source.place, source.shape, reading.rules);
    this.#platforms = new TiledPlatforms(this.grid, source.tiles, options.platforms, reading);
    for (const layer of source.layers) {
      if (layer.tiles) this.#addTiles(layer, layer.tiles);
      if (layer.objects) this.#addObjects(layer, layer.objects);
    }
  }

  /** The tile layers that are solid only because they, or their groups, are named after walls. */
  wallLayers(): SolidLayer[] {
    return this.source.layers.filter((layer) => {
      const traits = layer.tiles && this.#ofLayer(layer);
      return traits?.byWallName && !traits.vetoed && !traits.excused;
    });
  }

  /** For the cells of a layer: where each is drawn in the world, and how far that is from a cell of the level. */
  #locate(tiles: TileLayer): {
    left: number;
    top: number;
    offset: boolean;
    centreOf(column: number, row: number): Point;
  } {
    const { grid } = this;
    const { layout, tileWidth, tileHeight } = grid;
    const { x, y, column = 0, row = 0 } = tiles;
    if (!layout) {
      const [left, top] = grid.cellNearest(x, y);
      const offset = left !== (x - grid.originX) / tileWidth || top !== (y - grid.originY) / tileHeight;
      return {
        left,
        top,
        offset,
        centreOf: (i, j) => ({ x: x + (i + 0.5) * tileWidth, y: y + (j + 0.5) * tileHeight }),
      };
    }
    const drawn = layout.unproject({ x: x + layout.options.tileWidth / 2, y: y + layout.options.tileHeight / 2 });
    const [own, nearest] = [layout.cellCenter(column, row), layout.cellAt(drawn)];
    const snapped = layout.cellCenter(nearest.column, nearest.row);
    const centreOf = (i: number, j: number): Point => {
      const centre = layout.cellCenter(column + i, row + j);
      return { x: centre.x + (drawn.x - own.x), y: centre.y + (drawn.y - own.y) };
    };
    const offset = Math.abs(snapped.x - drawn.x) + Math.abs(snapped.y - drawn.y) > 1e-6;
    return { left: nearest.column, top: nearest.row, offset, centreOf };
  }

  #addTiles(layer: SolidLayer, tiles: TileLayer): void {
    const { grid } = this;
    const { width, height, gids } = tiles;
    const traits = this.#ofLayer(layer);
    const { left, top, offset, centreOf } = this.#locate(tiles);
    // Indexed by gid: engines store it sparsely if the gids are large.
    const stamps: (Stamp | null)[] = [null];
    const stampers = new Map<number, ReturnType<typeof shapeStamper>>();
    const marks: (PlatformMark | undefined)[] = [];
    const layerMark = this.#platforms.ofLayer(layer);
    let blocks = 0;
    for (let row = 0, i = 0; row < height; row++) {
      for (let column = 0; column < width; column++, i++) {
        const gid = gids[i]! & GID_MASK;
        let stamp = stamps[gid];
        if (stamp === undefined) {
          const own = this.#ofTile(gid);
          const mark =
            traits.excused || (traits.vetoed && !layerMark) ? undefined : this.#platforms.ofTile(gid, layerMark);
          // A ladder that is solid by a property of its own is scenery.
          const scenery = mark?.ladder && !mark.oneWay && !mark.chosen && own.rule?.includes('property');
          if (mark && !scenery) marks[gid] = mark;
          stamp = replacesSolid(marks[gid]) ? null : this.#combine(traits, own);
          if (own.shaped && stamp?.blocks) stamp = { ...stamp, shaped: true };
          else blocks |= stamp?.blocks ?? 0;
          stamps[gid] = stamp;
        }
        if (marks[gid]) this.#platforms.addTile(gids[i]!, marks[gid]!, centreOf(column, row), left + column, top + row);
        if (!stamp) continue;
        const cell = grid.layout?.staggered ? grid.layout.cellAt(centreOf(column, row)) : undefined;
        const [across, down] = [cell?.column ?? left + column, cell?.row ?? top + row];
        if (stamp.shaped) {
          const whole = { ...stamp, shaped: false, partial: false };
          if (!stampers.has(gids[i]!))
            stampers.set(gids[i]!, shapeStamper(grid, this.#ofTile(gid).shaped!, gids[i]!, whole));
          stampers.get(gids[i]!)!(centreOf(column, row), across + 0, down + 0);
        } else grid.mark(across, down, stamp);
      }
    }
    if (offset && blocks !== 0) {
      this.reading.warn(`${layer.place} is offset by part of a tile, so its solids moved to the nearest tiles.`);
    }
  }

  #addObjects(layer: SolidLayer, objects: readonly TiledObject[]): void {
    const { grid, reading } = this;
    const traits = this.#ofLayer(layer);
    // Doors and shop items have properties of these names too, and must not become part of the ground.
    const terrain = traits.rule !== undefined || traits.on !== 0 || traits.cost !== undefined;
    let ignored = false;
    const layerMark = this.#platforms.ofLayer(layer);
    for (const member of objects) {
      if (!traits.excused && this.#platforms.addObject(member, layer, layerMark, traits.rule !== undefined)) continue;
      const { object, outline, tile } = member;
      const rule = isSolidName(object.className, reading.rules)
        ? `objects of class ${show(object.className)}`
        : undefined;
      const shaped = tile && grid.exact ? this.source.tiles.get(tile.gid & GID_MASK) : undefined;
      if (tile && shaped?.shapes.length && (terrain || rule || this.#isScenery(layer, object))) {
        const own = this.#read(object.properties, object.place, 'object');
        const stamp = this.#combine(traits, { ...own, rule: rule ?? 'tile collision shapes' });
        for (const shape of stamp ? placeShapes(grid, shaped, tile) : []) addDrawnShape(grid, shape, stamp!);
      } else if (terrain || rule) {
        const stamp = this.#combine(traits, { ...this.#read(object.properties, object.place, 'object'), rule });
        if (stamp) addDrawnShape(grid, outline, stamp);
      } else if (!ignored && object.className === '' && this.#isMarkedSolid(object.properties)) {
        ignored = true;
        reading.warn(
          `${object.place} has a solid property, which makes no tiles solid. Give it the class "Wall", or name its layer with "solidLayers" (--solid-layer).`,
        );
      }
    }
  }

  /** Whether a tile object's collision shapes are walls, and not the hitbox of something that the game spawns. */
  #isScenery(layer: SolidLayer, { className, name, properties, place }: LevelObject): boolean {
    if (isStockKind(className) || isStockKind(name)) return false;
    if (className === '' || isSceneryName(className)) return true;
    const { rule, vetoed } = this.#read(properties, place, 'object');
    const { vetoed: layerVetoed, excused } = this.#ofLayer(layer);
    if (!rule && !vetoed && !layerVetoed && !excused) {
      this.reading.warn(
        `${layer.place}: objects of class ${show(className)} may be entities, so their tiles' collision shapes are not walls. Give them a "solid" property, true or false.`,
      );
    }
    return rule !== undefined;
  }

  #isMarkedSolid(properties: Properties): boolean {
    return Object.keys(properties).some(
      (name) => isSolidProperty(name, this.reading.rules) && booleanFromText(properties[name]),
    );
  }

  #combine(layer: Traits, own: Traits): Stamp | null {
    const rule = layer.vetoed || layer.excused || own.vetoed ? undefined : (layer.rule ?? own.rule);
    const blocks = ((((rule ? Blocks.Everything : 0) | layer.on) & ~layer.off) | own.on) & ~own.off;
    const cost = own.cost ?? layer.cost;
    if (blocks === 0 && cost === undefined) return null;
    const partial = layer.rule === undefined && own.partial;
    return { blocks, cost, partial, rule: this.grid.rule(rule ?? 'the property "blocksMovement"') };
  }

  #read(properties: Properties, place: string, owner: string): Traits {
    const traits: Traits = { on: 0, off: 0 };
    const { rules } = this.reading;
    for (const [name, value] of Object.entries(rules === 1 ? withoutClassDefaults(properties) : properties)) {
      const key = foldName(name);
      const solid = this.options.solidProperties.names(name) || isSolidProperty(name, rules);
      const flag = FLAG_PROPERTIES.get(key.replace(/[ _-]/g, '')) ?? 0;
      const truth = booleanFromText(value);
      if (value === '') continue;
      if (key === 'cost') {
        const cost = numberFromText(value);
        if (typeof cost === 'number' && cost >= 0.01 && cost <= 1000) traits.cost = cost;
        else
          this.reading.warn(`${place}: "cost" is ${show(value)}, so paths ignore it. Use a number from 0.01 to 1000.`);
      } else if ((solid || flag) && truth === undefined) {
        this.reading.warn(`${place}: ${show(name)} is ${show(value)}, so it is ignored. Make it true or false.`);
      } else if (solid && truth) traits.rule ??= `the ${owner} property ${show(name)}`;
      else if (solid) traits.vetoed = true;
      else if (truth) traits.on |= flag;
      else traits.off |= flag;
    }
    return traits;
  }

  /** A layer takes after its group, except where it speaks for itself. */
  #ofLayer(layer: SolidLayer): Traits {
    const known = this.#layers.get(layer);
    if (known) return known;
    const { rules } = this.reading;
    const { name, className, noun } = layer;
    const group: Traits = layer.group ? this.#ofLayer(layer.group) : { on: 0, off: 0 };
    const own = this.#read(layer.properties, layer.place, noun);
    const chosen = this.options.solidLayers.names(name);
    const isScenery = this.scenery.includes(layer);
    const named = chosen || (isSolidName(name, rules) && !isScenery) ? `the ${noun} ${show(name)}` : undefined;
    const classed = rules > 1 && isSolidName(className) ? `the class ${show(className)} of ${show(name)}` : undefined;
    const inherited = isScenery || (rules > 1 && deniesSolid(name)) ? undefined : group.rule;
    const certain = chosen || own.rule || classed || (inherited && !group.byWallName);
    const traits = {
      rule: named ?? (own.rule && `${own.rule} of ${show(name)}`) ?? classed ?? inherited,
      vetoed: own.vetoed || (group.vetoed && !own.rule),
      byWallName: !certain && (named ? isWallName(name) : inherited !== undefined),
      excused: this.options.nonSolidLayers.names(name) || (group.excused && !chosen),
      on: (group.on & ~own.off) | own.on,
      off: (group.off & ~own.on) | own.off,
      cost: own.cost ?? group.cost,
    };
    this.#layers.set(layer, traits);
    return traits;
  }

  #ofTile(gid: number): Traits {
    const known = this.#tiles.get(gid);
    if (known) return known;
    const tile = this.source.tiles.get(gid);
    if (!tile) return { on: 0, off: 0 };
    const { className, shapesArea } = tile;
    const traits = this.#read(tile.properties, tile.place, 'tile');
    const whole = this.options.solidTiles.names(tile.id, tile.tileset.name);
    if (whole) traits.rule ??= 'the option "solidTiles"';
    else if (this.grid.exact && tile.shapes.length > 0) traits.shaped = tile;
    if ((shapesArea > 0 || traits.shaped) && !traits.rule) {
      Object.assign(traits, { rule: 'tile collision shapes', partial: shapesArea < tile.width * tile.height });
    }
    if (this.reading.rules > 1 && isSolidName(className)) traits.rule ??= `tiles of class ${show(className)}`;
    this.#tiles.set(gid, traits);
    return traits;
  }
}

/**
 * Applies the rules for Tiled's solids. A layer named after walls may be a backdrop: it is read as one if it covers
 * the whole of a map that has other solids, and gets a warning if it only looks like one.
 */
export function findSolids(source: SolidSource, reading: Reading, options: SolidOptions): SolidGrid {
  const solids = new Solids(source, reading, options);
  const suspects = reading.rules > 1 ? solids.wallLayers().filter(({ tiles }) => isThick(tiles!, solids.grid)) : [];
  if (suspects.length === 0) return solids.grid;
  const other = new Solids(source, reading, options, suspects).grid;
  const scenery = suspects.filter(({ tiles }) => other.rules().length > 0 && coverOf(tiles!, other) >= 1);
  for (const layer of suspects) {
    if (scenery.includes(layer)) {
      reading.warn(
        `${layer.place} covers the whole map, so it is read as a backdrop and not as walls. Confirm that with ` +
          '"nonSolidLayers" (--non-solid-layer), or make it solid with "solidLayers" (--solid-layer).',
      );
    } else if (looksLikeBackdrop(layer.tiles!, other)) {
      reading.warn(
        `${layer.place} is solid by its name, but looks like a backdrop. If it is one, name it with ` +
          '"nonSolidLayers" (--non-solid-layer); if not, with "solidLayers" (--solid-layer).',
      );
    }
  }
  return scenery.length > 0 ? new Solids(source, reading, options, scenery).grid : solids.grid;
}
