import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { applyEdits, findNodeAtLocation, type JSONPath, parseTree } from 'jsonc-parser';
import { FoecraftError } from '../../core/math/index.ts';
import type { TunedOption } from '../../debugger/index.ts';
import { isRecord } from '../../formats/fields.ts';
import { parseJsonc } from '../../formats/jsonc.ts';
import { decodeText } from '../../formats/text.ts';
import { optionAt } from '../../modules/enemy/index.ts';
import { writeFileAtomically } from '../../node/write-file.ts';

/** The JSON files that may hold a project's kinds. */
export interface KindFiles {
  /** The scene, unless the project is a level. */
  readonly scene?: string;
  /** The file that the scene's `kinds` names. */
  readonly linked?: string;
  /** The file of `--game`, if it is one of kinds. */
  readonly game?: string;
}

const MOST_OPTIONS = 2000;

/** A JSON file that is changed in place, so that its comments and layout stay. */
class Document {
  readonly path: string;
  readonly #original: string;
  #text: string;

  constructor(path: string, text: string) {
    this.path = path;
    this.#original = this.#text = text;
  }

  get json(): Record<string, unknown> {
    return Object(parseJsonc(this.#text, this.path));
  }

  /** Sets a value, and makes the objects on the way to it. */
  set(path: JSONPath, value: unknown): void {
    const root = parseTree(this.#text, [], { allowTrailingComma: true })!;
    const parent = findNodeAtLocation(root, path.slice(0, -1));
    const key = path.at(-1)!;
    if (parent?.type !== 'object') {
      this.set(path.slice(0, -1), { [key]: value });
      return;
    }
    const existing = findNodeAtLocation(root, path);
    const [first, last] = [parent.children![0], parent.children!.at(-1)];
    const member = `${JSON.stringify(key)}: ${JSON.stringify(value, null, 1).replace(/\n */g, ' ')}`;
    // The library's own `modify` would lay out the neighbouring lines anew.
    const lineStart = first && /\r?\n[ \t]*$/.exec(this.#text.slice(parent.offset, first.offset))?.[0];
    const edit = existing
      ? { ...existing, content: JSON.stringify(value) }
      : lineStart
        ? { offset: parent.offset + 1, length: 0, content: `${lineStart}${member},` }
        : {
            offset: last ? last.offset + last.length : parent.offset + 1,
            length: 0,
            content: last ? `, ${member}` : ` ${member} `,
          };
    this.#text = applyEdits(this.#text, [edit]);
  }

  /** Sets an option wherever the object at `path` gives it, by any of its names, and tells whether it gives it. */
  replace(path: JSONPath, options: unknown, { key, shorthands, value }: TunedOption): boolean {
    const given = [key, ...shorthands]
      .map((name) => name.split('.'))
      .filter((at) => optionAt(options, at) !== undefined);
    for (const at of given) this.set([...path, ...at], value);
    return given.length > 0;
  }

  async write(): Promise<string[]> {
    if (this.#text === this.#original) return [];
    parseJsonc(this.#text, this.path);
    await writeFileAtomically(this.path, this.#text);
    return [basename(this.path)];
  }
}

function checkTuned(tuned: unknown): readonly TunedOption[] {
  const isKey = (key: unknown): boolean => typeof key === 'string' && key !== '' && key.length < 200;
  const isOption = (it: unknown): boolean =>
    isRecord(it) &&
    Number.isFinite(it.value) &&
    Array.isArray(it.shorthands) &&
    [it.kind, it.key, ...it.shorthands].every(isKey);
  if (Array.isArray(tuned) && tuned.length <= MOST_OPTIONS && tuned.every(isOption)) return tuned;
  throw new FoecraftError('Only a list of tuned options can be saved.');
}

async function open(path: string | undefined): Promise<Document | undefined> {
  return path === undefined ? undefined : new Document(path, decodeText(await readFile(path), path));
}

/**
 * Writes tuned options into the file that defines their kind, or else adds a kind that extends its namesake. Tuning
 * covers every entity of a kind, so those of the scene that give the option themselves get it too. Returns a sentence.
 */
export async function saveTuning(files: KindFiles, tuned: unknown): Promise<string> {
  const options = checkTuned(tuned);
  const [scene, linked, game] = await Promise.all([files.scene, files.linked, files.game].map(open));
  const homes = [linked ?? scene, game].flatMap((document) => document ?? []);
  if (homes.length === 0)
    throw new FoecraftError('There is no file for kinds. Play a scene, or give --game a .json file.');
  const entities = new Set<number>();
  for (const option of options) {
    const place = ['kinds', option.kind];
    const home = homes.find(({ json }) => optionAt(json, place)) ?? homes[0]!;
    if (!optionAt(home.json, place)) home.set(place, { extends: option.kind });
    if (!home.replace(place, optionAt(home.json, place), option))
      home.set([...place, ...option.key.split('.')], option.value);
    const listed = scene?.json.entities;
    for (const [index, entity] of Array.isArray(listed) ? listed.entries() : []) {
      const ofKind = String(entity?.kind).trim().toLowerCase() === option.kind.toLowerCase();
      if (ofKind && scene!.replace(['entities', index], entity, option)) entities.add(index);
    }
  }
  const written = (await Promise.all([scene, linked, game].map((document) => document?.write() ?? []))).flat();
  const also = entities.size > 0 ? `, also for the ${entities.size} of its entities with a value of their own` : '';
  return written.length > 0 ? `Saved to ${written.join(' and ')}${also}.` : 'The file has these values already.';
}
