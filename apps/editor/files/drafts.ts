import type { TiledMap } from '../document/tiled-map.ts';

const STORE = 'drafts';

/** Work that isn't saved yet. */
export interface Draft {
  readonly map: TiledMap;
  /** The version of the file that it began from. */
  readonly version: string;
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** One file's draft, kept in the browser. Local storage would be too small for a large level. */
export class Drafts {
  /** Whether the latest draft may not have reached the disk. */
  atRisk = false;
  readonly #key: string;
  readonly #database: Promise<IDBDatabase>;
  #next: { draft: Draft | undefined } | undefined;
  #writing = false;

  constructor(key: string) {
    this.#key = key;
    this.#database = (async () => {
      const request = indexedDB.open('foecraft-editor', 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      return resultOf(request);
    })();
  }

  async read(): Promise<Draft | undefined> {
    const database = await this.#database.catch(() => undefined);
    return database && resultOf(database.transaction(STORE).objectStore(STORE).get(this.#key)).catch(() => undefined);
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

  async #writeNext(): Promise<void> {
    const transaction = (await this.#database).transaction(STORE, 'readwrite');
    const { draft } = this.#next!;
    this.#next = undefined;
    if (draft) transaction.objectStore(STORE).put(draft, this.#key);
    else transaction.objectStore(STORE).delete(this.#key);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
