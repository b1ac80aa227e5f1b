import type { Table } from '../../core/ecs/index.ts';
import { FoecraftError } from '../../core/math/index.ts';
import { damaged } from './envelope.ts';

/** Refuses a table that no world could have held. */
export function checkTable(place: string, table: Table): void {
  const { check } = table.options;
  for (let row = 0, last = -1; check && row < table.count; row++) {
    let key: number | undefined;
    try {
      key = check(table.read(row));
    } catch (error) {
      throw error instanceof FoecraftError ? damaged(`${place}, row ${row}`, error.message.slice(0, -1)) : error;
    }
    if (key === undefined) continue;
    if (key <= last) throw damaged(`${place}, row ${row}`, 'the rows are out of order');
    last = key;
  }
}
