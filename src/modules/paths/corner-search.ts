import { F32_MAX, lengthOf } from '../../core/math/index.ts';
import type { Level } from '../../core/space/index.ts';
import { type ClearanceTest, TilePoint } from './clearance-test.ts';
import {
  type CornerGraph,
  columnOf,
  END_LINK,
  FIRST_LINK,
  leanXOf,
  leanYOf,
  NODE_SIZE,
  RULER,
  rowOf,
} from './corner-graph.ts';
import { greater, LANDMARKS, type Landmarks } from './landmarks.ts';
import { BY_GOAL, gridLength, KEYS_PER_TILE, type OpenList } from './open-list.ts';

/** Adding this and taking it off again rounds to 2^-30, so that lengths sum exactly, in any order. */
const ROUNDER = 4194304;
const LEAST_LENGTH = 1 / 1073741824;

/** A search that expands fewer nodes would gain too little from landmarks to pay for them. */
const LONG_SEARCH = 256;

/** Where the landmarks lie round the level's edge, as x, y pairs in quarters of its size. The corners come first. */
const POSTS = [0, 0, 4, 0, 4, 4, 0, 4, 2, 0, 4, 2, 2, 4, 0, 2, 1, 0, 4, 1, 3, 4, 0, 3, 3, 0, 4, 3, 1, 4, 0, 1];

/**
 * A* over a corner graph, in tile widths. Landmarks depend on history, so they must change only its
 * speed: it expands every node that could lie on a best way, and ties go to the lowest place.
 */
export class CornerSearch {
  /** How far the body's centre may stray from that of its block, in tiles. On the grid it may not. */
  #slackX = 0;
  #slackY = 0;
  #straight = false;
  /** Where `#measure` measures from. */
  #x = 0;
  #y = 0;

  readonly #tall: number;
  readonly #saving: number;
  readonly #openList: OpenList;
  readonly #landmark = new TilePoint();

  constructor({ tileWidth, tileHeight }: Level, openList: OpenList) {
    this.#tall = tileHeight / tileWidth + ROUNDER - ROUNDER;
    this.#saving = lengthOf(1, this.#tall) - 1 - this.#tall + 2 * ROUNDER - 2 * ROUNDER;
    this.#openList = openList;
  }

  /**
   * Searches by grid steps, or given a `body` by straight lines that hug the corners. Returns the last
   * node of the best way, or 0 if there is a `direct` way and it is the best.
   */
  run(graph: CornerGraph, start: TilePoint, goal: TilePoint, body: ClearanceTest | null, direct: boolean): number {
    const openList = this.#openList;
    this.#slackX = body ? graph.columns / 2 - body.halfX : 0;
    this.#slackY = body ? graph.rows / 2 - body.halfY : 0;
    const landmarks = graph.landmarks[body ? 1 : 0]!;
    this.#straight = body !== null;
    if (this.#slackX !== landmarks.slackX || this.#slackY !== landmarks.slackY) {
      landmarks.slackX = this.#slackX;
      landmarks.slackY = this.#slackY;
      landmarks.forget();
      graph.ruler += 2;
    }
    if (this.#straight !== (graph.ruler % 2 === 1)) graph.ruler++;
    if (landmarks.count < LANDMARKS && 8 * landmarks.credit > graph.nodeCount) {
      graph.linkInOrder();
      const far = this.#post(graph, start, landmarks.count);
      this.#search(graph, far, far, false, null);
      landmarks.add(openList.cost, graph.nodeCount);
    }
    const last = this.#search(graph, start, goal, direct, landmarks);
    if (openList.expanded > LONG_SEARCH && landmarks.count < LANDMARKS) landmarks.credit += openList.expanded;
    return last;
  }

  #post({ places, nodeCount, regions, level, columns, rows }: CornerGraph, start: TilePoint, index: number): TilePoint {
    const far = this.#landmark;
    far.cell = start.cell;
    for (let node = 1, least = 0x3fffffff; node < nodeCount; node++) {
      const column = columnOf(places[node]!);
      const row = rowOf(places[node]!);
      const away =
        Math.abs(4 * column - POSTS[2 * index]! * level.width) +
        Math.abs(4 * row - POSTS[2 * index + 1]! * level.height);
      if (away >= least || regions.labels[row * level.stride + column] !== regions.labels[start.cell]) continue;
      least = away;
      far.cell = row * level.stride + column;
      far.x = column + columns / 2;
      far.y = row + rows / 2;
    }
    return far;
  }

  /** Writes the lengths from `#x` and `#y` to the nodes of some links. */
  #measure(graph: CornerGraph, first: number, end: number): void {
    const { links, places, lengths } = graph;
    const slackX = this.#slackX;
    const slackY = this.#slackY;
    const straight = this.#straight;
    const tall = this.#tall;
    for (let i = first; i < end; i++) {
      const place = places[links[i]!]!;
      const x = columnOf(place) + leanXOf(place) * slackX - this.#x;
      const y = rowOf(place) + leanYOf(place) * slackY - this.#y;
      lengths[i] = straight
        ? lengthOf(x, y * tall) + ROUNDER - ROUNDER + LEAST_LENGTH
        : gridLength(x, y, tall, this.#saving);
    }
  }

  /** Lists and measures the links of one end of the way, and returns where they end. */
  #attach(graph: CornerGraph, point: TilePoint): number {
    const { stride } = graph.level;
    const end = graph.scan(point.cell);
    this.#x = this.#straight ? point.x - graph.columns / 2 : point.cell % stride;
    this.#y = this.#straight ? point.y - graph.rows / 2 : (point.cell / stride) | 0;
    this.#measure(graph, graph.linkCount, end);
    return end;
  }

  /** Without `landmarks` it never finds the goal, and so measures the whole region. */
  #search(graph: CornerGraph, start: TilePoint, goal: TilePoint, direct: boolean, landmarks: Landmarks | null): number {
    const openList = this.#openList;
    openList.reset(graph.nodeCount);
    const { cost, parents, flags, queue } = openList;
    const { nodes, places, ruler } = graph;
    const slackX = this.#slackX;
    const slackY = this.#slackY;
    const straight = this.#straight;
    const tall = this.#tall;
    const saving = this.#saving;
    const keysPerUnit = KEYS_PER_TILE / Math.max(1, tall);
    let end = this.#attach(graph, goal);
    const goalX = this.#x;
    const goalY = this.#y;
    for (let i = graph.linkCount; landmarks && i < end; i++) {
      openList.touched[openList.touchedCount++] = graph.links[i]!;
      flags[graph.links[i]!] = BY_GOAL;
    }
    landmarks?.setGoal(graph, end);
    let first = graph.linkCount;
    end = this.#attach(graph, start);
    const guide = landmarks?.count && first < end && openList.touchedCount ? landmarks : null;
    guide?.choose(graph.links[first]!);
    let best = gridLength(goalX - this.#x, goalY - this.#y, tall, saving) + (direct ? 0 : F32_MAX);
    let last = 0;
    let soFar = 0;
    for (let node = 0; ; ) {
      const { links, lengths } = graph;
      for (let i = first; i < end; i++) {
        const next = links[i]!;
        const total = soFar + lengths[i]!;
        if (total > cost[next]!) continue;
        if (total === cost[next]) {
          if (places[node]! < places[parents[next]!]!) parents[next] = node;
          continue;
        }
        const place = places[next]!;
        const x = goalX - columnOf(place);
        const y = goalY - rowOf(place);
        let left = straight
          ? lengthOf(x - leanXOf(place) * slackX, (y - leanYOf(place) * slackY) * tall)
          : gridLength(x, y, tall, saving);
        if (flags[next]! & BY_GOAL && (total + left < best || (total + left === best && place < places[last]!))) {
          best = total + left;
          last = next;
        }
        if (guide) left = greater(left, guide.bound(next));
        openList.reach(next, node, ((total + left) * keysPerUnit) | 0);
        cost[next] = total;
      }
      node = openList.next();
      // The margin covers the rounding of the landmarks' 32-bit distances.
      if (node < 0 || queue.key > (best * 1.0001 + 0.1) * keysPerUnit) return last;
      graph.link(node);
      const at = node * NODE_SIZE;
      first = nodes[at + FIRST_LINK]!;
      end = nodes[at + END_LINK]!;
      soFar = cost[node]!;
      if (nodes[at + RULER] === ruler) continue;
      nodes[at + RULER] = ruler;
      this.#x = columnOf(places[node]!) + leanXOf(places[node]!) * slackX;
      this.#y = rowOf(places[node]!) + leanYOf(places[node]!) * slackY;
      this.#measure(graph, first, end);
    }
  }
}
