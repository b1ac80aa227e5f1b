import { checkInteger, checkNumber, FoecraftError, show } from '../core/math/index.ts';

/** A rectangle of a sheet's image, in pixels. */
export interface SpriteFrame {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** The point that lies on the entity's position, from the rectangle's top-left corner. */
  readonly originX: number;
  readonly originY: number;
  /** In seconds, at least 0.001. */
  readonly duration: number;
  /** The `detail` of a `frame` event to raise whenever this frame comes up. */
  readonly event?: string;
}

export interface SpriteClip {
  readonly name: string;
  /** Indices into the sheet's frames, in the order played. */
  readonly frames: readonly number[];
  /** Whether it starts again, or holds its last frame. */
  readonly loop: boolean;
}

/** An image's frames and clips. `loadAseprite` makes one, and so can you: it is plain data. */
export interface SpriteSheet {
  /** The image's URL. */
  readonly image: string;
  readonly frames: readonly SpriteFrame[];
  readonly clips: readonly SpriteClip[];
  /** What its export left in doubt, as sentences. Absent when nothing did. */
  readonly warnings?: readonly string[];
}

/** Refuses anything but a well-formed sheet, such as the promise of one. */
export function checkSheet(name: string, sheet: SpriteSheet): void {
  const what = `The sheet ${show(name)}`;
  if (typeof sheet?.image !== 'string' || !Array.isArray(sheet.clips) || !(sheet.frames?.length > 0)) {
    throw new FoecraftError(`${what} needs an "image", "frames" and "clips". Get one from "await loadAseprite(url)".`);
  }
  for (const [i, frame] of sheet.frames.entries()) {
    const place = `${what}, frame ${i}:`;
    for (const key of ['x', 'y', 'width', 'height'] as const) checkInteger(`${place} "${key}"`, frame?.[key], 0, 65536);
    for (const key of ['originX', 'originY'] as const) checkNumber(`${place} "${key}"`, frame[key]);
    checkNumber(`${place} "duration"`, frame.duration, 0.001);
  }
  for (const clip of sheet.clips) {
    const place = `${what}, clip ${show(clip?.name)}:`;
    if (typeof clip?.name !== 'string' || !(clip.frames?.length > 0 && clip.frames.length <= 0xffff)) {
      throw new FoecraftError(`${place} a clip needs a "name" and from 1 to 65,535 "frames".`);
    }
    for (const frame of clip.frames) checkInteger(`${place} a frame`, frame, 0, sheet.frames.length - 1);
  }
}
