export const LANDMARKS = 16;
const ASKED = 4;

/** The greater of two finite numbers, without a branch to mispredict. */
export const greater = (a: number, b: number): number => (a + b + Math.abs(a - b)) * 0.5;

interface Links {
  links: Int32Array;
  lengths: Float64Array;
  linkCount: number;
}

/**
 * The distances of all nodes from a few far places. Two nodes are at least as far apart as their
 * distances from a landmark differ, which sees detours that a straight line does not. Each landmark
 * takes a search of the whole region, so one is added only after long searches have taken an eighth as much.
 */
export class Landmarks {
  count = 0;
  /** For each landmark, a number a node. A node in another region than the landmark has 0. */
  distances = new Float32Array(0);
  /** The nodes that long searches expanded since the last landmark was added. */
  credit = 0;

  /** The slack of the body that the distances hold for. */
  slackX = 0;
  slackY = 0;

  /** For each landmark, the distances that bound the goal's from a node nearer to it and from one farther. */
  readonly #near = new Float64Array(LANDMARKS);
  readonly #far = new Float64Array(LANDMARKS);
  /** The landmarks that `bound` asks, the best first, and what each gave at the start. */
  readonly #asked = new Int32Array(LANDMARKS);
  readonly #promise = new Float64Array(LANDMARKS);
  #askedCount = 0;
  #nodes = 0;

  forget(): void {
    this.count = this.credit = 0;
  }

  add(cost: Float64Array, nodes: number): void {
    if (this.distances.length < nodes * LANDMARKS) this.distances = new Float32Array(nodes * LANDMARKS);
    this.#nodes = nodes;
    for (let node = 0; node < nodes; node++) {
      this.distances[this.count * nodes + node] = cost[node]! < Infinity ? cost[node]! : 0;
    }
    this.count++;
    this.credit = 0;
  }

  /** Takes the goal's links, which the graph has just listed up to `end`. */
  setGoal({ links, lengths, linkCount }: Links, end: number): void {
    for (let mark = 0; mark < this.count; mark++) {
      this.#near[mark] = Infinity;
      this.#far[mark] = -Infinity;
      for (let i = linkCount; i < end; i++) {
        const distance = this.distances[mark * this.#nodes + links[i]!]!;
        this.#near[mark] = Math.min(this.#near[mark]!, distance + lengths[i]!);
        this.#far[mark] = Math.max(this.#far[mark]!, distance - lengths[i]!);
      }
    }
  }

  /** Asking every landmark costs more than it saves, so this picks those that say most about `node`. */
  choose(node: number): void {
    const asked = this.#asked;
    const promise = this.#promise;
    for (let mark = 0; mark < this.count; mark++) {
      const distance = this.distances[mark * this.#nodes + node]!;
      const least = Math.max(this.#near[mark]! - distance, distance - this.#far[mark]!);
      let at = mark;
      for (; at > 0 && promise[at - 1]! < least; at--) {
        asked[at] = asked[at - 1]!;
        promise[at] = promise[at - 1]!;
      }
      asked[at] = mark;
      promise[at] = least;
    }
    this.#askedCount = Math.min(this.count, ASKED);
  }

  /** The least that the way from a node to the goal can be. */
  bound(node: number): number {
    let least = 0;
    for (let i = 0; i < this.#askedCount; i++) {
      const mark = this.#asked[i]!;
      const distance = this.distances[mark * this.#nodes + node]!;
      least = greater(least, greater(this.#near[mark]! - distance, distance - this.#far[mark]!));
    }
    return least;
  }
}
