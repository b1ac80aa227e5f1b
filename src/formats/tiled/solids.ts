import { show } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { booleanFromText, type Fields, numberFromText } from '../fields.ts';
import { GID_MASK } from '../gid.ts';
import type { LevelObject, Properties, TileLayer } from '../loaded-level.ts';
import type { Reading } from '../reading.ts';
import type { References } from '../routes.ts';
import { areaOf, stampShape } from '../shapes.ts';
import type { SolidGrid, Stamp } from '../solid-grid.ts';
import { foldName, isSolidName, type SolidOptions } from '../solid-names.ts';
import type { FlatLayer } from './layer-tree.ts';
import { readGeometry } from './objects.ts';
import { readProperties } from './properties.ts';
import type { Tilesets } from './tilesets.ts';

const SOLID_PROPERTIES = ['solid', 'collides', 'collision'];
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
  /** The `Blocks` flags that its properties turn on and off. */
  on: number;
  off: number;
  cost?: number;
}

/** Applies the rules for Tiled's solids to a grid, a layer at a time. */
export class Solids {
  readonly #layers = new Map<FlatLayer, Traits>();
  readonly #tiles = new Map<number, Traits>();

  constructor(
    private readonly grid: SolidGrid,
    private readonly options: SolidOptions,
    private readonly tilesets: Tilesets,
    private readonly references: References,
    private readonly reading: Reading,
  ) {}

  addTiles(layer: FlatLayer, { x, y, width, height, gids }: TileLayer): void {
    const { grid } = this;
    const traits = this.#ofLayer(layer);
    const [columns, rows] = [(x - grid.originX) / grid.tileWidth, (y - grid.originY) / grid.tileHeight];
    const [left, top] = [Math.ceil(columns - 0.5), Math.ceil(rows - 0.5)];
    // Indexed by gid: engines store it sparsely if the gids are large.
    const stamps: (Stamp | null)[] = [null];
    let blocks = 0;
    for (let row = 0, i = 0; row < height; row++) {
      for (let column = 0; column < width; column++, i++) {
        const gid = gids[i]! & GID_MASK;
        let stamp = stamps[gid];
        if (stamp === undefined) {
          stamp = this.#combine(traits, this.#ofTile(gid, layer));
          stamps[gid] = stamp;
          blocks |= stamp?.blocks ?? 0;
        }
        if (stamp) grid.mark(left + column, top + row, stamp);
      }
    }
    if ((left !== columns || top !== rows) && blocks !== 0) {
      this.reading.warn(`${layer.fields.place} is offset by part of a tile, so its solids moved to the nearest tiles.`);
    }
  }

  addObjects(layer: FlatLayer, objects: readonly LevelObject[]): void {
    const traits = this.#ofLayer(layer);
    // Doors and shop items have properties of these names too, and must not become part of the ground.
    const terrain = traits.rule !== undefined || traits.on !== 0 || traits.cost !== undefined;
    let ignored = false;
    for (const object of objects) {
      const rule = isSolidName(object.className) ? `objects of class ${show(object.className)}` : undefined;
      if (terrain || rule) {
        const stamp = this.#combine(traits, { ...this.#read(object.properties, object.place, 'object'), rule });
        if (stamp) stampShape(this.grid, object, stamp);
      } else if (!ignored && object.className === '' && this.#isMarkedSolid(object.properties)) {
        ignored = true;
        this.reading.warn(
          `${object.place} has a solid property, which makes no tiles solid. Give it the class "Wall", or name its layer with "solidLayers" (--solid-layer).`,
        );
      }
    }
  }

  #isMarkedSolid(properties: Properties): boolean {
    return Object.keys(properties).some(
      (name) => SOLID_PROPERTIES.includes(foldName(name)) && booleanFromText(properties[name]),
    );
  }

  #combine(layer: Traits, own: Traits): Stamp | null {
    const rule = layer.vetoed || own.vetoed ? undefined : (layer.rule ?? own.rule);
    const blocks = ((((rule ? Blocks.Everything : 0) | layer.on) & ~layer.off) | own.on) & ~own.off;
    const cost = own.cost ?? layer.cost;
    if (blocks === 0 && cost === undefined) return null;
    const partial = layer.rule === undefined && own.partial;
    return { blocks, cost, partial, rule: this.grid.rule(rule ?? 'the property "blocksMovement"') };
  }

  #read(properties: Properties, place: string, owner: string): Traits {
    const traits: Traits = { on: 0, off: 0 };
    for (const [name, value] of Object.entries(properties)) {
      const key = foldName(name);
      const solid = this.options.solidProperties.names(name) || SOLID_PROPERTIES.includes(key);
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
  #ofLayer(layer: FlatLayer): Traits {
    const known = this.#layers.get(layer);
    if (known) return known;
    const group: Traits = layer.group ? this.#ofLayer(layer.group) : { on: 0, off: 0 };
    const { name } = layer.look;
    const noun = layer.type === 'group' ? 'group' : layer.type === 'objectgroup' ? 'object layer' : 'layer';
    const own = this.#read(readProperties(layer.fields, this.references), layer.fields.place, noun);
    const chosen = this.options.solidLayers.names(name);
    const named = chosen || isSolidName(name) ? `the ${noun} ${show(name)}` : undefined;
    const traits = {
      rule: named ?? (own.rule && `${own.rule} of ${show(name)}`) ?? group.rule,
      vetoed: own.vetoed || (group.vetoed && !own.rule),
      on: (group.on & ~own.off) | own.on,
      off: (group.off & ~own.on) | own.off,
      cost: own.cost ?? group.cost,
    };
    this.#layers.set(layer, traits);
    return traits;
  }

  #ofTile(gid: number, layer: FlatLayer): Traits {
    const known = this.#tiles.get(gid);
    if (known) return known;
    if (this.#tiles.size >= 1 << 20)
      layer.fields.fail('it uses over a million different tiles. Restore it from a copy.');
    const found = this.tilesets.find(gid);
    const tile = found?.set.tiles.get(found.id);
    const traits: Traits = tile
      ? this.#read(readProperties(tile, this.references), tile.place, 'tile')
      : { on: 0, off: 0 };
    const tileset = found?.set.tileset;
    if (!tileset || (!tile && tileset.tileCount > 0 && found.id >= tileset.tileCount)) {
      this.reading.warn(
        `${layer.fields.place} uses tiles that none of the map's tilesets has. Add their tileset in Tiled.`,
      );
    }
    if (tileset) {
      if (this.options.solidTiles.names(found.id, tileset.name)) traits.rule ??= 'the option "solidTiles"';
      const area = tile ? shapesArea(tile) : 0;
      const { width, height } = tileset.images.get(found.id) ?? {
        width: tileset.tileWidth,
        height: tileset.tileHeight,
      };
      if (area > 0 && !traits.rule)
        Object.assign(traits, { rule: 'tile collision shapes', partial: area < width * height });
    }
    this.#tiles.set(gid, traits);
    return traits;
  }
}

function shapesArea(tile: Fields): number {
  const shapes = tile.child('objectgroup').children('objects', 'shape', 'id');
  return shapes.reduce((sum, shape) => sum + areaOf(readGeometry(shape, 0, 0)), 0);
}
