import type { Entity } from '../core/ecs/index.ts';
import { lengthOf, type Point } from '../core/math/index.ts';
import { Sweep } from '../core/space/index.ts';
import type { Patrols } from './patrols.ts';

/** A gap that the player keeps to a watcher's body, in world units, so as not to make it step aside. */
const CLEARANCE = 8;

/** A spot where the player may stand. */
export interface Place extends Point {
  /** The ticks at which it is unseen, as first and last of each stretch, in order. Worked out when first needed. */
  safe?: number[];
  neighbours?: Place[];
  /** By stretch, the earliest tick at which the search got here. */
  arrivals: number[];
  /** Stretches in which the real simulation showed it to be seen after all. */
  readonly ruledOut: [number, number][];
}

/** The spots that the stealth search moves between: a lattice half a tile apart, made as it is reached. */
export class Places {
  readonly start: Place;
  readonly all = new Map<string, Place | null>();
  readonly #patrols: Patrols;
  readonly #sweep: Sweep;
  #lastTick = 0;

  constructor(patrols: Patrols, start: Point, size: { width: number; height: number }) {
    this.#patrols = patrols;
    this.#sweep = Object.assign(new Sweep(patrols.world.level), {
      halfWidth: size.width / 2,
      halfHeight: size.height / 2,
    });
    this.start = { ...start, arrivals: [], ruledOut: [] };
    this.all.set('start', this.start);
  }

  /** Forgets the last search, and sets how far the next one looks. */
  reset(lastTick: number): void {
    for (const place of this.all.values()) {
      if (!place) continue;
      place.arrivals = [];
      if (lastTick !== this.#lastTick) place.safe = undefined;
    }
    this.#lastTick = lastTick;
  }

  ruleOut(place: Place, from: number, to: number): void {
    place.ruledOut.push([from, to]);
    place.safe = undefined;
  }

  /** The lattice points round a place that the player can walk straight to. */
  neighboursOf(place: Place): Place[] {
    if (place.neighbours) return place.neighbours;
    const sweep = this.#sweep;
    const { originX, originY, tileWidth, tileHeight } = sweep.level;
    const column = Math.round((2 * (place.x - originX)) / tileWidth);
    const row = Math.round((2 * (place.y - originY)) / tileHeight);
    place.neighbours = [];
    for (let i = 0; i < 9; i++) {
      const other = this.#at(column + (i % 3) - 1, row + Math.floor(i / 3) - 1);
      if (!other || other === place) continue;
      Object.assign(sweep, { x: place.x, y: place.y, dx: other.x - place.x, dy: other.y - place.y });
      if (!sweep.run()) place.neighbours.push(other);
    }
    return place.neighbours;
  }

  /** The hiding place that the player can get into at a place, or 0. */
  hidingPlaceAt(place: Place): Entity {
    return this.#patrols.intruder.hidingPlaceAt(place, this.#sweep.halfWidth, this.#sweep.halfHeight);
  }

  safeAt(place: Place): number[] {
    place.safe ??= this.#findSafe(place);
    return place.safe;
  }

  #at(column: number, row: number): Place | null {
    const key = `${column},${row}`;
    if (!this.all.has(key)) {
      const sweep = this.#sweep;
      sweep.x = sweep.level.originX + (column * sweep.level.tileWidth) / 2;
      sweep.y = sweep.level.originY + (row * sweep.level.tileHeight) / 2;
      this.all.set(key, sweep.overlaps() ? null : { x: sweep.x, y: sweep.y, arrivals: [], ruledOut: [] });
    }
    return this.all.get(key)!;
  }

  #findSafe({ x, y, ruledOut }: Place): number[] {
    const { watchers, every } = this.#patrols;
    const radius = Math.min(this.#sweep.halfWidth, this.#sweep.halfHeight);
    const last = Math.floor(this.#lastTick / every);
    const seen = new Uint8Array(last + 1);
    for (const watcher of watchers) {
      const { left, top, right, bottom } = watcher.bounds;
      const gap = radius + watcher.radius + CLEARANCE;
      if (lengthOf(Math.max(0, left - x, x - right), Math.max(0, top - y, y - bottom)) > Math.max(watcher.reach, gap))
        continue;
      const { poses } = watcher;
      const moves = right > left || bottom > top;
      for (let sample = 0, end = Math.min(last, poses.length / 4 - 1), sees = false; sample <= end; sample++) {
        if (!watcher.isStill(sample)) {
          const near = moves && lengthOf(poses[4 * sample]! - x, poses[4 * sample + 1]! - y) < gap;
          sees = near || watcher.sees(sample, x, y, radius);
        }
        if (sees) seen[sample] = 1;
      }
    }
    for (const [from, to] of ruledOut) seen.fill(1, Math.max(0, Math.floor(from / every)), Math.ceil(to / every) + 1);
    const safe: number[] = [];
    for (let sample = 0; sample <= last; sample++) {
      if (seen[sample]) continue;
      if (sample === 0 || seen[sample - 1]) safe.push(sample * every, 0);
      safe[safe.length - 1] = sample * every;
    }
    return safe;
  }
}
