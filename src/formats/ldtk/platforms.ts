import { GID_MASK, tileAxes } from '../gid.ts';
import { mergeMarks, type PlatformMark, type PlatformNames, replacesSolid } from '../platform-names.ts';
import { outlineOf } from '../shapes.ts';
import type { SolidGrid } from '../solid-grid.ts';
import type { SolidOptions } from '../solid-names.ts';
import { valuesOf } from './int-grid.ts';
import type { SolidLayer } from './solids.ts';

/** The marks of an IntGrid layer's values. It takes those that are no longer solid out of `solids`. */
export function platformValuesOf(
  layer: SolidLayer,
  solids: Map<number, string>,
  { platforms: names, solidValues }: SolidOptions,
): Map<number, PlatformMark> {
  const marks = new Map<number, PlatformMark>();
  const hasWalls = solids.size > 0;
  for (const { value, name, group } of valuesOf(layer)) {
    const [byGroup, byName] = [group, name].map((each) => names.of(each, layer.name, hasWalls && !solids.has(value)));
    const mark = names.chosen(value, layer.name) ?? byName ?? byGroup ?? names.of(layer.name);
    const keptSolid = [value, name, group].some((form) => solidValues.names(form, layer.name));
    if (!mark || (keptSolid && !mark.chosen && replacesSolid(mark))) continue;
    marks.set(value, mark);
    if (replacesSolid(mark)) solids.delete(value);
  }
  return marks;
}

/** Marks the tiles that have an enum tag such as "Ladder", and the entities of such a name. */
export function markPlatformArt(grid: SolidGrid, layer: SolidLayer, names: PlatformNames, isIntGrid: boolean): void {
  const { tileset } = layer;
  const tags = layer.tags.flatMap(([tag, ids]) => (names.of(tag) ? [{ ids, mark: names.of(tag) }] : []));
  const whole = isIntGrid ? undefined : names.of(layer.name);
  for (const tile of tileset ? layer.tiles : []) {
    const id = (tile.gid & GID_MASK) - tileset!.firstGid;
    const tagged = tags.filter(({ ids }) => ids.has(id)).map(({ mark }) => mark);
    // A bare number in the option is an IntGrid value.
    const mark = mergeMarks(whole, ...tagged, names.chosen(`${tileset!.name}:${id}`));
    if (!mark) continue;
    const slope = mark.slope && tileAxes(tile.gid, false)[0] < 0 ? { slope: [...mark.slope].reverse() } : {};
    grid.platforms.addShape(outlineOf({ ...tile, shape: 'rectangle', closed: false }, 1), true, { ...mark, ...slope });
  }
  for (const object of layer.objects) {
    const mark = names.of(object.className);
    if (mark) grid.platforms.addShape(outlineOf({ ...object, shape: 'rectangle', route: undefined }, 1), true, mark);
  }
}
