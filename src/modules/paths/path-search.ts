import { lengthOf, type Point } from '../../core/math/index.ts';
import type { Level, MeshPaths } from '../../core/space/index.ts';
import { CellSearch } from './cell-search.ts';
import { tilesFor } from './clearance.ts';
import { ClearanceTest, TilePoint } from './clearance-test.ts';
import type { CornerGraph } from './corner-graph.ts';
import { CostRange } from './cost-range.ts';
import { Funnel } from './funnel.ts';
import { GraphCache, linksOf } from './graph-cache.ts';
import type { PathMode } from './metric.ts';
import { PathSmoother } from './path-smoother.ts';
import { Polyline } from './polyline.ts';
import { OpenedLevel, PathMender } from './small-obstacles.ts';
import { VisibilityGraph } from './visibility-graph.ts';

/** In a path of more cells than this, only those where it turns are tried as bends. */
const MANY_CELLS = 128;

/** On a level with costs and at most this many tiles, any-angle searches go tile by tile. */
const SMALL_LEVEL = 1024;

/** A way past small obstacles is looked for only if it could save this many tiles. */
const WORTHWHILE = 2;

/** On a level of more tiles than this, one search could outlast a frame, unless it goes in stages. */
const HUGE_LEVEL = 1 << 20;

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
  readonly #graphs: GraphCache;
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

  readonly #inStages: boolean;
  /** The level with the tiles of small obstacles open, and a search of it. They are made when there is such an obstacle. */
  #opened: OpenedLevel | undefined;
  #openSearch: PathSearch | undefined;

  /** With `withinTick`, very long paths on a huge level are found sooner, and are a little longer. */
  constructor(level: Level, withinTick = false) {
    this.#inStages = withinTick && level.width * level.height > HUGE_LEVEL;
    this.#level = level;
    this.#body = new ClearanceTest(level);
    this.#cells = new CellSearch(this.#costRange);
    this.#graphs = new GraphCache(level);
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
    const mesh = mode === 'any-angle' && this.#mesh()?.ask(fromX, fromY, toX, toY, halfWidth, halfHeight);
    if (mesh) return this.#searchMesh(mesh, nearest);
    this.#setQuery(fromX, fromY, toX, toY, halfWidth, halfHeight);
    const found = this.#trace(mode, nearest);
    if (
      !(mode === 'any-angle' && this.#passSmallObstacles(found, fromX, fromY, toX, toY, halfWidth, halfHeight)) &&
      !found
    )
      return false;
    const { points } = this;
    if (mode !== 'any-angle' && this.#level.bounded) return true;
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
    const mesh = this.#mesh();
    if (mesh) return mesh.ask(fromX, fromY, toX, toY, halfWidth, halfHeight).reachable();
    this.#setQuery(fromX, fromY, toX, toY, halfWidth, halfHeight);
    if (!this.#level.bounded) return this.#trace('any-angle', false);
    return (
      this.#sharesRegion() ||
      this.#body.isClear(this.#from, this.#to, 1) ||
      this.#passSmallObstacles(false, fromX, fromY, toX, toY, halfWidth, halfHeight)
    );
  }

  joins(from: Point & { readonly radius: number }, to: Point): boolean {
    const { radius } = from;
    const level = this.#level;
    if (level.bounded && !this.#mesh()) {
      this.#from.place(level, from.x, from.y);
      this.#to.place(level, to.x, to.y);
      this.#body.resize(radius, radius);
      if (this.#sharesRegion()) return true;
    }
    return this.reachable(from.x, from.y, to.x, to.y, radius);
  }

  /** Whether open tiles join the two ends. */
  #sharesRegion(): boolean {
    const graph = this.#graph('any-angle');
    const body = this.#body;
    return (
      graph !== null &&
      body.snap(graph, this.#from, this.#start, false) &&
      body.snap(graph, this.#to, this.#goal, false) &&
      graph.regions.regionOf(this.#start.cell) === graph.regions.regionOf(this.#goal.cell)
    );
  }

  /**
   * Whether the body can go straight, past tiles and obstacles. It forgives an overlap of a thousandth
   * of a tile, so that the legs of a path still fit after being stored as 32-bit floats.
   */
  fits(x0: number, y0: number, x1: number, y1: number, halfWidth: number, halfHeight = halfWidth): boolean {
    const mesh = this.#mesh();
    if (mesh) return mesh.ask(x0, y0, x1, y1, halfWidth, halfHeight).fits();
    const margin = this.#level.tileWidth / 1024;
    this.#setQuery(x0, y0, x1, y1, Math.max(0, halfWidth - margin), Math.max(0, halfHeight - margin));
    return this.#body.isClear(this.#from, this.#to, 1);
  }

  /** Builds all that searches for a body would build as they go, a slice at a time. It yields the share done. */
  *warmUp(halfWidth: number, halfHeight: number, mode: PathMode = 'any-angle'): Generator<number> {
    const mesh = mode === 'any-angle' && this.#mesh();
    if (mesh) return mesh.ask(0, 0, 0, 0, halfWidth, halfHeight).warmUp();
    const prepare = (): CornerGraph | null => {
      this.#setQuery(0, 0, 0, 0, halfWidth, halfHeight);
      this.#costRange.refresh(this.#level);
      if (mode !== 'any-angle') this.#roundToRings();
      return this.#graph(mode);
    };
    const graph = prepare();
    if (!graph) return;
    this.#cells.corners.reserve(graph.nodeCount);
    yield 0;
    if (prepare() !== graph) return;
    for (const share of linksOf(graph, mode).warmUp()) {
      yield share;
      // The level may have been edited meanwhile.
      if (prepare() !== graph) return;
    }
  }

  /** Among shapes, any-angle paths come from a navmesh. */
  #mesh(): MeshPaths | undefined {
    this.#level.sync();
    return this.#level.geometry?.paths(this.#level);
  }

  #searchMesh(mesh: MeshPaths, nearest: boolean): boolean {
    const found = mesh.search(nearest);
    this.points = mesh.points;
    this.pointCount = mesh.pointCount;
    this.length = mesh.length;
    this.partial = mesh.partial;
    this.startMoved = mesh.startMoved;
    this.goalMoved = mesh.goalMoved;
    this.#cells.work = mesh.work;
    return found;
  }

  #setQuery(fromX: number, fromY: number, toX: number, toY: number, halfWidth: number, halfHeight: number): void {
    this.#level.sync();
    this.#from.place(this.#level, fromX, fromY);
    this.#to.place(this.#level, toX, toY);
    this.#body.resize(halfWidth, halfHeight);
  }

  /** On a tile's centre a body covers whole rings of tiles, wherever in that tile it was. */
  #roundToRings(): void {
    const body = this.#body;
    body.halfX = tilesFor(body.halfX / 2 + 0.25) - 1;
    body.halfY = tilesFor(body.halfY / 2 + 0.25) - 1;
  }

  #trace(mode: PathMode, nearest: boolean): boolean {
    const level = this.#level;
    const line = this.#line;
    const from = this.#from;
    const to = this.#to;
    const smoother = this.#smoother;
    const grid = mode !== 'any-angle';
    line.count = this.pointCount = this.length = this.#cells.work = 0;
    this.partial = this.startMoved = this.goalMoved = false;
    this.#costRange.refresh(level);
    if (grid && level.bounded) this.#roundToRings();
    const { uneven, cheapest } = this.#costRange;
    const straight = !(grid && level.bounded) && this.#body.isClear(from, to, 1);
    const best = straight && (!uneven || smoother.costsAtMost(from, to, cheapest));
    const found = !best && (level.bounded ? this.#goRound(mode, nearest && !straight) : this.#goRoundObstacles());
    if (!found || (straight && !this.#goesByTiles() && smoother.costOf(from, to) <= smoother.totalCost(line))) {
      if (!straight) return false;
      this.startMoved = this.goalMoved = false;
      line.count = 0;
      line.add(from);
      line.add(to);
    }
    this.#publish(line, grid);
    return true;
  }

  /**
   * The tile search keeps out of every tile that an obstacle overlaps. Where that may have cost much, this searches
   * through the tiles that obstacles cover only in part, goes round their true boxes, and tells whether that was better.
   */
  #passSmallObstacles(
    found: boolean,
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    halfWidth: number,
    halfHeight: number,
  ): boolean {
    const level = this.#level;
    if (!level.bounded || level.obstacles.count === 0) return false;
    const whole = found && !this.partial && !this.goalMoved;
    const toBeat = whole ? this.length - WORTHWHILE * level.tileWidth : Infinity;
    if (toBeat < lengthOf(toX - fromX, toY - fromY) || (whole && this.#costRange.uneven)) return false;
    this.#opened ??= new OpenedLevel(level);
    if (!this.#opened.refresh() || !this.#opened.opensWithin(this.#from, this.#to, toBeat)) return false;
    this.#openSearch ??= new PathSearch(this.#opened, this.#inStages);
    const search = this.#openSearch;
    const reached = search.search(fromX, fromY, toX, toY, halfWidth, 'any-angle', false, halfHeight);
    this.#cells.work += search.work;
    if (!reached || search.length >= toBeat || search.startMoved || (search.goalMoved && found && !this.partial))
      return false;
    const mender = new PathMender(level, this.#body, this.#visibility);
    if (!mender.mend(search.points, search.pointCount)) return false;
    const { points, pointCount, length } = this;
    this.#publish(mender.line, false);
    if (whole && this.length >= length) {
      Object.assign(this, { points, pointCount, length });
      return false;
    }
    this.partial = this.startMoved = false;
    this.goalMoved = search.goalMoved;
    return true;
  }

  /** Turns a line into world units, and makes it the result. */
  #publish(line: Polyline, grid: boolean): void {
    const level = this.#level;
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
  }

  #goRoundObstacles(): boolean {
    const found = this.#visibility.goRound(this.#from, this.#to, this.#body, this.#line);
    this.#cells.work = this.#visibility.work;
    return found;
  }

  #goRound(mode: PathMode, nearest: boolean): boolean {
    const body = this.#body;
    const line = this.#line;
    const cells = this.#cells;
    const start = this.#start;
    const goal = this.#goal;
    const graph = this.#graph(mode);
    if (!graph || !body.snap(graph, this.#from, start, nearest)) return false;
    const region = graph.regions.regionOf(start.cell);
    if (!body.snap(graph, this.#to, goal, false) || graph.regions.regionOf(goal.cell) !== region) {
      if (!nearest) return false;
      body.snapToRegion(graph, this.#to, goal, region);
      this.partial = true;
    }
    this.startMoved = start.moved;
    this.goalMoved = goal.moved && !this.partial;
    if (mode === 'any-angle' && this.#goesByTiles()) cells.overTiles(graph, start.cell, goal.cell);
    else {
      cells.overCorners(linksOf(graph, mode), start, goal, body, this.#inStages);
      if (mode !== 'any-angle') {
        this.#addCentres(graph, false);
        return true;
      }
      this.#drawLine(graph, true);
      this.#visibility.improve(line, body);
      // A taut line leaves the cells of the path, so it may cross costly ground that those go round.
      if (!this.#costRange.uneven || this.#smoother.staysWithin(line, cells.lowestCost(graph))) return true;
    }
    this.#drawLine(graph, false);
    this.#smoother.straighten(line, body);
    return true;
  }

  #goesByTiles(): boolean {
    return this.#costRange.uneven && this.#level.width * this.#level.height <= SMALL_LEVEL;
  }

  /** Joins the ends by the cells found: by the shortest line round the same walls if `taut`, or else by their centres. */
  #drawLine(graph: CornerGraph, taut: boolean): void {
    const line = this.#line;
    line.count = 0;
    if (!this.#start.moved) line.add(this.#from);
    line.add(this.#start);
    if (taut) this.#funnel.pull(graph, this.#body, this.#cells, this.#start, this.#goal, line);
    else this.#addCentres(graph, this.#cells.count > MANY_CELLS);
    line.add(this.#goal);
    if (!this.#goal.moved && !this.partial) line.add(this.#to);
  }

  #addCentres({ columns, rows }: CornerGraph, turnsOnly: boolean): void {
    const { stride } = this.#level;
    const { cells, count } = this.#cells;
    for (let i = 0; i < count; i++) {
      if (turnsOnly && i > 0 && i + 1 < count && 2 * cells[i]! === cells[i - 1]! + cells[i + 1]!) continue;
      const row = (cells[i]! / stride) | 0;
      this.#centre.x = cells[i]! - row * stride + columns / 2;
      this.#centre.y = row + rows / 2;
      this.#line.add(this.#centre);
    }
  }

  /** The up-to-date graph for the body's size, or null if the body is bigger than the level. */
  #graph(mode: PathMode): CornerGraph | null {
    const extra = mode === 'any-angle' ? 0 : 0.5;
    return this.#graphs.graph(tilesFor(this.#body.halfX + extra), tilesFor(this.#body.halfY + extra));
  }
}
