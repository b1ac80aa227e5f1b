import { cosDegrees, sinDegrees } from '../../core/math/index.ts';
import type { Kind } from '../../core/world/index.ts';
import { mergeOptions } from '../../core/world/index.ts';
import { withOption } from '../../modules/enemy/index.ts';
import { lift } from '../../modules/platform/index.ts';
import { SIGHT_KEYS } from '../../modules/sight/index.ts';
import { booleanFromText, isRecord, numberFromText } from '../fields.ts';
import { parseJsonc } from '../jsonc.ts';
import { stopsOfLift } from '../lifts.ts';
import type { LevelObject } from '../loaded-level.ts';

const ANGLES: Readonly<Record<string, number>> = { right: 0, down: 90, left: 180, up: 270 };
const PAIR_KEYS = ['size', 'heading', 'goal', 'band'];
/** The built-in keys of kinds whose values are objects or lists. A game's own keys get their texts as they are. */
const NESTED_KEYS = ['sight', 'memory', 'melee', 'weapon', 'arrow', 'weave', 'swoop', 'bounds', 'waves'];
/** The most parts in a dotted name. */
const MOST_PARTS = 16;

const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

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

/** Editors have no type for a list either, so a nested value may come as JSON text, and a list of numbers as "1, 2". */
function nestedValueOf(key: string, value: unknown): unknown {
  if (PAIR_KEYS.includes(key)) return pairOf(value);
  if (typeof value !== 'string') return value;
  if (/^\s*[[{]/.test(value)) return parseJsonc(value, `The property "${key}"`);
  return /^[\s\d.+-]+(?:,[\s\d.+-]+)+$/.test(value) ? pairOf(value) : value;
}

/** The option that a property's name stands for, such as `['melee', 'damage']`, or undefined if it is the game's own. */
export function optionPathOf(name: string, kind: Kind, moduleKeys: readonly string[]): string[] | undefined {
  const [first, ...rest] = kind.keys.includes(name) ? [name] : name.split('.');
  const key = [...kind.keys, 'count', ...moduleKeys].find((known) => fold(known) === fold(first!));
  const sightKey = [...SIGHT_KEYS, 'every'].find((known) => fold(known) === fold(name).replace(/^sight\.?/, ''));
  if (key && rest.length === 0 && !['x', 'y', 'route'].includes(key)) return [key];
  if (sightKey && kind.keys.includes('sight')) return ['sight', sightKey];
  const isGroup = key && !['x', 'y', 'route', 'count', 'name'].includes(key) && rest.length < MOST_PARTS;
  return isGroup ? [key, ...rest.map((part) => part.trim())] : undefined;
}

/** The properties that the kind knows. Others are the game's own, and are left alone. */
function optionsOf(object: LevelObject, kind: Kind, moduleKeys: readonly string[]): Record<string, unknown> {
  let options: Record<string, unknown> = {};
  for (const [name, given] of Object.entries(object.properties)) {
    const path = optionPathOf(name, kind, moduleKeys);
    if (!path || given === null || given === '') continue;
    const key = path.at(-1)!;
    const truth = booleanFromText(given);
    // A ticked `legs` gives it the usual ones.
    if (path.join() === 'legs' && truth === false) continue;
    const plain = path.join() === 'legs' && truth ? {} : (truth ?? given);
    const takesJson =
      path.length > 1 || PAIR_KEYS.includes(key) || NESTED_KEYS.includes(key) || !kind.keys.includes(key);
    const value = path.join() === 'heading' ? headingOf(plain, object) : takesJson ? nestedValueOf(key, plain) : plain;
    options = mergeOptions(options, withOption({}, path, value)) as Record<string, unknown>;
  }
  return options;
}

/** A level's object as a scene's entity of a kind. */
export function entityOfObject(
  object: LevelObject,
  kind: Kind,
  moduleKeys: readonly string[],
): Record<string, unknown> {
  const { route, rotation } = object;
  const entity: Record<string, unknown> = { kind: kind.name };
  if (object.name !== '') entity.name = object.name;
  if (rotation !== 0) entity.heading = [cosDegrees(rotation), sinDegrees(rotation)];
  const walks = route !== undefined && (kind.keys.includes('route') || kind.keys.includes('goal'));
  if (walks && kind.keys.includes('route')) entity.route = kind === lift ? stopsOfLift(object, route) : route;
  if (walks && kind.keys.includes('loop') && object.closed) entity.loop = true;
  if (walks && !kind.keys.includes('route')) entity.goal = route.at(-1);
  const options = optionsOf(object, kind, moduleKeys);
  const [left, top, width, height] = boxOf(object);
  if ('count' in options) return { ...entity, area: [left, top, width, height], ...options };
  const drawnAsRoute = walks && object.width === 0;
  if (drawnAsRoute || width === 0 || height === 0) return { ...entity, x: object.x, y: object.y, ...options };
  return { ...entity, x: left + width / 2, y: top + height / 2, size: [width, height], ...options };
}
