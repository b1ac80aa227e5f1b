export {
  atan2Degrees,
  type Bounds,
  cosDegrees,
  createRandom,
  exp,
  FoecraftError,
  lengthOf,
  log,
  type Point,
  pow,
  sinDegrees,
} from '../math/index.ts';
export {
  Blocks,
  createLevel,
  type Level,
  type LevelOptions,
  levelFromRows,
  type RowsOptions,
  type TileOptions,
} from '../space/index.ts';
