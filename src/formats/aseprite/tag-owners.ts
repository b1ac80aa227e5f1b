/** A tag as the export lists it, with `from` and `to` counted in its own sprite. */
export interface Tag {
  /** From `phraseOf`. */
  readonly phrase: string;
  readonly from: number;
  readonly to: number;
}

// What makes one assignment of tags to sprites less likely than another.
const OVERLAPPING_TAGS = 4;
const REPEATED_NAME_OR_RANGE = 8;
const UNTAGGED_START_OR_END = 2;
const UNTAGGED_SPRITE = 3;

/** The cheapest way to assign the tags so far, and whether another way costs the same. */
interface Choice {
  readonly cost: number;
  readonly tied: boolean;
  /** The sprite of the latest tag, and the choice for the tags before it. */
  readonly sprite: number;
  readonly before?: Choice;
  /** The last frame of that sprite that any tag covers. */
  readonly end: number;
}

function cheaper(a: Choice | undefined, b: Choice | undefined): Choice | undefined {
  if (!a || !b) return a ?? b;
  return a.cost === b.cost ? { ...a, tied: true } : a.cost < b.cost ? a : b;
}

/**
 * Finds each tag's sprite. Aseprite lists tags sprite by sprite, and within a sprite by their first frame, so this
 * aligns two sequences by dynamic programming. `evidence` lowers the cost of a pair whose names match. Returns
 * undefined if the tags fit in no way, and 'ambiguous' if two ways are equally likely.
 */
export function findTagOwners(
  tags: readonly Tag[],
  lengths: readonly number[],
  evidence: (tag: Tag, sprite: number) => number,
): number[] | 'ambiguous' | undefined {
  const finish = (choice: Choice | undefined): Choice | undefined =>
    choice && choice.end < lengths[choice.sprite]! - 1
      ? { ...choice, cost: choice.cost + UNTAGGED_START_OR_END }
      : choice;
  let choices: (Choice | undefined)[] = [];
  for (const [i, tag] of tags.entries()) {
    const previous = tags[i - 1];
    let inEarlierSprite: Choice | undefined = previous ? undefined : { cost: 0, tied: false, sprite: -1, end: 0 };
    choices = lengths.map((length, sprite) => {
      const after = (before: Choice | undefined, cost: number): Choice | undefined =>
        before && tag.to < length
          ? {
              cost: before.cost + cost - evidence(tag, sprite),
              tied: before.tied,
              sprite,
              before,
              end: Math.max(tag.to, before.sprite === sprite ? before.end : 0),
            }
          : undefined;
      const asFirstTag = after(inEarlierSprite, (tag.from > 0 ? UNTAGGED_START_OR_END : 0) - UNTAGGED_SPRITE);
      if (!previous) return asFirstTag;
      inEarlierSprite = cheaper(inEarlierSprite, finish(choices[sprite]));
      if (tag.from < previous.from) return asFirstTag;
      const repeats = tag.phrase === previous.phrase || (tag.from === previous.from && tag.to === previous.to);
      const cost = (tag.from <= previous.to ? OVERLAPPING_TAGS : 0) + (repeats ? REPEATED_NAME_OR_RANGE : 0);
      return cheaper(asFirstTag, after(choices[sprite], cost));
    });
  }
  const best = choices.map(finish).reduce(cheaper, undefined);
  if (!best || best.tied) return best && 'ambiguous';
  const owners: number[] = [];
  for (let choice = best; choice.before; choice = choice.before) owners.push(choice.sprite);
  return owners.reverse();
}
