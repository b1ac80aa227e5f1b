import type { Simulation } from '../../core/bodies/index.ts';
import type { Store, Table } from '../../core/ecs/index.ts';
import { StoredAttacks } from './components.ts';
import type { AttackDefinitions } from './definition.ts';
import type { ProjectileType, ResolvedAttack } from './resolve.ts';
import { checkAttacks, parseStored, readProjectileType } from './resolve.ts';

const TYPES = { id: 'i32', definition: 'text' } as const;

/** One world's resolved attacks and projectile types. It is a cache of the texts that state holds. */
export class AttackLibrary {
  readonly store: Store<typeof StoredAttacks.schema>;
  readonly #sim: Simulation;
  /** The types of the projectiles in flight, which may outlive their shooters and those shooters' definitions. */
  readonly #table: Table<typeof TYPES>;
  readonly #attacks = new Map<number, readonly ResolvedAttack[]>([[0, []]]);
  readonly #types = new Map<number, ProjectileType>();

  constructor(sim: Simulation) {
    const { ecs } = sim;
    this.#sim = sim;
    this.store = ecs.store(StoredAttacks);
    this.#table = ecs.table('foecraft:ProjectileTypes', TYPES, {
      check: ({ definition }) => void readProjectileType(definition),
    });
    // A save holds the definitions as JSON, and they are checked as it loads.
    sim.codecs.set(StoredAttacks, {
      save: (slot) => parseStored(this.store.table.read(slot).definitions),
      load: (slot, data) =>
        this.store.table.write(this.store.add(slot), StoredAttacks(data as AttackDefinitions).values),
    });
  }

  /** An entity's attacks, by `index`. */
  attacksOf(slot: number): readonly ResolvedAttack[] {
    return this.#attacks.get(this.store.fields.id[slot]!) ?? this.#resolve(slot);
  }

  find(slot: number, name: string): ResolvedAttack | undefined {
    const attacks = this.attacksOf(slot);
    for (let i = 0; i < attacks.length; i++) if (attacks[i]!.name === name) return attacks[i];
    return undefined;
  }

  /** Puts a type into state, for a projectile that is about to fly. It may grow the arena. */
  keep(type: ProjectileType): void {
    if (this.#rowOf(type.id) >= 0) return;
    this.#table.write(this.#table.add(), { id: type.id, definition: type.text });
    this.#types.set(type.id, type);
  }

  /** Undefined for a projectile that was copied from another world. */
  typeOf(id: number): ProjectileType | undefined {
    const row = this.#rowOf(id);
    if (row < 0) return undefined;
    if (!this.#types.has(id)) this.#types.set(id, readProjectileType(this.#table.read(row).definition));
    return this.#types.get(id);
  }

  /** Call it when no projectile has a type. */
  dropTypes(): void {
    if (this.#table.count > 0) this.#table.resize(0);
  }

  #rowOf(id: number): number {
    const ids = this.#table.fields.id;
    for (let row = 0; row < this.#table.count; row++) if (ids[row] === id) return row;
    return -1;
  }

  #resolve(slot: number): readonly ResolvedAttack[] {
    const { id, definitions } = this.store.fields;
    const { attacks } = checkAttacks(parseStored(this.#sim.ecs.heap.textAt(definitions[slot]!)));
    this.#attacks.set(id[slot]!, attacks);
    return attacks;
  }
}
