import { checkKeys, FoecraftError, show } from '../../core/math/index.ts';
import { isRecord, numberFromText } from '../fields.ts';
import { type JsonPath, lineOf, membersOf, withoutComments } from '../jsonc.ts';
import { parseJson, positionIn } from '../text.ts';

/** The newest format of scenes and files of kinds. */
export const FORMAT = 1;

/** The keys of a scene. A file of kinds is a scene that has only some of them. */
export const SCENE_KEYS = [
  'format',
  'level',
  'seed',
  'tickRate',
  'gravity',
  'levelOfDetail',
  'kinds',
  'entities',
  '$schema',
];

export const MOST_KINDS = 1000;
/** The most values in all of a file's kinds, counting what each inherits from others in the file. */
export const MOST_VALUES = 200_000;
/** The most characters in a name or any other text of a kind. */
const LONGEST_TEXT = 1000;
const MOST_DEPTH = 64;
const MOST_CHARACTERS = 16 << 20;

/** Enemies as data, as a file gives them. They are checked when they become kinds. It is plain JSON. */
export interface KindsSource {
  /** The URL or path of the file. */
  readonly file: string;
  /** Each kind's definition, by its name. */
  readonly definitions: Readonly<Record<string, unknown>>;
  /** The file's text without its comments, for the lines in error messages. */
  readonly text?: string;
}

/** A refusal of the value at a path in one kind's definition. */
export class Fault extends FoecraftError {
  readonly path: JsonPath;

  constructor(path: JsonPath, message: string) {
    super(message);
    this.path = path;
  }
}

/** An error that names the file, line, kind and key. */
export function refusal({ file, text }: KindsSource, kind: string, path: JsonPath, message: string): FoecraftError {
  const line = text === undefined ? '' : `, ${lineOf(text, ['kinds', kind, ...path])}`;
  const key = path.map((part, i) => (typeof part === 'number' ? `[${part}]` : i > 0 ? `.${part}` : part)).join('');
  return new FoecraftError(`${file}${line}, kind ${show(kind)}${key && `, "${key.slice(0, 200)}"`}: ${message}`);
}

/** Counts a definition's values, and throws a Fault at the first that is past a limit or is no JSON. */
export function countValues(value: unknown, room: number, path: (string | number)[] = []): number {
  const refuse = (message: string): never => {
    throw new Fault(path.slice(0, 8), message);
  };
  if (room < 1) refuse(`The kinds hold over ${MOST_VALUES} values, counting inherited ones. Use fewer.`);
  if (path.length > MOST_DEPTH) refuse(`It nests more than ${MOST_DEPTH} deep. Flatten it.`);
  if ([value, path.at(-1)].some((text) => typeof text === 'string' && text.length > LONGEST_TEXT))
    refuse(`A text may have ${LONGEST_TEXT} characters. Shorten it.`);
  if (typeof value === 'function')
    refuse('JSON holds no function. Give it a name in "actions", and write that name here.');
  if (typeof value !== 'object' || value === null) return 1;
  let count = 1;
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(key);
    count += countValues(inner, room - count, path);
    path.pop();
  }
  return count;
}

export function checkFormat(format: unknown): void {
  if (typeof format === 'number' && format > FORMAT) {
    throw new FoecraftError(`It has format ${format}, but this release reads up to ${FORMAT}. Update Foecraft.`);
  }
  if (format !== FORMAT) throw new FoecraftError(`"format" must be ${FORMAT}, but is ${show(format)}.`);
}

/** A parser keeps the last of two equal keys, which would drop a kind or a state in silence. */
function refuseRepeatedKeys(text: string, file: string): void {
  const seen: Set<string | number>[] = [];
  for (const [path, offset] of membersOf(text)) {
    seen.length = path.length;
    seen[path.length - 1] ??= new Set();
    const [keys, key] = [seen.at(-1)!, path.at(-1)!];
    if (path[0] !== 'kinds' || typeof key === 'number') continue;
    if (keys.has(key)) {
      const kind = path.length > 2 ? `, kind ${show(path[1])}` : '';
      throw new FoecraftError(`${file}, ${positionIn(text, offset)}${kind}: ${show(key)} is given twice. Keep one.`);
    }
    keys.add(key);
  }
}

/** The value of a document's `kinds` as a source. `text` is the document without its comments. */
export function sourceOf(definitions: unknown, file: string, text?: string): KindsSource {
  if (!isRecord(definitions)) {
    const example = '{ "goblin": { "extends": "guard", "health": 30 } }';
    throw new FoecraftError(`${file}: "kinds" must be an object such as ${example}, but is ${show(definitions)}.`);
  }
  const { length } = Object.keys(definitions);
  if (length > MOST_KINDS)
    throw new FoecraftError(`${file} has ${length} kinds, but a file holds up to ${MOST_KINDS}.`);
  if (text !== undefined) refuseRepeatedKeys(text, file);
  return { file, definitions, text };
}

/** Reads a file of kinds, or the kinds of a scene, from its text or from parsed JSON. */
export function readSource(given: unknown, file: string): KindsSource {
  if (typeof given === 'string' && given.length > MOST_CHARACTERS)
    throw new FoecraftError(
      `${file} is over the limit of ${MOST_CHARACTERS >> 20} MiB for a file of kinds. Split it up.`,
    );
  const text = typeof given === 'string' ? withoutComments(given.replace(/^\ufeff/, ''), file) : undefined;
  const json = text === undefined ? given : parseJson(text, file, true);
  if (!isRecord(json) || json.kinds === undefined) {
    throw new FoecraftError(`${file} has no "kinds". Write it as { "kinds": { "goblin": { "extends": "guard" } } }.`);
  }
  try {
    checkFormat(numberFromText(json.format ?? FORMAT));
    checkKeys('It', json, SCENE_KEYS);
  } catch (error) {
    throw new FoecraftError(`${file}: ${(error as Error).message}`);
  }
  return sourceOf(json.kinds, file, text);
}
