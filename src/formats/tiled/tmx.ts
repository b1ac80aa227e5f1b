import { booleanFromText, numberFromText } from '../fields.ts';
import { splitCsv } from './tile-data.ts';
import { parseXml, type XmlElement } from './xml.ts';

// Turns Tiled's XML into its JSON, so that there is one reader. A value of the wrong type is passed
// on as text, for that reader to refuse by its place.

type Json = Record<string, unknown>;

const words = (text: string): ReadonlySet<string> => new Set(text.split(' '));
const NUMBERS = words(
  'id gid firstgid x y width height tilewidth tileheight tilecount columns margin spacing offsetx offsety opacity ' +
    'rotation parallaxx parallaxy parallaxoriginx parallaxoriginy nextlayerid nextobjectid compressionlevel tileid ' +
    'duration probability pixelsize tile hexsidelength',
);
const FLAGS = words(
  'visible locked infinite repeatx repeaty wrap bold italic underline strikeout kerning hflip vflip rotate ' +
    'preferuntransformed',
);
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

const all = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  parent?.children.filter((child) => child.name === name) ?? [];
const first = (parent: XmlElement, name: string): XmlElement | undefined =>
  parent.children.find((child) => child.name === name);
const toFlag = (text: string): unknown =>
  text === '1' ? true : text === '0' ? false : (booleanFromText(text) ?? text);

/** Converts the child of this name, if there is one, under the same key. */
function optional(parent: XmlElement, name: string, convert: (element: XmlElement) => unknown): Json {
  const child = first(parent, name);
  return child ? { [name]: convert(child) } : {};
}

function propertyValue(element: XmlElement): unknown {
  const { type = 'string', value = element.text } = element.attributes;
  if (type === 'list') return all(element, 'item').map(property);
  if (type === 'class') {
    const members = all(first(element, 'properties'), 'property');
    return Object.fromEntries(members.map((member) => [member.attributes.name, propertyValue(member)]));
  }
  if (type === 'bool') return toFlag(value);
  return type === 'int' || type === 'float' || type === 'object' ? numberFromText(value) : value;
}

function property(element: XmlElement): Json {
  return { type: 'string', ...element.attributes, value: propertyValue(element) };
}

/** An element's attributes and properties. */
function plain(element: XmlElement): Json {
  const entries = Object.entries(element.attributes).map(([key, text]) => [
    key,
    NUMBERS.has(key) ? numberFromText(text) : FLAGS.has(key) ? toFlag(text) : text,
  ]);
  return {
    ...Object.fromEntries(entries),
    ...optional(element, 'properties', (list) => all(list, 'property').map(property)),
  };
}

function image(owner: XmlElement): Json {
  const element = first(owner, 'image');
  if (!element) return {};
  const { source, format = 'png', trans, width, height } = element.attributes;
  const embedded = first(element, 'data')?.text.replace(/\s/g, '');
  return {
    image: source ?? (embedded ? `data:image/${format};base64,${embedded}` : ''),
    ...(width ? { imagewidth: numberFromText(width) } : {}),
    ...(height ? { imageheight: numberFromText(height) } : {}),
    ...(trans ? { transparentcolor: trans.replace(/^#?/, '#') } : {}),
  };
}

function points({ attributes }: XmlElement): Json[] {
  return (attributes.points?.match(/\S+/g) ?? []).map((pair) => {
    const [x, ...rest] = pair.split(',');
    return { x: numberFromText(x), y: numberFromText(rest.join(',')) };
  });
}

function object(element: XmlElement): Json {
  return {
    // An instance's missing keys come from its template, so it must not be given defaults.
    ...(element.attributes.template || element.attributes.x === undefined ? {} : { visible: true }),
    ...plain(element),
    ...optional(element, 'ellipse', () => true),
    ...optional(element, 'capsule', () => true),
    ...optional(element, 'point', () => true),
    ...optional(element, 'polygon', points),
    ...optional(element, 'polyline', points),
    ...optional(element, 'text', (text) => ({ ...plain(text), text: text.text })),
  };
}

function tileData(layer: XmlElement, infinite: boolean): Json {
  const data = first(layer, 'data');
  if (!data) return infinite ? { chunks: [] } : {};
  const encoding = data.attributes.encoding?.toLowerCase();
  const tiles = (holder: XmlElement): unknown => {
    if (!encoding) return all(holder, 'tile').map(({ attributes }) => numberFromText(attributes.gid ?? 0));
    return encoding === 'csv' ? splitCsv(holder.text) : holder.text.replace(/\s/g, '');
  };
  const chunks = all(data, 'chunk').map((chunk) => ({ ...plain(chunk), data: tiles(chunk) }));
  return {
    ...(encoding && encoding !== 'csv' ? data.attributes : {}),
    ...(chunks.length > 0 ? { chunks } : { data: tiles(data) }),
  };
}

function layer(element: XmlElement, infinite: boolean): Json {
  const common = { x: 0, y: 0, opacity: 1, visible: true, ...plain(element), type: LAYER_TYPES.get(element.name) };
  if (element.name === 'layer') return { ...common, ...tileData(element, infinite) };
  if (element.name === 'objectgroup') return { ...common, objects: all(element, 'object').map(object) };
  return { ...common, ...(element.name === 'group' ? { layers: layers(element, infinite) } : image(element)) };
}

function layers(parent: XmlElement, infinite: boolean): Json[] {
  return parent.children.filter(({ name }) => LAYER_TYPES.has(name)).map((child) => layer(child, infinite));
}

function tile(element: XmlElement): Json {
  const { terrain } = element.attributes;
  return {
    ...plain(element),
    ...image(element),
    ...(terrain ? { terrain: terrain.split(',').map((corner) => numberFromText(corner || '-1')) } : {}),
    ...optional(element, 'objectgroup', (group) => layer(group, false)),
    ...optional(element, 'animation', (animation) => all(animation, 'frame').map(plain)),
  };
}

/** Before Tiled 1.5 the eight colours were the digits of one hexadecimal number, the first of them last. */
function wangId(text: string): unknown[] {
  return /^0x/i.test(text) ? Array.from({ length: 8 }, (_, i) => (Number(text) >>> (4 * i)) & 15) : splitCsv(text);
}

function wangSet(element: XmlElement): Json {
  const wangtiles = all(element, 'wangtile').map((item) => ({
    ...plain(item),
    wangid: wangId(item.attributes.wangid ?? ''),
  }));
  const [cornercolors, edgecolors] = ['wangcornercolor', 'wangedgecolor'].map((name) => all(element, name).map(plain));
  const old = cornercolors!.length + edgecolors!.length > 0 ? { cornercolors, edgecolors } : {};
  return { ...plain(element), colors: all(element, 'wangcolor').map(plain), ...old, wangtiles };
}

function tileset(element: XmlElement): Json {
  const tiles = all(element, 'tile').map(tile);
  const terrains = all(first(element, 'terraintypes'), 'terrain').map(plain);
  return {
    ...plain(element),
    ...image(element),
    ...optional(element, 'tileoffset', plain),
    ...optional(element, 'grid', plain),
    ...optional(element, 'transformations', plain),
    ...optional(element, 'wangsets', (sets) => all(sets, 'wangset').map(wangSet)),
    ...(terrains.length > 0 ? { terrains } : {}),
    ...(tiles.length > 0 ? { tiles } : {}),
  };
}

/** Converts a .tmx, .tsx or .tx file into what Tiled would have saved as JSON. */
export function documentFromXml(text: string, file: string): Json {
  const root = parseXml(text, file);
  const type = root.name;
  if (type === 'tileset') return { ...tileset(root), type };
  if (type === 'template') return { ...optional(root, 'tileset', tileset), ...optional(root, 'object', object), type };
  if (type !== 'map') return { type };
  const map = plain(root);
  return { ...map, tilesets: all(root, 'tileset').map(tileset), layers: layers(root, map.infinite === true), type };
}
