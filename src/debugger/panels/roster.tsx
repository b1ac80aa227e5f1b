import type { JSX } from 'preact';
import { labelOf } from '../../core/debug/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { World } from '../../core/world/index.ts';
import type { PanelProps } from './parts.tsx';

/** How many of one kind are listed, and how many in all. */
const MOST_OF_A_KIND = 5;
const MOST = 30;

/** A few entities of each kind that do something. */
function sample(world: World): Entity[] {
  const { transforms, identities, ecs } = world.sim;
  const counts = new Map<number, number>();
  const entities: Entity[] = [];
  for (let slot = 0; slot < transforms.table.count && entities.length < MOST; slot++) {
    const kind = identities.fields.kind[slot]!;
    const count = counts.get(kind) ?? 0;
    if (count === MOST_OF_A_KIND || !transforms.has(slot)) continue;
    counts.set(kind, count + 1);
    if (world.statusOf(ecs.handleAt(slot)).state !== '') entities.push(ecs.handleAt(slot));
  }
  return entities;
}

/** What a page shows while nothing is selected: entities to choose from. */
export function Roster({ session, prompt }: PanelProps & { prompt: string }): JSX.Element {
  const { world } = session.follow();
  const select = (entity: Entity): void => {
    session.selected.value = entity;
  };
  return (
    <>
      <p class="dim">{session.selected.value ? `The selected entity is not alive at tick ${world.tick}.` : prompt}</p>
      <ul class="list">
        {sample(world).map((entity) => (
          <li key={entity}>
            <button type="button" onClick={() => select(entity)}>
              <span class="grow cut">{labelOf(world, entity)}</span>
              <span class="badge">{world.statusOf(entity).state}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
