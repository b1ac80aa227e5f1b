import type { Kamikazes } from './kamikaze.ts';

const fround = Math.fround;

function withoutOvershoot(velocity: number, from: number, to: number, dt: number): number {
  const beyond = fround(fround(from + fround(velocity * dt)) - to);
  return fround(beyond * velocity) > 0 ? fround(velocity * fround(0.999999)) : velocity;
}

/**
 * The scalar twin of kernels/kamikaze/chase.ts: it rounds after every operation, and writes the same bytes. It runs either
 * the chasers that the kernel would, or the exceptions, who choose their own targets. Returns the new count of strikes.
 */
export function chaseTwin(kamikazes: Kamikazes, ofExceptions: boolean, strikesSoFar: number): number {
  const { sim, store, query, players, strikes, exceptions, targets } = kamikazes;
  const { x, y, headingX, headingY } = sim.transforms.fields;
  const { x: vx, y: vy } = sim.velocities.fields;
  const { detection, strikeRange, speed, targetSlot } = store.fields;
  const { places, ids, listed } = players;
  const nearest = players.nearest.view;
  const scale = sim.globals.fields.scaleFactor[0]!;
  const tickRate = fround(sim.tickRate);
  const count = ofExceptions ? exceptions.slots.length : query.refresh();
  const slots = ofExceptions ? exceptions.slots.items : query.slots;
  const others = !ofExceptions && exceptions.slots.length > 0 ? exceptions.others.view : undefined;
  let strikeCount = strikesSoFar;
  for (let i = 0; i < count; i++) {
    const slot = slots[i]!;
    if (others && !((others[slot >> 5]! >> (slot & 31)) & 1)) continue;
    const atX = x[slot]!;
    const atY = y[slot]!;
    let player = listed ? nearest[slot]! : 0;
    for (let other = 0, best = Infinity; !listed && !ofExceptions && other < players.count; other++) {
      const dx = fround(places[4 * other]! - atX);
      const dy = fround(places[4 * other + 1]! - atY);
      const squared = fround(fround(dx * dx) + fround(dy * dy));
      if (squared < best) player = other;
      best = Math.min(best, squared);
    }
    const id = ofExceptions ? targets.nearest(slot) + 1 : ids[4 * player + 2]!;
    const toX = ofExceptions ? x[Math.max(0, id - 1)]! : places[4 * player]!;
    const toY = ofExceptions ? y[Math.max(0, id - 1)]! : places[4 * player + 1]!;
    const dx = fround(toX - atX);
    const dy = fround(toY - atY);
    const distance = fround(Math.sqrt(fround(fround(dx * dx) + fround(dy * dy))));
    const detected = id > 0 && (distance <= detection[slot]! || (ofExceptions && targets.forced(slot) >= 0));
    const striking = detected && distance <= strikeRange[slot]! && strikeRange[slot]! > 0;
    targetSlot[slot] = detected ? id : 0;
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
