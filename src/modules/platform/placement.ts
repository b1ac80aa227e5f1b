import { Collider, type Simulation } from '../../core/bodies/index.ts';
import type { ComponentData, ComponentType, Schema, Values } from '../../core/ecs/index.ts';
import { clamp } from '../../core/math/index.ts';
import type { Placement } from '../../core/world/index.ts';
import { gaitOf } from './graph/gait.ts';
import type { Graphs } from './graphs.ts';
import { Legs } from './legs.ts';
import { PlatformPathfinder } from './pathfinder.ts';

/** Where a body with these components, legs among them, could stand and get to if it were spawned. */
export function placementOf(sim: Simulation, graphs: Graphs, components: readonly ComponentData[]): Placement {
  const valuesOf = <S extends Schema>(wanted: ComponentType<S>): Values<S> =>
    components.filter(({ type }) => type === wanted).at(-1)!.values as Values<S>;
  const graph = graphs.ofGait(gaitOf(valuesOf(Collider), valuesOf(Legs), sim.gravity, sim.dt));
  const paths = new PlatformPathfinder(graph);
  return {
    floorUnder(point) {
      const surface = graph.surfaceUnder(point.x, point.y);
      if (!surface) return undefined;
      const x = Math.fround(clamp(point.x, surface.safeLeft, surface.safeRight));
      return { x, y: Math.fround(surface.yAt(x)) };
    },
    canReach: (from, to) => paths.canReach(from, to),
  };
}
