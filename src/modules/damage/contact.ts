import type { Simulation } from '../../core/bodies/index.ts';
import { FARTHEST, NOT_NEGATIVE, Transform } from '../../core/bodies/index.ts';
import type { ComponentData } from '../../core/ecs/index.ts';
import { defineComponent, EVENT } from '../../core/ecs/index.ts';
import { checkKeys, checkNumber } from '../../core/math/index.ts';
import { MOST_TICKS, ticksOf } from '../push/index.ts';
import type { StatusList } from '../statuses/index.ts';
import type { HarmOptions, Victims } from './blows.ts';
import { blowOf, HARM, HARM_KEYS, HARM_RANGES, harmValues } from './blows.ts';

export interface ContactOptions extends HarmOptions {
  /** Seconds after a touch has landed until the next can. Default 0.5. */
  cooldown?: number;
  /** How far apart the boxes may be and still touch, in world units. Default 1. */
  reach?: number;
}

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** Makes it harm the foes that touch it. Default: it doesn't. */
    contact?: ContactOptions;
  }
}

/** Harms those that touch the entity. `wait` is the ticks until it can again. */
export const Contact = defineComponent(
  'foecraft:Contact',
  { ...HARM, cooldown: 'f32', reach: 'f32', wait: 'i32' },
  {
    module: 'damage',
    pooled: true,
    ranges: { ...HARM_RANGES, cooldown: NOT_NEGATIVE, reach: [0, FARTHEST], wait: [0, MOST_TICKS] },
  },
);

export function contactOf(options: ContactOptions, statuses: StatusList): ComponentData {
  checkKeys('"contact"', options, [...HARM_KEYS, 'cooldown', 'reach']);
  return Contact({
    ...harmValues('"contact"', options, statuses),
    cooldown: checkNumber('"contact"\'s "cooldown"', options.cooldown ?? 0.5, 0),
    reach: checkNumber('"contact"\'s "reach"', options.reach ?? 1, 0, FARTHEST),
  });
}

/** Makes the system of contact damage. A touch that doesn't land costs no cooldown, so it lands as soon as it can. */
export function contactSystem(sim: Simulation, victims: Victims): () => void {
  const store = sim.ecs.store(Contact);
  const touchers = sim.ecs.query([Contact, Transform]);
  return () => {
    if (store.size === 0) return;
    const { wait, reach, cooldown, friendlyFire } = store.fields;
    for (let i = 0, count = touchers.refresh(); i < count; i++) {
      const slot = touchers.slots[i]!;
      const row = store.rowOf(slot);
      if (wait[row]! > 0) wait[row]!--;
      if (wait[row]! > 0 || sim.isSpent(slot) || !sim.canAttack(slot)) continue;
      const found = victims.near(slot, reach[row]!, false, friendlyFire[row] === 1);
      if (found.length === 0) continue;
      const harm = store.table.read(row);
      for (let j = 0; j < found.length; j++) {
        const victim = found.items[j]!;
        if (!sim.hurt(victim, harm.damage, sim.ecs.handleAt(slot), blowOf(harm))) continue;
        const at = sim.emit('struck', slot, victim, 'contact');
        sim.events.numbers[at + EVENT.value] = harm.damage;
        wait[row] = ticksOf(sim, cooldown[row]!);
      }
    }
  };
}
