import type { Simulation } from '../../core/bodies/index.ts';
import { Controls, HostDriven, RESTRAINT, Routes } from '../../core/bodies/index.ts';
import type { Store } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { StepGrid } from './grid.ts';
import { PATH_END, StepPlanner } from './planner.ts';
import { Reservations } from './reservations.ts';
import { StepSearch } from './search.ts';
import { STEP, Steppers } from './stepper.ts';
import { Turns } from './turns.ts';
import { Yielding } from './yielding.ts';

/** Seconds of waiting for a cell between one look for another way and the next, and until it counts as stuck. */
const RETRY_TIME = 0.2;
const STUCK_TIME = 2;
/** How near to a cell's centre counts as on it, in world units. The host's physics is less exact than ours. */
const ON_CENTRE = 0.01;
const HOST_ON_CENTRE = 0.5;
/** A player takes no step that is further from its input than the angle with this cosine. */
const LEAST_ALIGNMENT = 0.35;

/** Moves a world's steppers: it ends the steps that are done, begins the next, and sets each velocity. */
export class StepMovement {
  readonly steppers: Steppers;
  readonly grid: StepGrid;
  readonly reservations: Reservations;
  readonly turns: Turns;
  readonly #sim: Simulation;
  readonly #planner: StepPlanner;
  readonly #yielding: Yielding;
  readonly #controls: Store<typeof Controls.schema>;
  readonly #routes: Routes;
  readonly #hosted: Store;

  constructor(world: World) {
    const { sim } = world;
    const grid = new StepGrid(sim);
    const search = new StepSearch(grid);
    this.#sim = sim;
    this.grid = grid;
    this.steppers = new Steppers(sim, grid);
    this.reservations = new Reservations(sim, grid, this.steppers, search);
    this.turns = new Turns(sim, this.steppers);
    this.#planner = new StepPlanner(world, grid, this.steppers, search, this.reservations);
    this.#yielding = new Yielding(sim, grid, this.steppers, search, this.reservations);
    this.#controls = sim.ecs.store(Controls);
    this.#routes = new Routes(sim.ecs);
    this.#hosted = sim.ecs.store(HostDriven);
  }

  run(): void {
    const { level, tick } = this.#sim;
    const { query } = this.steppers;
    const count = level.bounded ? query.refresh() : 0;
    if (count > 0) {
      level.sync();
      this.reservations.refresh(query.slots, count);
      this.#planner.beginTick();
      for (let i = 0; i < count; i++) this.#finishStep(query.slots[i]!);
      // Starting further on in each tick keeps the planner's budget from always passing over the same steppers.
      for (let i = 0; i < count; i++) this.#move(query.slots[(i + tick) % count]!);
    }
    this.turns.endTick();
  }

  /** Frees the cell behind one that has got to the centre of the next. */
  #finishStep(slot: number): void {
    const { from, to } = this.steppers.steps.fields;
    if (from[slot] === to[slot] || !this.#isCentred(slot)) return;
    this.reservations.release(from[slot]!);
    from[slot] = to[slot]!;
  }

  #isCentred(slot: number): boolean {
    const { x, y } = this.#sim.transforms.fields;
    const centre = this.grid.centre(this.steppers.steps.fields.to[slot]!);
    const near = this.#hosted.has(slot) ? HOST_ON_CENTRE : ON_CENTRE + 3e-7 * (Math.abs(centre.x) + Math.abs(centre.y));
    return lengthOf(centre.x - x[slot]!, centre.y - y[slot]!) <= near;
  }

  #move(slot: number): void {
    const { options, steps } = this.steppers;
    const { fields } = steps;
    if (fields.to[slot] !== 0) {
      this.grid.select(slot, options.fields.directions[slot]!);
      if (fields.from[slot] !== fields.to[slot]) this.#turnBackIfShut(slot);
      else if (this.#isCentred(slot) && !this.#isHeld(slot)) {
        const driven = this.#controls.has(slot) && fields.status[slot] === STEP.idle;
        this.#tryStep(slot, driven ? this.#cellByInput(slot) : this.#cellByPath(slot));
      }
    }
    this.#setVelocity(slot);
  }

  /** Whether a status or a push keeps it from beginning a step. */
  #isHeld(slot: number): boolean {
    const sim = this.#sim;
    return (
      sim.paceOf(slot) === 0 || (sim.restraints.fields.flags[slot]! & (RESTRAINT.stunned | RESTRAINT.forced)) !== 0
    );
  }

  /** A door may have shut, or a wall been built, in the middle of a step. */
  #turnBackIfShut(slot: number): void {
    const { fields } = this.steppers.steps;
    const [from, to] = [fields.from[slot]!, fields.to[slot]!];
    if (this.grid.canStep(from, to) || !this.grid.fits(from)) return;
    const { x, y } = this.#sim.transforms.fields;
    if (this.grid.cellAt(x[slot]!, y[slot]!) === to && this.grid.fits(to)) return;
    this.reservations.release(to);
    fields.to[slot] = from;
    this.steppers.replan(slot);
  }

  /** The free neighbour that lies most nearly the way that its Controls want, or 0. */
  #cellByInput(slot: number): number {
    const { grid } = this;
    const here = this.steppers.steps.fields.to[slot]!;
    const centre = grid.centre(here);
    const { x, y } = this.#sim.velocities.fields;
    const wanted = this.#nextWaypoint(slot, here) ?? { x: centre.x + x[slot]!, y: centre.y + y[slot]! };
    const [wantX, wantY] = [wanted.x - centre.x, wanted.y - centre.y];
    let best = 0;
    for (let i = 0, count = grid.neighbours(here), most = LEAST_ALIGNMENT; i < count; i++) {
      const cell = grid.found[i]!;
      const [dx, dy] = [grid.centre(cell).x - centre.x, grid.centre(cell).y - centre.y];
      const alignment = (dx * wantX + dy * wantY) / (lengthOf(dx, dy) * lengthOf(wantX, wantY));
      if (!(alignment > most + 1e-6)) continue;
      const walled = !grid.canStep(here, cell);
      if (!walled && this.#blockerOf(slot, cell) < 0) [best, most] = [cell, alignment];
      // Pressed straight at something, it stands. Only a diagonal step that a wall refuses becomes a step along that.
      else if (alignment > 0.99 && !(walled && this.steppers.options.fields.directions[slot] === 8)) return 0;
    }
    return best;
  }

  /** For a player that has had no input: the first waypoint of its Route outside its own cell, or its own cell's centre at the end. */
  #nextWaypoint(slot: number, here: number): Point | undefined {
    const routes = this.#routes;
    const length = routes.length(slot);
    if (length === 0 || this.#controls.fields.driven[this.#controls.rowOf(slot)]) return undefined;
    const { next, loop } = routes.store.fields;
    const row = routes.store.rowOf(slot);
    for (let tries = 0; tries < length; tries++, next[row]!++) {
      if (loop[row]) next[row]! %= length;
      if (next[row]! >= length) break;
      const waypoint = routes.waypoint(slot, next[row]!);
      if (this.grid.cellAt(waypoint.x, waypoint.y) !== here) return waypoint;
    }
    return this.grid.centre(here);
  }

  /** The next cell of its path if it can go there now, or 0. It plans, waits and ends the journey as needed. */
  #cellByPath(slot: number): number {
    const { steppers } = this;
    const { fields } = steppers.steps;
    if (fields.yieldsTo[slot] !== 0) {
      const aside = steppers.cellAhead(slot);
      if (aside !== 0 && this.#blockerOf(slot, aside) < 0) return aside;
      if (aside === 0 && this.#yielding.keepsWaiting(slot)) return 0;
      fields.yieldsTo[slot] = fields.planned[slot] = fields.path[slot] = fields.waited[slot] = 0;
    }
    const changed = fields.stamp[slot] !== this.#sim.level.stamp;
    if (changed && fields.status[slot] === STEP.unreachable) fields.status[slot] = STEP.moving;
    if (fields.status[slot] !== STEP.moving && fields.status[slot] !== STEP.stuck) return 0;
    const stageDone = fields.end[slot] === PATH_END.stage && steppers.cellAhead(slot) === 0;
    if ((!fields.planned[slot] || changed || stageDone) && !this.#planner.plan(slot)) return 0;
    const cell = steppers.cellAhead(slot);
    if (cell === 0) this.#arrive(slot);
    else if (!this.grid.canStep(fields.to[slot]!, cell)) fields.planned[slot] = 0;
    else if (this.#blockerOf(slot, cell) >= 0) this.#wait(slot, this.#blockerOf(slot, cell));
    else return cell;
    return 0;
  }

  /** The stepper that holds a neighbouring cell, or whose diagonal step crosses the way there; or -1. */
  #blockerOf(slot: number, cell: number): number {
    const { grid, reservations } = this;
    const { from, to } = this.steppers.steps.fields;
    if (reservations.holderOf(cell) >= 0) return reservations.holderOf(cell);
    const [start, end] = [grid.centre(to[slot]!), grid.centre(cell)];
    for (let i = 0, count = grid.neighbours(to[slot]!); i < count; i++) {
      const other = reservations.holderOf(grid.found[i]!);
      if (other < 0 || from[other] === to[other]) continue;
      // Two steps cross when they have the same midpoint.
      const [a, b] = [grid.centre(from[other]!), grid.centre(to[other]!)];
      if (lengthOf(a.x + b.x - start.x - end.x, a.y + b.y - start.y - end.y) < ON_CENTRE) return other;
    }
    return -1;
  }

  #wait(slot: number, blocker: number): void {
    const sim = this.#sim;
    const { fields } = this.steppers.steps;
    if (!this.turns.allows(slot)) return;
    const waited = ++fields.waited[slot]!;
    if (waited >= STUCK_TIME * sim.tickRate && fields.status[slot] !== STEP.stuck) {
      fields.status[slot] = STEP.stuck;
      sim.emit('stuck', slot, -1, 'blocked');
    }
    // It looks for another way at once. If that leads to the same blocker, it asks for room halfway to the next look.
    const retry = Math.max(2, Math.round(RETRY_TIME * sim.tickRate));
    if (waited % retry === 1) fields.planned[slot] = 0;
    else if (waited % retry === (retry >> 1) + 1 || retry === 2) this.#yielding.resolve(slot, blocker);
  }

  #arrive(slot: number): void {
    const { end, announce } = this.steppers.steps.fields;
    const arrived = end[slot] === PATH_END.goal;
    this.#sim.detail?.wake(slot, 1);
    this.steppers.end(slot, arrived ? STEP.arrived : STEP.unreachable);
    if (announce[slot] || !arrived)
      this.#sim.emit(arrived ? 'arrived' : 'stuck', slot, -1, arrived ? '' : 'unreachable');
    if (arrived) announce[slot] = 0;
  }

  #tryStep(slot: number, cell: number): void {
    if (cell === 0 || !this.turns.allows(slot)) return;
    const { fields } = this.steppers.steps;
    if (cell === this.steppers.cellAhead(slot)) fields.next[slot]!++;
    if (fields.status[slot] === STEP.stuck) fields.status[slot] = STEP.moving;
    fields.to[slot] = cell;
    fields.waited[slot] = 0;
    fields.ticksLeft[slot] = this.turns.spend(slot);
    this.reservations.hold(cell, slot);
  }

  /** Heads for the centre of its cell, and never overshoots it. */
  #setVelocity(slot: number): void {
    const sim = this.#sim;
    const { from, to, status, pace, ticksLeft, keepsHeading } = this.steppers.steps.fields;
    const { x, y } = sim.transforms.fields;
    const velocity = sim.velocities.fields;
    velocity.x[slot] = velocity.y[slot] = 0;
    if (to[slot] === 0 || this.#isCentred(slot)) return;
    const centre = this.grid.centre(to[slot]!);
    const [dx, dy] = [centre.x - x[slot]!, centre.y - y[slot]!];
    const distance = lengthOf(dx, dy);
    const own = this.steppers.options.fields.speed[slot]! * (status[slot] === STEP.idle ? 1 : pace[slot]!);
    // A slow scales the velocity later. In a turn it has already cost energy, so the step must still end in time.
    const inTime = ticksLeft[slot]! > 0 ? (distance * sim.tickRate) / ticksLeft[slot]!-- : 0;
    const share = sim.paceOf(slot) || 1;
    const speed = inTime > 0 ? inTime / share : Math.min(own, (distance * sim.tickRate) / share);
    velocity.x[slot] = (dx * speed) / distance + 0;
    velocity.y[slot] = (dy * speed) / distance + 0;
    if (!keepsHeading[slot] && from[slot] !== to[slot]) sim.face(slot, dx, dy);
  }
}
