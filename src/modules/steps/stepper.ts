import type { Simulation } from '../../core/bodies/index.ts';
import { FARTHEST, NOT_NEGATIVE, Transform, Velocity } from '../../core/bodies/index.ts';
import type { ComponentType, IntList, Query, Store } from '../../core/ecs/index.ts';
import { defineComponent, defineComponentWith } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { checkChoice, clamp } from '../../core/math/index.ts';
import type { Locomotion, MoveRequest, WalkStatus } from '../../core/world/index.ts';
import { ARRIVED, IDLE, MOVING, STUCK, UNREACHABLE, WALK_STATUSES } from '../../core/world/index.ts';
import type { StepGrid } from './grid.ts';

/** How many ways a stepper can go from a cell. On a hexagonal map every stepper has six. */
export type StepDirections = 4 | 6 | 8;

/** With Transform and Velocity, moves from the centre of one cell to the next at `speed` world units a second. */
export const Stepper = defineComponentWith(
  'foecraft:Stepper',
  { directions: 'u8', speed: 'f32' },
  { module: 'step', ranges: { directions: [4, 8], speed: [0, FARTHEST] } },
  (directions: StepDirections = 4, speed: number = 60) => ({
    directions: checkChoice('"steps"', directions, [4, 6, 8]),
    speed,
  }),
);

/** The codes that `Step.status` holds. */
export const STEP = { idle: IDLE, moving: MOVING, stuck: STUCK, arrived: ARRIVED, unreachable: UNREACHABLE } as const;

/** A stepper's working state. It gets this at its first order or tick. Cells are indices, as `StepGrid` numbers them. */
export const Step = defineComponent(
  'foecraft:Step',
  {
    // The cells that it holds: one while it stands, and two in mid-step. 0 before it has any.
    from: 'i32',
    to: 'i32',
    status: 'u8',
    goalX: 'f32',
    goalY: 'f32',
    stopWithin: 'f32',
    pace: 'f32',
    announce: 'bool',
    keepsHeading: 'bool',
    // The column and row of each cell ahead, the index of the next, and the level's stamp that they are good for.
    path: 'list',
    next: 'i32',
    stamp: 'i32',
    planned: 'bool',
    // How the path ends: see `PathEnd`.
    end: 'u8',
    // Ticks for which another has held the cell that it wants.
    waited: 'i32',
    // The slot, plus one, of the stepper that it is letting pass.
    yieldsTo: 'i32',
    // In a turn: the steps that it may still take, and the ticks left for the one under way.
    energy: 'f32',
    ticksLeft: 'i32',
  },
  {
    ranges: {
      status: [0, 4],
      end: [0, 2],
      next: [0, 0x7fffffff],
      pace: NOT_NEGATIVE,
      goalX: [-FARTHEST, FARTHEST],
      goalY: [-FARTHEST, FARTHEST],
    },
  },
);

/** Takes the orders of a world's steppers. Nothing here grows the arena, so a brain may call it. */
export class Steppers implements Locomotion {
  readonly component: ComponentType = Stepper;
  readonly options: Store<typeof Stepper.schema>;
  readonly steps: Store<typeof Step.schema>;
  readonly query: Query;
  readonly #sim: Simulation;
  readonly #grid: StepGrid;

  constructor(sim: Simulation, grid: StepGrid) {
    this.#sim = sim;
    this.#grid = grid;
    this.options = sim.ecs.store(Stepper);
    this.steps = sim.ecs.store(Step);
    this.query = sim.ecs.query([Stepper, Transform, Velocity]);
  }

  /** A goal that moves within its cell is the same journey. */
  goTo(slot: number, { x, y, stopWithin, pace, announce }: MoveRequest): void {
    if (!this.steps.has(slot)) this.steps.add(slot);
    const step = this.steps.fields;
    const grid = this.#grid;
    const sameCell = grid.cellAt(x, y) === grid.cellAt(step.goalX[slot]!, step.goalY[slot]!);
    const same = sameCell && step.status[slot] !== STEP.idle && Math.fround(stopWithin) >= step.stopWithin[slot]!;
    step.goalX[slot] = clamp(x, -FARTHEST, FARTHEST);
    step.goalY[slot] = clamp(y, -FARTHEST, FARTHEST);
    step.stopWithin[slot] = stopWithin;
    step.pace[slot] = pace;
    if (same) return;
    step.announce[slot] = +announce;
    step.status[slot] = STEP.moving;
    step.planned[slot] = 0;
  }

  /** It finishes the step that it is in. */
  stop(slot: number): void {
    if (this.steps.has(slot)) this.end(slot, STEP.idle);
  }

  status(slot: number): WalkStatus {
    return WALK_STATUSES[this.steps.fields.status[slot]!]!;
  }

  faceAhead(slot: number, ahead: boolean): void {
    if (!this.steps.has(slot)) this.steps.add(slot);
    this.steps.fields.keepsHeading[slot] = +!ahead;
  }

  replan(slot: number): void {
    const { status, planned } = this.steps.fields;
    if (status[slot] !== STEP.idle) status[slot] = STEP.moving;
    planned[slot] = 0;
  }

  journey(slot: number): { goal: Point; path: Point[] } {
    const { goalX, goalY, from, to } = this.steps.fields;
    const { x, y } = this.#sim.transforms.fields;
    const cells = [...(from[slot] === to[slot] ? [] : [to[slot]!]), ...this.cellsAhead(slot)];
    const path = cells.map((cell) => ({ ...this.#grid.centre(cell) }));
    return {
      goal: { x: goalX[slot]!, y: goalY[slot]! },
      path: path.length > 0 ? [{ x: x[slot]!, y: y[slot]! }, ...path] : [],
    };
  }

  /** The cell of its path that comes `skip` after the next, or 0 past the end. */
  cellAhead(slot: number, skip = 0): number {
    const { heap } = this.#sim.ecs;
    const { path, next } = this.steps.fields;
    const at = 2 * (next[slot]! + skip);
    return at + 1 < heap.lengthAt(path[slot]!)
      ? this.#grid.cell(heap.floats[path[slot]! + at]!, heap.floats[path[slot]! + at + 1]!)
      : 0;
  }

  cellsAhead(slot: number): number[] {
    const cells: number[] = [];
    for (let cell = this.cellAhead(slot); cell !== 0; cell = this.cellAhead(slot, cells.length)) cells.push(cell);
    return cells;
  }

  /** Gives a stepper a path, from the cells of a search, which come last first. It may grow the arena. */
  setPath(slot: number, { items, length }: IntList): void {
    const { heap } = this.#sim.ecs;
    const block = heap.allocate(2 * length);
    this.steps.fields.path[slot] = block;
    this.steps.fields.next[slot] = 0;
    for (let i = 0; i < length; i++) {
      heap.floats[block + 2 * i] = this.#grid.columnOf(items[length - 1 - i]!);
      heap.floats[block + 2 * i + 1] = this.#grid.rowOf(items[length - 1 - i]!);
    }
  }

  /** Ends a journey. One that is letting another pass keeps to its way aside. */
  end(slot: number, status: number): void {
    const step = this.steps.fields;
    step.status[slot] = status;
    step.planned[slot] = 0;
    if (step.yieldsTo[slot] === 0) step.path[slot] = step.next[slot] = step.waited[slot] = 0;
  }
}
