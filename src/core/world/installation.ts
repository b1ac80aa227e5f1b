import type { Phase, Status } from '../bodies/index.ts';
import type { Entity } from '../ecs/index.ts';
import { FoecraftError, show } from '../math/index.ts';
import type { OverlayDrawing } from './drawing.ts';
import { checkKind } from './kind.ts';
import type { Module, ModuleBuilder } from './module.ts';
import { checkModules, moduleLabel, ownNameOf } from './module.ts';
import { StateTable } from './state-table.ts';
import type { System } from './system.ts';
import { defineSystem } from './system.ts';
import type { World } from './world.ts';

/** What a world starts with, and the order in which built-in modules act. Each is named without its prefix. */
export interface Preset {
  readonly modules: readonly Module[];
  /** The built-in systems of each phase, as "module: system". */
  readonly tick: Readonly<Partial<Record<Phase, readonly string[]>>>;
  /** Of several modules that tell an entity's status, the last here counts. */
  readonly statuses: readonly string[];
}

/** One module in one world, and what it has added. */
export interface Installed {
  readonly module: Module;
  /** The length of the longest chain of modules that it requires. */
  readonly depth: number;
  api: unknown;
  readonly systems: System[];
  readonly statuses: ((slot: number) => Status | undefined)[];
  readonly explanations: ((entity: Entity) => readonly string[])[];
  readonly layers: Map<string, (selected: Entity) => readonly OverlayDrawing[]>;
}

const byName = (a: Module, b: Module): number => (a.name < b.name ? -1 : +(a.name > b.name));

function requires(module: Module, other: Module): boolean {
  return module.requires.some((required) => required === other || requires(required, other));
}

/** The modules of one world. Nothing that it gives depends on the order in which they were named. */
export class Installation {
  readonly #world: World;
  readonly #installed = new Map<Module, Installed>();
  #whenReady: (() => void)[] | undefined = [];
  readonly #kindReaders: (() => void)[] = [];
  /** How many of the simulation's signatures don't come from kinds. */
  #fixedSignatures = 0;

  constructor(world: World) {
    this.#world = world;
  }

  /** Each after those that it requires, and otherwise by name. */
  get all(): Installed[] {
    return [...this.#installed.values()].sort((a, b) => a.depth - b.depth || byName(a.module, b.module));
  }

  has(module: Module): boolean {
    return this.#installed.has(module);
  }

  use<Api>(module: Module<Api>): Api {
    const installed = this.#installed.get(module);
    if (installed) return installed.api as Api;
    const twin = this.#world.sim.ecs.matchesByName && this.all.find((other) => other.module.name === module?.name);
    if (twin) return twin.api as Api;
    checkModules("world.use's argument", [module]);
    throw new FoecraftError(`This world lacks ${moduleLabel(module)}. Add it to the world's "modules".`);
  }

  /** Installs those that are new, and what they require. */
  install(modules: readonly Module[]): void {
    for (const module of [...modules].sort(byName)) {
      this.install(module.requires.filter((required) => !this.has(required)));
      if (this.has(module)) continue;
      if ([...this.#installed.keys()].some(({ name }) => name === module.name)) {
        throw new FoecraftError(`Two modules are named ${show(module.name)}. Rename one.`);
      }
      const depth = 1 + Math.max(0, ...module.requires.map((required) => this.#installed.get(required)!.depth));
      const installed: Installed = {
        module,
        depth,
        api: undefined,
        systems: [],
        statuses: [],
        explanations: [],
        layers: new Map(),
      };
      this.#installed.set(module, installed);
      installed.api = module.install(this.#builderFor(installed));
    }
  }

  /** Ends the installing, and hands the simulation the readers of statuses, the weakest first. */
  finish(preset: Preset): void {
    for (const work of this.#whenReady!) work();
    this.#whenReady = undefined;
    this.#fixedSignatures = this.#world.sim.signatures.length;
    this.readKinds();
    const rank = ({ module }: Installed): number => {
      const name = ownNameOf(module);
      return name === undefined ? preset.statuses.length : preset.statuses.indexOf(name);
    };
    const { sim, services } = this.#world;
    const moving = (slot: number): Status | undefined => {
      const locomotion = services.locomotions.of(slot);
      return locomotion && { state: locomotion.status(slot), target: 0 };
    };
    sim.statusReaders.push(moving, ...this.all.sort((a, b) => rank(a) - rank(b)).flatMap(({ statuses }) => statuses));
    for (const store of sim.ecs.stores) store.checked = true;
  }

  /** Has the modules read what they keep for each kind. */
  readKinds(): void {
    this.#world.sim.signatures.length = this.#fixedSignatures;
    for (const kind of this.#world.kinds) kind.equip?.(this.#world);
    for (const read of this.#kindReaders) read();
  }

  #builderFor(installed: Installed): ModuleBuilder {
    const world = this.#world;
    const { sim, lookup, services } = world;
    const label = moduleLabel(installed.module);
    /** Makes a method refuse to run once the world is made, when what it adds would be lost. */
    const early =
      <Arguments extends unknown[], Result>(method: (...values: Arguments) => Result) =>
      (...values: Arguments): Result => {
        if (this.#whenReady) return method(...values);
        throw new FoecraftError(
          `The builder of ${label} was used after the world was made. Use it in "install" alone.`,
        );
      };
    const checkHook = <F>(what: string, value: F): F => {
      if (typeof value === 'function') return value;
      throw new FoecraftError(`${what} of ${label} must be a function, but is ${show(value)}.`);
    };
    return {
      world,
      sim,
      use: (module) => {
        if (requires(installed.module, module)) return this.use(module);
        checkModules("builder.use's argument", [module]);
        throw new FoecraftError(`To use ${moduleLabel(module)}, ${label} must name it in "requires".`);
      },
      component: early((...types) => {
        for (const type of types) sim.ecs.store(type);
      }),
      table: early((name, schema, options) => new StateTable(sim.ecs, name, schema, options)),
      kind: early((...kinds) => {
        for (const kind of kinds) {
          this.install(checkKind(`The list of kinds of ${label}`, kind).requires ?? []);
          lookup.register(kind, installed.module);
        }
      }),
      system: early((system) => void installed.systems.push(defineSystem(system))),
      spawnOption: early((key, option) =>
        world.spawnOptions.add(key, checkHook(`The spawn option ${show(key)}`, option)),
      ),
      locomotion: early((locomotion) => {
        for (const key of ['goTo', 'stop', 'status'] as const)
          checkHook(`The locomotion's "${key}"`, locomotion?.[key]);
        services.locomotions.add(locomotion, sim.ecs.store(locomotion.component));
      }),
      status: early((read) => void installed.statuses.push(checkHook('The status', read))),
      explain: early((sentences) => void installed.explanations.push(checkHook('The explanation', sentences))),
      overlay: early((layer, draw) => void installed.layers.set(layer, checkHook(`The layer ${show(layer)}`, draw))),
      onReady: early((work) => void this.#whenReady!.push(work)),
      onKinds: early((read) => void this.#kindReaders.push(read)),
    };
  }
}
