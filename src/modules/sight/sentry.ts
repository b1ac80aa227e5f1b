import type { Simulation } from '../../core/bodies/index.ts';
import { Transform } from '../../core/bodies/index.ts';
import { defineComponent, slotOf } from '../../core/ecs/index.ts';
import type { Eyes } from './eyes.ts';
import { Sight } from './sight.ts';

/** With Sight, turns to follow `target`: the nearest entity it sees, kept for as long as it stays in sight. */
export const Sentry = defineComponent('Sentry', { target: 'entity' }, { module: 'sight' });

/** Makes the system that turns sentries. */
export function sentrySystem(sim: Simulation, eyes: Eyes): () => void {
  const { ecs } = sim;
  const { table } = eyes.sightings;
  const store = ecs.store(Sentry);
  const sentries = ecs.query([Sentry, Sight, Transform]);
  return () => {
    const { x, y } = sim.transforms.fields;
    const { observer, target } = table.fields;
    for (let i = 0, row = 0, count = sentries.refresh(); i < count; i++) {
      const slot = sentries.slots[i]!;
      let chosen = -1;
      for (let nearest = Infinity; row < table.count && slotOf(observer[row]!) <= slot; row++) {
        if (slotOf(observer[row]!) < slot) continue;
        const other = slotOf(target[row]!);
        const dx = x[other]! - x[slot]!;
        const dy = y[other]! - y[slot]!;
        const squared = target[row] === store.fields.target[slot] ? -1 : dx * dx + dy * dy;
        if (squared < nearest) chosen = other;
        nearest = Math.min(nearest, squared);
      }
      store.fields.target[slot] = chosen < 0 ? 0 : ecs.handleAt(chosen);
      if (chosen >= 0) sim.face(slot, x[chosen]! - x[slot]!, y[chosen]! - y[slot]!);
    }
  };
}
