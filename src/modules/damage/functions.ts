import type { Entity } from '../../core/ecs/index.ts';
import { checkValue } from '../../core/ecs/index.ts';
import { checkKeys, checkReach, FoecraftError, show } from '../../core/math/index.ts';
import type { Module, World } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { slotFor } from '../push/index.ts';
import type { DamageHookDefinition } from './hit.ts';
import { damageModule, pipelineIn } from './module.ts';

/** Gives an entity health, never past its maximum, and returns how much it gained. One that has run out stays dead. */
export function heal(world: World, entity: Entity, amount: number, healer: Entity = 0): number {
  const slot = slotFor('heal', world, entity);
  const { sim } = world;
  const most = checkReach('The amount to heal', amount);
  checkValue('The healer', 'entity', healer);
  if (!sim.healths.has(slot) || sim.isSpent(slot)) return 0;
  const { current, max } = sim.healths.fields;
  const before = current[slot]!;
  current[slot] = Math.max(before, Math.min(max[slot]!, before + most));
  const gained = current[slot]! - before;
  if (gained > 0) sim.announce('healed', slot, healer, entity, gained);
  return gained;
}

/**
 * Defines a hook that sees hits before any defence does, and may change or cancel them. Hooks run in the order of their
 * names. It is a module: name it in the world's `modules`, or in a kind's `requires`.
 */
export function defineDamageHook(name: string, definition: DamageHookDefinition): Module {
  const what = `The damage hook ${show(name)}`;
  checkKeys(what, definition, ['kind', 'run']);
  const { kind, run } = definition;
  if (typeof name !== 'string' || name === '' || typeof run !== 'function') {
    throw new FoecraftError(`${what} needs a name and a "run" function.`);
  }
  const kinds = kind === undefined ? undefined : [kind].flat();
  for (const each of kinds ?? []) checkValue(`${what}'s "kind"`, 'text', each);
  return defineModule({
    name: `damage hook ${name}`,
    requires: [damageModule],
    install(builder) {
      const { hooks } = pipelineIn(builder);
      hooks.push({ name, kinds, run });
      hooks.sort((a, b) => (a.name < b.name ? -1 : 1));
    },
  });
}
