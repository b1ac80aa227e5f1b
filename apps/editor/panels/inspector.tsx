import { classOfKind, type LevelObject, optionsOfKind } from 'foecraft/formats';
import type { JSX } from 'preact';
import { editObjects, roundCoordinate } from '../document/objects.ts';
import { withGravity } from '../document/platforms.ts';
import { foldKey, type Value, valueOfText } from '../document/properties.ts';
import { setRoute } from '../document/routes.ts';
import { without } from '../document/tiled-map.ts';
import { deleteRoute, deleteSelection, duplicateSelection, moved, resized, withProperties } from '../state/commands.ts';
import type { Editor } from '../state/editor.ts';
import { canWalk, type Item } from '../state/items.ts';
import { Button } from './button.tsx';
import { Check, Field } from './fields.tsx';

/** Options that have a control of their own. */
const SPECIAL = ['size', 'heading', 'route', 'loop'];
/** The options of sight that are always on show. Levels name them without the `sight.`. */
const MAIN_SIGHT = ['range', 'fov', 'nearRadius'] as const;
const SWITCHES = ['open'];
const UNITS: Readonly<Record<string, string>> = {
  heading: '°',
  fov: '°',
  turnRate: '°/s',
  speed: '/s',
  pause: 's',
  cooldown: 's',
};

interface ItemProps {
  editor: Editor;
  item: Item;
  object: LevelObject;
}

function textOf(value: unknown): string {
  if (value === undefined || value === null) return '';
  if (typeof value === 'number') return Math.abs(value) < 1e18 ? String(roundCoordinate(value)) : 'unlimited';
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return value.join(', ');
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** A property by a name such as `melee.damage`, which it has as such or as a member of a class. */
function propertyAt(properties: object, name: string): unknown {
  const find = (wanted: string): unknown =>
    Object.entries(properties).find(([key]) => foldKey(key) === foldKey(wanted))?.[1];
  const [first, ...rest] = name.split('.');
  const group = rest.length > 0 ? find(first!) : undefined;
  return find(name) ?? (typeof group === 'object' && group !== null ? propertyAt(group, rest.join('.')) : undefined);
}

function Property({
  editor,
  item,
  object,
  name,
  usual,
  brief,
}: ItemProps & { name: string; usual?: unknown; brief?: boolean }): JSX.Element {
  const value = propertyAt(object.properties, name);
  const set = (to: Value | undefined): Promise<void> =>
    editor.level.edit(`Set ${name}`, ({ map }) => withProperties(map, [item.index], { [name]: to }));
  const caption = brief ? name.slice(name.lastIndexOf('.') + 1) : name;
  if (SWITCHES.includes(name) || typeof (value ?? usual) === 'boolean') {
    return <Check label={name} caption={caption} value={String(value ?? usual) === 'true'} onCommit={set} />;
  }
  const unit = Object.hasOwn(UNITS, caption) ? UNITS[caption] : undefined;
  const nested = typeof value === 'object' && value !== null;
  return (
    <Field
      label={name}
      caption={caption}
      value={textOf(value)}
      placeholder={textOf(usual) || 'default'}
      unit={unit}
      disabled={nested}
      onCommit={(text) => set(valueOfText(text))}
    />
  );
}

function Placement({ editor, item, object }: ItemProps): JSX.Element {
  const { level, setup } = editor;
  const { index, kind } = item;
  const numbersOf = (text: string): [number, number] | undefined => {
    const [first, second = first, ...rest] = text
      .trim()
      .split(/[\s,×x]+/)
      .map((part) => (part === '' ? Number.NaN : Number(part)));
    if (rest.length === 0 && Math.abs(first!) < 1e7 && Math.abs(second!) < 1e7) return [first!, second!];
    return void editor.say('Give two numbers, such as 24, 40.');
  };
  const place = (text: string): unknown => {
    const to = numbersOf(text);
    return to && level.edit('Move', (reading) => moved(reading, [index], to[0] - item.x, to[1] - item.y));
  };
  const size = (text: string): unknown => {
    if (text.trim() === '') return level.edit('Resize', ({ map }) => withProperties(map, [index], { size: undefined }));
    const to = numbersOf(text);
    return to && level.edit('Resize', (reading) => resized(reading, index, Math.abs(to[0]), Math.abs(to[1])));
  };
  // An object that is an entity only by its name must stay one under another.
  const rename = (name: string): Promise<void> =>
    level.edit('Rename', ({ map }) =>
      editObjects(map, [index], (own) => ({
        ...own,
        name,
        ...(kind && !object.className && { type: classOfKind(kind) }),
      })),
    );
  const changeKind = (type: string): Promise<void> =>
    level.edit('Change kind', ({ map }) => editObjects(map, [index], (own) => ({ ...without(own, 'class'), type })));
  return (
    <>
      <Field label="name" value={item.name} onCommit={rename} />
      <label class="field">
        <span>kind</span>
        <select
          aria-label="kind"
          value={kind ? classOfKind(kind) : ''}
          onChange={({ currentTarget }) => changeKind(currentTarget.value)}
        >
          {!kind && <option value="">{object.className ? `${object.className} (no entity)` : 'no entity'}</option>}
          {setup.kinds.map((each) => (
            <option key={each.name} value={classOfKind(each)}>
              {each.name}
            </option>
          ))}
        </select>
      </label>
      <Field label="position" value={textOf([roundCoordinate(item.x), roundCoordinate(item.y)])} onCommit={place} />
      <Field
        label="size"
        value={item.width > 0 ? textOf([roundCoordinate(item.width), roundCoordinate(item.height)]) : ''}
        placeholder="none"
        onCommit={size}
      />
    </>
  );
}

function RouteControls({ editor, item }: ItemProps): JSX.Element {
  const { route, closed, index } = item;
  const drawing = editor.mode.value === 'route';
  const loop = (to: boolean): Promise<void> =>
    editor.level.edit('Loop route', ({ map, objects }) => setRoute(map, objects, index, route!, to));
  return (
    <>
      <h3>Route{route && <small>{route.length} points</small>}</h3>
      {route && route.length > 2 && <Check label="loop" value={closed} onCommit={loop} />}
      <div class="actions">
        <Button
          look="solid"
          pressed={drawing}
          tip="R"
          onClick={() => (editor.mode.value = drawing ? 'select' : 'route')}
        >
          {drawing ? 'Finish route' : route ? 'Add points' : 'Draw a route'}
        </Button>
        {route && (
          <Button look="solid" onClick={() => deleteRoute(editor, index)}>
            Remove route
          </Button>
        )}
      </div>
    </>
  );
}

function Details(props: ItemProps): JSX.Element {
  const { editor, item, object } = props;
  const { kind } = item;
  const sight = kind?.keys.includes('sight') ? MAIN_SIGHT : [];
  const shown = [...SPECIAL, ...sight].map(foldKey);
  const options = (kind ? optionsOfKind(kind) : []).filter(({ key }) => !shown.includes(foldKey(key)));
  const groupOf = (key: string): string => key.slice(0, Math.max(0, key.lastIndexOf('.')));
  const groups = [...new Set(options.map(({ key }) => groupOf(key)))].filter(Boolean);
  const fieldsOf = (group: string): JSX.Element[] =>
    options
      .filter(({ key }) => groupOf(key) === group)
      .map(({ key, value }) => <Property key={key} {...props} name={key} usual={value} brief />);
  const listed = [
    ...options.map(({ key }) => key),
    ...sight,
    ...groups,
    ...(kind ? ['heading', 'size'] : []),
    ...(canWalk(kind) ? ['route'] : []),
  ].map(foldKey);
  const others = Object.keys(object.properties).filter(
    (name) => !name.startsWith('foecraft:') && !listed.includes(foldKey(name)),
  );
  const add = (text: string): unknown => {
    const [, name, value] = /^\s*([^=]*[^=\s])\s*=(.*\S.*)$/.exec(text) ?? [];
    if (!name) return editor.say('Write a name and a value, such as "count = 20".');
    return editor.level.edit(`Set ${name}`, ({ map }) =>
      withProperties(map, [item.index], { [name]: valueOfText(value!.trim()) }),
    );
  };
  return (
    <>
      {item.fault && <p class="fault">{item.fault}</p>}
      {item.warnings?.map((warning) => (
        <p key={warning} class="fault">
          {warning}
        </p>
      ))}
      <Placement {...props} />
      {kind && <Property {...props} name="heading" usual={Math.round(item.heading)} />}
      {sight.length > 0 && <h3>Sight</h3>}
      {sight.map((name) => (
        <Property key={name} {...props} name={name} usual={item.eye?.[name]} />
      ))}
      {canWalk(kind) && <RouteControls {...props} />}
      <details open={sight.length === 0}>
        <summary>More properties</summary>
        {fieldsOf('')}
        {others.map((name) => (
          <Property key={name} {...props} name={name} />
        ))}
        <Field label="add" value="" placeholder="name = value" onCommit={add} />
      </details>
      {groups.map((group) => (
        <details key={group}>
          <summary>{group}</summary>
          {fieldsOf(group)}
        </details>
      ))}
    </>
  );
}

export function Inspector({ editor }: { editor: Editor }): JSX.Element {
  const [item, another] = editor.selected.value;
  const { level, objects } = editor.level.shown.value;
  const setGravity = (text: string): unknown => {
    const gravity = Number(text);
    if (gravity !== 0 && !(gravity >= 1 && gravity <= 1e6)) return editor.say('Give a number such as 900, or nothing.');
    return editor.level.edit('Set gravity', ({ map }) => withGravity(map, gravity || undefined));
  };
  if (!item) {
    return (
      <section>
        <h2>Level</h2>
        <p class="note">
          {level.width} × {level.height} tiles of {level.tileWidth} × {level.tileHeight}. Select an entity to change its
          properties.
        </p>
        <Field
          label="gravity"
          value={level.gravity > 0 ? String(level.gravity) : ''}
          placeholder="none: seen from above"
          onCommit={setGravity}
        />
      </section>
    );
  }
  return (
    <section aria-label="Properties">
      <h2>
        {another ? `${editor.selected.value.length} selected` : 'Properties'}
        <Button tip="Ctrl+D" onClick={() => duplicateSelection(editor)}>
          Duplicate
        </Button>
        <Button tip="Delete" onClick={() => deleteSelection(editor)}>
          Delete
        </Button>
      </h2>
      {!another && <Details key={item.index} editor={editor} item={item} object={objects[item.index]!} />}
    </section>
  );
}
