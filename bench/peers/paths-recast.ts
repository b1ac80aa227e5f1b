import * as core from 'recast-navigation';
import * as generators from 'recast-navigation/generators';
import type { Finder } from '../grid-paths/queries.ts';
import type { Corner, MeshMap } from '../mesh-paths/maps.ts';
import { TILE } from '../rooms.ts';

// Recast's own types import without extensions, which Node's resolution cannot follow.
type Vector = Record<'x' | 'y' | 'z', number>;
const { init, NavMeshQuery, generateTiledNavMesh } = { ...core, ...generators } as unknown as {
  init(): Promise<void>;
  NavMeshQuery: new (
    mesh: unknown,
    options: object,
  ) => { computePath(from: Vector, to: Vector, options: object): { path: Vector[] } };
  generateTiledNavMesh(
    positions: number[],
    indices: number[],
    config: object,
  ): { success: boolean; navMesh: unknown; error?: string };
};

await init();

/** The free tiles of a level as triangles, a tile to a metre. */
export function floorOf(rows: readonly string[]): { positions: number[]; indices: number[] } {
  const positions: number[] = [];
  const indices: number[] = [];
  // A quad that ends exactly on a voxel's edge would fill the next voxel too.
  const inset = 0.01;
  rows.forEach((text, row) => {
    for (const { index, 0: run } of text.matchAll(/\.+/g)) {
      const [left, right, top, bottom] = [index + inset, index + run.length - inset, row + inset, row + 1 - inset];
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
      positions.push(left, 0, top, left, 0, bottom, right, 0, bottom, right, 0, top);
    }
  });
  return { positions, indices };
}

/** A mesh with no margin, for a body of no size. With one or two voxels a tile its build failed or lost the way. */
export function recastFinder(rows: readonly string[]): Finder {
  const { positions, indices } = floorOf(rows);
  return finderOver(positions, indices, [0, 0, rows[0]!.length, rows.length], 0.25, TILE);
}

/** The same over triangles of floor, with voxels of the given side. */
export function recastMeshFinder({ floor, bounds }: MeshMap, voxel: number): Finder {
  const isClockwise = ([a, b, c]: Corner[]): boolean =>
    (b![0] - a![0]) * (c![1] - a![1]) < (b![1] - a![1]) * (c![0] - a![0]);
  const corners = floor.flatMap((triangle) => (isClockwise(triangle) ? triangle : [...triangle].reverse()));
  return finderOver(
    corners.flatMap(([x, y]) => [x, 0, y]),
    [...corners.keys()],
    bounds,
    voxel,
    1,
  );
}

/** `unit` is how many world units make one of the mesh's. */
function finderOver(
  positions: number[],
  indices: number[],
  [left, top, width, height]: MeshMap['bounds'],
  voxel: number,
  unit: number,
): Finder {
  const built = generateTiledNavMesh(positions, indices, {
    tileSize: 128,
    cs: voxel,
    ch: 1,
    walkableClimb: 4,
    walkableHeight: 3,
    walkableRadius: 0,
    maxEdgeLen: 0,
    maxSimplificationError: 1.3,
    minRegionArea: 0,
    detailSampleDist: 6,
    bounds: [
      [left, -1, top],
      [left + width, 1, top + height],
    ],
  });
  if (!built.success) throw new Error(built.error);
  const query = new NavMeshQuery(built.navMesh, { maxNodes: 65535 });
  const options = { halfExtents: { x: 1, y: 4, z: 1 }, maxPathPolys: 1024, maxStraightPathPoints: 512 };
  return (from, to) => {
    const start = { x: from.x / unit, y: 0, z: from.y / unit };
    const { path } = query.computePath(start, { x: to.x / unit, y: 0, z: to.y / unit }, options);
    return path.map(({ x, z }) => ({ x: x * unit, y: z * unit }));
  };
}
