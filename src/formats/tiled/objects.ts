import { atan2Degrees, FoecraftError, type Point } from '../../core/math/index.ts';
import type { Layout } from '../../core/space/index.ts';
import { moveGeometry } from '../drawn-shapes.ts';
import { Fields } from '../fields.ts';
import { findTile, GID_MASK } from '../gid.ts';
import type { LevelObject, PlacedTile, Properties } from '../loaded-level.ts';
import type { Reading } from '../reading.ts';
import type { References } from '../routes.ts';
import { type Geometry, turnAbout } from '../shapes.ts';
import { type Classes, classOf } from './classes.ts';
import { parseTiledFile } from './document.ts';
import type { FlatLayer } from './layer-tree.ts';
import { readProperties } from './properties.ts';
import type { Tilesets } from './tilesets.ts';

/** Templates multiply points and properties, so the size of the file doesn't bound them. */
const MAX_PARTS = 4_000_000;

const SHAPES = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'] as const;

/** Where an object is in the world. */
interface Placement {
  readonly geometry: Geometry;
  /** The ground that it covers. It differs from `geometry` when an isometric map's rotation shears it. */
  readonly outline: Geometry;
}

export interface TiledObject {
  readonly object: LevelObject;
  readonly outline: Geometry;
  /** How it is drawn, if it is a tile. */
  readonly tile?: PlacedTile;
  readonly visible: boolean;
  /** Its y as Tiled sorts by it. */
  readonly depth: number;
}

function shapeOf({ values }: Fields): LevelObject['shape'] | undefined {
  return SHAPES.find((shape) => values[shape] && values[shape] !== 'false');
}

/** Reads the shape of an object that is not a tile. Tiled turns it about its top-left corner. */
export function readGeometry(fields: Fields, offsetX: number, offsetY: number): Geometry {
  const shape = shapeOf(fields) ?? 'rectangle';
  const rotation = fields.number('rotation', 0);
  const place = turnAbout(fields.number('x', 0) + offsetX, fields.number('y', 0) + offsetY, rotation);
  const pointed = shape === 'polygon' || shape === 'polyline';
  const route = pointed ? fields.children(shape, 'point').map((at) => place(at.number('x'), at.number('y'))) : [];
  const sized = !pointed && shape !== 'point';
  const [width, height] = sized ? [fields.number('width', 0), fields.number('height', 0)] : [0, 0];
  const [x, y] = route[0] ?? place(width / 2, height / 2);
  const geometry = {
    shape,
    x,
    y,
    width: Math.abs(width),
    height: Math.abs(height),
    rotation,
    closed: shape === 'polygon',
  };
  return route.length > 0 ? { ...geometry, route } : geometry;
}

/** Reads a shape on any map. On an isometric one, Tiled applies offsets and rotations to the picture. */
export function readPlacement(fields: Fields, offsetX: number, offsetY: number, layout: Layout | undefined): Placement {
  if (layout?.options.orientation !== 'isometric') {
    const geometry = readGeometry(fields, offsetX, offsetY);
    return { geometry, outline: geometry };
  }
  const rotation = fields.number('rotation', 0);
  const plain = readGeometry(new Fields({ ...fields.values, rotation: 0 }, fields.place), 0, 0);
  if (rotation === 0 && offsetX === 0 && offsetY === 0) return { geometry: plain, outline: plain };
  const pivot = layout.project({ x: fields.number('x', 0), y: fields.number('y', 0) });
  const turn = turnAbout(pivot.x + offsetX, pivot.y + offsetY, rotation);
  const move = (x: number, y: number): Point => {
    const drawn = layout.project({ x, y });
    const [across, down] = turn(drawn.x - pivot.x, drawn.y - pivot.y);
    return layout.unproject({ x: across, y: down });
  };
  const outline = moveGeometry(plain, move);
  const [centre, ahead] = [move(plain.x, plain.y), move(plain.x + 1, plain.y)];
  const turned = rotation && atan2Degrees(ahead.y - centre.y, ahead.x - centre.x);
  return { geometry: { ...plain, ...centre, rotation: turned, ...(plain.route && { route: outline.route }) }, outline };
}

/** Reads objects, with their templates and tiles. */
export class ObjectReader {
  readonly #templates = new Map<string, Fields | undefined>();
  readonly #urls = new Map<string, string>();
  readonly #properties = new Map<Fields, Properties>();
  #parts = 0;
  readonly #reading: Reading;
  readonly #tilesets: Tilesets;
  readonly #references: References;
  readonly #classes: Classes;
  readonly #layout: Layout | undefined;

  constructor(reading: Reading, tilesets: Tilesets, references: References, classes: Classes, layout?: Layout) {
    this.#layout = layout;
    this.#classes = classes;
    this.#reading = reading;
    this.#tilesets = tilesets;
    this.#references = references;
  }

  async read(own: Fields, layer: FlatLayer): Promise<TiledObject> {
    const template = own.has('template') ? await this.#template(own) : undefined;
    const inherited = Object.entries(template?.values ?? {}).filter(
      ([key]) => !(shapeOf(own) && SHAPES.some((shape) => shape === key)),
    );
    const fields = template ? new Fields({ ...Object.fromEntries(inherited), ...own.values }, own.place) : own;
    const gid = fields.integer('gid', 0, -0x80000000, 0xffffffff) >>> 0;
    const found = this.#tilesets.find(gid);
    const tileFields = found?.set.tiles.get(found.id);
    const picture = gid ? this.#pictureOf(fields, gid, layer) : undefined;
    const { geometry, outline } = picture
      ? this.#groundUnder(picture, gid)
      : readPlacement(fields, layer.offsetX, layer.offsetY, this.#layout);
    const className = classOf(own) || classOf(template) || classOf(tileFields);
    const properties = {
      ...this.#inherited(tileFields),
      ...this.#inherited(template),
      ...readProperties(own, this.#references),
    };
    const object: LevelObject = {
      id: own.integer('id', 0),
      name: fields.text('name', ''),
      className,
      layer: layer.look.name,
      ...geometry,
      properties: this.#classes.complete(properties, className, [tileFields, template, own]),
      place: own.place,
    };
    this.#parts += inherited.length + Object.keys(object.properties).length + (object.route?.length ?? 0);
    if (this.#parts > MAX_PARTS)
      own.fail(`the map's objects have over ${MAX_PARTS} points and properties. Split it up.`);
    const read = { object, outline, visible: fields.flag('visible', true), depth: this.#anchorOf(fields).y };
    if (!found || !picture) return read;
    const { x, y, width, height, rotation } = picture;
    const opacity = fields.number('opacity', 1, 0, 1);
    return { ...read, tile: { gid, x, y, width, height, rotation, opacity, object: object.id } };
  }

  /** An object's own position, in the picture. */
  #anchorOf(fields: Fields): Point {
    const point = { x: fields.number('x', 0), y: fields.number('y', 0) };
    return this.#layout?.project(point) ?? point;
  }

  /** On an isometric map a tile object stands on the diamond that is as wide as its picture, at the foot of it. */
  #groundUnder(picture: Geometry, gid: number): Placement {
    const layout = this.#layout;
    if (layout?.options.orientation !== 'isometric') return { geometry: picture, outline: picture };
    const side = (picture.width * layout.options.tileHeight) / layout.options.tileWidth;
    const { offsetX = 0, offsetY = 0 } = this.#tilesets.find(gid)?.set.tileset ?? {};
    const [x, y] = turnAbout(picture.x, picture.y, picture.rotation)(-offsetX, (picture.height - side) / 2 - offsetY);
    const geometry = { ...picture, ...layout.unproject({ x, y }), width: side, height: side, rotation: 0 };
    return { geometry, outline: geometry };
  }

  /** A tile object hangs from its tileset's alignment point: by default the bottom left, or if isometric the bottom. */
  #pictureOf(fields: Fields, gid: number, layer: FlatLayer): Geometry {
    const set = this.#tilesets.find(gid)?.set;
    const source = set && findTile([set.tileset], gid)?.source;
    const [ownWidth, ownHeight] = [source?.width || set?.tileset.tileWidth, source?.height || set?.tileset.tileHeight];
    const width = fields.number('width', 0) || ownWidth || 0;
    const height = fields.number('height', 0) || ownHeight || 0;
    const named = set?.fields.text('objectalignment', '').toLowerCase();
    const usual = this.#layout?.options.orientation === 'isometric' ? 'bottom' : 'bottomleft';
    const alignment = !named || named === 'unspecified' ? usual : named;
    const side = (before: string, after: string): number =>
      alignment.includes(before) ? 0.5 : alignment.includes(after) ? -0.5 : 0;
    const rotation = fields.number('rotation', 0);
    const anchor = this.#anchorOf(fields);
    const place = turnAbout(anchor.x + layer.offsetX, anchor.y + layer.offsetY, rotation);
    const [x, y] = place(
      width * side('left', 'right') + ((set?.tileset.offsetX ?? 0) * width) / (ownWidth || 1),
      height * side('top', 'bottom') + ((set?.tileset.offsetY ?? 0) * height) / (ownHeight || 1),
    );
    return { shape: 'tile', x, y, width: Math.abs(width), height: Math.abs(height), rotation, closed: false };
  }

  async #template(user: Fields): Promise<Fields | undefined> {
    const reference = user.text('template');
    const url = this.#urls.get(reference) ?? this.#reading.resolve(this.#reading.url, reference);
    this.#urls.set(reference, url);
    if (!this.#templates.has(url)) this.#templates.set(url, await this.#loadTemplate(user, url));
    return this.#templates.get(url);
  }

  /** What a template or tile gives its objects. Their values are shared, so they are read only once. */
  #inherited(owner: Fields | undefined): Properties {
    if (!owner) return {};
    if (!this.#properties.has(owner)) this.#properties.set(owner, readProperties(owner, this.#references));
    return this.#properties.get(owner)!;
  }

  async #loadTemplate(user: Fields, url: string): Promise<Fields | undefined> {
    let text: string;
    try {
      text = await this.#reading.text(url, user.place);
    } catch (error) {
      if (!(error instanceof FoecraftError)) throw error;
      // Tiled opens such a map too, and shows the objects as they are.
      this.#reading.files.delete(url);
      this.#reading.warn(`${error.message} Until then, objects lack that template's class, size and properties.`);
      return undefined;
    }
    const template = parseTiledFile(text, url, 'template');
    const object = template.child('object');
    if (object.has('template')) object.fail("a template can't use a template. Detach it in Tiled.");
    if (!object.has('gid')) return object;
    const gid = object.integer('gid', 0, 0, 0xffffffff);
    const entry = template.child('tileset');
    const id = (gid & GID_MASK) - entry.integer('firstgid', 1, 1, gid & GID_MASK);
    const moved = ((gid & ~GID_MASK) | ((await this.#tilesets.firstGidOf(entry, url)) + id)) >>> 0;
    return new Fields({ ...object.values, gid: moved }, object.place);
  }
}
