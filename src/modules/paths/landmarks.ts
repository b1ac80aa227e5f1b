import { IntList } from '../../core/ecs/index.ts';
import { BucketQueue } from './bucket-queue.ts';
import { columnOf, rowOf } from './corner-graph.ts';
import { type LinkTable, targetOf } from './link-table.ts';

/**
 * Searches build this many landmarks as they go, at 4 bytes a node each, unless the graph is huge. A warm-up builds the
 * most, unless it is large.
 */
const USUAL_COUNT = 16;
const COUNT = 32;
const LARGE_GRAPH = 1 << 18;
const HUGE_GRAPH = 1 << 21;

/** Distances are whole numbers, 2^10 to a tile. Links are rounded down, so that no bound is too high. */
const SHIFT = 10;
export const DISTANCE_SCALE = 1 << SHIFT;
export const UNREACHED = 1 << 29;
export const scaled = (length: number): number => Math.min(length * DISTANCE_SCALE, UNREACHED) | 0;

/** One node in this many may become a landmark. A region that is too small to have one needs none. */
const SEED_STEP = 7;

/** Before a search, a landmark with at most this many pending nodes gets this many expansions to repair them. */
const FEW_PENDING = 16;
const QUICK_REPAIR = 32;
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
  /** For each landmark, a row of `rowLength` numbers: one a node, and some spare. */
  distances = new Int32Array(0);
  rowLength = 0;
  /** How many landmarks have been started, and how many there are to be. */
  started = 0;
  #count = COUNT;

  readonly #table: LinkTable;
  /** For each landmark, the nodes that may have a link to one whose distance is too high. */
  readonly #pending = Array.from({ length: COUNT }, () => new IntList());
  readonly #queue = new BucketQueue();
  /** How many landmarks date from before an edit, the next to be built again, and the work of searches since. */
  #stale = 0;
  #oldest = 0;
  #workSinceEdit = 0;

  constructor(table: LinkTable) {
    this.#table = table;
  }

  get affordable(): boolean {
    return this.#table.graph.nodeCount <= HUGE_GRAPH;
  }

  /** The share of the landmarks that has been started. */
  get progress(): number {
    return this.started / this.#count;
  }

  /** Whether a landmark that has been started may be asked. */
  isReady(mark: number): boolean {
    return this.#pending[mark]!.length === 0;
  }

  clear(): void {
    this.started = this.#stale = this.#oldest = this.rowLength = 0;
    this.#count = this.#table.graph.nodeCount > LARGE_GRAPH ? USUAL_COUNT : COUNT;
    for (const pending of this.#pending) pending.length = 0;
  }

  /** Finds the landmarks that the changed links of these nodes contradict. */
  invalidate(nodes: IntList): void {
    if (this.started === 0) return;
    const table = this.#table;
    this.#stale = this.started;
    this.#workSinceEdit = 0;
    this.#reserve();
    const distances = this.distances;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes.items[at]!;
      const end = table.link(node);
      const { links, lengths, spans } = table;
      for (let mark = 0, row = 0; mark < this.started; mark++, row += this.rowLength) {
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
    for (let mark = 0; mark < this.started; mark++) {
      const { length } = this.#pending[mark]!;
      if (length > 0 && length <= FEW_PENDING) this.#spread(mark, QUICK_REPAIR);
    }
  }

  /** Counts a search's work toward building again the landmarks that edits may have weakened. */
  noteSearch(expanded: number): void {
    this.#workSinceEdit += expanded;
  }

  /** Whether the usual landmarks have been started, so that what remains to do is upkeep. */
  get built(): boolean {
    return this.started >= USUAL_COUNT;
  }

  /** Repairs and builds for about `budget` expansions, and tells whether there may be more to do. */
  advance(budget: number, warmingUp = false): boolean {
    const { nodeCount } = this.#table.graph;
    for (let left = budget; left > 0; ) {
      let next = -1;
      // The usual ones come first, so that a stream of edits leaves some ready on every side.
      for (let mark = 0; mark < this.started && (mark < USUAL_COUNT || next < 0); mark++) {
        const { length } = this.#pending[mark]!;
        if (length > 0 && (next < 0 || length < this.#pending[next]!.length)) next = mark;
      }
      if (next >= 0) {
        left -= this.#spread(next, left);
        continue;
      }
      if (!this.affordable) return false;
      if (this.started < (warmingUp ? this.#count : USUAL_COUNT)) this.#start(this.started++);
      else if (this.#stale > 0 && this.#workSinceEdit > STALE_AFTER * nodeCount) {
        this.#stale--;
        this.#workSinceEdit -= nodeCount;
        this.#start(this.#oldest);
        this.#oldest = (this.#oldest + 1) % this.started;
      } else return false;
      left -= nodeCount >> 6;
    }
    return true;
  }

  /** Makes room for every node, and for an eighth more, so that edits seldom have to copy the array. */
  #reserve(): void {
    const { nodeCount } = this.#table.graph;
    const old = this.distances;
    const oldLength = this.rowLength;
    if (oldLength >= nodeCount) return;
    const length = nodeCount + (nodeCount >> 3) + 16;
    this.distances = new Int32Array(this.#count * length);
    this.rowLength = length;
    for (let mark = 0; mark < this.started; mark++) {
      const row = this.#row(mark);
      row.set(old.subarray(mark * oldLength, (mark + 1) * oldLength));
      row.fill(UNREACHED, oldLength);
    }
  }

  #row(mark: number): Int32Array {
    return this.distances.subarray(mark * this.rowLength, (mark + 1) * this.rowLength);
  }

  /** Starts a landmark's search from a node of each region that is near its anchor. */
  #start(mark: number): void {
    const { graph } = this.#table;
    const { places, nodeCount, regions, level } = graph;
    this.#reserve();
    const distances = this.#row(mark).fill(UNREACHED);
    const [x, y] = anchorOf(mark);
    const away = (node: number): number =>
      Math.abs(columnOf(places[node]!) - x * level.width) + Math.abs(rowOf(places[node]!) - y * level.height);
    const nearest = new Int32Array(regions.partLimit);
    for (let node = 1; node < nodeCount; node += SEED_STEP) {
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

/** A place on the level's edge, in shares of its size: the corners first, then ever halfway between the earlier ones. */
function anchorOf(mark: number): [number, number] {
  let along = 0;
  for (let bits = mark >> 2, share = 0.5; bits > 0; bits >>= 1, share /= 2) along += (bits & 1) * share;
  if (mark & 1) return mark & 2 ? [0, 1 - along] : [1, along];
  return mark & 2 ? [1 - along, 1] : [along, 0];
}
