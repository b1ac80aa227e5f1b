import { show, suggest } from '../../core/math/index.ts';
import type { Fields } from '../fields.ts';
import { phraseOf, type Run, runsByName, runsByNumber } from './frame-names.ts';
import { findTagOwners, type Tag } from './tag-owners.ts';

/** The most pairs of a tag and a run of frames that are compared. */
const MAX_PAIRS = 16_000_000;
/** How much it counts, against the costs in `findTagOwners`, that names match or that the user chose a sprite. */
const NAME_EVIDENCE = 8;
const CHOICE_EVIDENCE = 0.25;
const EXPORT_ADVICE =
  'Export with --tagname-format "{title}_{tag}" or with Split Tags, or export each sprite to a sheet of its own.';

/** Frames of a sheet that are consecutive frames of one sprite. */
export interface Span {
  /** The sprite's name, in lower-case words. */
  readonly sprite: string;
  /** The first frame's index in the sheet, and in its sprite. */
  readonly start: number;
  readonly from: number;
  readonly length: number;
}

/** Which sprite's frames lie where in a sheet. */
export interface Layout {
  readonly spans: readonly Span[];
  /** The span that holds each tag. */
  readonly tags: readonly Span[];
}

/** What is known of an export before its layout is. */
export interface Export {
  readonly file: Fields;
  readonly names: readonly string[];
  readonly tags: readonly Tag[];
  /** The option `sprite`. */
  readonly chosen: string | undefined;
  readonly warnings: string[];
}

const spanOf = ({ stem, start, length }: Run): Span => ({ sprite: phraseOf(stem).trim(), start, from: 0, length });

/** Split Layers repeats every frame for each layer, as "hero (arm) 0". This keeps one layer of each sprite. */
function withOneLayer(runs: readonly Run[], { file, chosen, warnings }: Export): Run[] {
  const parsed = runs.map((run) => ({ run, match: /^(.*?) \((.*\D.*)\)/.exec(run.stem) }));
  const kept = new Map<string, string>();
  for (const { match } of parsed) {
    if (match && (!kept.has(match[1]!) || phraseOf(match[0]) === phraseOf(chosen ?? ''))) kept.set(match[1]!, match[0]);
  }
  const other = parsed.filter(({ match }) => match && kept.get(match[1]!) !== match[0]);
  if (other.length > 0 && chosen === undefined) {
    const shown = kept.get(other[0]!.match![1]!);
    warnings.push(
      `${file.place} has its layers split, and its clips show only ${show(shown)}. Export without Split Layers, ` +
        'or choose a layer with "sprite".',
    );
  }
  const dropped = new Set(other.map(({ run }) => run));
  return runs.filter((run) => !dropped.has(run));
}

/** With Split Tags, or with {tag} in the frames' names, each tag has a run of its own name and length. */
function layoutByTagNames(runs: readonly Run[], { names, tags }: Export): Layout | undefined {
  const unused = runs.map((run) => ({ run, phrase: phraseOf(names[run.start]!) }));
  const spans: Span[] = [];
  for (const { phrase, from, to } of tags) {
    const at = unused.findIndex((item) => item.run.length === to - from + 1 && item.phrase.includes(phrase));
    if (at < 0) return undefined;
    const { run } = unused.splice(at, 1)[0]!;
    const beforeTag = /^(.*) #/.exec(run.stem)?.[1];
    const sprite = beforeTag === undefined ? phraseOf(run.stem).replace(phrase, ' ') : phraseOf(beforeTag);
    spans.push({ ...spanOf(run), sprite: sprite.trim(), from });
  }
  const named = withSpritesFromTags(spans, tags);
  return { spans: [...named, ...unused.map(({ run }) => spanOf(run))], tags: named };
}

/**
 * Names the sprites of frames that are named after their tag alone. A sprite begins where the tags count from the
 * start again, and is named by the words that its tags begin with, as "bat" is by "Bat_Fly" and "Bat_Hang".
 */
function withSpritesFromTags(spans: readonly Span[], tags: readonly Tag[]): Span[] {
  const starts = tags.flatMap(({ from }, i) => (i === 0 || from <= tags[i - 1]!.from ? [i] : []));
  return starts.flatMap((start, at) => {
    const names = tags.slice(start, starts[at + 1]).map(({ phrase }) => phrase.trim().split(' '));
    const differs = names[0]!.findIndex((word, i) => names.some((words) => words[i] !== word));
    const sprite = names[0]!.slice(0, differs > 0 ? differs : undefined).join(' ');
    return spans.slice(start, starts[at + 1]).map((span) => (span.sprite === '' ? { ...span, sprite } : span));
  });
}

/** Warns where a sprite without tags could as well own the tags that went to its neighbour. */
function warnOfGuess(spans: readonly Span[], owners: readonly number[], { file, tags, warnings }: Export): void {
  const lastTagged = new Map<number, number>();
  for (const [i, owner] of owners.entries()) lastTagged.set(owner, Math.max(lastTagged.get(owner) ?? 0, tags[i]!.to));
  for (const [owner, to] of lastTagged) {
    for (const step of [-1, 1]) {
      for (let other = owner + step; spans[other] && !lastTagged.has(other); other += step) {
        if (spans[other]!.length <= to) continue;
        const [taken, rival] = [owner, other].map((i) => show(spans[i]!.sprite));
        warnings.push(`${file.place}: the tags given to ${taken} might be those of ${rival}. ${EXPORT_ADVICE}`);
        return;
      }
    }
  }
}

/** Several sprites in a row, whose tags each count from their own first frame. */
function layoutBySprites(runs: readonly Run[], source: Export): Layout | 'ambiguous' | undefined {
  const { tags, chosen } = source;
  const spans = runs.map(spanOf);
  const frames = source.names.map(phraseOf);
  const titles = spans.map(({ sprite }) => ` ${sprite} `);
  const wanted = chosen === undefined ? undefined : phraseOf(chosen);
  const namesMatch = ({ phrase, from }: Tag, sprite: number): boolean =>
    phrase.includes(titles[sprite]!) || frames[spans[sprite]!.start + from]!.includes(phrase);
  const owners = findTagOwners(
    tags,
    spans.map(({ length }) => length),
    (tag, sprite) => (namesMatch(tag, sprite) ? NAME_EVIDENCE : 0) + (titles[sprite] === wanted ? CHOICE_EVIDENCE : 0),
  );
  if (!Array.isArray(owners)) return owners;
  if (!tags.every((tag, i) => namesMatch(tag, owners[i]!))) warnOfGuess(spans, owners, source);
  return { spans, tags: owners.map((owner) => spans[owner]!) };
}

/** Whether the tags can count through the whole sheet: in order, as Aseprite lists one sprite's, or not overlapping. */
function canCountThroughSheet({ names, tags }: Export): boolean {
  if (tags.some(({ to }) => to >= names.length)) return false;
  const inOrder = tags
    .slice(1)
    .every(({ from, to }, i) => from > tags[i]!.from || (from === tags[i]!.from && to < tags[i]!.to));
  const sorted = [...tags].sort((a, b) => a.from - b.from);
  return inOrder || sorted.slice(1).every(({ from }, i) => from > sorted[i]!.to);
}

function findLayout(source: Export): Layout {
  const { file, names, tags } = source;
  const byName = runsByName(names);
  const whole = {
    sprite: byName.length === 1 ? spanOf(byName[0]!).sprite : '',
    start: 0,
    from: 0,
    length: names.length,
  };
  const single = { spans: [whole], tags: tags.map(() => whole) };
  if (byName.length === 1) return single;
  const byNumber = runsByNumber(names);
  const loose = byNumber.length === names.length;
  if (tags.length === 0) return loose ? single : { spans: byNumber.map(spanOf), tags: [] };
  if (tags.length * byName.length > MAX_PAIRS) file.fail('it has too many tags and sprites to match. Split it up.');

  const warnings: string[] = [];
  const named = layoutByTagNames(withOneLayer(byName, { ...source, warnings }), source);
  const inPlace = named?.tags.every(({ start, from }) => start === from);
  if (named && (!inPlace || warnings.length > 0 || source.chosen !== undefined)) {
    source.warnings.push(...warnings);
    return named;
  }
  if (byNumber.length === 1) return single;
  const throughSheet = canCountThroughSheet(source);
  const isNamedAfter = ({ phrase, from, to }: Tag): boolean =>
    [from, to].some((frame) => phraseOf(names[frame]!).includes(phrase));
  if (named || (throughSheet && (loose || tags.every(isNamedAfter)))) return single;

  const layout = layoutBySprites(withOneLayer(byNumber, source), source);
  if (typeof layout === 'object') return layout;
  if (layout === undefined && throughSheet) return single;
  const choose =
    layout === 'ambiguous'
      ? ' If only one has tags, name it with "sprite".'
      : ' Keep the frames in the order of the export.';
  return file.fail(`it holds several sprites, and doesn't show which tag belongs to which. ${EXPORT_ADVICE}${choose}`);
}

/** Works out which frames belong to which sprite and tag. `shows` tells whether a span is of the chosen sprite. */
export function readLayout(source: Export): Layout & { shows(span: Span): boolean } {
  const layout = findLayout(source);
  const { chosen, file } = source;
  const wanted = chosen === undefined ? undefined : phraseOf(chosen).trim();
  const shows = ({ sprite }: Span): boolean => wanted === undefined || sprite === wanted;
  if (!layout.spans.some(shows)) {
    const sprites = [...new Set(layout.spans.map(({ sprite }) => sprite))];
    file.fail(`its frames' names show no sprite ${show(chosen)}. ${suggest(chosen!, sprites)}`);
  }
  return { ...layout, shows };
}
