import type { ParsedMap } from '../state/map-reader.ts';
import { type Box, overlap } from './camera.ts';
import { CellImage } from './cell-image.ts';
import { drawLayers } from './draw-layers.ts';
import { changesBetween, EVERYWHERE } from './layer-changes.ts';
import { paintOverview } from './overview.ts';
import { createContext, type Pictures } from './pictures.ts';
import { layOnGround } from './projection.ts';

/** The side of a sheet, in pixels. */
const SHEET = 256;
const SPARE_SHEETS = 256;
/** Below this many device pixels, a tile is drawn as its mean colour. */
const SMALLEST_TILE = 3;
/** Milliseconds of each frame that may go on drawing sheets. */
const FRAME_BUDGET = 8;

interface Sheet {
  readonly context: CanvasRenderingContext2D;
  readonly box: Box;
  stale: boolean;
}

/**
 * Draws a level's layers at any size and zoom. Tiles are drawn once onto square sheets, a few each frame, and an edit
 * redraws only the sheets that it touches. An overview stands in from afar, and wherever a sheet isn't ready.
 */
export class TilePainter {
  readonly #pictures: Pictures;
  readonly #overview = new CellImage();
  /** Least recently drawn first. */
  readonly #sheets = new Map<string, Sheet>();
  #reading: ParsedMap | undefined;
  #revision = -1;

  constructor(pictures: Pictures) {
    this.#pictures = pictures;
  }

  /** Draws `box` on a context that is in the picture's pixels. Returns false if another frame is needed to finish. */
  draw(context: CanvasRenderingContext2D, reading: ParsedMap, box: Box): boolean {
    this.#follow(reading);
    const { level } = reading;
    const transform = context.getTransform();
    const background = `#${(level.backgroundColor ?? 0x1c1a26).toString(16).padStart(6, '0')}`;
    const fillLevel = (target: CanvasRenderingContext2D): void => {
      target.save();
      layOnGround(target, level);
      target.fillStyle = background;
      target.fillRect(level.originX, level.originY, level.width * level.tileWidth, level.height * level.tileHeight);
      target.restore();
    };
    const drawOverview = (): void => {
      fillLevel(context);
      if (!level.layout) this.#overview.draw(context, level);
    };
    if (!level.layout && transform.a * Math.min(level.tileWidth, level.tileHeight) < SMALLEST_TILE) {
      drawOverview();
      drawLayers(
        context,
        this.#pictures,
        level,
        reading.layers.filter(({ type }) => type !== 'tiles'),
        box,
      );
      return true;
    }
    const scale = Math.min(1, 2 ** Math.ceil(Math.log2(transform.a)));
    const deadline = performance.now() + FRAME_BUDGET;
    const places = placesIn(box, SHEET / scale);
    const ready: Sheet[] = [];
    for (const place of places) {
      const key = `${scale} ${place.left} ${place.top}`;
      let sheet = this.#sheets.get(key);
      if ((!sheet || sheet.stale) && performance.now() < deadline) {
        sheet = { context: sheet?.context ?? createContext(SHEET, SHEET, true), box: place, stale: false };
        sheet.context.reset();
        sheet.context.setTransform(scale, 0, 0, scale, -place.left * scale, -place.top * scale);
        sheet.context.imageSmoothingEnabled = scale < 1;
        fillLevel(sheet.context);
        drawLayers(sheet.context, this.#pictures, level, reading.layers, place);
      }
      if (!sheet) continue;
      this.#sheets.delete(key);
      this.#sheets.set(key, sheet);
      ready.push(sheet);
    }
    if (ready.length < places.length) drawOverview();
    blit(context, ready, transform.a < scale);
    for (const key of this.#sheets.keys())
      if (this.#sheets.size > places.length + SPARE_SHEETS) this.#sheets.delete(key);
    return ready.length === places.length && ready.every(({ stale }) => !stale);
  }

  #follow(reading: ParsedMap): void {
    const revision = this.#pictures.revision.value;
    if (reading === this.#reading && revision === this.#revision) return;
    const changes =
      this.#reading && revision === this.#revision ? changesBetween(this.#reading, reading) : [EVERYWHERE];
    [this.#reading, this.#revision] = [reading, revision];
    this.#overview.fitTo(reading.level);
    for (const change of changes.includes(EVERYWHERE) ? [EVERYWHERE] : changes) {
      if (!reading.level.layout) paintOverview(this.#overview, this.#pictures, reading, change);
      for (const sheet of this.#sheets.values()) sheet.stale ||= overlap(sheet.box, change);
    }
  }
}

function placesIn(box: Box, side: number): Box[] {
  const places: Box[] = [];
  for (let row = Math.floor(box.top / side); row * side < box.bottom; row++) {
    for (let column = Math.floor(box.left / side); column * side < box.right; column++) {
      places.push({ left: column * side, top: row * side, right: (column + 1) * side, bottom: (row + 1) * side });
    }
  }
  return places;
}

/** Sheets meet on whole device pixels, or a seam would show between them. */
function blit(context: CanvasRenderingContext2D, sheets: readonly Sheet[], smooth: boolean): void {
  const { a, e, f } = context.getTransform();
  context.save();
  context.resetTransform();
  context.imageSmoothingEnabled = smooth;
  for (const { box, context: sheet } of sheets) {
    const [x, y] = [Math.round(box.left * a + e), Math.round(box.top * a + f)];
    context.drawImage(sheet.canvas, x, y, Math.round(box.right * a + e) - x, Math.round(box.bottom * a + f) - y);
  }
  context.restore();
}
