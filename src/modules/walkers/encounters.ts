import type { Simulation } from '../../core/bodies/index.ts';
import type { Region } from '../../core/ecs/index.ts';
import type { Crowd } from './crowd.ts';
import {
  EFFECTIVE_RANK,
  LEFT,
  LIST_SIZE,
  MEETS,
  NEAR,
  OVERLAPS,
  PRIORITY,
  PUSH_X,
  PUSH_Y,
  PUSHING,
  RADIUS,
  RANK,
  SIZE,
  SPEED,
  THREATENED,
  VEERS,
  VX,
  VY,
  WANT_X,
  WANT_Y,
  X,
  Y,
} from './crowd-layout.ts';
import { MOVING_YIELD_RADIUS, TIME_HORIZON, YIELD_RADIUS } from './tuning.ts';

/** Works out what each walker's neighbours mean to it, so that the rules look only at those that matter. */
export class Encounters {
  /** By entry, the bits of its encounter. */
  readonly flags: Region<Int32Array>;
  readonly #sim: Simulation;
  readonly #crowd: Crowd;

  constructor(sim: Simulation, crowd: Crowd) {
    this.#sim = sim;
    this.#crowd = crowd;
    this.flags = sim.ecs.arena.region(Int32Array);
  }

  /** It may grow the arena. */
  survey(): void {
    const { bodies, lists, count } = this.#crowd;
    const { kernels } = this.#crowd.view;
    const { flags } = this;
    flags.reserve(count);
    if (kernels) kernels.surveyEncounters(bodies.pointer, lists.pointer, flags.pointer, count, this.#sim.dt);
    else for (let entry = 0; entry < count; entry++) flags.view[entry] = this.#surveyOne(entry);
  }

  /** The scalar twin of `surveyEncounters` in kernels/walkers/avoid.ts. */
  #surveyOne(entry: number): number {
    const bodies = this.#crowd.bodies.view;
    const lists = this.#crowd.lists.view;
    const at = SIZE * entry;
    const wantX = bodies[at + WANT_X]!;
    const wantY = bodies[at + WANT_Y]!;
    const wanted = Math.sqrt(wantX * wantX + wantY * wantY);
    const left = bodies[at + LEFT]!;
    let flags = 0;
    for (let place = 0; lists[LIST_SIZE * entry + place] !== entry; place++) {
      const to = SIZE * lists[LIST_SIZE * entry + place]!;
      const dx = bodies[to + X]! - bodies[at + X]!;
      const dy = bodies[to + Y]! - bodies[at + Y]!;
      const square = dx * dx + dy * dy;
      const touching = bodies[at + RADIUS]! + bodies[to + RADIUS]!;
      const close = Math.max(YIELD_RADIUS * touching, touching + 2 * this.#sim.dt * bodies[at + SPEED]!);
      const vx = wantX - bodies[to + VX]!;
      const vy = wantY - bodies[to + VY]!;
      const closing = dx * vx + dy * vy;
      const time = Math.min(TIME_HORIZON, closing / (vx * vx + vy * vy));
      const missX = dx - vx * time;
      const missY = dy - vy * time;
      if (square < close * close || (closing > 0 && missX * missX + missY * missY < 1.5 * (touching * touching)))
        flags |= THREATENED;
      if (bodies[to + RADIUS] === 0) continue;
      if (square < touching * touching) flags |= OVERLAPS;
      const pushX = bodies[to + PUSH_X]!;
      const pushY = bodies[to + PUSH_Y]!;
      const front = dx * wantX + dy * wantY;
      if (bodies[to + SPEED] === 0 || bodies[to + PRIORITY]! >= bodies[at + PRIORITY]!) {
        const ahead = front > 0 && front < left * wanted && Math.abs(dx * wantY - dy * wantX) < touching * wanted;
        flags |= ahead && pushX * wantX + pushY * wantY <= 0 ? VEERS | MEETS : VEERS;
      }
      const reach = (left ? MOVING_YIELD_RADIUS : YIELD_RADIUS) * touching;
      if (square > reach * reach) continue;
      flags |= 1 << (NEAR + place);
      const away = dx * pushX + dy * pushY;
      if (bodies[to + EFFECTIVE_RANK]! < bodies[at + RANK]! && away < 0 && away < front)
        flags |= 1 << (PUSHING + place);
    }
    return flags;
  }
}
