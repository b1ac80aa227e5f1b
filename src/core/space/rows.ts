import { checkInteger, checkKeys, FoecraftError, show } from '../math/index.ts';
import {
  Blocks,
  checkCost,
  createLevel,
  type Level,
  MAX_LEVEL_SIDE,
  type PlatformOptions,
  type PlatformTile,
} from './level.ts';

/** What one tile does. */
export interface TileOptions {
  /** What it stops, as `Blocks` flags. */
  blocks?: number;
  /** What crossing it costs a path, from 0.01 to 1,000, where plain ground costs 1. */
  cost?: number;
}

export interface RowsOptions {
  /** A tile's side in world units. Default 16. */
  tileSize?: number;
  /** More characters than `#` (solid) and `.` or a space (floor), such as `{ '~': { cost: 3 } }`. */
  legend?: Readonly<Record<string, TileOptions & PlatformOptions>>;
}

/** Given by the platform module. */
export const legendSupport: { withPlatforms?: (level: Level, tiles: readonly PlatformTile[]) => Level } = {};

type LegendEntry = Required<TileOptions> & { platform: PlatformOptions | undefined };

function readLegend(legend: NonNullable<RowsOptions['legend']>): Map<string, LegendEntry> {
  const entries = Object.entries<TileOptions>({ '#': { blocks: Blocks.Everything }, '.': {}, ' ': {}, ...legend });
  return new Map(
    entries.map(([character, tile]) => {
      const what = `The legend's ${show(character)}`;
      if ([...character].length !== 1) throw new FoecraftError(`${what} must be one character.`);
      checkKeys(what, tile, ['blocks', 'cost', 'oneWay', 'ladder', 'slope', 'hazard']);
      const { blocks: _blocks, cost: _cost, ...rest } = tile;
      const platform = Object.keys(rest).length > 0 ? rest : undefined;
      const blocks = checkInteger(`${what}: blocks`, tile.blocks ?? Blocks.Nothing, 0, Blocks.Everything);
      return [character, { blocks, cost: checkCost(`${what}: cost`, tile.cost ?? 1), platform }];
    }),
  );
}

/** Makes a level from rows of text, one character a tile. */
export function levelFromRows(rows: readonly string[], options: RowsOptions = {}): Level {
  checkKeys('The options of levelFromRows', options, ['tileSize', 'legend']);
  if (!Array.isArray(rows) || rows.length === 0 || rows.some((row) => typeof row !== 'string')) {
    throw new FoecraftError('A level\'s rows must be a list of texts, such as ["####", "#..#", "####"].');
  }
  const legend = readLegend(options.legend ?? {});
  const height = checkInteger('The number of rows', rows.length, 1, MAX_LEVEL_SIDE);
  const width = checkInteger('The length of row 0', [...rows[0]!].length, 1, MAX_LEVEL_SIDE);
  const blocks = new Uint8Array(width * height);
  const costly = [...legend.values()].some(({ cost }) => cost !== 1);
  const costs = costly ? new Float32Array(width * height) : undefined;
  const platforms: PlatformTile[] = [];
  rows.forEach((text: string, row) => {
    const characters = [...text];
    if (characters.length !== width) {
      throw new FoecraftError(`Row ${row} has ${characters.length} tiles, but row 0 has ${width}. Make them equal.`);
    }
    characters.forEach((character, column) => {
      const tile = legend.get(character);
      if (!tile) {
        throw new FoecraftError(
          `Row ${row}, column ${column} holds ${show(character)}. Use "#" for a wall and "." for floor, or add it to "legend".`,
        );
      }
      blocks[row * width + column] = tile.blocks;
      if (costs) costs[row * width + column] = tile.cost;
      if (tile.platform) platforms.push({ ...tile.platform, column, row });
    });
  });
  const { tileSize = 16 } = options;
  const level = createLevel({ width, height, tileWidth: tileSize, tileHeight: tileSize, blocks, costs });
  if (platforms.length === 0) return level;
  if (legendSupport.withPlatforms) return legendSupport.withPlatforms(level, platforms);
  throw new FoecraftError('This legend needs platformModule. Import it, and add it to the world\'s "modules".');
}
