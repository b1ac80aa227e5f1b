import type { Entity } from '../core/ecs/index.ts';
import { lengthOf } from '../core/math/index.ts';
import type { Place, Places } from './places.ts';

/** Being at a place within one of its unseen stretches. */
export interface Visit {
  readonly place: Place;
  readonly stretch: number;
  readonly arrival: number;
  /** When it left the visit before. */
  readonly departure: number;
  readonly before?: Visit;
  /** The hiding place in which it has waited since the visit before, which was to the same place. */
  readonly hidIn?: Entity;
  /** The earliest that the goal could be reached through here. */
  readonly estimate: number;
}

export interface SearchOptions {
  places: Places;
  /** World units a tick. */
  speed: number;
  /** World units to the goal in a straight line, and 0 or less at it. */
  distanceLeft(place: Place): number;
  maxVisits: number;
}

/** A binary heap of visits, the lowest estimate first. */
class OpenList {
  readonly #visits: Visit[] = [];

  push(visit: Visit): void {
    const visits = this.#visits;
    let at = visits.length;
    for (; at > 0 && visits[(at - 1) >> 1]!.estimate > visit.estimate; at = (at - 1) >> 1)
      visits[at] = visits[(at - 1) >> 1]!;
    visits[at] = visit;
  }

  pop(): Visit | undefined {
    const visits = this.#visits;
    const first = visits[0];
    const last = visits.pop();
    if (!last || visits.length === 0) return first;
    let at = 0;
    for (let child = 1; child < visits.length; at = child, child = 2 * at + 1) {
      if (child + 1 < visits.length && visits[child + 1]!.estimate < visits[child]!.estimate) child++;
      if (visits[child]!.estimate >= last.estimate) break;
      visits[at] = visits[child]!;
    }
    visits[at] = last;
    return first;
  }
}

/**
 * Safe-interval search: A* over places and the stretches of time in which each is unseen. Arriving
 * earlier in a stretch is never worse, as the player can wait, so each needs only one visit. A step must
 * lie within a stretch of both of its ends, and a hiding place leads from one stretch to the next. Returns
 * the last visit, if it reaches the goal.
 */
export function safeIntervalSearch({ places, speed, distanceLeft, maxVisits }: SearchOptions): {
  goal?: Visit;
  visits: number;
} {
  const openList = new OpenList();
  if (places.safeAt(places.start)[0] === 0) {
    places.start.arrivals[0] = 0;
    openList.push({ place: places.start, stretch: 0, arrival: 0, departure: 0, estimate: 0 });
  }
  let visits = 0;
  for (let visit = openList.pop(); visit && visits < maxVisits; visit = openList.pop()) {
    const { place } = visit;
    if (visit.arrival > place.arrivals[visit.stretch]!) continue;
    if (distanceLeft(place) <= 0) return { goal: visit, visits };
    visits++;
    const safeUntil = places.safeAt(place)[2 * visit.stretch + 1]!;
    const emerges = places.safeAt(place)[2 * visit.stretch + 2] ?? Infinity;
    const hidIn = emerges < (place.arrivals[visit.stretch + 1] ?? Infinity) ? places.hidingPlaceAt(place) : 0;
    if (hidIn !== 0) {
      const [stretch, estimate] = [visit.stretch + 1, emerges + distanceLeft(place) / speed];
      place.arrivals[stretch] = emerges;
      openList.push({ place, stretch, arrival: emerges, departure: emerges, before: visit, hidIn, estimate });
    }
    for (const next of places.neighboursOf(place)) {
      const duration = lengthOf(next.x - place.x, next.y - place.y) / speed;
      const safe = places.safeAt(next);
      for (let stretch = 0; 2 * stretch < safe.length && safe[2 * stretch]! <= safeUntil; stretch++) {
        const departure = Math.max(visit.arrival, safe[2 * stretch]!);
        const arrival = departure + duration;
        if (
          arrival > Math.min(safeUntil, safe[2 * stretch + 1]!) ||
          arrival >= (next.arrivals[stretch] ?? Infinity) - 1e-6
        )
          continue;
        next.arrivals[stretch] = arrival;
        openList.push({
          place: next,
          stretch,
          arrival,
          departure,
          before: visit,
          estimate: arrival + distanceLeft(next) / speed,
        });
      }
    }
  }
  return { visits };
}
