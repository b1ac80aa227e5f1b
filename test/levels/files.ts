import { createHash } from 'node:crypto';
import { loadLevel } from 'foecraft/formats';

/** A `fetch` over files in memory, by URL. */
export function fetchFrom(files) {
  return async (url) => {
    const content = files[decodeURIComponent(url)];
    if (content === undefined) return new Response(null, { status: 404 });
    return new Response(
      typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
  };
}

/** Loads the first of the files. */
export function load(files, options = {}) {
  return loadLevel(Object.keys(files)[0], { fetch: fetchFrom(files), ...options });
}

export function rowsOf(level) {
  return Array.from({ length: level.height }, (_, row) =>
    Array.from({ length: level.width }, (_, column) => (level.isSolid(column, row) ? '#' : '.')).join(''),
  );
}

export function solidsOf(level) {
  const text = rowsOf(level).join('\n');
  const sha256 = createHash('sha256').update(text).digest('hex');
  return { width: level.width, height: level.height, solid: text.split('#').length - 1, sha256 };
}

/** Rows of digits as gids, where `.` is none and `#` is 1. */
export const gidsOf = (rows) => [...rows.join('')].map((mark) => (mark === '.' ? 0 : mark === '#' ? 1 : Number(mark)));

export const properties = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));

export function tileLayer(name, rows, more = {}) {
  return { type: 'tilelayer', name, width: rows[0].length, height: rows.length, data: gidsOf(rows), ...more };
}

export function objectLayer(name, objects, more = {}) {
  return { type: 'objectgroup', name, objects: objects.map((object, i) => ({ id: i + 1, ...object })), ...more };
}

export const sheet = (more = {}) => ({
  name: 'sheet',
  tilewidth: 16,
  tileheight: 16,
  tilecount: 400,
  columns: 20,
  ...more,
});

/** A Tiled map of 16-unit tiles, as large as its first layer or else 4×3. */
export function tiledMap(layers, more = {}) {
  const { width = 4, height = 3 } = layers[0] ?? {};
  const tilesets = [sheet({ firstgid: 1 })];
  return {
    type: 'map',
    orientation: 'orthogonal',
    width,
    height,
    tilewidth: 16,
    tileheight: 16,
    tilesets,
    layers,
    ...more,
  };
}

export const loadMap = (layers, more = {}, options = {}) => load({ 'map.tmj': tiledMap(layers, more) }, options);

export function tmx(body, attributes = 'width="4" height="3"') {
  return `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" ${attributes} tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="400" columns="20"/>
${body}
</map>
`;
}
