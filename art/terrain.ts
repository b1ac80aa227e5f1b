import { at, fill, type Grid, grid, noise, paint, stack } from './grid.ts';

/** A flagstone with a few flecks. */
export function floor(seed: number): Grid {
  return paint(16, 16, (x, y) => {
    if (x === 15 || y === 15) return (x + y * 3 + seed) % 7 === 0 ? 'd' : 'n';
    if ((y === 0 && x < 5) || (x === 0 && y < 3)) return 's';
    return noise(x, y, seed) < 0.02 ? 's' : 'd';
  });
}

export const cracked = stack(floor(2), [grid('.....n. ....ns. ..nns.. .ns.n.. ns...n. n....s.'), 5, 4]);
export const cobbles = paint(16, 16, (x, y) => {
  const across = (x + (y < 8 ? 0 : 4)) % 8;
  return across === 7 || y % 8 === 7 ? 'n' : y % 8 === 0 && across < 3 ? 's' : 'd';
});
export const mossy = stack(floor(5), [grid('....e... .e.ege.. egeeee.e .eeege.. ..e.e...'), 6, 10]);
export const carpet = paint(16, 16, (x, y) => (Math.abs((x % 8) - 4) + Math.abs((y % 8) - 4) === 2 ? 'u' : 'm'));
export const planks = paint(16, 16, (x, y) => {
  if (y % 4 === 3 || x === [3, 11, 7, 14][y >> 2]) return 'n';
  return y % 4 === 0 && noise(x >> 2, y, 4) < 0.3 ? 'b' : 'u';
});
export const grass = paint(16, 16, (x, y) => (noise(x, y, 9) < 0.025 || noise(x, y + 1, 9) < 0.025 ? 'g' : 'e'));

export const mud = paint(16, 16, (x, y) => {
  const puddle = at(grid('.uuu. uuuub .aaa.'), (x + (y < 8 ? 14 : 7)) % 16, (y + 6) % 8);
  return puddle !== '.' ? puddle : noise(x, y, 7) < 0.07 ? 'u' : 'b';
});

/** One of four frames. A bank is the stone edge along a pool's top row. */
export function water(frame: number, bank: boolean): Grid {
  const ripples = ['..cc.. ......', '.cqqc. c....c', 'cc..cc ..cc..', '...... .c..c.'].map(grid);
  const open = stack(fill(16, 16, 'v'), [ripples[frame]!, 1, 6], [ripples[(frame + 2) % 4]!, 9, 12]);
  if (!bank) return stack(open, [ripples[(frame + 1) % 4]!, 8, 1]);
  const edge = paint(16, 5, (x, y) =>
    y === 4 ? ((x + frame * 2) % 8 < 5 ? 'c' : 'q') : x % 8 === 7 ? 'n' : 'tssn'[y]!,
  );
  return stack(open, [edge, 0, 0]);
}

/** `open` has a bit for each side with no wall beside it: 1 north, 2 east, 4 west. `front` shows the south face. */
export function wall(open: number, front: boolean): Grid {
  return paint(16, 16, (x, y) => {
    const inset = Math.min(open & 1 ? y : 9, open & 2 ? 15 - x : 9, open & 4 ? x : 9);
    if (inset === 0) return 'k';
    if (front && y > 4) {
      const course = (y - 5) >> 2;
      const along = (x + course * 4) % 8;
      if (y === 15) return 'k';
      if ((y - 5) % 4 === 3 || along === 7) return 'n';
      return course === 0 || ((y - 5) % 4 === 0 && along < 5) ? 't' : 's';
    }
    if (front && y === 4) return 'p';
    if (inset === 1) return 'p';
    const seam = y % 8 === 7 ? x % 8 < 5 : (x + (y < 8 ? 3 : 11)) % 16 === 0 && y % 8 > 2;
    return seam ? 't' : 'l';
  });
}

/** Rock with walls on every side. */
export const bedrock = paint(16, 16, (x, y) => (noise(x >> 1, y, 3) < 0.03 ? 'n' : 'k'));
export const shadow = paint(16, 16, (x, y) => (y < 2 || (y === 2 && x % 2 === 0) ? 'n' : '.'));

/** Steps up into daylight. They join side by side. */
export const stairs = paint(16, 16, (x, y) => {
  if (y < 4) return y < 2 || (x + y) % 2 === 0 ? 'w' : 'y';
  const step = ['yyoa', 'ppls', 'lltn'][(y >> 2) - 1]!;
  return step[(x + (y >> 2) * 5) % 16 === 0 ? Math.max(2, y % 4) : y % 4]!;
});
