import type { Simulation } from '../../core/bodies/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { Gait } from './graph/gait.ts';
import { PlatformGraph } from './graph/graph.ts';
import type { Surface } from './graph/surfaces.ts';
import type { LeggedBodies } from './legged-bodies.ts';
import type { Lifts } from './lifts.ts';
import type { Shortcuts } from './shortcuts.ts';

/** The most graphs that a world keeps. The one made longest ago goes first, and is made again if it is needed. */
const MOST_GRAPHS = 32;

/** A world's platform graphs, one for each gait among its bodies. They are caches, and never change a result. */
export class Graphs {
  readonly #sim: Simulation;
  readonly #bodies: LeggedBodies;
  readonly #lifts: Lifts;
  readonly #shortcuts: Shortcuts;
  readonly #graphs: PlatformGraph[] = [];

  constructor(sim: Simulation, bodies: LeggedBodies, lifts: Lifts, shortcuts: Shortcuts) {
    this.#sim = sim;
    this.#lifts = lifts;
    this.#shortcuts = shortcuts;
    this.#bodies = bodies;
  }

  /** The graph of a body's gait, up to date with the level. */
  of(slot: number): PlatformGraph {
    const { width, height } = this.#sim.colliders.fields;
    const { speed, jumpHeight, airJumps, maxDrop, maxFall, climbs } = this.#bodies.legs.fields;
    const row = this.#bodies.legs.rowOf(slot);
    let graph: PlatformGraph | undefined;
    for (let i = 0; i < this.#graphs.length && !graph; i++) {
      const { gait } = this.#graphs[i]!;
      const sized = gait.width === width[slot] && gait.height === height[slot] && gait.speed === speed[row];
      const jumps = gait.jumpHeight === jumpHeight[row] && gait.airJumps === airJumps[row];
      const falls = gait.maxDrop === maxDrop[row] && gait.maxFall === maxFall[row];
      if (sized && jumps && falls && +gait.climbs === climbs[row]) graph = this.#graphs[i];
    }
    graph ??= this.#add(slot);
    graph.update();
    graph.setExtras(this.#shortcuts.list, this.#lifts.rides());
    return graph;
  }

  /** The surface of its graph that a body stands on or holds, if any. */
  footingOf(slot: number, graph: PlatformGraph): Surface | undefined {
    const { x, y } = this.#sim.transforms.fields;
    const { legs, states } = this.#bodies;
    const support = states.has(slot) ? states.fields.support[states.rowOf(slot)]! : 0;
    const dock = support !== 0 && graph.docks.count > 0 && graph.docks.nearest(slotOf(support), x[slot]!, y[slot]!);
    const floor = dock || graph.surfaceAt(x[slot]!, y[slot]!, false);
    return floor ?? (legs.fields.onLadder[legs.rowOf(slot)] ? graph.surfaceAt(x[slot]!, y[slot]!, true) : undefined);
  }

  #add(slot: number): PlatformGraph {
    const { colliders, gravity, dt, level } = this.#sim;
    const { legs } = this.#bodies;
    const { speed, jumpHeight, airJumps, maxDrop, maxFall, climbs } = legs.table.read(legs.rowOf(slot));
    const { width, height } = colliders.table.read(slot);
    const gait: Gait = { width, height, speed, jumpHeight, airJumps, maxDrop, maxFall, climbs, gravity, dt };
    if (this.#graphs.length === MOST_GRAPHS) this.#graphs.shift();
    this.#graphs.push(new PlatformGraph(level, gait));
    return this.#graphs.at(-1)!;
  }
}
