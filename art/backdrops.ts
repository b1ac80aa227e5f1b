import { fill, type Grid, grid, type Layer, noise, paint, stack } from './grid.ts';

const SIZE = 256;

/** Smooth noise with `cells` bumps across, which repeats every `SIZE` pixels both ways. */
function swell(x: number, y: number, cells: number, seed: number): number {
  const [u, v] = [(x * cells) / SIZE, (y * cells) / SIZE];
  const corner = (i: number, j: number): number =>
    noise((Math.floor(u) + i) % cells, (Math.floor(v) + j) % cells, seed);
  const mix = (a: number, b: number, t: number): number => a + (b - a) * t * t * (3 - 2 * t);
  return mix(mix(corner(0, 0), corner(1, 0), u % 1), mix(corner(0, 1), corner(1, 1), u % 1), v % 1);
}

const far = paint(SIZE, SIZE, (x, y) => {
  const star = noise(x, y, 1);
  if (star < 0.003) return star < 0.0007 ? 'l' : 's';
  const cloud = swell(x, y, 4, 2) * 0.65 + swell(x, y, 8, 3) * 0.25 + swell(x, y, 32, 4) * 0.1 + ((x + y) % 2) * 0.035;
  return cloud > 0.76 ? 'd' : cloud > 0.56 ? 'n' : 'k';
});

const stars = ['p', 'l', 'q', '.t. tpt .t.', 'p', '..v.. ..c.. vcwcv ..c.. ..v..'].map(grid);
const near = stack(
  fill(SIZE, SIZE),
  ...Array.from({ length: 30 }, (_, index): Layer => {
    const along = (axis: number): number => Math.floor(noise(index, axis, 5) * (SIZE - 5));
    return [stars[index % stars.length]!, along(0), along(1)];
  }),
);

const ridge = paint(SIZE, 48, (x, y) => {
  const depth = (top: number, seed: number): number => y - top - swell(x, 0, 8, seed) * 20 - swell(x, 0, 32, seed) * 5;
  const [front, back] = [depth(20, 6), depth(0, 7)];
  if (front >= 0) return front < 1 ? 't' : front < 3 || noise(x >> 1, y, 8) < 0.04 ? 's' : 'd';
  return back < 0 ? '.' : back < 1 ? 'x' : 'n';
});

/** Parallax layers for the shooter, back to front. */
export const backdrops: Record<string, Grid> = { 'stars-far': far, 'stars-near': near, ridge };
