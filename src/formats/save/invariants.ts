import type { Simulation } from '../../core/bodies/index.ts';
import { checkValue, slotOf, type Table } from '../../core/ecs/index.ts';
import { checkInteger, checkNumber, FoecraftError } from '../../core/math/index.ts';
import { Blocks, checkCost, OWN_SHAPES } from '../../core/space/index.ts';
import { damaged } from './envelope.ts';

/** Leaves room to count on for ever without losing whole numbers. */
export const LAST_TICK = 1e15;

type Row = Record<string, number>;

/** Checks a row, and returns the key by which the table is sorted, if it is. */
type RowCheck = (row: Row, sim: Simulation) => number | undefined;

/** What systems assume of their tables, beyond the types of the fields. */
const ROW_CHECKS: Readonly<Record<string, RowCheck>> = {
  Globals({ tick, scaleFactor }) {
    checkInteger('the tick', tick, 0, LAST_TICK);
    checkNumber('the scale factor', scaleFactor, 0);
    return undefined;
  },
  'Tile edits'({ column, row, blocks, cost }, { level }) {
    checkInteger('the column', column, 0, level.width - 1);
    checkInteger('the row', row, 0, level.height - 1);
    checkInteger('"blocks"', level.geometry ? blocks! & ~OWN_SHAPES : blocks, 0, Blocks.Everything);
    if (cost !== Math.fround(0.01)) checkCost('the cost', cost);
    return level.cellIndex(column!, row!);
  },
  Sightings({ observer, target }, { ecs }) {
    const last = ecs.entities.count - 1;
    const seen = checkInteger("the target's slot", slotOf(target!), 0, last);
    return checkInteger("the observer's slot", slotOf(observer!), 0, last) * (last + 1) + seen;
  },
  Tuning({ component, field, value }, { ecs }) {
    const type = ecs.stores.find(({ table }) => table.name === String(component))?.type;
    const name = String(field);
    if (type && Object.hasOwn(type.schema, name)) {
      checkValue(`the tuned ${name}`, type.schema[name]!, value, type.options.ranges?.[name]);
    }
    return undefined;
  },
};

/** Refuses a table that no world could have held. */
export function checkTable(place: string, table: Table, sim: Simulation): void {
  const check = ROW_CHECKS[table.name];
  for (let row = 0, last = -1; check && row < table.count; row++) {
    let key: number | undefined;
    try {
      key = check(table.read(row) as Row, sim);
    } catch (error) {
      throw error instanceof FoecraftError ? damaged(`${place}, row ${row}`, error.message.slice(0, -1)) : error;
    }
    if (key === undefined) continue;
    if (key <= last) throw damaged(`${place}, row ${row}`, 'the rows are out of order');
    last = key;
  }
}
