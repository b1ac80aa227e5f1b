import { useSignal } from '@preact/signals';
import { Fragment, type JSX } from 'preact';
import { labelOf } from '../../core/debug/index.ts';
import type { ComponentType, Entity, FieldType, Value } from '../../core/ecs/index.ts';
import type { World } from '../../core/world/index.ts';
import { brief, type PanelProps } from './parts.tsx';

const LONGEST_LIST = 8;

function format(world: World, type: FieldType, value: Value): string {
  if (typeof value === 'object') {
    const items = value.slice(0, LONGEST_LIST).map((item) => format(world, type[0] as FieldType, item));
    return `[${items.join(', ')}${value.length > LONGEST_LIST ? ', …' : ''}]`;
  }
  if (typeof value !== 'number') return String(value).slice(0, 200);
  return type !== 'entity' ? brief(value) : value === 0 ? 'none' : labelOf(world, value);
}

/** One component's raw values, read only while it is unfolded. */
export function Fields({ session, entity, type }: PanelProps & { entity: Entity; type: ComponentType }): JSX.Element {
  const { world } = session.follow();
  const open = useSignal(false);
  const toggle = (details: HTMLDetailsElement): void => {
    open.value = details.open;
  };
  const values = open.value && world.hasComponent(entity, type) ? Object.entries(world.get(entity, type)) : [];
  return (
    <details onToggle={(event) => toggle(event.currentTarget)}>
      <summary>{type.componentName}</summary>
      <dl>
        {values.map(([field, value]) => (
          <Fragment key={field}>
            <dt>{field}</dt>
            <dd>{format(world, type.schema[field]!, value)}</dd>
          </Fragment>
        ))}
      </dl>
    </details>
  );
}
