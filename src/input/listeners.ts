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

  /**
   * Hears an event that passes the target after every other listener has: at the end of its path, or where it is
   * stopped. Listeners run in the order they were added, so this one is added anew while each event is on its way down.
   */
  last<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
    const waiting = new Listeners();
    this.#removals.push(() => waiting.dispose());
    this.always(target, type, (event: E) => {
      waiting.dispose();
      const path = event.composedPath();
      const outward = event.bubbles ? path.slice(path.indexOf(target)) : [target];
      for (const node of outward) {
        waiting.on(node, type, (heard: E) => {
          if (heard === event && (event.cancelBubble || node === outward.at(-1))) listener(event);
        });
      }
    });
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
