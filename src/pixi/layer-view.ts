import type { Container } from 'pixi.js';
import type { Level } from '../core/space/index.ts';
import type { TileArea } from './cell-image.ts';
import type { Pictures } from './pictures.ts';
import type { TileEdits } from './tile-edits.ts';
import type { TileFaces } from './tile-faces.ts';
import type { View } from './view.ts';

/** What the layers of one level share. */
export interface LayerContext {
  readonly level: Level;
  readonly faces: TileFaces;
  readonly edits: TileEdits;
  readonly pictures: Pictures;
  /** The ids of the objects that entities stand in for. */
  readonly spawned: Set<number | string>;
}

/** Draws one layer of a level. */
export interface LayerView {
  readonly container: Container;
  /** `view` has the layer's parallax taken out. */
  draw(view: View): void;
  /** Told when some of the level's tiles, or any of them, have changed. */
  invalidate(area?: TileArea): void;
  destroy(): void;
}
