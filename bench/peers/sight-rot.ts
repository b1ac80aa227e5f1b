import { FOV } from 'rot-js';
import { TILE } from '../rooms.ts';
import { headingOf, RANGE, type SightLayout, type Watch } from '../sight.ts';

/** `compute90`, run only for observers that a grid and a cone test show to have a target in front of them. */
export function rotWatch({ rows, observers, targets }: SightLayout): Watch {
  const side = rows.length;
  const open = Uint8Array.from(rows.join(''), (tile) => (tile === '.' ? 1 : 0));
  const fov = new FOV.RecursiveShadowcasting((x, y) => open[y * side + x] === 1);
  const headings = observers.map(({ facing }) => headingOf(facing));
  const litBy = new Int32Array(side * side);
  const columns = Math.ceil((side * TILE) / RANGE) + 2;
  const heads = new Int32Array(columns * columns);
  const next = new Int32Array(targets.length);
  const square = (x: number, y: number): number => (((y / RANGE) | 0) + 1) * columns + ((x / RANGE) | 0) + 1;
  const around =
    targets.length > 8 ? [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => row * columns + column)) : [0];
  const pairs: number[] = [];
  let stamp = 0;
  const light = (x: number, y: number): void => {
    litBy[y * side + x] = stamp;
  };
  return {
    tick() {
      pairs.length = 0;
      heads.fill(-1);
      for (let t = 0; t < targets.length; t++) {
        const home = around.length > 1 ? square(targets[t]!.x, targets[t]!.y) : 0;
        next[t] = heads[home]!;
        heads[home] = t;
      }
      for (let i = 0; i < observers.length; i++) {
        const { x, y, facing } = observers[i]!;
        const home = around.length > 1 ? square(x, y) : 0;
        let cast = false;
        for (let n = 0; n < around.length; n++) {
          for (let t = heads[home + around[n]!]!; t >= 0; t = next[t]!) {
            const dx = targets[t]!.x - x;
            const dy = targets[t]!.y - y;
            const ahead = dx * headings[i]!.x + dy * headings[i]!.y;
            if (dx * dx + dy * dy > RANGE * RANGE || ahead < 0 || 2.000001 * ahead * ahead < dx * dx + dy * dy)
              continue;
            if (!cast) {
              stamp++;
              fov.compute90((x / TILE) | 0, (y / TILE) | 0, RANGE / TILE, facing, light);
              cast = true;
            }
            if (litBy[((targets[t]!.y / TILE) | 0) * side + ((targets[t]!.x / TILE) | 0)] === stamp)
              pairs.push(i * targets.length + t);
          }
        }
      }
    },
    pairs: () => pairs,
  };
}
