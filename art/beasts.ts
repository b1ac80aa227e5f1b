import { type Facing, type Figure, figureSheet } from './figure.ts';
import { fill, type Grid, grid, type Layer, mirror, outline, recolour, stack, symmetric, widthOf } from './grid.ts';
import { aimed } from './people.ts';
import type { Clip, Sheet } from './sheet.ts';

/** A creature that is drawn from the front, or from the side facing right. */
interface Creature {
  body: number;
  rest: Grid;
  /** How it looks as it winds up, and as its blow lands. Without these it has no attack. */
  tense?: Grid;
  strike?: Grid;
  /** How it looks on the move. Default `rest`. */
  moving?: Grid;
  /** For one without feet: the picture that takes turns with `moving`. */
  flapped?: Grid;
  side?: boolean;
  /** Whether it keeps perfectly still when it stands. */
  still?: boolean;
}

const CANVAS = 40;
const front = (half: string): Grid => symmetric(grid(half));

/** Takes a row out of the middle, so that it seems to crouch. */
const squashed = (picture: Grid): Grid => picture.filter((_, y) => y !== picture.length >> 1);

/** Lifts the feet on the left or on the right. */
function stepping(picture: Grid, left: boolean): Grid {
  const half = widthOf(picture) >> 1;
  const feet = picture.at(-1)!;
  return [
    ...picture.slice(0, -1),
    left ? feet.slice(half).padStart(feet.length, '.') : feet.slice(0, half).padEnd(feet.length, '.'),
  ];
}

function creatureSheet({ body, rest, tense, strike, moving = rest, flapped, side, still }: Creature): Sheet {
  /** Stands a picture on the bottom edge of the body. */
  const stand = (picture: Grid, lift = 0): Grid => {
    const inked = outline(picture);
    const top = (CANVAS + body) / 2 + 1 - inked.length - lift;
    return stack(fill(CANVAS, CANVAS), [inked, (CANVAS - widthOf(inked)) >> 1, top]);
  };
  const walk = [true, false].flatMap((left) => [
    flapped ? stand(flapped) : stand(stepping(moving, left), 1),
    stand(moving),
  ]);
  const clips: Clip[] = [
    { name: 'idle', frames: still ? [stand(rest)] : [stand(rest), stand(squashed(rest))], time: 450 },
    { name: 'walk', frames: walk, time: 120 },
  ];
  if (tense && strike) {
    const frames = [stand(tense), stand(squashed(tense)), stand(strike), stand(moving)];
    clips.push({ name: 'attack', frames, time: [120, 180, 200, 100], once: true });
  }
  const sided = (clip: Clip): Clip[] => [
    { ...clip, name: `${clip.name}-left`, frames: clip.frames.map(mirror) },
    { ...clip, name: `${clip.name}-right` },
  ];
  return { canvas: CANVAS, body, clips: side ? clips.flatMap(sided) : clips };
}

const boar = grid(`
  .....u.u.u.u......
  ...uuuuuuuuuu.b...
  ..bbaaaabbuuubab..
  bbbaaaaaabbbbbbb..
  b.baaaabbbbbbybb.w
  ..bbbbbbbbbbbkbbfw
  ..bbbbbbbbbbbbbwwf
  ..ubbbbbbbubbbwwff
  ..uubbbbbuuubbbb..
  ...uuuuuuuuuuu....
  ...bb.u...bb.u....
  ...uu.u...uu.u....`);

const ogreHead = '.......ggg ......giii ......gkyg ......gggg ......gwmm';
const ogre = {
  rest: front(
    `${ogreHead} ..gggggegg .giiggiiii .giggiiiii .gg.giiigi .gg.eggggg .gge.ggiii gigg.bbbby gggg.baaab .ee..bab.b .....gg... .....gg... ....eee...`,
  ),
  tense: front(
    '.gigg..... .gggg..... ..gg...ggg ..gg..giii ..gg..gkrg ..gig.gggg ..gig.gwmm ..gggggegg ...gggiiii ....giiiii ....giiigi ....eggggg .....ggiii .....bbbby .....baaab .....bab.b .....gg... .....gg... ....eee...',
  ),
  strike: front(
    `${ogreHead} ...ggggegg ..giigiiii ..gigiiiii ..gggeiigi w..ggggggg .w..ggebby ....giggab w..egggg.b .w.eeeee..`,
  ),
};

const bomb = front('.....a .....a ....ll ...sss ..stts .stpss .stsss .swkss .swkss .dssss ..ddss ...ddd ..oo..');
const lit = (picture: Grid): Grid => stack(picture, [grid('y.wy .oy.'), 4, 0]);

const slime = front(
  '.....qqq ...qqqcc ..qwwccc .qqwcccc .qcccccc .ccwkccc cccwkccc cccccccc ccccccvv vccccccc .vvccccc ..vvvvvv',
);
const smallSlime = front('...qq .qwcc .qccc cckcc cckcc vcccc .vvvv');
const angry = (picture: Grid): Grid => recolour(picture, 'qcv', 'wqc');

const lid = '..aaaaa .aayaaa abbybbb';
const box = 'yyyyyyw bbbybby baayaab baayaaa uuuyuuu';
const chest = {
  shut: front(`${lid} bbbybbb uuuyuuy ${box}`),
  ajar: front(`${lid} bbrybbb uuuyuuy .wmwmwm .mmmmrr ${box}`),
  gaping: front(`${lid} brrybbb uuuyuuy .wmwmwm .wmmmmm .mmmmmr .mmmmrr .mwmwrr ${box}`),
};

const tower = front(
  '.....ll ...llpp ..lpptt ..lptkk ..ltkmm ..ltkmr ..ltkmm ..tltkk ...tlll ..sssss .tllltl .ttsttt tllltll sssssss',
);

const rabbit = grid(`
  ....p.w...
  ....pfw...
  ....pfw...
  ....wwww..
  ..wwwwkw..
  wwwwwwwwf.
  wpwwwwww..
  .ppwwpw...
  ..pp..pp..`);

const dog = grid(`
  .........o.o..
  w........ooo..
  o.......ookoo.
  o.......oooowk
  .oooooocoowww.
  .oooooooccw...
  .aoooooowww...
  .aa.a..aw.w...
  .ww.a..ww.w...`);

const greyDog = recolour(dog, 'oawck', 'tslry');

const lens = grid('pppppppppp. lllllllrlsq lllllllllsc tttttttttt. ...ss...... ...ss...... .tttttt....');

const bones = front('..www .wwww .wkkw .wrkw ..wwp ..pwk p.ppw .p.pw ..p..');

const helm =
  'w.......... wp......... .wp....llll .pwp..lpppp ..ppplllllp ....tlkkkkl .....lkyykl .....tllkkl ......tllll';
const mail =
  '.l.lllttyyy lllpplsssss llpplltsrrs .tlltttsrrr .mss.ttssrr .mss.sstsss .mllmyyyyyo .mllmssstts .mmmmsttsmm mmmmmllsmmm mmmmmlls.m. m.m.tttt...';
const lord = front(`${helm} ${mail}`);
const axe = grid('..pp.a. .pwwlal pwwllal pwllta. pwl..a. .pp..a. .....a. .....a. .....a. .....a. .....a. .....b.');
const armed = (body: Grid, weapon: Grid, y: number): Grid => stack(fill(30, 25), [body, 4, 4], [weapon, 0, y]);

const sword = grid('..y........ bbywwwwwwwp ..y........');
const kite = grid('yyyyyy ycwwcy ywwwwy ycwwcy .ycwy. .yccy. ..yy..');
const shieldOf = (facing: Facing): Layer =>
  facing === 'right' ? [grid('yy cy wy wy cy cy cy cy yy y.'), 5, -6] : [kite, facing === 'down' ? -1 : -8, -3];

const knight: Figure = {
  hand: 'pl lt',
  leg: grid('ll tt pp'),
  trunk: {
    down: symmetric(grid('.....c ....qc ...ppp ..pwpp ..pppp ..lkkk ..lllk ..tllk ..tttl .pplcc .llccw ..vccw ..tttl')),
    up: symmetric(grid('.....c ....qc ...ppc ..pwpc ..pppv ..lppp ..llll ..tlll ..tttt .ppccc .llccc ..vccc ..vvvv')),
    right: grid(
      '..cccq...... .cvcccc..... .v.pppppp... ..ppwwpppp.. ..pppppppp.. ..llllkkkk.. ..lllllllk.. ..tlllllll.. ...ttttt.... ...cpplcc... ...cllccc... ...vccccc... ...tttttl...',
    ),
  },
  carried: shieldOf,
  attack: (facing, frame) => aimed(sword, facing, [-2, -6, 5, 1][frame]!, 5),
};

const robe = '.....w ....ww ...wwp ..wwpp ..wpff ..wfkf ..wfff ..pwww .wwwwg .wwwgg fpwwwg .pwwww .ppwww .ppppp ...a..';
const staff = grid('.i. iwi .i. .a. .a. .a. .a. .a. .a. .a. .a. .a. .b.');
const sparks = grid('.i................ iwi............... .i................');
const caster = (from: string, to: string): Creature => {
  const pose = (y: number, ...more: Layer[]): Grid =>
    recolour(stack(fill(18, 18), [front(robe), 3, 3], [staff, 14, y], ...more), from, to);
  return { body: 12, rest: pose(4), tense: pose(0), strike: pose(0, [sparks, 0, 3]) };
};

const beetle = grid(`
  ...w..w.......
  ..rrrrrrr.....
  wrooorrrrr..p.
  .roorrmrrr.p..
  rrrrrrmrrmtt..
  rrmrrrmrmttwk.
  mrrrrrmrmtttt.
  .mmmmmmmm.tt..
  ..t..t..t.....
  .tt.tt..tt....`);

const frog = grid(`
  .......ww.ww.
  .......wkgwk.
  ....ggggiiggg
  ..gggiiiggggg
  .ggiiggggkkkk
  .gggegggyyyy.
  ggegggeyyyy..
  gegggge.gy...
  .eeeiii.gii..`);

const fiend = {
  rest: grid(`
    ......w...w...
    ......zx.xz...
    ......xxxxx...
    .....xzzxyxy..
    z....xzxxxxx..
    x.....xxwmwx..
    x...xxxxxx....
    .x.xzzxxxxx...
    ..xxzxxxx.xw..
    ...xxxxx...w..
    ...xx.xx......
    ..xx...x......
    ..xww..xww....`),
  claws: grid('w.w w.w xx. x..'),
  slash: grid('w.. .w. .ww .ww ww. w..'),
};

const batBody = {
  asleep: front('...t ...t ..ss .sts stts stts stss .sss .skk .s.s'),
  up: front('t........ tt.....s. ltt....ss lltt..sys .llttssss .l.ltsswk ......sss .......s.'),
  down: front('.......s. .......ss ....t.sys ..tttssss .tlltsswk tll.l.sss tl.....s. l........'),
};

const urchin = front('..w..p ...p.p w.pccc .pcqqc ..cqww ppccwk').concat(
  front('ppccwk ..vcww .pvccc w.pvvv ...p.p ..w..p'),
);

const imp = grid(`
  ....bbbb....
  ...baaaab...
  .i.biiiii...
  .iiiiikik...
  ..giiiiiii..
  ...giimwi...
  ....gggg....
  ..abbaab....
  .aabaaabi...
  .aabyybbi...
  ..ubbbbb....
  ....g.g.....
  ....gg.gg...`);
const stone = grid('.ll. lppt lltt .tt.');
const holding = (x: number, y: number): Grid => stack(fill(16, 17), [imp, 2, 4], [stone, x, y]);

/** The sheets of `foecraft/bestiary`, by the name of each kind. */
export const beasts: Record<string, Sheet> = {
  charger: creatureSheet({
    body: 14,
    side: true,
    rest: boar,
    tense: recolour(boar, 'yab', 'wor'),
    strike: squashed(recolour(boar, 'y', 'r')),
  }),
  brute: creatureSheet({ body: 14, ...ogre }),
  knight: figureSheet(knight),
  healer: creatureSheet(caster('', '')),
  summoner: creatureSheet(caster('wpgifk', 'xmyzny')),
  boneling: creatureSheet({ body: 8, rest: bones, tense: recolour(bones, 'rp', 'yr'), strike: squashed(bones) }),
  bomber: creatureSheet({
    body: 10,
    rest: bomb,
    tense: lit(recolour(bomb, 'std', 'rom')),
    strike: lit(recolour(bomb, 'std', 'ywo')),
  }),
  splitter: creatureSheet({ body: 14, rest: slime, tense: angry(slime), strike: squashed(squashed(slime)) }),
  splitling: creatureSheet({ body: 8, rest: smallSlime, tense: angry(smallSlime), strike: squashed(smallSlime) }),
  mimic: creatureSheet({
    body: 14,
    still: true,
    rest: chest.shut,
    moving: chest.ajar,
    tense: chest.gaping,
    strike: chest.ajar,
  }),
  turret: creatureSheet({
    body: 14,
    still: true,
    rest: tower,
    tense: recolour(tower, 'mr', 'ry'),
    strike: recolour(tower, 'kmr', 'oyw'),
  }),
  pacer: creatureSheet({ body: 12, side: true, rest: beetle }),
  hopper: creatureSheet({ body: 10, side: true, rest: frog }),
  leaper: creatureSheet({
    body: 12,
    side: true,
    rest: fiend.rest,
    tense: stack(recolour(fiend.rest, 'y', 'r'), [fiend.claws, 2, 3]),
    strike: stack(fill(20, 13), [fiend.rest, 3, 0], [fiend.slash, 16, 4]),
  }),
  bat: creatureSheet({
    body: 8,
    still: true,
    rest: batBody.asleep,
    moving: batBody.up,
    flapped: batBody.down,
    tense: recolour(batBody.up, 'y', 'r'),
    strike: recolour(batBody.down, 'y', 'r'),
  }),
  crawler: creatureSheet({ body: 10, rest: urchin, flapped: recolour(urchin, 'wp', 'pw') }),
  thrower: creatureSheet({ body: 12, side: true, rest: holding(10, 11), tense: holding(1, 1), strike: holding(12, 3) }),
  camera: creatureSheet({ body: 8, side: true, still: true, rest: lens }),
  hound: creatureSheet({
    body: 10,
    side: true,
    rest: greyDog,
    tense: squashed(greyDog),
    strike: stack(greyDog, [grid('rr. www'), 11, 4]),
  }),
  critter: creatureSheet({ body: 8, side: true, rest: rabbit }),
  companion: creatureSheet({
    body: 10,
    side: true,
    rest: dog,
    tense: squashed(dog),
    strike: stack(dog, [grid('rr. www'), 11, 4]),
  }),
  warlord: creatureSheet({
    body: 14,
    rest: armed(lord, axe, 10),
    tense: armed(recolour(lord, 'yr', 'wo'), axe, 0),
    strike: armed(lord, [...axe].reverse(), 13),
  }),
};
