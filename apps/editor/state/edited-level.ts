import { batch, computed, type Signal, signal } from '@preact/signals';
import { type History, historyOf, record } from '../document/history.ts';
import type { TiledMap } from '../document/tiled-map.ts';
import type { MapReader, ParsedMap } from './map-reader.ts';

/** The result of an edit, and what is selected after it. Default: what was before. */
export type Change = TiledMap | { readonly map: TiledMap; readonly selection: readonly number[] };

/** The document, its history and the selection. Edits run one at a time, and one that can't be read changes nothing. */
export class EditedLevel {
  readonly reader: MapReader;
  readonly history: Signal<History>;
  /** The present step. */
  readonly present: Signal<ParsedMap>;
  /** What the gesture under way would make of it. */
  readonly #preview = signal<ParsedMap | undefined>(undefined);
  readonly shown = computed(() => this.#preview.value ?? this.present.value);
  /** Places among the objects. */
  readonly selection = signal<readonly number[]>([]);
  readonly #onError: (message: string) => void;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(reader: MapReader, reading: ParsedMap, refuse: (message: string) => void) {
    this.reader = reader;
    this.history = signal(historyOf(reading.map));
    this.present = signal(reading);
    this.#onError = refuse;
  }

  /** Makes one step that can be undone. */
  edit(label: string, change: (present: ParsedMap) => Change | Promise<Change>): Promise<void> {
    return this.#enqueue(async () => {
      const before = this.selection.value;
      const changed = await change(this.present.value);
      const { map, selection } = ('layers' in changed ? { map: changed, selection: before } : changed) as Exclude<
        Change,
        TiledMap
      >;
      if (map === this.present.value.map) return this.#show(this.present.value, this.history.value, selection);
      const reading = await this.reader.read(map);
      this.#show(reading, record(this.history.value, { map, label, before, after: selection }), selection);
    });
  }

  /** Shows a change without making it, until the next edit or `cancel`. */
  preview(change: (present: ParsedMap) => TiledMap): Promise<void> {
    return this.#enqueue(async () => {
      this.#preview.value = await this.reader.read(change(this.present.value), this.present.value);
    });
  }

  cancel(): Promise<void> {
    return this.#enqueue(async () => {
      this.#preview.value = undefined;
    });
  }

  /** Goes back a step with -1, or forward with 1. */
  stepHistory(by: -1 | 1): Promise<void> {
    return this.#enqueue(async () => {
      const { steps, at } = this.history.value;
      const step = steps[at + by];
      if (step)
        this.#show(await this.reader.read(step.map), { steps, at: at + by }, by < 0 ? steps[at]!.before : step.after);
    });
  }

  /** Reads the map again, after a file that it refers to has changed. */
  reread(): Promise<void> {
    return this.#enqueue(async () => {
      this.#show(await this.reader.read(this.present.value.map), this.history.value, this.selection.value);
    });
  }

  /** Settles when the edits asked for so far are made. */
  settled(): Promise<void> {
    return this.#enqueue(async () => {});
  }

  #show(reading: ParsedMap, history: History, selection: readonly number[]): void {
    batch(() => {
      this.#preview.value = undefined;
      this.present.value = reading;
      this.history.value = history;
      this.selection.value = selection.filter((index) => index < reading.items.length);
    });
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work).catch((error: Error) => {
      this.#preview.value = undefined;
      this.#onError(error.message);
    });
    this.#queue = done;
    return done;
  }
}
