import { lengthOf } from '../../core/math/index.ts';
import type { Slide } from '../../core/space/index.ts';
import type { ShapeWalls } from './shape-walls.ts';

/** The most walls that one move follows. */
const MOST_TURNS = 6;
/** The most edges that a box is pushed clear of, one after another. */
const MOST_PUSHES = 4;

/** Moves the box, and at each wall goes on with the part of the rest of its move that lies along that wall. */
export function slideAlong(walls: ShapeWalls, slide: Slide): void {
  let restX = slide.dx;
  let restY = slide.dy;
  let wallX = 0;
  let wallY = 0;
  let stalls = 0;
  for (let turn = 0; slide.run(); turn++) {
    const { time, normalX, normalY } = slide;
    // Positions are rounded in every tick, which on a slant would add up until the box caught on a seam.
    const back = normalX !== 0 && normalY !== 0 ? walls.sunk : 0;
    slide.x += slide.dx * time + back * normalX;
    slide.y += slide.dy * time + back * normalY;
    stalls = time === 0 ? stalls + 1 : 0;
    // The first hit may be only the end of the next shape in a flat wall, so it takes three to be cornered.
    if (stalls === 3 || turn === MOST_TURNS) {
      slide.stoppedX = slide.stoppedY = true;
      return;
    }
    restX *= 1 - time;
    restY *= 1 - time;
    const into = Math.min(0, restX * normalX + restY * normalY);
    slide.dx = restX - into * normalX;
    slide.dy = restY - into * normalY;
    // A wall that only the sliding led it into, as in a wedge, ends the move.
    if (into === 0) stalls = 2;
    wallX = normalX;
    wallY = normalY;
  }
  slide.x += slide.dx;
  slide.y += slide.dy;
  slide.normalX = wallX;
  slide.normalY = wallY;
  slide.slanted = wallX !== 0 && wallY !== 0;
  slide.stoppedX = wallX !== 0 && wallY === 0;
  slide.stoppedY = wallY !== 0 && wallX === 0;
}

/** Takes the shortest way out of the shapes that the box overlaps, if that is near and through no other wall. */
export function pushOut(walls: ShapeWalls, slide: Slide): boolean {
  const { x, y, level } = slide;
  const best = { x, y, length: Math.max(level.tileWidth, level.tileHeight) + slide.reachX + slide.reachY };
  const tryFrom = (atX: number, atY: number, pushes: number): void => {
    slide.x = atX;
    slide.y = atY;
    if (!slide.overlaps()) {
      Object.assign(slide, { x, y, dx: atX - x, dy: atY - y });
      if (!slide.run() || slide.time > 0.999)
        Object.assign(best, { x: atX, y: atY, length: lengthOf(atX - x, atY - y) });
      return;
    }
    if (pushes === MOST_PUSHES || !walls.loadWayOut(slide, best.length)) return;
    // Clear of an edge means to one side of it on one of its axes.
    const { axes } = walls.test;
    const places = [0, 4, 8].flatMap((at) =>
      [-1, 1].map((side) => {
        const [axisX, axisY] = [axes[at]!, axes[at + 1]!];
        const shift = (axes[at + 2]! + side * axes[at + 3]!) / (axisX * axisX + axisY * axisY);
        const [toX, toY] = [atX + shift * axisX, atY + shift * axisY];
        return { toX, toY, length: lengthOf(toX - x, toY - y) };
      }),
    );
    for (const { toX, toY, length } of places.sort((a, b) => a.length - b.length)) {
      if (length < best.length) tryFrom(toX, toY, pushes + 1);
    }
  };
  tryFrom(x, y, 0);
  slide.x = best.x;
  slide.y = best.y;
  return best.x !== x || best.y !== y;
}
