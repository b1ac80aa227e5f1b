import type { Simulation } from '../../core/bodies/index.ts';
import { atan2Degrees } from '../../core/math/index.ts';
import { Ray, roundToLattice } from '../../core/space/index.ts';
import type { Agent } from '../../core/world/index.ts';

/** Measures the ground about an agent's target. */
export class Ground {
  readonly #sim: Simulation;
  readonly #ray: Ray;
  readonly #ends = new Float64Array(4);

  /** `blocks` are the flags of what closes a line. */
  constructor(sim: Simulation, blocks: number) {
    this.#sim = sim;
    this.#ray = new Ray(sim.level, blocks);
  }

  /** The direction from an agent's target to the entity in a slot, in degrees. */
  bearing(agent: Agent, slot: number): number {
    const { x, y } = this.#sim.transforms.fields;
    return atan2Degrees(y[slot]! - agent.targetY, x[slot]! - agent.targetX);
  }

  /** Whether nothing but the agent and its target lies between two points. */
  isClear(agent: Agent, fromX: number, fromY: number, toX: number, toY: number): boolean {
    const { level } = this.#sim;
    const ends = this.#ends;
    const ray = this.#ray;
    level.sync();
    ray.ignoreA = agent.target;
    ray.ignoreB = agent.entity;
    ends[0] = fromX;
    ends[1] = fromY;
    ends[2] = toX;
    ends[3] = toY;
    roundToLattice(level, ends);
    const x0 = ends[0] | 0;
    const y0 = ends[1] | 0;
    const x1 = ends[2] | 0;
    const y1 = ends[3] | 0;
    if (level.obstacles.count > 0) ray.focus(Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1));
    return ray.clear(x0, y0, x1, y1);
  }
}
