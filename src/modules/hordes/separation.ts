import type { Simulation } from '../../core/bodies/index.ts';
import {
  arenaTilesOf,
  BodySweep,
  COSTLY_RATIO,
  FEWEST_FOR_KERNELS,
  keepOffCostlyGround,
} from '../../core/bodies/index.ts';
import type { Region } from '../../core/ecs/index.ts';
import {
  FREE,
  HEADING_X,
  HEADING_Y,
  HELD,
  LEFT,
  NEXT_HELD,
  NEXT_VX,
  NEXT_VY,
  PER_SPEED,
  PUSH_X,
  PUSH_Y,
  RIGHT,
  SPEED,
  VX,
  VY,
} from './columns.ts';
import { Contacts } from './contacts.ts';
import type { HordeGrid } from './horde-grid.ts';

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

/**
 * Keeps a horde from stacking. Each swarmer slides round those ahead of it and never presses on them,
 * so there is no pressure to crush the front or to jam a doorway. What overlap is left is eased apart.
 */
export class Separation {
  readonly #sim: Simulation;
  readonly #grid: HordeGrid;
  readonly #contacts: Contacts;
  readonly #sweep: BodySweep;
  /** SWERVE_TIME in ticks. */
  readonly #swerveTicks: number;
  /** The kernels' list of swerves, and then that of the entries to settle again. */
  readonly #swerves: Region<Int32Array>;
  /** A count, and then the entries that the kernels leave to their twin, since only a sweep can judge their swerve. */
  readonly #rest: Region<Int32Array>;

  constructor(sim: Simulation, grid: HordeGrid) {
    this.#sim = sim;
    this.#grid = grid;
    this.#swerveTicks = Math.min(20000, Math.ceil(SWERVE_TIME * sim.tickRate));
    this.#contacts = new Contacts(sim.ecs.arena, grid, sim.tickRate, this.#swerveTicks);
    this.#sweep = new BodySweep(sim);
    this.#swerves = sim.ecs.arena.region(Int32Array);
    this.#rest = sim.ecs.arena.region(Int32Array);
  }

  /** Sets each swarmer's velocity. It may grow the arena. */
  run(): void {
    const grid = this.#grid;
    this.#sim.level.sync();
    this.#contacts.survey();
    if (grid.kernels && grid.count >= FEWEST_FOR_KERNELS) {
      this.#settleWithKernels();
    } else for (let entry = 0; entry < grid.count; entry++) this.#settle(entry);
    grid.scatter();
  }

  /** Takes back the pushes that would put a swarmer on deadly ground. */
  keepOffCostlyGround(): void {
    const { count, stride, slots, x, y } = this.#grid;
    const { level, dt, velocities } = this.#sim;
    const { originX, originY, tileWidth, tileHeight } = level;
    const { x: vx, y: vy } = velocities.fields;
    const bodies = this.#grid.bodies.view;
    for (let entry = 0; entry < count; entry++) {
      const slot = slots.view[entry]!;
      const column = Math.floor((x.view[entry]! - originX) / tileWidth);
      const row = Math.floor((y.view[entry]! - originY) / tileHeight);
      const nextColumn = Math.floor((x.view[entry]! + vx[slot]! * dt - originX) / tileWidth);
      const nextRow = Math.floor((y.view[entry]! + vy[slot]! * dt - originY) / tileHeight);
      if (column === nextColumn && row === nextRow) continue;
      if (level.costAt(nextColumn, nextRow) <= COSTLY_RATIO * level.costAt(column, row)) continue;
      keepOffCostlyGround(this.#sim, slot, bodies[HEADING_X * stride + entry]!, bodies[HEADING_Y * stride + entry]!);
    }
  }

  #settleWithKernels(): void {
    const { level, tickRate } = this.#sim;
    const { bodies, stride, count, x, y } = this.#grid;
    const kernels = this.#grid.kernels!;
    const rest = this.#rest;
    rest.reserve(stride);
    this.#swerves.reserve(2 * stride);
    const list = this.#swerves.pointer;
    const again = list + 4 * stride;
    let listed = kernels.settle(bodies.pointer, 4 * stride, 0, count, this.#swerveTicks, tickRate, list);
    if (!level.bounded) {
      for (let i = 0; i < listed && level.obstacles.count > 0; i++) this.#settle(this.#swerves.view[i]! >> 1);
      return;
    }
    const tiles = arenaTilesOf(this.#sim);
    this.#sweep.measure();
    const { skin } = this.#sweep;
    // A box that only touches a tile or an obstacle is not stopped by it. A shape may slant, so there it gets a sweep.
    const give = level.geometry ? -skin : skin / 2;
    rest.view[0] = 0;
    // A round shuts one side of each, so there are at most two.
    while (listed > 0) {
      listed = kernels.checkSwerves(
        bodies.pointer,
        4 * stride,
        x.pointer,
        y.pointer,
        list,
        listed,
        tiles,
        skin,
        give,
        again,
        rest.pointer,
      );
      listed = kernels.settle(bodies.pointer, 4 * stride, again, listed, this.#swerveTicks, tickRate, list);
    }
    for (let i = rest.view[0]; i > 0; i--) this.#settle(rest.view[i]!);
  }

  /** The scalar twin of kernels/hordes/settle.ts. */
  #settle(entry: number): void {
    const { tickRate } = this.#sim;
    const { stride, slots } = this.#grid;
    const bodies = this.#grid.bodies.view;
    const box = this.#sweep;
    const swerveTicks = this.#swerveTicks;
    const vx = bodies[VX * stride + entry]!;
    const vy = bodies[VY * stride + entry]!;
    const held = bodies[HELD * stride + entry]!;
    const speed = bodies[SPEED * stride + entry]!;
    const headingX = bodies[HEADING_X * stride + entry]!;
    const headingY = bodies[HEADING_Y * stride + entry]!;
    const perSpeed = bodies[PER_SPEED * stride + entry]!;
    const wanted = 1 / perSpeed;
    // The old velocity and the new, as shares of the wanted speed along the heading and to its right.
    const wasAlong = (headingX * vx + headingY * vy) * perSpeed || 0;
    const wasAcross = (headingX * vy - headingY * vx) * perSpeed || 0;
    let along = bodies[FREE * stride + entry]!;
    let across = 0;
    let spent = -SWERVE_RECOVERY * wasAlong;
    if (held >= 2 * swerveTicks) along = along < MIN_HEADWAY ? 0 : along;
    else if (along < 1) {
      const toLeft = bodies[LEFT * stride + entry]!;
      const toRight = bodies[RIGHT * stride + entry]!;
      const mayDetour = along < DETOUR_HEADWAY && held < swerveTicks;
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
        if (box.stops(slots.view[entry]!)) continue;
        // It picks up speed by degrees, so that one in a pocket doesn't rattle.
        const share = Math.min(1, Math.max(0, cos * wasAlong + sin * wasAcross) + SWERVE_ACCELERATION / tickRate);
        along = share * cos;
        across = share * sin;
        spent += across * wasAcross < 0 ? SIDE_CHANGE_COST * tickRate : +mayDetour;
        break;
      }
    }
    spent += held + 0.5;
    bodies[NEXT_HELD * stride + entry] = spent < 0 ? 0 : Math.floor(Math.min(3 * swerveTicks, spent));
    const x =
      (headingX * along - headingY * across) * wanted + SEPARATION_RATE * tickRate * bodies[PUSH_X * stride + entry]!;
    const y =
      (headingY * along + headingX * across) * wanted + SEPARATION_RATE * tickRate * bodies[PUSH_Y * stride + entry]!;
    const square = x * x + y * y;
    const share = square > 1.00001 * speed * speed ? speed / Math.sqrt(square) : 1;
    bodies[NEXT_VX * stride + entry] = x * share + 0;
    bodies[NEXT_VY * stride + entry] = y * share + 0;
  }
}
