import { fill, flip, type Grid, grid, mirror, noise, outline, paint, recolour, stack, widthOf } from './grid.ts';
import type { Clip, Sheet } from './sheet.ts';

/** Completes a ship's upper half with a reflection in shade. */
function hull(text: string): Grid {
  const half = grid(text);
  return outline([...half, ...recolour(flip(half), 'wplqzoif', 'pltcxrga')]);
}

/** A ship with a flickering exhaust at its left (`side` -1) or right (1). */
function ship(name: string, picture: Grid, side: number): Clip {
  const width = widthOf(picture);
  const frames = ['..oy oyww oyww ..oy', '...o .oyw .oyw ...o'].map((text) => {
    const flame = grid(side < 0 ? text : [...text].reverse().join(''));
    return stack(
      fill(width + 8, picture.length),
      [picture, 4, 0],
      [flame, side < 0 ? 1 : width + 3, picture.length / 2 - 2],
    );
  });
  return { name, frames, time: 70 };
}

const fighter = hull(`
  .cccc...........
  ..cqqcpw........
  ...cccc.........
  .tlpwwwwwqqq....
  tlppwccwqwqqqw..
  tlpppppppcccppww`);

const dart = hull(`
  ........rro.
  ......rroo..
  ....rroorm..
  ..rroyyrrmt.
  wooorywrrmtl`);

const wasp = hull(`
  qqw.........
  .cqqw.......
  ..vcqqw.....
  ...vyyky.yy.
  tyykyykyyrry`);

const missile = hull(`
  rr...........
  rppwwwwwwrr..
  tppwwrwwwroor`);

const saucer = hull(`
  ....zzzzzz....
  ..zzwzzzzzxx..
  .zzzxxxxxxxxx.
  pp.xxkkkkxx.l.
  ...xkiiiikxxll
  .zzxkikwikxxtl`);

const gunship = hull(`
  ......gggggg....
  ppllliiiiiigg...
  ....gggggggee...
  ........tltt....
  ....iiiiiiiiig..
  ..iiiggggyggggt.
  .iooogeggyggegtl
  iowoogeggggeegtl`);

const boss = hull(`
  ......................rrrrrrrrrrr.......
  ................rrrrrroooooooorrrrm.....
  ..........wwpprroooooorrrrrrrrrrmmmtl...
  ..............mmrrrrrrrryrryrrmmmm.toy..
  ....................mmmmmmmmmmmm...tl...
  ........................tlttlt..........
  ........................tlttlt..........
  ................pppppppppppppppppp......
  ....wwpppppllllpwwwwwwwwpppppppppllt....
  ....ttttttttttlpppppppppplsllsllslltl...
  .............llllllllllllllsllsllsltoy..
  ..........xxxxzzzzzzzzzzzzxxxxxxxxxtl...
  .......xxzzzzzzxxkkkkkkxxxxzzzzzxxxx....
  .....xzzzzxxxxxkkrrrrrrkkxxxxxxxxxxxx...
  ...wwzzxxxxxxxkrrooooorrrkxxyxyxyxxxtl..
  .wwp..wxxxxxxkrrooyyyyoorrkxxxxxxxxxtll.
  .....w.kkxxxxkrooyywwyyoorkxsssssssxtlll
  .......kkkxxxkrooywwwwyoorkxsqsqsqsxtlll`);

function explosion(frame: number): Grid {
  const [outer, hollow] = [[4, 7, 9, 10, 11, 12][frame]!, [0, 0, 0, 4, 7, 10][frame]!];
  const colours = ['wwwy', 'wwyo', 'wyor', 'yyor', 'oorm', 'tttt'][frame]!;
  return paint(24, 24, (x, y) => {
    const distance =
      Math.sqrt((x - 11.5) * (x - 11.5) + (y - 11.5) * (y - 11.5)) + noise(x >> 1, y >> 1, frame) * 2.5 - 1;
    return distance < hollow || distance >= outer ? '.' : colours[Math.max(0, Math.floor((distance / outer) * 4))]!;
  });
}

const shot = grid('..ccqqw. cqqwwwww cqqwwwww ..ccqqw.');
const orb = grid('.rrrr. rooyor roywyr roywyr rooyor .rrrr.');
const pickup = outline(
  grid('..yyyyyy.. .ywggggyy. ywggwwggyo ygggwwgggo ygwwwwwwgo ygwwwwwwgo ygggwwgggo yyggwwggoo .yoggggoo. ..oooooo..'),
);

export const shooter: Sheet = {
  canvas: 64,
  body: 12,
  clips: [
    ship('player-1', fighter, -1),
    ship('player-2', recolour(fighter, 'cq', 'gi'), -1),
    ship('dart', mirror(dart), -1),
    ship('wasp', wasp, -1),
    ship('missile', missile, -1),
    ship('saucer', saucer, 1),
    ship('gunship', recolour(gunship, 'igeo', 'yabr'), 1),
    ship('boss', boss, 1),
    { name: 'bullet-1', frames: [shot] },
    { name: 'bullet-2', frames: [recolour(shot, 'cq', 'gi')] },
    { name: 'bullet-enemy', frames: [orb, recolour(orb, 'royw', 'oyww')], time: 80 },
    { name: 'pickup', frames: [pickup, recolour(pickup, 'yog', 'wyi')], time: [300, 120] },
    { name: 'explosion', frames: [0, 1, 2, 3, 4, 5].map(explosion), time: 60, once: true },
  ],
};
