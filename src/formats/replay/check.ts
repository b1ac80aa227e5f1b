import type { World } from '../../core/world/index.ts';
import { toHex } from '../save/envelope.ts';

/** The characters of one check: eight for the whole state, then eight for the bodies. */
export const CHECK_LENGTH = 16;

/** Where a replay first went another way than its recording. */
export interface Divergence {
  /** The first checked tick that differs. */
  tick: number;
  /** The last checked tick that agreed. With a check each tick, the one before. */
  agreedAt: number;
  /** Whether positions, health or who is alive differ, and not only what is in minds and other components. */
  bodies: boolean;
}

function stir(seed: number, values: Float32Array | Float64Array, count: number): number {
  const words = new Int32Array(values.buffer, values.byteOffset, (count * values.BYTES_PER_ELEMENT) >> 2);
  let hash = seed;
  for (let i = 0; i < words.length; i++) {
    hash = Math.imul(hash ^ words[i]!, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Who is alive, where, and how hurt. Unlike `world.hash()`, it stays the same when a release adds a field. */
function hashBodies({ sim: { ecs, transforms, healths } }: World): number {
  const living = stir(1, ecs.entities.fields.handle, ecs.entities.count);
  const { count } = transforms.table;
  const placed = stir(stir(living, transforms.fields.x, count), transforms.fields.y, count);
  return stir(placed, healths.fields.current, healths.table.count);
}

export function checkOf(world: World): string {
  return world.hash().slice(0, 8) + toHex(hashBodies(world));
}

/** Compares a world, tick after tick, with the checks of a recording. */
export class Comparison {
  divergence: Divergence | undefined;
  /** False when the world began with another state than the recorded one, so that only bodies can be compared. */
  readonly exact: boolean;
  readonly #world: World;
  readonly #firstTick: number;
  readonly #every: number;

  constructor(world: World, atStart: string, every: number) {
    this.#world = world;
    this.#firstTick = world.tick;
    this.#every = every;
    this.exact = checkOf(world) === atStart;
  }

  /** `since` is the last tick known to agree, if checks were skipped. */
  compare(recorded: string | undefined, since?: number): void {
    const { tick } = this.#world;
    if (!recorded || (this.divergence && this.divergence.tick <= tick)) return;
    const check = checkOf(this.#world);
    const bodies = check.slice(8) !== recorded.slice(8);
    if (!bodies && (!this.exact || check === recorded)) return;
    const agreedAt = since ?? Math.max(this.#firstTick, tick - 1 - ((tick - 1) % this.#every));
    this.divergence = { tick, agreedAt, bodies };
  }
}
