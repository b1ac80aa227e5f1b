import { Container } from 'pixi.js';
import type { Bounds } from '../core/math/index.ts';
import type { PlacedTile, PlacedTileLayer } from '../formats/index.ts';
import { RECORD } from './data-texture.ts';
import type { LayerContext, LayerView } from './layer-view.ts';
import type { Occlusion } from './occlusion.ts';
import { MAX_QUADS, Quads } from './quads.ts';
import { writeAxes } from './tile-faces.ts';
import type { View } from './view.ts';

/** Gives at least the tiles in an area of the picture, from back to front. */
export type TileSource = (area: Bounds) => readonly (PlacedTile & { readonly depth?: number })[];

/** A layer's tiles, with those of each edited cell replaced by copies of its donor's. Objects stay as they are. */
export function placedTiles({ tiles }: PlacedTileLayer, { level, edits }: LayerContext): TileSource {
  return () => {
    if (edits.donors.size === 0) return tiles;
    const borrowers = new Map<number, number[]>();
    for (const [cell, donor] of edits.donors) {
      if (!borrowers.get(donor)?.push(cell)) borrowers.set(donor, [cell]);
    }
    return tiles.flatMap((tile) => {
      const column = level.columnAt(tile.x);
      const row = level.rowAt(tile.y);
      if (tile.object !== undefined || !level.contains(column, row)) return tile;
      const cell = row * level.width + column;
      const copies = (borrowers.get(cell) ?? []).map((other) => ({
        ...tile,
        x: tile.x + ((other % level.width) - column) * level.tileWidth,
        y: tile.y + (Math.floor(other / level.width) - row) * level.tileHeight,
      }));
      return edits.donors.has(cell) ? copies : [tile, ...copies];
    });
  };
}

/** Tiles placed anywhere. It builds those in and around the view, and again only once the view has left that. */
export class PlacedLayer implements LayerView {
  readonly container = new Container();
  readonly #source: TileSource;
  readonly #context: LayerContext;
  readonly #quads: Quads;
  #built: View | undefined;

  /** With an `occlusion` it draws the tiles' depths, and not their colours. */
  constructor(source: TileSource, context: LayerContext, occlusion?: Occlusion) {
    this.#source = source;
    this.#context = context;
    this.#quads = new Quads(context.faces.atlas);
    if (occlusion) this.#quads.useDepth('write', occlusion);
    this.container.addChild(this.#quads.mesh);
  }

  draw(view: View): void {
    const { left, top, right, bottom } = view;
    const built = this.#built;
    const inside = built && left >= built.left && top >= built.top && right <= built.right && bottom <= built.bottom;
    if (inside && built.right - built.left < 4 * (right - left)) return;
    const margin = (right - left) / 4;
    const area = { ...view, left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
    const tiles = this.#source(area).filter(({ x, y, width, height, object }) => {
      const reach = (Math.abs(width) + Math.abs(height)) / 2;
      const near = x + reach > area.left && x - reach < area.right && y + reach > area.top && y - reach < area.bottom;
      return near && (object === undefined || !this.#context.spawned.has(object));
    });
    this.#build(tiles.slice(0, MAX_QUADS));
    this.#built = area;
  }

  invalidate(): void {
    this.#built = undefined;
  }

  destroy(): void {
    this.#quads.destroy();
    this.container.destroy();
  }

  #build(tiles: ReturnType<TileSource>): void {
    const records = this.#quads.reserve(tiles.length);
    let count = 0;
    for (const { gid, x, y, width, height, rotation, opacity, depth } of tiles) {
      const face = this.#context.faces.faceOf(gid);
      if (!face) continue;
      const at = RECORD * count++;
      writeAxes(records, at, gid, width / face.width || 1, height / face.height || 1);
      const cos = Math.cos((rotation * Math.PI) / 180);
      const sin = Math.sin((rotation * Math.PI) / 180);
      for (let axis = at; axis < at + 4; axis += 2) {
        const across = records[axis]!;
        records[axis] = across * cos - records[axis + 1]! * sin;
        records[axis + 1] = across * sin + records[axis + 1]! * cos;
      }
      records[at + 4] = x;
      records[at + 5] = y;
      records[at + 6] = 256 * face.frame + Math.round(255 * opacity);
      records[at + 7] = depth ?? 0xffffff;
    }
    this.#quads.commit(count);
  }
}
