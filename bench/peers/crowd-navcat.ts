import { createFindNearestPolyResult, DEFAULT_QUERY_FILTER, findNearestPoly } from 'navcat';
import { crowd, generateSoloNavMesh } from 'navcat/blocks';
import { ACCELERATION, type Blocks, type CrowdRun, RADIUS, SPEED } from '../crowd/blocks.ts';
import { TILE } from '../rooms.ts';

/** navcat's crowd on an open floor, with the settings that recast has. */
export function navcatCrowd({ rows, agents }: Blocks): CrowdRun {
  const [right, bottom] = [rows[0]!.length, rows.length];
  const { navMesh } = generateSoloNavMesh(
    { positions: [0, 0, 0, 0, 0, bottom, right, 0, bottom, right, 0, 0], indices: [0, 1, 2, 0, 2, 3] },
    {
      cellSize: 0.5,
      cellHeight: 0.2,
      walkableRadiusWorld: 0.5,
      walkableRadiusVoxels: 1,
      walkableClimbWorld: 0.4,
      walkableClimbVoxels: 2,
      walkableHeightWorld: 0.4,
      walkableHeightVoxels: 2,
      walkableSlopeAngleDegrees: 45,
      borderSize: 0,
      minRegionArea: 8,
      mergeRegionArea: 20,
      maxSimplificationError: 1.3,
      maxEdgeLength: 0,
      maxVerticesPerPoly: 6,
      detailSampleDistance: 3,
      detailSampleMaxError: 0.2,
    },
  );
  const all = crowd.create(RADIUS / TILE);
  const ids = agents.map(({ from, to }) => {
    const id = crowd.addAgent(all, navMesh, [from.x / TILE, 0, from.y / TILE], {
      radius: RADIUS / TILE,
      height: 1,
      maxAcceleration: ACCELERATION,
      maxSpeed: SPEED / TILE,
      collisionQueryRange: 2.5,
      separationWeight: 0,
      updateFlags: 7,
      queryFilter: DEFAULT_QUERY_FILTER,
    });
    const goal = createFindNearestPolyResult();
    findNearestPoly(goal, navMesh, [to.x / TILE, 0, to.y / TILE], [1, 1, 1], DEFAULT_QUERY_FILTER);
    if (!crowd.requestMoveTarget(all, id, goal.nodeRef, goal.position)) throw new Error('navcat refused a goal.');
    return id;
  });
  return {
    tick: () => crowd.update(all, navMesh, 1 / 60),
    positions: () => ids.map((id) => all.agents[id]!.position).map(([x, , z]) => ({ x: x * TILE, y: z * TILE })),
  };
}
