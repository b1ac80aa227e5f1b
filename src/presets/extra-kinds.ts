// The bestiary and the spawners, which a full world knows unasked. Many maps have a `Camera`, a `bat` or a `Spawner` of
// their own, so in a level these go by a class such as `foecraft:bat`, unless the game lists them.

import type { Kind } from '../core/world/index.ts';

const extra = new WeakSet<Kind>();
/** By a world's list of kinds. */
const unlisted = new WeakMap<readonly Kind[], readonly Kind[]>();

/** Notes which of a world's kinds are extra ones that its game didn't list. */
export function noteUnlisted(kinds: readonly Kind[], some: readonly Kind[]): void {
  unlisted.set(kinds, some);
  for (const kind of some) extra.add(kind);
}

export const isExtra = (kind: Kind): boolean => extra.has(kind);

export const isUnlisted = (kind: Kind, kinds: readonly Kind[]): boolean => unlisted.get(kinds)?.includes(kind) ?? false;
