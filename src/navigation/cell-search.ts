import { lengthOf } from '../math/index.ts';
import type { Level } from '../space/index.ts';
import { BucketQueue } from './bucket-queue.ts';
import { COLUMN, type CornerGraph, END_LINK, FIRST_LINK, LEAN_X, LEAN_Y, NODE_SIZE, ROW } from './corner-graph.ts';
import type { CostSurvey } from './cost-survey.ts';
import type { Footing, Spot } from './footing.ts';
import { withRoom } from './grow.ts';

// A node's row in `#marks`. The first three hold the number of the search in which they became true.
const SEEN = 0;
const EXPANDED = 1;
const BY_GOAL = 2;
const PARENT = 3;

/** Keys of the queue in a tile's length. */
const KEYS_A_TILE = 2;

/**
 * A* between two cells of one region. The queue orders nodes only to the nearest key, so a node may
 * be expanded again, and the search goes on until no key is left that could beat the best way.
 */
export class CellSearch {
  /** Every cell of the last way found, from the start to the goal. */
  cells = new Int32Array(256);
  count = 0;
  /** How many nodes the last search expanded. */
  expanded = 0;

  readonly #level: Level;
  readonly #diagonal: number;
  readonly #queue = new BucketQueue();
  #marks = new Int32Array(0);
  #spent = new Float64Array(0);
  #search = 0;

  constructor(level: Level) {
    this.#level = level;
    this.#diagonal = lengthOf(level.tileWidth, level.tileHeight);
  }

  /** Searches from corner to corner: by grid steps, or given a `body` by straight lines that hug the corners. */
  overCorners(graph: CornerGraph, start: Spot, goal: Spot, body: Footing | null): void {
    const { stride, tileWidth, tileHeight } = this.#level;
    const goalColumn = goal.cell % stride;
    const goalRow = (goal.cell / stride) | 0;
    const startColumn = start.cell % stride;
    const startRow = (start.cell / stride) | 0;
    const search = this.#begin(graph.nodeCount, goal.cell);
    const direct = this.#walkTo(graph, start.cell);
    if (direct && !body) {
      this.#reverse();
      return;
    }
    const marks = this.#marks;
    const spent = this.#spent;
    const queue = this.#queue;
    const { nodes } = graph;
    for (let i = graph.linkCount, end = graph.scan(goalColumn, goalRow); i < end; i++) {
      marks[4 * graph.links[i]! + BY_GOAL] = search;
    }
    const slackX = body ? graph.columns / 2 - body.halfX : 0;
    const slackY = body ? graph.rows / 2 - body.halfY : 0;
    const goalX = body ? goal.x - graph.columns / 2 : goalColumn;
    const goalY = body ? goal.y - graph.rows / 2 : goalRow;
    const straight = body !== null;
    const keysAUnit = KEYS_A_TILE / Math.max(tileWidth, tileHeight);
    let x = body ? start.x - graph.columns / 2 : startColumn;
    let y = body ? start.y - graph.rows / 2 : startRow;
    let best = direct ? this.#distance(goalX - x, goalY - y, false) : Infinity;
    let last = 0;
    let first = graph.linkCount;
    let end = graph.scan(startColumn, startRow);
    let soFar = 0;
    queue.reset((this.#distance(goalX - x, goalY - y, straight) * keysAUnit) | 0);
    for (let node = 0; ; ) {
      const { links } = graph;
      for (let i = first; i < end; i++) {
        const next = links[i]!;
        const at = next * NODE_SIZE;
        const known = marks[4 * next + SEEN] === search ? spent[next]! : Infinity;
        if (known <= soFar) continue;
        const nextX = nodes[at + COLUMN]! + nodes[at + LEAN_X]! * slackX;
        const nextY = nodes[at + ROW]! + nodes[at + LEAN_Y]! * slackY;
        const total = soFar + this.#distance(nextX - x, nextY - y, straight);
        if (total * (1 + 1e-12) >= known) continue;
        spent[next] = total;
        marks[4 * next + SEEN] = search;
        marks[4 * next + EXPANDED] = 0;
        marks[4 * next + PARENT] = node;
        queue.push(next, ((total + this.#distance(goalX - nextX, goalY - nextY, straight)) * keysAUnit) | 0);
      }
      node = this.#next();
      if (node < 0 || queue.key > best * keysAUnit) break;
      graph.link(node);
      const at = node * NODE_SIZE;
      x = nodes[at + COLUMN]! + nodes[at + LEAN_X]! * slackX;
      y = nodes[at + ROW]! + nodes[at + LEAN_Y]! * slackY;
      first = nodes[at + FIRST_LINK]!;
      end = nodes[at + END_LINK]!;
      soFar = spent[node]!;
      if (marks[4 * node + BY_GOAL] !== search) continue;
      const total = soFar + this.#distance(goalX - x, goalY - y, straight);
      if (total >= best) continue;
      best = total;
      last = node;
    }
    this.count = 1;
    for (let node = last; node > 0; node = marks[4 * node + PARENT]!) {
      this.#walkTo(graph, nodes[node * NODE_SIZE + ROW]! * stride + nodes[node * NODE_SIZE + COLUMN]!);
    }
    this.#walkTo(graph, start.cell);
    this.#reverse();
  }

  /** Searches cell by cell, since with costs a path may bend anywhere. A step pays half of each end's cost. */
  overCosts({ open, middle }: CornerGraph, start: number, goal: number, survey: CostSurvey): void {
    const { stride, tileWidth, tileHeight } = this.#level;
    const costs = this.#level.costs!;
    const search = this.#begin(open.length, goal);
    const marks = this.#marks;
    const spent = this.#spent;
    const queue = this.#queue;
    const keysAUnit = KEYS_A_TILE / Math.max(tileWidth, tileHeight);
    spent[goal] = Infinity;
    marks[4 * goal + SEEN] = marks[4 * start + SEEN] = search;
    spent[start] = 0;
    queue.reset(0);
    for (let cell = start; cell >= 0 && queue.key <= spent[goal]! * keysAUnit; cell = this.#next()) {
      const x = (cell % stride) - (goal % stride);
      const y = ((cell / stride) | 0) - ((goal / stride) | 0);
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const next = cell + dx + dy * stride;
          if (!(open[next]! & open[cell + dx]! & open[next - dx]!)) continue;
          const step = dx && dy ? this.#diagonal : dx ? tileWidth : tileHeight;
          const total = spent[cell]! + (step * (costs[cell + middle]! + costs[next + middle]!)) / 2;
          if (marks[4 * next + SEEN] === search && total * (1 + 1e-12) >= spent[next]!) continue;
          spent[next] = total;
          marks[4 * next + SEEN] = search;
          marks[4 * next + EXPANDED] = 0;
          marks[4 * next + PARENT] = cell;
          const estimate = total + survey.cheapest * this.#distance(x + dx, y + dy, false);
          queue.push(next, Math.min(estimate * keysAUnit, 0x3fffffff) | 0);
        }
      }
    }
    for (let cell = goal; cell !== start; ) {
      cell = marks[4 * cell + PARENT]!;
      this.#add(cell);
    }
    this.#reverse();
  }

  #begin(nodes: number, goal: number): number {
    this.#marks = withRoom(this.#marks, 4 * nodes);
    this.#spent = withRoom(this.#spent, nodes);
    this.cells[0] = goal;
    this.count = 1;
    this.expanded = 0;
    if (this.#search === 0x3fffffff) {
      this.#marks.fill(0);
      this.#search = 0;
    }
    return ++this.#search;
  }

  /** The next node that has not been expanded since its way last got shorter, or -1. */
  #next(): number {
    for (;;) {
      const node = this.#queue.pop();
      if (node < 0) return node;
      if (this.#marks[4 * node + EXPANDED] === this.#search) continue;
      this.#marks[4 * node + EXPANDED] = this.#search;
      this.expanded++;
      return node;
    }
  }

  /** The length in world units of a move of (x, y) tiles, in a straight line or by grid steps. */
  #distance(x: number, y: number, straight: boolean): number {
    const { tileWidth, tileHeight } = this.#level;
    const across = Math.abs(x) * tileWidth;
    const down = Math.abs(y) * tileHeight;
    if (straight) return Math.sqrt(across * across + down * down);
    const diagonals = (Math.abs(x) + Math.abs(y) - Math.abs(Math.abs(x) - Math.abs(y))) / 2;
    return across + down + diagonals * (this.#diagonal - tileWidth - tileHeight);
  }

  /** Adds the cells from the last one to `target`, diagonal steps first, unless a wall is in the way. */
  #walkTo({ open }: CornerGraph, target: number): boolean {
    const { stride } = this.#level;
    let cell = this.cells[this.count - 1]!;
    let x = (target % stride) - (cell % stride);
    let y = ((target / stride) | 0) - ((cell / stride) | 0);
    while (cell !== target) {
      const dx = Math.sign(x);
      const dy = Math.sign(y);
      if (!(open[cell + dx]! & open[cell + dy * stride]! & open[cell + dx + dy * stride]!)) return false;
      cell += dx + dy * stride;
      x -= dx;
      y -= dy;
      this.#add(cell);
    }
    return true;
  }

  #add(cell: number): void {
    this.cells = withRoom(this.cells, this.count + 1);
    this.cells[this.count++] = cell;
  }

  #reverse(): void {
    const { cells } = this;
    for (let i = 0, j = this.count - 1; i < j; i++, j--) {
      const cell = cells[i]!;
      cells[i] = cells[j]!;
      cells[j] = cell;
    }
  }
}
