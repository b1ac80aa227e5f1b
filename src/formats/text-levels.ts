import { FoecraftError, show } from '../core/math/index.ts';
import { Blocks, MAX_LEVEL_SIDE } from '../core/space/index.ts';
import { Fields } from './fields.ts';
import { finishLevel } from './finish-level.ts';
import type { LoadedLevel } from './loaded-level.ts';
import type { Reading } from './reading.ts';
import { SolidGrid } from './solid-grid.ts';

interface Legend {
  readonly format: 'moving-ai' | 'text';
  readonly solid: string;
  readonly floor: string;
}

const MOVING_AI: Legend = { format: 'moving-ai', solid: '@OTW', floor: '.GS' };
const ROWS: Legend = { format: 'text', solid: '#', floor: '. ' };

/** Splits text into lines, without the blank ones at its end. */
function linesOf(text: string): string[] {
  return text.trimEnd().split(/\r\n?|\n/);
}

function readRows(
  reading: Reading,
  rows: string[],
  firstLine: number,
  width: number,
  legend: Legend,
): Promise<LoadedLevel> {
  const { tileSize = 16 } = reading.options;
  const grid = new SolidGrid(reading.url, { width, height: rows.length, tileWidth: tileSize, tileHeight: tileSize });
  const stamps = new Map(
    [...legend.solid].map((mark) => [mark, { blocks: Blocks.Everything, rule: grid.rule(`the character "${mark}"`) }]),
  );
  const list = (marks: string): string => [...marks].map(show).join(' or ');
  const advice = `Use ${list(legend.solid)} for a wall, and ${list(legend.floor)} for floor.`;
  rows.forEach((text, row) => {
    const place = `${reading.url}, line ${firstLine + row}`;
    for (let column = 0; column < text.length; column++) {
      const stamp = stamps.get(text[column]!);
      if (stamp) grid.mark(column, row, stamp);
      else if (!legend.floor.includes(text[column]!)) {
        throw new FoecraftError(`${place}, column ${column + 1}: ${show(text[column])} is not a tile. ${advice}`);
      }
    }
    if (text.length !== width) {
      throw new FoecraftError(
        `${place}: the row has ${text.length} tiles, but the level is ${width} wide. Make them equal.`,
      );
    }
  });
  const contents = { format: legend.format, tilesets: [], layers: [], objects: [], properties: {} };
  return finishLevel(reading, () => grid, contents, advice);
}

/** Whether text begins like a map of the Moving AI benchmarks. */
export function isMovingAi(text: string): boolean {
  return /^\s*(?:type|height|width)[ \t]/i.test(text);
}

/** Reads a Moving AI map: `type`, `height` and `width` lines, `map`, and then its rows. */
export function readMovingAi(text: string, reading: Reading): Promise<LoadedLevel> {
  const lines = linesOf(text).map((line) => line.trim());
  const start = lines.findIndex((line) => line.toLowerCase() === 'map') + 1;
  const header = new Fields(
    Object.fromEntries(lines.slice(0, start).map((line) => line.toLowerCase().split(/\s+/))),
    reading.url,
  );
  if (start === 0) header.fail('the line "map" is missing. Put it between the header and the rows.');
  const [width, height] = [header.integer('width', undefined, 1), header.integer('height', undefined, 1)];
  const rows = lines.slice(start);
  if (rows.length !== height) {
    header.fail(`it has ${rows.length} rows, but its "height" is ${height}. If it was cut short, copy it again.`);
  }
  return readRows(reading, rows, start + 1, width, MOVING_AI);
}

/** Reads rows of `#` and `.`, one character a tile. */
export function readTextRows(text: string, reading: Reading): Promise<LoadedLevel> {
  const lines = linesOf(text).map((line) => line.trimEnd());
  const start = lines.findIndex((line) => line !== '');
  const rows = lines.slice(start);
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  // Editors strip trailing spaces, so where spaces are the floor a short row is no mistake.
  const spaced = rows.some((row) => row.includes(' ')) && !text.includes('.');
  return readRows(
    reading,
    spaced ? rows.map((row) => row.padEnd(Math.min(width, MAX_LEVEL_SIDE))) : rows,
    start + 1,
    spaced ? width : rows[0]!.length,
    ROWS,
  );
}
