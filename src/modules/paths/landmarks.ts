import { IntList } from '../../core/ecs/index.ts';
import { BucketQueue } from './bucket-queue.ts';
import { columnOf, rowOf } from './corner-graph.ts';
import type { LinkTable } from './link-table.ts';

/** Where the landmarks lie round the level's edge, as x, y pairs in quarters of its size. The corners come first. */
const ANCHORS = [0, 0, 4, 0, 4, 4, 0, 4, 2, 0, 4, 2, 2, 4, 0, 2, 1, 0, 4, 1, 3, 4, 0, 3, 3, 0, 4, 3, 1, 4, 0, 1];
const COUNT = 16;
/** How many of them one search asks. */
const ASKED = 4;

/** Distances are whole numbers, 2^10 to a tile. Links are rounded down, so that no bound is too high. */
const SHIFT = 10;
const SCALE = 1 << SHIFT;
const UNREACHED = 1 << 29;
const scaled = (length: number): number => Math.min(length * SCALE, UNREACHED) | 0;

/** A graph with more nodes has no landmarks, which take 64 bytes a node. */
const MOST_NODES = 1 << 21;
/** Before a search, a landmark with at most this many pending nodes gets this many expansions to repair them. */
const FEW_PENDING = 64;
const QUICK_REPAIR = 96;
/** A landmark is built again once searches have expanded this many times the graph's nodes since the last edit. */
const STALE_AFTER = 8;

/**
 * The ALT heuristic: distances of all nodes from a few far places. Two nodes are at least as far apart as their
 * distances differ, which sees detours that a straight line does not.
 *
 * That bound needs only that the distances at the ends of each link differ by no more than its length. So an edit
 * that makes paths longer needs no repair, and one that makes them shorter lowers the distances behind it. Building
 * and repairing are the same search, done a slice at a time; a landmark is not asked while its search is under way.
 */
export class Landmarks {
  readonly #table: LinkTable;
  /** For each node, a number a landmark. */
  #distances = new Int32Array(0);
  /** How many landmarks have been started. */
  #started = 0;
  /** For each landmark, the nodes that may have a link to one whose distance is too high. */
  readonly #pending = Array.from({ length: COUNT }, () => new IntList());
  readonly #queue = new BucketQueue();
  /** How many landmarks date from before an edit, the next to be built again, and the work of searches since. */
  #stale = 0;
  #oldest = 0;
  #workSinceEdit = 0;

  /** The landmarks that `bound` asks, the best first, and the bound that each gave at the start. */
  readonly #asked = new Int32Array(COUNT);
  readonly #startBounds = new Int32Array(COUNT);
  /** For each landmark, the distances that bound the goal's from a node nearer to it and from one farther. */
  readonly #near = new Int32Array(COUNT);
  readonly #far = new Int32Array(COUNT);
  #askedCount = 0;

  constructor(table: LinkTable) {
    this.#table = table;
  }

  get affordable(): boolean {
    return this.#table.graph.nodeCount <= MOST_NODES;
  }

  /** The share of the landmarks that has been started. */
  get progress(): number {
    return this.#started / COUNT;
  }

  clear(): void {
    this.#started = this.#stale = 0;
    for (const pending of this.#pending) pending.length = 0;
  }

  /** Finds the landmarks that the changed links of these nodes contradict. */
  invalidate(nodes: IntList): void {
    if (this.#started === 0) return;
    const table = this.#table;
    this.#stale = this.#started;
    this.#workSinceEdit = 0;
    this.#reserve();
    const distances = this.#distances;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes.items[at]!;
      const end = table.link(node);
      let contradicted = 0;
      for (let i = table.spans[2 * node]!; i < end; i++) {
        const length = scaled(table.lengths[i]!);
        const next = COUNT * table.links[i]!;
        for (let mark = 0; mark < COUNT; mark++) {
          contradicted |= ((distances[COUNT * node + mark]! + length - distances[next + mark]!) >>> 31) << mark;
        }
      }
      for (let mark = 0; mark < COUNT; mark++) if (contradicted & (1 << mark)) this.#pending[mark]!.push(node);
    }
    // Edits with no search between them must not pile up without end.
    if (this.#pending.some(({ length }) => length > table.graph.nodeCount)) this.clear();
  }

  /** Makes the repairs that take little, as most do. */
  repair(): void {
    for (let mark = 0; mark < this.#started; mark++) {
      const { length } = this.#pending[mark]!;
      if (length > 0 && length <= FEW_PENDING) this.#spread(mark, QUICK_REPAIR);
    }
  }

  /** Counts a search's work toward building again the landmarks that edits may have weakened. */
  noteSearch(expanded: number): void {
    this.#workSinceEdit += expanded;
  }

  /** Whether all landmarks have been started, so that what remains to do is upkeep. */
  get built(): boolean {
    return this.#started === COUNT;
  }

  /** Repairs and builds for about `budget` expansions, and tells whether there may be more to do. */
  advance(budget: number): boolean {
    const { nodeCount } = this.#table.graph;
    for (let left = budget; left > 0; ) {
      let next = -1;
      for (let mark = 0; mark < this.#started; mark++) {
        const { length } = this.#pending[mark]!;
        if (length > 0 && (next < 0 || length < this.#pending[next]!.length)) next = mark;
      }
      if (next >= 0) {
        left -= this.#spread(next, left);
        continue;
      }
      if (!this.affordable) return false;
      if (this.#started < COUNT) this.#start(this.#started++);
      else if (this.#stale > 0 && this.#workSinceEdit > STALE_AFTER * nodeCount) {
        this.#stale--;
        this.#workSinceEdit -= nodeCount;
        this.#start(this.#oldest);
        this.#oldest = (this.#oldest + 1) % COUNT;
      } else return false;
      left -= nodeCount >> 4;
    }
    return true;
  }

  /** Takes the goal's links, which lie in the table from `first` up to `end`. */
  setGoal(first: number, end: number): void {
    const { links, lengths } = this.#table;
    for (let mark = 0; mark < this.#started; mark++) {
      let near = UNREACHED;
      let far = -UNREACHED;
      for (let i = first; i < end; i++) {
        const distance = this.#distances[COUNT * links[i]! + mark]!;
        near = Math.min(near, distance + scaled(lengths[i]!));
        far = Math.max(far, distance - scaled(lengths[i]!));
      }
      this.#near[mark] = near;
      this.#far[mark] = far;
    }
  }

  /** Picks the landmarks that say most about `node`, as asking all costs more than it saves. False if none is ready. */
  choose(node: number): boolean {
    const asked = this.#asked;
    const bounds = this.#startBounds;
    let count = 0;
    for (let mark = 0; mark < this.#started; mark++) {
      if (this.#pending[mark]!.length > 0) continue;
      const distance = this.#distances[COUNT * node + mark]!;
      const bound = Math.max(this.#near[mark]! - distance, distance - this.#far[mark]!);
      let at = count++;
      for (; at > 0 && bounds[at - 1]! < bound; at--) {
        asked[at] = asked[at - 1]!;
        bounds[at] = bounds[at - 1]!;
      }
      asked[at] = mark;
      bounds[at] = bound;
    }
    this.#askedCount = Math.min(count, ASKED);
    return count > 0;
  }

  /** The least that the path from a node to the goal can cost. */
  bound(node: number): number {
    let least = 0;
    for (let i = 0; i < this.#askedCount; i++) {
      const mark = this.#asked[i]!;
      const distance = this.#distances[COUNT * node + mark]!;
      least = greater(least, greater(this.#near[mark]! - distance, distance - this.#far[mark]!));
    }
    return least / SCALE;
  }

  /** Makes room for every node, and for an eighth more, so that edits seldom have to copy the array. */
  #reserve(): void {
    const { nodeCount } = this.#table.graph;
    const old = this.#distances;
    if (old.length >= COUNT * nodeCount) return;
    this.#distances = new Int32Array(COUNT * (nodeCount + (nodeCount >> 3) + 16)).fill(UNREACHED, old.length);
    this.#distances.set(old);
  }

  /** Starts a landmark's search from the node of each region that is nearest to its anchor. */
  #start(mark: number): void {
    const { graph } = this.#table;
    const { places, nodeCount, regions, level } = graph;
    this.#reserve();
    const distances = this.#distances;
    if (this.#started === 1) distances.fill(UNREACHED);
    else if (this.built) for (let at = mark; at < distances.length; at += COUNT) distances[at] = UNREACHED;
    const away = (node: number): number =>
      Math.abs(4 * columnOf(places[node]!) - ANCHORS[2 * mark]! * level.width) +
      Math.abs(4 * rowOf(places[node]!) - ANCHORS[2 * mark + 1]! * level.height);
    const nearest = new Int32Array(regions.partLimit);
    for (let node = 1; node < nodeCount; node++) {
      if (!graph.isLive(node)) continue;
      const region = regions.regionOf(graph.cellOf(node));
      if (!nearest[region] || away(node) < away(nearest[region]!)) nearest[region] = node;
    }
    for (const node of nearest) {
      if (!node) continue;
      distances[COUNT * node + mark] = 0;
      this.#pending[mark]!.push(node);
    }
  }

  /** Dijkstra's search from a landmark's pending nodes, for at most `budget` expansions. It returns how many it made. */
  #spread(mark: number, budget: number): number {
    const table = this.#table;
    const { spans } = table;
    const distances = this.#distances;
    const pending = this.#pending[mark]!;
    const queue = this.#queue;
    queue.reset();
    queue.key = UNREACHED;
    for (let i = 0; i < pending.length; i++) {
      queue.key = Math.min(queue.key, distances[COUNT * pending.items[i]! + mark]! >> SHIFT);
    }
    for (let i = 0; i < pending.length; i++) {
      const distance = distances[COUNT * pending.items[i]! + mark]!;
      if (distance < UNREACHED) queue.push(pending.items[i]!, distance >> SHIFT);
    }
    pending.length = 0;
    let expanded = 0;
    for (let node = queue.pop(); node >= 0; node = queue.pop()) {
      const distance = distances[COUNT * node + mark]!;
      // It was queued again with a lower key, and that entry has had its turn.
      if (distance >> SHIFT < queue.key) continue;
      if (expanded >= budget) {
        pending.push(node);
        continue;
      }
      expanded++;
      const end = spans[2 * node + 1] || table.link(node);
      const { links, lengths } = table;
      for (let i = spans[2 * node]!; i < end; i++) {
        const total = distance + scaled(lengths[i]!);
        if (total >= distances[COUNT * links[i]! + mark]!) continue;
        distances[COUNT * links[i]! + mark] = total;
        queue.push(links[i]!, total >> SHIFT);
      }
    }
    return expanded;
  }
}

/** The greater of two integers whose difference fits 32 bits, without a branch to mispredict. */
function greater(a: number, b: number): number {
  const gap = (a - b) | 0;
  return (a - (gap & (gap >> 31))) | 0;
}
