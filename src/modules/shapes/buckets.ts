import { IntList } from '../../core/ecs/index.ts';

/** Lists of whole numbers by key, packed into one array: those of `key` run from `starts[key]` to `starts[key + 1]`. */
export class Buckets {
  readonly starts: Int32Array;
  readonly items: Int32Array;

  /** `list` calls `add` for each item. Items keep their order. */
  constructor(keys: number, list: (add: (key: number, item: number) => void) => void) {
    const pairs = new IntList();
    const starts = new Int32Array(keys + 2);
    list((key, item) => {
      pairs.push(key);
      pairs.push(item);
      starts[key + 2]!++;
    });
    for (let key = 2; key < starts.length; key++) starts[key]! += starts[key - 1]!;
    this.starts = starts;
    this.items = new Int32Array(pairs.length / 2);
    for (let i = 0; i < pairs.length; i += 2) this.items[starts[pairs.items[i]! + 1]!++] = pairs.items[i + 1]!;
  }
}
