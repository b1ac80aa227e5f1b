import type { Kamikazes } from './kamikaze.ts';

const fround = Math.fround;

function withoutOvershoot(velocity: number, from: number, to: number, dt: number): number {
  const beyond = fround(fround(from + fround(velocity * dt)) - to);
  return fround(beyond * velocity) > 0 ? fround(velocity * fround(0.999999)) : velocity;
}

/** The scalar twin of kernels/kamikaze/chase.ts: it rounds after every operation, and writes the same bytes. */
export function chaseTwin({ sim, store, query, players, strikes }: Kamikazes): number {
  const { x, y, headingX, headingY } = sim.transforms.fields;
  const { x: vx, y: vy } = sim.velocities.fields;
  const { detection, strikeRange, speed, targetSlot } = store.fields;
  const { places, ids, listed } = players;
  const nearest = players.nearest.view;
  const scale = sim.globals.fields.scaleFactor[0]!;
  const tickRate = fround(sim.tickRate);
  const count = query.refresh();
  const { slots } = query;
  let strikeCount = 0;
  for (let i = 0; i < count; i++) {
    const slot = slots[i]!;
    const atX = x[slot]!;
    const atY = y[slot]!;
    let player = listed ? nearest[slot]! : 0;
    for (let other = 0, best = Infinity; !listed && other < players.count; other++) {
      const dx = fround(places[4 * other]! - atX);
      const dy = fround(places[4 * other + 1]! - atY);
      const squared = fround(fround(dx * dx) + fround(dy * dy));
      if (squared < best) player = other;
      best = Math.min(best, squared);
    }
    const toX = places[4 * player]!;
    const toY = places[4 * player + 1]!;
    const dx = fround(toX - atX);
    const dy = fround(toY - atY);
    const distance = fround(Math.sqrt(fround(fround(dx * dx) + fround(dy * dy))));
    const detected = ids[4 * player + 2]! > 0 && distance <= detection[slot]!;
    const striking = detected && distance <= strikeRange[slot]! && strikeRange[slot]! > 0;
    targetSlot[slot] = detected ? ids[4 * player + 2]! : 0;
    if (striking) strikes.view[strikeCount++] = slot;
    if (!detected || striking || distance <= fround(1e-12)) {
      vx[slot] = vy[slot] = 0;
      continue;
    }
    const wanted = fround(speed[slot]! * scale);
    const arriving = fround(distance * tickRate);
    const pace = Math.min(wanted, arriving);
    headingX[slot] = dx / distance;
    headingY[slot] = dy / distance;
    vx[slot] = headingX[slot]! * pace;
    vy[slot] = headingY[slot]! * pace;
    if (arriving > fround(wanted + wanted)) continue;
    vx[slot] = withoutOvershoot(vx[slot]!, atX, toX, sim.dt);
    vy[slot] = withoutOvershoot(vy[slot]!, atY, toY, sim.dt);
  }
  return strikeCount;
}
