import { checkChoice, checkInteger, checkKeys, FoecraftError, show } from '../math/index.ts';
import { ARRAY_TYPES, checkValue, type Range, type Schema, type Values } from './schema.ts';

export interface ComponentOptions<S extends Schema> {
  /** The values of fields that are left out. Default: zero, false or empty. */
  defaults?: Partial<Values<S>>;
  /** The least and greatest value that setters accept for a field. */
  ranges?: { readonly [Name in keyof S]?: Range };
  /** Keeps rows only for the entities that have the component. For large, rare ones; it has no `columns`. Default false. */
  pooled?: boolean;
  /** Leaves the component out of the hash. For art, which must never change the simulation. Default false. */
  cosmetic?: boolean;
  /** @internal The built-in module that gives it its effect, such as 'sight', for the error when that is missing. */
  module?: string;
  /** @internal By field: another that is scaled with it when it is set alone, and their ratio if it was 0. */
  linked?: Readonly<Record<string, { field: string; ratio: number }>>;
}

/** What identifies a component, whatever arguments its function takes. */
export interface ComponentType<S extends Schema = Schema> {
  /** The name that saves and errors use. */
  readonly componentName: string;
  readonly schema: S;
  /** @internal */
  readonly options: ComponentOptions<Schema>;
  /** @internal Its place among the components defined so far, for caches that are quicker than a Map. */
  readonly serial: number;
}

/** A component with checked values, ready for `world.addComponent`. */
export interface ComponentData<S extends Schema = Schema> {
  readonly type: ComponentType<S>;
  readonly values: Readonly<Partial<Values<S>>>;
}

/** A component: call it to get values for `world.addComponent`, and pass it to name its type. */
export interface Component<S extends Schema = Schema, Arguments extends unknown[] = [values?: Partial<Values<S>>]>
  extends ComponentType<S> {
  (...values: Arguments): ComponentData<S>;
}

/** Returns a checked copy of `values`, without the undefined ones. */
export function checkValues<S extends Schema>(type: ComponentType<S>, values: Partial<Values<S>>): Partial<Values<S>> {
  const { componentName, schema, options } = type;
  checkKeys(componentName, values, Object.keys(schema));
  const checked: Partial<Values<Schema>> = {};
  for (const name in values) {
    if (values[name] === undefined) continue;
    checked[name] = checkValue(`${componentName}'s ${name}`, schema[name]!, values[name], options.ranges?.[name]);
  }
  return checked as Partial<Values<S>>;
}

function checkSchema(name: string, schema: Schema): void {
  if (typeof name !== 'string' || name === '' || typeof schema !== 'object' || schema === null) {
    throw new FoecraftError(
      `A component needs a name and a schema, as in defineComponent('Poison', { damage: 'f32' }).`,
    );
  }
  for (const [field, type] of Object.entries(schema)) {
    const what = `The type of ${name}'s field ${show(field)}`;
    if (Array.isArray(type)) {
      checkChoice(what, type[0], ['f32', 'f64', 'i32', 'u32', 'u16', 'u8', 'entity']);
      checkInteger(`The length of ${name}'s field ${show(field)}`, type[1], 1, 4096);
    } else {
      checkChoice(what, type, Object.keys(ARRAY_TYPES));
    }
  }
}

let defined = 0;

/** Defines a component whose function takes arguments of its own, which `toValues` turns into fields. */
export function defineComponentWith<const S extends Schema, Arguments extends unknown[]>(
  name: string,
  schema: S,
  options: ComponentOptions<NoInfer<S>>,
  toValues: (...values: Arguments) => Partial<Values<NoInfer<S>>>,
): Component<S, Arguments> {
  checkSchema(name, schema);
  checkKeys(`The options of ${name}`, options, [
    'defaults',
    'ranges',
    'pooled',
    'cosmetic',
    ...(options?.module ? ['module', 'linked'] : []),
  ]);
  checkKeys(`The ranges of ${name}`, options.ranges ?? {}, Object.keys(schema));
  const component: Component<S, Arguments> = Object.assign(
    (...values: Arguments) => ({
      type: component,
      values: { ...defaults, ...checkValues(component, toValues(...values)) },
    }),
    { componentName: name, schema, options: options as ComponentOptions<Schema>, serial: defined++ },
  );
  const defaults = checkValues<S>(component, options.defaults ?? {});
  return component;
}

/** Defines a component from a typed schema. Name it in `createWorld({ components })`. */
export function defineComponent<const S extends Schema>(
  name: string,
  schema: S,
  options: ComponentOptions<NoInfer<S>> = {},
): Component<S> {
  return defineComponentWith(name, schema, options, (values: Partial<Values<S>> = {}) => values);
}
