export { shapeModule } from './module.ts';
export { Outline, type OutlineOptions } from './outlines.ts';
export { readShape, type ShapeOptions } from './shape.ts';
export { addShapes, levelFromShapes, type ShapesOptions } from './shape-level.ts';
export { addShapesToCells, staggeredLevel } from './staggered-level.ts';
