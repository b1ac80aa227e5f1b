import { checkKeys, checkPair, show, suggest } from '../core/math/index.ts';
import type { SpriteClip, SpriteFrame, SpriteSheet } from '../sprite/index.ts';
import { Fields, isRecord } from './fields.ts';
import { type Fetch, fetchText, resolveFile } from './files.ts';
import { parseJson } from './text.ts';

export interface AsepriteOptions {
  /** Gets the file. Default: the global `fetch`. */
  fetch?: Fetch;
  /** The image's URL. Default: the file that the JSON names, in the JSON's own folder. */
  image?: string;
  /**
   * What lies on the entity's position: a slice's name, or a point of the untrimmed frame in pixels. Default: the
   * slice named `origin` or `pivot`, else the first with a pivot, else the centre.
   */
  origin?: string | readonly [number, number];
}

const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];
const MAX_FRAMES = 0xffff;

/** The frames of a hash export keep the file's order, except that engines sort keys that are whole numbers. */
function framesOf(file: Fields): Fields[] {
  const { frames } = file.values;
  const entries = isRecord(frames) || Array.isArray(frames) ? Object.entries(frames) : [];
  if (entries.length === 0) {
    file.fail('it has no "frames". In Aseprite choose File > Export Sprite Sheet, and tick "JSON Data".');
  }
  if (entries.length > MAX_FRAMES) file.fail(`it has more than ${MAX_FRAMES} frames. Split it up.`);
  return entries.map(([, frame], index) => new Fields(frame, `${file.place}, frame ${index}`));
}

/** The origin of each frame that has one of its own. A slice's key holds from its frame until the next key. */
function originsOf(meta: Fields, count: number, origin: AsepriteOptions['origin']): (readonly [number, number])[] {
  if (origin !== undefined && typeof origin !== 'string') return Array(count).fill(checkPair('"origin"', origin));
  const slices = meta.children('slices', 'slice', 'name');
  const names = slices.map((slice) => slice.text('name', ''));
  if (origin !== undefined && !names.includes(origin)) {
    meta.fail(`there is no slice ${show(origin)}. ${suggest(origin, names)}`);
  }
  const slice =
    slices[names.findIndex((name) => (origin === undefined ? /^(?:origin|pivot)$/i.test(name) : name === origin))] ??
    slices.find((candidate) => candidate.children('keys', 'key').some((key) => key.has('pivot')));
  const keys = (slice?.children('keys', 'key') ?? []).sort((a, b) => a.integer('frame', 0) - b.integer('frame', 0));
  const origins: (readonly [number, number])[] = Array(count);
  for (const [index, key] of keys.entries()) {
    const bounds = key.child('bounds');
    const along = (axis: string, size: string): number =>
      bounds.number(axis) + (key.has('pivot') ? key.child('pivot').number(axis) : Math.floor(bounds.number(size) / 2));
    const [from, to] = [index === 0 ? 0 : key.integer('frame', 0), keys[index + 1]?.integer('frame', 0)];
    origins.fill([along('x', 'w'), along('y', 'h')], from, to);
  }
  return origins;
}

/** The user data of cels, by frame. */
function eventsOf(meta: Fields): Map<number, string> {
  const cels = meta.children('layers', 'layer', 'name').flatMap((layer) => layer.children('cels', 'cel'));
  return new Map(
    cels.filter((cel) => cel.text('data', '') !== '').map((cel) => [cel.integer('frame'), cel.text('data')]),
  );
}

function readFrame(frame: Fields, origin: readonly [number, number] | undefined): SpriteFrame {
  if (frame.flag('rotated', false)) frame.fail('it is packed rotated. Export the sheet again without rotation.');
  const box = frame.child('frame');
  const [x, y, width, height] = ['x', 'y', 'w', 'h'].map((key) => box.integer(key, undefined, 0, 65536));
  const trim = frame.child('spriteSourceSize');
  const whole = frame.child('sourceSize');
  const [centreX, centreY] = origin ?? [whole.integer('w', width) >> 1, whole.integer('h', height) >> 1];
  // Inner padding widens the packed rectangle all round, and nothing else records it.
  const padding = (size: number, key: string): number => Math.max(0, size - trim.integer(key, size)) >> 1;
  return {
    x: x!,
    y: y!,
    width: width!,
    height: height!,
    originX: centreX - trim.number('x', 0) + padding(width!, 'w'),
    originY: centreY - trim.number('y', 0) + padding(height!, 'h'),
    duration: Math.max(1, frame.number('duration', 100, 0)) / 1000,
  };
}

/** In a ping-pong each way is one repeat, and the frame at a turn shows once. */
function readClip(tag: Fields, count: number): SpriteClip {
  const from = tag.integer('from', undefined, 0, count - 1);
  const pass = Array.from({ length: tag.integer('to', undefined, from, count - 1) - from + 1 }, (_, i) => from + i);
  const direction = tag.text('direction', 'forward');
  if (!DIRECTIONS.includes(direction)) tag.expected('direction', `one of ${DIRECTIONS.join(', ')}`);
  if (direction.endsWith('reverse')) pass.reverse();
  const repeat = tag.integer('repeat', 0);
  const turns = direction.startsWith('pingpong') && pass.length > 1;
  if (pass.length * (repeat || (turns ? 2 : 1)) > MAX_FRAMES) {
    tag.fail(`it plays more than ${MAX_FRAMES} frames. Lower its repeat count, or let it loop.`);
  }
  const frames = [...pass];
  for (let i = 1; i < repeat; i++) for (const frame of turns ? pass.reverse().slice(1) : pass) frames.push(frame);
  if (repeat === 0 && turns) for (const frame of pass.reverse().slice(1, -1)) frames.push(frame);
  return { name: tag.text('name'), frames, loop: repeat === 0 };
}

/** Makes a sheet from Aseprite's JSON, already parsed. `url` names it in errors, and its image is looked for there. */
export function sheetFromAseprite(document: unknown, url: string, options: AsepriteOptions = {}): SpriteSheet {
  checkKeys(`The options for ${url}`, options, ['fetch', 'image', 'origin']);
  const file = new Fields(document, url);
  const frames = framesOf(file);
  const meta = file.child('meta');
  const origins = originsOf(meta, frames.length, options.origin);
  const events = eventsOf(meta);
  // Older releases wrote the path on the artist's own disk, or from the folder that they were run in.
  const named = meta.text('image', '').replaceAll('\\', '/');
  const image = named.startsWith('../') ? named : named.slice(named.lastIndexOf('/') + 1);
  return {
    image:
      options.image ??
      (image ? resolveFile(url, image, options.fetch) : url.replace(/(?:\.json)?(?:[?#].*)?$/i, '.png')),
    frames: frames.map((frame, i) => ({
      ...readFrame(frame, origins[i]),
      ...(events.has(i) && { event: events.get(i) }),
    })),
    clips: meta.children('frameTags', 'tag', 'name').map((tag) => readClip(tag, frames.length)),
  };
}

/** Loads the JSON of an Aseprite sprite sheet, in its hash or array form. The renderer loads the image. */
export async function loadAseprite(url: string, options: AsepriteOptions = {}): Promise<SpriteSheet> {
  return sheetFromAseprite(parseJson(await fetchText(url, options.fetch), url), url, options);
}
