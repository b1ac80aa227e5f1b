import type { Simulation } from '../../core/bodies/index.ts';
import type { Point } from '../../core/math/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import { Blocks, isRayBlocked, Sweep } from '../../core/space/index.ts';
import { IDLE, MOVING } from '../../core/world/index.ts';
import type { Crowd } from './crowd.ts';
import type { Disc } from './jam-grid.ts';
import { JamGrid } from './jam-grid.ts';
import type { JamStep } from './jam-plan.ts';
import { assignCells, planJam } from './jam-plan.ts';
import type { Walkers } from './walker.ts';

/** How a move of a jam's plan is made. Saves hold these numbers, so they never change. */
export const JAM_MOVE = {
  /** To the walker's first cell. No other move of the jam starts until all of these are done. */
  settle: 0,
  /** From one cell's centre exactly to the next. */
  step: 1,
  /** The rest of the leader's way, with the usual avoidance. */
  walk: 2,
  /** Stays where it is until the leader has passed the cell that the move starts from. */
  hold: 3,
} as const;

export interface JamMove {
  readonly slot: number;
  readonly kind: number;
  readonly from: Point;
  readonly to: Point;
}

/** In tiles: how far round the leader bodies are looked at, and how far along its path the plan takes it. */
const SURVEY_RADIUS = 14;
const PLAN_LENGTH = 10;
/** In tiles: how far off the front of a queue may be. */
const QUEUE_RADIUS = 5;
/** With more walkers than this within so many tiles it is a crowd, which avoidance moves better. */
const MAX_CLOSE = 12;
const CLOSE_RADIUS = 3;
/** The most walkers in one plan. Others count as fixed. */
const MAX_MEMBERS = 16;
/**
 * Walkers can be so wedged that none gets to its nearest cell. Half of all plans therefore start from cells that lie to
 * one side, by these shares of a cell, so that a second try differs from the first.
 */
const LEANS = [
  [0.6, 0],
  [0, 0.6],
  [-0.6, 0],
  [0, -0.6],
] as const;

/** Looks at a walker that makes no headway and at those round it, and plans the moves that get it through. */
export class JamSurvey {
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #crowd: Crowd;

  constructor(sim: Simulation, walkers: Walkers, crowd: Crowd) {
    this.#sim = sim;
    this.#walkers = walkers;
    this.#crowd = crowd;
  }

  /** The moves in order, or none if there is no plan. `isBusy` tells who is in another jam's plan. */
  plan(leader: number, isBusy: (slot: number) => boolean): JamMove[] {
    const sim = this.#sim;
    const { level } = sim;
    const here = this.#placeOf(leader);
    const close = this.#crowd.around(leader, CLOSE_RADIUS * level.tileWidth);
    if (close.length === 0 || close.length > MAX_CLOSE || close.some(isBusy)) return [];
    // While anyone near by makes headway it is a queue, which clears sooner without a plan.
    if (this.#crowd.around(leader, QUEUE_RADIUS * level.tileWidth).some((slot) => this.#isPassingBy(slot))) return [];
    const inTheWay = [...this.#crowd.around(leader, SURVEY_RADIUS * level.tileWidth)]
      .filter((slot) => !this.#isPassingBy(slot))
      .sort((a, b) => this.#gap(a, here) - this.#gap(b, here) || a - b);
    const movable = inTheWay.filter((slot) => !isBusy(slot) && this.#canMove(slot, leader));
    const members = [leader, ...movable.slice(0, MAX_MEMBERS - 1)];
    const fixed = inTheWay
      .filter((slot) => !members.includes(slot))
      .map((slot) => ({ ...this.#placeOf(slot), radius: sim.radiusOf(slot) }));
    if (this.#isGoalTaken(leader, fixed)) return [];
    const { width, height } = sim.colliders.fields;
    const box = new Sweep(level);
    box.halfWidth = Math.max(...members.map((slot) => width[slot]! / 2));
    box.halfHeight = Math.max(...members.map((slot) => height[slot]! / 2));
    const grid = new JamGrid(box, here, fixed);
    const [leanX, leanY] = LEANS[Math.imul(sim.tick, 0x9e3779b1) >>> 29] ?? [0, 0];
    const cells = assignCells(
      grid,
      members.map((slot) => this.#placeOf(slot)),
      { x: leanX * grid.pitch, y: leanY * grid.pitch },
    );
    const target = this.#targetOf(leader, grid);
    const steps = cells[0]! >= 0 && target !== undefined && planJam(grid, cells, target);
    return steps && steps.length > 0 ? this.#movesOf(grid, members, cells, steps) : [];
  }

  #placeOf(slot: number): Point {
    const { x, y } = this.#sim.transforms.fields;
    return { x: x[slot]!, y: y[slot]! };
  }

  #gap(slot: number, point: Point): number {
    const { x, y } = this.#placeOf(slot);
    return lengthOf(x - point.x, y - point.y) - this.#sim.radiusOf(slot);
  }

  /** One that stands beside a goal which another fills is not jammed: it is as near as it can get. */
  #isGoalTaken(leader: number, fixed: readonly Disc[]): boolean {
    const { store } = this.#walkers;
    const row = store.rowOf(leader);
    const goal = { x: store.fields.goalX[row]!, y: store.fields.goalY[row]! };
    const own = this.#sim.radiusOf(leader);
    if (this.#gap(leader, goal) > 2 * this.#sim.level.tileWidth) return false;
    return fixed.some(({ x, y, radius }) => lengthOf(x - goal.x, y - goal.y) < radius + own - 0.1);
  }

  /** One that is walking freely will be gone by the time that the plan gets there. */
  #isPassingBy(slot: number): boolean {
    const { store } = this.#walkers;
    const { status, stalled } = store.fields;
    return (
      store.has(slot) && status[store.rowOf(slot)] === MOVING && stalled[store.rowOf(slot)]! < 0.5 * this.#sim.tickRate
    );
  }

  #canMove(slot: number, leader: number): boolean {
    const sim = this.#sim;
    const { store } = this.#walkers;
    if (!store.has(slot) || sim.playables.has(slot) || sim.isHostile(leader, slot) || sim.isHindered(slot))
      return false;
    const { speed, priority, status, goalX, goalY } = store.fields;
    const { width, height } = sim.colliders.fields;
    const [row, own] = [store.rowOf(slot), store.rowOf(leader)];
    const fits = (body: number): boolean =>
      width[body]! <= sim.level.tileWidth && height[body]! <= sim.level.tileHeight;
    const goal = { x: goalX[own]!, y: goalY[own]! };
    // One that is nearer to the same goal is the front of a queue.
    const sameGoal =
      status[row] !== IDLE &&
      lengthOf(goalX[row]! - goal.x, goalY[row]! - goal.y) < sim.radiusOf(slot) + sim.radiusOf(leader) - 1e-3;
    const ahead = sameGoal && this.#gap(slot, goal) < this.#gap(leader, goal);
    return speed[row]! > 0 && priority[row]! <= priority[own]! && fits(slot) && fits(leader) && !ahead;
  }

  /** The cell at the leader's goal, or else `PLAN_LENGTH` tiles along its path, if the leader could stand there. */
  #targetOf(leader: number, grid: JamGrid): number | undefined {
    const path = this.#walkers.pathOf(leader);
    let end = path[0];
    for (let i = 1, left = PLAN_LENGTH * grid.pitch; i < path.length && left > 0; i++) {
      const [from, to] = [path[i - 1]!, path[i]!];
      const length = lengthOf(to.x - from.x, to.y - from.y);
      const share = Math.min(1, left / length);
      end = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      left -= length;
    }
    if (!end) return undefined;
    const last = path.at(-1)!;
    const { stopWithin } = this.#walkers.store.fields;
    // Short of the goal, any cell near the path will do.
    const slack = end.x === last.x && end.y === last.y ? stopWithin[this.#walkers.store.rowOf(leader)]! : grid.pitch;
    return grid
      .cellsNear(end, false)
      .find(
        (cell) =>
          grid.distance(cell, end) <= slack + 0.75 * grid.pitch &&
          !isRayBlocked(this.#sim.level, end, grid.centre(cell), Blocks.Movement),
      );
  }

  #movesOf(grid: JamGrid, members: readonly number[], cells: readonly number[], steps: readonly JamStep[]): JamMove[] {
    const used = steps.flatMap(({ from, to }) => [from, to]);
    const isBeside = (cell: number, other: number): boolean =>
      grid.distance(cell, grid.centre(other)) < 1.5 * grid.pitch;
    const involved = [...members.keys()].filter(
      (walker) => cells[walker]! >= 0 && used.some((cell) => isBeside(cell, cells[walker]!)),
    );
    const othersCells = [
      ...involved.slice(1).map((walker) => cells[walker]!),
      ...steps.filter(({ walker }) => walker > 0).map(({ to }) => to),
    ];
    // The leader steps from centre to centre until it is clear of the others, and walks from there.
    let exact = steps.length;
    while (
      exact > 0 &&
      steps[exact - 1]!.walker === 0 &&
      !othersCells.some((cell) => isBeside(cell, steps[exact - 1]!.from))
    )
      exact--;
    const move = (walker: number, kind: number, from: number, to: number): JamMove => ({
      slot: members[walker]!,
      kind,
      from: grid.centre(from),
      to: grid.centre(to),
    });
    const clearAt = steps[exact - 1]?.to ?? cells[0]!;
    const lastCell = (walker: number): number =>
      steps.filter((step) => step.walker === walker).at(-1)?.to ?? cells[walker]!;
    const moves = [
      ...involved.map((walker) => move(walker, JAM_MOVE.settle, cells[walker]!, cells[walker]!)),
      ...steps.slice(0, exact).map(({ walker, from, to }) => move(walker, JAM_MOVE.step, from, to)),
      ...involved.slice(1).map((walker) => move(walker, JAM_MOVE.hold, clearAt, lastCell(walker))),
    ];
    for (let from = clearAt, at = exact; at < steps.length; at++) {
      while (at + 1 < steps.length && grid.isClear(grid.centre(from), grid.centre(steps[at + 1]!.to))) at++;
      moves.push(move(0, JAM_MOVE.walk, steps[at]!.to, steps[at]!.to));
      from = steps[at]!.to;
    }
    return moves;
  }
}
