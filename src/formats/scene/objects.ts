import { cosDegrees, sinDegrees } from '../../core/math/index.ts';
import type { Kind } from '../../core/world/index.ts';
import { SIGHT_KEYS } from '../../modules/sight/index.ts';
import { director, spawner } from '../../modules/spawners/index.ts';
import { booleanFromText, isRecord, numberFromText } from '../fields.ts';
import type { LevelObject } from '../loaded-level.ts';

const ANGLES: Readonly<Record<string, number>> = { right: 0, down: 90, left: 180, up: 270 };
const PAIR_KEYS = ['size', 'heading', 'goal', 'band'];

const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** The kind of this name in any letter case, the exact one first. */
export function kindNamed(name: string, kinds: readonly Kind[]): Kind | undefined {
  return (
    kinds.find((kind) => kind.name === name) ??
    kinds.find((kind) => kind.name.toLowerCase() === name.trim().toLowerCase())
  );
}

/** Editors have no type for a pair, so one comes as a list, a point, a reference to an object, or text such as "80, 140". */
function pairOf(value: unknown): unknown {
  if (isRecord(value) && 'x' in value) return [value.x, value.y];
  return typeof value === 'string' ? value.match(/[^\s,;x×[\]()]+/g) : value;
}

function headingOf(value: unknown, object: LevelObject): unknown {
  const degrees =
    typeof value === 'string' && Object.hasOwn(ANGLES, fold(value)) ? ANGLES[fold(value)] : numberFromText(value);
  if (typeof degrees === 'number') return [cosDegrees(degrees), sinDegrees(degrees)];
  return isRecord(value) && 'id' in value ? [Number(value.x) - object.x, Number(value.y) - object.y] : pairOf(value);
}

/** The box round an object, however it is turned or drawn. */
function boxOf({ x, y, width, height, rotation, shape, route }: LevelObject): [number, number, number, number] {
  if (route && (shape === 'polygon' || shape === 'polyline')) {
    const extreme = (pick: (a: number, b: number) => number, axis: 0 | 1): number =>
      route.reduce((most, point) => pick(most, point[axis]), route[0]![axis]);
    const [left, top] = [extreme(Math.min, 0), extreme(Math.min, 1)];
    return [left, top, extreme(Math.max, 0) - left, extreme(Math.max, 1) - top];
  }
  const [cos, sin] = [Math.abs(cosDegrees(rotation)), Math.abs(sinDegrees(rotation))];
  const [across, down] = [width * cos + height * sin, width * sin + height * cos];
  return [x - across / 2, y - down / 2, across, down];
}

/** The properties that the kind knows. Others are the game's own, and are left alone. */
function optionsOf(object: LevelObject, kind: Kind): Record<string, unknown> {
  const options: Record<string, unknown> = {};
  const sight: Record<string, unknown> = {};
  for (const [name, given] of Object.entries(object.properties)) {
    if (given === null || given === '') continue;
    const value = booleanFromText(given) ?? given;
    const key = [...kind.keys, 'count'].find((known) => fold(known) === fold(name));
    const sightKey = [...SIGHT_KEYS, 'every'].find((known) => fold(known) === fold(name).replace(/^sight\.?/, ''));
    if (key === 'sight' && isRecord(value)) Object.assign(sight, value);
    else if (key === 'heading') options.heading = headingOf(value, object);
    else if (key && !['x', 'y', 'route'].includes(key)) options[key] = PAIR_KEYS.includes(key) ? pairOf(value) : value;
    else if (sightKey && kind.keys.includes('sight')) sight[sightKey] = value;
  }
  return Object.keys(sight).length > 0 ? { ...options, sight } : options;
}

/** Many maps have a `Spawner` of their own, so the built-in one counts only by the class `foecraft:spawner`. */
function kindOfObject({ className, name }: LevelObject, kinds: readonly Kind[]): Kind | undefined {
  const prefixed: readonly Kind[] = [spawner, director];
  const bare = kinds.filter((kind) => !prefixed.includes(kind));
  const own = prefixed.find((kind) => kinds.includes(kind) && className === `foecraft:${kind.name}`);
  return own ?? kindNamed(className, bare) ?? kindNamed(name, bare);
}

/** A level's object as a scene's entity, if its class or else its name is a kind. */
export function entityOfObject(object: LevelObject, kinds: readonly Kind[]): Record<string, unknown> | undefined {
  const kind = kindOfObject(object, kinds);
  if (!kind) return undefined;
  const { route, rotation } = object;
  const entity: Record<string, unknown> = { kind: kind.name };
  if (object.name !== '') entity.name = object.name;
  if (rotation !== 0) entity.heading = [cosDegrees(rotation), sinDegrees(rotation)];
  const walks = route !== undefined && (kind.keys.includes('route') || kind.keys.includes('goal'));
  if (walks && kind.keys.includes('route')) entity.route = route;
  if (walks && kind.keys.includes('loop') && object.closed) entity.loop = true;
  if (walks && !kind.keys.includes('route')) entity.goal = route.at(-1);
  const options = optionsOf(object, kind);
  const [left, top, width, height] = boxOf(object);
  if ('count' in options) return { ...entity, area: [left, top, width, height], ...options };
  const drawnAsRoute = walks && object.width === 0;
  if (drawnAsRoute || width === 0 || height === 0) return { ...entity, x: object.x, y: object.y, ...options };
  return { ...entity, x: left + width / 2, y: top + height / 2, size: [width, height], ...options };
}
