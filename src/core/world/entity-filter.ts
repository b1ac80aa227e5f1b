import type { ComponentType, Entity, Store } from '../ecs/index.ts';
import { checkChoice, checkInteger, FoecraftError, show } from '../math/index.ts';
import type { Kind } from './kind.ts';
import type { World } from './world.ts';

/** Which entities a query finds. An entity must pass every part that is given. */
export interface EntityFilter {
  /** Who asks. It is left out, and `side` is judged from it. An agent's queries fill it in. */
  of?: Entity;
  /** Keeps those that `of` is hostile to, or those it isn't. Only players and those with a Team or Health take sides. */
  side?: 'foes' | 'allies';
  /** Keeps one team, from 0 to 31. */
  team?: number;
  /** Keeps one kind, or any of several. */
  kind?: Kind | string | readonly (Kind | string)[];
  /** Keeps those that have all of these components. */
  with?: readonly ComponentType[];
  /** Keeps those that have none of these. */
  without?: readonly ComponentType[];
}

export const FILTER_KEYS = ['of', 'side', 'team', 'kind', 'with', 'without'] as const;

/** Checks a filter, and returns its test of a slot. */
export function compileFilter(world: World, filter: EntityFilter): (slot: number) => boolean {
  const { sim, lookup } = world;
  const { side, team, kind } = filter;
  const own = filter.of === undefined ? -1 : lookup.slot(filter.of);
  if (side !== undefined) checkChoice('"side"', side, ['foes', 'allies']);
  if (side !== undefined && own < 0)
    throw new FoecraftError('"side" needs "of": the entity whose foes or allies to find.');
  if (team !== undefined) checkInteger('"team"', team, 0, 31);
  const storesOf = (key: 'with' | 'without'): Store[] => {
    const types = filter[key] ?? [];
    if (!Array.isArray(types)) throw new FoecraftError(`"${key}" must be a list of components, but is ${show(types)}.`);
    return types.map((type) => sim.ecs.store(type));
  };
  const [wanted, unwanted] = [storesOf('with'), storesOf('without')];
  const kinds = kind === undefined ? undefined : [kind].flat().map((each) => lookup.kind(each).id);
  // Doors, exits and arrows count as team 1 by default, but are on nobody's side.
  const takesSides = (slot: number): boolean => sim.teams.has(slot) || sim.playables.has(slot) || sim.healths.has(slot);
  return (slot) =>
    slot !== own &&
    sim.transforms.has(slot) &&
    (side === undefined || (takesSides(slot) && sim.isHostile(own, slot) === (side === 'foes'))) &&
    (team === undefined || (takesSides(slot) && sim.teamOf(slot) === team)) &&
    (!kinds || kinds.includes(sim.identities.fields.kind[slot]!)) &&
    wanted.every((store) => store.has(slot)) &&
    !unwanted.some((store) => store.has(slot));
}
