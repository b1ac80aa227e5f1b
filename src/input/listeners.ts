import { FoecraftError, show } from '../math/index.ts';

/** Event listeners that are removed together. */
export class Listeners {
  readonly #abort = new AbortController();

  on<E extends Event>(target: EventTarget | null | undefined, type: string, listener: (event: E) => void): void {
    target?.addEventListener(type, listener as EventListener, { signal: this.#abort.signal });
  }

  /** Calls `release` whenever presses may end unseen: the window or an element loses focus, or the page is hidden. */
  onFocusLost(target: EventTarget, release: () => void): void {
    const { ownerDocument, document } = target as Partial<Node & Window>;
    const page = ownerDocument ?? document ?? ('defaultView' in target ? (target as Document) : undefined);
    this.on(target, 'blur', release);
    this.on(page?.defaultView, 'blur', release);
    this.on(page, 'visibilitychange', release);
  }

  dispose(): void {
    this.#abort.abort();
  }
}

export function checkTarget<T extends EventTarget>(what: string, target: unknown): T {
  if (typeof (target as EventTarget | undefined)?.addEventListener === 'function') return target as T;
  throw new FoecraftError(
    `${what} must be something that receives events, such as an element, but is ${show(target)}.`,
  );
}
