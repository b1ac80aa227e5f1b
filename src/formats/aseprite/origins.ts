import { checkPair, show, suggest } from '../../core/math/index.ts';
import type { Fields } from '../fields.ts';
import type { Span } from './layout.ts';

export type Origin = readonly [x: number, y: number];

/** The slices that could give the origin: those of the wanted name, or else those with a pivot. */
function originSlices(meta: Fields, wanted: string | undefined): Fields[] {
  const slices = meta.children('slices', 'slice', 'name');
  const names = slices.map((slice) => slice.text('name', ''));
  if (wanted !== undefined && !names.includes(wanted)) {
    meta.fail(`there is no slice ${show(wanted)}. ${suggest(wanted, names)}`);
  }
  const named = slices.filter((_, i) =>
    wanted === undefined ? /^(?:origin|pivot)$/i.test(names[i]!) : names[i] === wanted,
  );
  if (named.length > 0) return named;
  return slices.filter((slice) => slice.children('keys', 'key').some((key) => key.has('pivot')));
}

/** A slice's keys in order. Each holds from its frame until the next key, and the first from the start. */
function keysOf(slice: Fields): { frame: number; origin: Origin }[] {
  const keys = slice.children('keys', 'key').map((key) => {
    const bounds = key.child('bounds');
    const along = (axis: string, size: string): number =>
      bounds.number(axis) + (key.has('pivot') ? key.child('pivot').number(axis) : Math.floor(bounds.number(size) / 2));
    return { frame: key.integer('frame', 0), origin: [along('x', 'w'), along('y', 'h')] as const };
  });
  return keys.sort((a, b) => a.frame - b.frame);
}

/** The origin that a slice or the option gives each frame of the sheet, if any does. Keys count in their own sprite. */
export function readOrigins(
  meta: Fields,
  spans: readonly Span[],
  option: string | Origin | undefined,
  warnings: string[],
): (Origin | undefined)[] {
  const origins: (Origin | undefined)[] = [];
  const fixed = option !== undefined && typeof option !== 'string' ? checkPair('"origin"', option) : undefined;
  const slices = fixed ? [[{ frame: 0, origin: fixed }]] : originSlices(meta, option as string | undefined).map(keysOf);
  const inOrder = [...spans].sort((a, b) => a.start - b.start);
  const sprites = new Map([...new Set(inOrder.map(({ sprite }) => sprite))].map((sprite, i) => [sprite, i]));
  const oneEach = slices.length === sprites.size;
  if (!fixed && slices.length > 0 && sprites.size > 1 && !oneEach) {
    warnings.push(
      `${meta.place}: ${sprites.size} sprites share ${slices.length} origin slices, so all take the first. ` +
        'Give each sprite one slice named "origin".',
    );
  }
  for (const { sprite, start, from, length } of spans) {
    const keys = slices[oneEach ? sprites.get(sprite)! : 0] ?? [];
    for (let i = 0, key = 0; i < length; i++) {
      while (key + 1 < keys.length && keys[key + 1]!.frame <= from + i) key++;
      origins[start + i] = keys[key]?.origin;
    }
  }
  return origins;
}
