import type { Entity } from '../../core/ecs/index.ts';
import type { OverlayGeometry, OverlayStyle } from '../../core/world/index.ts';

/** The standard layers of an overlay, from the bottom up. */
export const OVERLAY_LAYERS = [
  'tiles',
  'flow',
  'cones',
  'noise',
  'paths',
  'spots',
  'boxes',
  'origins',
  'rays',
  'memory',
  'labels',
] as const;
/** One of those, or one that a module adds, which lies just under the labels. */
export type OverlayLayer = (typeof OVERLAY_LAYERS)[number] | (string & {});

/** One thing to draw, and the entity that it tells of, or 0. */
export type OverlayShape = OverlayGeometry & OverlayStyle & { layer: OverlayLayer; entity: Entity };

/** What a debugger draws over a world, as plain data for any renderer. */
export interface Overlay {
  /** In the order of drawing. */
  shapes: OverlayShape[];
  /** The layers that had more in view than the limit. */
  limited: OverlayLayer[];
}

export const COLORS = {
  calm: 0x5fd4a0,
  wary: 0xffd24a,
  alert: 0xff5d5d,
  player: 0x6cb8ff,
  enemy: 0xff9d6c,
  neutral: 0xaab4c8,
  path: 0x59d8f0,
  noise: 0xc79bff,
  rejected: 0x8d97b0,
  wall: 0x3b4560,
  white: 0xffffff,
} as const;

/** The colour a share of the way from one to another. */
export function blend(from: number, to: number, share: number): number {
  const channel = (shift: number): number =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

export function rectangle(left: number, top: number, right: number, bottom: number): OverlayGeometry {
  const points = [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
  return { type: 'polygon', points };
}
