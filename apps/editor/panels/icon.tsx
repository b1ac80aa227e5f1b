import type { JSX } from 'preact';

/** Strokes on a 20 by 20 grid. */
const PATHS = {
  select: 'M5 3l11 6.5-4.8 1.5L9 16z',
  walls: 'M3 4h14v12H3zM3 8h14M3 12h14M8 4v4M13 8v4M8 12v4',
  tiles: 'M3 3h6v6H3zM11 3h6v6h-6zM3 11h6v6H3zM11 11h6v6h-6z',
  entities: 'M10 3a3 3 0 100 6 3 3 0 000-6zM4 17a6 6 0 0112 0z',
  route: 'M2.5 14h3v3h-3zM14.5 3h3v3h-3zM4 14V9.5h12V6',
  brush: 'M3 17l1-4L14 3l3 3L7 16zM12 5l3 3',
  line: 'M4 16L16 4',
  rectangle: 'M3 5h14v10H3zM3 11l6-6M5 15L15 5M11 15l6-6',
  frame: 'M3 5h14v10H3z',
  fill: 'M8 3l7 7-6 6-6-6 5.5-5.5M3 10h12M17 13c-2 3-1 4 0 4s2-1 0-4z',
  eraser: 'M7 16l-4-4 9-9 5 5-8 8zM7 8l5 5M9 16h8',
  undo: 'M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9',
  redo: 'M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3',
  play: 'M6 4l10 6-10 6z',
  pause: 'M7 4v12M13 4v12',
  shown: 'M2 10c4-6.5 12-6.5 16 0-4 6.5-12 6.5-16 0zM10 8a2 2 0 100 4 2 2 0 000-4z',
  hidden: 'M2 9c4 5 12 5 16 0M5 12l-1.5 2.5M10 13v3M15 12l1.5 2.5',
  plus: 'M10 4v12M4 10h12',
  close: 'M5 5l10 10M15 5L5 15',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
