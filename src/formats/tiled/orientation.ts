import { show } from '../../core/math/index.ts';
import type { Layout, LayoutOptions } from '../../core/space/index.ts';
import { createLayout } from '../../modules/layouts/index.ts';
import type { Fields } from '../fields.ts';

const ORIENTATIONS = ['isometric', 'staggered', 'hexagonal'] as const;

/** The layout of a map whose level begins at Tiled's cell (`column`, `row`), or undefined if it is orthogonal. */
export function readLayout(map: Fields, column = 0, row = 0): Layout | undefined {
  const name = map.text('orientation', 'orthogonal');
  if (name.toLowerCase() === 'orthogonal') return undefined;
  const orientation =
    ORIENTATIONS.find((known) => known === name.toLowerCase()) ??
    map.fail(
      `the map is ${show(name)}, but only orthogonal, isometric, staggered and hexagonal maps are read. Draw it as one of those.`,
    );
  const [tileWidth, tileHeight] = [map.number('tilewidth'), map.number('tileheight')];
  return createLayout(map.place, {
    ...{ orientation, tileWidth, tileHeight, column, row },
    apex: (map.integer('height', 0) * tileWidth) / 2,
    staggerAxis: map.text('staggeraxis', 'y').toLowerCase() as LayoutOptions['staggerAxis'],
    staggerIndex: map.text('staggerindex', 'odd').toLowerCase() as LayoutOptions['staggerIndex'],
    sideLength: map.number('hexsidelength', 0),
  });
}
