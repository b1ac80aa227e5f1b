import type { Level } from 'foecraft';
import { classOfKind } from 'foecraft/formats';
import { forEachRun } from '../document/cells.ts';
import type { Editor } from '../state/editor.ts';
import { cellAt, snap } from '../tools/snap.ts';
import { COLOURS } from './colours.ts';
import { forEachStaggeredCell } from './draw-solids.ts';
import { type Pen, pointsOf } from './pen.ts';
import type { Sprites } from './sprites.ts';

/** Lines between the tiles, or from afar between every fourth, sixteenth and so on. */
export function drawGrid(pen: Pen, level: Level): void {
  if (level.layout?.staggered) {
    forEachStaggeredCell(pen, level, () => pen.stroke('#ffffff1c'));
    return;
  }
  const { context, visible } = pen;
  let step = 1;
  while (step * Math.min(level.tileWidth, level.tileHeight) < 7 * pen.pixel) step *= 4;
  const [right, bottom] = [
    level.originX + level.width * level.tileWidth,
    level.originY + level.height * level.tileHeight,
  ];
  const first = (cell: number): number => Math.max(0, Math.floor(cell / step) * step);
  context.beginPath();
  for (
    let x = level.originX + first(level.columnAt(visible.left)) * level.tileWidth;
    x < Math.min(right, visible.right);
    x += step * level.tileWidth
  ) {
    context.moveTo(x, Math.max(level.originY, visible.top));
    context.lineTo(x, Math.min(bottom, visible.bottom));
  }
  for (
    let y = level.originY + first(level.rowAt(visible.top)) * level.tileHeight;
    y < Math.min(bottom, visible.bottom);
    y += step * level.tileHeight
  ) {
    context.moveTo(Math.max(level.originX, visible.left), y);
    context.lineTo(Math.min(right, visible.right), y);
  }
  pen.stroke('#ffffff1c');
}

/** What the tool in hand has covered, or would do at the pointer. */
export function drawTool(pen: Pen, editor: Editor, sprites: Sprites): void {
  const { level } = editor.level.shown.value;
  const { tileWidth, tileHeight } = level;
  const [mode, at, { cells = [], area, hollow, marquee } = {}] = [
    editor.mode.value,
    editor.pointer.value,
    editor.trail.value,
  ];
  const colour = editor.erasing.value && mode !== 'select' ? COLOURS.fault : COLOURS.accent;
  pen.context.beginPath();
  forEachRun(cells, (row, start, end) =>
    pen.context.rect(start * tileWidth, row * tileHeight, (end - start) * tileWidth, tileHeight),
  );
  pen.fill(`${colour}90`);
  if (area) {
    pen.box(area.column * tileWidth, area.row * tileHeight, area.width * tileWidth, area.height * tileHeight);
    pen.fill(hollow ? '#0000' : `${colour}30`).stroke(colour, 1.5);
    if (at) pen.label(`${area.width} × ${area.height}`, at, -22);
  } else if (marquee) {
    const [from, to] = marquee;
    pen
      .box(from.x, from.y, to.x - from.x, to.y - from.y)
      .fill(`${colour}20`)
      .stroke(colour, 1, [4, 3]);
  } else if (at && !level.layout && (mode === 'walls' || mode === 'tiles')) {
    const [column, row] = cellAt(level, at);
    const stamped = mode === 'tiles' && editor.shape.value === 'brush' && !editor.erasing.value;
    const { width, height } = stamped ? editor.stamp.value : { width: 1, height: 1 };
    pen
      .box(column * tileWidth, row * tileHeight, width * tileWidth, height * tileHeight)
      .fill(`${colour}30`)
      .stroke(colour, 1.5);
  } else if (at && mode === 'entities' && !editor.trail.value) {
    const kind = editor.setup.kinds.find((each) => classOfKind(each) === editor.kind.value);
    pen.context.globalAlpha = 0.6;
    sprites.draw(pen.context, { kind, ...snap(level, at), width: 0, height: 0, heading: 0 });
    pen.context.globalAlpha = 1;
  } else if (at && mode === 'route' && editor.selected.value.length === 1) {
    const [item] = editor.selected.value;
    const next = snap(level, at);
    pen.path([pointsOf(item!.route ?? []).at(-1) ?? item!, next]).stroke(COLOURS.accent, 1.5, [5, 4]);
    pen.disc(next, 4).fill(COLOURS.accent);
  }
}
