import { fill, type Grid, grid, outline, paint, stack, symmetric } from './grid.ts';
import { wall } from './terrain.ts';

const tile = (picture: Grid, x: number, y: number): Grid => stack(fill(16, 16), [picture, x, y]);

export const pillar = outline(
  grid(`
  .pppppppppppp.
  pwwpppppppppll
  pppppppppppppl
  llllllllllllll
  .ssssssssssss.
  ..lplltlltts..
  ..lplltlltts..
  ..lplltlltts..
  ..lplltlltts..
  ..lplltlltts..
  ..lplltlltts..
  .pppppplllllt.
  llllllllllttts
  ttttttttttssss`),
);

export const crate = outline(
  grid(`
  ffffffffffffff
  aaaaaaaaaaaaaa
  abbbbbbbbbbbba
  aaaaaaaaaaaaaa
  uuuuuuuuuuuuuu
  paaaaaaaaaaaap
  auuuuuuuuuaaua
  abbubbubaaauba
  abbubbaaaubbba
  abbuaaaubbubba
  abaaauubbbubba
  aaaubbubbbubba
  paaaaaaaaaaaap
  bbbbbbbbbbbbbb`),
);

export const barrel = outline(
  symmetric(
    grid(
      '...aaaa .aabbbb .abbuuu .aabbbb .baaaaa tlpllll bbaabaa baaabaa baaabaa bbaabaa tlpllll .bbabba .ubbubb ..ubbub',
    ),
  ),
);

export const bush = outline(
  grid(`
  ....giig......
  ..ggiiiig.gig.
  .giigiiggggiig
  giiiigggegiigg
  giiggggeggggge
  ggggeegiigggee
  eggegiiiiggege
  giigegiigggegg
  iiiggeggggeiig
  giggggeeeegigg
  ggggegggegggge
  eggeeggggegeee
  .eeeeeggeeeee.
  ...eee.eeee...`),
);

export const grate = paint(16, 16, (x, y) => {
  if (y === 2 || y === 12) return 'l';
  if (y === 3 || y === 13) return 'k';
  return y === 0 ? '.p..'[x % 4]! : '.ltk'[x % 4]!;
});

export const glass = paint(16, 16, (x, y) => {
  const inset = Math.min(x, y, 15 - x, 15 - y);
  if (inset < 2) return inset === 0 ? 'k' : y > 12 ? 'c' : 'q';
  return x + y === 10 || x + y === 11 ? 'w' : x + y === 14 || x + y === 23 ? 'q' : '.';
});

const flames = [
  '..o... ..oo.. .oyo.. .oyyo. oywyo. .oyyo.',
  '...o.. ...o.. ..oyo. .oyyo. .oywyo .oyyo.',
  '.o.... ...o.. ..oo.. .oyyo. oywwyo .oyyo.',
  '....o. ..o... .ooo.. .oyyo. .owyo. .oyyo.',
].map(grid);

export const torch = (frame: number): Grid =>
  stack(wall(0, true), [outline(grid('aaaa .bb. .bb.')), 5, 9], [outline(flames[frame]!), 4, 3]);

export const banner = stack(wall(0, true), [
  outline(symmetric(grid('aaaa .rrr .rry .ryy .rry .rrr .mrr .mr. .m..'))),
  3,
  4,
]);

export const bones = tile(
  stack(
    fill(14, 10),
    [outline(grid('.ppp. ppppp pkpkp .ppl. .l.l.')), 0, 0],
    [grid('....pp ...lp. .pl... pp....'), 8, 5],
  ),
  1,
  3,
);
export const rubble = tile(grid('.tl....... stts...... .nn....t.. ......sts. ...t...n.. ...n......'), 3, 6);
export const mushrooms = tile(grid('.aab.... afabb... bbbbb... ..l..ab. ..t.abbb .....t..'), 4, 6);
export const flowers = tile(grid('.w....... wyw...... .w.....z. .g....zyz .......z. ...y...g. ...g.....'), 3, 4);
export const cobweb = tile(
  grid('ttttttttt tt..t..t. t.t.t.t.. t..t..t.. ttt.tt... t...t.... t.tt..... tt....... t........'),
  0,
  0,
);
export const drain = tile(outline(grid('tttttt tktkts tktkts tktkts ssssss')), 4, 4);
