import { FoecraftError } from '../../core/math/index.ts';
import { booleanFromText, Fields, isRecord, numberFromText } from '../fields.ts';
import type { Properties, PropertyValue } from '../loaded-level.ts';
import type { References } from '../routes.ts';
import { MAX_NESTING } from '../text.ts';

function plainValue(
  value: unknown,
  type: unknown,
  place: string,
  references: References,
  depth: number,
): PropertyValue {
  // A document in memory has been through no parser, and may even contain itself.
  if (depth > MAX_NESTING) throw new FoecraftError(`${place} nests more than ${MAX_NESTING} deep. Flatten it.`);
  const inner = (item: unknown, itemType?: unknown): PropertyValue =>
    plainValue(item, itemType, place, references, depth + 1);
  if (Array.isArray(value)) {
    return value.map((item) => (isRecord(item) && 'value' in item ? inner(item.value, item.type) : inner(item)));
  }
  if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, inner(item)]));
  if (value === undefined || value === null) return null;
  const fields = new Fields({ value }, place);
  if (type === 'object') return fields.integer('value') === 0 ? null : references.to(fields.integer('value'));
  if (type === 'bool') return booleanFromText(value) ?? fields.flag('value', false);
  if (type !== 'int' && type !== 'float') return value as PropertyValue;
  const number = numberFromText(value);
  return Number.isFinite(number) ? (number as number) : fields.expected('value', 'a finite number');
}

/** Reads the `properties` of anything in a map as plain values. */
export function readProperties(owner: Fields, references: References): Properties {
  const { properties, propertytypes } = owner.values;
  if (!owner.has('properties')) return {};
  // Before Tiled 1.2 they were an object, with their types in another.
  const list = isRecord(properties)
    ? Object.entries(properties).map(([name, value]) => {
        const type = isRecord(propertytypes) ? propertytypes[name] : undefined;
        return { name, value, type };
      })
    : properties;
  return Object.fromEntries(
    new Fields({ properties: list }, owner.place)
      .children('properties', 'property', 'name')
      .map((item) => [item.text('name'), plainValue(item.values.value, item.values.type, item.place, references, 0)]),
  );
}
