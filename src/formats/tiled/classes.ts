import { FoecraftError } from '../../core/math/index.ts';
import { Fields, isRecord } from '../fields.ts';
import type { Properties, PropertyValue } from '../loaded-level.ts';
import type { Reading } from '../reading.ts';
import { References } from '../routes.ts';
import { wordsOf } from '../solid-names.ts';
import { MAX_NESTING, parseJson } from '../text.ts';
import { readProperties } from './properties.ts';

/** Classes multiply their members, so the size of the files doesn't bound them. */
const MAX_DEFAULTS = 4_000_000;

const OWN_PROPERTIES = new WeakMap<Properties, Properties>();

/** Properties as the map's own files give them, without the defaults of any class. */
export function withoutClassDefaults(properties: Properties): Properties {
  return OWN_PROPERTIES.get(properties) ?? properties;
}

/** The class of an object or a tile. Tiled 1.9 alone called it "class". */
export function classOf(fields: Fields | undefined): string {
  return fields ? fields.text('type', '') || fields.text('class', '') : '';
}

/** Lays `own` over `defaults`. The value of a class holds only the members that differ, at any depth. */
function merge(defaults: Properties, own: Properties): Properties {
  const merged = Object.entries(own).map(([name, value]): [string, PropertyValue] => {
    const under = Object.hasOwn(defaults, name) ? defaults[name] : undefined;
    return [name, isRecord(under) && isRecord(value) ? merge(under as Properties, value as Properties) : value];
  });
  return { ...defaults, ...Object.fromEntries(merged) };
}

/** Kinds and solid names match in any letter case, so a class that has no exact match does too. */
const looseName = (name: string): string => wordsOf(name).join(' ');

/** The custom classes of a Tiled project. Maps leave out every value that equals its class's default. */
export class Classes {
  readonly #types: ReadonlyMap<string, Fields>;
  readonly #defaults = new Map<string, Properties>();
  readonly #byLooseName = new Map<string, Properties>();
  #given = 0;

  constructor(types: readonly Fields[] = []) {
    const classes = types.filter((type) => looseName(type.text('type', '')) === 'class' && type.text('name') !== '');
    this.#types = new Map(classes.map((type) => [type.text('name'), type]));
    for (const name of this.#types.keys()) this.#byLooseName.set(looseName(name), this.#read(name, 0));
    this.#byLooseName.delete('');
  }

  /** Adds the defaults of a class to properties that were read from `owners`, and those of each class-typed value. */
  complete(properties: Properties, className: string, owners: readonly (Fields | undefined)[]): Properties {
    if (this.#types.size === 0) return properties;
    const defaults = {
      ...this.#defaultsOfValues(
        owners.flatMap((owner) => owner?.values.properties ?? []),
        0,
      ),
      ...(this.#defaults.get(className) ?? this.#byLooseName.get(looseName(className))),
    };
    this.#given += Object.keys(defaults).length;
    if (this.#given > MAX_DEFAULTS)
      owners.at(-1)!.fail(`classes give the map over ${MAX_DEFAULTS} values. Split it up.`);
    const whole = merge(defaults, properties);
    OWN_PROPERTIES.set(whole, properties);
    return whole;
  }

  /** The defaults of each class-typed item in a list of properties or members, by the item's name. */
  #defaultsOfValues(items: readonly unknown[], depth: number): Properties {
    const typed = items.filter(isRecord).filter(({ type }) => type === 'class');
    // Maps spell the key in lower case, and projects in camel case.
    return Object.fromEntries(
      typed.map((item) => [item.name, this.#read(String(item.propertytype ?? item.propertyType), depth + 1)]),
    );
  }

  #read(name: string, depth: number): Properties {
    const type = this.#types.get(name);
    if (!type) return {};
    if (!this.#defaults.has(name)) {
      if (depth > MAX_NESTING) type.fail('it contains itself, or nests too deeply. Correct it in Tiled.');
      const members = type.list('members');
      const own = readProperties(new Fields({ properties: members }, type.place), new References([]));
      this.#defaults.set(name, merge(this.#defaultsOfValues(members, depth), own));
    }
    return this.#defaults.get(name)!;
  }
}

async function readProject(reading: Reading, url: string): Promise<Classes> {
  const json = parseJson(await reading.text(url, reading.url), url);
  // The Custom Types Editor exports the list alone.
  const project = new Fields(Array.isArray(json) ? { propertyTypes: json } : json, url);
  if (!project.has('propertyTypes') && !project.has('folders')) {
    project.fail('this is not a Tiled project. Give "project" (--project) the path of a .tiled-project file.');
  }
  return new Classes(project.children('propertyTypes', 'type', 'name'));
}

/** Reads the project that the options name, or else the one that lies nearest to a map on disk. */
export async function readClasses(reading: Reading): Promise<Classes> {
  const { project, fetch } = reading.options;
  if (project === false) return new Classes();
  if (project !== undefined) return readProject(reading, reading.resolve(reading.url, project));
  const [nearest, other] = fetch?.findProjects?.(reading.url) ?? [];
  if (nearest === undefined) return new Classes();
  const url = reading.resolve(reading.url, nearest);
  if (other !== undefined) {
    reading.warn(`${url} gives the classes' defaults, but ${other} could too. Choose with "project" (--project).`);
  }
  try {
    return await readProject(reading, url);
  } catch (error) {
    if (!(error instanceof FoecraftError)) throw error;
    // Nobody asked for this file, so it must not keep the map from opening.
    reading.files.delete(url);
    reading.warn(`${error.message} Until then, the map lacks the default values of its classes.`);
    return new Classes();
  }
}
