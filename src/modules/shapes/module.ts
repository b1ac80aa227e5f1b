import { Collider, Obstacle } from '../../core/bodies/index.ts';
import { FoecraftError, show } from '../../core/math/index.ts';
import { defineModule, type Module } from '../../core/world/index.ts';
import { Outline, type OutlineOptions, Outlines, readOutline } from './outlines.ts';
import { boundsOf } from './shape-index.ts';
import { ShapeWalls } from './shape-walls.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** Gives an obstacle or a door any shape, about its position. It needs `shapeModule`, and sets the `size`. */
    outline?: OutlineOptions;
  }
}

/** Lets obstacles have outlines. A level with shapes brings it. On plain tiles, paths use a navmesh while any has one. */
export const shapeModule: Module = defineModule({
  name: 'foecraft:shape',
  install(builder) {
    const { sim } = builder;
    const { level } = sim;
    const fixed = level.shared.geometry as ShapeWalls | null;
    builder.component(Outline);
    builder.spawnOption('outline', (value, { kind, components }) => {
      if (!components.some(({ type }) => type === Obstacle)) {
        throw new FoecraftError(`"outline" is for obstacles and doors, and the kind ${show(kind.name)} is neither.`);
      }
      if (!level.bounded) {
        throw new FoecraftError(
          'An "outline" needs a level. For an empty one, use levelFromShapes({ bounds, shapes: [] }).',
        );
      }
      const { left, top, right, bottom } = boundsOf(readOutline(value as OutlineOptions).points);
      // The collider's box is centred on the position, and holds the outline.
      const size = (least: number, most: number): number => Math.max(2 * most, -2 * least, 1 / 16);
      return [Outline(value as OutlineOptions), Collider(size(left, right), size(top, bottom))];
    });
    if (!level.bounded) return;
    const outlines = new Outlines(sim);
    let walls = fixed?.with(outlines);
    level.geometry = walls ?? null;
    level.outlines = {
      boxes: outlines.boxes,
      has: (slot) => sim.ecs.store(Outline).has(slot),
      version: () => outlines.version,
      read() {
        if (!outlines.read()) return false;
        walls ??= ShapeWalls.over(level.shared, [], new Uint8Array(level.cells.length), 0).with(outlines);
        level.geometry = fixed || outlines.boxes.count > 0 ? walls : null;
        return true;
      },
    };
  },
});
