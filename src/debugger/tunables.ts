import type { ComponentType, Entity } from '../core/ecs/index.ts';
import type { Kind, World } from '../core/world/index.ts';
import { optionsIn } from '../formats/kinds/options.ts';
import { tryRecipe } from '../modules/enemy/index.ts';
import { type EditApplier, fieldKey } from './edits.ts';

/** A number that a slider can set. */
export interface Tunable {
  /** The heading that it stands under: the option that it is nested in, or a component. */
  group: string;
  label: string;
  value: number;
  /** What the entity had before, if it has been changed here. */
  original: number | undefined;
  min: number;
  max: number;
  step: number;
  /** Sets it for the entity's whole kind, or for it alone if it has none. Undefined takes that back. */
  set(value: number | undefined): void;
}

/** Fields with a range that are a place, a choice or a count in use, and no amount to tune. */
const NOT_AMOUNTS =
  /^(Transform|Collider|Team|Obstacle|Route|Projectile)\.|^(Health\.current|Memory\.choose|Sight\.(rays|minRays))$/;

/** What is tuned most comes first. */
const FIRST = ['sight', '', 'attacks', 'weapon', 'melee', 'memory'];

/** A range beyond this only says "not negative", and a value beyond it "unlimited". */
export const BOUNDLESS = 1e6;

function sliderFor(
  initial: number,
  [min, max]: readonly [number, number],
  whole: boolean,
): Pick<Tunable, 'min' | 'max' | 'step'> {
  const reach = Math.abs(initial) > BOUNDLESS ? 1000 : 4 * Math.abs(initial) || 100;
  const [low, high] = [
    min < -BOUNDLESS ? Math.min(-reach, max) : min,
    // Up to a full turn a range is worth sliding through. A wider one would leave the useful part a few pixels.
    max > 360 || whole ? Math.min(max, Math.max(reach, min + (whole ? 16 : 1))) : max,
  ];
  return { min: low, max: high, step: whole ? 1 : 10 ** Math.floor(Math.log10((high - low) / 100 || 1)) };
}

/** What the entities that have no kind had before they were tuned. */
const originals = new WeakMap<World, Map<string, number>>();

/** Parts a key such as `attacks.slam.damage` into its heading and its label. */
function namesOf(key: string): Pick<Tunable, 'group' | 'label'> {
  const at = key.lastIndexOf('.');
  return { group: key.slice(0, Math.max(0, at)), label: key.slice(at + 1) };
}

function ownTunable(
  world: World,
  entity: Entity,
  type: ComponentType,
  field: string,
  value: number,
): Pick<Tunable, 'original' | 'set'> {
  const known = originals.get(world) ?? originals.set(world, new Map()).get(world)!;
  const id = `${entity} ${fieldKey(type, field)}`;
  return {
    original: known.get(id),
    set(to) {
      const original = known.get(id) ?? value;
      world.set(entity, type, { [field]: to ?? original });
      if (to === undefined) known.delete(id);
      else known.set(id, original);
    },
  };
}

/** The numbers with a range that an entity's kind, or else their component, gives a value. */
function fieldTunablesOf(world: World, entity: Entity, kind: Kind | undefined, edits: EditApplier): Tunable[] {
  const recipe = kind && tryRecipe(world, kind);
  const options = kind ? optionsIn(world, kind) : [];
  return world.sim.ecs.stores.flatMap(({ type }) => {
    if (!type.options.ranges || !world.hasComponent(entity, type)) return [];
    const values = world.get(entity, type);
    const settings = recipe instanceof Map ? (recipe.get(type) ?? type.options.defaults ?? {}) : values;
    return Object.entries(type.options.ranges).flatMap(([field, range]): Tunable[] => {
      const [defined, value, form] = [settings[field], values[field], type.schema[field]!];
      if (!range || typeof defined !== 'number' || typeof value !== 'number') return [];
      if (NOT_AMOUNTS.test(`${type.componentName}.${field}`)) return [];
      const option = options.find((it) => it.field?.[0] === type && it.field[1] === field)?.key;
      const key = option ?? fieldKey(type, field);
      const names = option ? namesOf(option) : { group: type.componentName, label: field };
      const isEdited = kind && Object.hasOwn(edits.edits.get(kind.name) ?? {}, key);
      const change = kind
        ? {
            original: isEdited ? (edits.originalOf(entity, type, field) as number) : undefined,
            set: (to: number | undefined) => edits.set(kind, key, to),
          }
        : ownTunable(world, entity, type, field, value);
      const scale = Math.max(defined, change.original ?? (isEdited ? 0 : value));
      const slider = sliderFor(
        scale < BOUNDLESS || defined > BOUNDLESS ? scale : defined,
        range,
        form !== 'f32' && form !== 'f64',
      );
      return [{ ...names, value, ...change, ...slider }];
    });
  });
}

/** The numbers of a kind's attacks, which are no fields. */
function attackTunablesOf(world: World, kind: Kind, edits: EditApplier): Tunable[] {
  const edited = edits.edits.get(kind.name) ?? {};
  return optionsIn(world, kind).flatMap(({ key, value, field }) => {
    if (field || !key.startsWith('attacks.') || typeof value !== 'number') return [];
    const slider = sliderFor(
      value || 1,
      [Math.min(0, 4 * value), Infinity],
      /\.(count|volleys|pierce|bounce|button)$/.test(key),
    );
    const set = (to: number | undefined): void => edits.set(kind, key, to);
    return [
      { ...namesOf(key), value: edited[key] ?? value, original: key in edited ? value : undefined, set, ...slider },
    ];
  });
}

/** The settings of an entity, by the names of its kind's options wherever it has one. */
export function tunablesOf(world: World, entity: Entity, edits: EditApplier): Tunable[] {
  const kind = world.kinds.find(({ name }) => name === world.kindOf(entity));
  const all = [...fieldTunablesOf(world, entity, kind, edits), ...(kind ? attackTunablesOf(world, kind, edits) : [])];
  const groups = [...new Set(all.map(({ group }) => group))];
  const rank = (group: string): number => FIRST.indexOf(group.split('.')[0]!.toLowerCase()) >>> 0;
  return groups.sort((a, b) => rank(a) - rank(b)).flatMap((group) => all.filter((it) => it.group === group));
}
