import type { Level, PlatformTile } from './level.ts';

/** A line that stands for a platform tile in a picture. */
export interface PlatformLine {
  /** As 0xRRGGBB. */
  readonly color: number;
  /** The x and y of each corner in turn, in world units. */
  readonly points: number[];
}

const [ONE_WAY, LADDER, HAZARD] = [0xd9b36c, 0x6fb58a, 0xe8604c];

/** Corners within a tile, as shares of it. */
const RAILS_AND_RUNGS = [
  [0.25, 0, 0.25, 1],
  [0.75, 0, 0.75, 1],
  [0.25, 0.25, 0.75, 0.25],
  [0.25, 0.75, 0.75, 0.75],
];
const SPIKES = [0, 1, 0.25, 0.4, 0.5, 1, 0.75, 0.4, 1, 1];

/** How the tools draw a one-way platform, a ladder or a hazard. The ground under a slope is one of the level's shapes. */
export function platformLines(level: Level, tile: PlatformTile): PlatformLine[] {
  const { column, row, oneWay, ladder, hazard, slope: [left = 1, right = 1] = [] } = tile;
  const line = (color: number, shares: number[]): PlatformLine => ({
    color,
    points: shares.map((share, i) =>
      i % 2 ? level.originY + (row + share) * level.tileHeight : level.originX + (column + share) * level.tileWidth,
    ),
  });
  return [
    ...(ladder ? RAILS_AND_RUNGS.map((shares) => line(LADDER, shares)) : []),
    ...(oneWay ? [line(ONE_WAY, [0, 1 - left, 1, 1 - right])] : []),
    ...(hazard ? [line(HAZARD, SPIKES)] : []),
  ];
}
