import { computed, type Signal, signal } from '@preact/signals';
import type { Kind, Point } from 'foecraft';
import type { Handover } from '../../shared/handover.ts';
import type { Definitions } from '../../shared/kinds.ts';
import type { Game } from '../../shared/session.ts';
import type { Cells } from '../document/cells.ts';
import type { Clip } from '../document/clipboard.ts';
import type { DungeonTileset } from '../document/dungeon.ts';
import { readableOf } from '../document/encoding.ts';
import type { PlatformName } from '../document/platforms.ts';
import type { Area, TiledMap } from '../document/tiled-map.ts';
import { Camera } from '../view/camera.ts';
import { Pictures } from '../view/pictures.ts';
import { EditedLevel } from './edited-level.ts';
import { sceneItemsOf } from './items.ts';
import type { MapReader, ParsedMap } from './map-reader.ts';

export type Mode = 'select' | 'walls' | 'tiles' | 'entities' | 'route';
export type Shape = 'brush' | 'line' | 'rectangle' | 'frame' | 'fill';
export type Overlay = 'grid' | 'solids' | 'cones' | 'names' | 'exposure' | 'way';

/** The tiles that a brush lays, row by row. */
export interface Stamp {
  readonly width: number;
  readonly height: number;
  readonly gids: readonly number[];
}

/** What a gesture has covered so far, where the level itself doesn't show it. */
export interface Trail {
  readonly cells?: Cells;
  readonly area?: Area;
  readonly hollow?: boolean;
  readonly marquee?: readonly [Point, Point];
}

export interface EditorSetup {
  readonly game: Game;
  /** The URL of the module that `game` came from. */
  readonly gameUrl?: string;
  /** The session's stamp when the definitions were read. */
  readonly stamp?: string;
  readonly kinds: readonly Kind[];
  readonly dungeon: DungeonTileset;
  readonly scene?: Handover['scene'];
}

/** Everything that the view, the tools and the panels share. */
export class Editor {
  readonly #setup: Signal<EditorSetup>;
  readonly level: EditedLevel;
  readonly camera: Camera = new Camera(() => this.level.present.value.level);
  readonly pictures = new Pictures();
  readonly mode = signal<Mode>('select');
  readonly shape = signal<Shape>('brush');
  /** What the wall tool paints. */
  readonly material = signal<PlatformName | 'Wall'>('Wall');
  readonly erasing = signal(false);
  readonly stamp = signal<Stamp>({ width: 1, height: 1, gids: [1] });
  readonly #layer = signal(0);
  /** The class of the kind that the entity tool places. */
  readonly kind = signal('player');
  readonly overlays = signal<Readonly<Record<Overlay, boolean>>>({
    grid: false,
    solids: false,
    cones: true,
    names: true,
    exposure: false,
    way: true,
  });
  /** Where the pointer is in the world, while it is over the view. */
  readonly pointer = signal<Point | undefined>(undefined);
  readonly trail = signal<Trail | undefined>(undefined);
  readonly dialog = signal<'new' | 'resize' | 'shortcuts' | undefined>(undefined);
  readonly toast = signal<{ readonly text: string } | undefined>(undefined);
  /** What the playground has been given, while it is open. */
  readonly playing = signal<Handover | undefined>(undefined);
  clipboard: Clip = [];
  readonly #sceneItems = computed(() => sceneItemsOf(this.setup.scene?.entities ?? [], this.setup.kinds));

  /** The level's items, then the scene's. */
  readonly items = computed(() => [...this.level.shown.value.items, ...this.#sceneItems.value]);
  readonly selected = computed(() =>
    this.level.selection.value.flatMap((index) => this.level.shown.value.items[index] ?? []),
  );
  /** The scene's, or else the map's. It is 0 unless this is a side view. */
  readonly gravity = computed(() => this.setup.scene?.gravity ?? this.level.present.value.level.gravity);
  /** The tile layer that is painted on, counted from the back. */
  readonly layer = computed(() =>
    Math.min(this.#layer.value, this.level.present.value.layers.filter(({ type }) => type === 'tiles').length - 1),
  );

  constructor(setup: EditorSetup, reader: MapReader, reading: ParsedMap) {
    this.#setup = signal(setup);
    this.level = new EditedLevel(reader, reading, (message) => this.say(message));
    if (reading.level.shapes.length > 0) this.toggle('solids');
    this.stamp.value = { width: 1, height: 1, gids: [reading.level.tilesets[0]?.firstGid ?? 0] };
  }

  get setup(): EditorSetup {
    return this.#setup.value;
  }

  /** Takes definitions that have changed on disk. */
  redefine({ game, stamp, source, kinds }: Definitions): void {
    const { scene } = this.setup;
    this.#setup.value = { ...this.setup, game, stamp, kinds, scene: scene && { ...scene, kinds: source } };
    this.level.reader.kinds = kinds;
    void this.level.reread();
  }

  say(text: string): void {
    this.toast.value = { text };
  }

  /** Whether the level's tiles can be edited here. If not, it says so. */
  editsTiles(): boolean {
    const { orientation } = this.level.present.value.level;
    if (orientation !== 'orthogonal')
      this.say(`This map is ${orientation}. Place entities and routes here, and edit its tiles in Tiled.`);
    return orientation === 'orthogonal';
  }

  chooseLayer(index: number): void {
    this.#layer.value = index;
  }

  toggle(overlay: Overlay): void {
    this.overlays.value = { ...this.overlays.value, [overlay]: !this.overlays.value[overlay] };
  }

  fit(): void {
    const { originX, originY, width, height, tileWidth, tileHeight } = this.level.present.value.level;
    this.camera.fit(originX, originY, width * tileWidth, height * tileHeight);
  }

  /** A map as the playground and the analysis take it. */
  handover(map: TiledMap): Handover {
    const { url, options } = this.level.reader;
    return { map: readableOf(map), url, options, scene: this.setup.scene };
  }
}
