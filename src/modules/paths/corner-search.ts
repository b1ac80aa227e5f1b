import { BucketQueue } from './bucket-queue.ts';
import type { ClearanceTest, TilePoint } from './clearance-test.ts';
import type { CostRange } from './cost-range.ts';
import type { LinkTable } from './link-table.ts';
import { Metric } from './metric.ts';

/** Keys of the queue in a tile's length. */
const KEYS_PER_TILE = 4;

// A node's flags.
const WAITING = 1;
const LINKED_TO_GOAL = 2;

/** Between ends at most this many tiles apart, an any-angle search is for the exact body, for this many expansions. */
const NEAR = 64;
const NEAR_EXPANSIONS = 1024;

/** A search that expands fewer nodes would gain too little from landmarks to pay for them. */
const LONG_SEARCH = 256;
/** After a long search, landmarks get this many times its expansions, up to a limit: to be built, and then repaired. */
const BUILD_SHARE = 6;
const REPAIR_SHARE = 1;
const MOST_UPKEEP = 12_000;

/** `#search` reached its limit of expansions. */
const GAVE_UP = -1;

/**
 * A* over a corner graph, in tile widths. Landmarks depend on history, so they must change only its speed: it expands
 * every node that could lie on a best path, and ties go to the lowest place. The queue orders nodes only to the
 * nearest key, so a node may be expanded again.
 */
export class CornerSearch {
  /** For each node of the last path, the one before it, or 0 for the start. */
  parents = new Int32Array(0);

  readonly #costRange: CostRange;
  readonly #queue = new BucketQueue();
  /** By node: the cost of the best path to it so far, and the length of its link to the goal. */
  #costs = new Float64Array(0);
  #lastLegs = new Float64Array(0);
  #flags = new Uint8Array(0);
  /** The nodes to clear for the next search. Each may be listed twice. */
  #touched = new Int32Array(0);
  #touchedCount = 0;
  #expanded = 0;
  /** For each table, a metric whose slack is that of the body in hand. */
  readonly #exactMetrics = new WeakMap<LinkTable, Metric>();

  constructor(costRange: CostRange) {
    this.#costRange = costRange;
  }

  /**
   * Returns the last node of the best path, or 0 if the direct one is the best. `directCost` is the mean cost of the
   * tiles on that, or Infinity if there is none.
   */
  run(table: LinkTable, start: TilePoint, goal: TilePoint, body: ClearanceTest, directCost: number): number {
    const { graph, metric, landmarks } = table;
    this.reserve(graph.nodeCount);
    if (metric.straight && Math.max(Math.abs(goal.x - start.x), Math.abs(goal.y - start.y)) <= NEAR) {
      if (!this.#exactMetrics.has(table)) this.#exactMetrics.set(table, new Metric(graph, metric.mode, 0));
      const exact = this.#exactMetrics.get(table)!;
      exact.slackX = graph.columns / 2 - body.halfX;
      exact.slackY = graph.rows / 2 - body.halfY;
      const last = this.#search(table, exact, start, goal, directCost, NEAR_EXPANSIONS);
      if (last !== GAVE_UP) return last;
    }
    landmarks.repair();
    const last = this.#search(table, metric, start, goal, directCost, 0x3fffffff);
    if (this.#expanded > LONG_SEARCH) {
      landmarks.noteSearch(this.#expanded);
      landmarks.advance(Math.min(MOST_UPKEEP, this.#expanded * (landmarks.built ? REPAIR_SHARE : BUILD_SHARE)));
    }
    return last;
  }

  /** Makes room for the nodes of a graph. */
  reserve(nodes: number): void {
    if (this.#costs.length >= nodes) return;
    const room = nodes + (nodes >> 3);
    this.#costs = new Float64Array(room).fill(Infinity);
    this.#lastLegs = new Float64Array(room);
    this.parents = new Int32Array(room);
    this.#flags = new Uint8Array(room);
    this.#touched = new Int32Array(2 * room);
    this.#touchedCount = 0;
  }

  #reset(): void {
    for (let i = 0; i < this.#touchedCount; i++) {
      this.#costs[this.#touched[i]!] = Infinity;
      this.#flags[this.#touched[i]!] = 0;
    }
    this.#expanded = this.#touchedCount = 0;
    this.#queue.reset();
  }

  /** Lists and measures the links of one end of the path in the table's free room, and returns where they end. */
  #attach(table: LinkTable, metric: Metric, point: TilePoint): number {
    const { graph } = table;
    const { found } = graph;
    graph.scan(point.cell);
    table.reserve(found.length);
    for (let i = 0; i < found.length; i++) table.links[table.used + i] = found.items[i]!;
    metric.measure(xOf(metric, point), yOf(metric, point), point.cell, table, table.used, table.used + found.length);
    return table.used + found.length;
  }

  /** Copies a node's links to the table's free room, and measures them by another metric. */
  #remeasure(table: LinkTable, metric: Metric, node: number): number {
    const { graph, spans } = table;
    const count = spans[2 * node + 1]! - spans[2 * node]!;
    const place = graph.places[node]!;
    table.reserve(count);
    for (let i = 0; i < count; i++) table.links[table.used + i] = table.links[spans[2 * node]! + i]!;
    metric.measure(metric.xOf(place), metric.yOf(place), graph.cellOf(node), table, table.used, table.used + count);
    return table.used + count;
  }

  #search(table: LinkTable, metric: Metric, start: TilePoint, goal: TilePoint, direct: number, limit: number): number {
    this.#reset();
    const { parents } = this;
    const costs = this.#costs;
    const flags = this.#flags;
    const touched = this.#touched;
    const queue = this.#queue;
    const { spans, landmarks, graph } = table;
    const { places } = graph;
    const shared = metric === table.metric;
    const { cheapest } = this.#costRange;
    // No link gives one tile more than twice the length of a diagonal step.
    const discount = 2 * (1 + metric.tall) * this.#costRange.discount;
    const keysPerUnit = KEYS_PER_TILE / Math.max(1, metric.tall);
    const goalX = xOf(metric, goal);
    const goalY = yOf(metric, goal);
    let end = this.#attach(table, metric, goal);
    let first = table.used;
    for (let i = first; i < end; i++) {
      const node = table.links[i]!;
      touched[this.#touchedCount++] = node;
      flags[node] = LINKED_TO_GOAL;
      this.#lastLegs[node] = table.lengths[i]!;
    }
    if (end === first) return 0;
    if (shared) landmarks.setGoal(first, end);
    end = this.#attach(table, metric, start);
    const guided = shared && first < end && landmarks.choose(table.links[first]!);
    let best = direct;
    if (direct < Infinity) best *= metric.gridLength(goalX - xOf(metric, start), goalY - yOf(metric, start));
    let last = 0;
    let soFar = 0;
    for (let node = 0; ; ) {
      const { links, lengths } = table;
      for (let i = first; i < end; i++) {
        const next = links[i]!;
        const total = soFar + lengths[i]!;
        const known = costs[next]!;
        if (total > known) continue;
        if (total === known) {
          if (places[node]! < places[parents[next]!]!) parents[next] = node;
          continue;
        }
        if (known === Infinity) touched[this.#touchedCount++] = next;
        costs[next] = total;
        parents[next] = node;
        const place = places[next]!;
        if (flags[next]! & LINKED_TO_GOAL) {
          const whole = total + this.#lastLegs[next]!;
          if (whole < best || (whole === best && place < places[last]!)) {
            best = whole;
            last = next;
          }
        }
        let left = metric.distance(goalX - metric.xOf(place), goalY - metric.yOf(place));
        if (cheapest < 1) left = Math.max(cheapest * left, left - discount);
        if (guided) {
          // The greater of the two, without a branch to mispredict.
          const bound = landmarks.bound(next);
          left = 0.5 * (left + bound + Math.abs(left - bound));
        }
        flags[next]! |= WAITING;
        queue.push(next, Math.min((total + left) * keysPerUnit, 0x3fffffff) | 0);
      }
      do node = queue.pop();
      while (node >= 0 && !(flags[node]! & WAITING));
      // The margin covers rounding.
      if (node < 0 || queue.key > (best + 1e-3) * keysPerUnit) return last;
      if (++this.#expanded > limit) return GAVE_UP;
      flags[node]! ^= WAITING;
      soFar = costs[node]!;
      end = spans[2 * node + 1] || table.link(node);
      first = spans[2 * node]!;
      if (shared) continue;
      end = this.#remeasure(table, metric, node);
      first = table.used;
    }
  }
}

/** Where an end of the path lies, in the terms of the metric's nodes. */
function xOf({ straight, graph }: Metric, point: TilePoint): number {
  return straight ? point.x - graph.columns / 2 : point.cell % graph.level.stride;
}

function yOf({ straight, graph }: Metric, point: TilePoint): number {
  return straight ? point.y - graph.rows / 2 : (point.cell / graph.level.stride) | 0;
}
