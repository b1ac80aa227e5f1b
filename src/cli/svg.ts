import type { Bounds, Point } from '../core/math/index.ts';
import { Blocks, type Level, type LevelShape, platformLines } from '../core/space/index.ts';
import { mapBounds, projectionOf } from '../modules/layouts/index.ts';
import { printable } from './inspect.ts';

/** The width of a picture in pixels. */
const PIXELS = 960;

export const COLOURS = {
  floor: '#151a24',
  wall: '#434d63',
  seeThrough: '#27455c',
  cover: '#27452f',
  costly: '#3a3024',
  text: '#e8ecf4',
} as const;

export const round = (value: number): number => Math.round(value * 100) / 100;

export const pointList = (points: readonly Point[]): string =>
  points.map(({ x, y }) => `${round(x)},${round(y)}`).join(' ');

/** Makes any text safe between tags and in attributes. */
export function escapeXml(text: string): string {
  return printable(text).replace(
    /[<>&"']|[\p{Surrogate}\ufffe\uffff]/gu,
    (mark) => `&#${mark < '\x7f' ? mark.charCodeAt(0) : 0xfffd};`,
  );
}

/** The box round a level's picture. */
export function boundsOfLevel(level: Level): Bounds {
  const { originX: left, originY: top, width, height, tileWidth, tileHeight } = level;
  return mapBounds({ left, top, right: left + width * tileWidth, bottom: top + height * tileHeight }, (point) =>
    level.project(point),
  );
}

/** World units to a pixel of a picture of these bounds. */
export function pixelOf({ left, top, right, bottom }: Bounds): number {
  return Math.max(right - left, bottom - top) / PIXELS;
}

/** One path over the tiles that `includes` picks, with each run of a row as one rectangle. */
export function tilePath(level: Level, fill: string, includes: (column: number, row: number) => boolean): string {
  const { originX, originY, tileWidth, tileHeight } = level;
  let path = '';
  for (let row = 0; row < level.height; row++) {
    for (let column = 0; column < level.width; column++) {
      if (level.layout?.cornersOf) {
        if (includes(column, row)) path += `M${level.layout.cornersOf(column, row).join(' ')}z`;
        continue;
      }
      const first = column;
      while (column < level.width && includes(column, row)) column++;
      const width = round((column - first) * tileWidth);
      if (width > 0)
        path += `M${round(originX + first * tileWidth)} ${round(originY + row * tileHeight)}h${width}v${tileHeight}h${-width}z`;
    }
  }
  return path && `<path fill="${fill}" shape-rendering="crispEdges" d="${path}"/>`;
}

function colourOf(blocks: number): string | undefined {
  if (blocks & Blocks.Movement) return blocks & Blocks.Sight ? COLOURS.wall : COLOURS.seeThrough;
  return blocks & Blocks.Sight ? COLOURS.cover : undefined;
}

/** A polygon has a hairline of its own colour, so that no seam shows between two that abut. */
export function drawShape({ points, closed }: LevelShape, colour: string, filled = closed): string {
  const corners = pointList(points.map(([x, y]) => ({ x, y })));
  const style = `fill="${closed && filled ? colour : 'none'}" stroke="${colour}" stroke-width="${closed ? 1 : 3}"`;
  return `<${closed ? 'polygon' : 'polyline'} ${style} vector-effect="non-scaling-stroke" points="${corners}"/>`;
}

/** Costly ground, tiles and shapes that stop only some things, walls and platforms. */
export function drawLevel(level: Level): string[] {
  const shapes = level.standingShapes();
  return [
    tilePath(level, COLOURS.costly, (column, row) => level.costAt(column, row) > 1),
    ...[COLOURS.seeThrough, COLOURS.cover, COLOURS.wall].flatMap((colour) => [
      tilePath(level, colour, (column, row) => colourOf(level.tileBlocksAt(column, row)) === colour),
      ...shapes.filter(({ blocks }) => colourOf(blocks) === colour).map((shape) => drawShape(shape, colour)),
    ]),
    ...level.platforms
      .flatMap((tile) => platformLines(level, tile))
      .map(({ color, points }) => {
        const style = `fill="none" stroke="#${color.toString(16)}" stroke-width="${round(level.tileWidth / 8)}"`;
        return `<polyline ${style} points="${points.map(round).join(' ')}"/>`;
      }),
  ];
}

/** A name above a point, with a dark edge so that it reads on anything. */
export function drawLabel(level: Level, text: string, at: Point, pixel: number): string {
  const { x, y } = level.project(at);
  const [a, , , , apex] = projectionOf(level);
  // It takes the projection of the whole picture back, so that the text stands upright.
  const inverse = [0.5 / a, -0.5 / a, 1, 1, (-0.5 * apex) / a, (0.5 * apex) / a];
  const upright = level.orientation === 'isometric' ? ` transform="matrix(${inverse})"` : '';
  const style = `font-size="${round(13 * pixel)}" stroke="${COLOURS.floor}" stroke-width="${round(3 * pixel)}" fill="${COLOURS.text}"`;
  return `<text x="${round(x)}" y="${round(y - 5 * pixel)}" text-anchor="middle" paint-order="stroke" ${style}${upright}>${escapeXml(text)}</text>`;
}

/** A whole picture: the shapes, in world units, over a line of legend. */
export function svgDocument(
  level: Level,
  title: string,
  bounds: Bounds,
  shapes: readonly string[],
  legend: ReadonlyMap<string, string>,
): string {
  const pixel = pixelOf(bounds);
  const [width, height] = [bounds.right - bounds.left, bounds.bottom - bounds.top].map((side) =>
    Math.ceil(side / pixel),
  );
  const projection = level.orientation === 'isometric' ? ` matrix(${projectionOf(level)})` : '';
  let [x, y] = [10, height! + 20];
  const keys = [...legend].map(([name, colour]) => {
    const length = 34 + 7.5 * name.length;
    if (x > 10 && x + length > width!) [x, y] = [10, y + 22];
    x += length;
    return `<text x="${x - length}" y="${y}" font-size="13" fill="${COLOURS.text}"><tspan fill="${colour}">■</tspan> ${escapeXml(name)}</text>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${y + 11}" viewBox="0 0 ${width} ${y + 11}" font-family="sans-serif">`,
    `<title>${escapeXml(title)}</title>`,
    `<rect width="100%" height="100%" fill="${COLOURS.floor}"/>`,
    `<svg width="${width}" height="${height}"><g transform="scale(${1 / pixel}) translate(${-bounds.left} ${-bounds.top})${projection}" stroke-linejoin="round" stroke-linecap="round">`,
    ...shapes.filter(Boolean),
    '</g></svg>',
    ...keys,
    '</svg>\n',
  ].join('\n');
}
