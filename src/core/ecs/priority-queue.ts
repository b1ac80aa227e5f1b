/** A binary heap of whole numbers, the least key first. Set `key` before `push`; `pop` leaves the item's key there. */
export class PriorityQueue {
  key = 0;
  size = 0;
  #keys = new Float64Array(256);
  #items = new Int32Array(256);

  push(item: number): void {
    if (this.size === this.#keys.length) this.#grow();
    const { key } = this;
    const keys = this.#keys;
    const items = this.#items;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent]! > key; at = parent, parent = (at - 1) >> 1) {
      keys[at] = keys[parent]!;
      items[at] = items[parent]!;
    }
    keys[at] = key;
    items[at] = item;
  }

  pop(): number {
    const keys = this.#keys;
    const items = this.#items;
    const top = items[0]!;
    const size = --this.size;
    const key = keys[size]!;
    this.key = keys[0]!;
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      child += +(keys[child + 1]! < keys[child]!);
      if (keys[child]! >= key) break;
      keys[at] = keys[child]!;
      items[at] = items[child]!;
    }
    keys[at] = key;
    items[at] = items[size]!;
    return top;
  }

  #grow(): void {
    const [keys, items] = [new Float64Array(2 * this.size), new Int32Array(2 * this.size)];
    keys.set(this.#keys);
    items.set(this.#items);
    this.#keys = keys;
    this.#items = items;
  }
}
