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

  constructor(sim: Simulation, memories: Memories, eyes: Eyes) {
    this.#sim = sim;
    this.#memories = memories;
    this.#eyes = eyes;
  }

  run(): void {
    const { store, agents, fields, threats } = this.#memories;
    const total = agents.refresh();
    if (total === 0) return;
    const { count, duration } = fields;
    for (let i = 0; i < total; i++) {
      const slot = agents.slots[i]!;
      if (count[store.rowOf(slot)] !== 0) this.#fade(slot, store.rowOf(slot));
      if (threats.store.has(slot))
        threats.age(slot, Math.min(duration[store.rowOf(slot)]! * this.#sim.tickRate, 1e9) | 0, this.#memories);
    }
    const { table } = this.#eyes.sightings;
    for (let pair = 0; pair < table.count; pair++) {
      const slot = slotOf(table.fields.observer[pair]!);
      if (store.has(slot) && this.#eyes.looksNow(slot)) this.#see(slot, slotOf(table.fields.target[pair]!));
    }
  }

  #fade(slot: number, row: number): void {
    const { ecs, tickRate } = this.#sim;
    const { count, entity, seen, alert, awareness, ticksAgo, calmTime, duration } = this.#memories.fields;
    for (let place = count[row]! - 1; place >= 0; place--) {
      const at = RECORDS * row + place;
      ticksAgo[at]!++;
      if (seen[at] && !this.#eyes.sightings.sees(slot, slotOf(entity[at]!))) seen[at] = 0;
      if (!seen[at]) awareness[at] = Math.max(0, awareness[at]! - 1 / (calmTime[row]! * tickRate));
      if (awareness[at] === 0) alert[at] = 0;
      const gone = entity[at] !== 0 && !(ecs.isAlive(entity[at]!) && this.#sim.isHostile(slot, slotOf(entity[at]!)));
      if (gone || (!seen[at] && ticksAgo[at]! > duration[row]! * tickRate)) this.#memories.drop(row, place);
    }
  }

  #see(slot: number, other: number): void {
    const { transforms, velocities, healths, tickRate } = this.#sim;
    const memories = this.#memories;
    const { fields } = memories;
    const { x, y, headingX, headingY } = transforms.fields;
    const row = memories.store.rowOf(slot);
    let vx = velocities.fields.x[other]!;
    let vy = velocities.fields.y[other]!;
    const known = velocities.has(other) ? -1 : memories.find(row, other);
    if (known >= 0 && fields.seen[known]) {
      // A body that the host places has no Velocity, so two looks tell its pace.
      vx = ((x[other]! - fields.x[known]!) * tickRate) / fields.ticksAgo[known]!;
      vy = ((y[other]! - fields.y[known]!) * tickRate) / fields.ticksAgo[known]!;
    }
    memories.noteX = x[other]!;
    memories.noteY = y[other]!;
    const at = memories.note(slot, other, SIGHT);
    if (at < 0) return;
    fields.vx[at] = vx;
    fields.vy[at] = vy;
    fields.seen[at] = 1;
    if (healths.has(other)) fields.health[at] = healths.fields.current[other]!;
    if (fields.awareness[at]! < 1) {
      const { range, fov, every } = this.#eyes.store.fields;
      const dx = x[other]! - x[slot]!;
      const dy = y[other]! - y[slot]!;
      const distance = lengthOf(dx, dy);
      const inner = cosDegrees(0.5 * fov[slot]! * (1 - fields.periphery[row]!));
      const aside = fields.periphery[row]! > 0 && dx * headingX[slot]! + dy * headingY[slot]! < distance * inner - 1e-3;
      const rate =
        (aside ? fields.peripheryRate[row]! : 1) *
        (1 - FAR_LOSS * (distance < range[slot]! ? distance / range[slot]! : 1)) *
        (1 - HIDDEN_LOSS * (1 - this.#eyes.exposure(slot, other)));
      if (rate > 0) fields.awareness[at]! += (rate * every[slot]!) / (fields.noticeTime[row]! * tickRate);
    }
    if (fields.awareness[at]! >= 1) memories.alarm(at);
  }
}
