import type { Simulation } from '../../core/bodies/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { cosDegrees, lengthOf } from '../../core/math/index.ts';
import type { Eyes } from '../sight/index.ts';
import type { Memories } from './memories.ts';
import { RECORDS, SIGHT } from './memory.ts';

/** What the rate of filling loses at the full range, and with next to none of the target in view. */
const FAR_LOSS = 0.4;
const HIDDEN_LOSS = 0.3;

/** Ages records, and writes what is seen into them. */
export class Awareness {
  readonly #sim: Simulation;
  readonly #memories: Memories;
  readonly #eyes: Eyes;
  /** Where the periphery began for the last observer, and its cosine. Most observers have the same. */
  #innerAngle = 0;
  #innerCosine = 1;

  constructor(sim: Simulation, memories: Memories, eyes: Eyes) {
    this.#sim = sim;
    this.#memories = memories;
    this.#eyes = eyes;
  }

  run(): void {
    const total = this.#memories.agents.refresh();
    if (total === 0) return;
    this.#fade(total);
    if (this.#memories.threats.store.size > 0) this.#ageThreats(total);
    this.#see();
  }

  /** Ages every record, and drops those that are too old or of no living foe. */
  #fade(total: number): void {
    const sim = this.#sim;
    const memories = this.#memories;
    const eyes = this.#eyes;
    const { tickRate } = sim;
    const { slots } = memories.agents;
    const { rows } = memories.store;
    const { count, entity, seen, alert, awareness, ticksAgo, calmTime, duration } = memories.fields;
    const { handle } = sim.ecs.entities.fields;
    const { hostility } = sim.globals.fields;
    const { items: pairs, length } = eyes.sightings.fresh;
    for (let i = 0, pair = 0; i < total; i++) {
      const slot = slots[i]!;
      const row = rows[slot]!;
      if (count[row] === 0) continue;
      const foes = hostility[sim.teamOf(slot)]!;
      // Between its looks, it goes on seeing what it saw.
      const looked = !eyes.store.has(slot) || eyes.looksNow(slot);
      while (pair < length && pairs[pair]! < slot) pair += 2;
      for (let first = RECORDS * row, at = first + count[row]! - 1; at >= first; at--) {
        const known = entity[at]!;
        const other = slotOf(known);
        let inSight = seen[at] !== 0;
        if (inSight && looked) {
          inSight = false;
          for (let next = pair; !inSight && next < length && pairs[next] === slot; next += 2)
            inSight = pairs[next + 1] === other;
          if (!inSight) seen[at] = 0;
        }
        ticksAgo[at]!++;
        if (!inSight) awareness[at] = Math.max(0, awareness[at]! - 1 / (calmTime[row]! * tickRate));
        if (awareness[at] === 0) alert[at] = 0;
        const gone = known !== 0 && !(handle[other] === known && (foes >> sim.teamOf(other)) & 1);
        if (gone || (!inSight && ticksAgo[at]! > duration[row]! * tickRate)) memories.drop(row, at - first);
      }
    }
  }

  #ageThreats(total: number): void {
    const { store, agents, fields, threats } = this.#memories;
    for (let i = 0; i < total; i++) {
      const slot = agents.slots[i]!;
      if (!threats.store.has(slot)) continue;
      threats.age(slot, Math.min(fields.duration[store.rowOf(slot)]! * this.#sim.tickRate, 1e9) | 0, this.#memories);
    }
  }

  /** Records all that was seen in this tick. */
  #see(): void {
    const { transforms, velocities, healths, tickRate } = this.#sim;
    const memories = this.#memories;
    const { store } = memories;
    const { rows } = store;
    const { x, y, vx, vy, seen, sense, ticksAgo, health, awareness } = memories.fields;
    const { x: bodyX, y: bodyY } = transforms.fields;
    const { x: bodyVx, y: bodyVy } = velocities.fields;
    const { current } = healths.fields;
    const { items: pairs, length } = this.#eyes.sightings.fresh;
    for (let pair = 0; pair < length; pair += 2) {
      const slot = pairs[pair]!;
      const other = pairs[pair + 1]!;
      if (!store.has(slot)) continue;
      let at = memories.find(rows[slot]!, other);
      if (at < 0) {
        memories.noteX = bodyX[other]!;
        memories.noteY = bodyY[other]!;
        at = memories.add(slot, rows[slot]!, other, SIGHT, false);
        if (at < 0) continue;
      }
      // A body that the host places has no Velocity, so two looks tell its pace.
      const placed = seen[at] !== 0 && !velocities.has(other);
      vx[at] = placed ? ((bodyX[other]! - x[at]!) * tickRate) / ticksAgo[at]! : bodyVx[other]!;
      vy[at] = placed ? ((bodyY[other]! - y[at]!) * tickRate) / ticksAgo[at]! : bodyVy[other]!;
      x[at] = bodyX[other]!;
      y[at] = bodyY[other]!;
      ticksAgo[at] = 0;
      sense[at] = SIGHT;
      seen[at] = 1;
      if (healths.has(other)) health[at] = current[other]!;
      if (awareness[at]! < 1) this.#fill(slot, other, at);
      if (awareness[at]! >= 1) memories.alarm(at);
    }
  }

  /** Raises the awareness of a record by one look. */
  #fill(slot: number, other: number, at: number): void {
    const { transforms, tickRate } = this.#sim;
    const { fields, store } = this.#memories;
    const { x, y, headingX, headingY } = transforms.fields;
    const { range, fov, every } = this.#eyes.store.fields;
    const row = store.rowOf(slot);
    const dx = x[other]! - x[slot]!;
    const dy = y[other]! - y[slot]!;
    const distance = lengthOf(dx, dy);
    const angle = 0.5 * fov[slot]! * (1 - fields.periphery[row]!);
    if (angle !== this.#innerAngle) this.#innerCosine = cosDegrees(angle);
    this.#innerAngle = angle;
    const inner = this.#innerCosine;
    const aside = fields.periphery[row]! > 0 && dx * headingX[slot]! + dy * headingY[slot]! < distance * inner - 1e-3;
    const rate =
      (aside ? fields.peripheryRate[row]! : 1) *
      (1 - FAR_LOSS * (distance < range[slot]! ? distance / range[slot]! : 1)) *
      (1 - HIDDEN_LOSS * (1 - this.#eyes.exposure(slot, other)));
    if (rate > 0) fields.awareness[at]! += (rate * every[slot]!) / (fields.noticeTime[row]! * tickRate);
  }
}
