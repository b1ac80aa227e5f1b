import { FoecraftError, show } from '../core/math/index.ts';

/** Event listeners that are removed together. */
export class Listeners {
  readonly #removals: (() => void)[] = [];

  on<E extends Event>(target: EventTarget | null | undefined, type: string, listener: (event: E) => void): void {
    if (target) this.#add(target, type, listener as EventListener, false);
  }

  /** Like `on`, but hears the event even if an element inside the target stops it: a lost release would stick. */
  always<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
    this.#add(target, type, listener as EventListener, true);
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
    for (const remove of this.#removals.splice(0)) remove();
  }

  #add(target: EventTarget, type: string, listener: EventListener, capture: boolean): void {
    target.addEventListener(type, listener, { capture });
    this.#removals.push(() => target.removeEventListener(type, listener, { capture }));
  }
}

export function checkTarget<T extends EventTarget>(what: string, target: unknown): T {
  if (typeof (target as EventTarget | undefined)?.addEventListener === 'function') return target as T;
  throw new FoecraftError(
    `${what} must be something that receives events, such as an element, but is ${show(target)}.`,
  );
}
