import type { Status } from '../../core/bodies/index.ts';
import {
  FARTHEST,
  flattenPoints,
  NOT_NEGATIVE,
  type RoutePoints,
  type Simulation,
  TargetSelector,
  Transform,
  TurnLimiter,
  Velocity,
} from '../../core/bodies/index.ts';
import { defineComponentWith, type Query, type Store } from '../../core/ecs/index.ts';
import {
  checkKeys,
  checkNumber,
  checkPositive,
  F32_MAX,
  FoecraftError,
  lengthOf,
  show,
} from '../../core/math/index.ts';

export interface FlightOptions {
  /** World units a second along its course. Default 60. */
  speed?: number;
  /** How fast its course turns toward the nearest player, in degrees a second. Default 0. */
  homing?: number;
  /** A sine wave across its course: how far to each side in world units, and seconds a wave (default 1). */
  weave?: { amplitude: number; period?: number };
  /** Points to curve through first, as offsets from where it starts. */
  swoop?: RoutePoints;
  /** `[x, y, width, height]`. Outside it by more than it weaves, and not heading in, it raises `escaped` and is removed. */
  bounds?: readonly [number, number, number, number];
}

function sidesOf(bounds: FlightOptions['bounds']): number[] | undefined {
  if (bounds === undefined) return undefined;
  if (!Array.isArray(bounds) || bounds.length !== 4) {
    throw new FoecraftError(`"bounds" must be [x, y, width, height], but is ${show(bounds)}.`);
  }
  const [x, y, width, height] = bounds.map((value, i) => checkNumber(`"bounds"[${i}]`, value, i < 2 ? -F32_MAX : 0));
  return [x!, y!, x! + width!, y! + height!];
}

/** With Transform and Velocity, flies along its heading, which is its course. `along` counts points of the swoop, and `phase` waves. */
export const Flight = defineComponentWith(
  'Flight',
  {
    speed: 'f32',
    homing: 'f32',
    amplitude: 'f32',
    period: 'f32',
    swoop: 'list',
    sides: ['f32', 4],
    along: 'f32',
    phase: 'f32',
  },
  {
    module: 'flight',
    pooled: true,
    defaults: { speed: 60, period: 1, sides: [-F32_MAX, -F32_MAX, F32_MAX, F32_MAX] },
    ranges: {
      speed: [0, FARTHEST],
      homing: NOT_NEGATIVE,
      amplitude: [-FARTHEST, FARTHEST],
      period: [1e-3, F32_MAX],
      along: NOT_NEGATIVE,
      phase: [0, 1],
    },
  },
  (options: FlightOptions = {}) => {
    checkKeys('Flight', options, ['speed', 'homing', 'weave', 'swoop', 'bounds']);
    const { speed, homing, weave = { amplitude: 0 }, swoop = [], bounds } = options;
    checkKeys('"weave"', weave, ['amplitude', 'period']);
    return {
      speed,
      homing,
      amplitude: checkNumber('The amplitude of "weave"', weave.amplitude),
      period: checkPositive('The period of "weave"', weave.period ?? 1),
      swoop: flattenPoints('"swoop"', swoop),
      sides: sidesOf(bounds),
    };
  },
);

/** A homing flyer turns back only for a target outside this many times its turning circle. */
const TURN_MARGIN = 1.1;

/** A swoop is measured in pieces this long, in points, so that the speed along it is even. */
const PIECE = 1 / 32;

/** A place on a swoop. A plain object's floats may be boxed. */
class Place {
  along = 0;
  x = 0;
  y = 0;
}

/** Moves shoot-'em-up enemies. */
export class Flights {
  readonly #sim: Simulation;
  readonly #store: Store<typeof Flight.schema>;
  readonly #query: Query;
  readonly #targets: TargetSelector;
  readonly #turn = new TurnLimiter();
  readonly #curve = new Place();

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#store = sim.ecs.store(Flight);
    this.#query = sim.ecs.query([Flight, Transform, Velocity]);
    this.#targets = new TargetSelector(sim);
  }

  status(slot: number): Status | undefined {
    return this.#store.has(slot) ? { state: 'fly', target: 0 } : undefined;
  }

  fly(): void {
    const { ecs, transforms, velocities, tickRate } = this.#sim;
    const { amplitude, period, phase, swoop, along } = this.#store.fields;
    const { headingX, headingY } = transforms.fields;
    for (let i = 0, count = this.#query.refresh(); i < count; i++) {
      const slot = this.#query.slots[i]!;
      const row = this.#store.rowOf(slot);
      if (along[row]! < ecs.heap.lengthAt(swoop[row]!) >> 1) this.#swoop(slot, row);
      // The tick that ends a swoop is a whole step too.
      if (along[row]! >= ecs.heap.lengthAt(swoop[row]!) >> 1) this.#cruise(slot, row);
      if (amplitude[row] === 0) continue;
      let across = 0;
      for (let sign = -1; sign <= 1; sign += 2) {
        if (sign > 0) phase[row] = (phase[row]! + 1 / (period[row]! * tickRate)) % 1;
        // The sine before the step and after it, within 4 millionths. A call of `sinDegrees` may box its floats.
        const z = 2 * Math.PI * (0.25 - Math.abs(((phase[row]! + 0.25) % 1) - 0.5));
        const zz = z * z;
        across +=
          sign * amplitude[row]! * tickRate * z * (1 - (zz / 6) * (1 - (zz / 20) * (1 - (zz / 42) * (1 - zz / 72))));
      }
      velocities.fields.x[slot]! -= headingY[slot]! * across;
      velocities.fields.y[slot]! += headingX[slot]! * across;
    }
  }

  #cruise(slot: number, row: number): void {
    const sim = this.#sim;
    const { speed, homing, sides, amplitude } = this.#store.fields;
    const { x, y, headingX, headingY } = sim.transforms.fields;
    const player = homing[row]! > 0 ? this.#targets.nearest(slot) : -1;
    if (player >= 0) {
      const turn = this.#turn;
      turn.x = headingX[slot]!;
      turn.y = headingY[slot]!;
      turn.towardX = x[player]! - x[slot]!;
      turn.towardY = y[player]! - y[slot]!;
      turn.degrees = homing[row]! / sim.tickRate;
      // A target inside its turning circle can't be met by turning, so once past it, it flies on until there is room.
      const across = Math.abs(turn.x * turn.towardY - turn.y * turn.towardX);
      const diameter = (TURN_MARGIN * 360 * speed[row]!) / (Math.PI * homing[row]!);
      const ahead = turn.x * turn.towardX + turn.y * turn.towardY > 0;
      if (ahead || turn.towardX * turn.towardX + turn.towardY * turn.towardY >= diameter * across) turn.run();
      headingX[slot] = turn.x + 0;
      headingY[slot] = turn.y + 0;
    }
    sim.velocities.fields.x[slot] = headingX[slot]! * speed[row]!;
    sim.velocities.fields.y[slot] = headingY[slot]! * speed[row]!;
    for (let side = 0; side < 4; side++) {
      const outward = side < 2 ? -1 : 1;
      const beyond = outward * ((side & 1 ? y : x)[slot]! - sides[4 * row + side]!);
      const swing = Math.abs(amplitude[row]! * (side & 1 ? headingX : headingY)[slot]!);
      if (beyond <= swing || outward * (side & 1 ? headingY : headingX)[slot]! < 0) continue;
      sim.emit('escaped', slot);
      sim.ecs.destroy(slot);
      return;
    }
  }

  #swoop(slot: number, row: number): void {
    const { ecs, velocities, tickRate } = this.#sim;
    const { speed, swoop, along } = this.#store.fields;
    const curve = this.#curve;
    const end = ecs.heap.lengthAt(swoop[row]!) >> 1;
    curve.along = along[row]!;
    this.#place(swoop[row]!);
    const { x: startX, y: startY } = curve;
    for (let left = speed[row]! / tickRate; left > 0 && curve.along < end; ) {
      const { x, y, along: from } = curve;
      curve.along = Math.min(end, from + PIECE);
      this.#place(swoop[row]!);
      const length = lengthOf(curve.x - x, curve.y - y);
      if (length > left) curve.along = from + ((curve.along - from) * left) / length;
      left -= length;
    }
    curve.along = along[row] = Math.fround(curve.along);
    this.#place(swoop[row]!);
    velocities.fields.x[slot] = (curve.x - startX) * tickRate;
    velocities.fields.y[slot] = (curve.y - startY) * tickRate;
    this.#sim.face(slot, curve.x - startX, curve.y - startY);
  }

  /** Finds the place at `along` on the Catmull-Rom spline from (0, 0) through the points in a heap block. */
  #place(block: number): void {
    const { heap } = this.#sim.ecs;
    const curve = this.#curve;
    const count = heap.lengthAt(block) >> 1;
    const span = Math.min(count - 1, curve.along | 0);
    const t = curve.along - span;
    for (let axis = 0; axis < 2; axis++) {
      const at = block + 2 * span + axis;
      const from = span > 0 ? heap.floats[at - 2]! : 0;
      const to = heap.floats[at]!;
      const leaving = span > 0 ? (to - (span > 1 ? heap.floats[at - 4]! : 0)) / 2 : to;
      const coming = span < count - 1 ? (heap.floats[at + 2]! - from) / 2 : to - from;
      const value = from + t * (to - from) + t * (1 - t) * ((1 - t) * (leaving - to + from) - t * (coming - to + from));
      if (axis) curve.y = value;
      else curve.x = value;
    }
  }
}
