import { EVENT } from '../ecs/index.ts';
import { Health } from './components.ts';
import type { Simulation } from './simulation.ts';

/** Makes the system that removes those whose health has run out, whoever or whatever took it. */
export function deathSystem(sim: Simulation): () => void {
  const mortals = sim.ecs.query([Health]);
  return () => {
    const count = mortals.refresh();
    const { slots } = mortals;
    const { current, attacker } = sim.healths.fields;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      if (current[slot]! > 0) continue;
      const at = sim.emit('died', slot, slot);
      sim.events.numbers[at + EVENT.other] = attacker[slot]!;
      sim.ecs.destroy(slot);
    }
  };
}
