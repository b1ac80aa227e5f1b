import type { Explanation, ModuleTools, Sketch } from '../../core/debug/index.ts';
import { blend, labelOf, place, rectangle } from '../../core/debug/index.ts';
import type { World } from '../../core/world/index.ts';
import { placesOf, squadOf } from './functions.ts';
import { Member } from './member.ts';
import { squadModule, squadsIn } from './module.ts';

/** The heat map runs from magenta to blue, so that it stands out from cones and lamps. */
const [HOT, COLD] = [0xff30d0, 0x3070ff];
const COLD_STEPS = 24;

function explainSquad(world: World, { entity }: Explanation): string[] {
  const squad = squadOf(world, entity);
  if (!squad) return [];
  const { name, members, alarm, calling, places, goal, post } = squad;
  const { squads } = squadsIn(world);
  const slot = world.slotOf(entity);
  const { opening, flankRadius, attackers } = world.get(entity, Member);
  const sentences = [`It is one of ${members.length} in the squad "${name}", whose alarm is at "${alarm}".`];
  if (calling) sentences.push('It is on the radio, and the others have not yet heard its latest news.');
  if (goal)
    sentences.push(`Its squad has sent it to check ${place(goal)}. The target could be on ${places.length} tiles.`);
  if (world.isAlive(post)) sentences.push(`It guards the way out, ${labelOf(world, post)}, while the others search.`);
  if (world.isAlive(opening) && squads.isDoing(slot, 'searchTick'))
    sentences.push(`It is going to open ${labelOf(world, opening)}, where the target could be hiding.`);
  if (squads.isDoing(slot, 'fightTick') && members.length > attackers)
    sentences.push(`It takes turns with its mates: ${attackers} may attack one target at a time.`);
  if (squads.isDoing(slot, 'fightTick') && flankRadius > 0)
    sentences.push('It is flanking its target, since a mate already comes at it from this side.');
  else if (squads.isDoing(slot, 'surroundTick'))
    sentences.push('It shares the open ground about its target with any mates that fight there.');
  return sentences;
}

/** The tiles where each squad's target could be: the fewer steps from where it was last sensed, the hotter. */
function drawBelief(sketch: Sketch): void {
  const { world } = sketch;
  const { tileWidth, tileHeight } = world.level;
  for (let squad = 0; squad < squadsIn(world).squads.table.count; squad++) {
    for (const { x, y, steps } of placesOf(world, squad)) {
      if (!sketch.shows(x, y, Math.max(tileWidth, tileHeight))) continue;
      const tile = rectangle(x - tileWidth / 2, y - tileHeight / 2, x + tileWidth / 2, y + tileHeight / 2);
      sketch.add(-1, tile, { color: blend(HOT, COLD, Math.min(1, steps / COLD_STEPS)), fill: 0.5, stroke: 0 });
    }
  }
}

export const squadTools: ModuleTools = {
  module: squadModule,
  explain: explainSquad,
  layers: {
    belief: {
      legend: [
        'Squad searches',
        'Where a squad believes that its target could be: magenta near where it was last sensed, and blue far off.',
      ],
      draw: drawBelief,
    },
  },
};
