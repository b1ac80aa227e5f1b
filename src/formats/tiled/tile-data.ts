import { show } from '../../core/math/index.ts';
import { decodeBase64 } from '../base64.ts';
import { type Fields, numberFromText } from '../fields.ts';
import { checkLevelSize } from '../solid-grid.ts';
import { COMPRESSIONS, decompress } from './compression.ts';

const MEND = 'Save the map again from Tiled, or restore it from a copy.';

/** A rectangle of cells, counted from the map's own (0, 0). */
export interface Area {
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly height: number;
}

/** Where a tile layer's cells are. It is known before any are decoded, so that limits come first. */
export interface LayerExtent extends Area {
  readonly chunks: readonly (Area & { readonly fields: Fields })[];
}

/** The smallest area that holds all those with cells. */
export function unionOf(areas: readonly Area[]): Area {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { column, row, width, height } of areas) {
    if (width * height === 0) continue;
    [left, top] = [Math.min(left, column), Math.min(top, row)];
    [right, bottom] = [Math.max(right, column + width), Math.max(bottom, row + height)];
  }
  if (left > right) return { column: 0, row: 0, width: 0, height: 0 };
  return { column: left, row: top, width: right - left, height: bottom - top };
}

/** Measures a tile layer. `size` is the map's. */
export function measureLayer(layer: Fields, size: Area, infinite: boolean): LayerExtent {
  const chunked = layer.has('chunks') || (infinite && (layer.values.data as unknown[] | undefined)?.length === 0);
  const chunks = (chunked ? layer.children('chunks', 'chunk') : [layer]).map((fields) => ({
    fields,
    column: fields.integer('x', 0, -1e9),
    row: fields.integer('y', 0, -1e9),
    width: fields.integer('width', chunked ? undefined : size.width),
    height: fields.integer('height', chunked ? undefined : size.height),
  }));
  const area = unionOf(chunks);
  checkLevelSize(layer.place, area.width, area.height);
  return { ...area, chunks };
}

function checkCount(chunk: LayerExtent['chunks'][number], count: number): void {
  const { fields, width, height } = chunk;
  if (count !== width * height)
    fields.fail(`it has ${count} tiles, but ${width}×${height} needs ${width * height}. ${MEND}`);
}

function fromList(list: readonly unknown[], fields: Fields, width: number): Uint32Array {
  const gids = new Uint32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    const gid = typeof item === 'number' ? item : numberFromText(item);
    // Some exporters write flipped tiles as negative 32-bit numbers, but -1 and its like are no tiles.
    if (typeof gid !== 'number' || (gid >>> 0 !== gid && ((gid | 0) !== gid || gid & 0x10000000))) {
      const place = `column ${i % width}, row ${Math.floor(i / width)}`;
      fields.fail(`the tile at ${place} is ${show(item)}, but must be a tile's number, or 0 for none. ${MEND}`);
    }
    gids[i] = gid;
  }
  return gids;
}

function fromBase64(text: string, fields: Fields): Uint8Array {
  return decodeBase64(text) ?? fields.fail(`its tiles are not valid base64. ${MEND}`);
}

/** Splits comma-separated tiles, leaving those that are not numbers as text for the error message. */
export function splitCsv(text: string): unknown[] {
  const tiles: unknown[] = [];
  for (let start = 0; start < text.length; ) {
    let end = start;
    let gid = 0;
    for (let digit = text.charCodeAt(end) - 48; digit >= 0 && digit <= 9; digit = text.charCodeAt(++end) - 48) {
      gid = gid * 10 + digit;
    }
    if (end > start && text[end] === ',') tiles.push(gid);
    else {
      end = text.indexOf(',', end);
      if (end < 0) end = text.length;
      const item = text.slice(start, end).trim();
      if (item !== '' || end < text.length) tiles.push(numberFromText(item));
    }
    start = end + 1;
  }
  return tiles;
}

function decodeChunk(layer: Fields, chunk: LayerExtent['chunks'][number]): Uint32Array {
  const { fields, width, height } = chunk;
  const { data } = fields.values;
  if (Array.isArray(data) || data instanceof Uint32Array) {
    checkCount(chunk, data.length);
    return Array.isArray(data) ? fromList(data, fields, width) : data.slice();
  }
  if (typeof data !== 'string') fields.expected('data', 'a list of tiles, or base64 text');
  const encoding = layer.text('encoding', 'base64').toLowerCase();
  if (encoding === 'csv') {
    const list = splitCsv(data as string);
    checkCount(chunk, list.length);
    return fromList(list, fields, width);
  }
  if (encoding !== 'base64') layer.expected('encoding', '"csv" or "base64"');
  let bytes = fromBase64(data as string, fields);
  const name = layer.text('compression', '').toLowerCase();
  if (name !== '') {
    const compression =
      COMPRESSIONS.find((known) => known === name) ?? layer.expected('compression', 'zlib, gzip or zstd');
    try {
      bytes = decompress(bytes, compression, 4 * width * height);
    } catch (error) {
      fields.fail(`its ${compression} data is damaged: ${(error as Error).message}. ${MEND}`);
    }
  }
  checkCount(chunk, bytes.length / 4);
  // Tiled writes little-endian numbers, as does every machine that runs WebAssembly.
  return new Uint32Array(bytes.buffer, 0, width * height);
}

/** Decodes a tile layer into one grid that fills its extent. */
export function decodeLayer(layer: Fields, extent: LayerExtent): Uint32Array {
  if (extent.chunks.length === 1) return decodeChunk(layer, extent.chunks[0]!);
  const gids = new Uint32Array(extent.width * extent.height);
  for (const chunk of extent.chunks) {
    const part = decodeChunk(layer, chunk);
    for (let row = 0; row < chunk.height && chunk.width > 0; row++) {
      const start = (chunk.row - extent.row + row) * extent.width + chunk.column - extent.column;
      gids.set(part.subarray(row * chunk.width, (row + 1) * chunk.width), start);
    }
  }
  return gids;
}
