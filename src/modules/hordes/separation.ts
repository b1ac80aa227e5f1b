import type { Simulation } from '../../core/bodies/index.ts';
import { BodySweep, keepOffCostlyGround } from '../../core/bodies/index.ts';
import {
  AVOIDS_BEHIND,
  Contacts,
  FREE,
  HEADING_X,
  HEADING_Y,
  LEFT,
  MARGIN,
  PER_SPEED,
  PUSH_X,
  PUSH_Y,
  RADIUS,
  RIGHT,
  VX,
  VY,
  X,
  Y,
} from './contacts.ts';

/** Below this share of the speed that it wants toward its goal, a swarmer looks for a detour. */
const DETOUR_HEADWAY = 0.6;
/** Below this share, it waits. */
const MIN_HEADWAY = 0.1;
/** The cosine of the widest turn that a detour may take. */
const WIDEST_DETOUR = -0.4;
/**
 * Seconds of swerving after which a swarmer takes only steps that bring it nearer, so that a pile comes to rest.
 * After twice as many it only goes straight.
 */
const SWERVE_TIME = 3;
/** Changing the side that it swerves to counts as this many of those seconds. */
const SIDE_CHANGE_COST = 0.3;
/** Each second at full speed takes this many off the count. */
const SWERVE_RECOVERY = 8;
/** The share of its speed that it gains in a second of swerving. */
const SWERVE_ACCELERATION = 12;
/** The share of an overlap that each of two undoes in a tick. */
const SEPARATION_RATE = 0.3;

/** The columns of Swarmer that separation uses. */
interface Swarmers {
  readonly speed: Float32Array;
  readonly held: Uint16Array;
}

/**
 * Keeps a horde from stacking. Each swarmer slides round those ahead of it and never presses on them,
 * so there is no pressure to crush the front or to jam a doorway. What overlap is left is eased apart.
 */
export class Separation extends Contacts {
  /** The greatest radius. */
  widest = 0;
  #fastest = 0;
  readonly #sim: Simulation;
  readonly #swarmers: Swarmers;
  readonly #sweep: BodySweep;
  /** SWERVE_TIME in ticks. */
  readonly #swerveTicks: number;

  constructor(sim: Simulation, swarmers: Swarmers) {
    super(sim.ecs.arena);
    this.#sim = sim;
    this.#swarmers = swarmers;
    this.#swerveTicks = Math.min(20000, Math.ceil(SWERVE_TIME * sim.tickRate));
    this.#sweep = new BodySweep(sim);
  }

  /** Sorts the swarmers into the grid, and fills all columns but the heading and its speed. It may grow the arena. */
  gather(members: Int32Array, count: number): void {
    const sim = this.#sim;
    this.#measure(members, count);
    const closing = Math.min(2 * this.widest, this.#fastest * sim.dt);
    this.build(members, count, sim.transforms.fields, 2 * MARGIN * this.widest + closing);
    this.reserve();
    this.#copy();
  }

  #measure(members: Int32Array, count: number): void {
    const { speed } = this.#swarmers;
    const { width, height } = this.#sim.colliders.fields;
    this.widest = this.#fastest = 0;
    for (let i = 0; i < count; i++) {
      const slot = members[i]!;
      this.widest = Math.max(this.widest, 0.5 * Math.min(width[slot]!, height[slot]!));
      this.#fastest = Math.max(this.#fastest, speed[slot]!);
    }
  }

  #copy(): void {
    const sim = this.#sim;
    const { held } = this.#swarmers;
    const { width, height } = sim.colliders.fields;
    const { x: vx, y: vy } = sim.velocities.fields;
    const { count, stride } = this;
    const slots = this.slots.view;
    const xs = this.x.view;
    const ys = this.y.view;
    const bodies = this.bodies.view;
    for (let entry = 0; entry < count; entry++) {
      const slot = slots[entry]!;
      const radius = 0.5 * Math.min(width[slot]!, height[slot]!);
      // Each is seen up to 1% of its radius off, so that those on one spot or in one line can part.
      bodies[X * stride + entry] = this.packX(xs[entry]!) + radius * 4.6e-12 * Math.imul(slot, 0xc13fa9a9);
      bodies[Y * stride + entry] = this.packY(ys[entry]!) + radius * 4.6e-12 * Math.imul(slot, 0x91e10da5);
      bodies[RADIUS * stride + entry] = radius;
      bodies[VX * stride + entry] = vx[slot]!;
      bodies[VY * stride + entry] = vy[slot]!;
      bodies[AVOIDS_BEHIND * stride + entry] = +(held[slot]! >= this.#swerveTicks);
    }
  }

  /** Sets each swarmer's velocity. */
  run(): void {
    this.#sim.level.sync();
    this.survey(this.#sim.tickRate);
    this.#settle();
  }

  /** Takes back the pushes that would put a swarmer on deadly ground. */
  keepOffCostlyGround(): void {
    const { count, stride } = this;
    const bodies = this.bodies.view;
    for (let entry = 0; entry < count; entry++) {
      const slot = this.slots.view[entry]!;
      keepOffCostlyGround(this.#sim, slot, bodies[HEADING_X * stride + entry]!, bodies[HEADING_Y * stride + entry]!);
    }
  }

  #settle(): void {
    const { velocities, tickRate } = this.#sim;
    const { speed, held } = this.#swarmers;
    const { x: vx, y: vy } = velocities.fields;
    const { count, stride } = this;
    const slots = this.slots.view;
    const bodies = this.bodies.view;
    const box = this.#sweep;
    const swerveTicks = this.#swerveTicks;
    for (let entry = 0; entry < count; entry++) {
      const slot = slots[entry]!;
      const headingX = bodies[HEADING_X * stride + entry]!;
      const headingY = bodies[HEADING_Y * stride + entry]!;
      const perSpeed = bodies[PER_SPEED * stride + entry]!;
      const wanted = 1 / perSpeed;
      // The old velocity and the new, as shares of the wanted speed along the heading and to its right.
      const wasAlong = (headingX * vx[slot]! + headingY * vy[slot]!) * perSpeed || 0;
      const wasAcross = (headingX * vy[slot]! - headingY * vx[slot]!) * perSpeed || 0;
      let along = bodies[FREE * stride + entry]!;
      let across = 0;
      let spent = -SWERVE_RECOVERY * wasAlong;
      if (held[slot]! >= 2 * swerveTicks) along = along < MIN_HEADWAY ? 0 : along;
      else if (along < 1) {
        const toLeft = bodies[LEFT * stride + entry]!;
        const toRight = bodies[RIGHT * stride + entry]!;
        const mayDetour = along < DETOUR_HEADWAY && !bodies[AVOIDS_BEHIND * stride + entry];
        const least = mayDetour ? WIDEST_DETOUR : Math.max(along, MIN_HEADWAY);
        const keepsSide = mayDetour && wasAcross !== 0 && toLeft < DETOUR_HEADWAY && toRight < DETOUR_HEADWAY;
        if (along < MIN_HEADWAY) along = 0;
        for (
          let tries = 0, side = 1 - 2 * +(keepsSide ? wasAcross < 0 : toRight < toLeft);
          tries < 2;
          tries++, side = -side
        ) {
          const cos = bodies[(LEFT + ((side + 1) >> 1)) * stride + entry]!;
          if (cos <= least) continue;
          const sin = side * Math.sqrt(Math.abs(1 - cos * cos));
          box.dx = ((headingX * cos - headingY * sin) * wanted) / tickRate;
          box.dy = ((headingY * cos + headingX * sin) * wanted) / tickRate;
          if (box.stops(slot)) continue;
          // It picks up speed by degrees, so that one in a pocket doesn't rattle.
          const share = Math.min(1, Math.max(0, cos * wasAlong + sin * wasAcross) + SWERVE_ACCELERATION / tickRate);
          along = share * cos;
          across = share * sin;
          spent += across * wasAcross < 0 ? SIDE_CHANGE_COST * tickRate : +mayDetour;
          break;
        }
      }
      spent += held[slot]! + 0.5;
      held[slot] = spent < 0 ? 0 : Math.min(3 * swerveTicks, spent);
      const x =
        (headingX * along - headingY * across) * wanted + SEPARATION_RATE * tickRate * bodies[PUSH_X * stride + entry]!;
      const y =
        (headingY * along + headingX * across) * wanted + SEPARATION_RATE * tickRate * bodies[PUSH_Y * stride + entry]!;
      const square = x * x + y * y;
      const share = square > 1.00001 * speed[slot]! * speed[slot]! ? speed[slot]! / Math.sqrt(square) : 1;
      vx[slot] = x * share + 0;
      vy[slot] = y * share + 0;
    }
  }
}
