export type { Fetch, FetchResponse } from './files.ts';
export { type FoundTile, findTile } from './gid.ts';
export { levelFromTiled, loadLevel, loadTiledDocument } from './load-level.ts';
export type {
  ImageLayer,
  LayerAppearance,
  LevelImage,
  LevelLayer,
  LevelObject,
  LoadedLevel,
  LoadLevelOptions,
  ObjectReference,
  PlacedTile,
  PlacedTileLayer,
  Properties,
  PropertyValue,
  SolidRule,
  TileImage,
  TileLayer,
  Tileset,
} from './loaded-level.ts';
export { type CellTile, placeTiles } from './place-tiles.ts';
