import { type TiledObject, type TiledProperty, without } from './tiled-map.ts';

export type Value = string | number | boolean;

/** A property's name as the scene reader compares it, so that "Sight.Range" and "range" are one. */
export function foldKey(name: string): string {
  return name
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace(/^sight\.?(?=.)/, '');
}

export function propertiesOf({ properties = [], propertytypes = {} }: TiledObject): readonly TiledProperty[] {
  if (Array.isArray(properties)) return properties;
  const types = propertytypes as Record<string, string>;
  return Object.entries(properties ?? {}).map(([name, value]) => ({ name, type: types[name], value }));
}

/** Tiled's type for a value. One that the property already has is kept if the value fits it. */
export function typeFor(value: Value, old?: string): string {
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'string') return old === 'color' || old === 'file' ? old : 'string';
  return (old === 'int' || old === 'object') && Number.isInteger(value) ? old : 'float';
}

/** Sets one of an object's own properties, or with `undefined` removes it. */
export function withProperty(object: TiledObject, name: string, value: Value | undefined, type?: string): TiledObject {
  const before = propertiesOf(object);
  const key = foldKey(name);
  const sight = before.find(
    (property) => foldKey(property.name) === 'sight' && Object.hasOwn(Object(property.value), name),
  );
  const old =
    sight ??
    before.find((property) => property.name === name) ??
    before.find((property) => foldKey(property.name) === key);
  if (!sight && old?.value === value) return object;
  let replacement: TiledProperty[] = [];
  if (sight) replacement = [{ ...sight, value: { ...(sight.value as object), [name]: value } }];
  else if (value !== undefined) {
    const own = type ?? typeFor(value, old?.type);
    replacement = [{ ...(own === old?.type && old), name: old?.name ?? name, type: own, value }];
  }
  const properties = old
    ? before.flatMap((property) => (property === old ? replacement : [property]))
    : [...before, ...replacement];
  const bare = without(object, 'propertytypes', ...(properties.length === 0 ? ['properties'] : []));
  if (properties.length === 0) return bare;
  if (!object.properties || Array.isArray(object.properties)) return { ...bare, properties };
  // The game that loads a map from before Tiled 1.2 expects properties by name.
  const byName = (key: 'value' | 'type'): Record<string, unknown> =>
    Object.fromEntries(properties.map((property) => [property.name, property[key]]));
  return { ...bare, properties: byName('value'), propertytypes: byName('type') };
}

/** What a person means by the text in a field. */
export function valueOfText(text: string): Value | undefined {
  const trimmed = text.trim();
  if (trimmed === '') return undefined;
  if (trimmed === 'true' || trimmed === 'false') return trimmed === 'true';
  return /^[-+]?(?:\d+\.?\d*|\.\d+)$/.test(trimmed) && Number.isFinite(Number(trimmed)) ? Number(trimmed) : text;
}
