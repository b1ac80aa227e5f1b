import type { SceneCheck, WayPoint } from '../analysis/index.ts';
import { lengthOf, type Point } from '../core/math/index.ts';
import type { Level } from '../core/space/index.ts';
import { Blocks } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import { drawWorld } from './picture.ts';
import {
  boundsOfLevel,
  COLOURS,
  drawLabel,
  drawLevel,
  drawShape,
  pixelOf,
  pointList,
  round,
  svgDocument,
  tilePath,
} from './svg.ts';

/** Each shade of exposure, and the share of the time from which it applies. */
const SHADES = [
  { above: 0, colour: '#2c2a3e', name: 'watched under 10%' },
  { above: 0.1, colour: '#4d2f48', name: '10–25%' },
  { above: 0.25, colour: '#7a3449', name: '25–50%' },
  { above: 0.5, colour: '#b13c42', name: 'over 50%' },
];
const WAY = '#5fe08a';
const STOPPED = '#5cc2ff';
const PROBLEM = '#ff4fd8';
/** Seconds: a shorter wait gets a ring but no label. */
const NOTABLE_WAIT = 0.5;

/** One label for each run of waits that are too close together to label apart. */
function waitLabels(level: Level, waits: readonly WayPoint[], pixel: number): string[] {
  const groups: WayPoint[] = [];
  for (const point of waits) {
    const last = groups.at(-1);
    if (last && lengthOf(point.x - last.x, point.y - last.y) < 60 * pixel) last.wait += point.wait;
    else groups.push({ ...point });
  }
  return groups
    .filter(({ wait }) => wait >= NOTABLE_WAIT)
    .map(({ x, y, wait }) => drawLabel(level, `wait ${wait.toFixed(1)} s`, { x, y: y - 4 * pixel }, pixel));
}

/** A checked level as SVG: its exposure, its start, the unseen way with its waits, and its problems. */
export function checkPicture(title: string, world: World, { problems, exposure, stealth }: SceneCheck): string {
  const { level } = world;
  const bounds = boundsOfLevel(level);
  const pixel = pixelOf(bounds);
  const shadeAt = (column: number, row: number): number =>
    SHADES.filter(({ above }) => exposure.shares[row * level.width + column]! > above).length - 1;
  const ring = ({ x, y }: Point, radius: number, colour: string): string =>
    `<circle cx="${round(x)}" cy="${round(y)}" r="${round(radius * pixel)}" fill="none" stroke="${colour}" stroke-width="${round(2.5 * pixel)}"/>`;
  const { shapes, legend } = drawWorld(world, pixel);
  const waits = stealth.way.filter(({ wait }) => wait > 0);
  for (const { name, colour } of SHADES) legend.set(name, colour);
  if (stealth.way.length > 0) legend.set('unseen way, with waits', WAY);
  if (stealth.stoppedAt.length > 0) legend.set('where the search was stopped', STOPPED);
  if (problems.length > 0) legend.set('problem', PROBLEM);
  return svgDocument(
    level,
    title,
    bounds,
    [
      ...drawLevel(level),
      ...SHADES.map(({ colour }, shade) =>
        tilePath(level, colour, (column, row) => shadeAt(column, row) === shade && !level.isSolid(column, row)),
      ),
      // A shaded cell may be partly in a wall.
      ...level
        .standingShapes()
        .flatMap((shape) => (shape.blocks === Blocks.Everything ? [drawShape(shape, COLOURS.wall)] : [])),
      ...shapes,
      `<polyline fill="none" stroke="${WAY}" stroke-width="${round(3 * pixel)}" points="${pointList(stealth.way)}"/>`,
      ...waits.map((point) => ring(point, 5, WAY)),
      ...waitLabels(level, waits, pixel),
      ...stealth.stoppedAt.map((point) => ring(point, 1.5, STOPPED)),
      ...problems.flatMap((problem, i) => [
        ring(problem, 13, PROBLEM),
        drawLabel(level, `${i + 1}`, { x: problem.x + 20 * pixel, y: problem.y + 10 * pixel }, pixel),
      ]),
    ],
    legend,
  );
}
