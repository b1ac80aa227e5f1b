import type { JSX } from 'preact';
import { Health } from '../../core/bodies/index.ts';
import { labelOf } from '../../core/debug/index.ts';
import { explain } from '../../debug/index.ts';
import { namedStores } from '../../formats/save/write-state.ts';
import { Fields } from './fields.tsx';
import { brief, Gauge, IconButton, type PanelProps } from './parts.tsx';
import { Roster } from './roster.tsx';
import { Tree } from './tree.tsx';

/** The selected entity: what it does and why, its brain, and its components. */
export function Inspector({ session }: PanelProps): JSX.Element {
  const { world } = session.follow();
  const entity = session.selected.value;
  if (!world.isAlive(entity)) return <Roster session={session} prompt="Click an enemy to see what it thinks." />;
  const slot = world.slotOf(entity);
  const { ecs, codecs } = world.sim;
  const { state, brain, memories, sentences } = explain(world, entity);
  const health = world.hasComponent(entity, Health) && world.get(entity, Health);
  const { awareness = 0, alert = false } = memories?.[0] ?? {};
  const deselect = (): void => {
    session.selected.value = 0;
  };
  return (
    <>
      <div class="row">
        <h2 class="cut">{labelOf(world, entity)}</h2>
        {world.nameOf(entity) && <span class="dim cut">{world.kindOf(entity)}</span>}
        <span class="grow" />
        {state && <span class="badge cut">{state}</span>}
        <IconButton icon="close" label="Deselect" onClick={deselect} />
      </div>
      {health && (
        <Gauge label="health" share={health.current / health.max} text={brief(health.current)} color="var(--good)" />
      )}
      {memories && (
        <Gauge
          label="awareness"
          share={awareness}
          text={`${Math.round(100 * awareness)}%`}
          color={alert ? 'var(--bad)' : 'var(--warn)'}
        />
      )}
      {brain && (
        <div class="tree">
          <h3>Brain</h3>
          <Tree node={brain.root} />
        </div>
      )}
      <h3>Why</h3>
      <ul class="sentences" aria-label="Explanation">
        {sentences.map((sentence, i) => (
          <li key={i}>{sentence}</li>
        ))}
      </ul>
      <h3>Components</h3>
      {namedStores(ecs)
        .filter((store) => store.has(slot) && !codecs.has(store.type))
        .map(({ type }) => (
          <Fields key={type.componentName} session={session} entity={entity} type={type} />
        ))}
    </>
  );
}
