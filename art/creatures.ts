import { directed, type Facing } from './figure.ts';
import { type Grid, grid, outline, stack, symmetric } from './grid.ts';
import type { Sheet } from './sheet.ts';

const eyeball = symmetric(
  grid('y...aa ayaayy .apwww apwwww awwwww awwwww awwwww apwwww .apwww .bappp ..bbaa ....bb ..llll .ttttt'),
);
const iris = grid('.rrrr. rrkwrr rrkkrr rokkor .roor.');
const eyes: Record<Facing, Grid> = {
  down: stack(eyeball, [iris, 3, 4]),
  up: stack(eyeball, [symmetric(grid('...rk ..mrr .appp aayaa ayaab aaaba .aaab ..baa')), 1, 1]),
  right: stack(eyeball, [grid('.aa aay aya aaa aaa baa .ba ..b'), 1, 2], [grid('.rrr. rrkw. rrkkr rokk. .roo.'), 7, 3]),
};
const shut = stack(eyeball, [symmetric(grid('..aaa .ayya aayaa aaaaa kaaaa akkkk .abab ..bbb')), 1, 2]);

export const sentry: Sheet = {
  canvas: 16,
  body: 12,
  clips: directed('idle', (facing) => [eyes[facing], facing === 'up' ? eyes.up : shut].map(outline), {
    time: [2400, 120],
  }),
};

const hops = [
  '.... ..rr .ror rrwr rrkr rrrr m.m.',
  'o.rr .ror .rwr .rkr .rrr .m.m ....',
  '.... ..rr .ror rrwr rrkr rrrr .m.m',
  '.... .... o.rr .rwr rrkr rrrr mmmm',
];

export const swarmer: Sheet = {
  canvas: 12,
  body: 8,
  clips: [{ name: 'walk', frames: hops.map((half) => outline(symmetric(grid(half)))), time: 110 }],
};
