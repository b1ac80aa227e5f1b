import * as core from 'recast-navigation';
import * as generators from 'recast-navigation/generators';
import { ACCELERATION, type Blocks, type CrowdRun, RADIUS, SPEED } from '../crowd/blocks.ts';
import { TILE } from '../rooms.ts';
import { floorOf } from './paths-recast.ts';

// Recast's own types import without extensions, which Node's resolution cannot follow.
type Vector = Record<'x' | 'y' | 'z', number>;
interface Agent {
  requestMoveTarget(to: Vector): boolean;
  position(): Vector;
}
const { init, Crowd, generateSoloNavMesh } = { ...core, ...generators } as unknown as {
  init(): Promise<void>;
  Crowd: new (
    mesh: unknown,
    options: object,
  ) => { addAgent(at: Vector, options: object): Agent; raw: { update(seconds: number, debug: undefined): void } };
  generateSoloNavMesh(
    positions: number[],
    indices: number[],
    config: object,
  ): { success: boolean; navMesh: unknown; error?: string };
};

await init();

/** Detour's crowd with its default avoidance, a tile to a metre, stepped without the wrapper's interpolation. */
export function recastCrowd({ rows, agents }: Blocks): CrowdRun {
  const { positions, indices } = floorOf(rows);
  // The mesh keeps an agent's radius, three voxels, from the walls.
  const built = generateSoloNavMesh(positions, indices, {
    cs: RADIUS / TILE / 3,
    ch: 0.2,
    walkableRadius: 3,
    maxEdgeLen: 0,
  });
  if (!built.success) throw new Error(built.error);
  const crowd = new Crowd(built.navMesh, { maxAgents: agents.length, maxAgentRadius: RADIUS / TILE });
  const added = agents.map(({ from, to }) => {
    const options = { radius: RADIUS / TILE, maxSpeed: SPEED / TILE, maxAcceleration: ACCELERATION };
    const agent = crowd.addAgent({ x: from.x / TILE, y: 0, z: from.y / TILE }, options);
    if (!agent.requestMoveTarget({ x: to.x / TILE, y: 0, z: to.y / TILE })) throw new Error('Recast refused a goal.');
    return agent;
  });
  return {
    tick: () => crowd.raw.update(1 / 60, undefined),
    positions: () => added.map((agent) => agent.position()).map(({ x, z }) => ({ x: x * TILE, y: z * TILE })),
  };
}
