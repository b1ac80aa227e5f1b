import { show, suggest } from '../core/math/index.ts';
import { isRecord } from './fields.ts';
import type { LevelObject, ObjectReference, PropertyValue } from './loaded-level.ts';
import type { Reading } from './reading.ts';
import { foldName } from './solid-names.ts';

type Route = NonNullable<LevelObject['route']>;

/** The references that properties hold. They are filled in once every object is known. */
export class References {
  /** The ids that were referred to, but that no object has. */
  readonly dangling = new Set<number | string>();
  readonly #byId = new Map<number | string, { id: number | string; name: string; x: number; y: number }>();
  readonly #known: ReadonlySet<unknown>;

  /** Takes the id of each of the level's objects. */
  constructor(ids: Iterable<unknown>) {
    this.#known = new Set(ids);
  }

  /** A reference to the object with this id, or null if the level has none. */
  to(id: number | string): ObjectReference | null {
    if (!this.#known.has(id)) {
      this.dangling.add(id);
      return null;
    }
    if (!this.#byId.has(id)) this.#byId.set(id, { id, name: '', x: 0, y: 0 });
    return this.#byId.get(id)!;
  }

  fill(objects: readonly LevelObject[]): void {
    for (const { id, name, x, y } of objects) Object.assign(this.#byId.get(id) ?? {}, { name, x, y });
  }
}

/** The route through a list of points or references, if that is what `value` is. */
export function routeThrough(value: PropertyValue | undefined): Route | undefined {
  const items: unknown[] = Array.isArray(value) ? value.filter((item) => item !== null) : [];
  const points = items.flatMap((item): [number, number][] =>
    isRecord(item) && typeof item.x === 'number' && typeof item.y === 'number' ? [[item.x, item.y]] : [],
  );
  return points.length > 0 && points.length === items.length ? points : undefined;
}

/**
 * Gives each object with a `route` property the points of what that refers to, by reference, name or id. `propertyOf`
 * names another property to go by, or none.
 */
export function linkRoutes(
  objects: readonly LevelObject[],
  reading: Reading,
  propertyOf: (object: LevelObject) => string | undefined = () => 'route',
): LevelObject[] {
  const byId = new Map(objects.map((object) => [foldName(object.id), object]));
  const byName = new Map<string, LevelObject>();
  for (const object of objects) {
    // A guard and its path often share a name.
    const name = foldName(object.name);
    if (!byName.has(name) || (object.route && !byName.get(name)!.route)) byName.set(name, object);
  }
  const paths = objects.filter(({ route, name }) => route && name).slice(0, 24);
  return objects.map((object): LevelObject => {
    const property = propertyOf(object);
    const value = Object.entries(object.properties).find(([key]) => foldName(key) === property)?.[1] ?? '';
    if (value === '' || (Array.isArray(value) && value.length === 0)) return object;
    const listed = routeThrough(value);
    // An LDtk entity has made its route from this list already, with its start and its loop.
    if (listed && object.route && object.shape === 'rectangle') return object;
    if (listed) return { ...object, route: listed, closed: false };
    const named = typeof value === 'string' ? byName.get(foldName(value)) : undefined;
    const id = isRecord(value) ? value.id : value;
    const target = named ?? (typeof id === 'string' || typeof id === 'number' ? byId.get(foldName(id)) : undefined);
    if (target?.route) return { ...object, route: target.route, closed: target.closed };
    const single = routeThrough([target && target !== object ? { x: target.x, y: target.y } : value]);
    if (single) return { ...object, route: single, closed: false };
    const names = paths.map(({ name }) => name);
    const mend = typeof value === 'string' && names.length > 0 ? suggest(value, names) : 'Point it at a polyline.';
    reading.warn(
      `${object.place}: its "${property}" is ${show(value)}, which is no other object of this level. ${mend}`,
    );
    return object;
  });
}
