import type { Entity } from '../ecs/index.ts';
import type { Point } from '../math/index.ts';

export interface OverlayStyle {
  /** As 0xRRGGBB. */
  color: number;
  /** The opacity of the inside and of the outline, each from 0 to 1. */
  fill: number;
  stroke: number;
  dashed?: boolean;
}

/** Places and radii are in world units. A marker's size is in pixels, and a text stands above its point. */
export type OverlayGeometry =
  | { type: 'polygon' | 'line'; points: Point[] }
  | { type: 'circle'; x: number; y: number; radius: number }
  | { type: 'marker'; x: number; y: number; symbol: 'dot' | 'cross' | 'diamond'; size: number }
  | { type: 'text'; x: number; y: number; text: string };

/** A shape that a module adds to the overlay, and the entity that it tells of. By default it is an outline. */
export type OverlayDrawing = OverlayGeometry & Partial<OverlayStyle> & { color: number; entity?: Entity };
