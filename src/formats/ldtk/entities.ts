import type { Point } from '../../core/math/index.ts';
import { booleanFromText, Fields, isRecord, numberFromText } from '../fields.ts';
import type { LevelObject, Properties, PropertyValue } from '../loaded-level.ts';
import { type References, routeThrough } from '../routes.ts';
import { foldName } from '../solid-names.ts';
import type { LdtkLayer } from './project.ts';

type Cells = Pick<LdtkLayer, 'size' | 'offsetX' | 'offsetY'>;

function fieldValue(value: unknown, field: Fields, cells: Cells, references: References): PropertyValue {
  if (Array.isArray(value)) return value.map((item) => fieldValue(item, field, cells, references));
  const type = field.text('__type', '');
  if (isRecord(value)) {
    const fields = new Fields(value, field.place);
    if (fields.has('entityIid')) return references.to(fields.text('entityIid'));
    if (!/^(?:Array<)?Point>?$/.test(type)) return value as Properties;
    const { size, offsetX, offsetY } = cells;
    return { x: offsetX + (fields.number('cx') + 0.5) * size, y: offsetY + (fields.number('cy') + 0.5) * size };
  }
  if (value === null) return null;
  if (/^(?:Array<)?Bool>?$/.test(type)) return booleanFromText(value) ?? field.expected('__value', 'true or false');
  if (!/^(?:Array<)?(?:Int|Float)>?$/.test(type)) return value as PropertyValue;
  const number = numberFromText(value);
  return Number.isFinite(number) ? (number as number) : field.expected('__value', 'a finite number');
}

/** Reads the fields that are set on an entity or a level. A point becomes the centre of its cell. */
export function readFields(owner: Fields, cells: Cells, references: References): Properties {
  const fields = owner.children('fieldInstances', 'field', '__identifier').filter((field) => field.has('__value'));
  return Object.fromEntries(
    fields.map((field) => [field.text('__identifier'), fieldValue(field.values.__value, field, cells, references)]),
  );
}

/**
 * An entity's list of points: the one that is named like a route, or else the first. Where LDtk shows it as a path,
 * it draws the line from the entity, at `start`, and a loop back to it.
 */
function readRoute(
  entity: Fields,
  definition: Fields | undefined,
  properties: Properties,
  start: Point,
): Partial<LevelObject> {
  const names = entity
    .children('fieldInstances', 'field', '__identifier')
    .filter((field) => field.text('__type', '') === 'Array<Point>')
    .map((field) => field.text('__identifier'))
    .filter((name) => routeThrough(properties[name]));
  const name =
    names.find((candidate) => foldName(candidate) === 'route') ??
    names.find((candidate) => /route|patrol|path/i.test(candidate)) ??
    names[0];
  if (name === undefined) return {};
  const mode = definition?.children('fieldDefs', 'field', 'identifier').find(({ values }) => values.identifier === name)
    ?.values.editorDisplayMode;
  const points = routeThrough(properties[name])!;
  const closed = mode === 'PointPathLoop';
  const [x, y] = points[0]!;
  const addStart = (closed || mode === 'PointPath') && (x !== start.x || y !== start.y);
  return { route: addStart ? [[start.x, start.y], ...points] : points, closed };
}

/** Reads an entity. Before LDtk 1.0 they had no iid, and then `index` stands in. */
export function readEntity(
  entity: Fields,
  index: number,
  layer: LdtkLayer,
  known: ReadonlyMap<number, Fields>,
  references: References,
): LevelObject {
  // Old versions kept the size and pivot only in the definition.
  const definition = known.get(entity.integer('defUid', 0));
  const side = (key: string): number => entity.number(key, definition?.number(key, layer.size) ?? layer.size, 0);
  const [width, height] = [side('width'), side('height')];
  const [pivotX, pivotY] = entity.pair('__pivot', [
    definition?.number('pivotX', 0) ?? 0,
    definition?.number('pivotY', 0) ?? 0,
  ]);
  const [x, y] = entity.pair('px');
  const centre = { x: layer.offsetX + x + (0.5 - pivotX) * width, y: layer.offsetY + y + (0.5 - pivotY) * height };
  const properties = readFields(entity, layer, references);
  const name = Object.entries(properties).find(([key]) => foldName(key) === 'name')?.[1];
  return {
    id: entity.has('iid') ? entity.text('iid') : index + 1,
    name: typeof name === 'string' ? name : '',
    className: entity.text('__identifier'),
    layer: layer.name,
    shape: 'rectangle',
    ...centre,
    width,
    height,
    rotation: 0,
    properties,
    closed: false,
    ...readRoute(entity, definition, properties, centre),
    place: `${entity.place} at ${x}, ${y}`,
  };
}
