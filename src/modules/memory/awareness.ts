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
    const { store, agents, fields, threats } = this.#memories;
    const total = agents.refresh();
    if (total === 0) return;
    const { count, duration } = fields;
    const eyes = this.#eyes;
    const { slots } = agents;
    const { rows } = store;
    eyes.sightings.rewind();
    for (let i = 0; i < total; i++) if (count[rows[slots[i]!]!] !== 0) this.#fade(slots[i]!, rows[slots[i]!]!);
    for (let i = 0; i < total && threats.store.size > 0; i++) {
      const slot = slots[i]!;
      if (threats.store.has(slot))
        threats.age(slot, Math.min(duration[rows[slot]!]! * this.#sim.tickRate, 1e9) | 0, this.#memories);
    }
    const { fresh } = eyes.sightings;
    for (let at = 0; at < fresh.length; at += 2)
      if (store.has(fresh.items[at]!)) this.#see(fresh.items[at]!, fresh.items[at + 1]!);
  }

  #fade(slot: number, row: number): void {
    const sim = this.#sim;
    const { ecs, tickRate } = sim;
    const eyes = this.#eyes;
    const { count, entity, seen, alert, awareness, ticksAgo, calmTime, duration } = this.#memories.fields;
    const foes = sim.globals.fields.hostility[sim.teamOf(slot)]!;
    // Between its looks, it goes on seeing what it saw.
    const looked = !eyes.store.has(slot) || eyes.looksNow(slot);
    for (let place = count[row]! - 1; place >= 0; place--) {
      const at = RECORDS * row + place;
      const other = slotOf(entity[at]!);
      ticksAgo[at]!++;
      if (looked && seen[at] && !eyes.sightings.saw(slot, other)) seen[at] = 0;
      if (!seen[at]) awareness[at] = Math.max(0, awareness[at]! - 1 / (calmTime[row]! * tickRate));
      if (awareness[at] === 0) alert[at] = 0;
      const gone = entity[at] !== 0 && !(ecs.isAlive(entity[at]!) && (foes >> sim.teamOf(other)) & 1);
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
    if (fields.awareness[at]! >= 1) memories.alarm(at);
  }
}
