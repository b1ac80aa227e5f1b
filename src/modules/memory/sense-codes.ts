import type { Ecs, Table } from '../../core/ecs/index.ts';
import { FoecraftError, hashText, show } from '../../core/math/index.ts';
import type { Sense } from './memory.ts';
import { SENSES } from './memory.ts';

/** A record holds its sense in one byte. */
const MOST_CUSTOM = 256 - SENSES.length;

/**
 * The codes by which records name their senses. A custom sense gets the next code when it is first reported, and that
 * is state, so a save still opens in a world with other senses.
 */
export class SenseCodes {
  /** How explanations say that an agent sensed something, by custom sense. */
  readonly verbs = new Map<string, string>();
  /** Row `code - SENSES.length` holds the hash of that sense's name. */
  readonly #table: Table<{ id: 'i32' }>;
  readonly #names = new Map<number, string>();
  readonly #ids = new Map<string, number>();

  constructor(ecs: Ecs) {
    this.#table = ecs.table('foecraft:Senses', { id: 'i32' }, { maxRows: MOST_CUSTOM });
    // A sense may be reported from inside an action, where the arena must not grow.
    this.#table.reserve(MOST_CUSTOM);
  }

  define(name: string, verb: string): void {
    const id = hashText(name) | 0;
    const other = this.#names.get(id);
    if (other !== undefined)
      throw new FoecraftError(`The senses ${show(other)} and ${show(name)} hash alike. Rename one.`);
    this.#names.set(id, name);
    this.#ids.set(name, id);
    this.verbs.set(name, verb);
  }

  codeOf(name: string): number {
    const id = this.#ids.get(name);
    if (id === undefined) return SENSES.indexOf(name as Sense);
    const table = this.#table;
    let row = 0;
    while (row < table.count && table.fields.id[row] !== id) row++;
    if (row === MOST_CUSTOM) throw new FoecraftError(`A world may use ${MOST_CUSTOM} senses of its own. Define fewer.`);
    if (row === table.count) table.fields.id[table.add()] = id;
    return SENSES.length + row;
  }

  /** 'unknown' for a sense that a save holds and this world lacks. */
  nameOf(code: number): Sense {
    return SENSES[code] ?? ((this.#names.get(this.#table.fields.id[code - SENSES.length]!) ?? 'unknown') as Sense);
  }
}
