// Draws the picture of docs/paths.md: npx tsx scripts/draw-paths.ts
import { writeFileSync } from 'node:fs';
import type { Point } from '../src/core/math/geometry.ts';
import { levelFromRows } from '../src/core/space/rows.ts';
import { createFlowField } from '../src/modules/paths/goal-field.ts';
import { createPathfinder, type PathOptions } from '../src/modules/paths/pathfinder.ts';

const rows = [
  '######################',
  '#.........#..........#',
  '#.........#..........#',
  '#....##.........#....#',
  '#....##...#.....#....#',
  '#.........#.....#....#',
  '#.........#..........#',
  '#.........#..........#',
  '#.........#..##......#',
  '#.........#..........#',
  '#....................#',
  '#....................#',
  '#....................#',
  '######################',
];
const level = levelFromRows(rows);
const [width, height] = [16 * level.width, 16 * level.height];
const start = { x: 40, y: 88 };
const goal = { x: 312, y: 56 };

const walls = rows.flatMap((text, row) =>
  [...text.matchAll(/#+/g)].map((run) => `M${16 * run.index} ${16 * row}h${16 * run[0].length}v16H${16 * run.index}z`),
);
const room = `<path d="M0 0H${width}V${height}H0z" fill="#f6f4ee"/><path d="${walls.join('')}" fill="#3d4451"/>`;
const dot = ({ x, y }: Point, colour: string): string => `<circle cx="${x}" cy="${y}" r="4" fill="${colour}"/>`;
const line = (points: Point[], colour: string, style: string): string =>
  `<path d="M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}" fill="none" stroke="${colour}" ${style}/>`;
const path = (options: PathOptions, colour: string, style = ''): string =>
  line(createPathfinder(level).find(start, goal, options)!.points, colour, `stroke-width="2" ${style}`);

const colours = ['#1f6feb', '#c2410c'];
const goals = [start, goal];
const field = createFlowField(level);
field.setGoals(goals);
const needles = field.area().map(({ x, y }) => {
  const { heading, goal: nearest } = field.sample({ x, y })!;
  const along = (ahead: number, aside: number): Point => ({
    x: x + heading.x * ahead - heading.y * aside,
    y: y + heading.y * ahead + heading.x * aside,
  });
  return line([along(-5, 0), along(5, 0), along(2, 2), along(2, -2), along(5, 0)], colours[nearest]!, '');
});

const paths = [
  path({ mode: 'grid' }, '#6b7280', 'stroke-dasharray="3 3"'),
  path({ radius: 6 }, colours[0]!),
  path({ radius: 12 }, colours[1]!),
  ...goals.map((end) => dot(end, '#111827')),
];
const flow = [...needles, ...goals.map((end, i) => dot(end, colours[i]!))];
writeFileSync(
  new URL('../docs/images/paths.svg', import.meta.url),
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * width + 16} ${height}">${room}${paths.join('')}` +
    `<g transform="translate(${width + 16})">${room}${flow.join('')}</g></svg>\n`,
);
