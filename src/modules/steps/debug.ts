import type { Explanation, ModuleTools, Sketch } from '../../core/debug/index.ts';
import { COLORS, labelOf, round } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { World } from '../../core/world/index.ts';
import { occupantOf, turnOf } from './functions.ts';
import { stepModule, steppingIn } from './module.ts';

function explainSteps(world: World, { entity }: Explanation): string[] {
  const { grid, steppers, turns } = steppingIn(world);
  const slot = slotOf(entity);
  const { from, to, yieldsTo, waited, energy } = steppers.steps.fields;
  if (!steppers.options.has(slot) || to[slot] === 0) return [];
  const name = (cell: number): string => `column ${grid.columnOf(cell)}, row ${grid.rowOf(cell)}`;
  const sentences = [
    from[slot] === to[slot]
      ? `It holds the cell at ${name(to[slot]!)}.`
      : `It is stepping from ${name(from[slot]!)} to ${name(to[slot]!)}, and holds both cells.`,
  ];
  const ahead = steppers.cellAhead(slot);
  const blocker = occupantOf(world, grid.columnOf(ahead), grid.rowOf(ahead));
  if (yieldsTo[slot] !== 0)
    sentences.push(`It is making way for ${labelOf(world, world.entityAt(yieldsTo[slot]! - 1))}.`);
  else if (waited[slot]! > 0 && blocker)
    sentences.push(`It waits, because ${labelOf(world, blocker)} holds the cell at ${name(ahead)}.`);
  if (turns.table.count > 0)
    sentences.push(`In turn ${turnOf(world).number} it has energy left for ${round(energy[slot]!)} steps.`);
  return sentences;
}

/** A diamond on each cell that a stepper holds. */
function drawReservations(sketch: Sketch): void {
  const { grid, steppers } = steppingIn(sketch.world);
  const { from, to } = steppers.steps.fields;
  const reach = (): number => 2 * grid.level.tileWidth;
  sketch.eachNear(steppers.options, sketch.limit, reach, (slot) => {
    for (const cell of new Set([from[slot]!, to[slot]!])) {
      if (cell !== 0) sketch.marker(slot, grid.centre(cell), 'diamond', 6, COLORS.neutral);
    }
  });
}

export const stepTools: ModuleTools = {
  module: stepModule,
  explain: explainSteps,
  layers: { cells: { legend: ['Held cells', 'The cells that steppers have reserved.'], draw: drawReservations } },
};
