export {
  levelFromShapes,
  Outline,
  type OutlineOptions,
  type ShapeOptions,
  type ShapesOptions,
  shapeModule,
} from '../modules/shapes/index.ts';
