import { lengthOf } from '../../core/math/index.ts';
import type { Level } from '../../core/space/index.ts';
import { CellSearch } from './cell-search.ts';
import { tilesFor } from './clearance.ts';
import { ClearanceTest, TilePoint } from './clearance-test.ts';
import { CornerGraph } from './corner-graph.ts';
import { CostRange } from './cost-range.ts';
import { Funnel } from './funnel.ts';
import { PathSmoother } from './path-smoother.ts';
import { Polyline } from './polyline.ts';
import { VisibilityGraph } from './visibility-graph.ts';

/** `'any-angle'` goes straight from corner to corner. `'grid'` steps between the centres of tiles. */
export type PathMode = 'any-angle' | 'grid';

/** Graphs for more body sizes are kept while they cover fewer cells than this in all, and always four. */
const MOST_CELLS = 1 << 22;

/**
 * Finds paths on one level, follows its edits, and reuses its memory. Every answer depends only on
 * the level as it is and on the question. Arguments are not checked.
 */
export class PathSearch {
  /** The last path as x, y pairs in world units, good until the next search. */
  points: Float64Array;
  pointCount = 0;
  /** Its length in world units, whatever the tiles cost. */
  length = 0;
  /** It ends as near as it can to a goal that cannot be reached. */
  partial = false;
  /** The body did not fit at that end, so the path has the nearest place where it does. */
  startMoved = false;
  goalMoved = false;

  readonly #level: Level;
  /** By block size, the most recently used last. */
  readonly #graphs: CornerGraph[] = [];
  readonly #costRange = new CostRange();
  readonly #funnel = new Funnel();
  readonly #line = new Polyline();
  readonly #body: ClearanceTest;
  readonly #cells: CellSearch;
  readonly #smoother: PathSmoother;
  readonly #visibility: VisibilityGraph;
  /** The ends as they were asked for, and where the body has whole free tiles. */
  readonly #from = new TilePoint();
  readonly #to = new TilePoint();
  readonly #start = new TilePoint();
  readonly #goal = new TilePoint();
  readonly #centre = new TilePoint();

  constructor(level: Level) {
    this.#level = level;
    this.#body = new ClearanceTest(level);
    this.#cells = new CellSearch(level);
    this.#smoother = new PathSmoother(level);
    this.#visibility = new VisibilityGraph(level);
    this.points = this.#line.points;
  }

  /** About how many nodes the last search took. It is the same whatever was cached, so a budget may count it. */
  get work(): number {
    return this.#cells.work;
  }

  /** Looks for a path for a box, which is square unless `halfHeight` is given. With `nearest`, a partial one will do. */
  search(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    halfWidth: number,
    mode: PathMode,
    nearest: boolean,
    halfHeight = halfWidth,
  ): boolean {
    this.#setQuery(fromX, fromY, toX, toY, halfWidth, halfHeight);
    if (!this.#trace(mode === 'grid', nearest)) return false;
    const { points } = this.#line;
    if (mode === 'grid' && this.#level.bounded) return true;
    // The trip to tiles and back may round, and the ends must be the very points that were given.
    if (!this.startMoved) {
      points[0] = fromX;
      points[1] = fromY;
    }
    if (!this.goalMoved && !this.partial) {
      points[2 * this.pointCount - 2] = toX;
      points[2 * this.pointCount - 1] = toY;
    }
    return true;
  }

  /** Whether an any-angle `search` without `nearest` would succeed. On tiles it does not search. */
  reachable(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    halfWidth: number,
    halfHeight = halfWidth,
  ): boolean {
    this.#setQuery(fromX, fromY, toX, toY, halfWidth, halfHeight);
    if (!this.#level.bounded) return this.#trace(false, false);
    const graph = this.#graph();
    const body = this.#body;
    const joined =
      graph !== null &&
      body.snap(graph, this.#from, this.#start, false) &&
      body.snap(graph, this.#to, this.#goal, false) &&
      graph.regions.labels[this.#start.cell] === graph.regions.labels[this.#goal.cell];
    return joined || body.isClear(this.#from, this.#to, 1);
  }

  /**
   * Whether the body can go straight, past tiles and obstacles. It forgives an overlap of a thousandth
   * of a tile, so that the legs of a path still fit after being stored as 32-bit floats.
   */
  fits(x0: number, y0: number, x1: number, y1: number, halfWidth: number, halfHeight = halfWidth): boolean {
    const margin = this.#level.tileWidth / 1024;
    this.#setQuery(x0, y0, x1, y1, Math.max(0, halfWidth - margin), Math.max(0, halfHeight - margin));
    return this.#body.isClear(this.#from, this.#to, 1);
  }

  #setQuery(fromX: number, fromY: number, toX: number, toY: number, halfWidth: number, halfHeight: number): void {
    this.#level.sync();
    this.#from.place(this.#level, fromX, fromY);
    this.#to.place(this.#level, toX, toY);
    this.#body.resize(halfWidth, halfHeight);
  }

  #trace(grid: boolean, nearest: boolean): boolean {
    const level = this.#level;
    const body = this.#body;
    const line = this.#line;
    line.count = this.pointCount = this.length = this.#cells.work = 0;
    this.partial = this.startMoved = this.goalMoved = false;
    this.#costRange.refresh(level);
    if (grid && level.bounded) {
      // On a tile's centre a body covers whole rings of tiles, wherever in that tile it was.
      body.halfX = tilesFor(body.halfX / 2 + 0.25) - 1;
      body.halfY = tilesFor(body.halfY / 2 + 0.25) - 1;
    }
    const straight = !(grid && level.bounded) && body.isClear(this.#from, this.#to, 1);
    const best =
      straight && (!this.#costRange.uneven || this.#smoother.isCheapest(this.#from, this.#to, this.#costRange));
    if (best || !(level.bounded ? this.#goRound(grid, nearest && !straight) : this.#goRoundObstacles())) {
      if (!straight) return false;
      line.add(this.#from);
      line.add(this.#to);
    }
    // An any-angle path always has both ends, even in one place.
    if (line.count === 1 && !grid) line.points.copyWithin(2 * line.count++, 0, 2);
    const { points, count } = line;
    let length = 0;
    for (let at = 0; at < 2 * count; at += 2) {
      points[at] = (points[at]! - 1) * level.tileWidth + level.originX;
      points[at + 1] = (points[at + 1]! - 1) * level.tileHeight + level.originY;
      if (at) length += lengthOf(points[at]! - points[at - 2]!, points[at + 1]! - points[at - 1]!);
    }
    this.points = points;
    this.pointCount = count;
    this.length = length;
    return true;
  }

  #goRoundObstacles(): boolean {
    const found = this.#visibility.goRound(this.#from, this.#to, this.#body, this.#line);
    this.#cells.work = this.#visibility.work;
    return found;
  }

  #goRound(grid: boolean, nearest: boolean): boolean {
    const body = this.#body;
    const line = this.#line;
    const cells = this.#cells;
    const start = this.#start;
    const goal = this.#goal;
    const graph = this.#graph(grid);
    if (!graph || !body.snap(graph, this.#from, start, nearest)) return false;
    const { labels } = graph.regions;
    if (!body.snap(graph, this.#to, goal, false) || labels[goal.cell] !== labels[start.cell]) {
      if (!nearest) return false;
      body.snapToRegion(graph, this.#to, goal, labels, labels[start.cell]!);
      this.partial = true;
    }
    this.startMoved = start.moved;
    this.goalMoved = goal.moved && !this.partial;
    const { uneven } = this.#costRange;
    if (uneven) cells.overCosts(graph, start.cell, goal.cell, this.#costRange);
    else cells.overCorners(graph, start, goal, grid ? null : body);
    if (!grid) {
      if (!start.moved) line.add(this.#from);
      line.add(start);
    }
    if (grid || uneven) {
      const { stride } = this.#level;
      for (let i = 0; i < cells.count; i++) {
        this.#centre.x = (cells.cells[i]! % stride) + graph.columns / 2;
        this.#centre.y = ((cells.cells[i]! / stride) | 0) + graph.rows / 2;
        line.add(this.#centre);
      }
    } else this.#funnel.pull(graph, body, cells, start, goal, line);
    if (grid) return true;
    line.add(goal);
    if (!goal.moved && !this.partial) line.add(this.#to);
    if (uneven) this.#smoother.straighten(line, body);
    else this.#visibility.improve(line, body);
    return true;
  }

  /** The up-to-date graph for the body's size, or null if the body is bigger than the level. */
  #graph(grid = false): CornerGraph | null {
    const level = this.#level;
    const graphs = this.#graphs;
    const columns = tilesFor(this.#body.halfX + (grid ? 0.5 : 0));
    const rows = tilesFor(this.#body.halfY + (grid ? 0.5 : 0));
    if (columns > level.width || rows > level.height) return null;
    let at = graphs.length - 1;
    while (at >= 0 && (graphs[at]!.columns !== columns || graphs[at]!.rows !== rows)) at--;
    if (at < 0) {
      if (graphs.length >= Math.max(4, MOST_CELLS / level.cells.length)) graphs.shift();
      at = graphs.push(new CornerGraph(level, columns, rows)) - 1;
    }
    const graph = graphs[at]!;
    for (; at + 1 < graphs.length; at++) graphs[at] = graphs[at + 1]!;
    graphs[at] = graph;
    graph.refresh();
    return graph;
  }
}
