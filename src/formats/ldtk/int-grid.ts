import { show } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { numberFromText } from '../fields.ts';
import type { PlatformMark } from '../platform-names.ts';
import type { Reading } from '../reading.ts';
import { checkLevelSize, type SolidGrid } from '../solid-grid.ts';
import { deniesSolid, isSolidName, type SolidOptions } from '../solid-names.ts';
import type { LdtkLayer } from './project.ts';

interface IntGridValue {
  readonly value: number;
  /** Its own name and that of its group. Either may be empty. */
  readonly name: string;
  readonly group: string;
}

/** An IntGrid layer's values. Before LDtk 0.8 they were numbered by position. */
export function valuesOf({ definition }: LdtkLayer): IntGridValue[] {
  const groups = new Map(
    definition
      .children('intGridValuesGroups', 'group', 'identifier')
      .map((group) => [group.integer('uid'), group.text('identifier', '')]),
  );
  return definition.children('intGridValues', 'value', 'identifier').map((entry, index) => ({
    value: entry.integer('value', index + 1),
    name: entry.text('identifier', ''),
    group: groups.get(entry.integer('groupUid', 0)) ?? '',
  }));
}

/** Whether a layer's solid name covers all of its values. It doesn't when some of them are singled out as solid. */
function isWhollySolid({ name: layerName }: LdtkLayer, values: readonly IntGridValue[], rules: number): boolean {
  // In "Collisions", a value called "boundary" is one more kind of solid, and doesn't make "ground" walkable.
  const valueRules = isSolidName(layerName, 1) ? 1 : rules;
  const singledOut = values.some(({ name, group }) => isSolidName(name, valueRules) || isSolidName(group, valueRules));
  return isSolidName(layerName, rules) && !singledOut;
}

/** The solid values of an IntGrid layer, each with the rule that makes it so. */
export function solidValuesOf(layer: LdtkLayer, options: SolidOptions, rules: number): Map<number, string> {
  const values = valuesOf(layer).map((value) => (rules === 1 ? { ...value, group: '' } : value));
  const chosen = options.solidLayers.names(layer.name);
  const whole = isWhollySolid(layer, values, rules);
  const picked = (form: string | number): boolean => options.solidValues.names(form, layer.name);
  const solids = new Map<number, string>();
  for (const { value, name, group } of values) {
    const [byValue, byName, byGroup] = [value, name, group].map(picked);
    const denied = rules > 1 && (deniesSolid(name) || deniesSolid(group));
    if (byValue || byName || isSolidName(name, rules)) {
      solids.set(value, `the IntGrid value ${show(name || value)} of ${show(layer.name)}`);
    } else if (byGroup || (isSolidName(group, rules) && !denied)) {
      solids.set(value, `the IntGrid group ${show(group)} of ${show(layer.name)}`);
    } else if (chosen || (whole && !denied)) solids.set(value, `the layer ${show(layer.name)}`);
  }
  return solids;
}

/** Visits each cell that has a value, by its index. */
function forEachValue({ fields }: LdtkLayer, cells: number, visit: (cell: number, value: number) => void): void {
  if (!fields.has('intGridCsv') && fields.has('intGrid')) {
    // The form before LDtk 0.8: only the cells in use, with values from 0.
    for (const entry of fields.children('intGrid', 'cell')) {
      visit(entry.integer('coordId', undefined, 0, cells - 1), entry.integer('v', undefined, -1) + 1);
    }
    return;
  }
  const list = fields.list('intGridCsv');
  if (list.length !== cells) fields.expected('intGridCsv', `a list of ${cells} values, one for each cell`);
  list.forEach((item, cell) => {
    const value = numberFromText(item);
    if (!Number.isInteger(value)) fields.fail(`cell ${cell} of "intGridCsv" is ${show(item)}. Make it a whole number.`);
    if (value !== 0) visit(cell, value as number);
  });
}

/** Makes solid the tiles whose centres lie in the layer's solid cells, and marks those in its platforms. */
export function stampIntGrid(
  grid: SolidGrid,
  layer: LdtkLayer,
  rules: ReadonlyMap<number, string>,
  marks: ReadonlyMap<number, PlatformMark>,
  reading: Reading,
): void {
  const { fields, size, offsetX, offsetY } = layer;
  const [columns, rows] = [fields.integer('__cWid'), fields.integer('__cHei')];
  checkLevelSize(fields.place, columns, rows);
  if ([size, offsetX, offsetY].some((length) => length % grid.tileWidth !== 0)) {
    reading.warn(
      `${fields.place} doesn't line up with tiles of ${grid.tileWidth}, so its solids moved to the nearest.`,
    );
  }
  const stamps = new Map(
    [...rules].map(([value, rule]) => [value, { blocks: Blocks.Everything, rule: grid.rule(rule) }]),
  );
  const tileAt = (cell: number, offset: number, limit: number): number =>
    Math.min(limit, Math.max(0, Math.ceil((offset + cell * size) / grid.tileWidth - 0.5)));
  forEachValue(layer, columns * rows, (cell, value) => {
    const stamp = stamps.get(value);
    const mark = marks.get(value);
    if (!stamp && !mark) return;
    const x = cell % columns;
    const y = (cell - x) / columns;
    const [left, right] = [tileAt(x, offsetX, grid.width), tileAt(x + 1, offsetX, grid.width)];
    for (let row = tileAt(y, offsetY, grid.height), end = tileAt(y + 1, offsetY, grid.height); row < end; row++) {
      grid.spend(Math.max(1, right - left));
      for (let column = left; column < right; column++) {
        if (stamp) grid.mark(column, row, stamp);
        if (mark) grid.platforms.mark(column, row, mark);
      }
    }
  });
}
