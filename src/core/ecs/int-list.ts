/** A list of 32-bit integers for scratch work. It allocates only when it is longer than ever before. */
export class IntList {
  items = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) {
      const items = new Int32Array(2 * this.length);
      items.set(this.items);
      this.items = items;
    }
    this.items[this.length++] = item;
  }
}
