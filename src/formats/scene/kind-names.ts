import type { Kind } from '../../core/world/index.ts';
import { isExtra, isUnlisted } from '../../presets/extra-kinds.ts';
import type { LevelObject } from '../loaded-level.ts';

/** The kind of this name in any letter case, the exact one first. */
export function kindNamed(
  name: string,
  kinds: readonly Kind[],
  counts: (kind: Kind) => boolean = () => true,
): Kind | undefined {
  const loose = name.trim().toLowerCase();
  return (
    kinds.find((kind) => kind.name === name && counts(kind)) ??
    kinds.find((kind) => kind.name.toLowerCase() === loose && counts(kind))
  );
}

/** The class that stands for a kind in a level: its name, or `foecraft:NAME` for one that `createWorld` lacks. */
export const classOfKind = (kind: Kind): string => (isExtra(kind) ? `foecraft:${kind.name}` : kind.name);

/** The kind that a level's object is: that of its class, or else of its name. */
export function kindOfObject({ className, name, isLift }: LevelObject, kinds: readonly Kind[]): Kind | undefined {
  const [, prefixed] = /^\s*foecraft:(.+)/i.exec(className) ?? [];
  const bare = (text: string): Kind | undefined => kindNamed(text, kinds, (kind) => !isUnlisted(kind, kinds));
  const ofClass = prefixed ? (kindNamed(className, kinds) ?? kindNamed(prefixed, kinds)) : bare(className);
  return ofClass ?? bare(name) ?? (isLift ? kindNamed('lift', kinds, isExtra) : undefined);
}
