import { FEWEST_FOR_KERNELS, type Simulation } from '../../core/bodies/index.ts';
import type { Region } from '../../core/ecs/index.ts';
import { HEADING_X, HEADING_Y, PER_SPEED } from './columns.ts';
import type { FieldGroup } from './field-group.ts';
import type { HordeGrid, Swarmers } from './horde-grid.ts';

/** Each group takes a pass over the whole horde, so only those with this share of it get one. */
const LEAST_SHARE = 1 / 8;

/** The PER_SPEED of an entry that has yet to be aimed. */
export const UNAIMED = -1;

/**
 * Aims, with kernels, the swarmers that only follow their field: those on free tiles, far from their target, that turn
 * at once. It gives the same bytes as aiming them one by one.
 */
export class FieldReader {
  readonly #sim: Simulation;
  readonly #grid: HordeGrid;
  readonly #swarmers: Swarmers;
  /** By entry: its cell, or 0 if this pass leaves it alone. */
  readonly #cells: Region<Int32Array>;
  /** By entry: what `Wavefront.readCells` found, and before that the index of its group. */
  readonly #ways: Region<Int32Array>;
  readonly #axes: Region<Float64Array>;
  /** The entity of each goal. */
  readonly #entities: Region<Float64Array>;
  readonly #circle = new Float64Array(3);

  constructor(sim: Simulation, grid: HordeGrid, swarmers: Swarmers) {
    const { arena } = sim.ecs;
    this.#sim = sim;
    this.#grid = grid;
    this.#swarmers = swarmers;
    this.#cells = arena.region(Int32Array);
    this.#ways = arena.region(Int32Array);
    this.#axes = arena.region(Float64Array, 10);
    this.#entities = arena.region(Float64Array);
  }

  /** Leaves the others UNAIMED, as it does those within `close` of a goal. It may grow the arena. */
  run(groups: readonly FieldGroup[], groupOf: Region<Int32Array>, close: number): void {
    const { level } = this.#sim;
    const { kernels, count, stride, bodies } = this.#grid;
    bodies.view.fill(UNAIMED, PER_SPEED * stride, PER_SPEED * stride + count);
    if (!kernels || count < FEWEST_FOR_KERNELS || !level.bounded || level.geometry) return;
    this.#cells.reserve(stride);
    this.#ways.reserve(stride);
    for (let index = 0; index < groups.length; index++) {
      const group = groups[index]!;
      if (group.size < LEAST_SHARE * count || group.players.length === 0) continue;
      this.#entities.reserve(group.players.length);
      if (group.size === count) this.#ways.view.fill(index, 0, count);
      else kernels.copyIn(this.#grid.slots.pointer, count, groupOf.pointer, this.#ways.pointer);
      this.#aim(group, index, close);
    }
  }

  #aim(group: FieldGroup, index: number, close: number): void {
    const { ecs, transforms, turnings, tickRate } = this.#sim;
    const grid = this.#grid;
    const { field, players } = group;
    const { count, stride, x, y, bodies } = grid;
    const kernels = grid.kernels!;
    const slots = grid.slots.pointer;
    const cells = this.#cells.pointer;
    const ways = this.#ways.pointer;
    field.describeAxes(this.#axes.view);
    kernels.findCells(count, x.pointer, y.pointer, ways, index, this.#axes.pointer, cells);
    this.#skipNearTargets(group);
    if (turnings.size > 0) this.#skipTurning();
    field
      .currentWave()
      .readCells(this.#cells.view, count, close, this.#ways.view, bodies.view, HEADING_X * stride, HEADING_Y * stride);
    kernels.lineUp(bodies.pointer, 4 * stride, count, x.pointer, y.pointer, this.#axes.pointer, cells, ways, tickRate);
    kernels.face(slots, count, cells, transforms.fields.headingX.byteOffset, grid.pointerTo(HEADING_X));
    kernels.face(slots, count, cells, transforms.fields.headingY.byteOffset, grid.pointerTo(HEADING_Y));
    for (let goal = 0; goal < players.length; goal++) this.#entities.view[goal] = ecs.handleAt(players.items[goal]!);
    kernels.setTargets(slots, count, cells, ways, this.#entities.pointer, this.#swarmers.target.byteOffset);
  }

  #skipNearTargets({ players, widestPlayer }: FieldGroup): void {
    const grid = this.#grid;
    const { x, y } = this.#sim.transforms.fields;
    const cells = this.#cells.view;
    const circle = this.#circle;
    circle[2] = 1.01 * (grid.widest + widestPlayer + grid.rangeOf(this.#swarmers.reach)[1]!);
    for (let goal = 0; goal < players.length; goal++) {
      circle[0] = x[players.items[goal]!]!;
      circle[1] = y[players.items[goal]!]!;
      for (let i = grid.findNear(circle) - 1; i >= 0; i--) cells[grid.found.items[i]!] = 0;
    }
    for (let i = 0; i < grid.giants.length; i++) cells[grid.giants.items[i]!] = 0;
  }

  #skipTurning(): void {
    const { turnings } = this.#sim;
    const slots = this.#grid.slots.view;
    const cells = this.#cells.view;
    for (let entry = 0, { count } = this.#grid; entry < count; entry++)
      if (turnings.has(slots[entry]!)) cells[entry] = 0;
  }
}
