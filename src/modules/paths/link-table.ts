import type { IntList } from '../../core/ecs/index.ts';
import type { Vector } from '../../core/math/index.ts';
import type { CornerGraph, LinkCache } from './corner-graph.ts';
import { withRoom } from './grow.ts';
import { Landmarks } from './landmarks.ts';
import { Metric, type PathMode } from './metric.ts';

/**
 * Long any-angle searches pass corners at this distance from a block's centre, in tiles, whatever the body. It is
 * the middle of the range, and lets all bodies of a block size share lengths and landmarks.
 */
const SHARED_SLACK = 0.25;

// A link is one word and its length, side by side, because searches wait mostly for memory.
/** The node at a link's far end. */
export const targetOf = (link: number): number => link >>> 8;
/**
 * Which links of that node a shortest path could take next, by their index modulo 8. Most others are turns that a
 * short cut beats. All bits are set until `prune` has looked.
 */
export const turnsOf = (link: number): number => link & ALL_TURNS;
export const ALL_TURNS = 255;

/** Pruning takes the square of a node's links, so a node with more than this many is left as it is. */
const MOST_PRUNED = 24;
/** Nodes are first linked this many at a time, so that the links of neighbours lie together in memory. */
const BLOCK = 16;
/** How many nodes a warm-up links between two reports. */
const SLICE = 1 << 14;

/** The links of a corner graph with their lengths for one mode. A node's are found when first needed. */
export class LinkTable implements LinkCache {
  readonly graph: CornerGraph;
  readonly metric: Metric;
  readonly landmarks: Landmarks;
  /** Two views of one buffer. The link at an even index `i` is `links[i]`, and its length is `lengths[i + 1]`. */
  links = new Int32Array(512);
  lengths = new Float32Array(this.links.buffer);
  /** Where the free room of `links` begins. No link lies at 0. */
  used = 2;
  /** For each node, where its links begin and end. The end is 0 until `link` has found them. */
  spans = new Int32Array(0);
  /** For each node, 1 if the turns of its links are known. */
  pruned = new Uint8Array(0);
  /** For each node, where the room for its links ends. */
  #limits = new Int32Array(0);
  /** Scratch for `prune`: the shortest way of one or two links to each node, or 0. */
  #shortest = new Float64Array(0);

  constructor(graph: CornerGraph, mode: PathMode) {
    this.graph = graph;
    this.metric = new Metric(graph, mode, SHARED_SLACK);
    this.landmarks = new Landmarks(this);
    graph.caches.push(this);
    this.clear();
  }

  clear(): void {
    this.used = 2;
    this.spans.fill(0);
    this.pruned.fill(0);
    this.#reserveNodes();
    this.landmarks.clear();
  }

  invalidate(nodes: IntList): void {
    this.#reserveNodes();
    const { spans, links, pruned } = this;
    // A node's turns depend on its own links and on its neighbours'.
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes.items[at]!;
      for (let i = spans[2 * node]!; i < spans[2 * node + 1]!; i += 2) {
        const next = targetOf(links[i]!);
        for (let j = spans[2 * next]!; pruned[next] && j < spans[2 * next + 1]!; j += 2) links[j]! |= ALL_TURNS;
        pruned[next] = 0;
      }
      spans[2 * node + 1] = pruned[node] = 0;
    }
    this.landmarks.invalidate(nodes);
  }

  /** Finds and measures the links of a node, and returns where they end. It may replace the arrays. */
  link(node: number): number {
    const { spans } = this;
    if (spans[2 * node] !== 0) this.#relink(node);
    else {
      const first = node - (node % BLOCK);
      for (let other = Math.max(1, first); other < Math.min(first + BLOCK, this.graph.nodeCount); other++) {
        if (spans[2 * other] === 0) this.#relink(other);
      }
    }
    return spans[2 * node + 1]!;
  }

  /** Writes links from a point in `cell` to the graph's `found` nodes at `first`, and returns where they end. */
  write(first: number, metric: Metric, from: Vector, cell: number): number {
    const { found, places } = this.graph;
    const end = first + 2 * found.length;
    this.#reserve(end);
    const { links, lengths } = this;
    for (let at = 0, i = first; i < end; at++, i += 2) {
      const node = found.items[at]!;
      links[i] = (node << 8) | ALL_TURNS;
      lengths[i + 1] = metric.linkLength(from, cell, places[node]!);
    }
    return end;
  }

  /** Copies a node's links to the free room, measured by another metric, and returns where they end. */
  remeasure(node: number, metric: Metric): number {
    const { graph, spans, links } = this;
    const place = graph.places[node]!;
    graph.found.length = 0;
    for (let i = spans[2 * node]!; i < spans[2 * node + 1]!; i += 2) graph.found.push(targetOf(links[i]!));
    return this.write(this.used, metric, metric.pointAt(place), graph.cellOf(node));
  }

  /** Finds the turns of a node's links. It may replace the arrays. */
  prune(node: number): void {
    const { spans } = this;
    const shortest = this.#shortest;
    const end = spans[2 * node + 1] || this.link(node);
    const first = spans[2 * node]!;
    this.pruned[node] = 1;
    if (end - first > 2 * MOST_PRUNED) return;
    for (let i = first; i < end; i += 2) {
      if (spans[2 * targetOf(this.links[i]!) + 1] === 0) this.link(targetOf(this.links[i]!));
    }
    const { links, lengths } = this;
    for (let i = first; i < end; i += 2) shortest[targetOf(links[i]!)] = lengths[i + 1]!;
    for (let i = first; i < end; i += 2) {
      const via = targetOf(links[i]!);
      for (let j = spans[2 * via]!; j < spans[2 * via + 1]!; j += 2) {
        const far = targetOf(links[j]!);
        shortest[far] = Math.min(shortest[far] || Infinity, lengths[i + 1]! + lengths[j + 1]!);
      }
    }
    shortest[node] = 0;
    for (let i = first; i < end; i += 2) {
      const via = targetOf(links[i]!);
      links[i]! &= ~ALL_TURNS;
      for (let j = spans[2 * via]!, index = 0; j < spans[2 * via + 1]!; j += 2, index++) {
        links[i]! |= +(lengths[i + 1]! + lengths[j + 1]! === shortest[targetOf(links[j]!)]) << (index & 7);
      }
    }
    for (let i = first; i < end; i += 2) {
      const via = targetOf(links[i]!);
      shortest[via] = 0;
      for (let j = spans[2 * via]!; j < spans[2 * via + 1]!; j += 2) shortest[targetOf(links[j]!)] = 0;
    }
  }

  /** Finds all links and builds all landmarks, a slice at a time. It yields the share done. */
  *warmUp(): Generator<number> {
    const { graph } = this;
    for (let node = 1; node < graph.nodeCount && this.landmarks.affordable; node++) {
      if (!this.pruned[node]) this.prune(node);
      if (node % SLICE === 0) yield (0.25 * node) / graph.nodeCount;
    }
    // Spare room, so that no later edit has to copy the array.
    this.#reserve(this.used + (this.used >> 3));
    while (this.landmarks.advance(4 * SLICE, true)) yield 0.25 + 0.75 * this.landmarks.progress;
  }

  #reserve(length: number): void {
    if (length <= this.links.length) return;
    this.links = withRoom(this.links, length);
    this.lengths = new Float32Array(this.links.buffer);
  }

  #reserveNodes(): void {
    const { length } = this.graph.places;
    this.spans = withRoom(this.spans, 2 * length);
    this.pruned = withRoom(this.pruned, length);
    this.#limits = withRoom(this.#limits, length);
    this.#shortest = withRoom(this.#shortest, length);
  }

  #relink(node: number): void {
    const { graph, metric, spans } = this;
    const { found } = graph;
    const cell = graph.cellOf(node);
    if (graph.isLive(node)) graph.scan(cell);
    else found.length = 0;
    if (spans[2 * node] === 0 || spans[2 * node]! + 2 * found.length > this.#limits[node]!) {
      spans[2 * node] = this.used;
      this.#limits[node] = this.used += 2 * found.length;
    }
    const place = graph.places[node]!;
    spans[2 * node + 1] = this.write(spans[2 * node]!, metric, metric.pointAt(place), cell);
  }
}
