import { FoecraftError } from '../../core/math/index.ts';
import type { LayoutOptions, Level } from '../../core/space/index.ts';
import { createLayout } from '../../modules/layouts/index.ts';
import { damaged, recordAt } from '../save/envelope.ts';

/** A level's orientation, with all that places its cells. It is empty for an orthogonal level. */
export function encodeLayout({ layout }: Level): { layout?: LayoutOptions } {
  return layout ? { layout: layout.options } : {};
}

/** Gives newly decoded `tiles` the layout of a replay's body, if it has one. */
export function decodeLayout(file: string, body: Record<string, unknown>, tiles: Level): Level {
  if (body.layout === undefined) return tiles;
  const place = `${file}, "layout"`;
  const options = recordAt(place, body.layout) as unknown as LayoutOptions;
  try {
    tiles.layout = createLayout(place, options);
  } catch (error) {
    throw error instanceof FoecraftError ? damaged(place, error.message.replace(`${place}: `, '').slice(0, -1)) : error;
  }
  if (!tiles.bounded || (tiles.layout.staggered && body.shapes === undefined))
    throw damaged(place, 'its level is missing');
  return tiles;
}
