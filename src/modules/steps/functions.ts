import type { Entity, WorldEvent } from '../../core/ecs/index.ts';
import { checkKeys, checkNumber, FoecraftError } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { steppingIn } from './module.ts';

export interface TurnOptions {
  /** How much of the world's time a turn is, for senses, brains and attacks. A shorter one gives fewer steps. Default 1. */
  seconds?: number;
}

/** The stepper that holds a cell, or 0. One in mid-step holds two. */
export function occupantOf(world: World, column: number, row: number): Entity {
  const { grid, steppers, reservations } = steppingIn(world);
  const cell = grid.cell(checkNumber("A cell's column", column), checkNumber("A cell's row", row));
  const { from, to } = steppers.steps.fields;
  const { x, y } = world.sim.transforms.fields;
  let newcomer = 0;
  for (let i = 0, count = cell === 0 ? 0 : steppers.query.refresh(); i < count; i++) {
    const slot = steppers.query.slots[i]!;
    if (!reservations.isInPlace(slot)) newcomer ||= grid.cellAt(x[slot]!, y[slot]!) === cell ? world.entityAt(slot) : 0;
    else if (from[slot] === cell || to[slot] === cell) return world.entityAt(slot);
  }
  return newcomer;
}

/** How many turns have begun, and how many ticks of the last one have yet to run. */
export function turnOf(world: World): { number: number; ticksLeft: number } {
  const { turns } = steppingIn(world);
  return { number: turns.table.fields.number[0] ?? 0, ticksLeft: turns.ticksLeft };
}

/**
 * Begins a turn, for a game that shows it: step the world until `turnOf(world).ticksLeft` is 0. Players take one step by
 * their input. Then each other stepper takes one for every 60 of its speed, and the fraction carries over.
 */
export function startTurn(world: World, options: TurnOptions = {}): void {
  checkKeys('The options of a turn', options, ['seconds']);
  const seconds = checkNumber('A turn\'s "seconds"', options.seconds ?? 1, 1e-3, 3600);
  const { turns } = steppingIn(world);
  if (world.sim.ecs.deferring) throw new FoecraftError('A turn cannot start inside a tick. Start it between steps.');
  if (turns.ticksLeft > 0) {
    throw new FoecraftError(
      `The last turn has ${turns.ticksLeft} ticks left. Step the world until turnOf(world).ticksLeft is 0.`,
    );
  }
  turns.start(seconds);
}

/** Plays a whole turn at once, as `startTurn` describes it, and returns its events. */
export function playTurn(world: World, options: TurnOptions = {}): WorldEvent[] {
  startTurn(world, options);
  const events: WorldEvent[] = [];
  for (let left = turnOf(world).ticksLeft; left > 0; left--) {
    world.step();
    for (const event of world.events) events.push(event);
  }
  return events;
}
