import { checkKeys, FoecraftError, show, suggest } from '../../core/math/index.ts';
import type { SpriteClip, SpriteFrame, SpriteSheet } from '../../sprite/index.ts';
import { Fields, isRecord } from '../fields.ts';
import { type Fetch, fetchText, resolveFile } from '../files.ts';
import { parseJson } from '../text.ts';
import { inFrameOrder, phraseOf } from './frame-names.ts';
import { readLayout, type Span } from './layout.ts';
import { type Origin, readOrigins } from './origins.ts';

export interface AsepriteOptions {
  /** Gets the file. Default: the global `fetch`. */
  fetch?: Fetch;
  /** The image's URL. Default: the file that the JSON names, in the JSON's own folder. */
  image?: string;
  /**
   * What lies on the entity's position: a slice's name, or a point of the untrimmed frame in pixels. Default: the
   * slice named `origin` or `pivot`, else the first with a pivot, else TexturePacker's anchor, else the centre.
   */
  origin?: string | readonly [number, number];
  /** In a sheet of several sprites or layers, the one whose clips to take, as its frames are named. Default: all. */
  sprite?: string;
}

const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];
const MAX_FRAMES = 0xffff;

/** Each frame with its name, which may be empty. */
function framesOf(file: Fields): [name: string, frame: Fields][] {
  const { frames } = file.values;
  const entries = isRecord(frames) || Array.isArray(frames) ? Object.entries(frames) : [];
  if (entries.length === 0) {
    file.fail('it has no "frames". In Aseprite choose File > Export Sprite Sheet, and tick "JSON Data".');
  }
  if (entries.length > MAX_FRAMES) file.fail(`it has more than ${MAX_FRAMES} frames. Split it up.`);
  return (isRecord(frames) ? inFrameOrder(entries) : entries).map(([key, values], index) => {
    const frame = new Fields(values, `${file.place}, frame ${index}`);
    return [isRecord(frames) ? key : frame.text('filename', ''), frame];
  });
}

/** The user data of cels, by the sheet's frame. Nothing says which sprite a layer is of, so there must be only one. */
function eventsOf(meta: Fields, spans: readonly Span[], warnings: string[]): Map<number, string> {
  const cels = meta.children('layers', 'layer', 'name').flatMap((layer) => layer.children('cels', 'cel'));
  const data = new Map(
    cels.filter((cel) => cel.text('data', '') !== '').map((cel) => [cel.integer('frame'), cel.text('data')]),
  );
  const events = new Map<number, string>();
  if (data.size > 0 && spans.some(({ sprite }) => sprite !== spans[0]!.sprite)) {
    warnings.push(
      `${meta.place}: cels' user data is left out, as the sheet holds several sprites. Use a look's "events".`,
    );
    return events;
  }
  for (const { start, from, length } of spans) {
    for (let i = 0; i < length; i++) if (data.has(from + i)) events.set(start + i, data.get(from + i)!);
  }
  return events;
}

/** TexturePacker's origin, in shares of the untrimmed frame. Its exporters call it "anchor" or "pivot". */
function anchorOf(frame: Fields, width: number, height: number): Origin | undefined {
  const key = ['anchor', 'pivot'].find((name) => frame.has(name));
  return key === undefined ? undefined : [frame.child(key).number('x') * width, frame.child(key).number('y') * height];
}

function readFrame(frame: Fields, origin: Origin | undefined): SpriteFrame {
  if (frame.flag('rotated', false)) frame.fail('it is packed rotated. Export the sheet again without rotation.');
  const box = frame.child('frame');
  const [x, y, width, height] = ['x', 'y', 'w', 'h'].map((key) => box.integer(key, undefined, 0, 65536));
  const trim = frame.child('spriteSourceSize');
  const whole = frame.child('sourceSize');
  const [fullWidth, fullHeight] = [whole.integer('w', width), whole.integer('h', height)];
  const [centreX, centreY] = origin ?? anchorOf(frame, fullWidth, fullHeight) ?? [fullWidth >> 1, fullHeight >> 1];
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
function readClip(tag: Fields, span: Span): SpriteClip {
  const last = span.from + span.length - 1;
  const from = tag.integer('from', undefined, span.from, last);
  const first = span.start + from - span.from;
  const pass = Array.from({ length: tag.integer('to', undefined, from, last) - from + 1 }, (_, i) => first + i);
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

/** TexturePacker's clips: lists of frames' names, which loop. */
function readAnimations(file: Fields, names: readonly string[]): SpriteClip[] {
  const animations = file.child('animations');
  const indices = new Map(names.map((name, index) => [name, index]));
  const indexOf = (clip: string, name: unknown): number =>
    indices.get(String(name)) ??
    animations.fail(`${show(clip)} lists ${show(name)}, which is no frame here. ${suggest(String(name), names)}`);
  return Object.keys(animations.values)
    .map((name) => ({ name, frames: animations.list(name).map((frame) => indexOf(name, frame)), loop: true }))
    .filter(({ frames }) => frames.length > 0);
}

/** Makes a sheet from Aseprite's JSON, already parsed. `url` names it in errors, and its image is looked for there. */
export function sheetFromAseprite(document: unknown, url: string, options: AsepriteOptions = {}): SpriteSheet {
  checkKeys(`The options for ${url}`, options, ['fetch', 'image', 'origin', 'sprite']);
  if (typeof (options.sprite ?? '') !== 'string') {
    throw new FoecraftError(`"sprite" must be a name, such as "hero", but is ${show(options.sprite)}.`);
  }
  const file = new Fields(document, url);
  const frames = framesOf(file);
  const names = frames.map(([name]) => name);
  const meta = file.child('meta');
  const tags = meta.children('frameTags', 'tag', 'name');
  const ranges = tags.map((tag) => {
    const from = tag.integer('from');
    return { phrase: phraseOf(tag.text('name')), from, to: tag.integer('to', undefined, from) };
  });
  const warnings: string[] = [];
  const layout = readLayout({ file, names, tags: ranges, chosen: options.sprite, warnings });
  const origins = readOrigins(meta, layout.spans, options.origin, warnings);
  const events = eventsOf(meta, layout.spans, warnings);
  const clips = [
    ...tags.flatMap((tag, i) => (layout.shows(layout.tags[i]!) ? [readClip(tag, layout.tags[i]!)] : [])),
    ...(isRecord(file.values.animations) ? readAnimations(file, names) : []),
  ];
  if (clips.length === 0 && options.sprite !== undefined) {
    const { start, length } = layout.spans.find(layout.shows)!;
    clips.push({ name: options.sprite, frames: Array.from({ length }, (_, i) => start + i), loop: true });
  }
  const owners = new Map(ranges.map(({ phrase }, i) => [phrase, layout.tags[i]!.sprite]));
  const shared = ranges.findIndex(({ phrase }, i) => owners.get(phrase) !== layout.tags[i]!.sprite);
  if (shared >= 0 && options.sprite === undefined) {
    warnings.push(
      `${url}: several sprites have a tag ${show(tags[shared]!.text('name'))}, and a look shows only one of them. ` +
        `Read the sheet once for each, with "sprite" set to a name such as ${show(layout.tags[shared]!.sprite)}.`,
    );
  }
  // Older releases wrote the path on the artist's own disk, or from the folder that they were run in.
  const named = meta.text('image', '').replaceAll('\\', '/');
  const image = named.startsWith('../') ? named : named.slice(named.lastIndexOf('/') + 1);
  return {
    image:
      options.image ??
      (image ? resolveFile(url, image, options.fetch) : url.replace(/(?:\.json)?(?:[?#].*)?$/i, '.png')),
    frames: frames.map(([, frame], i) => ({
      ...readFrame(frame, origins[i]),
      ...(events.has(i) && { event: events.get(i) }),
    })),
    clips,
    ...(warnings.length > 0 && { warnings }),
  };
}

/** Loads the JSON of an Aseprite sprite sheet, in its hash or array form. The renderer loads the image. */
export async function loadAseprite(url: string, options: AsepriteOptions = {}): Promise<SpriteSheet> {
  return sheetFromAseprite(parseJson(await fetchText(url, options.fetch), url), url, options);
}
