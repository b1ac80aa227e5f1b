import { batch, computed, effect, type Signal, signal } from '@preact/signals';
import { textOf } from '../document/encoding.ts';
import type { TiledMap } from '../document/tiled-map.ts';
import type { Editor } from '../state/editor.ts';
import { download } from './download.ts';
import type { Drafts, StoredDraft } from './drafts.ts';
import { openMap } from './open-map.ts';
import { ABSENT, fetchStatus, type LevelStatus, putLevel, ServerStopped, versionOf } from './server.ts';

const POLL_MS = 700;
const NO_STORAGE = "This browser can't keep unsaved work. Save often.";

/** What the banner says. */
export type Notice =
  | { readonly type: 'restored' }
  /** The converted map is open in place of the file that the command named. */
  | { readonly type: 'converted'; readonly original: NonNullable<LevelStatus['original']> }
  | { readonly type: 'abandoned'; readonly draft: StoredDraft }
  | { readonly type: 'conflict'; readonly version: string }
  /** The server or the file can't be read. It goes away with its cause. */
  | { readonly type: 'unavailable'; readonly text: string }
  /** A save or a reload failed. It stays until it is dismissed. */
  | { readonly type: 'failure'; readonly text: string };

export interface LevelFileSetup {
  readonly name: string;
  /** Null if the server writes nothing, so that saving is downloading. */
  readonly status: LevelStatus | null;
  readonly drafts: Drafts;
}

/** A map, and the version of the file that holds it. */
interface Versioned {
  readonly map: TiledMap;
  readonly version: string;
}

/** Keeps the document, the file on disk and the draft in the browser in step. */
export class LevelFile {
  readonly name: string;
  readonly status: Signal<LevelStatus | null>;
  readonly #editor: Editor;
  readonly #drafts: Drafts;
  /** The map as it was last opened or saved. */
  readonly #base: Signal<Versioned>;
  /** The version that a restored draft began from, if the file has changed since. */
  readonly #draftVersion = signal<string | undefined>(undefined);
  /** The version on disk when it was last looked at. */
  readonly #diskVersion: Signal<string>;
  /** A save whose reply never came. The file's version shows whether it was written. */
  readonly #unconfirmed = signal<Versioned | undefined>(undefined);
  readonly #unavailable = signal<string | undefined>(undefined);
  readonly #notices = signal<readonly Notice[]>([]);
  /** The version whose conflict the user has dismissed. */
  readonly #dismissed = signal<string | undefined>(undefined);
  #queue: Promise<unknown> = Promise.resolve();

  readonly #map = computed(() => this.#editor.level.present.value.map);
  readonly dirty = computed(() => this.#map.value !== this.#base.value.map);
  /** The version of the file that the document derives from. */
  readonly #version = computed(() => (this.dirty.value && this.#draftVersion.value) || this.#base.value.version);
  /** Whether the file on disk has changed since then. */
  readonly outdated = computed(() => this.#version.value !== this.#diskVersion.value);
  /** Whether the file that is saved to holds this level already. */
  readonly exists = computed(() => this.#base.value.version !== ABSENT);

  /** The most urgent notice. */
  readonly notice = computed((): Notice | undefined => {
    const [text, version, [first]] = [this.#unavailable.value, this.#diskVersion.value, this.#notices.value];
    if (text !== undefined) return { type: 'unavailable', text };
    const conflict = this.outdated.value && this.#dismissed.value !== version && first?.type !== 'failure';
    return conflict ? { type: 'conflict', version } : first;
  });

  constructor(editor: Editor, { name, status, drafts }: LevelFileSetup) {
    this.name = name;
    this.status = signal(status);
    this.#editor = editor;
    this.#drafts = drafts;
    this.#base = signal({ map: editor.level.present.value.map, version: versionOpened(status) });
    this.#diskVersion = signal(status?.version ?? ABSENT);
  }

  /** Brings back unsaved work, if there is any, and from then on keeps it and watches the disk. */
  async start(): Promise<void> {
    const found = await this.#drafts.open(this.#base.value.version).catch(() => this.#editor.say(NO_STORAGE));
    const original = this.status.value?.original;
    this.#notices.value = [
      ...(found?.abandoned ?? []).map((draft) => ({ type: 'abandoned', draft }) as const),
      ...(original ? [{ type: 'converted', original } as const] : []),
    ];
    if (found?.restored) await this.restore(found.restored);
    // A draft that could not be read stays in storage.
    let kept = false;
    effect(() => {
      const draft = this.dirty.value
        ? { map: this.#map.value, version: this.#version.value, unconfirmed: this.#unconfirmed.value?.version }
        : undefined;
      if (draft || kept) this.#drafts.keep(draft).catch(() => this.#editor.say(NO_STORAGE));
      // Restored work that was undone is discarded.
      if (kept && !draft) this.#drafts.discard().catch(() => {});
      kept = draft !== undefined;
    });
    addEventListener('beforeunload', (event) => {
      if (this.dirty.value && this.#drafts.atRisk) event.preventDefault();
    });
    const poll = (): void => void this.#enqueue(() => this.#poll()).then(() => setTimeout(poll, POLL_MS));
    if (this.status.value) setTimeout(poll, POLL_MS);
  }

  /** Makes a draft the document, as a step that can be undone. */
  async restore(draft: StoredDraft): Promise<void> {
    const { version } = this.#base.value;
    this.#drafts.continueFrom(draft);
    this.#forget((notice) => notice.type === 'abandoned' && notice.draft === draft);
    const written = draft.unconfirmed === version;
    if (written && (await versionOf(textOf(draft.map))) === version) {
      await this.#drafts.dropAncestors();
      if (!this.dirty.value) await this.#drafts.keep(undefined);
      return;
    }
    await this.#editor.level.edit('Restore unsaved work', () => ({ map: draft.map, selection: [] }));
    if (this.#map.value !== draft.map) return this.#drafts.continueFrom(undefined);
    batch(() => {
      this.#draftVersion.value = written ? undefined : draft.version;
      this.#dismissed.value = undefined;
      this.#notices.value = [{ type: 'restored' }, ...this.#notices.value];
    });
  }

  discard(draft: StoredDraft): Promise<void> {
    this.#forget((notice) => notice.type === 'abandoned' && notice.draft === draft);
    return this.#enqueue(() => this.#drafts.discard(draft));
  }

  dismiss(): void {
    const notice = this.notice.value;
    if (notice?.type === 'conflict') this.#dismissed.value = notice.version;
    else this.#forget((other) => other === notice);
  }

  /** Saves, unless the file has changed on disk. To overwrite it anyway, name the version that the user was told of. */
  save(replaces?: string): Promise<void> {
    return this.#enqueue(async () => {
      await this.#editor.level.settled();
      if (!this.status.value) return this.download();
      // Another server may have taken the port, and an earlier save may have been written after all.
      await this.#confirmSave((await this.#fetchOwnStatus()).version);
      const map = this.#map.value;
      const text = textOf(map);
      this.#unconfirmed.value = { map, version: await versionOf(text) };
      const { saved, version } = await putLevel(text, replaces ?? this.#version.value);
      if (saved) {
        await this.#confirmSave(version);
        // The next poll would otherwise take this save for a change, and read the level again.
        const status = await this.#fetchOwnStatus();
        if (status.version === version) this.status.value = status;
        return;
      }
      this.#forget(({ type }) => type === 'failure');
      batch(() => {
        this.#diskVersion.value = version;
        this.#unconfirmed.value = this.#dismissed.value = undefined;
      });
    });
  }

  download(): void {
    download(this.name, textOf(this.#map.value));
  }

  /** Goes back to what is on disk, as a step that can be undone. */
  revert(): Promise<void> {
    return this.#enqueue(async () => {
      const status = this.status.value && (await this.#fetchOwnStatus());
      if (status?.source) await this.#reload(status, () => true);
      else {
        await this.#editor.level.edit('Discard changes', () => this.#base.value.map);
        this.#rebase({ map: this.#base.value.map, version: ABSENT });
      }
      await this.#drafts.discard();
    });
  }

  /** Replaces the document with a new conversion of the file that the command named, as a step that can be undone. */
  convertAgain({ url, name, options }: NonNullable<LevelStatus['original']>): Promise<void> {
    return this.#enqueue(async () => {
      const { level, setup } = this.#editor;
      const map = await openMap({ source: url, options }, level.reader, setup.dungeon);
      if (map) await level.edit(`Convert ${name}`, () => ({ map, selection: [] }));
      this.#forget(({ type }) => type === 'converted');
    });
  }

  #forget(matches: (notice: Notice) => boolean): void {
    this.#notices.value = this.#notices.value.filter((notice) => !matches(notice));
  }

  #rebase(base: Versioned, diskVersion = base.version): void {
    batch(() => {
      this.#base.value = base;
      this.#diskVersion.value = diskVersion;
      this.#draftVersion.value = this.#unconfirmed.value = this.#dismissed.value = undefined;
      this.#forget(({ type }) => type === 'restored' || type === 'failure');
    });
  }

  /** Counts the last save as done if the file has its version. */
  async #confirmSave(diskVersion: string): Promise<void> {
    const save = this.#unconfirmed.value;
    if (save?.version !== diskVersion) return;
    // The draft's ancestors go first, so that a page that is closed on seeing "Saved" leaves none behind.
    await this.#drafts.dropAncestors().catch(() => {});
    this.#rebase(save);
    this.#editor.say(`Saved ${this.name}`);
  }

  async #reload(status: LevelStatus, isWanted: () => boolean): Promise<void> {
    const { level, setup } = this.#editor;
    const map = await openMap(status, level.reader, setup.dungeon);
    // The user may have begun to edit while the file was on its way.
    await level.edit('Reload from disk', (present) => (map && isWanted() ? { map, selection: [] } : present.map));
    if (this.#map.value === map) this.#rebase({ map, version: versionOpened(status) }, status.version);
  }

  async #fetchOwnStatus(): Promise<LevelStatus> {
    const status = await fetchStatus();
    if (status && status.path === this.status.value?.path) return status;
    throw new ServerStopped(`The server no longer has ${this.name} open. Your work is kept in this browser.`);
  }

  async #poll(): Promise<void> {
    try {
      const status = await this.#fetchOwnStatus();
      await this.#confirmSave(status.version);
      // What failed to load while the server was away is fetched again.
      if (status.stamp !== this.status.value!.stamp || this.#unavailable.value) await this.#followFiles(status);
      else if (this.dirty.value && this.outdated.value && status.source) await this.#followOtherTab(status);
      this.#unavailable.value = undefined;
    } catch (error) {
      this.#unavailable.value = (error as Error).message;
    }
  }

  /** Catches up with the level and the files that it refers to. Only a document with no edits is replaced. */
  async #followFiles(status: LevelStatus): Promise<void> {
    const { level, pictures } = this.#editor;
    level.reader.forgetFiles();
    const converted = status.source !== status.url && status.stamp !== this.status.value!.stamp;
    const changed = converted || versionOpened(status) !== this.#base.value.version;
    try {
      if (changed && status.source && !this.dirty.value) await this.#reload(status, () => !this.dirty.value);
      else await level.reread();
    } finally {
      this.#diskVersion.value = status.version;
    }
    pictures.reload();
    this.status.value = status;
  }

  /** Loads the file if another tab has continued this tab's work and saved it. */
  async #followOtherTab(status: LevelStatus): Promise<void> {
    const map = this.#map.value;
    if (await this.#drafts.wasSavedElsewhere().catch(() => false))
      await this.#reload(status, () => this.#map.value === map);
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work).catch((error: Error) => {
      if (error instanceof ServerStopped) this.#unavailable.value = error.message;
      else {
        const others = this.#notices.value.filter(({ type }) => type !== 'failure');
        this.#notices.value = [{ type: 'failure', text: error.message }, ...others];
      }
    });
    this.#queue = done;
    return done;
  }
}

/** A level from another format replaces nothing unasked, even if a file of its new name is there. */
function versionOpened(status: LevelStatus | null): string {
  return status && status.source === status.url ? status.version : ABSENT;
}
