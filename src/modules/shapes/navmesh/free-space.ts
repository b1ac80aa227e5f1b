// The package's index would bring its offsetter and triangulator into every bundle.
import { ClipType, FillRule } from 'clipper2-ts/dist/Core.js';
import { Clipper64 } from 'clipper2-ts/dist/Engine.js';
import type { Bounds, Point } from '../../../core/math/index.ts';
import { clipPolygon, clipSegment } from './clip.ts';
import { sideOf } from './lattice.ts';

type Ring = Point[];

/** A polygon or a thin wall, in lattice units that are not yet rounded. */
export interface Solid {
  points: Point[];
  closed: boolean;
}

/** Where a body's centre may be: rings with the free side on their left, and thin walls within them. */
export interface FreeSpace {
  rings: Ring[];
  walls: [Point, Point][];
}

/** Solids are cut off this far beyond where they could matter, in lattice units. */
const MARGIN = 64;

const rounded = ({ x, y }: Point): Point => ({ x: Math.round(x), y: Math.round(y) });

export const ringOf = ({ left, top, right, bottom }: Bounds): Ring => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
];

/** The box round `area` in which a solid can touch a body whose centre is in the area. */
export function windowOf({ left, top, right, bottom }: Bounds, half: Point): Bounds {
  const [x, y] = [half.x + MARGIN, half.y + MARGIN];
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

function combine(type: ClipType, rule: FillRule, subject: Ring[], clip: Ring[] = []): Ring[] {
  const clipper = new Clipper64();
  const rings: Ring[] = [];
  clipper.preserveCollinear = false;
  clipper.addSubject(subject);
  clipper.addClip(clip);
  clipper.execute(type, rule, rings);
  return rings;
}

/** 1 or -1 for a convex ring that turns left or right at every corner and goes round once, or else 0. */
function convexTurn(ring: Ring): number {
  let turns = 0;
  let reversals = 0;
  ring.forEach((c, i) => {
    const [a, b] = [ring.at(i - 2)!, ring.at(i - 1)!];
    turns += Math.sign(sideOf(a.x, a.y, b.x, b.y, c.x, c.y));
    if (b.y > a.y !== c.y > b.y) reversals++;
  });
  return reversals === 2 && Math.abs(turns) === ring.length ? Math.sign(turns) : 0;
}

/**
 * A ring, with the solid on its left, grown by a box. Each edge moves out by the box's corner on that side, and the
 * box's own sides join them. The result may cross itself: the grown solid is where its winding is above zero.
 */
function grown(ring: Ring, half: Point): Ring {
  const corners = ringOf({ left: -half.x, top: -half.y, right: half.x, bottom: half.y });
  const cornerFor = (a: Point, b: Point): number => {
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    return dx > 0 && dy >= 0 ? 1 : dy > 0 ? 2 : dx < 0 ? 3 : 0;
  };
  const result: Ring = [];
  ring.forEach((c, i) => {
    const [a, b] = [ring.at(i - 2)!, ring.at(i - 1)!];
    const add = (corner: number): number => result.push({ x: b.x + corners[corner]!.x, y: b.y + corners[corner]!.y });
    const last = cornerFor(b, c);
    let corner = cornerFor(a, b);
    add(corner);
    if (corner === last) return;
    if (sideOf(a.x, a.y, b.x, b.y, c.x, c.y) < 0) {
      result.push(b);
      add(last);
      return;
    }
    while (corner !== last) {
      corner = (corner + 1) % 4;
      add(corner);
    }
  });
  return result;
}

/** What is left of `area` for the centre of a box of the given half-size, which is whole and may be zero. */
export function freeSpace(area: Bounds, solids: readonly Solid[], half: Point): FreeSpace {
  const window = windowOf(area, half);
  const isPoint = half.x === 0;
  const polygons: Ring[] = [];
  const walls: [Point, Point][] = [];
  for (const { points, closed } of solids) {
    if (closed) {
      const ring = clipPolygon(points, window).map(rounded);
      if (ring.length === 0) continue;
      const turn = convexTurn(ring);
      if (turn !== 0) {
        polygons.push(turn > 0 ? ring : ring.reverse());
        continue;
      }
      for (const part of combine(ClipType.Union, FillRule.NonZero, [ring])) polygons.push(part);
    }
    // A polygon that is not convex may have parts without area, which a union drops, so its edges are walls too.
    for (let i = closed ? 0 : 1; i < points.length; i++) {
      const ends = clipSegment(points.at(i - 1)!, points[i]!, isPoint ? area : window);
      if (ends) walls.push([rounded(ends[0]), rounded(ends[1])]);
    }
  }
  if (isPoint) return { rings: combine(ClipType.Difference, FillRule.Positive, [ringOf(area)], polygons), walls };
  const blocked = combine(ClipType.Union, FillRule.Positive, polygons).map((ring) => grown(ring, half));
  for (const [a, b] of walls) {
    const dot = { left: a.x - half.x, top: a.y - half.y, right: a.x + half.x, bottom: a.y + half.y };
    blocked.push(a.x === b.x && a.y === b.y ? ringOf(dot) : grown([a, b], half));
  }
  return { rings: combine(ClipType.Difference, FillRule.Positive, [ringOf(area)], blocked), walls: [] };
}
