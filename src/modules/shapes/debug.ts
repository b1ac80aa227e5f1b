import { COLORS, drawShape, type ModuleTools, type Sketch } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { shapeModule } from './module.ts';

function drawOutlines(sketch: Sketch): void {
  const { level } = sketch.sim;
  level.sync();
  for (const [entity, shape] of level.geometry?.outlines() ?? []) {
    const slot = slotOf(entity);
    drawShape(sketch, slot, shape, slot === sketch.selected ? COLORS.white : COLORS.neutral);
  }
}

/** The navmesh of the selected body, or else of a point. */
function drawNavMesh(sketch: Sketch): void {
  const { level, colliders, velocities } = sketch.sim;
  const { selected } = sketch;
  const half = (sizes: Float32Array): number => (selected >= 0 && velocities.has(selected) ? sizes[selected]! / 2 : 0);
  level.sync();
  const polygons = level.geometry?.paths(level).polygons(half(colliders.fields.width), half(colliders.fields.height));
  const shown = polygons?.filter((points) => sketch.showsAny(points)) ?? [];
  if (shown.length > 20 * sketch.limit) sketch.overflow();
  for (const points of shown.slice(0, 20 * sketch.limit)) {
    sketch.add(-1, { type: 'polygon', points }, { color: COLORS.path, fill: 0.08, stroke: 0.35 });
  }
}

/** Draws obstacles' outlines, and the navmesh. */
export const shapeTools: ModuleTools = {
  module: shapeModule,
  layers: {
    boxes: { draw: drawOutlines },
    navmesh: {
      legend: ['Navmesh', 'Among shapes, where the centre of the selected body can go.'],
      optional: true,
      draw: drawNavMesh,
    },
  },
};
