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
/** How many of them one search asks. `bound` is written out for this number. */
const ASKED = 6;

/** Distances are whole numbers, 2^10 to a tile. Links are rounded down, so that no bound is too high. */
const SHIFT = 10;
const SCALE = 1 << SHIFT;
export const BOUND_UNIT = 1 / SCALE;
const UNREACHED = 1 << 29;
const scaled = (length: number): number => Math.min(length * SCALE, UNREACHED) | 0;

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
  readonly #table: LinkTable;
  /** For each landmark, a row of `#rowLength` numbers: one a node, and some spare. */
  #distances = new Int32Array(0);
  #rowLength = 0;
  /** How many landmarks there are to be, and how many have been started. */
  #count = COUNT;
  #started = 0;
  /** For each landmark, the nodes that may have a link to one whose distance is too high. */
  readonly #pending = Array.from({ length: COUNT }, () => new IntList());
  readonly #queue = new BucketQueue();
  /** How many landmarks date from before an edit, the next to be built again, and the work of searches since. */
  #stale = 0;
  #oldest = 0;
  #workSinceEdit = 0;

  /** For each landmark, the distances that bound the goal's from a node nearer to it and from one farther. */
  readonly #near = new Int32Array(COUNT);
  readonly #far = new Int32Array(COUNT);
  /** For each that `bound` asks, the best first: where its row begins, and the sign and offset that make a bound. */
  readonly #probes = new Int32Array(3 * (ASKED + 1));
  /** The bound that each of those gave at the start. */
  readonly #startBounds = new Int32Array(ASKED + 1);

  constructor(table: LinkTable) {
    this.#table = table;
  }

  get affordable(): boolean {
    return this.#table.graph.nodeCount <= HUGE_GRAPH;
  }

  /** The share of the landmarks that has been started. */
  get progress(): number {
    return this.#started / this.#count;
  }

  clear(): void {
    this.#started = this.#stale = this.#oldest = this.#rowLength = 0;
    this.#count = this.#table.graph.nodeCount > LARGE_GRAPH ? USUAL_COUNT : COUNT;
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

  /** Whether the usual landmarks have been started, so that what remains to do is upkeep. */
  get built(): boolean {
    return this.#started >= USUAL_COUNT;
  }

  /** Repairs and builds for about `budget` expansions, and tells whether there may be more to do. */
  advance(budget: number, warmingUp = false): boolean {
    const { nodeCount } = this.#table.graph;
    for (let left = budget; left > 0; ) {
      let next = -1;
      // The usual ones come first, so that a stream of edits leaves some ready on every side.
      for (let mark = 0; mark < this.#started && (mark < USUAL_COUNT || next < 0); mark++) {
        const { length } = this.#pending[mark]!;
        if (length > 0 && (next < 0 || length < this.#pending[next]!.length)) next = mark;
      }
      if (next >= 0) {
        left -= this.#spread(next, left);
        continue;
      }
      if (!this.affordable) return false;
      if (this.#started < (warmingUp ? this.#count : USUAL_COUNT)) this.#start(this.#started++);
      else if (this.#stale > 0 && this.#workSinceEdit > STALE_AFTER * nodeCount) {
        this.#stale--;
        this.#workSinceEdit -= nodeCount;
        this.#start(this.#oldest);
        this.#oldest = (this.#oldest + 1) % this.#started;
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
    const probes = this.#probes.fill(0);
    const bounds = this.#startBounds.fill(-2 * UNREACHED);
    for (let mark = 0; mark < this.#started; mark++) {
      if (this.#pending[mark]!.length > 0) continue;
      const distance = this.#distances[mark * this.#rowLength + node]!;
      const behind = this.#near[mark]! - distance > distance - this.#far[mark]!;
      const bound = behind ? this.#near[mark]! - distance : distance - this.#far[mark]!;
      let at = ASKED;
      for (; at > 0 && bounds[at - 1]! < bound; at--) {
        bounds[at] = bounds[at - 1]!;
        for (let i = 3 * at; i < 3 * at + 3; i++) probes[i] = probes[i - 3]!;
      }
      bounds[at] = bound;
      probes[3 * at] = mark * this.#rowLength;
      probes[3 * at + 1] = behind ? -1 : 1;
      probes[3 * at + 2] = behind ? this.#near[mark]! : -this.#far[mark]!;
    }
    return probes[1] !== 0;
  }

  /** The least that the path from a node to the goal can cost, in units of `BOUND_UNIT`. */
  bound(node: number): number {
    const probes = this.#probes;
    const distances = this.#distances;
    const a = (Math.imul(distances[probes[0]! + node]!, probes[1]!) + probes[2]!) | 0;
    const b = (Math.imul(distances[probes[3]! + node]!, probes[4]!) + probes[5]!) | 0;
    const c = (Math.imul(distances[probes[6]! + node]!, probes[7]!) + probes[8]!) | 0;
    const d = (Math.imul(distances[probes[9]! + node]!, probes[10]!) + probes[11]!) | 0;
    const e = (Math.imul(distances[probes[12]! + node]!, probes[13]!) + probes[14]!) | 0;
    const f = (Math.imul(distances[probes[15]! + node]!, probes[16]!) + probes[17]!) | 0;
    return greater(greater(greater(a, b), greater(c, d)), greater(e, f));
  }

  /** Makes room for every node, and for an eighth more, so that edits seldom have to copy the array. */
  #reserve(): void {
    const { nodeCount } = this.#table.graph;
    const old = this.#distances;
    const oldLength = this.#rowLength;
    if (oldLength >= nodeCount) return;
    const length = nodeCount + (nodeCount >> 3) + 16;
    this.#distances = new Int32Array(this.#count * length);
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
    const [x, y] = anchorOf(mark);
    const away = (node: number): number =>
      Math.abs(columnOf(places[node]!) - x * level.width) + Math.abs(rowOf(places[node]!) - y * level.height);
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

/** A place on the level's edge, in shares of its size: the corners first, then ever halfway between the earlier ones. */
function anchorOf(mark: number): [number, number] {
  let along = 0;
  for (let bits = mark >> 2, share = 0.5; bits > 0; bits >>= 1, share /= 2) along += (bits & 1) * share;
  if (mark & 1) return mark & 2 ? [0, 1 - along] : [1, along];
  return mark & 2 ? [1 - along, 1] : [along, 0];
}

/** The greater of two integers whose difference fits 32 bits, without a branch to mispredict. */
function greater(a: number, b: number): number {
  const gap = (a - b) | 0;
  return (a - (gap & (gap >> 31))) | 0;
}
