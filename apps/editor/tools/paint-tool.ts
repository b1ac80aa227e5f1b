import type { Level } from 'foecraft';
import type { Cells } from '../document/cells.ts';
import { dungeonLookOf } from '../document/dungeon.ts';
import { withGravity } from '../document/platforms.ts';
import { solidsBrush } from '../document/solids.ts';
import { areaBetween, areaCells, type Cell, floodCells, lineCells } from '../document/strokes.ts';
import { type Area, isInfinite, layersOf, type TiledMap } from '../document/tiled-map.ts';
import { paintCells, readerOf } from '../document/tiles.ts';
import type { Editor } from '../state/editor.ts';
import type { Gesture, PointerState } from './gesture.ts';
import { cellAt } from './snap.ts';

/** In a level of more tiles, a stroke shows as a trail and is applied when it ends. */
const MAX_LIVE_TILES = 256 * 256;
const MAX_SIDE = 4096;
/** What a map gets with its first platform, in world units a second, each second. */
const USUAL_GRAVITY = 900;

interface Painter {
  readonly label: string;
  /** What a fill compares. */
  read(column: number, row: number): number;
  apply(cells: Cells): TiledMap;
}

function boundsOf({ originX, originY, tileWidth, tileHeight, width, height }: Level): Area {
  return { column: Math.round(originX / tileWidth), row: Math.round(originY / tileHeight), width, height };
}

async function wallPainter(editor: Editor, erasing: boolean): Promise<Painter> {
  const { map, level } = editor.level.present.value;
  const brush = await solidsBrush(map, level, editor.level.reader.levelOf);
  const bounds = boundsOf(level);
  const read = (column: number, row: number): number => Number(level.isSolid(column - bounds.column, row - bounds.row));
  const material = editor.material.value;
  if (material !== 'Wall' && !erasing) {
    const weighted = (painted: TiledMap): TiledMap =>
      editor.gravity.value > 0 ? painted : withGravity(painted, USUAL_GRAVITY);
    return {
      label: `Paint ${material.toLowerCase()}`,
      read,
      apply: (cells) => weighted(brush.paintPlatform(material, cells)),
    };
  }
  // Walls that go into a hidden layer would otherwise seem not to be painted at all.
  if (!dungeonLookOf(map, level) && !editor.overlays.value.solids) editor.toggle('solids');
  return {
    label: erasing ? 'Erase walls' : 'Paint walls',
    read,
    apply: erasing ? brush.erase : brush.paint,
  };
}

function tilePainter(editor: Editor, erasing: boolean, [firstColumn, firstRow]: Cell): Painter | undefined {
  const { map, layers } = editor.level.present.value;
  const placed = layersOf(map, 'tilelayer')[editor.layer.value];
  const { width, height, gids } = editor.stamp.value;
  if (!placed) return void editor.say('This level has no tile layer yet. Add one in the list of layers.');
  if (!layers.filter(({ type }) => type === 'tiles')[placed.index]!.visible) {
    return void editor.say('This layer is hidden. Show it, or choose another.');
  }
  const wrap = (value: number, size: number): number => ((value % size) + size) % size;
  const paint = (column: number, row: number): number =>
    erasing ? 0 : gids[wrap(row - firstRow, height) * width + wrap(column - firstColumn, width)]!;
  return {
    label: erasing ? 'Erase tiles' : 'Paint tiles',
    read: readerOf(map, placed),
    apply: (cells) => paintCells(map, placed.index, cells, paint),
  };
}

/** Takes up the frontmost tile of a cell, and its layer. */
function pickTile(editor: Editor, cell: Cell): void {
  const { map, layers } = editor.level.present.value;
  const grids = layers.filter(({ type }) => type === 'tiles');
  for (const placed of layersOf(map, 'tilelayer').reverse()) {
    const gid = readerOf(map, placed)(...cell);
    if (gid === 0 || !grids[placed.index]!.visible) continue;
    editor.stamp.value = { width: 1, height: 1, gids: [gid] };
    editor.erasing.value = false;
    editor.chooseLayer(placed.index);
    return;
  }
}

/** Paints walls or tiles in the chosen shape. The right button erases. */
export async function beginPainting(editor: Editor, from: PointerState): Promise<Gesture | undefined> {
  if (!editor.editsTiles()) return undefined;
  const { map, level } = editor.level.present.value;
  const [walls, shape, erasing] = [
    editor.mode.value === 'walls',
    editor.shape.value,
    editor.erasing.value || from.rightButton,
  ];
  const bounds = boundsOf(level);
  // One cell beyond the edge still counts as outside, and keeps a stroke from afar from being huge.
  const beyond = (side: number): number => (isInfinite(map) ? Math.floor((MAX_SIDE - side) / 2) : 1);
  const within = (value: number, start: number, side: number): number =>
    Math.min(start + side - 1 + beyond(side), Math.max(start - beyond(side), value));
  const cellOf = (at: PointerState): Cell => {
    const [column, row] = cellAt(level, at);
    return [within(column, bounds.column, bounds.width), within(row, bounds.row, bounds.height)];
  };
  const start = cellOf(from);
  if (!walls && from.alt) return void pickTile(editor, start);
  const painter = walls ? await wallPainter(editor, erasing) : tilePainter(editor, erasing, start);
  if (!painter) return undefined;
  const brushSize = walls || erasing ? { width: 1, height: 1 } : editor.stamp.value;
  const brushed: number[] = [];
  let last = start;
  const cellsTo = (end: Cell): Cells => {
    if (shape === 'brush') return brushed;
    if (shape === 'fill') return floodCells(bounds, start, painter.read);
    return shape === 'line' ? lineCells(start, end, walls) : areaCells(areaBetween(start, end), shape === 'frame');
  };
  // A file that is reloaded in mid-stroke must not be replaced by the old map with the stroke on it.
  const applied = (present: TiledMap, end: Cell): TiledMap => (present === map ? painter.apply(cellsTo(end)) : present);
  const show = (end: Cell): void => {
    const line = shape === 'brush' ? lineCells(last, end, walls) : [];
    for (let i = 0; i < line.length; i += 2) {
      for (let y = 0; y < brushSize.height; y++)
        for (let x = 0; x < brushSize.width; x++) brushed.push(line[i]! + x, line[i + 1]! + y);
    }
    last = end;
    const area = shape === 'rectangle' || shape === 'frame' ? areaBetween(start, end) : undefined;
    const live = Math.max(bounds.width * bounds.height, area ? area.width * area.height : 0) <= MAX_LIVE_TILES;
    editor.trail.value = area
      ? { area, hollow: live || shape === 'frame' }
      : live || shape === 'fill'
        ? {}
        : { cells: cellsTo(end) };
    if (live) void editor.level.preview((present) => applied(present.map, end));
  };
  show(start);
  return {
    move(to) {
      const end = cellOf(to);
      if (shape !== 'fill' && (end[0] !== last[0] || end[1] !== last[1])) show(end);
    },
    end: () => void editor.level.edit(painter.label, (present) => applied(present.map, last)),
  };
}
