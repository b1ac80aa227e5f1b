import { type Cells, forEachRun } from './cells.ts';
import {
  type Area,
  addLayer,
  editLayers,
  GRID,
  type Grid,
  isInfinite,
  type PlacedLayer,
  type TiledChunk,
  type TiledLayer,
  type TiledMap,
} from './tiled-map.ts';

/** The side of the chunks that Tiled writes unless told otherwise. */
const CHUNK = 16;
const MAX_SIDE = 4096;

/** The gid that a cell should have, given the one that it has. */
export type Paint = (column: number, row: number, old: number) => number;

/** The whole cells by which a layer's offset moves it. Solids are placed by the same rounding. */
function shiftOf(map: TiledMap, { offsetX, offsetY }: PlacedLayer): [number, number] {
  return [Math.ceil(offsetX / map.tilewidth - 0.5), Math.ceil(offsetY / map.tileheight - 0.5)];
}

function indexIn({ column, row, width, height }: Area, x: number, y: number): number {
  return x >= column && y >= row && x < column + width && y < row + height ? (y - row) * width + x - column : -1;
}

/** Reads a tile layer by the map's cells. Outside the layer all are 0. */
export function readerOf(map: TiledMap, placed: PlacedLayer): (column: number, row: number) => number {
  const grid = placed.layer[GRID]!;
  const [right, down] = shiftOf(map, placed);
  return (column, row) => {
    const i = indexIn(grid, column - right, row - down);
    return i < 0 ? 0 : grid.gids[i]!;
  };
}

/** A copy of the cells of `grid` that lie in `area`, with 0 for those that it lacks. */
export function cut(grid: Grid, area: Area): Uint32Array {
  const gids = new Uint32Array(area.width * area.height);
  const [left, right] = [
    Math.max(grid.column, area.column),
    Math.min(grid.column + grid.width, area.column + area.width),
  ];
  const bottom = Math.min(grid.row + grid.height, area.row + area.height);
  for (let row = Math.max(grid.row, area.row); row < bottom && left < right; row++) {
    const from = indexIn(grid, left, row);
    gids.set(grid.gids.subarray(from, from + right - left), indexIn(area, left, row));
  }
  return gids;
}

/** A copy of a tile layer's gids in an `area` of the map. */
export function gidsIn(map: TiledMap, placed: PlacedLayer, area: Area): Uint32Array {
  const [right, down] = shiftOf(map, placed);
  return cut(placed.layer[GRID]!, { ...area, column: area.column - right, row: area.row - down });
}

export function areaOfChunk({ x, y, width, height }: TiledChunk): Area {
  return { column: Number(x), row: Number(y), width: Number(width), height: Number(height) };
}

/** An infinite map's layer, with chunks added until it has each of these cells of its own. */
function grown(layer: TiledLayer, cells: readonly number[]): TiledLayer {
  const grid = layer[GRID]!;
  const whole = { x: grid.column, y: grid.row, width: grid.width, height: grid.height };
  const chunks = [...(layer.chunks ?? (grid.gids.length > 0 ? [whole] : []))];
  const areas = chunks.map(areaOfChunk);
  const { width = CHUNK, height = CHUNK } = layer.chunks ? (areas[0] ?? {}) : {};
  // The chunk last found in each square of the chunks' grid. Searching the list for each cell would be quadratic.
  const found = new Map<string, Area>();
  let last: Area | undefined;
  for (let i = 0; i < cells.length; i += 2) {
    const [column, row] = [cells[i]!, cells[i + 1]!];
    if (last && indexIn(last, column, row) >= 0) continue;
    const [x, y] = [Math.floor(column / width) * width, Math.floor(row / height) * height];
    last = found.get(`${x} ${y}`);
    if (last && indexIn(last, column, row) >= 0) continue;
    last = areas.find((area) => indexIn(area, column, row) >= 0);
    if (!last) {
      chunks.push({ x, y, width, height });
      last = areaOfChunk(chunks.at(-1)!);
      areas.push(last);
    }
    found.set(`${x} ${y}`, last);
  }
  if (chunks.length === (layer.chunks?.length ?? Math.min(1, grid.gids.length))) return layer;
  const extreme = (pick: typeof Math.min, of: (area: Area) => number): number =>
    areas.map(of).reduce((a, b) => pick(a, b));
  const [column, row] = [extreme(Math.min, (area) => area.column), extreme(Math.min, (area) => area.row)];
  const size = {
    width: extreme(Math.max, (area) => area.column + area.width) - column,
    height: extreme(Math.max, (area) => area.row + area.height) - row,
  };
  if (Math.max(size.width, size.height) > MAX_SIDE) {
    throw new Error(`A level is at most ${MAX_SIDE} tiles across. Paint nearer to the rest.`);
  }
  const area = { column, row, ...size };
  return {
    ...layer,
    chunks,
    startx: column,
    starty: row,
    ...size,
    [GRID]: { ...area, gids: cut(grid, area), stale: true },
  };
}

/** Paints cells of one tile layer. An infinite map grows to hold them, and any other ignores those outside it. */
export function paintCells(map: TiledMap, layerIndex: number, cells: Cells, paint: Paint): TiledMap {
  return editLayers(map, 'tilelayer', (placed) => {
    if (placed.index !== layerIndex) return placed.layer;
    const [right, down] = shiftOf(map, placed);
    const layer = isInfinite(map) ? grown(placed.layer, changedCells(map, placed, cells, paint)) : placed.layer;
    const grid = layer[GRID]!;
    const gids = paintedGids({ ...grid, column: grid.column + right, row: grid.row + down }, cells, paint);
    return gids === grid.gids ? placed.layer : { ...layer, [GRID]: { ...grid, gids, stale: true } };
  });
}

/** Those of `cells` that `paint` would change, as columns and rows from the layer's own origin. */
function changedCells(map: TiledMap, placed: PlacedLayer, cells: Cells, paint: Paint): number[] {
  const read = readerOf(map, placed);
  const [right, down] = shiftOf(map, placed);
  const changed: number[] = [];
  forEachRun(cells, (row, start, end) => {
    for (let column = start; column < end; column++) {
      const old = read(column, row);
      if (paint(column, row, old) !== old) changed.push(column - right, row - down);
    }
  });
  return changed;
}

/** A painted copy of a grid's gids, or the same array if nothing changes. */
function paintedGids(grid: Grid, cells: Cells, paint: Paint): Uint32Array {
  const { column: left, row: top, width, height, gids } = grid;
  let painted = gids;
  forEachRun(cells, (row, start, end) => {
    if (row < top || row >= top + height) return;
    const offset = ((row - top) * width - left) | 0;
    for (let column = Math.max(start, left) | 0, last = Math.min(end, left + width) | 0; column < last; column++) {
      const old = gids[offset + column]!;
      const gid = paint(column, row, old);
      if (gid === old) continue;
      if (painted === gids) painted = gids.slice();
      painted[offset + column] = gid;
    }
  });
  return painted;
}

/** Adds a tile layer in front of the others. It is empty, unless the `gids` of a finite map are given. */
export function addTileLayer(map: TiledMap, name: string, gids?: Uint32Array, more: object = {}): TiledMap {
  const infinite = isInfinite(map);
  const size = infinite ? { width: 0, height: 0 } : { width: Number(map.width), height: Number(map.height) };
  const grid = { column: 0, row: 0, ...size, gids: gids ?? new Uint32Array(size.width * size.height), stale: true };
  return addLayer(map, { name, type: 'tilelayer', ...size, ...(infinite && { chunks: [] }), ...more, [GRID]: grid });
}
