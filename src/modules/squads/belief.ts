import { slotOf } from '../../core/ecs/index.ts';
import { cosDegrees, lengthOf, Vector } from '../../core/math/index.ts';
import { Blocks, Ray, SUBTILES } from '../../core/space/index.ts';
import { type Eyes, Look } from '../sight/index.ts';
import type { Visibilities } from '../visibility/index.ts';
import { SIDE } from './member.ts';
import type { Squads } from './squads.ts';

export const CELLS = SIDE * SIDE;

/** The cell in which the target was last sensed. */
export const MIDDLE = (CELLS + SIDE) / 2;

/** The eight neighbours of a cell. Neighbour `i ^ 1` is the opposite of `i`. */
const ACROSS = [1, -1, 0, 0, 1, -1, 1, -1];
const DOWN = [0, 0, 1, -1, 1, -1, -1, 1];

/** The least speed that a target is credited with, in world units a second. */
const LEAST_SPEED = 80;

/** Where each squad's target could be: the tiles that it could have got to, less those that were seen empty. */
export class Belief {
  readonly #squads: Squads;
  readonly #eyes: Eyes;
  /** It is never focused, so only walls stop it: a door that is shut now may have been open for the target. */
  readonly #ray: Ray;
  readonly #look: Look;
  readonly #place = new Vector();
  readonly #queue = new Uint16Array(CELLS);

  constructor(squads: Squads, eyes: Eyes) {
    this.#squads = squads;
    this.#eyes = eyes;
    this.#ray = new Ray(squads.sim.level, Blocks.Movement);
    this.#look = new Look(squads.sim.level);
  }

  /** The centre of a cell, in world units. */
  xOf(squad: number, cell: number): number {
    const { originX, tileWidth } = this.#squads.sim.level;
    return originX + (this.#squads.table.fields.left[squad]! + (cell % SIDE) + 0.5) * tileWidth;
  }

  yOf(squad: number, cell: number): number {
    const { originY, tileHeight } = this.#squads.sim.level;
    return originY + (this.#squads.table.fields.top[squad]! + ((cell / SIDE) | 0) + 0.5) * tileHeight;
  }

  /** The cell in which an entity stands, or -1 outside the search. */
  cellOf(squad: number, slot: number): number {
    const { sim, table } = this.#squads;
    const column = sim.level.columnAt(sim.transforms.fields.x[slot]!) - table.fields.left[squad]!;
    const row = sim.level.rowAt(sim.transforms.fields.y[slot]!) - table.fields.top[squad]!;
    return column < 0 || row < 0 || column >= SIDE || row >= SIDE ? -1 : row * SIDE + column;
  }

  /** The greatest value of `steps` that the target has had time for. */
  front(squad: number): number {
    const { sim, table } = this.#squads;
    return 2 + (table.fields.spread[squad]! * (sim.tick - table.fields.sensedTick[squad]!)) / sim.tickRate;
  }

  /** Starts over from what a member remembers of its target. */
  begin(squad: number, slot: number): void {
    const { sim, memories, table } = this.#squads;
    const { level } = sim;
    const { fields } = table;
    const { x, y, vx, vy } = memories.fields;
    const at = memories.chosen(slot);
    level.sync();
    this.end(squad);
    fields.target[squad] = memories.target(slot);
    fields.sensedTick[squad] = this.#squads.sensedTick(slot);
    fields.spread[squad] =
      Math.max(LEAST_SPEED, lengthOf(vx[at]!, vy[at]!)) / Math.min(level.tileWidth, level.tileHeight);
    fields.left[squad] = level.columnAt(x[at]!) - SIDE / 2;
    fields.top[squad] = level.rowAt(y[at]!) - SIDE / 2;
    // The centre of the target's own tile may lie in a shape, so it starts from the neighbours that it could walk to.
    const fromX = Math.round(((x[at]! - level.originX) * SUBTILES) / level.tileWidth) | 0;
    const fromY = Math.round(((y[at]! - level.originY) * SUBTILES) / level.tileHeight) | 0;
    let count = 0;
    for (let i = -1; i < 8; i++) {
      const cell = i < 0 ? MIDDLE : MIDDLE + ACROSS[i]! + SIDE * DOWN[i]!;
      if (!this.#ray.clear(fromX, fromY, this.#latticeX(squad, cell), this.#latticeY(squad, cell))) continue;
      fields.steps[squad * CELLS + cell] = i < 0 ? 1 : 2;
      this.#queue[count++] = cell;
    }
    this.#flood(squad, count);
  }

  end(squad: number): void {
    const { target, steps, links } = this.#squads.table.fields;
    target[squad] = 0;
    steps.fill(0, squad * CELLS, (squad + 1) * CELLS);
    links.fill(0, squad * CELLS, (squad + 1) * CELLS);
  }

  /** Fills `distances` with the steps from a cell to each other, plus one, or 0 where there is no way. */
  measure(squad: number, from: number, distances: Uint16Array): void {
    const { links } = this.#squads.table.fields;
    const queue = this.#queue;
    distances.fill(0);
    distances[from] = 1;
    queue[0] = from;
    for (let head = 0, count = 1; head < count; head++) {
      const cell = queue[head]!;
      for (let i = 0, bits = links[squad * CELLS + cell]!; bits !== 0; i++, bits >>= 1) {
        const next = cell + ACROSS[i]! + SIDE * DOWN[i]!;
        if (!(bits & 1) || distances[next] !== 0) continue;
        distances[next] = distances[cell]! + 1;
        queue[count++] = next;
      }
    }
  }

  /** The cell that is some steps from another, on the shortest way to where `distances` were measured from. */
  stepBack(squad: number, from: number, count: number, distances: Uint16Array): number {
    const { links } = this.#squads.table.fields;
    let cell = from;
    for (let step = 0; step < count; step++) {
      const bits = links[squad * CELLS + cell]!;
      const nexts = ACROSS.map((across, i) => cell + across + SIDE * DOWN[i]!);
      cell = nexts.find((next, i) => bits & (1 << i) && distances[next]! < distances[cell]!) ?? cell;
    }
    return cell;
  }

  /** Drops the cells that a member sees. Those that the target has not had time to reach stay, since it still may. */
  dropSeen(squad: number, slot: number): void {
    const { sim, table } = this.#squads;
    const sight = this.#eyes.store;
    if (!sight.has(slot) || this.#eyes.sightings.sees(slot, slotOf(table.fields.target[squad]!))) return;
    const { x, y, headingX, headingY } = sim.transforms.fields;
    const { steps } = table.fields;
    const look = this.#look;
    const place = this.#place;
    const range = sight.fields.range[slot]!;
    const surroundings = (this.#eyes.concealment as Visibilities | undefined)?.surroundings;
    const length = lengthOf(headingX[slot]!, headingY[slot]!);
    look.eyeX = x[slot]!;
    look.eyeY = y[slot]!;
    look.headingX = headingX[slot]! / length;
    look.headingY = headingY[slot]! / length;
    look.nearRadius = sight.fields.nearRadius[slot]!;
    look.cosine = cosDegrees(sight.fields.fov[slot]! / 2);
    look.ray.ignoreA = sim.ecs.handleAt(slot);
    sim.level.sync();
    for (let cell = 0, front = this.front(squad); cell < CELLS; cell++) {
      const at = squad * CELLS + cell;
      if (steps[at] === 0 || steps[at]! > front) continue;
      look.targetX = place.x = this.xOf(squad, cell);
      look.targetY = place.y = this.yOf(squad, cell);
      if (Math.abs(place.x - look.eyeX) > range || Math.abs(place.y - look.eyeY) > range) continue;
      look.range = surroundings?.hasShade ? range * surroundings.lightAt(place, 0) : range;
      if (look.count(1) > 0 && !surroundings?.coverIn(look)) steps[at] = 0;
    }
  }

  #latticeX(squad: number, cell: number): number {
    return ((this.#squads.table.fields.left[squad]! + (cell % SIDE)) * SUBTILES + SUBTILES / 2) | 0;
  }

  #latticeY(squad: number, cell: number): number {
    return ((this.#squads.table.fields.top[squad]! + ((cell / SIDE) | 0)) * SUBTILES + SUBTILES / 2) | 0;
  }

  /** Spreads from the first `count` cells of the queue, and notes the links on the way. */
  #flood(squad: number, count: number): void {
    const { steps, links } = this.#squads.table.fields;
    const first = squad * CELLS;
    for (let head = 0; head < count; head++) {
      const cell = this.#queue[head]!;
      const x = this.#latticeX(squad, cell);
      const y = this.#latticeY(squad, cell);
      for (let i = 0; i < 8; i++) {
        const column = (cell % SIDE) + ACROSS[i]!;
        const row = ((cell / SIDE) | 0) + DOWN[i]!;
        if (column < 0 || row < 0 || column >= SIDE || row >= SIDE || links[first + cell]! & (1 << i)) continue;
        if (!this.#ray.clear(x, y, x + ACROSS[i]! * SUBTILES, y + DOWN[i]! * SUBTILES)) continue;
        const next = row * SIDE + column;
        links[first + cell]! |= 1 << i;
        links[first + next]! |= 1 << (i ^ 1);
        if (steps[first + next] !== 0) continue;
        steps[first + next] = Math.min(255, steps[first + cell]! + 1);
        this.#queue[count++] = next;
      }
    }
  }
}
