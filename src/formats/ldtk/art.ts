import { type Fields, numberFromText } from '../fields.ts';
import { FLIP_X, FLIP_Y } from '../gid.ts';
import type { ImageLayer, LayerAppearance, LevelObject, PlacedTile, TileImage, Tileset } from '../loaded-level.ts';
import type { Reading } from '../reading.ts';
import { definitions, type LdtkLayer } from './project.ts';

type Sheet = Pick<Tileset, 'name' | 'firstGid'> & Partial<Tileset>;

/** The first gid of the rectangles that entities show. Sheets are numbered below it. */
const FIRST_CUTOUT = 1 << 27;

const PLAIN = { visible: true, opacity: 1, tint: 0xffffff, parallaxX: 1, parallaxY: 1 } as const;

function makeTileset(sheet: Sheet): Tileset {
  const sizes = {
    tileCount: 0,
    tileWidth: 0,
    tileHeight: 0,
    margin: 0,
    spacing: 0,
    columns: 0,
    offsetX: 0,
    offsetY: 0,
  };
  return { ...sizes, fitsGrid: false, images: new Map(), animations: new Map(), ...sheet };
}

export function appearanceOf({ name, fields, definition }: LdtkLayer): LayerAppearance {
  return {
    ...PLAIN,
    name,
    visible: fields.flag('visible', true),
    opacity: fields.number('__opacity', 1, 0, 1),
    parallaxX: 1 - definition.number('parallaxFactorX', 0),
    parallaxY: 1 - definition.number('parallaxFactorY', 0),
  };
}

/** A level's background image, if it has one. */
export function backgroundOf(level: Fields, reading: Reading): ImageLayer[] {
  if (!level.has('bgRelPath') || !level.has('__bgPos')) return [];
  const image = { url: reading.image(reading.url, level.text('bgRelPath')), width: 0, height: 0 };
  const position = level.child('__bgPos');
  const source = { image, ...rectangleIn(position, 'cropRect') };
  const [[x, y], [scaleX, scaleY]] = [position.pair('topLeftPx'), position.pair('scale')];
  const repeats = level.text('bgPos', '') === 'Repeat';
  const size = { width: source.width * scaleX, height: source.height * scaleY };
  return [{ type: 'image', ...PLAIN, name: 'Background', source, x, y, ...size, repeatX: repeats, repeatY: repeats }];
}

function rectangleIn(owner: Fields, key: string): Omit<TileImage, 'image'> {
  const list = owner.list(key).map(numberFromText);
  if (list.length !== 4 || !list.every(Number.isFinite)) owner.expected(key, 'a list of four numbers');
  const [x, y, width, height] = list as [number, number, number, number];
  return { x, y, width, height };
}

/** The tilesets that a level uses, numbered as they are met, and the tiles that it places. */
export class Art {
  readonly #tilesets: Tileset[] = [];
  readonly #definitions: Map<number, Fields>;
  readonly #sheets = new Map<number, Tileset>();
  readonly #reading: Reading;
  /** Entities show any rectangle of a sheet, so each such rectangle becomes an image of a collection. */
  readonly #cutouts = new Map<string, number>();
  readonly #cutoutImages = new Map<number, TileImage>();

  constructor(project: Fields, reading: Reading) {
    this.#definitions = definitions(project, 'tilesets', 'tileset');
    this.#reading = reading;
  }

  /** The tilesets of the tiles that have been placed so far. */
  tilesets(): Tileset[] {
    const images = this.#cutoutImages;
    const cutouts = makeTileset({ name: 'Entities', firstGid: FIRST_CUTOUT, tileCount: images.size, images });
    return images.size > 0 ? [...this.#tilesets, cutouts] : this.#tilesets;
  }

  /** The enum values that a tileset's tiles are tagged with, by tile id. */
  tagsOf(tileset: Tileset): [tag: string, ids: Set<unknown>][] {
    const uid = [...this.#sheets].find(([, sheet]) => sheet === tileset)![0];
    const tags = this.#definitions.get(uid)!.children('enumTags', 'tag', 'enumValueId');
    return tags.map((tag) => [tag.text('enumValueId'), new Set(tag.list('tileIds').map(numberFromText))]);
  }

  /** The tiles of a tile layer, an auto-layer or an IntGrid layer with rules, from back to front. */
  placeTiles({ fields, definition, size, offsetX, offsetY }: LdtkLayer): PlacedTile[] {
    const tiles = [...fields.children('autoLayerTiles', 'tile'), ...fields.children('gridTiles', 'tile')];
    if (tiles.length === 0) return [];
    const oldUid = definition.integer('autoTilesetDefUid', definition.integer('tilesetDefUid', -1, -1), -1);
    const sheet = this.#sheet(fields.integer('__tilesetDefUid', oldUid, -1), fields);
    if (!sheet) return [];
    const { tileWidth: side, margin, spacing, columns, firstGid, tileCount } = sheet;
    const shift = (pivot: string): number => side / 2 + definition.number(pivot, 0) * (size - side);
    const [left, top] = [offsetX + shift('tilePivotX'), offsetY + shift('tilePivotY')];
    const cell = (pixels: number): number => Math.round((pixels - margin) / (side + spacing));
    return tiles.flatMap((tile) => {
      const [[x, y], [sourceX, sourceY], flips] = [tile.pair('px'), tile.pair('src'), tile.integer('f', 0, 0, 3)];
      const id = cell(sourceY) * columns + cell(sourceX);
      if (id < 0 || id >= tileCount) {
        this.#reading.warn(`${fields.place} has tiles from outside its tileset's image. Reload that image in LDtk.`);
        return [];
      }
      const gid = ((firstGid + id) | (flips & 1 ? FLIP_X : 0) | (flips & 2 ? FLIP_Y : 0)) >>> 0;
      return {
        gid,
        x: left + x,
        y: top + y,
        width: side,
        height: side,
        rotation: 0,
        opacity: tile.number('a', 1, 0, 1),
      };
    });
  }

  /** The tile that the editor shows for an entity, fitted inside its box. */
  placeEntity(entity: Fields, { id, x, y, width, height }: LevelObject): PlacedTile[] {
    if (!entity.has('__tile')) return [];
    const tile = entity.child('__tile');
    const uid = tile.integer('tilesetUid');
    // The editor's own icons have no file.
    const image = this.#definitions.get(uid)?.has('relPath') ? this.#sheet(uid, tile)?.image : undefined;
    if (!image) return [];
    const rectangle = tile.has('srcRect')
      ? rectangleIn(tile, 'srcRect')
      : { x: tile.number('x'), y: tile.number('y'), width: tile.number('w'), height: tile.number('h') };
    const key = [uid, ...Object.values(rectangle)].join();
    const index = this.#cutouts.get(key) ?? this.#cutouts.size;
    this.#cutouts.set(key, index);
    this.#cutoutImages.set(index, { image, ...rectangle });
    const scale = Math.min(width / Math.max(1, rectangle.width), height / Math.max(1, rectangle.height));
    const size = { width: rectangle.width * scale, height: rectangle.height * scale };
    return [{ gid: FIRST_CUTOUT + index, x, y, ...size, rotation: 0, opacity: 1, object: id }];
  }

  #sheet(uid: number, user: Fields): Tileset | undefined {
    if (this.#sheets.has(uid)) return this.#sheets.get(uid);
    const definition = this.#definitions.get(uid);
    if (!definition) {
      this.#reading.warn(`${user.place} uses a tileset that the project doesn't have. Choose another in LDtk.`);
      return undefined;
    }
    const side = definition.integer('tileGridSize', undefined, 1);
    const [margin, spacing] = [definition.integer('padding', 0), definition.integer('spacing', 0)];
    const [width, height] = [definition.integer('pxWid'), definition.integer('pxHei')];
    const fit = (pixels: number): number => Math.max(0, Math.ceil((pixels - 2 * margin) / (side + spacing)));
    const last = this.#tilesets.at(-1);
    const firstGid = last ? last.firstGid + Math.max(1, last.tileCount) : 1;
    const tileCount = fit(width) * fit(height);
    if (firstGid + tileCount > FIRST_CUTOUT)
      definition.fail(`it has ${tileCount} tiles, which is too many. Check its grid size.`);
    const path = definition.text('relPath', '');
    const image = path ? { url: this.#reading.image(this.#reading.url, path), width, height } : undefined;
    const grid = { tileWidth: side, tileHeight: side, margin, spacing, columns: fit(width) };
    const sheet = makeTileset({ name: definition.text('identifier', ''), firstGid, tileCount, image, ...grid });
    this.#tilesets.push(sheet);
    this.#sheets.set(uid, sheet);
    return sheet;
  }
}
