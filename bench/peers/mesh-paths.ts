import { createRequire } from 'node:module';
import type { Point } from 'foecraft';
import type { Finder } from '../grid-paths/queries.ts';
import type { Corner } from '../mesh-paths/maps.ts';

// Both are bundles for the browser, which look for `window`. nav2d's calls itself a module, and loads only under tsx.
const require = createRequire(import.meta.url);
Object.assign(globalThis, { window: globalThis, self: globalThis });
type Mesh = new (polygons: unknown[], options?: object) => { findPath(from: Point, to: Point): Point[] | null };
const [navmesh, nav2d] = ['navmesh', 'nav2d'].map((name) => (require(name) as { NavMesh: Mesh }).NavMesh);
Reflect.deleteProperty(globalThis, 'window');

/** Each is handed the map's own triangles, and so has no mesh to work out. */
export function navmeshFinder(floor: Corner[][]): Finder {
  const mesh = new navmesh!(floor.map((corners) => corners.map(([x, y]) => ({ x, y }))));
  return (from, to) => mesh.findPath(from, to) ?? [];
}

export function nav2dFinder(floor: Corner[][]): Finder {
  const mesh = new nav2d!(floor, { triangulate: false });
  return (from, to) => mesh.findPath(from, to) ?? [];
}
