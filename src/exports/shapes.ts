export { levelFromShapes, type ShapeOptions, type ShapesOptions } from '../modules/shapes/index.ts';
