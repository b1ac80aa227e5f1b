import type { Kind } from 'foecraft';
import { classOfKind, tiledTypesOf } from 'foecraft/formats';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { PLATFORMS, type PlatformName } from '../document/platforms.ts';
import { editLayers, layersOf } from '../document/tiled-map.ts';
import { addTileLayer } from '../document/tiles.ts';
import { download } from '../files/download.ts';
import type { Editor, Mode, Shape } from '../state/editor.ts';
import { canWalk, type Item } from '../state/items.ts';
import { colourOf } from '../view/colours.ts';
import type { Sprites } from '../view/sprites.ts';
import { Button } from './button.tsx';
import { Palette } from './palette.tsx';

const MODES: readonly (readonly [Mode, string, string])[] = [
  ['select', 'Select', 'V'],
  ['walls', 'Walls', 'W'],
  ['tiles', 'Tiles', 'T'],
  ['entities', 'Entities', 'N'],
  ['route', 'Route', 'R'],
];

const SHAPES: readonly (readonly [Shape, string, string])[] = [
  ['brush', 'Brush', 'B'],
  ['line', 'Line', 'L'],
  ['rectangle', 'Rectangle', 'U'],
  ['frame', 'Frame', 'O'],
  ['fill', 'Fill', 'F'],
];

/** What a stealth level needs, in the order that it needs them. Other kinds follow. */
const FIRST_KINDS = ['player', 'exit', 'guard', 'archer', 'sentry', 'door'];
const MAX_LISTED = 300;

function Shapes({ editor }: { editor: Editor }): JSX.Element {
  const { shape, erasing } = editor;
  return (
    <section>
      <h2>Shape</h2>
      <div class="cards">
        {SHAPES.map(([value, text, key]) => (
          <Button
            key={value}
            icon={value}
            tip={`${text} (${key})`}
            pressed={shape.value === value}
            onClick={() => (shape.value = value)}
          >
            {text}
          </Button>
        ))}
        <Button
          look="eraser"
          icon="eraser"
          tip="Erase in this shape (E)"
          pressed={erasing.value}
          onClick={() => (erasing.value = !erasing.value)}
        >
          Eraser
        </Button>
      </div>
    </section>
  );
}

function Materials({ editor: { material, erasing } }: { editor: Editor }): JSX.Element {
  const choose = (name: PlatformName | 'Wall'): void => {
    material.value = name;
    erasing.value = false;
  };
  return (
    <section>
      <h2>Paint</h2>
      <div class="cards">
        {(['Wall', ...Object.keys(PLATFORMS)] as (PlatformName | 'Wall')[]).map((name) => (
          <Button key={name} pressed={material.value === name} onClick={() => choose(name)}>
            {name === 'Wall' ? 'Solid' : name}
          </Button>
        ))}
      </div>
    </section>
  );
}

function Layers({ editor }: { editor: Editor }): JSX.Element {
  const { level } = editor;
  const layers = layersOf(level.present.value.map, 'tilelayer');
  const show = (index: number, visible: boolean): Promise<void> =>
    level.edit(visible ? 'Show layer' : 'Hide layer', ({ map }) =>
      editLayers(map, 'tilelayer', (placed) => (placed.index === index ? { ...placed.layer, visible } : placed.layer)),
    );
  const add = (): void => {
    void level.edit('Add layer', ({ map }) => addTileLayer(map, `layer ${layers.length + 1}`));
    editor.chooseLayer(layers.length);
  };
  return (
    <section>
      <h2>
        Layers <Button icon="plus" label="Add a layer" onClick={add} />
      </h2>
      <ul class="list layers">
        {layers.reverse().map(({ layer: { name, visible }, index }) => (
          <li key={index}>
            <Button look="row" pressed={index === editor.layer.value} onClick={() => editor.chooseLayer(index)}>
              <span>{name || 'unnamed'}</span>
            </Button>
            <Button
              icon={visible === false ? 'hidden' : 'shown'}
              label={`${visible === false ? 'Show' : 'Hide'} ${name}`}
              onClick={() => show(index, visible === false)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Portrait({ editor, sprites, kind }: { editor: Editor; sprites: Sprites; kind: Kind }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    context.reset();
    context.scale(4, 4);
    sprites.draw(context, { kind, x: 11, y: 12, width: 15, height: 15, heading: 90 });
  }, [editor.pictures.revision.value, kind]);
  return <canvas ref={canvas} class="portrait" width={88} height={88} />;
}

function Kinds({ editor, sprites }: { editor: Editor; sprites: Sprites }): JSX.Element {
  const rank = ({ name }: Kind): number =>
    FIRST_KINDS.includes(name) ? FIRST_KINDS.indexOf(name) : FIRST_KINDS.length;
  // Arrows are fired, not placed. Spawners and directors are written in a scene or given a class by hand.
  const kinds = editor.setup.kinds
    .filter(({ name }) => !['arrow', 'spawner', 'director'].includes(name))
    .sort((a, b) => rank(a) - rank(b));
  return (
    <section>
      <h2>Place</h2>
      <div class="cards">
        {kinds.map((kind) => (
          <Button
            key={kind.name}
            label={kind.name}
            pressed={editor.kind.value === classOfKind(kind)}
            onClick={() => (editor.kind.value = classOfKind(kind))}
          >
            <Portrait editor={editor} sprites={sprites} kind={kind} />
            <span>{kind.name}</span>
          </Button>
        ))}
      </div>
      <div class="actions">
        <Button
          look="solid"
          tip="For View → Custom Types Editor → Import in Tiled"
          onClick={() => download('foecraft-types.json', JSON.stringify(tiledTypesOf(kinds), null, 2))}
        >
          Export as Tiled types
        </Button>
      </div>
    </section>
  );
}

function Roster({ editor, walkers }: { editor: Editor; walkers: boolean }): JSX.Element {
  const { selection, present } = editor.level;
  const entities = present.value.items.filter(({ kind }) => (walkers ? canWalk(kind) : kind));
  const choose = (item: Item): void => {
    selection.value = [item.index];
    editor.camera.reveal(item);
  };
  return (
    <section>
      <h2>{walkers ? 'Whose route' : 'In this level'}</h2>
      {entities.length === 0 && (
        <p class="note">Nobody yet. Choose Entities, then place a player, an exit and a guard.</p>
      )}
      <ul class="list">
        {entities.slice(0, MAX_LISTED).map((item) => (
          <li key={item.index}>
            <Button look="row" pressed={selection.value.includes(item.index)} onClick={() => choose(item)}>
              <i style={{ background: colourOf(item) }} />
              <span>{item.name || item.kind!.name}</span>
              <small>{item.kind!.name}</small>
            </Button>
          </li>
        ))}
      </ul>
      {entities.length > MAX_LISTED && <p class="note">and {entities.length - MAX_LISTED} more</p>}
    </section>
  );
}

export function ToolPanel({ editor, sprites }: { editor: Editor; sprites: Sprites }): JSX.Element {
  const mode = editor.mode.value;
  return (
    <aside class="panel tools" aria-label="Tools">
      <nav class="modes">
        {MODES.map(([value, text, key]) => (
          <Button
            key={value}
            icon={value}
            tip={`${text} (${key})`}
            pressed={mode === value}
            onClick={() => (editor.mode.value = value)}
          >
            {text}
          </Button>
        ))}
      </nav>
      {(mode === 'walls' || mode === 'tiles') && <Shapes editor={editor} />}
      {mode === 'walls' && <Materials editor={editor} />}
      {mode === 'walls' && (
        <p class="note padded">
          Walls stop movement, sight, shots and sound. Erase a rectangle to dig a room, or draw a frame to build one.
          The others are for side views, and give the map gravity.
        </p>
      )}
      {mode === 'tiles' && <Layers editor={editor} />}
      {mode === 'tiles' && <Palette editor={editor} />}
      {mode === 'entities' && <Kinds editor={editor} sprites={sprites} />}
      {(mode === 'select' || mode === 'route') && <Roster editor={editor} walkers={mode === 'route'} />}
    </aside>
  );
}
