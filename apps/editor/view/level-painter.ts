import type { Level } from 'foecraft';
import type { Exposure } from 'foecraft/analysis';
import type { Analysis } from '../analysis/analysis.ts';
import { poseAt, type Recording } from '../analysis/recording.ts';
import { Cones } from '../state/cones.ts';
import type { Editor } from '../state/editor.ts';
import { CellImage } from './cell-image.ts';
import { COLOURS } from './colours.ts';
import { drawPins, drawStealth, exposureColour } from './draw-findings.ts';
import { drawGrid, drawTool } from './draw-guides.ts';
import { drawBody, drawCone, drawName, drawRoute, drawSelection } from './draw-items.ts';
import { drawReach } from './draw-reach.ts';
import { cssOf, drawShapes, forEachStaggeredCell, solidColour } from './draw-solids.ts';
import { Pen } from './pen.ts';
import { layOnGround } from './projection.ts';
import type { Sprites } from './sprites.ts';
import { TilePainter } from './tile-painter.ts';

/** Cones smaller than this many CSS pixels are left out, and so are names past this many in view. */
const SMALLEST_CONE = 6;
const MAX_NAMES = 80;
/** Of a way that was found before the last edit. */
const STALE_OPACITY = 0.3;

/** Draws a frame of the view, straight to a canvas of any size. */
export class LevelPainter {
  readonly #editor: Editor;
  readonly #analysis: Analysis;
  readonly #sprites: Sprites;
  readonly #tiles: TilePainter;
  readonly #cones: Cones;
  readonly #solids = new CellImage();
  #solidsOf: Level | undefined;
  readonly #exposure = new CellImage();
  #exposureOf: Exposure | undefined;

  constructor(editor: Editor, analysis: Analysis, sprites: Sprites) {
    this.#analysis = analysis;
    this.#editor = editor;
    this.#sprites = sprites;
    this.#tiles = new TilePainter(editor.pictures);
    this.#cones = new Cones(editor.setup.game);
  }

  /** Returns false if another frame is needed to finish. */
  draw(context: CanvasRenderingContext2D): boolean {
    const { camera, level: edited, overlays, mode } = this.#editor;
    const { x, y, zoom } = camera.view.value;
    const scale = (zoom * context.canvas.width) / camera.size.value.width;
    const reading = edited.shown.value;
    const { level } = reading;
    context.resetTransform();
    context.fillStyle = COLOURS.backdrop;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
    const finished = this.#tiles.draw(context, reading, camera.box);
    layOnGround(context, level);
    const pen = new Pen(context, zoom, camera.ground);
    if (overlays.value.solids) this.#drawSolids(pen, level);
    const { exposure, stealth, recording } = this.#analysis.findings.value;
    if (overlays.value.exposure && exposure) this.#drawExposure(pen, level, exposure);
    if (overlays.value.grid || mode.value === 'walls' || mode.value === 'tiles') drawGrid(pen, level);
    pen
      .box(level.originX, level.originY, level.width * level.tileWidth, level.height * level.tileHeight)
      .stroke('#ffffff30');
    this.#cones.update(level, this.#editor.items.value);
    context.globalAlpha = this.#analysis.busy.value || reading !== edited.present.value ? STALE_OPACITY : 1;
    if (overlays.value.way && stealth) drawStealth(pen, stealth);
    context.globalAlpha = 1;
    const time = this.#analysis.time.value;
    if (recording && time !== undefined && reading === edited.present.value) this.#drawPlayback(pen, recording, time);
    else this.#drawItems(pen);
    drawPins(pen, this.#analysis.entries.value);
    drawTool(pen, this.#editor, this.#sprites);
    return finished;
  }

  #drawSolids(pen: Pen, level: Level): void {
    if (level !== this.#solidsOf) this.#solids.fill(level, (column, row) => solidColour(level, column, row));
    this.#solidsOf = level;
    this.#solids.draw(pen.context, level);
    drawShapes(pen, level);
  }

  #drawExposure(pen: Pen, level: Level, exposure: Exposure): void {
    const { context } = pen;
    const { width, height, shares } = exposure;
    if (exposure !== this.#exposureOf)
      this.#exposure.fill(exposure, (column, row) => exposureColour(shares[row * width + column]!));
    this.#exposureOf = exposure;
    if (width !== level.width || height !== level.height) return;
    // The art loses its colour, or a red carpet would pass for a watched one.
    context.globalCompositeOperation = 'saturation';
    context.fillStyle = '#000';
    context.fillRect(level.originX, level.originY, width * level.tileWidth, height * level.tileHeight);
    context.globalCompositeOperation = 'source-over';
    if (!level.layout?.staggered) this.#exposure.draw(context, level);
    else
      forEachStaggeredCell(pen, level, (column, row) => pen.fill(cssOf(exposureColour(shares[row * width + column]!))));
  }

  #drawPlayback(pen: Pen, recording: Recording, time: number): void {
    const { level, setup, items } = this.#editor;
    const still = items.value.filter(({ kind, eye }) => !eye && kind?.name !== 'player');
    for (const item of still) drawBody(pen, this.#sprites, item, level.shown.value.objects[item.index]);
    const figures = recording.tracks.map((track) => ({
      ...poseAt(recording, track, time),
      eye: track.eye,
      kind: setup.kinds.find(({ name }) => name === track.kind),
    }));
    for (const figure of figures) {
      if (figure.eye && pen.sees(figure, figure.eye.range))
        drawCone(pen, this.#cones.of(figure), figure.eye.range, COLOURS.cone);
    }
    for (const figure of figures) this.#sprites.draw(pen.context, { ...figure, width: 0, height: 0 });
  }

  #drawItems(pen: Pen): void {
    const { level: edited, overlays, selected, mode } = this.#editor;
    const { level, objects } = edited.shown.value;
    const items = this.#editor.items.value;
    const chosen = new Set(selected.value);
    const watching = selected.value.some(({ eye }) => eye);

    if (chosen.size === 1 && edited.shown.value === edited.present.value)
      drawReach(pen, this.#editor, level, selected.value[0]!);
    for (const item of items) {
      const range = Math.max(item.eye?.range ?? 0, item.eye?.nearRadius ?? 0);
      if (!(overlays.value.cones || chosen.has(item)) || range < SMALLEST_CONE * pen.pixel || !pen.sees(item, range))
        continue;
      drawCone(pen, this.#cones.of(item), range, COLOURS.cone, chosen.has(item) ? 1 : watching ? 0.45 : 0.75);
    }
    const walked = new Set(items.flatMap(({ kind, route }) => (kind && route ? [route] : [])));
    for (const item of items)
      if (item.route && (item.kind || chosen.has(item) || !walked.has(item.route)))
        drawRoute(pen, item, chosen.has(item));
    const near = items.filter((item) => pen.sees(item, item.width + item.height + 32));
    for (const item of near) drawBody(pen, this.#sprites, item, objects[item.index]);
    const showsAllNames = overlays.value.names && level.tileWidth > 12 * pen.pixel && near.length <= MAX_NAMES;
    for (const item of near)
      if (showsAllNames ? item.kind || chosen.has(item) : chosen.size === 1 && chosen.has(item))
        drawName(pen, item, chosen.has(item));
    for (const item of chosen)
      drawSelection(pen, item, chosen.size === 1 && (mode.value === 'select' || mode.value === 'entities'));
  }
}
