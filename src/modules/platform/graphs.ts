import type { Simulation } from '../../core/bodies/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { type Gait, gaitOf } from './graph/gait.ts';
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
    return this.#updated(graph ?? this.#add(this.#gaitAt(slot)));
  }

  /** The same for a body that is not in the world. */
  ofGait(gait: Gait): PlatformGraph {
    const keys = Object.keys(gait) as (keyof Gait)[];
    const known = this.#graphs.find((graph) => keys.every((key) => graph.gait[key] === gait[key]));
    return this.#updated(known ?? this.#add(gait));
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

  #updated(graph: PlatformGraph): PlatformGraph {
    graph.update();
    graph.setExtras(this.#shortcuts.list, this.#lifts.rides());
    return graph;
  }

  #gaitAt(slot: number): Gait {
    const { colliders, gravity, dt } = this.#sim;
    const { legs } = this.#bodies;
    return gaitOf(colliders.table.read(slot), legs.table.read(legs.rowOf(slot)), gravity, dt);
  }

  #add(gait: Gait): PlatformGraph {
    if (this.#graphs.length === MOST_GRAPHS) this.#graphs.shift();
    this.#graphs.push(new PlatformGraph(this.#sim.level, gait));
    return this.#graphs.at(-1)!;
  }
}
