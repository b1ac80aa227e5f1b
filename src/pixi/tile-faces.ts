import { findTile, GID_MASK } from '../formats/gid.ts';
import type { Tileset } from '../formats/index.ts';
import { Atlas } from './atlas.ts';
import type { Pictures } from './pictures.ts';

/** A tile as the atlas holds it, with its origin in its middle. */
export interface TileFace {
  readonly frame: number;
  readonly width: number;
  readonly height: number;
  readonly tileset: Tileset;
}

interface Loop {
  readonly alias: number;
  readonly frames: readonly { frame: number; duration: number }[];
  readonly length: number;
  shown: number;
}

/** Like Tiled, it counts a sheet's columns in the image itself if that has another width than the tileset says. */
function withTrueColumns(tileset: Tileset, pictures: Pictures): Tileset {
  const { image, margin, spacing, tileWidth } = tileset;
  const picture = image && pictures.find(image);
  if (!picture || picture instanceof Error || !image.width || picture.width === image.width) return tileset;
  return { ...tileset, columns: Math.floor((picture.width - margin + spacing) / (tileWidth + spacing)) };
}

/** A level's tiles, packed into an atlas as they come into view. */
export class TileFaces {
  readonly atlas: Atlas;
  readonly #tilesets: readonly Tileset[];
  readonly #pictures: Pictures;
  readonly #stills = new Map<number, TileFace | null>();
  readonly #faces = new Map<number, TileFace | null>();
  readonly #averages = new Map<number, number>();
  readonly #loops: Loop[] = [];

  constructor(tilesets: readonly Tileset[], pictures: Pictures, largestSide: number) {
    this.atlas = new Atlas(largestSide);
    this.#tilesets = tilesets.map((tileset) => withTrueColumns(tileset, pictures));
    this.#pictures = pictures;
  }

  /** Null for a tile with no picture. */
  faceOf(gid: number): TileFace | null {
    const tile = gid & GID_MASK;
    let face = this.#faces.get(tile);
    if (face === undefined) {
      face = this.#animated(tile) ?? this.#still(tile);
      this.#faces.set(tile, face);
    }
    return face;
  }

  /** As premultiplied 0xAABBGGRR, in a signed integer. */
  averageOf(gid: number): number {
    const tile = gid & GID_MASK;
    let average = this.#averages.get(tile);
    if (average === undefined) {
      const face = this.faceOf(tile);
      average = face ? this.atlas.averageOf(face.frame) | 0 : 0;
      this.#averages.set(tile, average);
    }
    return average;
  }

  /** Shows each animated tile's frame for a time. No layer is rebuilt. */
  animate(seconds: number): void {
    for (const loop of this.#loops) {
      let left = (seconds + 1e-6) % loop.length;
      let step = 0;
      while (step < loop.frames.length - 1 && left >= loop.frames[step]!.duration)
        left -= loop.frames[step++]!.duration;
      if (step !== loop.shown) this.atlas.point(loop.alias, loop.frames[step]!.frame);
      loop.shown = step;
    }
    this.atlas.flush();
  }

  #animated(tile: number): TileFace | undefined {
    const found = findTile(this.#tilesets, tile);
    const steps = (found?.tileset.animations.get(found.id) ?? []).flatMap(({ id, duration }) => {
      const face = this.#still(found!.tileset.firstGid + id);
      return face ? [{ ...face, duration }] : [];
    });
    if (!steps[0]) return undefined;
    const alias = this.atlas.alias(steps[0].frame);
    this.#loops.push({ alias, frames: steps, length: steps.reduce((sum, step) => sum + step.duration, 0), shown: 0 });
    return { ...steps[0], frame: alias };
  }

  #still(tile: number): TileFace | null {
    if (this.#stills.has(tile)) return this.#stills.get(tile)!;
    const { source, tileset } = findTile(this.#tilesets, tile) ?? {};
    const picture = source && this.#pictures.find(source.image);
    let face: TileFace | null = null;
    if (source && tileset && picture && !(picture instanceof Error)) {
      const width = source.width || picture.width;
      const height = source.height || picture.height;
      const frame = this.atlas.add(picture, { ...source, width, height }, width / 2, height / 2);
      face = { frame, width, height, tileset };
    }
    this.#stills.set(tile, face);
    return face;
  }
}

/** Writes where a tile's axes point, for its flips and for a scale along each of its own axes. */
export function writeAxes(records: Float32Array, at: number, gid: number, wide: number, high: number): void {
  const signX = gid >>> 31 ? -1 : 1;
  const signY = (gid >>> 30) & 1 ? -1 : 1;
  const swapped = isSwapped(gid);
  records[at] = swapped ? 0 : signX * wide;
  records[at + 1] = swapped ? signY * wide : 0;
  records[at + 2] = swapped ? signX * high : 0;
  records[at + 3] = swapped ? 0 : signY * high;
}

/** Whether a gid's flags swap its x and y axes. */
export function isSwapped(gid: number): boolean {
  return ((gid >>> 29) & 1) === 1;
}
