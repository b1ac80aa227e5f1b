import type { Simulation, Status } from '../bodies/index.ts';
import type { ComponentType, Entity } from '../ecs/index.ts';
import { checkKeys, FoecraftError, show } from '../math/index.ts';
import type { OverlayDrawing } from './drawing.ts';
import type { Kind } from './kind.ts';
import type { Locomotion } from './services/locomotion.ts';
import type { SpawnOption } from './spawn-options.ts';
import type { NumberSchema, StateTable, StateTableOptions } from './state-table.ts';
import type { System } from './system.ts';
import type { World } from './world.ts';

/** A feature of a world: its state, kinds, systems and explanations. Make one with `defineModule`. */
export interface Module<Api = unknown> {
  /** It must differ from those of the world's other modules. */
  readonly name: string;
  /** The modules that it brings with it. They are installed first. */
  readonly requires: readonly Module[];
  /** Runs once for each world, while it is made. What it returns is what `world.use(module)` gives. */
  install(builder: ModuleBuilder): Api;
}

/** What a module adds its parts with. It is good only while `install` runs. */
export interface ModuleBuilder {
  /** The world that is being made. Keep it for later: it can't spawn or step yet. */
  readonly world: World;
  /** What a module that this one requires returned from its `install`. */
  use<Api>(module: Module<Api>): Api;
  /** Makes components known. A save's values are held to their ranges when it loads. */
  component(...types: ComponentType[]): void;
  /** Adds rows of state that belong to no entity. They are snapshotted, saved and hashed. */
  table<const S extends NumberSchema>(name: string, schema: S, options: StateTableOptions<NoInfer<S>>): StateTable<S>;
  /** Lets the world spawn kinds, and installs the modules that they require. */
  kind(...kinds: Kind[]): void;
  /**
   * Adds a system. Within its phase it runs after the built-in ones and those of the modules that this one requires,
   * and before the world's own `systems`.
   */
  system(system: System): void;
  /** Adds a key that `world.spawn` and scenes take for every kind that has no key of its own by that name. */
  spawnOption(key: string, toComponents: SpawnOption): void;
  /** Adds a way of moving, and makes its component known. */
  locomotion(locomotion: Locomotion): void;
  /** Tells `world.statusOf` what the entities that this module drives are doing. For others, return undefined. */
  status(read: (slot: number) => Status | undefined): void;
  /** Adds sentences to an entity's explanation. It must change nothing. */
  explain(sentences: (entity: Entity) => readonly string[]): void;
  /** Adds a layer to the debugger's overlay. It gets the selected entity or 0, and must change nothing. */
  overlay(layer: string, draw: (selected: Entity) => readonly OverlayDrawing[]): void;
  /** @internal The state itself, for the hot loops of built-in modules. */
  readonly sim: Simulation;
  /** @internal Runs `work` once every module is installed and every kind is known. */
  onReady(work: () => void): void;
  /** @internal Runs `read` once every kind is known, and again whenever `reloadKinds` has replaced some. */
  onKinds(read: () => void): void;
}

/** A world or a builder: whatever can give a module's part. */
export interface ModuleHost {
  use<Api>(module: Module<Api>): Api;
}

/** What the names of Foecraft's own modules, and of their newer components and tables, begin with. */
export const OWN_PREFIX = 'foecraft:';

/** A built-in module's name without the prefix, or undefined for a game's own. */
export const ownNameOf = ({ name }: Module): string | undefined =>
  name.startsWith(OWN_PREFIX) ? name.slice(OWN_PREFIX.length) : undefined;

/** What messages call a module: a built-in one by the name under which it is exported. */
export const moduleLabel = (module: Module): string =>
  ownNameOf(module) ? `${ownNameOf(module)}Module` : `the module ${show(module.name)}`;

/** Returns a copy of `modules` if it is a list of modules, and an empty one for undefined. */
export function checkModules(what: string, modules: readonly Module[] = []): readonly Module[] {
  if (!Array.isArray(modules)) throw new FoecraftError(`${what} must be a list of modules, but is ${show(modules)}.`);
  for (const module of modules) {
    if (typeof module?.install !== 'function' || typeof module.name !== 'string' || !Array.isArray(module.requires)) {
      throw new FoecraftError(`${what} holds ${show(module)}, which is no module. Make one with defineModule.`);
    }
  }
  return [...modules];
}

/** Defines a module. Name it in `createWorld({ modules })`, or in the `requires` of a kind, an action or another module. */
export function defineModule<Api = void>(definition: {
  name: string;
  requires?: readonly Module[];
  install(builder: ModuleBuilder): Api;
}): Module<Api> {
  checkKeys('A module', definition, ['name', 'requires', 'install']);
  const { name, requires, install } = definition;
  if (typeof name !== 'string' || name === '' || typeof install !== 'function') {
    throw new FoecraftError(`The module ${show(name)} needs a "name" and an "install" function.`);
  }
  return { name, requires: checkModules(`"requires" of the module ${show(name)}`, requires), install };
}
