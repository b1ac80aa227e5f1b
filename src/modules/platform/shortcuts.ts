import { FARTHEST, type Simulation } from '../../core/bodies/index.ts';
import type { Table } from '../../core/ecs/index.ts';
import type { Shortcut } from './graph/graph.ts';
import { MOST } from './legs.ts';

const SHORTCUTS = { fromX: 'f32', fromY: 'f32', toX: 'f32', toY: 'f32', height: 'f32' } as const;
const FIELDS = Object.keys(SHORTCUTS) as (keyof Shortcut)[];
const PLACE = [-FARTHEST, FARTHEST] as const;

/** The springs and teleporters that a game has added to one world's paths. */
export class Shortcuts {
  readonly #table: Table<typeof SHORTCUTS>;
  #list: readonly Shortcut[] = [];

  constructor({ ecs }: Simulation) {
    const ranges = { fromX: PLACE, fromY: PLACE, toX: PLACE, toY: PLACE, height: [0, MOST] } as const;
    this.#table = ecs.table('foecraft:Platform links', SHORTCUTS, { ranges });
  }

  /** It is the same list for as long as they are the same. */
  get list(): readonly Shortcut[] {
    const table = this.#table;
    let same = table.count === this.#list.length;
    for (let row = 0; same && row < table.count; row++) same = this.#holds(row, this.#list[row]!);
    if (!same) this.#list = Array.from({ length: table.count }, (_, row) => table.read(row));
    return this.#list;
  }

  /** It may grow the arena. */
  add(shortcut: Shortcut): void {
    this.remove(shortcut);
    this.#table.write(this.#table.add(), shortcut);
  }

  remove(shortcut: Shortcut): void {
    const table = this.#table;
    for (let row = table.count - 1; row >= 0; row--) {
      if (!this.#holds(row, shortcut)) continue;
      table.copyWithin(row, row + 1, table.count);
      table.resize(table.count - 1);
    }
  }

  #holds(row: number, shortcut: Shortcut): boolean {
    for (const field of FIELDS) if (this.#table.fields[field][row] !== Math.fround(shortcut[field])) return false;
    return true;
  }
}
