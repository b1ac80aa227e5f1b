import { defineComponentWith, type Query, type Store } from '../ecs/index.ts';
import { HostDriven, NOT_NEGATIVE, Transform, Velocity } from './components.ts';
import { Routes } from './route.ts';
import type { Simulation, Status } from './simulation.ts';

/** What a player is asked to do. It holds until the next `world.setInput`. */
export interface PlayerInput {
  /** The way to move. A vector longer than 1 counts as length 1. */
  x: number;
  y: number;
  /** The game's own buttons, one bit each. Default 0. */
  buttons?: number;
}

/**
 * Moves a body at `speed` world units a second as its input says. Until the first input that moves it,
 * which sets `driven`, it walks its Route in straight lines instead.
 */
export const Controls = defineComponentWith(
  'Controls',
  { speed: 'f32', x: 'f32', y: 'f32', buttons: 'u32', driven: 'bool' },
  { pooled: true, ranges: { speed: NOT_NEGATIVE } },
  (speed: number = 60) => ({ speed }),
);

/** A route's point counts as reached within this share of a step, or of its own size where 32 bits are coarser. */
const REACHED = 1e-3;
const ROUNDING = 3e-7;

/** Turns players' input, or their Route, into a velocity. */
export class Driver {
  readonly #sim: Simulation;
  readonly #controls: Store<typeof Controls.schema>;
  readonly #routes: Routes;
  readonly #hosted: Store;
  readonly #bodies: Query;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#controls = sim.ecs.store(Controls);
    this.#routes = new Routes(sim.ecs);
    this.#hosted = sim.ecs.store(HostDriven);
    this.#bodies = sim.ecs.query([Controls, Transform, Velocity]);
  }

  status(slot: number): Status | undefined {
    if (!this.#controls.has(slot)) return undefined;
    const { x, y } = this.#sim.velocities.fields;
    return { state: x[slot] === 0 && y[slot] === 0 ? 'idle' : 'walk', target: 0 };
  }

  drive(): void {
    const { speed, x, y, driven } = this.#controls.fields;
    const velocity = this.#sim.velocities.fields;
    for (let i = 0, count = this.#bodies.refresh(); i < count; i++) {
      const slot = this.#bodies.slots[i]!;
      const row = this.#controls.rowOf(slot);
      // The host moves this one by controls of its own, and the velocity that it wrote is the true one.
      if (!driven[row] && this.#hosted.has(slot) && !this.#routes.store.has(slot)) continue;
      const pace = speed[row]! / Math.max(1, Math.sqrt(x[row]! * x[row]! + y[row]! * y[row]!));
      velocity.x[slot] = x[row]! * pace;
      velocity.y[slot] = y[row]! * pace;
      if (!driven[row] && this.#routes.store.has(slot)) this.#walk(slot, row);
      this.#sim.face(slot, velocity.x[slot]!, velocity.y[slot]!);
    }
  }

  #walk(slot: number, controlsRow: number): void {
    const { transforms, velocities, tickRate } = this.#sim;
    const { next, loop } = this.#routes.store.fields;
    const speed = this.#controls.fields.speed[controlsRow]!;
    const row = this.#routes.store.rowOf(slot);
    const count = this.#routes.length(slot);
    for (let tries = 0; tries < count; tries++, next[row]!++) {
      if (loop[row]) next[row]! %= count;
      if (next[row]! >= count) return;
      const { x: toX, y: toY } = this.#routes.waypoint(slot, next[row]!);
      const dx = toX - transforms.fields.x[slot]!;
      const dy = toY - transforms.fields.y[slot]!;
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance <= (REACHED * speed) / tickRate + ROUNDING * (Math.abs(toX) + Math.abs(toY))) continue;
      const pace = Math.min(speed, distance * tickRate) / distance;
      velocities.fields.x[slot] = dx * pace;
      velocities.fields.y[slot] = dy * pace;
      return;
    }
    if (loop[row] && count > 0) next[row]! %= count;
  }
}
