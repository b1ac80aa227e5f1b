import { IntList } from '../../core/ecs/index.ts';
import { Vector } from '../../core/math/index.ts';
import { BucketQueue } from './bucket-queue.ts';
import type { ClearanceTest, TilePoint } from './clearance-test.ts';
import type { CostRange } from './cost-range.ts';
import { LandmarkBound } from './landmark-bound.ts';
import { DISTANCE_SCALE } from './landmarks.ts';
import { ALL_TURNS, type LinkTable, targetOf, turnsOf } from './link-table.ts';
import { Metric } from './metric.ts';

/** Keys of the queue in a tile's length. */
const KEYS_PER_TILE = 16;

// A node's label is four words side by side, because searches wait mostly for memory. The first two hold its cost.
const PARENT = 2;
/** The turns that it has still to follow, and the bits below. */
const STATE = 3;
const LINKED_TO_TARGET = ALL_TURNS + 1;
/** In a search from the goal: another path to it costs as much as the first, by its parent. */
const TIED = 2 * LINKED_TO_TARGET;
const ON_BEST_PATH = 2 * TIED;

/** Sums of lengths below this are exact, and so the same in both directions. */
const EXACT_SUMS = 1 << 20;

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
 * every node that could lie on a best path, and takes the one whose nodes, from the goal back, have the lowest places.
 * The queue orders nodes only to the nearest key, so a node may be expanded again.
 *
 * It runs from a source to a target, which are the start and the goal in the order that the landmarks favour.
 */
export class CornerSearch {
  readonly #costRange: CostRange;
  readonly #queue = new BucketQueue();
  readonly #bound = new LandmarkBound();
  readonly #start = new PathEnd();
  readonly #goal = new PathEnd();
  /** Two views of the labels. A node's cost, that of the best path to it so far, is at twice its number. */
  #costs = new Float64Array(0);
  #words = new Int32Array(0);
  /** By node: the length of its link to the target. */
  #lastLegs = new Float32Array(0);
  /** The nodes to clear for the next search, beginning with those linked to the target. These may be listed twice. */
  #touched = new Int32Array(0);
  #touchedCount = 0;
  /** The cost of the best path so far. */
  #best = Infinity;
  /** Pairs of a node of a best path and one that may come before it. */
  readonly #steps = new IntList();
  #expanded = 0;
  #longWork = 0;
  #searchedBefore = false;
  /** For each table, a metric whose slack is that of the body in hand. */
  readonly #exactMetrics = new WeakMap<LinkTable, Metric>();

  constructor(costRange: CostRange) {
    this.#costRange = costRange;
  }

  /** The node before one of the last path, or 0 for the start. */
  parentOf(node: number): number {
    return this.#words[4 * node + PARENT]!;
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
      const last = this.#search(table, exact, start, goal, directCost, NEAR_EXPANSIONS, false);
      if (last !== GAVE_UP) return last;
    }
    landmarks.repair();
    const last = this.#search(table, metric, start, goal, directCost, 0x3fffffff, true);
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
    if (this.#lastLegs.length >= nodes) return;
    const room = nodes + (nodes >> 3);
    this.#costs = new Float64Array(2 * room);
    for (let node = 0; node < room; node++) this.#costs[2 * node] = Infinity;
    this.#words = new Int32Array(this.#costs.buffer);
    this.#lastLegs = new Float32Array(room);
    this.#touched = new Int32Array(2 * room);
    this.#touchedCount = 0;
  }

  #search(
    table: LinkTable,
    metric: Metric,
    from: TilePoint,
    to: TilePoint,
    direct: number,
    limit: number,
    mayGuide: boolean,
  ): number {
    const start = this.#start;
    const goal = this.#goal;
    this.#reset();
    if (!start.attach(table, metric, from, table.used) || !goal.attach(table, metric, to, start.end)) return 0;
    const { links, lengths } = table;
    const guided = mayGuide && this.#bound.choose(table, targetOf(links[start.first]!), targetOf(links[goal.first]!));
    const backward = guided && this.#bound.backward;
    const target = backward ? start : goal;
    if (guided) this.#bound.aim(table, target.first, target.end);
    for (let i = target.first; i < target.end; i += 2) {
      const node = targetOf(links[i]!);
      this.#touched[this.#touchedCount++] = node;
      this.#words[4 * node + STATE] = LINKED_TO_TARGET;
      this.#lastLegs[node] = lengths[i + 1]!;
    }
    const linked = this.#touchedCount;
    const toBeat =
      direct < Infinity ? direct * metric.gridLength(goal.at.x - start.at.x, goal.at.y - start.at.y) : Infinity;
    this.#best = toBeat;
    if (!this.#expand(table, metric, backward ? goal : start, target, guided, limit)) return GAVE_UP;
    if (backward && this.#best >= EXACT_SUMS) return this.#search(table, metric, from, to, direct, limit, false);
    if (this.#best === toBeat) return 0;
    return backward ? this.#turnRound(table, linked) : this.#lastNode(table, linked);
  }

  #reset(): void {
    const costs = this.#costs;
    const words = this.#words;
    const touched = this.#touched;
    for (let i = this.#touchedCount - 1; i >= 0; i--) {
      costs[2 * touched[i]!] = Infinity;
      words[4 * touched[i]! + STATE] = 0;
    }
    this.#expanded = this.#touchedCount = 0;
    this.#queue.reset();
  }

  /** Expands nodes until all best paths are known. False if that takes more than `limit`. */
  #expand(table: LinkTable, metric: Metric, source: PathEnd, target: PathEnd, guided: boolean, limit: number): boolean {
    const costs = this.#costs;
    const words = this.#words;
    const touched = this.#touched;
    const queue = this.#queue;
    const bound = this.#bound;
    const { spans, pruned, graph } = table;
    const { places } = graph;
    const { cheapest } = this.#costRange;
    // No link gives one tile more than twice the length of a diagonal step.
    const discount = 2 * (1 + metric.tall) * this.#costRange.discount;
    const keysPerUnit = KEYS_PER_TILE / Math.max(1, metric.tall);
    const span = guided ? metric.distance(target.at.x - source.at.x, target.at.y - source.at.y) : 0;
    const geometric = !guided || bound.at(targetOf(table.links[source.first]!)) < DETOUR * DISTANCE_SCALE * span;
    const backward = source === this.#goal;
    let { first, end } = source;
    let soFar = 0;
    for (let node = 0, turns = ALL_TURNS; ; ) {
      const { links, lengths } = table;
      // The turns serve for each 8 links, and a word holds them for 32.
      for (let bits = Math.imul(turns, 0x01010101) & lowBits((end - first) >> 1); bits !== 0; bits &= bits - 1) {
        const i = first + 2 * (31 - Math.clz32(bits & -bits));
        const link = links[i]!;
        const next = targetOf(link);
        const total = soFar + lengths[i + 1]!;
        const known = costs[2 * next]!;
        if (total > known) continue;
        if (total === known) {
          if (backward) words[4 * next + STATE]! |= TIED;
          else if (places[node]! < places[words[4 * next + PARENT]!]!) words[4 * next + PARENT] = node;
          continue;
        }
        touched[this.#touchedCount] = next;
        this.#touchedCount += +(known === Infinity);
        costs[2 * next] = total;
        words[4 * next + PARENT] = node;
        const linkedToTarget = words[4 * next + STATE]! & LINKED_TO_TARGET;
        if (linkedToTarget) this.#best = Math.min(this.#best, total + this.#lastLegs[next]!);
        words[4 * next + STATE] = linkedToTarget | turnsOf(link);
        if (turnsOf(link) === 0) continue;
        let left = guided ? bound.at(next) / DISTANCE_SCALE : 0;
        if (geometric) {
          metric.measure(places[next]!, target.at);
          let line = metric.measured;
          if (cheapest < 1) line = Math.max(cheapest * line, line - discount);
          // The greater of the two, without a branch to mispredict.
          left = 0.5 * (left + line + Math.abs(left - line));
        }
        queue.push(next, Math.min((total + left) * keysPerUnit, 0x3fffffff) | 0);
      }
      first += 64;
      if (first < end) continue;
      do node = queue.pop();
      while (node >= 0 && turnsOf(words[4 * node + STATE]!) === 0);
      // The margin covers rounding.
      if (node < 0 || queue.key > (this.#best * (1 + 1e-6) + 1e-3) * keysPerUnit) return true;
      if (++this.#expanded > limit) return false;
      turns = turnsOf(words[4 * node + STATE]!);
      words[4 * node + STATE]! ^= turns;
      // Pruning pays only on a graph that is searched often, as one with landmarks is.
      if (guided && !pruned[node]) table.prune(node);
      soFar = costs[2 * node]!;
      end = spans[2 * node + 1] || table.link(node);
      first = spans[2 * node]!;
      if (metric === table.metric) continue;
      end = table.remeasure(node, metric);
      first = table.used;
    }
  }

  #endsBestPath(node: number): boolean {
    return this.#costs[2 * node]! + this.#lastLegs[node]! === this.#best;
  }

  /** After a search from the start: of the `linked` nodes next to the goal, the one to take. */
  #lastNode({ graph: { places } }: LinkTable, linked: number): number {
    let last = 0;
    for (let i = 0; i < linked; i++) {
      const node = this.#touched[i]!;
      if (this.#endsBestPath(node) && (last === 0 || places[node]! < places[last]!)) last = node;
    }
    return last;
  }

  /**
   * After a search from the goal: follows all best paths from the `linked` nodes next to the start, and gives their
   * nodes the parents that a search from the start would have. It returns the last node.
   */
  #turnRound(table: LinkTable, linked: number): number {
    const { places } = table.graph;
    const costs = this.#costs;
    const words = this.#words;
    const steps = this.#steps;
    let last = 0;
    for (let i = 0; i < linked; i++) {
      if (this.#endsBestPath(this.#touched[i]!)) this.#addStep(this.#touched[i]!, 0);
    }
    while (steps.length > 0) {
      const before = steps.items[--steps.length]!;
      const node = steps.items[--steps.length]!;
      const state = words[4 * node + STATE]!;
      const parent = words[4 * node + PARENT]!;
      if (state & ON_BEST_PATH) {
        if (places[before]! < places[parent]!) words[4 * node + PARENT] = before;
        continue;
      }
      words[4 * node + STATE] = ON_BEST_PATH;
      words[4 * node + PARENT] = before;
      if (parent === 0 && (last === 0 || places[node]! < places[last]!)) last = node;
      if (state & TIED) {
        const end = table.spans[2 * node + 1] || table.link(node);
        const { links, lengths } = table;
        for (let i = table.spans[2 * node]!; i < end; i += 2) {
          const next = targetOf(links[i]!);
          if (costs[2 * next]! + lengths[i + 1]! === costs[2 * node]) this.#addStep(next, node);
        }
      } else if (parent !== 0) this.#addStep(parent, node);
    }
    return last;
  }

  #addStep(node: number, before: number): void {
    this.#steps.push(node);
    this.#steps.push(before);
  }
}

/** One end of a path: its place in the terms of a metric's nodes, and where its links lie in the table. */
class PathEnd {
  readonly at = new Vector();
  first = 0;
  end = 0;

  /** Lists and measures its links at `first`, in the table's free room. False if it has none. */
  attach(table: LinkTable, metric: Metric, point: TilePoint, first: number): boolean {
    const { graph, straight } = metric;
    this.at.x = straight ? point.x - graph.columns / 2 : point.cell % graph.level.stride;
    this.at.y = straight ? point.y - graph.rows / 2 : (point.cell / graph.level.stride) | 0;
    graph.scan(point.cell);
    this.first = first;
    this.end = table.write(first, metric, this.at, point.cell);
    return this.end > first;
  }
}

/** A word whose lowest `count` bits are set. */
function lowBits(count: number): number {
  return count < 32 ? ~(-1 << count) : -1;
}
