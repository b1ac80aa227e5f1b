import type { Simulation } from '../../core/bodies/index.ts';
import {
  BodySweep,
  FARTHEST,
  HostDriven,
  Obstacle,
  RESTRAINT,
  Restraint,
  Transform,
  Velocity,
} from '../../core/bodies/index.ts';
import type { Query, Store } from '../../core/ecs/index.ts';
import { clamp, lengthOf, Vector } from '../../core/math/index.ts';
import { Slide } from '../../core/space/index.ts';
import type { Force, Locomotion, Services } from '../../core/world/index.ts';
import { DASH, DIRECT, FORCED_MOVES, ForcedMove, OwnVelocity } from './components.ts';
import type { Pushes } from './pushes.ts';

/** A wall stops a move that meets it at more than 30 degrees. This is the sine of that angle. */
const HEAD_ON = 0.5;

/** A move that falls short by less than this share of its step has only been rounded. */
const ROUNDING = 1e-3;

/** How fast a frightened body runs when nothing tells its speed, in world units a second. */
const FLEEING_SPEED = 60;

class MutableForce extends Vector implements Force {
  pace = 1;
  forced = false;
  starts = false;
  seconds = 0;
  dash = false;
}

/** The stage that every mover's velocity passes through: statuses first, then forced movement. Walls come after it. */
export class ForceStage {
  readonly #sim: Simulation;
  readonly #services: Services;
  readonly #pushes: Pushes;
  readonly #own: Store<typeof OwnVelocity.schema>;
  readonly #hosted: Store;
  readonly #obstacles: Store;
  readonly #overridden: Query;
  readonly #moved: Query;
  readonly #restrained: Query;
  readonly #slide: Slide;
  readonly #sweep: BodySweep;
  readonly #force = new MutableForce();

  constructor(sim: Simulation, services: Services, pushes: Pushes) {
    const { ecs } = sim;
    this.#sim = sim;
    this.#services = services;
    this.#pushes = pushes;
    this.#own = ecs.store(OwnVelocity);
    this.#hosted = ecs.store(HostDriven);
    this.#obstacles = ecs.store(Obstacle);
    this.#overridden = ecs.query([OwnVelocity]);
    this.#moved = ecs.query([ForcedMove]);
    this.#restrained = ecs.query([Restraint, Transform, Velocity], [ForcedMove]);
    this.#slide = new Slide(sim.level);
    this.#sweep = new BodySweep(sim);
  }

  /** Gives bodies their own velocity back, unless the game has set another since. */
  release(): void {
    if (this.#own.size === 0) return;
    const { velocities } = this.#sim;
    const { x, y, givenX, givenY } = this.#own.fields;
    const velocity = velocities.fields;
    for (let i = 0, count = this.#overridden.refresh(); i < count; i++) {
      const slot = this.#overridden.slots[i]!;
      if (velocities.has(slot) && velocity.x[slot] === givenX[slot] && velocity.y[slot] === givenY[slot]) {
        velocity.x[slot] = x[slot]!;
        velocity.y[slot] = y[slot]!;
      }
      this.#own.remove(slot);
    }
  }

  apply(): void {
    const sim = this.#sim;
    const pushes = this.#pushes;
    pushes.bumps.length = 0;
    if (sim.restraints.size + pushes.store.size === 0) return;
    sim.level.sync();
    for (let i = 0, count = this.#moved.refresh(); i < count; i++) {
      const slot = this.#moved.slots[i]!;
      const mode = pushes.modeOf(slot);
      const unable = (mode === DASH || mode === DIRECT) && (sim.isStunned(slot) || sim.paceOf(slot) === 0);
      if (unable || !sim.transforms.has(slot)) pushes.stop(slot);
    }
    for (let i = 0, count = this.#restrained.refresh(); i < count; i++) this.#hinder(this.#restrained.slots[i]!);
    for (let i = 0, count = this.#moved.refresh(); i < count; i++) this.#carry(this.#moved.slots[i]!);
  }

  /** Once bodies have moved: ends the moves that are over, and notes the velocities that walls have left. */
  finish(): void {
    const sim = this.#sim;
    const pushes = this.#pushes;
    if (this.#own.size + pushes.store.size === 0) return;
    const { mode, ticks, done, bumped, lifted } = pushes.store.fields;
    for (let i = 0, count = this.#moved.refresh(); i < count; i++) {
      const slot = this.#moved.slots[i]!;
      if (done[slot]! < ticks[slot]! && !(mode[slot] === DASH && bumped[slot])) continue;
      if (lifted[slot]) sim.emit('landed', slot);
      pushes.stop(slot);
    }
    const { givenX, givenY } = this.#own.fields;
    for (let i = 0, count = this.#overridden.refresh(); i < count; i++) {
      const slot = this.#overridden.slots[i]!;
      givenX[slot] = sim.velocities.fields.x[slot]!;
      givenY[slot] = sim.velocities.fields.y[slot]!;
    }
  }

  /** Applies slows, roots, stuns and fear. */
  #hinder(slot: number): void {
    const sim = this.#sim;
    if (!sim.isHindered(slot)) return;
    const force = this.#force;
    const { x, y } = sim.velocities.fields;
    const locomotion = this.#services.locomotions.of(slot);
    force.pace = sim.paceOf(slot);
    force.forced = force.starts = force.dash = false;
    force.x = x[slot]! * force.pace;
    force.y = y[slot]! * force.pace;
    force.seconds = 0;
    if (sim.restraints.fields.flags[slot]! & RESTRAINT.afraid && force.pace > 0) this.#flee(slot, locomotion);
    if (locomotion?.force) {
      locomotion.force(slot, force);
      return;
    }
    this.#override(slot);
    if (!force.forced) return;
    this.#sweep.skirt(slot, x, y, slot);
    sim.face(slot, x[slot]!, y[slot]!);
  }

  #flee(slot: number, locomotion: Locomotion | undefined): void {
    const { ecs, velocities, dt } = this.#sim;
    const force = this.#force;
    const store = locomotion && ecs.store(locomotion.component);
    const wanted = lengthOf(velocities.fields.x[slot]!, velocities.fields.y[slot]!);
    const speed = store?.fields.speed?.[store.rowOf(slot)] ?? (wanted || FLEEING_SPEED);
    this.#pushes.fleeing?.(slot, force);
    force.x *= speed * force.pace;
    force.y *= speed * force.pace;
    force.forced = force.dash = true;
    force.seconds = dt;
  }

  /** Runs one tick of a forced move. */
  #carry(slot: number): void {
    const sim = this.#sim;
    const pushes = this.#pushes;
    const force = this.#force;
    const { mode, x, y, ticks, done, bumped } = pushes.store.fields;
    const share = mode[slot] === DIRECT ? sim.paceOf(slot) : 1;
    const locomotion = this.#services.locomotions.of(slot);
    force.pace = sim.paceOf(slot);
    force.forced = true;
    force.x = x[slot]! * share;
    force.y = y[slot]! * share;
    force.starts = done[slot] === 0;
    force.seconds = (ticks[slot]! - done[slot]!) / sim.tickRate;
    force.dash = mode[slot] === DASH || mode[slot] === DIRECT;
    done[slot]!++;
    const stopped = locomotion?.force ? locomotion.force(slot, force) : this.#drive(slot);
    if (!stopped || bumped[slot] || mode[slot] === DIRECT) return;
    bumped[slot] = 1;
    pushes.bumps.push(slot);
    sim.emit('bumped', slot, -1, FORCED_MOVES[mode[slot]!]);
  }

  /** Moves a body that has no way of its own to take a force, and tells whether a wall stops it. */
  #drive(slot: number): boolean {
    const { ecs, transforms, velocities, colliders, dt, tickRate } = this.#sim;
    const force = this.#force;
    const slide = this.#slide;
    const { x, y } = transforms.fields;
    const lifted = this.#pushes.store.fields.lifted[slot] === 1;
    const hosted = this.#hosted.has(slot);
    const dx = force.x * dt;
    const dy = force.y * dt;
    slide.x = x[slot]!;
    slide.y = y[slot]!;
    if (colliders.has(slot) && !lifted) {
      slide.dx = dx;
      slide.dy = dy;
      slide.halfWidth = 0.5 * colliders.fields.width[slot]!;
      slide.halfHeight = 0.5 * colliders.fields.height[slot]!;
      slide.ignore = this.#obstacles.has(slot) ? ecs.handleAt(slot) : 0;
      slide.slide();
    } else {
      slide.x += dx;
      slide.y += dy;
    }
    const lostX = x[slot]! + dx - slide.x;
    const lostY = y[slot]! + dy - slide.y;
    if (hosted) {
      // The host's physics may let a fast body through a thin wall, so it is asked to go only as far as it can.
      force.x -= lostX * tickRate;
      force.y -= lostY * tickRate;
    } else if (lifted || !velocities.has(slot)) {
      x[slot] = clamp(slide.x, -FARTHEST, FARTHEST);
      y[slot] = clamp(slide.y, -FARTHEST, FARTHEST);
      transforms.table.touch();
    }
    if (velocities.has(slot)) this.#override(slot);
    const step = lengthOf(dx, dy);
    const lost = lengthOf(lostX, lostY);
    return lost > ROUNDING * step && lostX * dx + lostY * dy > HEAD_ON * lost * step;
  }

  #override(slot: number): void {
    const velocity = this.#sim.velocities.fields;
    const own = this.#own.fields;
    this.#own.add(slot);
    own.x[slot] = velocity.x[slot]!;
    own.y[slot] = velocity.y[slot]!;
    velocity.x[slot] = this.#force.x + 0;
    velocity.y[slot] = this.#force.y + 0;
  }
}
