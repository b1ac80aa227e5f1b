import { BucketQueue } from './bucket-queue.ts';

/** Keys of the queue in a tile's length. */
export const KEYS_PER_TILE = 4;

// A node's flags.
export const WAITING = 1;
export const BY_GOAL = 2;

/** The length of grid steps over (x, y) tiles that are 1 by `tall`, where each diagonal adds `saving`. */
export function gridLength(x: number, y: number, tall: number, saving: number): number {
  const across = Math.abs(x);
  const down = Math.abs(y);
  // The lesser of the two, without a branch to mispredict.
  return across + down * tall + (across + down - Math.abs(across - down)) * 0.5 * saving;
}

/**
 * What A* knows of each node. The queue orders nodes only to the nearest key, so a node may be
 * expanded again, and a search goes on until no key is left that could beat the best way.
 */
export class OpenList {
  readonly queue = new BucketQueue();
  cost = new Float64Array(0);
  parents = new Int32Array(0);
  flags = new Uint8Array(0);
  /** The nodes to clear for the next search. Each may be listed twice. */
  touched = new Int32Array(0);
  touchedCount = 0;
  expanded = 0;

  reset(nodes: number): void {
    if (this.cost.length < nodes) {
      const room = nodes + (nodes >> 3);
      this.cost = new Float64Array(room).fill(Infinity);
      this.parents = new Int32Array(room);
      this.flags = new Uint8Array(room);
      this.touched = new Int32Array(2 * room);
    }
    for (let i = 0; i < this.touchedCount; i++) {
      this.cost[this.touched[i]!] = Infinity;
      this.flags[this.touched[i]!] = 0;
    }
    this.expanded = this.touchedCount = 0;
    this.queue.reset();
  }

  /** Queues a node whose way has got shorter. The caller then writes `cost`. */
  reach(node: number, parent: number, key: number): void {
    if (this.cost[node] === Infinity) this.touched[this.touchedCount++] = node;
    this.parents[node] = parent;
    this.flags[node]! |= WAITING;
    this.queue.push(node, key);
  }

  /** The next node that has not been expanded since its way last got shorter, or -1. */
  next(): number {
    for (;;) {
      const node = this.queue.pop();
      if (node < 0) return node;
      if (!(this.flags[node]! & WAITING)) continue;
      this.flags[node]! ^= WAITING;
      this.expanded++;
      return node;
    }
  }
}
