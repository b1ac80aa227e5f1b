import type { Point } from '../../core/math/index.ts';
import type { Layout, LayoutOptions, Level } from '../../core/space/index.ts';

/** Square cells whose side is the tile's height. Only the picture shows them as diamonds. */
export class IsometricLayout implements Layout {
  readonly staggered = false;

  constructor(readonly options: LayoutOptions) {}

  gridOf(width: number, height: number): ReturnType<Layout['gridOf']> {
    const { tileHeight: side, column, row } = this.options;
    return { width, height, tileWidth: side, tileHeight: side, originX: column * side, originY: row * side };
  }

  cellCenter(column: number, row: number): Point {
    const { options } = this;
    return {
      x: (options.column + column + 0.5) * options.tileHeight,
      y: (options.row + row + 0.5) * options.tileHeight,
    };
  }

  cellAt({ x, y }: Point): { column: number; row: number } {
    const { tileHeight, column, row } = this.options;
    return { column: Math.floor(x / tileHeight) - column, row: Math.floor(y / tileHeight) - row };
  }

  project({ x, y }: Point): Point {
    const { tileWidth, tileHeight, apex = 0 } = this.options;
    return { x: apex + ((x - y) * tileWidth) / (2 * tileHeight), y: (x + y) / 2 };
  }

  unproject({ x, y }: Point): Point {
    const { tileWidth, tileHeight, apex = 0 } = this.options;
    const across = ((x - apex) * tileHeight) / tileWidth;
    return { x: y + across, y: y - across };
  }

  flagsOfEdit(_level: Level, _column: number, _row: number, blocks: number): number {
    return blocks;
  }
}
