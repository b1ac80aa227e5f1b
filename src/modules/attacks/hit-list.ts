import type { Ecs, Entity } from '../../core/ecs/index.ts';
import { MAX_CAPACITY } from '../../core/ecs/index.ts';

/** A list field holds 32-bit floats, so a handle is kept as its slot and the low bits of its generation. */
const generationOf = (entity: Entity): number => Math.floor(entity / MAX_CAPACITY) & 0xffffff;

/** Those whom one swing or one projectile has hit, so that it hits each once. They are in a component's `victims`. */
export class HitList {
  /** The slot of the attacker or projectile whose list is meant. */
  owner = 0;
  readonly #ecs: Ecs;
  readonly #fields: { readonly victims: Uint32Array };

  constructor(ecs: Ecs, fields: { readonly victims: Uint32Array }) {
    this.#ecs = ecs;
    this.#fields = fields;
  }

  has(slot: number): boolean {
    const { heap } = this.#ecs;
    const block = this.#fields.victims[this.owner]!;
    for (let at = block, end = block + heap.lengthAt(block); at < end; at += 2) {
      if (heap.floats[at] === slot && heap.floats[at + 1] === generationOf(this.#ecs.handleAt(slot))) return true;
    }
    return false;
  }

  /** It may grow the arena. */
  add(slot: number): void {
    const { heap } = this.#ecs;
    const length = heap.lengthAt(this.#fields.victims[this.owner]!);
    const block = heap.allocate(length + 2);
    const old = this.#fields.victims[this.owner]!;
    heap.floats.copyWithin(block, old, old + length);
    heap.floats[block + length] = slot;
    heap.floats[block + length + 1] = generationOf(this.#ecs.handleAt(slot));
    this.#fields.victims[this.owner] = block;
  }
}
