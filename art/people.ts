import { type Facing, type Figure, figureSheet } from './figure.ts';
import { fill, flip, type Grid, grid, type Layer, recolour, stack, symmetric, transpose, widthOf } from './grid.ts';
import type { Sheet } from './sheet.ts';

/** Turns a weapon that is drawn pointing right, with its tail `reach` pixels ahead of the body's centre. */
export function aimed(weapon: Grid, facing: Facing, reach: number, aside: number): Layer {
  const across = -(weapon.length >> 1);
  if (facing === 'right') return [weapon, reach, across + 1];
  if (facing === 'down') return [transpose(weapon), across - aside, reach + 1];
  return [flip(transpose(weapon)), across + aside, -reach - widthOf(weapon) - 4];
}

const thief: Figure = {
  hand: 'ff ff',
  leg: grid('vv vv aa'),
  trunk: {
    down: grid(`
      ....cccc....
      ..ccqqcccc..
      .ccqqcccccc.
      .ccvaaaavcc.
      .cvaffaffvc.
      .cffkffkffc.
      .cffkffkffc.
      ..vffffffv..
      ..yyyyyyoo..
      ..ccccyocc..
      ..ccccoccc..
      ..bbbyybbb..`),
    up: grid(`
      ....cccc....
      ..ccqqcccc..
      .ccqqcccccc.
      .ccqccccccc.
      .cccccccccc.
      .cccccccccv.
      .vccccccccv.
      ..vvccccvv..
      ..yyyvvyoo..
      ..cbaaaabc..
      ..cbayyabc..
      ..bbbbbbbb..`),
    right: grid(`
      ...ccccc....
      .cccqqqccc..
      cccqqcccccc.
      vccccccvaaa.
      .cccccvaffa.
      .cccccfffkf.
      .vccccfffkf.
      y.vvcvffff..
      oyyyyyyyo...
      ..accccccc..
      ..bccccccc..
      ...bbbbby...`),
  },
};

const spear = grid('..........p... aaaaaaaaarwwwp ..........l...');
const thrust = stack(
  fill(17, 9),
  [spear, 0, 3],
  [grid('.ww.. ...w. ....w ..... ..... ..... ....w ...w. .ww..'), 12, 0],
);

const soldier: Figure = {
  hand: 'pl lt',
  leg: grid('tt tt ll'),
  trunk: {
    down: symmetric(grid('.....r ....or ...ppr ..pwpp .lpppp .ttttl .lfkfl .lfkff ..taaa ..prrr ..rrry ..mrry ..uuua')),
    up: symmetric(grid('.....r ....or ...ppr ..pwpr .lpppm .lpppp .tllll .lllll ..tttt ..prrr ..rrrr ..mrrr ..uuuu')),
    right: grid(`
      ..rrro......
      .rmrrrr.....
      .m.ppppp....
      ..ppwwppp...
      .lpppppppp..
      .lllttttttl.
      .llllfffkf..
      .tlllfffkff.
      ..tttffaaa..
      ...rpprrr...
      ...rrrrry...
      ...mrrrry...
      ...uuuuua...`),
  },
  carried: (facing) => [flip(transpose(spear)), { down: -8, up: 5, right: 5 }[facing], -10],
  attack: (facing, frame) => aimed(frame === 2 ? thrust : spear, facing, [-4, -7, 2, -1][frame]!, 5),
};

const slungBow = grid('aa.. p.a. p..a p..a p..y p..a p..a p.a. aa..');
const bows = [
  '...aa...... ...p.a..... ...p..a.... ...p..a.... ...p..a.p.. ..rffffffw. ...p..a.p.. ...p..a.... ...p..a.... ...p.a..... ...aa......',
  '........... ...aa...... ...p.a..... ..p...a.... .p....ap... rfffffffw.. .p....ap... ..p...a.... ...p.a..... ...aa...... ...........',
  '....a...... ....pa..... ....p.a...w ....p.a..w. .....pa.... .....py..ww .....pa.... ....p.a..w. ....p.a...w ....pa..... ....a......',
  '...aa...... ...p.a..... ...p..a.... ...p..a.... ...p..a.... ...p..y.... ...p..a.... ...p..a.... ...p..a.... ...p.a..... ...aa......',
].map(grid);

const bowman: Figure = {
  hand: 'pp pl',
  leg: grid('xx uu bb'),
  trunk: {
    down: symmetric(grid('.....z ....zx ...zxx ..zxxx .xxzzz .xzkkk .xkykk .xkykk ..xkkk ..zxxy ..xxxx ..bbba ..xxmm')),
    up: stack(
      symmetric(grid('.....z ....zx ...zxx ..zxxx .xxxxx .xxxxx .xxxxx .mxxxx ..mmxx ..zxmm ..xxxx ..bbbb ..xxxx')),
      [grid('...wr ...rw ..aa. .aab. aab.. ab...'), 4, 7],
    ),
    right: grid(`
      .zz.........
      .xxzzz......
      ..xxxxzz....
      ..xxxxxxzz..
      .xxxxxxzzzz.
      .xxxxxzkkk..
      wmxxxxzkyk..
      rwmxxxzkyk..
      .aammxxkk...
      .abzxxxxy...
      .abxxxxxx...
      ..bbbbbba...
      ..xxxxxxm...`),
  },
  carried: (facing) => [slungBow, facing === 'right' ? 4 : 5, -4],
  attack: (facing, frame) => aimed(bows[frame]!, facing, facing === 'up' ? 1 : 2, 0),
};

export const hero = figureSheet(thief);
export const secondHero: Sheet = {
  ...hero,
  clips: hero.clips.map((clip) => ({ ...clip, frames: clip.frames.map((frame) => recolour(frame, 'cqvyo', 'giewp')) })),
};
export const guard = figureSheet(soldier);
export const archer = figureSheet(bowman);
