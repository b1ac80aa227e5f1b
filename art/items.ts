import { fill, type Grid, grid, noise, outline, paint, recolour, stack, symmetric } from './grid.ts';
import { crate } from './props.ts';
import type { Sheet } from './sheet.ts';

const inked = (text: string): Grid => outline(grid(text));

const doorway = symmetric(
  grid(`kkkkkkkk kppppppp kllltlll kllkkkkk ${'klk..... klk..... ktk..... '.repeat(3)} klk..... ktk..... kkk.....`),
);
const leaf = paint(12, 13, (x, y) => {
  if (y === 12) return 'k';
  if (y === 3 || y === 9) return x % 3 === 1 ? 'p' : 't';
  return x % 3 === 0 ? 'b' : 'a';
});
const closed = stack(fill(16, 16), [leaf, 2, 3], [grid('yyy yky yoy'), 9, 8], [doorway, 0, 0]);
const open = stack(doorway, [paint(3, 12, (x, y) => (x === 2 || y === 11 ? 'k' : y % 6 === 2 ? 't' : 'ab'[x]!)), 3, 4]);

const gem = inked('..qqqq.. .qwwqqc. qwqqqqcc ccqqqccv .cqqccv. ..cqcv.. ...cv... ........');
const glint = grid('.w. www .w.');
const heart = inked('.rr..rr. rwrrrrrr rfrrrrrm rrrrrrrm .rrrrrm. ..rrrm.. ...rm... ........');

const flame = (frame: number): Grid =>
  paint(12, 12, (x, y) => 'wwyyor'[Math.floor(Math.hypot(x - 5.5, y - 5.5) + noise(x, y, frame) * 1.4 - 0.4)] ?? '.');
const puffs = [
  '.ww. wwww wwww .ww.',
  '.o..o. oy..yo ...... ...... oy..yo .o..o.',
  `r......r ${'........ '.repeat(6)} r......r`,
];

const locker = inked(`
  pppppppppppppp lccccccvcccccv lcvvvvcvcvvvcv lccccccvcccccv lcvvvvcvcvvvcv lccccccvcccccv lccccccvcccccv
  lccccycvcycccv lccccocvcocccv lccccccvcccccv lccccccvcccccv lccccccvcccccv vvvvvvvvvvvvvv ss..........ss
`);
const lamp = stack(fill(16, 16), [inked('tllllllt .stttts. ..ssss.. ...tl... ...ts... ..stts..'), 3, 8]);
const lampFlames = ['..y... ..yy.. .oywy. .ywwy. oywwyo .oyyo.', '...y.. ..yy.. .ywyo. .ywwy. oywwyo .oyyo.'];

export const items: Sheet = {
  canvas: 16,
  body: 16,
  clips: [
    { name: 'door-closed', frames: [closed] },
    { name: 'door-open', frames: [open] },
    { name: 'crate', frames: [crate] },
    { name: 'key', frames: [inked('.yyy........ yw.yy....... y...yyyyyyyy y...oooooyoy oy.oo....y.y .ooo.....o..')] },
    { name: 'gem', frames: [gem, stack(gem, [glint, 1, 1]), stack(gem, [glint, 5, 2])], time: [700, 100, 100] },
    { name: 'pebble', frames: [inked('.pp. pwpl pllt .tt.')] },
    { name: 'arrow', frames: [inked('rr......p. .raaaaaaww rr......p.')] },
    { name: 'question', frames: [inked('.yyyy. yy..yy ....yy ...yy. ..yy.. ...... ..yy.. ..oo..')] },
    { name: 'exclamation', frames: [inked('.oo. rorr rrrr .rr. .rr. .... .rr. .rr.')] },
    { name: 'flame', frames: [0, 1, 2].map(flame), time: 70 },
    { name: 'puff', frames: puffs.map(grid), time: 70, once: true },
    { name: 'nothing', frames: [fill(2, 2)] },
    { name: 'heart', frames: [heart] },
    { name: 'heart-empty', frames: [recolour(heart, 'rwfm', 'sttd')] },
    { name: 'locker', frames: [locker] },
    { name: 'locker-taken', frames: [stack(locker, [grid('kkkkkkkkkk kkwwkkwwkk kkkkkkkkkk'), 3, 3])] },
    { name: 'lamp', frames: [lamp] },
    { name: 'lamp-flame', frames: lampFlames.map((rows) => stack(fill(16, 16), [grid(rows), 5, 3])), time: 160 },
    { name: 'eye', frames: [inked('..wwww.. .wwccww. wwckkcww .wwccww. ..wwww..')] },
  ],
};
