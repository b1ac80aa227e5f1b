import { Collider, HostDriven, type Simulation, Transform, Velocity } from '../../core/bodies/index.ts';
import type { Query } from '../../core/ecs/index.ts';
import type { LeggedBodies } from './legged-bodies.ts';
import { LegState, Legs, MOST } from './legs.ts';
import { ONE_WAY } from './physics/terrain.ts';

/** A host may leave a body this far from where it was asked to go, in tiles, and still count as following. */
const SLACK = 1 / 8;

/** For each slot, within a tick: where the host has the body, and whether a floor of the host's own holds it up. */
const [HOST_X, HOST_Y, HELD, NOTE_SIZE] = [0, 1, 2, 3];

/**
 * Lets a host's physics move bodies with legs. The integrator works out each tick as it does for any body, and the
 * host is given the velocity that takes the body there. So an arc is the planned one, whatever the host's rounding.
 */
export class HostedLegs {
  readonly #sim: Simulation;
  readonly #bodies: LeggedBodies;
  readonly #query: Query;
  #notes = new Float32Array(0);

  constructor(sim: Simulation, bodies: LeggedBodies) {
    this.#sim = sim;
    this.#bodies = bodies;
    this.#query = sim.ecs.query([HostDriven, Legs, LegState, Transform, Velocity, Collider]);
  }

  /** Before the tick: puts each body that the host has moved as asked exactly where the last tick meant it to be. */
  read(): void {
    const count = this.#query.refresh();
    const { transforms, velocities, level, dt } = this.#sim;
    const { x, y } = transforms.fields;
    const { legs, states } = this.#bodies;
    const state = states.fields;
    this.#notes.fill(Number.NaN);
    for (let i = 0; i < count; i++) {
      const slot = this.#query.slots[i]!;
      const row = states.rowOf(slot);
      const own = legs.rowOf(slot);
      const { skin } = this.#bodies.body;
      const at = this.#noteOf(slot);
      const asked = velocities.fields.y[slot]!;
      const short = state.y[row]! - y[slot]!;
      // It was asked to fall and didn't move, so it stands on something that the level doesn't have.
      const held =
        state.vy[row]! > 0 && !legs.fields.onLadder[own] && asked >= 0 && short > Math.max(skin, asked * dt - skin);
      this.#notes[at + HOST_X] = x[slot]!;
      this.#notes[at + HOST_Y] = y[slot]!;
      this.#notes[at + HELD] = +held;
      if (!state.settled[row]) continue;
      if (held) {
        if (!legs.fields.grounded[own]) this.#sim.emit('landed', slot);
        legs.fields.grounded[own] = 1;
        state.vy[row] = 0;
        state.y[row] = y[slot]!;
      }
      const off = Math.max(Math.abs(state.x[row]! - x[slot]!), Math.abs(state.y[row]! - y[slot]!));
      if (off <= SLACK * level.tileHeight) {
        x[slot] = state.x[row]!;
        y[slot] = state.y[row]!;
      } else if (!held) state.vy[row] = Math.min(Math.max(asked, -MOST), legs.fields.maxFall[own]!);
    }
    if (count > 0) transforms.table.touch();
  }

  /** After they have moved: puts them back where the host has them, with the velocity that makes the move. */
  write(): void {
    const count = this.#query.refresh();
    const { transforms, velocities, tickRate, level } = this.#sim;
    const { x, y } = transforms.fields;
    const { legs, states } = this.#bodies;
    for (let i = 0; i < count; i++) {
      const slot = this.#query.slots[i]!;
      const at = this.#noteOf(slot);
      const own = legs.rowOf(slot);
      const notes = this.#notes;
      const dx = x[slot]! - notes[at + HOST_X]!;
      const dy = y[slot]! - notes[at + HOST_Y]!;
      // One that came or was teleported in this tick stays where it is now, for the host to put its own body there.
      const across = Math.abs(dx) - Math.abs(velocities.fields.x[slot]!) / tickRate;
      const down = Math.abs(dy) - Math.abs(velocities.fields.y[slot]!) / tickRate;
      if (!(Math.max(across, down) <= 2 * level.tileHeight)) continue;
      velocities.fields.x[slot] = dx * tickRate;
      velocities.fields.y[slot] = dy * tickRate;
      x[slot] = notes[at + HOST_X]!;
      y[slot] = notes[at + HOST_Y]!;
      if (notes[at + HELD] && states.fields.vy[states.rowOf(slot)]! >= 0) legs.fields.grounded[own] = 1;
    }
  }

  /** Whether the move that a body was asked to make ends with the top of a one-way platform within its box. */
  passesPlatform(slot: number): boolean {
    const { level } = this.#sim;
    const { states } = this.#bodies;
    const body = this.#bodies.load(slot);
    const x = states.fields.x[states.rowOf(slot)]!;
    const y = states.fields.y[states.rowOf(slot)]!;
    if (!level.bounded) return false;
    const reach = body.halfWidth + 2 * body.skin;
    const last = body.rowOf(y + body.halfHeight - 2 * body.skin);
    for (let row = body.rowOf(y - body.halfHeight); row <= last; row++) {
      for (let column = body.columnOf(x - reach); column <= body.columnOf(x + reach); column++) {
        if (body.marksAt(level.cellIndex(column, row)) & ONE_WAY) return true;
      }
    }
    return false;
  }

  #noteOf(slot: number): number {
    const at = NOTE_SIZE * slot;
    if (at >= this.#notes.length) {
      const grown = new Float32Array(2 * (at + NOTE_SIZE)).fill(Number.NaN);
      grown.set(this.#notes);
      this.#notes = grown;
    }
    return at;
  }
}
