/** A picture as rows of palette letters, all of one length. A dot is transparent. */
export type Grid = readonly string[];

export const widthOf = (picture: Grid): number => picture[0]!.length;
export const at = (picture: Grid, x: number, y: number): string => picture[y]?.[x] ?? '.';

/** Reads rows that are separated by white space. */
export function grid(text: string): Grid {
  const rows = text.trim().split(/\s+/);
  const ragged = rows.find((row) => row.length !== widthOf(rows));
  if (ragged) throw new Error(`The row "${ragged}" must be as long as its grid's first, "${rows[0]}".`);
  return rows;
}

export function paint(width: number, height: number, colour: (x: number, y: number) => string): Grid {
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => colour(x, y)).join(''));
}

export const fill = (width: number, height: number, colour = '.'): Grid => paint(width, height, () => colour);

/** A picture and the place of its top-left corner. */
export type Layer = readonly [picture: Grid, x: number, y: number];

/** Draws layers over `base`, in order, clipped to it. */
export function stack(base: Grid, ...layers: Layer[]): Grid {
  const cells = base.map((row) => [...row]);
  for (const [picture, left, top] of layers) {
    for (const [y, row] of picture.entries()) {
      for (const [x, colour] of [...row].entries()) {
        if (colour !== '.' && cells[top + y]?.[left + x]) cells[top + y]![left + x] = colour;
      }
    }
  }
  return cells.map((row) => row.join(''));
}

export const mirror = (picture: Grid): Grid => picture.map((row) => [...row].reverse().join(''));
export const flip = (picture: Grid): Grid => [...picture].reverse();
export const transpose = (picture: Grid): Grid => paint(picture.length, widthOf(picture), (x, y) => at(picture, y, x));

/** Completes a left half with its reflection. */
export const symmetric = (half: Grid): Grid => mirror(half).map((right, y) => half[y] + right);

/** Swaps each letter of `from` for the one at the same place in `to`. */
export function recolour(picture: Grid, from: string, to: string): Grid {
  return picture.map((row) => [...row].map((colour) => to[from.indexOf(colour)] ?? colour).join(''));
}

/** Adds a line of ink round the picture, which grows by one pixel on every side. */
export function outline(picture: Grid): Grid {
  const inked = (x: number, y: number): boolean => at(picture, x - 1, y - 1) !== '.';
  return paint(widthOf(picture) + 2, picture.length + 2, (x, y) => {
    if (inked(x, y)) return at(picture, x - 1, y - 1);
    return inked(x - 1, y) || inked(x + 1, y) || inked(x, y - 1) || inked(x, y + 1) ? 'k' : '.';
  });
}

/** A fixed scatter of values from 0 up to 1. */
export function noise(x: number, y: number, seed: number): number {
  let bits = Math.imul(x + 1, 0x27d4eb2d) ^ Math.imul(y + 1, 0x165667b1) ^ Math.imul(seed + 1, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 0x100000000;
}
