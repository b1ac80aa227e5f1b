// Draws the picture of docs/platformers.md from a world's overlay: a leaper's graph, and the way that it has planned.
import { writeFileSync } from 'node:fs';
import { leaper } from '../src/bestiary/index.ts';
import { overlayOf } from '../src/debug/index.ts';
import { createWorld, levelFromRows, type Point, setTarget } from '../src/index.ts';

const ROWS = [
  '..............................',
  '..............................',
  '..............................',
  '........................H#####',
  '...####.................H.....',
  '........................H.....',
  '........................H.....',
  '..................---..####...',
  '..............................',
  '..............................',
  '............-----.............',
  '..............................',
  '..../##`......................',
  '#########^^^####^^^^^^^^^^^^^^',
];
const legend = {
  '-': { oneWay: true },
  H: { ladder: true },
  '/': { slope: [0, 1] },
  '`': { slope: [1, 0] },
  '^': { hazard: true },
};
const level = levelFromRows(ROWS, { legend });
const world = createWorld({ level, gravity: 900, enemies: [leaper] });
const selected = world.spawn(leaper, { x: 24, y: 202 });
setTarget(world, selected, world.spawn('player', { x: 456, y: 42, legs: {} }), { seconds: 9 });
for (let tick = 0; tick < 5; tick++) world.step();

const list = (points: readonly Point[]): string =>
  points.map(({ x, y }) => `${+x.toFixed(1)},${+y.toFixed(1)}`).join(' ');
const walls = ROWS.flatMap((text, row) =>
  [...text].map((tile, column) => (tile === '#' ? `M${16 * column} ${16 * row}h16v16h-16z` : '')),
);
const slopes = level.shapes.map(({ points }) => `M${points.join(' ')}z`);
const shapes = overlayOf(world, { selected, layers: ['tiles', 'platforms', 'paths', 'boxes'] }).shapes.flatMap(
  (shape) => {
    if (shape.type !== 'line' && shape.type !== 'polygon') return [];
    const color = `#${shape.color.toString(16).padStart(6, '0')}`;
    const style = `stroke="${color}" stroke-opacity="${shape.stroke}" fill="${shape.fill ? color : 'none'}" fill-opacity="${shape.fill}"`;
    return [`<${shape.type === 'line' ? 'polyline' : 'polygon'} points="${list(shape.points)}" ${style}/>`];
  },
);
const [width, height] = [16 * level.width, 16 * level.height];
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${2 * width}" height="${2 * height}" stroke-width="0.8">`,
  `<rect width="${width}" height="${height}" fill="#14101e"/>`,
  `<path d="${[...walls, ...slopes].join('')}" fill="#3b4560"/>`,
  ...shapes,
  '</svg>\n',
];
writeFileSync('docs/images/platforms.svg', svg.join('\n'));
