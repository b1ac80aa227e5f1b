import { COLORS, type Explanation, type ModuleTools, percent, place, type Sketch } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { World } from '../../core/world/index.ts';
import { TRAIL } from './clues.ts';
import { clueModule, cluesIn } from './module.ts';

/** By the type of clue. */
const NAMES = ['something out of place', 'a body', 'an open door', 'that something is missing', 'a footprint'];

/** An explanation names this many of the clues that an agent has noticed, the newest. */
const MOST_NAMED = 4;

function explain(world: World, { entity }: Explanation): string[] {
  const { clues, noticing } = cluesIn(world);
  const slot = slotOf(entity);
  const rows = Array.from({ length: clues.table.count }, (_, row) => row).filter((row) => clues.hasNoticed(slot, row));
  const lastFootprint = rows.filter((row) => clues.table.fields.type[row] === TRAIL).at(-1);
  const sentences = rows
    .filter((row) => clues.table.fields.type[row] !== TRAIL || row === lastFootprint)
    .slice(-MOST_NAMED)
    .map((row) => clues.table.read(row))
    .map((clue) => `It has noticed ${NAMES[clue.type]} at ${place(clue)}.`);
  const level = noticing.wariness.has(slot) ? noticing.wariness.fields.level[slot]! : 0;
  return level > 0 ? [...sentences, `Its wariness is ${percent(level)}, so it notices foes sooner.`] : sentences;
}

/** A cross on each clue that shows. It is grey once the selected agent has noticed it. */
function draw(sketch: Sketch): void {
  const { clues } = cluesIn(sketch.world);
  for (let row = 0, drawn = 0; row < clues.table.count; row++) {
    const clue = clues.table.read(row);
    if (!clue.shows || !sketch.shows(clue.x, clue.y)) continue;
    if (++drawn > sketch.limit) {
      sketch.overflow();
      return;
    }
    const known = sketch.selected >= 0 && clues.hasNoticed(sketch.selected, row);
    sketch.marker(-1, clue, 'cross', clue.type === TRAIL ? 5 : 11, known ? COLORS.neutral : COLORS.wary);
  }
}

export const clueTools: ModuleTools = { module: clueModule, explain, layers: { memory: { draw } } };
