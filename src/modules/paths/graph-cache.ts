import type { Level } from '../../core/space/index.ts';
import { CornerGraph } from './corner-graph.ts';
import { LinkTable } from './link-table.ts';
import type { PathMode } from './metric.ts';

/** Graphs for more block sizes are kept while they cover fewer cells than this in all, and always this many. */
const MOST_CELLS = 1 << 26;
const FEWEST_GRAPHS = 8;
const MOST_GRAPHS = 64;

/** The graphs of one level, by block size. Each is built when first needed, and the least recently used is dropped. */
export class GraphCache {
  readonly #level: Level;
  /** The most recently used last. */
  readonly #graphs: CornerGraph[] = [];

  constructor(level: Level) {
    this.#level = level;
  }

  /** The up-to-date graph for a block of tiles, or null if that is bigger than the level. */
  graph(columns: number, rows: number): CornerGraph | null {
    const level = this.#level;
    const graphs = this.#graphs;
    if (columns > level.width || rows > level.height) return null;
    let at = graphs.length - 1;
    while (at >= 0 && (graphs[at]!.columns !== columns || graphs[at]!.rows !== rows)) at--;
    if (at < 0) {
      const most = Math.min(MOST_GRAPHS, Math.max(FEWEST_GRAPHS, MOST_CELLS / level.cells.length));
      if (graphs.length >= most) graphs.shift();
      at = graphs.push(new CornerGraph(level, columns, rows)) - 1;
    }
    const graph = graphs[at]!;
    for (; at + 1 < graphs.length; at++) graphs[at] = graphs[at + 1]!;
    graphs[at] = graph;
    graph.refresh();
    return graph;
  }
}

/** A graph's links for a mode. */
export function linksOf(graph: CornerGraph, mode: PathMode): LinkTable {
  for (let i = 0; i < graph.caches.length; i++) {
    const cache = graph.caches[i];
    if (cache instanceof LinkTable && cache.metric.mode === mode) return cache;
  }
  return new LinkTable(graph, mode);
}
