import type { Point } from '../../core/math/index.ts';
import { GID_MASK, placeInCell, tileAxes } from '../gid.ts';
import { mergeMarks, type PlatformMark, type PlatformNames, replacesSolid } from '../platform-names.ts';
import type { Reading } from '../reading.ts';
import { outlineOf } from '../shapes.ts';
import type { SolidGrid } from '../solid-grid.ts';
import { isStockKind } from '../solid-names.ts';
import type { TiledObject } from './objects.ts';
import type { SolidLayer } from './solid-layers.ts';
import type { SolidTile } from './tile-catalog.ts';
import { placeShapes } from './tile-shapes.ts';

const withoutSlope = (mark?: PlatformMark): PlatformMark | undefined => mark && { ...mark, slope: undefined };

/** Finds what a Tiled map marks as one-way platforms, ladders, slopes and hazards. */
export class TiledPlatforms {
  constructor(
    private readonly grid: SolidGrid,
    private readonly tiles: ReadonlyMap<number, SolidTile | undefined>,
    private readonly names: PlatformNames,
    private readonly reading: Reading,
  ) {}

  /** What a layer, or a group round it, says of all that is in it. */
  ofLayer({ group, name, className, properties, place }: SolidLayer): PlatformMark | undefined {
    const { names } = this;
    if (this.grid.layout) return undefined;
    const inherited = group && this.ofLayer(group);
    return mergeMarks(inherited, names.of(name), names.of(className), names.ofProperties(properties, place));
  }

  /** The mark of a tile in a layer. A slope that has a collision shape needs none. */
  ofTile(gid: number, layer: PlatformMark | undefined): PlatformMark | undefined {
    const { names } = this;
    const tile = this.tiles.get(gid);
    if (!tile || this.grid.layout) return layer;
    const { className, properties, place, id, tileset, shapes } = tile;
    const own = [names.of(className), names.ofProperties(properties, place), names.chosen(id, tileset.name)];
    const mark = mergeMarks(layer, ...own);
    return shapes.length > 0 && mark?.slope?.length === 0 ? withoutSlope(mark) : mark;
  }

  /** Marks the cell of a tile, with the flips of `gid`. */
  addTile(gid: number, mark: PlatformMark, centre: Point, column: number, row: number): void {
    const { grid } = this;
    const tile = this.tiles.get(gid & GID_MASK);
    if (tile?.shapes.length && mark.oneWay && !mark.ladder && !mark.slope) {
      const box = placeInCell(gid, tile, grid, false);
      const placed = { ...box, gid, x: centre.x + box.x, y: centre.y + box.y, rotation: 0 };
      for (const { route, closed } of placeShapes(grid, tile, placed)) grid.platforms.addShape(route!, closed, mark);
      return;
    }
    const [across, , , down] = tileAxes(gid, false);
    // A slope that is turned or upside down is no longer the floor that its heights describe.
    const slope = mark.slope && (down !== 1 ? [] : across < 0 ? [...mark.slope].reverse() : mark.slope);
    grid.platforms.mark(column, row, slope ? { ...mark, slope } : mark);
  }

  /** Marks the tiles of an object, and tells whether that leaves nothing of it to be solid. */
  addObject(
    { object, outline }: TiledObject,
    layer: SolidLayer,
    inherited: PlatformMark | undefined,
    amongWalls: boolean,
  ): boolean {
    const { names, grid } = this;
    const { className, name, properties, place, shape } = object;
    if (grid.layout || shape === 'point' || shape === 'text' || isStockKind(className || name)) return false;
    const named = names.of(className || name, undefined, amongWalls && className !== '');
    const own = names.ofProperties(properties, place);
    // An object of any other class is the game's, and may move: a saw in a layer of hazards, or a lift.
    const fixed = amongWalls || className === '' || named;
    const mark = withoutSlope(mergeMarks(...(fixed ? [inherited, named, own] : [])));
    if (!mark?.hazard && !replacesSolid(mark)) return false;
    if (grid.platforms.addShape(outlineOf(outline, 4), shape !== 'polyline', mark!)) {
      this.reading.warn(
        `${layer.place}: one-way platforms span whole tiles, so the ends of some moved to the nearest.`,
      );
    }
    return replacesSolid(mark);
  }
}
