import type { ComponentType, Entity } from '../core/ecs/index.ts';
import type { World } from '../core/world/index.ts';
import { recipeOf } from '../formats/save/new-components.ts';

/** A number that a slider can set. */
export interface Tunable {
  type: ComponentType;
  field: string;
  value: number;
  /** What the kind's definition says. */
  initial: number;
  min: number;
  max: number;
  step: number;
}

/** Fields with a range that are a place, a choice or a count in use, and no amount to tune. */
const NOT_AMOUNTS =
  /^(Transform|Collider|Team|Obstacle|Route|Projectile)\.|^(Health\.current|Memory\.choose|Sight\.(rays|minRays))$/;

/** What is tuned most comes first. */
const FIRST = ['Sight', 'Walker', 'Weapon', 'Melee', 'Memory'];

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

/** The settings of an entity: those numbers with a range that its kind, or else their component, gives a value. */
export function tunablesOf(world: World, entity: Entity): Tunable[] {
  const kind = world.kinds.find(({ name }) => name === world.kindOf(entity));
  const recipe = kind ? recipeOf(kind) : [];
  const rank = ({ componentName }: ComponentType): number => FIRST.indexOf(componentName) >>> 0;
  const types = world.sim.ecs.stores.map(({ type }) => type).sort((a, b) => rank(a) - rank(b));
  return types.flatMap((type) => {
    if (!type.options.ranges || !world.hasComponent(entity, type)) return [];
    const values = world.get(entity, type);
    const given = recipe.find((component) => component.type === type)?.values;
    const settings = given ?? (recipe.length > 0 ? (type.options.defaults ?? {}) : values);
    return Object.entries(type.options.ranges).flatMap(([field, range]) => {
      const [initial, value] = [settings[field], values[field]];
      if (!range || typeof initial !== 'number' || typeof value !== 'number') return [];
      if (NOT_AMOUNTS.test(`${type.componentName}.${field}`)) return [];
      const whole = type.schema[field] !== 'f32' && type.schema[field] !== 'f64';
      return [{ type, field, value, initial, ...sliderFor(initial, range, whole) }];
    });
  });
}

/** Sets a number for an entity's whole kind, or for it alone if it has none. */
export function tune(world: World, entity: Entity, { type, field }: Tunable, value: number): void {
  const kind = world.kindOf(entity);
  if (kind) world.tune(kind, type, { [field]: value });
  else world.set(entity, type, { [field]: value });
}
