import { arenaTilesOf, type BoxShortcut, type Simulation } from '../../core/bodies/index.ts';
import type { Kernel, Query, Region } from '../../core/ecs/index.ts';

/** Moves the boxes that are among free tiles with a kernel. It ships with hordes, since few other games have enough bodies to gain. */
export class FreeMoves implements BoxShortcut {
  readonly rest: Region<Int32Array>;
  readonly #sim: Simulation;
  readonly #kernel: Kernel;

  constructor(sim: Simulation, kernel: Kernel) {
    this.#sim = sim;
    this.#kernel = kernel;
    this.rest = sim.ecs.arena.region(Int32Array);
  }

  run(boxes: Query): number {
    const { dt, transforms, velocities, colliders } = this.#sim;
    const tiles = arenaTilesOf(this.#sim);
    this.rest.reserve(boxes.refresh());
    return this.#kernel(
      boxes.bits.pointer,
      boxes.refreshBits(),
      transforms.fields.x.byteOffset,
      transforms.fields.y.byteOffset,
      velocities.fields.x.byteOffset,
      velocities.fields.y.byteOffset,
      colliders.fields.width.byteOffset,
      colliders.fields.height.byteOffset,
      dt,
      tiles,
      this.rest.pointer,
    );
  }
}
