import { FoecraftError } from '../../core/math/index.ts';
import type { Kind } from '../../core/world/index.ts';
import { isRecord, numberFromText } from '../fields.ts';
import { originOfKind } from '../kinds/build.ts';
import { kindNamed } from './kind-names.ts';

/** The most bytes of names, routes and other lists that a scene's entities may hold between them. */
const MAX_PAYLOAD = 128 << 20;
/** Each entity has this many bytes without their being counted. The limit on entities bounds those. */
const ALLOWANCE = 256;
/** Reading an entry copies its values about this many times, however many entities it stands for. */
const WORKING_COPIES = 3;

/**
 * Refuses a scene whose entities would hold too much, before any of it is copied. A `count`, or a route that many
 * objects share, multiplies what a small file holds.
 */
export function checkPayload(
  entries: readonly { readonly entity: unknown; readonly place: string }[],
  kinds: readonly Kind[],
): void {
  const dataKinds = kinds.filter(originOfKind);
  const sizes = new Map<object, number>();
  const sizeOf = (value: unknown): number => {
    if (typeof value !== 'object' || value === null) return typeof value === 'string' ? 2 * value.length : 4;
    const size = sizes.get(value) ?? Object.values(value).reduce<number>((sum, inner) => sum + sizeOf(inner), 0);
    if (size > ALLOWANCE) sizes.set(value, size);
    return size;
  };
  let total = 0;
  for (const { entity, place } of entries) {
    const given = isRecord(entity) ? numberFromText(entity.count) : undefined;
    const count = typeof given === 'number' && given >= 0 ? given : 1;
    const kind = isRecord(entity) && typeof entity.kind === 'string' ? kindNamed(entity.kind, dataKinds) : undefined;
    const size = sizeOf(entity) + 4 * (originOfKind(kind)?.values ?? 0);
    total += (count + WORKING_COPIES) * Math.max(0, size - ALLOWANCE);
    if (total <= MAX_PAYLOAD) continue;
    throw new FoecraftError(
      `${place}: with this, the scene's entities hold over ${MAX_PAYLOAD >> 20} MiB of names, routes and other lists. ` +
        'Lower a "count", or shorten them.',
    );
  }
}
