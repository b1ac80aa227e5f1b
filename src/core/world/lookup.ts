import type { Simulation } from '../bodies/index.ts';
import { type ComponentType, type Entity, slotOf } from '../ecs/index.ts';
import { FoecraftError, missingModule, show, suggest } from '../math/index.ts';
import type { Kind } from './kind.ts';
import type { Module } from './module.ts';
import { moduleLabel, ownNameOf } from './module.ts';

/** The module of each kind that `createWorld` knows and `createCoreWorld` doesn't, for the error when it is missing. */
const STOCK_KINDS: Readonly<Record<string, string>> = {
  kamikaze: 'kamikaze',
  sentry: 'sight',
  arrow: 'combat',
  walker: 'walker',
  swarmer: 'horde',
  flyer: 'flight',
  guard: 'guard',
  archer: 'guard',
  spawner: 'spawner',
  director: 'spawner',
};

export interface Label {
  name: string;
  kind: string;
}

/** The labels of removed entities. It is indexed only when asked, so that a removal allocates nothing. */
class RemovedLabels {
  readonly #entities: Entity[] = [];
  readonly #labels: Label[] = [];
  readonly #index = new Map<Entity, Label>();
  #count = 0;

  add(entity: Entity, label: Label): void {
    this.#entities[this.#count] = entity;
    this.#labels[this.#count++] = label;
  }

  get(entity: Entity): Label | undefined {
    for (let i = this.#index.size; i < this.#count; i++) this.#index.set(this.#entities[i]!, this.#labels[i]!);
    return this.#index.get(entity);
  }

  clear(): void {
    this.#count = 0;
    if (this.#index.size > 0) this.#index.clear();
  }
}

/** Turns users' handles and kinds into slots and definitions, or into errors that say what is wrong. */
export class Lookup {
  readonly kinds: Kind[] = [];
  readonly #sim: Simulation;
  readonly #byId = new Map<number, Kind>();
  /** Kinds whose place another has taken. A game that still holds one means its successor. */
  readonly #replaced = new WeakSet<Kind>();
  readonly #owners = new Map<number, Module | undefined>();
  /** Those removed in this step or update and the one before, whom events still speak of. */
  #removed = new RemovedLabels();
  #removedEarlier = new RemovedLabels();
  readonly #unnamed = new Map<number, Label>();

  constructor(sim: Simulation) {
    this.#sim = sim;
    sim.ecs.onRemove.push((slot) => {
      if (sim.identities.has(slot)) this.#removed.add(sim.ecs.handleAt(slot), this.#labelAt(slot));
    });
    sim.ecs.onRestore.push(() => {
      this.#removed.clear();
      this.#removedEarlier.clear();
    });
  }

  /** Adds a kind. One from the world's `enemies` replaces a module's of the same name, and one of a game's module a built-in one. */
  register(kind: Kind, module?: Module): void {
    const old = this.#byId.get(kind.id);
    const rival = this.#owners.get(kind.id);
    if (old?.name === kind.name && old !== kind && module && rival && !ownNameOf(rival)) {
      if (ownNameOf(module)) return;
      throw new FoecraftError(
        `Both ${moduleLabel(rival)} and ${moduleLabel(module)} define the kind ${show(kind.name)}. Rename one.`,
      );
    }
    this.#owners.set(kind.id, module);
    if (old && old.name !== kind.name)
      throw new FoecraftError(`The kinds ${show(old.name)} and ${show(kind.name)} hash alike. Rename one.`);
    this.kinds[old ? this.kinds.indexOf(old) : this.kinds.length] = kind;
    this.#byId.set(kind.id, kind);
    const ancestors: number[] = [];
    for (let { parent } = kind; parent; parent = parent.parent) ancestors.push(parent.id);
    this.#sim.kindAncestors.set(kind.id, ancestors);
    for (const former of [old, kind.parent]) if (former?.id === kind.id) this.#replaced.add(former);
  }

  kind(kind: Kind | string): Kind {
    const found = typeof kind === 'string' ? this.kinds.find(({ name }) => name === kind) : this.#byId.get(kind?.id);
    if (found && (found === kind || found.name === kind || this.#replaced.has(kind as Kind))) return found;
    if (typeof kind !== 'string' && typeof kind?.build === 'function') {
      throw new FoecraftError(
        `This world doesn't know the kind ${show(kind.name)}. Name it in createWorld({ enemies }).`,
      );
    }
    if (Object.hasOwn(STOCK_KINDS, String(kind)))
      throw missingModule(`The kind ${show(kind)}`, STOCK_KINDS[String(kind)]!);
    throw new FoecraftError(
      `There is no kind ${show(kind)}. ${suggest(
        String(kind),
        this.kinds.map(({ name }) => name),
      )} Name any other in the world's "enemies".`,
    );
  }

  /** Runs `work` as if these kinds were known too, for checks of options that name them. */
  supposing<T>(kinds: readonly Kind[], work: () => T): T {
    const { length } = this.kinds;
    this.kinds.push(...kinds);
    try {
      return work();
    } finally {
      this.kinds.length = length;
    }
  }

  /** The module that added a kind, or undefined for one of the world's `enemies`. */
  ownerOf({ id }: Kind): Module | undefined {
    return this.#owners.get(id);
  }

  kindAt(slot: number): Kind | undefined {
    return this.#byId.get(this.#sim.identities.fields.kind[slot]!);
  }

  /** Call when a step or update begins. */
  age(): void {
    const oldest = this.#removedEarlier;
    oldest.clear();
    this.#removedEarlier = this.#removed;
    this.#removed = oldest;
  }

  /** An entity's name and kind, each '' if it has none or is long gone. */
  label(entity: Entity): Label {
    if (this.#sim.ecs.isAlive(entity)) return this.#labelAt(slotOf(entity));
    return this.#removed.get(entity) ?? this.#removedEarlier.get(entity) ?? { name: '', kind: '' };
  }

  slot(entity: Entity): number {
    const { ecs } = this.#sim;
    if (ecs.isAlive(entity)) return slotOf(entity);
    const known = Number.isInteger(entity) && entity > 0 && Math.abs(ecs.handleAt(slotOf(entity))) >= entity;
    throw new FoecraftError(
      known
        ? `The handle of ${this.describe(entity)} is stale: it was removed. Check world.isAlive() first.`
        : `${show(entity)} is not an entity of this world. Pass a handle from createEntity or spawn.`,
    );
  }

  slotWith(entity: Entity, type: ComponentType): number {
    const slot = this.slot(entity);
    const { ecs } = this.#sim;
    if (ecs.store(type).has(slot)) return slot;
    const timing = ecs.deferring ? ' What is added during a tick arrives at its end.' : '';
    throw new FoecraftError(
      `There is no ${type.componentName} on ${this.describe(entity)}. Add one with world.addComponent().${timing}`,
    );
  }

  describe(entity: Entity): string {
    const { name, kind } = this.label(entity);
    return `${kind || 'entity'} ${name ? show(name) : entity}`;
  }

  #labelAt(slot: number): Label {
    const { name, kind } = this.#sim.identities.fields;
    const shared = name[slot] === 0 ? this.#unnamed.get(kind[slot]!) : undefined;
    if (shared) return shared;
    const label = { name: this.#sim.ecs.heap.textAt(name[slot]!), kind: this.#byId.get(kind[slot]!)?.name ?? '' };
    if (name[slot] === 0) this.#unnamed.set(kind[slot]!, label);
    return label;
  }
}
