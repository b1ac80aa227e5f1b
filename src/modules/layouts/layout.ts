import { checkChoice, checkInteger, checkNumber } from '../../core/math/index.ts';
import type { Layout, LayoutOptions } from '../../core/space/index.ts';
import { IsometricLayout } from './isometric.ts';
import { StaggeredLayout } from './staggered.ts';

/** Checks the options of a layout, and keeps those that its orientation uses, in the order that fingerprints take. */
export function createLayout(place: string, options: LayoutOptions): Layout {
  const orientation = checkChoice(`${place}: the orientation`, options.orientation, [
    'isometric',
    'staggered',
    'hexagonal',
  ] as const);
  const least = orientation === 'isometric' ? 0.001 : 2;
  const cells = {
    orientation,
    tileWidth: checkNumber(`${place}: the tile width`, options.tileWidth, least, 1e6),
    tileHeight: checkNumber(`${place}: the tile height`, options.tileHeight, least, 1e6),
    column: checkInteger(`${place}: the first column`, options.column, -2e9, 2e9),
    row: checkInteger(`${place}: the first row`, options.row, -2e9, 2e9),
  };
  if (orientation === 'isometric')
    return new IsometricLayout({ ...cells, apex: checkNumber(`${place}: the apex`, options.apex) });
  const staggerAxis = checkChoice(`${place}: the stagger axis`, options.staggerAxis ?? 'y', ['x', 'y'] as const);
  const staggerIndex = checkChoice(`${place}: the stagger index`, options.staggerIndex ?? 'odd', [
    'odd',
    'even',
  ] as const);
  const longest = 2 * Math.floor((staggerAxis === 'x' ? cells.tileWidth : cells.tileHeight) / 2);
  const sideLength =
    orientation === 'hexagonal'
      ? checkNumber(`${place}: the hexagons' side length`, options.sideLength, 0, longest)
      : 0;
  return new StaggeredLayout({ ...cells, staggerAxis, staggerIndex, sideLength });
}
