import { scaled, UNREACHED } from './landmarks.ts';
import { type LinkTable, targetOf } from './link-table.ts';

/** How many landmarks are asked on each side, as asking all costs more than it saves. `at` is written out for it. */
const ASKED = 3;

/**
 * The heuristic of one search: the least that a path from a node to the target can cost, by a few landmarks that lie
 * beyond the target and a few that lie behind the source.
 */
export class LandmarkBound {
  /** Whether the search had better run from the goal to the start. */
  backward = false;

  #distances = new Int32Array(0);
  /** Where the distances of the chosen landmarks begin: first those beyond the target, then those behind the source. */
  readonly #rows = new Int32Array(2 * ASKED);
  /** For each of those, the bound that it gives for the whole path while choosing, and then the target's distance. */
  readonly #values = new Int32Array(2 * ASKED);

  /** Picks the landmarks that say most about the path between two nodes, and a direction. False if none is ready. */
  choose({ landmarks }: LinkTable, start: number, goal: number): boolean {
    const { distances, rowLength } = landmarks;
    const rows = this.#rows;
    const values = this.#values;
    let ready = false;
    for (let mark = 0; mark < landmarks.started; mark++) {
      if (!landmarks.isReady(mark)) continue;
      const row = mark * rowLength;
      if (!ready) {
        rows.fill(row);
        values.fill(-2 * UNREACHED);
        ready = true;
      }
      const gap = distances[row + start]! - distances[row + goal]!;
      this.#rank(0, row, gap);
      this.#rank(ASKED, row, 0 - gap);
    }
    this.#distances = distances;
    // A search toward the best landmark expands about half as many nodes as one away from it.
    this.backward = ready && values[ASKED]! > values[0]!;
    if (this.backward) rows.reverse();
    return ready;
  }

  /** Takes the target's links, which lie in the table from `first` up to `end`. */
  aim({ links, lengths }: LinkTable, first: number, end: number): void {
    for (let probe = 0; probe < 2 * ASKED; probe++) {
      const sign = probe < ASKED ? -1 : 1;
      let least = UNREACHED;
      for (let i = first; i < end; i += 2) {
        const distance = this.#distances[this.#rows[probe]! + targetOf(links[i]!)]!;
        least = Math.min(least, Math.imul(sign, distance) + scaled(lengths[i + 1]!));
      }
      this.#values[probe] = least;
    }
  }

  /** The bound for a node, in tile widths times `DISTANCE_SCALE`. */
  at(node: number): number {
    const distances = this.#distances;
    const rows = this.#rows;
    const values = this.#values;
    const a = (values[0]! + distances[rows[0]! + node]!) | 0;
    const b = (values[1]! + distances[rows[1]! + node]!) | 0;
    const c = (values[2]! + distances[rows[2]! + node]!) | 0;
    const d = (values[3]! - distances[rows[3]! + node]!) | 0;
    const e = (values[4]! - distances[rows[4]! + node]!) | 0;
    const f = (values[5]! - distances[rows[5]! + node]!) | 0;
    return greater(greater(greater(a, b), greater(c, d)), greater(e, f));
  }

  /** Puts a landmark among the best of one side, which begin at `first`, if it belongs there. */
  #rank(first: number, row: number, bound: number): void {
    const rows = this.#rows;
    const values = this.#values;
    for (let at = first + ASKED - 1; at >= first && values[at]! < bound; at--) {
      if (at < first + ASKED - 1) {
        rows[at + 1] = rows[at]!;
        values[at + 1] = values[at]!;
      }
      rows[at] = row;
      values[at] = bound;
    }
  }
}

/** The greater of two integers whose difference fits 32 bits, without a branch to mispredict. */
function greater(a: number, b: number): number {
  const gap = (a - b) | 0;
  return (a - (gap & (gap >> 31))) | 0;
}
