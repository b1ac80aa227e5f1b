import type { Simulation } from '../../core/bodies/index.ts';
import { type Entity, EVENT, IntList, MAX_CAPACITY, type Store, slotOf, type Table } from '../../core/ecs/index.ts';
import { checkInteger } from '../../core/math/index.ts';

const PAIRS = { observer: 'entity', target: 'entity' } as const;

/** Who sees whom. It raises `spotted` and `lost` as pairs come and go, in order of observer and then target. */
export class Sightings {
  /** Sorted by the observer's slot, then the target's. Either may have been removed since the last look. */
  readonly table: Table<typeof PAIRS>;
  /** The slots of the pairs that were seen by those who looked in this tick, in the table's order. */
  readonly fresh = new IntList();
  readonly #sim: Simulation;
  /** The handles of the table being built. */
  #observers = new Float64Array(0);
  #targets = new Float64Array(0);
  #cursor = 0;
  /** By slot: where its rows began when it last had any. It is checked before it is used. */
  #firstRows = new Int32Array(0);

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
    const { count } = this.table;
    const hint = slot < this.#firstRows.length ? this.#firstRows[slot]! : 0;
    if (hint < count && slotOf(observer[hint]!) >= slot && (hint === 0 || slotOf(observer[hint - 1]!) < slot))
      return hint;
    let row = 0;
    for (let end = count; row < end; ) {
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
    this.fresh.length = this.#cursor = 0;
  }

  /** The same as `sees`, but faster. From one `begin` to the next, observers must come in slot order. */
  saw(slot: number, other: number): boolean {
    const { fields, count } = this.table;
    let row = this.#cursor;
    while (row < count && slotOf(fields.observer[row]!) < slot) row++;
    this.#cursor = row;
    return this.#listed(row, slot, other);
  }

  /** Observers must come in slot order; their targets may come in any. */
  add(observer: number, target: number): void {
    const fresh = this.fresh;
    fresh.push(observer);
    fresh.push(target);
    const { items } = fresh;
    let at = fresh.length - 1;
    for (; at > 1 && items[at - 3] === observer && items[at - 2]! > target; at -= 2) items[at] = items[at - 2]!;
    items[at] = target;
  }

  /** Replaces the pairs of those who looked with the ones added. It may grow the arena. */
  end(eyes: { readonly store: Store; looksNow(slot: number): boolean }): void {
    const { handle } = this.#sim.ecs.entities.fields;
    const { observer, target } = this.table.fields;
    const { count } = this.table;
    const { items, length } = this.fresh;
    const most = count + (length >> 1);
    if (this.#observers.length < most) {
      this.#observers = new Float64Array(2 * most);
      this.#targets = new Float64Array(2 * most);
    }
    const observers = this.#observers;
    const targets = this.#targets;
    if (this.#firstRows.length < handle.length) this.#firstRows = new Int32Array(handle.length);
    const firstRows = this.#firstRows;
    let kept = 0;
    for (let row = 0, at = 0; row < count || at < length; ) {
      const listed = row < count ? slotOf(observer[row]!) : MAX_CAPACITY;
      if (row < count && !(observer[row]! > 0 && handle[listed] === observer[row])) {
        row++;
        continue;
      }
      const slot = at < length ? Math.min(listed, items[at]!) : listed;
      const seer = handle[slot]!;
      const remembers = eyes.store.has(slot) && !eyes.looksNow(slot);
      const first = kept;
      for (; row < count && observer[row] === seer; row++) {
        const other = slotOf(target[row]!);
        for (; at < length && items[at] === slot && items[at + 1]! < other; at += 2) this.#spot(at, kept++);
        const living = target[row]! > 0 && handle[other] === target[row];
        const again = living && at < length && items[at] === slot && items[at + 1] === other;
        if (again) at += 2;
        if (again || (living && remembers)) targets[kept++] = target[row]!;
        else this.#lose(slot, row);
      }
      for (; at < length && items[at] === slot; at += 2) this.#spot(at, kept++);
      for (let i = first; i < kept; i++) observers[i] = seer;
      firstRows[slot] = first;
    }
    this.table.resize(kept);
    this.table.fields.observer.set(observers.subarray(0, kept));
    this.table.fields.target.set(targets.subarray(0, kept));
  }

  /** Gives the fresh pair at a place its row in the table being built. */
  #spot(at: number, row: number): void {
    const { items } = this.fresh;
    this.#sim.emit('spotted', items[at]!, items[at + 1]!);
    this.#targets[row] = this.#sim.ecs.handleAt(items[at + 1]!);
  }

  #lose(slot: number, row: number): void {
    const event = this.#sim.emit('lost', slot);
    this.#sim.events.numbers[event + EVENT.target] = this.table.fields.target[row]!;
  }

  #listed(firstRow: number, slot: number, other: number): boolean {
    const { handle } = this.#sim.ecs.entities.fields;
    const { observer, target } = this.table.fields;
    const { count } = this.table;
    const seer = handle[slot];
    const seen = handle[other];
    for (let row = firstRow; row < count && observer[row] === seer; row++) if (target[row] === seen) return true;
    return false;
  }
}
