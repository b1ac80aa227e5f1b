import { at, fill, type Grid, type Layer, paint, stack, widthOf } from './grid.ts';

/** One tag of a sheet. Every frame is centred on the sheet's canvas, whose centre is the pivot. */
export interface Clip {
  name: string;
  frames: readonly Grid[];
  /** Milliseconds for every frame, or for each. Default 100. */
  time?: number | readonly number[];
  /** Plays once instead of looping. Default false. */
  once?: boolean;
}

export interface Sheet {
  /** The side of the untrimmed frames, in pixels. */
  canvas: number;
  /** The side of the slice round the pivot, in pixels. */
  body: number;
  clips: readonly Clip[];
}

const SHEET_WIDTH = 160;

function trim(picture: Grid): Layer {
  const rows = picture.flatMap((row, y) => (/[^.]/.test(row) ? [y] : []));
  if (rows.length === 0) return [fill(1, 1), 0, 0];
  const left = Math.min(...rows.map((y) => picture[y]!.search(/[^.]/)));
  const right = Math.max(...rows.map((y) => picture[y]!.search(/\.*$/)));
  const top = rows[0]!;
  return [paint(right - left, rows.at(-1)! + 1 - top, (x, y) => at(picture, left + x, top + y)), left, top];
}

/** Packs trimmed frames in rows, a pixel apart, and describes them as Aseprite's "array" export does. */
export function buildSheet(name: string, { canvas, body, clips }: Sheet): { picture: Grid; data: object } {
  const layers: Layer[] = [];
  const frames: object[] = [];
  let [x, y, height] = [1, 1, 0];

  function add(frame: Grid, duration: number): void {
    const [picture, left, top] = trim(frame);
    const [w, h] = [widthOf(picture), picture.length];
    if (x + w >= SHEET_WIDTH) [x, y] = [1, height];
    layers.push([picture, x, y]);
    frames.push({
      // Phaser's `createFromAseprite` finds frames only by their number.
      filename: `${frames.length}`,
      frame: { x, y, w, h },
      rotated: false,
      trimmed: w < canvas || h < canvas,
      spriteSourceSize: { x: left + ((canvas - widthOf(frame)) >> 1), y: top + ((canvas - frame.length) >> 1), w, h },
      sourceSize: { w: canvas, h: canvas },
      duration,
    });
    x += w + 1;
    height = Math.max(height, y + h + 1);
  }

  const frameTags = clips.map(({ time = 100, ...clip }) => {
    const from = frames.length;
    for (const [index, frame] of clip.frames.entries()) add(frame, typeof time === 'number' ? time : time[index]!);
    const to = frames.length - 1;
    return { name: clip.name, from, to, direction: 'forward', color: '#000000ff', ...(clip.once && { repeat: '1' }) };
  });
  const corner = (canvas - body) / 2;
  const key = { frame: 0, bounds: { x: corner, y: corner, w: body, h: body }, pivot: { x: body / 2, y: body / 2 } };
  const meta = {
    app: 'https://www.aseprite.org/',
    version: '1.3',
    image: `${name}.png`,
    format: 'RGBA8888',
    size: { w: SHEET_WIDTH, h: height },
    scale: '1',
    frameTags,
    slices: [{ name: 'origin', color: '#0000ffff', keys: [key] }],
  };
  return { picture: stack(fill(SHEET_WIDTH, height), ...layers), data: { frames, meta } };
}
