import type { IntList } from '../../core/ecs/index.ts';
import type { CornerGraph, LinkCache } from './corner-graph.ts';
import { withRoom } from './grow.ts';
import { Landmarks } from './landmarks.ts';
import { type Links, Metric, type PathMode } from './metric.ts';

/**
 * Long any-angle searches pass corners at this distance from a block's centre, in tiles, whatever the body. It is
 * the middle of the range, and lets all bodies of a block size share lengths and landmarks.
 */
const SHARED_SLACK = 0.25;

/** The links of a corner graph with their lengths for one mode. A node's are found when first needed. */
export class LinkTable implements Links, LinkCache {
  readonly graph: CornerGraph;
  readonly metric: Metric;
  readonly landmarks: Landmarks;
  links = new Int32Array(256);
  lengths = new Float64Array(256);
  /** Where the free room of `links` begins. No link lies at 0. */
  used = 1;
  /** For each node, where its links begin and end. The end is 0 until `link` has found them. */
  spans = new Int32Array(0);
  /** How many links each node has room for where they lie. */
  #capacities = new Int32Array(0);

  constructor(graph: CornerGraph, mode: PathMode) {
    this.graph = graph;
    this.metric = new Metric(graph, mode, SHARED_SLACK);
    this.landmarks = new Landmarks(this);
    graph.caches.push(this);
    this.clear();
  }

  clear(): void {
    this.used = 1;
    this.spans = new Int32Array(2 * this.graph.places.length);
    this.#capacities = new Int32Array(this.graph.places.length);
    this.landmarks.clear();
  }

  invalidate(nodes: IntList): void {
    this.spans = withRoom(this.spans, 2 * this.graph.nodeCount);
    this.#capacities = withRoom(this.#capacities, this.graph.nodeCount);
    for (let i = 0; i < nodes.length; i++) this.spans[2 * nodes.items[i]! + 1] = 0;
    this.landmarks.invalidate(nodes);
  }

  /** Makes room for `count` links after `used`, which may replace the arrays. */
  reserve(count: number): void {
    if (this.used + count <= this.links.length) return;
    this.links = withRoom(this.links, this.used + count);
    this.lengths = withRoom(this.lengths, this.used + count);
  }

  /** Finds and measures the links of a node, and returns where they end. It may replace the arrays. */
  link(node: number): number {
    const { graph, metric, spans } = this;
    const { found } = graph;
    const cell = graph.cellOf(node);
    if (graph.isLive(node)) graph.scan(cell);
    else found.length = 0;
    if (spans[2 * node] === 0 || found.length > this.#capacities[node]!) {
      this.reserve(found.length);
      spans[2 * node] = this.used;
      this.used += found.length;
      this.#capacities[node] = found.length;
    }
    const first = spans[2 * node]!;
    const end = first + found.length;
    for (let i = first; i < end; i++) this.links[i] = found.items[i - first]!;
    metric.measure(metric.xOf(graph.places[node]!), metric.yOf(graph.places[node]!), cell, this, first, end);
    spans[2 * node + 1] = end;
    return end;
  }

  /** Finds all links and builds all landmarks, a slice at a time. It yields the share done. */
  *warmUp(): Generator<number> {
    const { graph } = this;
    for (let node = 1; node < graph.nodeCount && this.landmarks.affordable; node++) {
      if (this.spans[2 * node + 1] === 0) this.link(node);
      if (node % SLICE === 0) yield (0.25 * node) / graph.nodeCount;
    }
    // Spare room, so that no later edit has to copy the arrays.
    this.reserve(this.used >> 3);
    while (this.landmarks.advance(4 * SLICE)) yield 0.25 + 0.75 * this.landmarks.progress;
  }
}

/** How many nodes a warm-up links between two reports. */
const SLICE = 1 << 14;
