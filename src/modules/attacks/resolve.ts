import type { StatusEffect } from '../../core/bodies/index.ts';
import { PHYSICAL } from '../../core/bodies/index.ts';
import { checkValue } from '../../core/ecs/index.ts';
import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkKeys,
  checkNumber,
  F32_MAX,
  FoecraftError,
  hashText,
  show,
  suggest,
} from '../../core/math/index.ts';
import { checkBlow } from '../damage/index.ts';
import type { AttackDefinition, AttackShape, BurstDefinition, ProjectileDefinition } from './definition.ts';

// Checks definitions and fills in their defaults.

export const MOST_ATTACKS = 32;
const DEEPEST_BURST = 3;
/** The most projectiles that one volley may come to, with all of their bursts. */
const MOST_PROJECTILES = 4096;
const HOUR = 3600;
const FAR = 1e6;

/** What a hit does besides its damage. */
export interface HitEffects {
  /** The attack's name. */
  readonly name: string;
  readonly type: string;
  readonly knockback: number;
  readonly status: StatusEffect | undefined;
}

export interface Pattern {
  readonly count: number;
  readonly arc: number;
  readonly spread: number;
  readonly damage: number;
  readonly projectile: ProjectileType;
}

export interface ProjectileType extends Readonly<Required<Omit<ProjectileDefinition, 'burst'>>>, HitEffects {
  readonly burst: Pattern | undefined;
  /** Whether it only flies straight and does damage, as a Weapon's arrow does. */
  readonly plain: boolean;
  /** What `readProjectileType` makes it from, and the hash of that. */
  readonly text: string;
  readonly id: number;
}

type Defaulted = Exclude<keyof AttackDefinition, keyof Pattern | keyof HitEffects>;

/** An attack with every default filled in. A `width` of 0 stands for the attacker's own. */
export interface ResolvedAttack extends Readonly<Required<Pick<AttackDefinition, Defaulted>>>, Pattern, HitEffects {
  /** Its place among its owner's attacks, which are sorted by name. */
  readonly index: number;
  readonly harmless: boolean;
}

/** Few enough bits that engines don't box it. */
export const idOf = (text: string): number => hashText(text) & 0x3fffffff;

const TIMING = ['windUp', 'recovery', 'cooldown', 'interval', 'next', 'button', 'weight', 'pace', 'invulnerable'];
const AIMING = ['shape', 'range', 'minRange', 'maxRange', 'aim', 'lockTime', 'lead'];
const HARM = ['damage', 'type', 'knockback', 'status', 'friendlyFire', 'selfDestruct'];
const PATTERN = ['count', 'arc', 'spread', 'projectile'];
const SHAPES: Readonly<Record<AttackShape, { keys: string[]; range: number; width?: number; active?: number }>> = {
  arc: { keys: ['active', 'turnRate', 'arc'], range: 24 },
  box: { keys: ['active', 'turnRate', 'width'], range: 32, width: 16 },
  circle: { keys: ['active', 'radius'], range: 0 },
  beam: { keys: ['active', 'turnRate', 'width'], range: 160, width: 6, active: 0.5 },
  dash: { keys: ['active', 'width', 'wallStun'], range: 96, active: 0.4 },
  projectiles: { keys: [...PATTERN, 'turnRate', 'volleys', 'spin'], range: 160 },
};
const SHAPE_NAMES = Object.keys(SHAPES) as AttackShape[];
const FLIGHT = ['acceleration', 'pierce', 'bounce', 'homing', 'lob', 'gravity', 'blast', 'burst'] as const;

/** Reads the keys of one definition, with errors that name it. */
function readerOf<T extends object>(what: string, given: T) {
  type Key = keyof T & string;
  return {
    number: (key: Key, fallback: number, max: number, min = 0): number =>
      checkNumber(`${what}: "${key}"`, given[key] ?? fallback, min, max),
    whole: (key: Key, fallback: number, max: number, min = 0): number =>
      checkInteger(`${what}: "${key}"`, given[key] ?? fallback, min, max),
    flag: (key: Key): boolean => checkBoolean(`${what}: "${key}"`, given[key] ?? false),
    text: (key: Key, fallback: string): string =>
      checkValue(`${what}: "${key}"`, 'text', given[key] ?? fallback) as string,
  };
}

function effectsOf(what: string, name: string, given: AttackDefinition): HitEffects {
  const {
    type = PHYSICAL,
    knockback = 0,
    status,
  } = checkBlow(what, { type: given.type, knockback: given.knockback, status: given.status });
  // JSON has no Infinity.
  if (status) checkNumber(`${what}'s status's "seconds"`, status.seconds);
  return { name, type, knockback, status };
}

function projectileOf(
  what: string,
  given: ProjectileDefinition,
  effects: HitEffects,
  damage: number,
  depth: number,
): ProjectileType {
  checkKeys(what, given, ['kind', 'speed', 'radius', 'range', 'linger', ...FLIGHT]);
  const { number, whole, text } = readerOf(what, given);
  const [lob, gravity] = [number('lob', 0, HOUR), number('gravity', 0, FAR)];
  const { burst } = given;
  if (burst !== undefined) {
    checkKeys(`${what}: "burst"`, burst, [...PATTERN, 'damage']);
    if (depth === DEEPEST_BURST)
      throw new FoecraftError(`${what} has a fourth "burst". Nest at most ${DEEPEST_BURST}.`);
  }
  const broken = burst && patternOf(`${what}: "burst"`, { damage, ...burst }, effects, 360, depth + 1);
  const source = JSON.stringify({ projectile: given, damage, ...effects });
  return {
    ...effects,
    kind: text('kind', 'arrow'),
    speed: number('speed', 240, FAR, 1e-3),
    radius: number('radius', 2, FAR),
    range: number('range', lob + gravity > 0 ? 4800 : 480, FAR),
    linger: number('linger', 0, HOUR),
    acceleration: number('acceleration', 0, FAR, -FAR),
    pierce: whole('pierce', 0, 0xffff),
    bounce: whole('bounce', 0, 0xffff),
    homing: number('homing', 0, FAR),
    lob,
    gravity,
    blast: number('blast', lob > 0 && gravity === 0 ? 16 : 0, FAR),
    burst: broken,
    plain: FLIGHT.every((key) => !given[key]) && effects.type === PHYSICAL && !effects.knockback && !effects.status,
    text: source,
    id: idOf(source),
  };
}

/** The projectiles that a volley comes to. */
const sizeOf = ({ count, projectile: { burst } }: Pattern): number => count * (1 + (burst ? sizeOf(burst) : 0));

function patternOf(what: string, given: BurstDefinition, effects: HitEffects, arc: number, depth: number): Pattern {
  const { number, whole } = readerOf(what, given);
  const damage = number('damage', 10, F32_MAX);
  const pattern = {
    count: whole('count', 1, 255, 1),
    arc: number('arc', arc, 360),
    spread: number('spread', 0, 360),
    damage,
    projectile: projectileOf(`${what}: "projectile"`, given.projectile ?? {}, effects, damage, depth),
  };
  if (sizeOf(pattern) <= MOST_PROJECTILES) return pattern;
  throw new FoecraftError(`${what} comes to ${sizeOf(pattern)} projectiles a volley. Keep it to ${MOST_PROJECTILES}.`);
}

function checkShapeKeys(what: string, shape: AttackShape, given: AttackDefinition): void {
  const keys = [...TIMING, ...AIMING, ...HARM, ...SHAPES[shape].keys];
  for (const key in given) {
    const owners = keys.includes(key) ? [] : SHAPE_NAMES.filter((other) => SHAPES[other].keys.includes(key));
    if (owners.length === 0) continue;
    const mend = `Remove it, set it to null, or set "shape" to ${owners.map(show).join(' or ')}.`;
    throw new FoecraftError(`${what} has the shape ${show(shape)}, which takes no ${show(key)}. ${mend}`);
  }
  checkKeys(what, given, keys);
}

function attackOf(name: string, index: number, given: AttackDefinition): ResolvedAttack {
  const what = `The attack ${show(name)}`;
  const shape = checkChoice(`${what}: "shape"`, given.shape ?? 'arc', SHAPE_NAMES);
  checkShapeKeys(what, shape, given);
  const { number, whole, flag, text } = readerOf(what, given);
  const effects = effectsOf(what, name, given);
  const pattern = patternOf(what, given, effects, shape === 'arc' ? 120 : 360, 0);
  const usual = SHAPES[shape];
  const range = number('range', usual.range, FAR);
  const radius = number('radius', shape === 'circle' ? 32 : 0, FAR);
  const maxRange = number('maxRange', range + radius, 2 * FAR);
  return {
    ...effects,
    ...pattern,
    index,
    shape,
    range,
    radius,
    maxRange,
    minRange: number('minRange', 0, maxRange),
    width: number('width', usual.width ?? 0, FAR),
    weight: number('weight', 1, FAR),
    windUp: number('windUp', 0.4, HOUR),
    active: number('active', usual.active ?? 0.1, HOUR),
    recovery: number('recovery', 0.3, HOUR),
    cooldown: number('cooldown', 1, HOUR),
    next: text('next', ''),
    aim: checkChoice(`${what}: "aim"`, given.aim ?? 'lock', ['lock', 'track'] as const),
    lockTime: number('lockTime', 0.2, HOUR),
    lead: number('lead', 0, 1),
    turnRate: number('turnRate', 0, FAR),
    pace: number('pace', 0, 1),
    friendlyFire: flag('friendlyFire'),
    invulnerable: flag('invulnerable'),
    selfDestruct: flag('selfDestruct'),
    wallStun: number('wallStun', 0, HOUR),
    volleys: whole('volleys', 1, 255, 1),
    interval: number('interval', shape === 'projectiles' ? 0.1 : 0, HOUR),
    spin: number('spin', 0, 360, -360),
    button: whole('button', 0, 0xffffffff),
    harmless: pattern.damage === 0 && !effects.knockback && !effects.status && !pattern.projectile.burst,
  };
}

/** Deeper than any valid definition, so that one that holds itself is refused and not followed for ever. */
const DEEPEST = 12;

/** A copy with its keys sorted and without null or undefined, so that equal definitions have equal texts. */
function canonical(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || depth > DEEPEST) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== null && item !== undefined);
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, item]) => [key, canonical(item, depth + 1)]));
}

/** Checks an entity's attacks. Returns them resolved, and as the text that its state holds. */
export function checkAttacks(definitions: unknown): { attacks: ResolvedAttack[]; text: string } {
  const isRecord = (value: unknown): value is object => typeof value === 'object' && !!value && !Array.isArray(value);
  const given = canonical(definitions);
  if (!isRecord(given)) {
    throw new FoecraftError(
      `"attacks" must be attacks by name, such as { slash: { range: 24 } }, but is ${show(given)}.`,
    );
  }
  const names = Object.keys(given);
  if (names.length > MOST_ATTACKS) {
    throw new FoecraftError(`"attacks" has ${names.length} attacks. Keep it to ${MOST_ATTACKS}.`);
  }
  const attacks = Object.entries(given).map(([name, attack], index) => {
    if (isRecord(attack)) return attackOf(name, index, attack);
    throw new FoecraftError(
      `The attack ${show(name)} must be an object, such as { range: 24 }, but is ${show(attack)}.`,
    );
  });
  for (const { name, next } of attacks) {
    if (next === '' || names.includes(next)) continue;
    throw new FoecraftError(`The attack ${show(name)}: "next" names no attack. ${suggest(next, names)}`);
  }
  return { attacks, text: JSON.stringify(given) };
}

/** Parses a text that state holds. Only a damaged save has one that is not JSON. */
export function parseStored(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new FoecraftError(`A stored attack must be JSON, but is ${show(text)}.`);
  }
}

/** The projectile type that has this `text`. */
export function readProjectileType(text: string): ProjectileType {
  const { name, ...given } = Object(parseStored(text)) as AttackDefinition & { name: unknown };
  return attackOf(String(name), 0, { ...(canonical(given) as object), shape: 'projectiles' }).projectile;
}
