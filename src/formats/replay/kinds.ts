import type { Kind, World } from '../../core/world/index.ts';
import { ancestorsOf, reloadKinds } from '../../modules/enemy/index.ts';
import { type Actions, buildKinds, originOfKind } from '../kinds/build.ts';
import { MOST_KINDS, MOST_VALUES, readSource } from '../kinds/source.ts';
import { damaged } from '../save/envelope.ts';

/** A replay holds as many kinds as this many files of them. */
const MOST_FILES = 4;

/**
 * A world's data kinds, each as the text of a file of kinds, after those that it builds on. They are texts because the
 * order of a brain's states counts, and formatters and databases reorder an object's keys.
 */
export function encodeKinds(kinds: readonly Kind[]): string[] {
  const used = [...new Set(kinds.flatMap((kind) => [...ancestorsOf(kind), kind]))].filter(originOfKind);
  // One that takes its parent's name comes after those that extend that parent.
  const rank = (kind: Kind): number => 2 * ancestorsOf(kind).length + +(kind.parent?.name === kind.name);
  return used
    .sort((a, b) => rank(a) - rank(b))
    .map((kind) => JSON.stringify({ kinds: { [kind.name]: originOfKind(kind)!.source.definitions[kind.name] } }));
}

/** The kind from code that a data kind took the place of, or the kind itself if it is from code. */
function codeKindOf(kind: Kind | undefined): Kind | undefined {
  const origin = originOfKind(kind);
  return origin ? codeKindOf(origin.replaced) : kind;
}

/** Gives a world the data kinds that a replay was recorded with. */
export function adoptKinds(world: World, texts: readonly string[], file: string, actions?: Actions): void {
  if (texts.length === 0 || JSON.stringify(texts) === JSON.stringify(encodeKinds(world.kinds))) return;
  const known = new Map(world.kinds.flatMap((kind) => codeKindOf(kind) ?? []).map((kind) => [kind.name, kind]));
  const place = `${file}, "kinds"`;
  if (texts.length > MOST_FILES * MOST_KINDS) throw damaged(place, 'there are too many');
  const sources = texts.map((text) => ({ ...readSource(text, place), text: undefined }));
  const names = sources.flatMap(({ definitions }) => Object.keys(definitions));
  let room = MOST_FILES * MOST_VALUES;
  for (const source of sources) {
    const parents = [...known.values()];
    for (const kind of buildKinds(source, { actions, enemies: world.kinds }, { sample: world, parents, names })) {
      known.set(kind.name, kind);
      room -= originOfKind(kind)!.values;
    }
    if (room < 0 || names.length > texts.length) throw damaged(place, 'they are too large');
  }
  reloadKinds(world, [...known.values()]);
}
