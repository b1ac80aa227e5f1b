import type { TiledMap } from '../document/tiled-map.ts';

const STORE = 'drafts';
const TAB_KEY = 'foecraft-editor-tab';
/** How long a reloaded page waits for the page before it to give up its lock. */
const RELOAD_MS = 500;

/** Work that isn't saved yet. */
export interface Draft {
  readonly map: TiledMap;
  /** The version of the file that it began from. */
  readonly version: string;
  /** The version that a save would have made, if its reply never came. */
  readonly unconfirmed?: string;
}

/** One state of one tab's draft. */
interface DraftId {
  readonly key: string;
  /** When it was written, in milliseconds since 1970. Release 0.1 stored none. */
  readonly time?: number;
}

export interface StoredDraft extends Draft, DraftId {
  /** The drafts of other tabs that it continues. */
  readonly ancestors?: readonly DraftId[];
}

export interface FoundDrafts {
  /** The one to carry on with. */
  readonly restored?: StoredDraft;
  /** Those that closed tabs have left and that no other draft continues, newest first. */
  readonly abandoned: readonly StoredDraft[];
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Takes a lock for as long as the page lives, and says whether it was free. */
function holdLock(name: string): Promise<boolean> {
  return new Promise((answer) => {
    const hold = (): Promise<never> => new Promise(() => answer(true));
    navigator.locks.request(name, { signal: AbortSignal.timeout(RELOAD_MS) }, hold).catch(() => answer(false));
  });
}

const isSame = (a: DraftId, b: DraftId): boolean => a.key === b.key && a.time === b.time;

/**
 * One file's drafts, kept in IndexedDB since local storage is too small for a large level. Each tab writes only its
 * own, under a key that outlives a reload, and holds a lock of that name to show other tabs that it is open.
 */
export class Drafts {
  /** Whether the latest draft may not have reached the disk. */
  atRisk = false;
  readonly #path: string;
  readonly #database: Promise<IDBDatabase>;
  #key = '';
  #ancestors: readonly DraftId[] = [];
  #next: { draft: Draft | undefined } | undefined;
  #writing = false;

  constructor(path: string) {
    this.#path = path;
    this.#database = (async () => {
      const request = indexedDB.open('foecraft-editor', 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      return resultOf(request);
    })();
  }

  /**
   * Call this first. A reloaded tab gets its own draft back. A new tab gets the newest one, unless that belongs to an
   * open tab and the file has moved on to another `version`.
   */
  async open(version: string): Promise<FoundDrafts> {
    const known = sessionStorage.getItem(`${TAB_KEY} ${this.#path}`);
    // A duplicated tab starts with the key of the original, which still holds the lock.
    const reloaded = known !== null && (await holdLock(known));
    this.#key = reloaded ? known : `${this.#path}\0${crypto.randomUUID()}`;
    if (!reloaded) await holdLock(this.#key);
    sessionStorage.setItem(`${TAB_KEY} ${this.#path}`, this.#key);
    const [all, { held = [] }] = await Promise.all([this.#readAll(), navigator.locks.query()]);
    const isOpen = ({ key }: DraftId): boolean => held.some(({ name }) => name === key);
    const latest = all.filter((draft) => !all.some(({ ancestors = [] }) => ancestors.some((id) => isSame(id, draft))));
    const restored = reloaded
      ? all.find(({ key }) => key === this.#key)
      : latest.find((draft) => !isOpen(draft) || [draft.version, draft.unconfirmed].includes(version));
    return { restored, abandoned: latest.filter((draft) => draft !== restored && !isOpen(draft)) };
  }

  /** Notes that this tab's work continues `draft`, or with `undefined` none. */
  continueFrom(draft: StoredDraft | undefined): void {
    const ids = draft ? [...(draft.ancestors ?? []), { key: draft.key, time: draft.time }] : [];
    this.#ancestors = ids.filter(({ key }) => key !== this.#key);
  }

  /** Drops the drafts that this tab's work continues, once that work is saved. */
  async dropAncestors(): Promise<void> {
    await this.#drop(this.#ancestors);
    this.#ancestors = [];
  }

  /** Drops a draft, or by default those that this tab's work continues, but none of a tab that is open. */
  async discard(draft?: StoredDraft): Promise<void> {
    const ids = draft ? [draft, ...(draft.ancestors ?? [])] : this.#ancestors;
    if (!draft) this.#ancestors = [];
    const { held = [] } = await navigator.locks.query();
    await this.#drop(ids.filter(({ key }) => !held.some(({ name }) => name === key)));
  }

  /** Whether this tab's draft is gone from storage, which means that another tab has continued it and saved. */
  async wasSavedElsewhere(): Promise<boolean> {
    if (this.atRisk) return false;
    return (await resultOf((await this.#store('readonly')).count(this.#key))) === 0 && !this.atRisk;
  }

  /** Keeps a draft, or with `undefined` drops it. Drafts that are overtaken while one is written are skipped. */
  async keep(draft: Draft | undefined): Promise<void> {
    this.#next = { draft };
    this.atRisk = true;
    if (this.#writing) return;
    this.#writing = true;
    try {
      // The edit is drawn first: copying a large level into storage takes a frame or two.
      await new Promise((later) => setTimeout(later, 30));
      while (this.#next) await this.#writeNext();
      this.atRisk = false;
    } finally {
      this.#writing = false;
    }
  }

  async #store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
    return (await this.#database).transaction(STORE, mode).objectStore(STORE);
  }

  /** Newest first. Release 0.1 kept one draft, under the path itself. */
  async #readAll(): Promise<StoredDraft[]> {
    const range = IDBKeyRange.bound(this.#path, `${this.#path}\x01`, false, true);
    const drafts: (Draft & Partial<StoredDraft>)[] = await resultOf((await this.#store('readonly')).getAll(range));
    return drafts.map((draft) => ({ key: this.#path, ...draft })).sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
  }

  /** A draft that has been written again since is left alone. */
  async #drop(ids: readonly DraftId[]): Promise<void> {
    for (const { key, time } of ids) {
      const store = await this.#store('readwrite');
      const stored: StoredDraft | undefined = await resultOf(store.get(key));
      if (stored && stored.time === time) await resultOf(store.delete(key));
    }
  }

  async #writeNext(): Promise<void> {
    const store = await this.#store('readwrite');
    const { draft } = this.#next!;
    this.#next = undefined;
    if (draft) store.put({ ...draft, key: this.#key, time: Date.now(), ancestors: this.#ancestors }, this.#key);
    else store.delete(this.#key);
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error);
    });
  }
}
