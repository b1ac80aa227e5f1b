import { cosDegrees, type Point, sinDegrees } from 'foecraft';
import type { Item } from '../state/items.ts';

/** How near the pointer must be to take something, in CSS pixels. */
export const GRIP = 9;
/** Where the handles of a cone without a limit go, in world units. */
export const LONGEST_REACH = 2000;

export interface Handle extends Point {
  /** The tip of a cone, its sides, a point of a route, the middle of a leg, or a box's corner. */
  readonly type: 'aim' | 'width' | 'point' | 'between' | 'corner';
  /** The place in the route that the point has, or would have. */
  readonly at: number;
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Whether an entity stands on the first point of its route, which then goes where it goes. */
export function leadsRoute({ kind, route, x, y }: Item): boolean {
  return kind !== undefined && route?.[0]?.[0] === x && route[0][1] === y;
}

/** What can be dragged on a selected item, the first before the others. `pixel` is a CSS pixel in world units. */
export function handlesOf(item: Item, pixel: number): Handle[] {
  const { x, y, eye, heading, route = [], width, height } = item;
  const handles: Handle[] = [];
  if (eye) {
    const reach = Math.max(3 * GRIP * pixel, Math.min(eye.range, LONGEST_REACH));
    const toward = (degrees: number, share: number): Point => ({
      x: x + share * reach * cosDegrees(heading + degrees),
      y: y + share * reach * sinDegrees(heading + degrees),
    });
    handles.push({ type: 'aim', at: 0, ...toward(0, 1) });
    for (const side of [-1, 1]) handles.push({ type: 'width', at: 0, ...toward((side * eye.fov) / 2, 0.75) });
  }
  route.forEach(([pointX, pointY], at) => {
    if (at > 0 || !leadsRoute(item)) handles.push({ type: 'point', at, x: pointX, y: pointY });
  });
  route.forEach(([fromX, fromY], at) => {
    const to = route[at + 1] ?? (item.closed ? route[0] : undefined);
    if (!to || Math.hypot(to[0] - fromX, to[1] - fromY) < 5 * GRIP * pixel) return;
    handles.push({ type: 'between', at: at + 1, x: (fromX + to[0]) / 2, y: (fromY + to[1]) / 2 });
  });
  const boxed = item.obstacle || item.crowd || !item.kind || item.kind.name === 'exit';
  if (boxed && Math.min(width, height) > 2 * GRIP * pixel)
    handles.push({ type: 'corner', at: 0, x: x + width / 2, y: y + height / 2 });
  return handles;
}

export function handleAt(item: Item, at: Point, pixel: number): Handle | undefined {
  const near = handlesOf(item, pixel).filter((handle) => distance(handle, at) <= GRIP * pixel);
  return near.sort((a, b) => distance(a, at) - distance(b, at))[0];
}

function nearRoute({ route = [], closed }: Item, at: Point, reach: number): boolean {
  return route.some(([x, y], i) => {
    const [toX, toY] = route[i + 1] ?? (closed ? route[0]! : [x, y]);
    const [dx, dy] = [toX - x, toY - y];
    const along = Math.min(1, Math.max(0, ((at.x - x) * dx + (at.y - y) * dy) / (dx * dx + dy * dy || 1)));
    return distance({ x: x + along * dx, y: y + along * dy }, at) <= reach;
  });
}

/** The item at a point: an entity before a route, and a route before any other object. The smallest wins. */
export function itemAt(items: readonly Item[], at: Point, pixel: number): { item: Item; byRoute: boolean } | undefined {
  const reach = GRIP * pixel;
  const covers = ({ x, y, width, height, kind }: Item): boolean =>
    Math.abs(at.x - x) <= Math.max(width / 2, reach, kind ? 7 : 0) &&
    Math.abs(at.y - y) <= Math.max(height / 2, reach, kind ? 7 : 0);
  const bodies = items
    .filter(covers)
    .reverse()
    .sort((a, b) => a.width * a.height - b.width * b.height);
  const entity = bodies.find(({ kind, crowd }) => kind && !crowd);
  const routes = entity ? [] : items.filter((item) => nearRoute(item, at, reach / 2));
  const routed = routes.find(({ kind }) => kind) ?? routes[0];
  const item = entity ?? routed ?? bodies[0];
  return item && { item, byRoute: item === routed };
}
