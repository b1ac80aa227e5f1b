import { batch, computed, effect, type Signal, signal } from '@preact/signals';
import { textOf } from '../document/encoding.ts';
import type { TiledMap } from '../document/tiled-map.ts';
import type { Editor } from '../state/editor.ts';
import type { Drafts } from './drafts.ts';
import { openMap } from './open-map.ts';
import { ABSENT, fetchStatus, type LevelStatus, putLevel } from './server.ts';

const POLL_MS = 700;

/** What the file on disk has to say. */
export type Notice =
  | { readonly type: 'restored' }
  | { readonly type: 'conflict'; readonly version: string }
  /** Trouble that was met while watching goes away with its cause. A failed save stays until it is dismissed. */
  | { readonly type: 'trouble' | 'failure'; readonly text: string };

export interface LevelFileSetup {
  readonly name: string;
  /** Null if the server writes nothing, so that saving is downloading. */
  readonly status: LevelStatus | null;
  readonly drafts: Drafts;
}

/** Keeps the document, the file on disk and the draft in the browser in step. */
export class LevelFile {
  readonly name: string;
  readonly status: Signal<LevelStatus | null>;
  readonly notice = signal<Notice | undefined>(undefined);
  readonly #editor: Editor;
  readonly #drafts: Drafts;
  /** The map as it was last opened or saved, and the version of the file then. */
  readonly #base: Signal<{ map: TiledMap; version: string }>;
  #turn: Promise<unknown> = Promise.resolve();

  readonly dirty = computed(() => this.#editor.level.present.value.map !== this.#base.value.map);
  /** Whether the file that is saved to holds this level already. */
  readonly exists = computed(() => this.#base.value.version !== ABSENT);

  constructor(editor: Editor, { name, status, drafts }: LevelFileSetup) {
    this.name = name;
    this.status = signal(status);
    this.#editor = editor;
    this.#drafts = drafts;
    this.#base = signal({ map: editor.level.present.value.map, version: versionOpened(status) });
  }

  /** Brings back unsaved work, if there is any, and from then on keeps it and watches the disk. */
  async start(): Promise<void> {
    const { level } = this.#editor;
    const draft = await this.#drafts.read();
    if (draft) await level.edit('Restore unsaved work', () => draft.map);
    if (draft && this.dirty.value) {
      const { map, version } = this.#base.value;
      this.#base.value = { map, version: draft.version };
      this.notice.value = draft.version === version ? { type: 'restored' } : { type: 'conflict', version };
    }
    // Only this page's own draft is ever dropped: not one that it couldn't read, nor another tab's.
    let kept = false;
    effect(() => {
      const latest = this.dirty.value ? { map: level.present.value.map, version: this.#base.value.version } : undefined;
      if (latest || kept)
        this.#drafts.keep(latest).catch(() => this.#editor.say("This browser can't keep unsaved work. Save often."));
      kept = latest !== undefined;
    });
    addEventListener('beforeunload', (event) => {
      if (this.dirty.value && this.#drafts.atRisk) event.preventDefault();
    });
    const poll = (): void => void this.#inTurn(() => this.#look(), 'trouble').then(() => setTimeout(poll, POLL_MS));
    if (this.status.value) setTimeout(poll, POLL_MS);
  }

  /** Saves, unless the file has changed on disk. To overwrite it anyway, name the version that the user was told of. */
  save(replaces?: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.#editor.level.settled();
      if (!this.status.value) return this.download();
      const { map } = this.#editor.level.present.value;
      const { saved, version } = await putLevel(textOf(map), replaces ?? this.#base.value.version);
      batch(() => {
        this.notice.value = saved ? undefined : { type: 'conflict', version };
        if (saved) this.#base.value = { map, version };
      });
      if (!saved) return;
      this.#editor.say(`Saved ${this.name}`);
      const status = await fetchStatus();
      if (status?.version === version) this.status.value = status;
    });
  }

  download(): void {
    const blob = new Blob([textOf(this.#editor.level.present.value.map)], { type: 'application/json' });
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement('a'), { href, download: this.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** Goes back to what is on disk, as a step that can be undone. */
  revert(): Promise<void> {
    return this.#inTurn(async () => {
      const status = await fetchStatus();
      if (status?.source) return this.#reload(status, () => true);
      await this.#editor.level.edit('Discard changes', () => this.#base.value.map);
      this.#base.value = { ...this.#base.value, version: ABSENT };
      this.notice.value = undefined;
    });
  }

  async #reload(status: LevelStatus, isWanted: () => boolean): Promise<void> {
    const { level, setup } = this.#editor;
    const map = await openMap(status, level.reader, setup.dungeon);
    // The user may have begun to edit while the file was on its way.
    await level.edit('Reload from disk', (present) => (map && isWanted() ? { map, selection: [] } : present.map));
    if (level.present.value.map !== map) return;
    batch(() => {
      this.#base.value = { map, version: versionOpened(status) };
      this.notice.value = undefined;
    });
  }

  async #look(): Promise<void> {
    const [known, status] = [this.status.value!, await fetchStatus()];
    if (status?.path !== known.path)
      throw new Error(`The server no longer has ${this.name} open. Your work is kept in this browser.`);
    if (status.stamp !== known.stamp) await this.#follow(status);
    if (this.notice.value?.type === 'trouble') this.notice.value = undefined;
  }

  async #follow(status: LevelStatus): Promise<void> {
    const { level, pictures } = this.#editor;
    level.reader.forgetFiles();
    const converted = status.source !== undefined && status.source !== status.url;
    const changed = (): boolean => versionOpened(status) !== this.#base.value.version;
    if ((converted || changed()) && status.source && !this.dirty.value)
      await this.#reload(status, () => !this.dirty.value);
    else await level.reread();
    if (changed()) this.notice.value = { type: 'conflict', version: status.version };
    pictures.reload();
    this.status.value = status;
  }

  #inTurn(work: () => Promise<void>, type: 'trouble' | 'failure' = 'failure'): Promise<void> {
    const done = this.#turn.then(work).catch(({ message }: Error) => {
      this.notice.value = { type, text: message };
    });
    this.#turn = done;
    return done;
  }
}

/** A level from another format replaces nothing unasked, even if a file of its new name is there. */
function versionOpened(status: LevelStatus | null): string {
  return status && status.source === status.url ? status.version : ABSENT;
}
