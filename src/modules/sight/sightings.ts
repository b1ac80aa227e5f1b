import type { Simulation } from '../../core/bodies/index.ts';
import { type Entity, EVENT, IntList, type Store, slotOf, type Table } from '../../core/ecs/index.ts';
import { checkInteger } from '../../core/math/index.ts';

const PAIRS = { observer: 'entity', target: 'entity' } as const;

/** Who sees whom. It raises `spotted` and `lost` as pairs come and go, in order of observer and then target. */
export class Sightings {
  /** Sorted by the observer's slot, then the target's. Either may have been removed since the last look. */
  readonly table: Table<typeof PAIRS>;
  readonly #sim: Simulation;
  /** The slots of this tick's pairs, in the table's order. */
  readonly #fresh = new IntList();
  /** The handles of the table being built. */
  #merged = new Float64Array(64);
  #mergedLength = 0;
  #cursor = 0;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.table = sim.ecs.table('Sightings', PAIRS, {
      check({ observer, target }) {
        const last = sim.ecs.entities.count - 1;
        const seen = checkInteger("the target's slot", slotOf(target), 0, last);
        return checkInteger("the observer's slot", slotOf(observer), 0, last) * (last + 1) + seen;
      },
    });
  }

  /** The first row whose observer has this slot or a later one. */
  firstRow(slot: number): number {
    const { observer } = this.table.fields;
    let row = 0;
    for (let end = this.table.count; row < end; ) {
      const middle = (row + end) >> 1;
      if (slotOf(observer[middle]!) < slot) row = middle + 1;
      else end = middle;
    }
    return row;
  }

  /** The living entities that an observer saw at its last look. */
  seenBy(slot: number): Entity[] {
    const { ecs } = this.#sim;
    const { observer, target } = this.table.fields;
    const seen: Entity[] = [];
    for (let row = this.firstRow(slot); observer[row] === ecs.handleAt(slot); row++) {
      if (ecs.isAlive(target[row]!)) seen.push(target[row]!);
    }
    return seen;
  }

  /** Whether one slot's entity saw another's at its last look. */
  sees(slot: number, other: number): boolean {
    return this.#listed(this.firstRow(slot), slot, other);
  }

  begin(): void {
    this.#fresh.length = this.#cursor = 0;
  }

  /** The same as `sees`, but faster between `begin` and `end`, where observers come in slot order. */
  saw(slot: number, other: number): boolean {
    const { observer } = this.table.fields;
    while (this.#cursor < this.table.count && slotOf(observer[this.#cursor]!) < slot) this.#cursor++;
    return this.#listed(this.#cursor, slot, other);
  }

  /** Observers must come in slot order; their targets may come in any. */
  add(observer: number, target: number): void {
    const fresh = this.#fresh;
    fresh.push(observer);
    fresh.push(target);
    const { items } = fresh;
    let at = fresh.length - 1;
    for (; at > 1 && items[at - 3] === observer && items[at - 2]! > target; at -= 2) items[at] = items[at - 2]!;
    items[at] = target;
  }

  /** Replaces the pairs of those who looked with the ones added. It may grow the arena. */
  end(eyes: { readonly store: Store; looksNow(slot: number): boolean }): void {
    const { ecs } = this.#sim;
    const { observer, target } = this.table.fields;
    const { items, length } = this.#fresh;
    const most = 2 * this.table.count + length;
    if (this.#merged.length < most) this.#merged = new Float64Array(2 * most);
    this.#mergedLength = 0;
    let at = 0;
    for (let row = 0; row < this.table.count; row++) {
      if (!ecs.isAlive(observer[row]!)) continue;
      const slot = slotOf(observer[row]!);
      const other = slotOf(target[row]!);
      for (; at < length && (items[at]! < slot || (items[at] === slot && items[at + 1]! < other)); at += 2)
        this.#spot(at);
      const living = ecs.isAlive(target[row]!);
      const again = living && at < length && items[at] === slot && items[at + 1] === other;
      if (again) at += 2;
      if (again || (living && eyes.store.has(slot) && !eyes.looksNow(slot))) {
        this.#keep(slot, other);
      } else {
        const event = this.#sim.emit('lost', slot);
        this.#sim.events.numbers[event + EVENT.target] = target[row]!;
      }
    }
    for (; at < length; at += 2) this.#spot(at);
    this.table.resize(this.#mergedLength >> 1);
    const { fields, count } = this.table;
    for (let row = 0; row < count; row++) {
      fields.observer[row] = this.#merged[2 * row]!;
      fields.target[row] = this.#merged[2 * row + 1]!;
    }
  }

  #listed(firstRow: number, slot: number, other: number): boolean {
    const { handle } = this.#sim.ecs.entities.fields;
    const { observer, target } = this.table.fields;
    for (let row = firstRow; row < this.table.count && observer[row] === handle[slot]; row++) {
      if (target[row] === handle[other]) return true;
    }
    return false;
  }

  #spot(at: number): void {
    const { items } = this.#fresh;
    this.#sim.emit('spotted', items[at]!, items[at + 1]!);
    this.#keep(items[at]!, items[at + 1]!);
  }

  #keep(slot: number, other: number): void {
    const { handle } = this.#sim.ecs.entities.fields;
    this.#merged[this.#mergedLength++] = handle[slot]!;
    this.#merged[this.#mergedLength++] = handle[other]!;
  }
}
