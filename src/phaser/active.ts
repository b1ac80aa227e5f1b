const counters = new WeakMap<object, { count: number }>();

/**
 * How often a sprite has been made inactive since it was first asked about. A pool may release and reuse a sprite within
 * one frame, and Phaser raises no event for that, so this turns the sprite's `active` field into an accessor.
 */
export function deactivationsOf(sprite: { active: boolean }): number {
  let counter = counters.get(sprite);
  if (!counter) {
    counter = { count: 0 };
    counters.set(sprite, counter);
    watchActive(sprite, counter);
  }
  return counter.count;
}

function watchActive(sprite: { active: boolean }, counter: { count: number }): void {
  const field = Object.getOwnPropertyDescriptor(sprite, 'active');
  // A game's own accessor is left alone.
  if (!field?.writable || !field.configurable) return;
  let { active } = sprite;
  Object.defineProperty(sprite, 'active', {
    get: () => active,
    set(value: boolean) {
      if (active && !value) counter.count++;
      active = value;
    },
  });
}
