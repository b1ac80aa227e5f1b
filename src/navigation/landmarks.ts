export const LANDMARKS = 16;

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
 * takes a search of the whole region, so one is added only after long searches have spent half as much.
 */
export class Landmarks {
  count = 0;
  /** For each landmark, a number a node. A node in another region than the landmark has 0. */
  distances = new Float32Array(0);
  /** The nodes that long searches expanded since the last landmark was added. */
  credit = 0;

  /** The slack of the body that the distances hold for. */
  slackX = 0.5;
  slackY = 0.5;

  /** For each landmark, the distances that bound the goal's from a node nearer to it and from one farther. */
  readonly #near = new Float64Array(LANDMARKS);
  readonly #far = new Float64Array(LANDMARKS);
  #nodes = 0;
  #behind = 0;
  #beyond = 0;

  forget(): void {
    this.count = this.credit = 0;
  }

  add(spent: Float64Array, nodes: number): void {
    if (this.distances.length < nodes * LANDMARKS) this.distances = new Float32Array(nodes * LANDMARKS);
    this.#nodes = nodes;
    for (let node = 0; node < nodes; node++) {
      this.distances[this.count * nodes + node] = spent[node]! < Infinity ? spent[node]! : 0;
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

  /** Asking every landmark costs more than it saves, so this picks the best behind `node` and beyond the goal. */
  choose(node: number): void {
    this.#behind = this.#beyond = 0;
    for (let mark = 1; mark < this.count; mark++) {
      if (this.#fromBehind(mark, node) > this.#fromBehind(this.#behind, node)) this.#behind = mark;
      if (this.#fromBeyond(mark, node) > this.#fromBeyond(this.#beyond, node)) this.#beyond = mark;
    }
  }

  /** The least that the way from a node to the goal can be. */
  bound(node: number): number {
    return greater(this.#fromBehind(this.#behind, node), this.#fromBeyond(this.#beyond, node));
  }

  #fromBehind(mark: number, node: number): number {
    return this.#near[mark]! - this.distances[mark * this.#nodes + node]!;
  }

  #fromBeyond(mark: number, node: number): number {
    return this.distances[mark * this.#nodes + node]! - this.#far[mark]!;
  }
}
