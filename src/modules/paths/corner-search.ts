import { BucketQueue } from './bucket-queue.ts';
import type { ClearanceTest, TilePoint } from './clearance-test.ts';
import type { CostRange } from './cost-range.ts';
import { BOUND_UNIT } from './landmarks.ts';
import { ALL_TURNS, type LinkTable, targetOf, turnsOf } from './link-table.ts';
import { Metric } from './metric.ts';

/** Keys of the queue in a tile's length. */
const KEYS_PER_TILE = 16;

/** A node's state is the turns that it has still to follow, and this bit. */
const LINKED_TO_GOAL = ALL_TURNS + 1;

/** Where landmarks see a path this many times as long as the straight line, that line is not worth measuring. */
const DETOUR = 1.03;

/** Between ends at most this many tiles apart, an any-angle search is for the exact body, for this many expansions. */
const NEAR = 64;
const NEAR_EXPANSIONS = 1024;

/** A search that expands fewer nodes would gain too little from landmarks to pay for them. */
const LONG_SEARCH = 256;
/** After a long search, landmarks are built for this many times its expansions, up to a limit. */
const BUILD_SHARE = 12;
const MOST_UPKEEP = 12_000;
/** Once built, they are repaired for as many expansions as this share of the graph's nodes, within the same limit. */
const REPAIR_SHARE = 1 / 20;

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
  /** Means nothing. It is kept so that the compiler keeps the early reads that make it. */
  preloaded = 0;

  readonly #costRange: CostRange;
  readonly #queue = new BucketQueue();
  /** By node: the cost of the best path to it so far, and the length of its link to the goal. */
  #costs = new Float64Array(0);
  #lastLegs = new Float32Array(0);
  #states = new Uint16Array(0);
  /** The nodes to clear for the next search. Each may be listed twice. */
  #touched = new Int32Array(0);
  #touchedCount = 0;
  #expanded = 0;
  #longWork = 0;
  #searchedBefore = false;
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
    if (this.#expanded > LONG_SEARCH) this.#longWork += this.#expanded;
    return last;
  }

  /** Builds or repairs landmarks for a while, if the searches since the last call were long. */
  upkeep({ landmarks, graph }: LinkTable): void {
    landmarks.noteSearch(this.#longWork);
    // A pathfinder that is asked only once would never use them.
    const budget = this.#searchedBefore ? BUILD_SHARE * this.#longWork : 0;
    this.#searchedBefore = true;
    landmarks.advance(
      Math.min(MOST_UPKEEP, budget, landmarks.built ? Math.ceil(REPAIR_SHARE * graph.nodeCount) : budget),
    );
    this.#longWork = 0;
  }

  /** Makes room for the nodes of a graph. */
  reserve(nodes: number): void {
    if (this.#costs.length >= nodes) return;
    const room = nodes + (nodes >> 3);
    this.#costs = new Float64Array(room).fill(Infinity);
    this.#lastLegs = new Float32Array(room);
    this.parents = new Int32Array(room);
    this.#states = new Uint16Array(room);
    this.#touched = new Int32Array(2 * room);
    this.#touchedCount = 0;
  }

  #reset(): void {
    const costs = this.#costs;
    const states = this.#states;
    const touched = this.#touched;
    for (let i = this.#touchedCount - 1; i >= 0; i--) {
      costs[touched[i]!] = Infinity;
      states[touched[i]!] = 0;
    }
    this.#expanded = this.#touchedCount = 0;
    this.#queue.reset();
  }

  /** Lists and measures the links of one end of the path in the table's free room, and returns where they end. */
  #attach(table: LinkTable, metric: Metric, point: TilePoint): number {
    table.graph.scan(point.cell);
    return table.write(table.used, metric, xOf(metric, point), yOf(metric, point), point.cell);
  }

  /** Copies a node's links to the table's free room, and measures them by another metric. */
  #remeasure(table: LinkTable, metric: Metric, node: number): number {
    const { graph, spans, links } = table;
    const place = graph.places[node]!;
    graph.found.length = 0;
    for (let i = spans[2 * node]!; i < spans[2 * node + 1]!; i += 2) graph.found.push(targetOf(links[i]!));
    return table.write(table.used, metric, metric.xOf(place), metric.yOf(place), graph.cellOf(node));
  }

  #search(table: LinkTable, metric: Metric, start: TilePoint, goal: TilePoint, direct: number, limit: number): number {
    this.#reset();
    const { parents } = this;
    const costs = this.#costs;
    const states = this.#states;
    const lastLegs = this.#lastLegs;
    const touched = this.#touched;
    const queue = this.#queue;
    const { spans, pruned, landmarks, graph } = table;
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
    for (let i = first; i < end; i += 2) {
      const node = targetOf(table.links[i]!);
      touched[this.#touchedCount++] = node;
      states[node] = LINKED_TO_GOAL;
      lastLegs[node] = table.lengths[i + 1]!;
    }
    if (end === first) return 0;
    if (shared) landmarks.setGoal(first, end);
    end = this.#attach(table, metric, start);
    const guided = shared && first < end && landmarks.choose(targetOf(table.links[first]!));
    const span = metric.distance(goalX - xOf(metric, start), goalY - yOf(metric, start));
    const geometric = !guided || BOUND_UNIT * landmarks.bound(targetOf(table.links[first]!)) < DETOUR * span;
    let best = direct;
    if (direct < Infinity) best *= metric.gridLength(goalX - xOf(metric, start), goalY - yOf(metric, start));
    let last = 0;
    let soFar = 0;
    let preloaded = 0;
    for (let node = 0, turns = ALL_TURNS; ; ) {
      const { links, lengths } = table;
      // The turns serve for each 8 links, and a word holds them for 32.
      for (let bits = Math.imul(turns, 0x01010101) & lowBits((end - first) >> 1); bits !== 0; bits &= bits - 1) {
        const i = first + 2 * (31 - Math.clz32(bits & -bits));
        const next = targetOf(links[i]!);
        const total = soFar + lengths[i + 1]!;
        const known = costs[next]!;
        if (total > known) continue;
        if (total === known) {
          if (places[node]! < places[parents[next]!]!) parents[next] = node;
          continue;
        }
        if (known === Infinity) touched[this.#touchedCount++] = next;
        costs[next] = total;
        parents[next] = node;
        const linkedToGoal = states[next]! & LINKED_TO_GOAL;
        if (linkedToGoal) {
          const whole = total + lastLegs[next]!;
          if (whole < best || (whole === best && places[next]! < places[last]!)) {
            best = whole;
            last = next;
          }
        }
        states[next] = linkedToGoal | turnsOf(links[i]!);
        if (turnsOf(links[i]!) === 0) continue;
        // Reading its first link early brings them all into the processor's cache by the time of its turn.
        preloaded ^= links[spans[2 * next]!]!;
        let left = guided ? BOUND_UNIT * landmarks.bound(next) : 0;
        if (geometric) {
          let line = metric.distance(goalX - metric.xOf(places[next]!), goalY - metric.yOf(places[next]!));
          if (cheapest < 1) line = Math.max(cheapest * line, line - discount);
          // The greater of the two, without a branch to mispredict.
          left = 0.5 * (left + line + Math.abs(left - line));
        }
        queue.push(next, Math.min((total + left) * keysPerUnit, 0x3fffffff) | 0);
      }
      first += 64;
      if (first < end) continue;
      do node = queue.pop();
      while (node >= 0 && turnsOf(states[node]!) === 0);
      // The margin covers rounding.
      if (node < 0 || queue.key > (best * (1 + 1e-6) + 1e-3) * keysPerUnit) {
        this.preloaded = preloaded;
        return last;
      }
      if (++this.#expanded > limit) return GAVE_UP;
      turns = turnsOf(states[node]!);
      states[node]! ^= turns;
      // Pruning pays only on a graph that is searched often, as one with landmarks is.
      if (guided && !pruned[node]) table.prune(node);
      soFar = costs[node]!;
      end = spans[2 * node + 1] || table.link(node);
      first = spans[2 * node]!;
      if (shared) continue;
      end = this.#remeasure(table, metric, node);
      first = table.used;
    }
  }
}

/** A word whose lowest `count` bits are set. */
function lowBits(count: number): number {
  return count < 32 ? ~(-1 << count) : -1;
}

/** Where an end of the path lies, in the terms of the metric's nodes. */
function xOf({ straight, graph }: Metric, point: TilePoint): number {
  return straight ? point.x - graph.columns / 2 : point.cell % graph.level.stride;
}

function yOf({ straight, graph }: Metric, point: TilePoint): number {
  return straight ? point.y - graph.rows / 2 : (point.cell / graph.level.stride) | 0;
}
