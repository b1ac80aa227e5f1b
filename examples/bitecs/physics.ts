// The game's own physics, which knows nothing of Foecraft: discs with inertia that bump each other and the walls.
import { query, type World } from 'bitecs';
import { Disc, Motion, Position, Wish } from './components.ts';
import { isWall, TILE } from './map.ts';

/** The share of the way from its velocity to its wish that a body goes in a second. */
const GRIP = 12;

/** Moves a body away from a point by a share of however much nearer than `gap` it is. */
function pushAway(body: number, x: number, y: number, gap: number, share: number): void {
  const [dx, dy] = [Position.x[body]! - x, Position.y[body]! - y];
  const distance = Math.hypot(dx, dy);
  if (distance >= gap || distance === 0) return;
  Position.x[body]! += (dx / distance) * (gap - distance) * share;
  Position.y[body]! += (dy / distance) * (gap - distance) * share;
}

function leaveWalls(body: number): void {
  const [column, row] = [Math.floor(Position.x[body]! / TILE), Math.floor(Position.y[body]! / TILE)];
  for (let r = row - 1; r <= row + 1; r++) {
    for (let c = column - 1; c <= column + 1; c++) {
      if (!isWall(c, r)) continue;
      const x = Math.min(Math.max(Position.x[body]!, c * TILE), (c + 1) * TILE);
      const y = Math.min(Math.max(Position.y[body]!, r * TILE), (r + 1) * TILE);
      pushAway(body, x, y, Disc.radius[body]!, 1);
    }
  }
}

export function runPhysics(ecs: World, seconds: number): void {
  for (const body of query(ecs, [Motion, Wish])) {
    Motion.x[body]! += (Wish.x[body]! - Motion.x[body]!) * GRIP * seconds;
    Motion.y[body]! += (Wish.y[body]! - Motion.y[body]!) * GRIP * seconds;
  }
  for (const body of query(ecs, [Position, Motion])) {
    Position.x[body]! += Motion.x[body]! * seconds;
    Position.y[body]! += Motion.y[body]! * seconds;
  }
  const discs = query(ecs, [Position, Disc]);
  for (const body of discs) {
    for (const other of discs) {
      pushAway(body, Position.x[other]!, Position.y[other]!, Disc.radius[body]! + Disc.radius[other]!, 0.5);
    }
    leaveWalls(body);
  }
}
