const SIDE_VIEW = ['pacer', 'hopper', 'leaper', 'bat', 'crawler', 'thrower'];

const FROM_ABOVE = [
  '####################',
  '#..................#',
  '#..................#',
  '#.....#......#.....#',
  '#..................#',
  '#..................#',
  '#..................#',
  '#..................#',
  '#.....#......#.....#',
  '#..................#',
  '#..................#',
  '####################',
];

const FROM_THE_SIDE = [
  '####################',
  '#..................#',
  '#..................#',
  '#..................#',
  '#..................#',
  '#..................#',
  '#.......----.......#',
  '#..................#',
  '#..---.......---...#',
  '#..................#',
  '#..................#',
  '####################',
];

/** Those that show what they do only beside an enemy: by healing it, hiding behind it, fighting it or calling it. */
const NEEDS_COMPANY = ['healer', 'companion', 'camera'];

/** A scene of one beast and a player, without its kinds. */
export function arenaOf(name: string): object {
  const player = { kind: 'player', name: 'player', x: 88, health: 200, speed: 80 };
  const beast = { kind: name, name, x: 248, heading: [-1, 0] };
  if (SIDE_VIEW.includes(name)) {
    const level = { rows: FROM_THE_SIDE, legend: { '-': { oneWay: true } } };
    return {
      gravity: 900,
      level,
      entities: [
        { ...player, y: 170, legs: {} },
        { ...beast, y: name === 'bat' ? 40 : 166 },
      ],
    };
  }
  const company = NEEDS_COMPANY.includes(name) ? [{ kind: 'guard', x: 200, y: 150, heading: [-1, 0] }] : [];
  return { level: { rows: FROM_ABOVE }, entities: [{ ...player, y: 96, noise: 40 }, { ...beast, y: 96 }, ...company] };
}
