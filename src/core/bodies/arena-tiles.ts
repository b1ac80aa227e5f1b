import type { Arena, Region } from '../ecs/index.ts';
import type { Level } from '../space/index.ts';
import type { Simulation } from './simulation.ts';

/** The bytes before the cells: the origin, the tiles to a unit and the size as pairs of doubles, then the stride. */
const HEADER = 64;

/** A copy of a bounded level's cells in the arena, which kernels/tiles.ts reads. */
export class ArenaTiles {
  readonly #level: Level;
  readonly #bytes: Region<Uint8Array>;
  #revision = -1;

  constructor(arena: Arena, level: Level) {
    this.#level = level;
    this.#bytes = arena.region(Uint8Array);
  }

  refresh(): number {
    const level = this.#level;
    const bytes = this.#bytes;
    if (this.#revision === level.revision) return bytes.pointer;
    const changes = this.#revision < 0 ? null : level.changesSince(this.#revision);
    this.#revision = level.revision;
    if (changes) for (let i = 0; i < changes.length; i++) bytes.view[HEADER + changes[i]!] = level.cells[changes[i]!]!;
    else this.#copy();
    return bytes.pointer;
  }

  #copy(): void {
    const { cells, originX, originY, tileWidth, tileHeight, width, height, stride } = this.#level;
    this.#bytes.reserve(HEADER + cells.length);
    const { view, pointer } = this.#bytes;
    new Float64Array(view.buffer, pointer).set([originX, originY, 1 / tileWidth, 1 / tileHeight, width, height]);
    new Int32Array(view.buffer, pointer)[12] = stride;
    view.set(cells, HEADER);
  }
}

/** The offset of an up-to-date copy of the level, which the caller has synced. It may grow the arena. */
export function arenaTilesOf(sim: Simulation): number {
  sim.arenaTiles ??= new ArenaTiles(sim.ecs.arena, sim.level);
  return sim.arenaTiles.refresh();
}
