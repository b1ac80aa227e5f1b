import type { Simulation } from '../core/bodies/index.ts';
import { hashText } from '../core/math/index.ts';

const STOCK: Readonly<Record<string, number>> = {
  player: 0x4da6ff,
  obstacle: 0x8b93a6,
  door: 0xb9814a,
  exit: 0x5fd068,
  kamikaze: 0xff5c4d,
  sentry: 0xffd24d,
  walker: 0x6fe0d0,
  swarmer: 0xd96fe0,
  guard: 0xff9a3d,
  archer: 0xc4e04d,
  arrow: 0xf4f0e6,
};

const OTHERS = [0xff7a9a, 0xffb36b, 0xb48cff, 0xe8d96b, 0x7ad9a6, 0xe86b6b, 0xd9a6ff, 0xc9b79c];

/** The colours of entities that have no art: one for each stock kind, and one by hash for any other. */
export class BoxColors {
  readonly #byKind = new Map(Object.entries(STOCK).map(([kind, color]) => [hashText(kind) >> 2, color]));

  of(sim: Simulation, slot: number): number {
    // Shifted so that engines don't box it.
    const kind = sim.identities.fields.kind[slot]! >> 2;
    return this.#byKind.get(kind) ?? (sim.playables.has(slot) ? STOCK.player! : OTHERS[kind & 7]!);
  }
}
