import type { Simulation } from '../../core/bodies/index.ts';
import { BodySweep, brakingSpeed, Routes, TargetSelector } from '../../core/bodies/index.ts';
import { type Store, slotOf } from '../../core/ecs/index.ts';
import { clamp, lengthOf, mix } from '../../core/math/index.ts';
import { Blocks, Neighbours } from '../../core/space/index.ts';
import { Steering, type SteeringBehaviour, TYPE_NAMES } from './steering.ts';

/** A flock member heeds this many of the nearest. */
const FLOCKMATES = 7;
/** The most seconds by which a moving target is led. */
const MAX_PREDICTION_TIME = 1;
/** A wanderer looks this many seconds ahead for walls. */
const WALL_LOOKAHEAD = 0.3;
/** Cover is looked for once in this many ticks, on this many rings. */
const HIDE_EVERY = 16;
const HIDE_RINGS = 8;

/** The target, from the body; its velocity; and how far from it to stop. A plain object's floats may be boxed. */
class Target {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  margin = 0;
  slot = -1;
}

/** Works out the velocity that one behaviour asks for. Numbers travel in fields, where they are not boxed. */
export class SteeringBehaviours {
  /** The answer. */
  x = 0;
  y = 0;
  /** The body: its slot, its entry in `flock`, and its limits. */
  slot = 0;
  entry = 0;
  speed = 0;
  acceleration = 0;
  turnRate = 0;
  readonly flock: Neighbours;
  readonly #sim: Simulation;
  readonly #store: Store<typeof Steering.schema>;
  readonly #routes: Routes;
  readonly #targets: TargetSelector;
  readonly #sweep: BodySweep;
  readonly #to = new Target();

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#store = sim.ecs.store(Steering);
    this.#routes = new Routes(sim.ecs);
    this.#targets = new TargetSelector(sim);
    this.#sweep = new BodySweep(sim);
    this.flock = new Neighbours(sim.ecs.arena, FLOCKMATES);
  }

  /** `at` is the behaviour's index in the columns of Steering. */
  ask(at: number): void {
    const type = TYPE_NAMES[this.#store.fields.types[at]! - 1]!;
    const to = this.#to;
    this.x = this.y = to.vx = to.vy = to.margin = 0;
    if (type === 'wander') this.#wander(at);
    else if (type === 'follow' || type === 'patrol') this.#walkRoute(at, type === 'patrol');
    else if (type === 'separation' || type === 'alignment' || type === 'cohesion') this.#flock(at, type);
    else if (this.#findTarget(at)) this.#react(at, type);
  }

  #findTarget(at: number): boolean {
    const { transforms, velocities } = this.#sim;
    const { targets, atPoint, x, y } = this.#store.fields;
    const place = transforms.fields;
    const to = this.#to;
    to.slot = atPoint[at] ? -1 : targets[at] ? this.#slotOf(targets, at) : this.#targets.nearest(this.slot);
    const living = to.slot >= 0;
    to.x = (living ? place.x[to.slot]! : x[at]!) - place.x[this.slot]!;
    to.y = (living ? place.y[to.slot]! : y[at]!) - place.y[this.slot]!;
    to.vx = living ? velocities.fields.x[to.slot]! : 0;
    to.vy = living ? velocities.fields.y[to.slot]! : 0;
    return living || atPoint[at] === 1;
  }

  #slotOf(handles: Float64Array, at: number): number {
    const slot = slotOf(handles[at]!);
    return this.#sim.ecs.handleAt(slot) === handles[at] && this.#sim.transforms.has(slot) ? slot : -1;
  }

  #react(at: number, type: SteeringBehaviour['type']): void {
    const { transforms, velocities } = this.#sim;
    const { amounts, others, u, v } = this.#store.fields;
    const { x, y, headingX, headingY } = transforms.fields;
    const { speed } = this;
    const to = this.#to;
    const distance = lengthOf(to.x, to.y);
    // On the very spot, any way is away.
    const towardX = distance > 0 ? to.x / distance : -headingX[this.slot]!;
    const towardY = distance > 0 ? to.y / distance : -headingY[this.slot]!;
    if (type === 'orbit') {
      // It leans in by half a tick's arc, or it would spiral out.
      const off =
        (distance - amounts[at]!) / (speed / 4) + (speed * this.#sim.dt) / (2 * distance + speed * this.#sim.dt);
      const inward = clamp(off, -1, 1);
      const around = u[at]! * Math.sqrt(1 - inward * inward);
      this.x = to.vx + speed * (inward * towardX + around * towardY);
      this.y = to.vy + speed * (inward * towardY - around * towardX);
      return;
    }
    if (type === 'hide' && this.#hide(at)) return;
    if (type === 'flee' || type === 'evade' || type === 'hide') {
      if (type !== 'hide' && distance > amounts[at]!) return;
      // Never so far that the threat would seem to have passed already.
      const lead =
        type === 'flee'
          ? 0
          : Math.min(MAX_PREDICTION_TIME, distance / (speed + Math.sqrt(to.vx * to.vx + to.vy * to.vy)));
      const awayX = -towardX * (distance || 1) - to.vx * lead;
      const awayY = -towardY * (distance || 1) - to.vy * lead;
      const share = speed / Math.sqrt(awayX * awayX + awayY * awayY + 1e-300);
      this.x = awayX * share;
      this.y = awayY * share;
      return;
    }
    if (type === 'pursue') {
      const lead = Math.min(MAX_PREDICTION_TIME, distance / Math.max(speed, speed - to.vx * towardX - to.vy * towardY));
      to.x += to.vx * lead;
      to.y += to.vy * lead;
    } else if (type === 'interpose') {
      const other = this.#slotOf(others, at);
      if (other < 0) return;
      to.x = (to.x + x[other]! - x[this.slot]!) / 2;
      to.y = (to.y + y[other]! - y[this.slot]!) / 2;
      this.x = (to.vx + velocities.fields.x[other]!) / 2;
      this.y = (to.vy + velocities.fields.y[other]!) / 2;
    } else if (type === 'formation') {
      const aheadX = to.slot < 0 ? 1 : headingX[to.slot]!;
      const aheadY = to.slot < 0 ? 0 : headingY[to.slot]!;
      to.x += u[at]! * aheadX - v[at]! * aheadY;
      to.y += u[at]! * aheadY + v[at]! * aheadX;
      this.x = to.vx;
      this.y = to.vy;
    }
    to.margin = amounts[at]!;
    this.#approach(type !== 'seek' && type !== 'pursue');
  }

  /** Adds the velocity toward `to`: with `braking`, no faster than lets it stop there. */
  #approach(braking: boolean): void {
    const { tickRate } = this.#sim;
    const to = this.#to;
    const distance = lengthOf(to.x, to.y);
    const left = distance - to.margin;
    if (left <= (1e-3 * this.speed) / tickRate) return;
    const brake = this.acceleration / tickRate;
    let speed = Math.min(this.speed, left * tickRate);
    if (braking && brake > 0) speed = Math.min(speed, brakingSpeed(brake, left, tickRate));
    const { headingX, headingY } = this.#sim.transforms.fields;
    const aside = Math.abs(headingX[this.slot]! * to.y - headingY[this.slot]! * to.x);
    // No faster than keeps the place outside its turning circle, with a fifth to spare.
    if (this.turnRate > 0)
      speed = Math.min(speed, (this.turnRate * (0.4 * Math.PI) * distance * distance) / 180 / aside);
    this.x += (to.x * speed) / distance;
    this.y += (to.y * speed) / distance;
  }

  /** `u` is how sharply it veers, and drifts at random. It turns from a wall as a ball would. */
  #wander(at: number): void {
    const sim = this.#sim;
    const { u } = this.#store.fields;
    const { headingX, headingY } = sim.transforms.fields;
    const draw = mix(mix(sim.globals.fields.seed[0]!, this.slot), sim.tick) / 0x100000000;
    u[at] = clamp(u[at]! + draw * 6 * Math.sqrt(sim.dt), -1, 1);
    const veer = 2.5 * u[at]! * sim.dt;
    const share = this.speed / lengthOf(1, veer);
    this.x = (headingX[this.slot]! - veer * headingY[this.slot]!) * share;
    this.y = (headingY[this.slot]! + veer * headingX[this.slot]!) * share;
    const box = this.#sweep.from(this.slot);
    box.dx = this.x * WALL_LOOKAHEAD;
    box.dy = this.y * WALL_LOOKAHEAD;
    if (!sim.colliders.has(this.slot) || !box.run()) return;
    const into = 2 * (this.x * box.normalX + this.y * box.normalY);
    this.x -= into * box.normalX;
    this.y -= into * box.normalY;
  }

  /** `u` is the ticks left of a pause, and `v` is 1 on the way back. */
  #walkRoute(at: number, patrolling: boolean): void {
    const { transforms, tickRate, dt } = this.#sim;
    const { amounts, u, v } = this.#store.fields;
    const { next, loop } = this.#routes.store.fields;
    const { slot, speed, acceleration } = this;
    const row = this.#routes.store.rowOf(slot);
    const count = this.#routes.length(slot);
    const to = this.#to;
    if (u[at]! > 0) u[at]!--;
    if (count === 0 || u[at]! > 0) return;
    const index = Math.min(next[row]!, count - 1);
    const waypoint = this.#routes.waypoint(slot, index);
    to.x = waypoint.x - transforms.fields.x[slot]!;
    to.y = waypoint.y - transforms.fields.y[slot]!;
    const atEnd = !loop[row] && index === (v[at] ? 0 : count - 1);
    const stopping = atEnd || amounts[at]! > 0;
    this.#approach(stopping);
    // One that doesn't stop starts its turn early.
    const near = speed * (stopping || acceleration === 0 ? dt : Math.max(dt, speed / acceleration / 2));
    if (lengthOf(to.x, to.y) > (stopping ? near / 4 : near) || (atEnd && !patrolling)) return;
    v[at] = +this.#routes.advance(slot, index, v[at] !== 0);
    u[at] = Math.round(amounts[at]! * tickRate) + 1;
  }

  #flock(at: number, type: SteeringBehaviour['type']): void {
    const sim = this.#sim;
    const { flock, entry, speed } = this;
    const { headingX, headingY } = sim.transforms.fields;
    const range = this.#store.fields.amounts[at]!;
    flock.range = range;
    let mates = 0;
    for (let i = 0, count = flock.find(entry); i < count; i++) {
      const other = flock.found[i]!;
      const mate = flock.slots.view[other]!;
      if (type !== 'separation' && sim.teamOf(mate) !== sim.teamOf(this.slot)) continue;
      const distance = Math.sqrt(flock.squares[i]!);
      const dx = distance > 0 ? flock.x.view[other]! - flock.x.view[entry]! : other - entry;
      const dy = flock.y.view[other]! - flock.y.view[entry]!;
      const share = type === 'cohesion' ? speed / range : (3 * speed * (distance / range - 1)) / lengthOf(dx, dy);
      this.x += type === 'alignment' ? speed * headingX[mate]! : dx * share;
      this.y += type === 'alignment' ? speed * headingY[mate]! : dy * share;
      mates++;
    }
    if (type === 'separation' || mates === 0) return;
    this.x /= mates;
    this.y /= mates;
  }

  /** Heads for cover, and tells whether there is any. `u` and `v` hold the place, and are 0 without one. */
  #hide(at: number): boolean {
    const { u, v } = this.#store.fields;
    const { transforms, tick } = this.#sim;
    const to = this.#to;
    if ((tick + this.slot) % HIDE_EVERY === 0) this.#findCover(at);
    if (u[at] === 0 && v[at] === 0) return false;
    to.x = u[at]! - transforms.fields.x[this.slot]!;
    to.y = v[at]! - transforms.fields.y[this.slot]!;
    this.#approach(true);
    return true;
  }

  /** Keeps the cover it has while that serves, and else takes the nearest of 16 places on each ring. */
  #findCover(at: number): void {
    const { amounts, u, v } = this.#store.fields;
    const { x, y } = this.#sim.transforms.fields;
    if ((u[at] !== 0 || v[at] !== 0) && this.#isCover(at)) return;
    let offX = amounts[at]! / HIDE_RINGS;
    let offY = 0;
    for (let place = 15; place < 16 * (HIDE_RINGS + 1); place++) {
      u[at] = x[this.slot]! + offX * (place >> 4);
      v[at] = y[this.slot]! + offY * (place >> 4);
      if (this.#isCover(at)) return;
      // A sixteenth of a turn.
      const turnedX = 0.9238795 * offX - 0.3826834 * offY;
      offY = 0.3826834 * offX + 0.9238795 * offY;
      offX = turnedX;
    }
    u[at] = v[at] = 0;
  }

  /** Whether the body can go straight to (`u`, `v`), and the target sees no corner of it there. */
  #isCover(at: number): boolean {
    const { u, v } = this.#store.fields;
    const box = this.#sweep.from(this.slot);
    const { halfWidth, halfHeight } = box;
    const eyeX = box.x + this.#to.x;
    const eyeY = box.y + this.#to.y;
    if (!box.reaches(u, at, v, at)) return false;
    box.x = eyeX;
    box.y = eyeY;
    box.halfWidth = box.halfHeight = 0;
    box.mask = Blocks.Sight;
    for (let corner = 0; corner < 4; corner++) {
      box.dx = u[at]! + (corner & 1 ? halfWidth : -halfWidth) - eyeX;
      box.dy = v[at]! + (corner & 2 ? halfHeight : -halfHeight) - eyeY;
      if (!box.run()) return false;
    }
    return true;
  }
}
