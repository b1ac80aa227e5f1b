import { IntList } from '../../core/ecs/index.ts';
import { BucketQueue } from './bucket-queue.ts';
import { columnOf, rowOf } from './corner-graph.ts';
import { type LinkTable, targetOf } from './link-table.ts';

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
  /** For each landmark, a row of `#rowLength` numbers: one a node, and some spare. */
  #distances = new Int32Array(0);
  #rowLength = 0;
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
  /** For each of the asked, where its row begins, and its two bounds. */
  readonly #probes = new Int32Array(3 * ASKED);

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
      const { links, lengths, spans } = table;
      for (let mark = 0, row = 0; mark < this.#started; mark++, row += this.#rowLength) {
        let i = spans[2 * node]!;
        while (i < end && distances[row + node]! + scaled(lengths[i + 1]!) >= distances[row + targetOf(links[i]!)]!)
          i += 2;
        if (i < end) this.#pending[mark]!.push(node);
      }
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
      for (let i = first; i < end; i += 2) {
        const distance = this.#distances[mark * this.#rowLength + targetOf(links[i]!)]!;
        near = Math.min(near, distance + scaled(lengths[i + 1]!));
        far = Math.max(far, distance - scaled(lengths[i + 1]!));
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
      const distance = this.#distances[mark * this.#rowLength + node]!;
      const bound = Math.max(this.#near[mark]! - distance, distance - this.#far[mark]!);
      let at = count++;
      for (; at > 0 && bounds[at - 1]! < bound; at--) {
        asked[at] = asked[at - 1]!;
        bounds[at] = bounds[at - 1]!;
      }
      asked[at] = mark;
      bounds[at] = bound;
    }
    for (let i = 0; i < ASKED && count > 0; i++) {
      const mark = asked[i % count]!;
      this.#probes[3 * i] = mark * this.#rowLength;
      this.#probes[3 * i + 1] = this.#near[mark]!;
      this.#probes[3 * i + 2] = this.#far[mark]!;
    }
    return count > 0;
  }

  /** The least that the path from a node to the goal can cost. */
  bound(node: number): number {
    const probes = this.#probes;
    const distances = this.#distances;
    let least = 0;
    for (let at = 0; at < 3 * ASKED; at += 3) {
      const distance = distances[probes[at]! + node]!;
      least = greater(least, greater(probes[at + 1]! - distance, distance - probes[at + 2]!));
    }
    return least / SCALE;
  }

  /** Makes room for every node, and for an eighth more, so that edits seldom have to copy the array. */
  #reserve(): void {
    const { nodeCount } = this.#table.graph;
    const old = this.#distances;
    const oldLength = this.#rowLength;
    if (oldLength >= nodeCount) return;
    const length = nodeCount + (nodeCount >> 3) + 16;
    this.#distances = new Int32Array(COUNT * length);
    this.#rowLength = length;
    for (let mark = 0; mark < this.#started; mark++) {
      const row = this.#row(mark);
      row.set(old.subarray(mark * oldLength, (mark + 1) * oldLength));
      row.fill(UNREACHED, oldLength);
    }
  }

  #row(mark: number): Int32Array {
    return this.#distances.subarray(mark * this.#rowLength, (mark + 1) * this.#rowLength);
  }

  /** Starts a landmark's search from the node of each region that is nearest to its anchor. */
  #start(mark: number): void {
    const { graph } = this.#table;
    const { places, nodeCount, regions, level } = graph;
    this.#reserve();
    const distances = this.#row(mark).fill(UNREACHED);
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
      distances[node] = 0;
      this.#pending[mark]!.push(node);
    }
  }

  /** Dijkstra's search from a landmark's pending nodes, for at most `budget` expansions. It returns how many it made. */
  #spread(mark: number, budget: number): number {
    const table = this.#table;
    const { spans } = table;
    const distances = this.#row(mark);
    const pending = this.#pending[mark]!;
    const queue = this.#queue;
    queue.reset();
    queue.key = UNREACHED;
    for (let i = 0; i < pending.length; i++) {
      queue.key = Math.min(queue.key, distances[pending.items[i]!]! >> SHIFT);
    }
    for (let i = 0; i < pending.length; i++) {
      const distance = distances[pending.items[i]!]!;
      if (distance < UNREACHED) queue.push(pending.items[i]!, distance >> SHIFT);
    }
    pending.length = 0;
    let expanded = 0;
    for (let node = queue.pop(); node >= 0; node = queue.pop()) {
      const distance = distances[node]!;
      // It was queued again with a lower key, and that entry has had its turn.
      if (distance >> SHIFT < queue.key) continue;
      if (expanded >= budget) {
        pending.push(node);
        continue;
      }
      expanded++;
      const end = spans[2 * node + 1] || table.link(node);
      const { links, lengths } = table;
      for (let i = spans[2 * node]!; i < end; i += 2) {
        const total = distance + scaled(lengths[i + 1]!);
        const next = targetOf(links[i]!);
        if (total >= distances[next]!) continue;
        distances[next] = total;
        queue.push(next, total >> SHIFT);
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
