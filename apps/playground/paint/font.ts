import { Texture } from 'pixi.js';

export const GLYPH_WIDTH = 5;
export const GLYPH_HEIGHT = 7;

/** Each glyph's seven rows, top first, as base-32 digits whose five bits are the pixels. */
const GLYPHS: Readonly<Record<string, string>> = {
  A: 'ehhvhhh',
  B: 'uhhuhhu',
  C: 'ehggghe',
  D: 'uhhhhhu',
  E: 'vgguggv',
  F: 'vgguggg',
  G: 'ehgnhhf',
  H: 'hhhvhhh',
  I: 'e44444e',
  J: '72222ic',
  K: 'hikokih',
  L: 'ggggggv',
  M: 'hrllhhh',
  N: 'hhpljhh',
  O: 'ehhhhhe',
  P: 'uhhuggg',
  Q: 'ehhhlid',
  R: 'uhhukih',
  S: 'fgge11u',
  T: 'v444444',
  U: 'hhhhhhe',
  V: 'hhhhha4',
  W: 'hhhllla',
  X: 'hha4ahh',
  Y: 'hha4444',
  Z: 'v1248gv',
  0: 'ehjlphe',
  1: '4c4444e',
  2: 'eh1248v',
  3: 'u11e11u',
  4: '26aiv22',
  5: 'vgu11he',
  6: '68guhhe',
  7: 'v124888',
  8: 'ehhehhe',
  9: 'ehhf12c',
  '.': '0000004',
  ',': '0000448',
  ':': '0400040',
  '/': '11248gg',
  '!': '4444404',
  '-': '000e000',
  ' ': '0000000',
};

/** Makes a texture for each glyph: white with a dark outline, a pixel larger on every side. */
export function createGlyphs(): Map<string, Texture> {
  return new Map(
    Object.entries(GLYPHS).map(([letter, rows]) => {
      const canvas = Object.assign(document.createElement('canvas'), {
        width: GLYPH_WIDTH + 2,
        height: GLYPH_HEIGHT + 2,
      });
      const context = canvas.getContext('2d')!;
      for (const [color, inset] of [
        ['#14101e', 0],
        ['#fff', 1],
      ] as const) {
        context.fillStyle = color;
        for (const [y, row] of [...rows].entries()) {
          for (let x = 0; x < GLYPH_WIDTH; x++) {
            if (Number.parseInt(row, 32) & (16 >> x))
              context.fillRect(x + inset, y + inset, 3 - 2 * inset, 3 - 2 * inset);
          }
        }
      }
      const texture = Texture.from(canvas, true);
      texture.source.scaleMode = 'nearest';
      return [letter, texture];
    }),
  );
}
