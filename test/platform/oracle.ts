import { Body, launchSpeed } from '../../src/modules/platform/physics/body.ts';
import { GRAVITY } from './stage.ts';

/** Each input is held for this many ticks. */
const HOLD = 3;

/**
 * Every place where a body can come to stand, by trying each input in each state: left, right or neither, with jumping,
 * letting go of the jump, dropping through and climbing. It knows nothing of surfaces or links. It gives a set of
 * "column,y" for the body's centre, and counts states that are within 2 units of each other as one.
 */
export function searchInputs(level, start, { size: [width, height], speed, legs }) {
  const dt = Math.fround(1 / 60);
  const body = Object.assign(new Body(level), {
    halfWidth: width / 2,
    halfHeight: height / 2,
    gravity: GRAVITY,
    maxFall: 600,
    dt,
  });
  const launch = launchSpeed(legs.jumpHeight, GRAVITY, dt);
  const [columns, rows] = [8 * level.width + 1, 8 * level.height + 1];
  const airJumps = legs.airJumps ?? 0;
  // A bit for each state, so that they all stay in the processor's cache.
  const seen = new Uint8Array(columns * rows * 8 * (1 + airJumps));
  const places = new Set();
  const states = [{ x: start.x, y: start.y, vy: 0, grounded: true, onLadder: false, jumps: 0 }];
  const attempt = (from, way, vy, grips, dropping, jumps) => {
    body.place(from.x, from.y, from.onLadder);
    body.grounded = from.grounded;
    body.vy = vy;
    body.grips = grips;
    for (let tick = 0; tick < HOLD; tick++) {
      body.vx = way * speed;
      body.dropping = dropping && tick === 0;
      body.step();
      if (body.touchesHazard()) return;
      if (body.grounded && !from.grounded) break;
    }
    const { x, y, grounded, onLadder } = body;
    const left = grounded || onLadder ? 0 : jumps;
    const phase = grounded ? 0 : onLadder ? 1 : 32 + Math.round(body.vy / 45);
    const key = (((left * rows + Math.round(y / 2)) * columns + Math.round(x / 2)) * 64 + phase) | 0;
    if (seen[key >> 3] & (1 << (key & 7))) return;
    seen[key >> 3] |= 1 << (key & 7);
    if (grounded) places.add(`${Math.floor(x / 16)},${Math.round(y)}`);
    states.push({ x, y, vy: body.vy, grounded, onLadder, jumps: left });
  };
  for (const from of states) {
    const footed = from.grounded || from.onLadder;
    body.place(from.x, from.y, false);
    const atLadder = legs.climbs !== false && (body.atLadder(false) || body.atLadder(true));
    for (let way = -1; way <= 1; way++) {
      attempt(from, way, footed ? 0 : from.vy, false, false, from.jumps);
      if (footed) attempt(from, way, -launch, false, false, 0);
      else if (from.jumps < airJumps) attempt(from, way, -launch, false, false, from.jumps + 1);
      if (from.grounded) attempt(from, way, 0, false, true, 0);
      if (!footed && from.vy < -60) attempt(from, way, 0.45 * from.vy, false, false, from.jumps);
      if (atLadder) for (const climb of [-1, 0, 1]) attempt(from, way, climb * speed, true, false, from.jumps);
    }
  }
  return places;
}
