import { type Bounds, clamp, type Point } from '../../core/math/index.ts';
import { bodyFor } from './graph/gait.ts';
import type { PlatformPathfinder } from './pathfinder.ts';
import { launchSpeed } from './physics/body.ts';

/** The longest jump or fall that is tried, in seconds. */
const LONGEST_FLIGHT = 6;

/**
 * Whether a body can bring its centre into an area, which may be in the air. From each surface that it can get to, the
 * integrator tries jumps and falls toward the area.
 */
export function canEnter(paths: PlatformPathfinder, start: Point, { left, top, right, bottom }: Bounds): boolean {
  const { level, gait } = paths.graph;
  const body = bodyFor(level, gait);
  const middle = (left + right) / 2;
  const flies = (x: number, y: number, onLadder: boolean, launch: number, steersFrom: number): boolean => {
    body.place(x, y, onLadder);
    body.grips = false;
    body.vy = -launch;
    for (let tick = 0, jumps = gait.airJumps; tick * gait.dt < LONGEST_FLIGHT; tick++) {
      const before = body.y;
      if (tick > 0 && body.vy > 0 && jumps > 0 && body.y > bottom) {
        jumps--;
        body.vy = -launchSpeed(gait.jumpHeight, gait.gravity, gait.dt);
      }
      body.vx = body.vy < steersFrom ? 0 : clamp((middle - body.x) / gait.dt, -gait.speed, gait.speed);
      body.dropping = launch === 0 && body.y < top;
      body.step();
      if (body.x >= left && body.x <= right && Math.max(before, body.y) >= top && Math.min(before, body.y) <= bottom)
        return true;
      if (body.touchesHazard() || (body.grounded && (launch > 0 || body.blocked || body.vx === 0))) return false;
    }
    return false;
  };
  const full = launchSpeed(gait.jumpHeight, gait.gravity, gait.dt);
  return paths.surfaces(start).some(({ from, to, ladder }) =>
    [clamp(middle, from.x, to.x), from.x, to.x].some((x) => {
      const y = to.x > from.x ? from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x) : from.y;
      if (x >= left && x <= right && y >= top && y <= bottom) return true;
      // It steers at once, or only from the top of the jump, to get round a ledge overhead.
      return flies(x, y, ladder, 0, -Infinity) || flies(x, y, ladder, full, -Infinity) || flies(x, y, ladder, full, 0);
    }),
  );
}
