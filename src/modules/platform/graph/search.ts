import { launchSpeed } from '../physics/body.ts';
import { STEEPEST } from '../physics/terrain.ts';
import type { PlatformGraph } from './graph.ts';
import { CLIMB, FROM_X, FROM_Y, GRAB, HEADER, KIND, TICKS, TO_X, TO_Y, WALK } from './link.ts';
import type { Surface } from './surfaces.ts';

/** A world unit nearer to a goal that is out of reach is worth a detour of this many. */
const DETOUR = 8;

/** Numbers the searches, so that the notes on surfaces need no clearing. No result depends on it. */
let visits = 0;

/** A* over the surfaces of a platform graph, for the quickest way. Set the fields, call `run`, and read the results. */
export class PlatformSearch {
  fromX = 0;
  fromY = 0;
  goalX = 0;
  goalY = 0;
  /** Whether the way to the place nearest to a goal that is out of reach may leave the ground. */
  approaches = true;
  /** The most seconds that a way may take. */
  limit = Infinity;

  /** Whether the way ends on the goal's surface. */
  found = false;
  /** The surface on which it ends, and the body's centre there. */
  end: Surface | undefined = undefined;
  endX = 0;
  endY = 0;
  seconds = 0;
  /** How many surfaces it looked at, which is the same whatever was cached. */
  work = 0;
  /** After `write`, the moves of the way up to `length`. Walks are left out: a body walks to the start of each move. */
  moves = new Float32Array(256);
  length = 0;

  #heap: Surface[] = [];
  #keys = new Float64Array(256);
  #size = 0;
  #visit = 0;
  #key = 0;
  readonly #chain: Surface[] = [];

  /** Looks for the way from a surface to another. Without one, or without a goal, it ends as near as it can. */
  run(graph: PlatformGraph, start: Surface, goal: Surface | undefined): void {
    this.work = 0;
    this.#explore(graph, start, goal, true);
    if (!this.found && !this.approaches && !start.docked) this.#explore(graph, start, undefined, false);
    const end = this.end!;
    this.endX = this.found
      ? Math.min(Math.max(this.goalX, end.left), end.right)
      : Math.min(Math.max(this.goalX, end.safeLeft), end.safeRight);
    this.endY = end.yAt(this.endX);
    this.seconds = end.cost + Math.abs(this.endX - end.entry) / (graph.gait.speed || 1);
  }

  /** Whether no other search has run since, and written over this one's notes. */
  get isLatest(): boolean {
    return this.#visit === visits;
  }

  /** Whether the last search got to a surface. */
  reached(surface: Surface): boolean {
    return surface.visit === this.#visit;
  }

  /** Fills `moves` with the way that `run` found. */
  write(): void {
    const chain = this.#chain;
    let count = 0;
    for (let at = this.end!; at.previous; at = at.previous) chain[count++] = at;
    this.length = 0;
    for (let last = -1; count > 0; ) {
      const { via, previous, entry } = chain[--count]!;
      const { move } = via!;
      if (move[KIND] === WALK) continue;
      const at = this.length;
      if (at + move.length > this.moves.length) this.moves = Float32Array.of(...this.moves, ...this.moves);
      const { moves } = this;
      // Rung after rung is one climb.
      if (
        last >= 0 &&
        moves[last + KIND] === CLIMB &&
        previous!.ladder > 0 &&
        move[KIND] === CLIMB &&
        move[FROM_X] === move[TO_X]
      ) {
        moves[last + TO_Y] = move[TO_Y]!;
        moves[last + TICKS]! += move[TICKS]!;
        continue;
      }
      for (let i = 0; i < move.length; i++) moves[at + i] = move[i]!;
      if (via!.left < via!.right) moves[at + FROM_X] = moves[at + TO_X] = entry;
      this.length += move.length;
      last = at;
    }
    this.#climbFromWhereItIs();
  }

  /** A body between two rungs need not go to the nearer one before it climbs. */
  #climbFromWhereItIs(): void {
    const { moves } = this;
    if (this.length >= HEADER && moves[GRAB] === 0 && moves[FROM_X] === this.fromX && moves[TO_X] === this.fromX) {
      moves[TICKS]! *= 1 + Math.abs(moves[FROM_Y]! - this.fromY) / (Math.abs(moves[TO_Y]! - moves[FROM_Y]!) || 1);
      moves[FROM_Y] = this.fromY;
    }
  }

  #explore(graph: PlatformGraph, start: Surface, goal: Surface | undefined, leavesGround: boolean): void {
    const { speed, jumpHeight, gravity, dt, maxFall } = graph.gait;
    const { goalX, goalY } = this;
    const perUnit = 1 / (speed || 1);
    // The least time that a unit of the way across, up and down can take. A shortcut or a lift may take less.
    const guided = goal && graph.shortcuts.length + graph.docks.count === 0 ? 1 : 0;
    const across = guided * perUnit;
    const up = guided / Math.max(STEEPEST * speed, launchSpeed(jumpHeight, gravity, dt), 1);
    const down = guided / Math.max(STEEPEST * speed, maxFall, 1);
    const aimX = goal ? Math.min(Math.max(goalX, goal.left), goal.right) : goalX;
    const aimY = goal ? goal.yAt(goalX) : goalY;
    const visit = ++visits;
    this.#visit = start.visit = visit;
    start.closed = false;
    start.cost = this.#key = this.#size = 0;
    start.entry = this.fromX;
    start.previous = start.via = undefined;
    this.#push(start);
    let least = Infinity;
    this.end = start;
    while (this.#size > 0) {
      const surface = this.#pop();
      if (surface.closed) continue;
      surface.closed = true;
      this.work++;
      this.found = surface === goal;
      if (this.found) {
        this.end = surface;
        return;
      }
      const { entry, cost } = surface;
      const x = Math.min(Math.max(goalX, surface.left), surface.right);
      const dy = surface.yAt(x) - goalY;
      const miss = DETOUR * Math.sqrt((x - goalX) * (x - goalX) + dy * dy) + cost * speed + Math.abs(x - entry);
      if (miss < least && surface.ladder === 0 && !surface.docked) {
        least = miss;
        this.end = surface;
      }
      const links = graph.linksOf(surface);
      const { targets, numbers } = surface;
      for (let i = 0; i < targets.length; i++) {
        const to = targets[i]!;
        if (to.closed && to.visit === visit) continue;
        const left = numbers[4 * i]!;
        const right = numbers[4 * i + 1]!;
        const from = left < right ? Math.min(Math.max(entry, left), right) : left;
        const total = cost + Math.abs(from - entry) * perUnit + numbers[4 * i + 3]!;
        const arrival = left < right ? from : numbers[4 * i + 2]!;
        if (to.visit === visit) {
          // Two arrivals at one surface are compared by how soon each would get on toward the goal.
          const gain = (Math.abs(to.entry - aimX) - Math.abs(arrival - aimX)) * across;
          if (total - gain >= to.cost) continue;
        }
        const link = links[i]!;
        if (total > this.limit || (!leavesGround && link.move[KIND] !== WALK && link.move[KIND] !== CLIMB)) continue;
        to.visit = visit;
        to.closed = false;
        to.cost = total;
        to.entry = arrival;
        to.previous = surface;
        to.via = link;
        const rise = to.yAt(arrival) - aimY;
        this.#key = total + Math.max(Math.abs(arrival - aimX) * across, rise * up, -rise * down);
        this.#push(to);
      }
    }
  }

  /** Adds a surface to the binary heap, under `#key`. */
  #push(surface: Surface): void {
    if (this.#size === this.#keys.length) {
      const keys = new Float64Array(2 * this.#size);
      keys.set(this.#keys);
      this.#keys = keys;
    }
    const heap = this.#heap;
    const keys = this.#keys;
    const key = this.#key;
    let at = this.#size++;
    if (at === heap.length) heap.push(surface);
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent]! > key; at = parent, parent = (at - 1) >> 1) {
      heap[at] = heap[parent]!;
      keys[at] = keys[parent]!;
    }
    heap[at] = surface;
    keys[at] = key;
  }

  #pop(): Surface {
    const heap = this.#heap;
    const keys = this.#keys;
    const top = heap[0]!;
    const size = --this.#size;
    const key = keys[size]!;
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1]! < keys[child]!) child++;
      if (keys[child]! >= key) break;
      heap[at] = heap[child]!;
      keys[at] = keys[child]!;
    }
    heap[at] = heap[size]!;
    keys[at] = key;
    return top;
  }
}
