import { FoecraftError, type Point } from '../../core/math/index.ts';
import type { Sweep } from '../../core/space/index.ts';

export type Area = readonly [x: number, y: number, width: number, height: number];

const TRIES = 200;

/** Random places in an area where the box of `probe` lies wholly inside it and overlaps nothing. */
export function scatter(probe: Sweep, area: Area, count: number, random: () => number): Point[] {
  const { level, halfWidth, halfHeight } = probe;
  const span = (start: number, size: number, half: number, origin: number, extent: number): [number, number] => {
    const inset = Math.min(half, size / 2);
    const [from, to] = [start + inset, start + size - inset];
    return level.bounded ? [Math.max(from, origin), Math.min(to, origin + extent)] : [from, to];
  };
  const [left, right] = span(area[0], area[2], halfWidth, level.originX, level.width * level.tileWidth);
  const [top, bottom] = span(area[1], area[3], halfHeight, level.originY, level.height * level.tileHeight);
  const fitting = (x: number, y: number): Point | undefined => {
    probe.x = Math.fround(x);
    probe.y = Math.fround(y);
    const inside = x >= left && x <= right && y >= top && y <= bottom;
    return inside && !probe.overlaps() ? { x: probe.x, y: probe.y } : undefined;
  };

  // Chance misses a corridor that is exactly as wide as the body, or one free tile among thousands.
  let snug: Point[] | undefined;
  const listSnug = (): Point[] => {
    const places: Point[] = [];
    for (let row = level.rowAt(top - halfHeight); level.bounded && row <= level.rowAt(bottom); row++) {
      for (let column = level.columnAt(left - halfWidth); column <= level.columnAt(right); column++) {
        const x = level.originX + column * level.tileWidth + Math.max(halfWidth, level.tileWidth / 2);
        const y = level.originY + row * level.tileHeight + Math.max(halfHeight, level.tileHeight / 2);
        const place = fitting(Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom));
        if (place) places.push(place);
      }
    }
    if (places.length > 0) return places;
    const body = `${2 * halfWidth}×${2 * halfHeight}`;
    throw new FoecraftError(
      `A ${body} body fits nowhere in the area [${area.join(', ')}]. Move "area" onto open floor.`,
    );
  };

  return Array.from({ length: count }, () => {
    for (let tries = 0; tries < (snug ? TRIES / 10 : TRIES); tries++) {
      const place = fitting(left + random() * (right - left), top + random() * (bottom - top));
      if (place) return place;
    }
    snug ??= listSnug();
    return snug[Math.floor(random() * snug.length)]!;
  });
}
