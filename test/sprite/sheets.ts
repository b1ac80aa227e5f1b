import type { SpriteSheet } from 'foecraft/sprite';

/** A sheet with these clips and lengths, at 0.1 s a frame. A name that ends in ! plays once. */
export function sheetOf(lengths: Record<string, number>): SpriteSheet {
  let count = 0;
  const clips = Object.entries(lengths).map(([name, length]) => ({
    name: name.replace('!', ''),
    frames: Array.from({ length }, () => count++),
    loop: !name.endsWith('!'),
  }));
  const frame = { y: 0, width: 1, height: 1, originX: 0, originY: 0, duration: 0.1 };
  return { image: 'sheet.png', frames: Array.from({ length: count }, (_, x) => ({ ...frame, x })), clips };
}

export function fourWays(name: string, length: number): Record<string, number> {
  return Object.fromEntries(['right', 'down', 'left', 'up'].map((way) => [name.replace('*', way), length]));
}

/** The clip and step that a frame number means, where `sheet` is the art's first. */
export function nameOf(sheet: SpriteSheet, frame: number): string {
  const clip = sheet.clips.find(({ frames }) => frames.includes(frame - 1));
  return `${clip?.name} ${clip?.frames.indexOf(frame - 1)}`;
}
