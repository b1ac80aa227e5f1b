import type { ModuleTools, Sketch } from '../../core/debug/index.ts';
import { blend, COLORS, percent, round } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { show } from '../../core/math/index.ts';
import { telegraphsOf } from '../../core/world/index.ts';
import { REFUSALS } from './actions.ts';
import type { AttackRefusal } from './aim.ts';
import type { CurrentAttack } from './functions.ts';
import { cooldownOf, currentAttack } from './functions.ts';
import { attackersIn, attackModule } from './module.ts';

declare module '../../core/debug/tools.ts' {
  interface Explanation {
    /** The named attack that it has under way, and why each of its attacks can't start. */
    attacks?: { current: CurrentAttack | undefined; refusals: Record<string, AttackRefusal | undefined> };
  }
}

const DOING = { 'winding-up': 'winding up', active: 'striking with', recovering: 'recovering from' } as const;

function drawTelegraphs(sketch: Sketch): void {
  const shown = telegraphsOf(sketch.world).filter(({ points }) => sketch.showsAny(points));
  if (shown.length > sketch.limit) sketch.overflow();
  for (const { entity, points, progress, locked, active } of shown.slice(0, sketch.limit)) {
    const style = { color: active ? COLORS.alert : blend(COLORS.wary, COLORS.alert, progress), stroke: 0.9 };
    const slot = sketch.world.isAlive(entity) ? slotOf(entity) : -1;
    sketch.add(slot, { type: 'polygon', points }, { ...style, fill: 0.1 + 0.3 * progress, dashed: !locked });
  }
}

export const attackTools: ModuleTools = {
  module: attackModule,
  explain(world, explanation) {
    const { entity } = explanation;
    const attackers = attackersIn(world);
    const slot = slotOf(entity);
    const attacks = attackers.library.attacksOf(slot);
    if (attacks.length === 0) return [];
    const current = currentAttack(world, entity);
    const aimed = world.services.stimuli?.store.has(slot) ?? false;
    const refusals = Object.fromEntries(attacks.map((attack) => [attack.name, attackers.refusal(slot, attack, aimed)]));
    explanation.attacks = { current, refusals };
    if (current) {
      return [`It is ${DOING[current.phase]} ${show(current.name)}, and ${percent(current.progress)} through that.`];
    }
    return attacks.map(({ name }) => {
      const refusal = refusals[name];
      const left = refusal === 'cooling' ? ` (${round(cooldownOf(world, entity, name))} s left)` : '';
      return `Its attack ${show(name)} ${refusal ? REFUSALS[refusal] : 'is ready'}${left}.`;
    });
  },
  layers: {
    telegraphs: {
      legend: [
        'Telegraphs',
        'The ground that an attack will harm. It is dashed while the aim still follows the target.',
      ],
      draw: drawTelegraphs,
    },
  },
};
