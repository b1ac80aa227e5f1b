// Paths on a mesh, for a body of no size: on a generated map, and with FOECRAFT_CORPUS on a map of Iron Harvest.
import { join } from 'node:path';
import { createPathfinder, createWorld, type Level, levelFromShapes, type Point } from 'foecraft';
import type { Finder } from '../grid-paths/queries.ts';
import { race } from '../measure.ts';
import { nav2dFinder, navmeshFinder } from '../peers/mesh-paths.ts';
import { recastMeshFinder } from '../peers/paths-recast.ts';
import { printNote, printTarget, printTimings } from '../report.ts';
import { generatedMap, type MeshMap, readMeshMap } from './maps.ts';

/** Recast's voxels, in world units. The queries of Iron Harvest lie on a lattice of an eighth. */
const VOXEL = 0.125;
/** A path counts as the shortest within this share, and as arriving within this distance. */
const TOLERANCE = 1e-4;
const ARRIVED = 0.25;

const IN_A_WORLD = 'Foecraft, in a world';
const OURS = ['Foecraft', IN_A_WORLD] as const;

function finderOn(level: Level): Finder {
  const paths = createPathfinder(level);
  return (from, to) => paths.find(from, to)?.points ?? [];
}

const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const lengthOf = (path: Point[]): number => path.slice(1).reduce((sum, point, i) => sum + apart(point, path[i]!), 0);

/** Whether a path runs through the inside of one of a map's shapes, which are all convex. */
function crossesWall({ shapes }: MeshMap, path: Point[]): boolean {
  const enters = (from: Point, to: Point, points: readonly (readonly number[])[]): boolean => {
    let [enter, leave] = [0, 1];
    points.forEach(([x = 0, y = 0], i) => {
      const [u = 0, v = 0] = points.at(i - 1)!;
      const [before, after] = [from, to].map((point) => (x - u) * (point.y - v) - (y - v) * (point.x - u) - 1e-6) as [
        number,
        number,
      ];
      if (before < 0) enter = Math.max(enter, after < 0 ? 1 : before / (before - after));
      else if (after < 0) leave = Math.min(leave, before / (before - after));
    });
    return enter < leave;
  };
  return path.slice(1).some((to, i) => shapes.some(({ points }) => enters(path[i]!, to, points!)));
}

/** The slower of the two would take most of a minute over all queries, so every twentieth decides which that is. */
function fasterPeer(title: string, { floor, queries }: MeshMap): [string, Finder] {
  const peers = { navmesh: navmeshFinder(floor), nav2d: nav2dFinder(floor) };
  const sampling = (find: Finder): (() => void) => {
    let asked = 0;
    return () => {
      const { from, to } = queries[(20 * asked++) % queries.length]!;
      find(from, to);
    };
  };
  const timings = race(
    { navmesh: sampling(peers.navmesh), nav2d: sampling(peers.nav2d) },
    { rounds: queries.length / 200, calls: 10, warmUp: 10 },
  );
  printTimings(`mesh paths: the peers in JavaScript on every twentieth query, ${title}`, timings);
  const name = timings.navmesh.median < timings.nav2d.median ? 'navmesh' : 'nav2d';
  return [name, peers[name]];
}

function run(title: string, map: MeshMap): void {
  const { bounds, shapes, queries } = map;
  const [faster, peer] = fasterPeer(title, map);
  const finders: Record<string, Finder> = { [faster]: peer };
  const answering = (name: string, build: () => Finder) => (): void => {
    finders[name] = build();
    finders[name](queries.at(-1)!.from, queries.at(-1)!.to);
  };
  const builds = race(
    {
      Foecraft: answering('Foecraft', () => finderOn(levelFromShapes({ bounds, shapes }))),
      [IN_A_WORLD]: answering(IN_A_WORLD, () =>
        finderOn(createWorld({ level: levelFromShapes({ bounds, shapes }) }).level),
      ),
      'recast-navigation': answering('recast-navigation', () => recastMeshFinder(map, VOXEL)),
    },
    { rounds: 3, calls: 1, warmUp: 0 },
  );
  const sides = Object.entries(finders).map(([name, find]) => ({
    name,
    find,
    asked: 0,
    total: 0,
    paths: [] as Point[][],
  }));
  const asking = (side: (typeof sides)[number]) => (): void => {
    const query = side.asked++ % queries.length;
    const start = performance.now();
    side.paths[query] = side.find(queries[query]!.from, queries[query]!.to);
    if (side.asked > 100) side.total += performance.now() - start;
  };
  const timings = race(Object.fromEntries(sides.map((side) => [side.name, asking(side)])), {
    rounds: queries.length / 50,
    calls: 50,
    warmUp: 100,
  });
  const lengths = Object.fromEntries(
    sides.map(({ name, paths }) => [
      name,
      paths.map((points, i) =>
        points.length > 0 && apart(points.at(-1)!, queries[i]!.to) < ARRIVED
          ? lengthOf([queries[i]!.from, ...points, queries[i]!.to])
          : Number.NaN,
      ),
    ]),
  );
  // Without published lengths, the shortest is the best of the paths that cross no wall.
  const shortest = queries.map(({ length }, i) => {
    const ours = lengths.Foecraft![i]!;
    const better = sides.filter(
      ({ name, paths }) => !length && lengths[name]![i]! < ours * (1 - TOLERANCE) && !crossesWall(map, paths[i]!),
    );
    return length ?? Math.min(ours, ...better.map(({ name }) => lengths[name]![i]!));
  });
  const countShortest = (name: string): number =>
    lengths[name]!.filter((length, i) => Math.abs(length - shortest[i]!) <= TOLERANCE * shortest[i]!).length;

  printTimings(`mesh paths: the build and the first answer, ${title}`, builds);
  for (const name of OURS)
    printTarget(`times as fast as recast: ${name}`, builds['recast-navigation'].median / builds[name].median, {
      atLeast: 1,
    });
  printTimings(`mesh paths: one query of ${queries.length}, ${title}`, timings);
  for (const name of OURS) {
    const ours = timings[name]!.median;
    printTarget(
      `times as fast as ${faster}, the faster of navmesh and nav2d: ${name}`,
      timings[faster]!.median / ours,
      {
        atLeast: 5,
      },
    );
    printTarget(`times as fast as recast: ${name}`, timings['recast-navigation']!.median / ours, { atLeast: 1 });
    printTarget(`shortest paths: ${name}`, countShortest(name), { atLeast: queries.length });
  }
  const ourTotal = sides.find(({ name }) => name === 'Foecraft')!.total;
  for (const { name, total } of sides.filter((side) => !side.name.startsWith('Foecraft'))) {
    const excess = lengths[name]!.map((length, i) => 100 * (length / shortest[i]! - 1)).filter(Number.isFinite);
    const mean = excess.reduce((a, b) => a + b, 0) / excess.length;
    printNote(
      `${name}: ${(total / ourTotal).toFixed(2)} times as long in all; ${excess.length} arrive, ${countShortest(name)} are shortest, and the mean is ${mean.toFixed(2)}% longer.`,
    );
  }
}

run('a generated map', generatedMap());
const corpus = process.env.FOECRAFT_CORPUS;
if (corpus) run('Iron Harvest', readMeshMap(join(corpus, 'meshes/scene_mp_2p_01.mesh')));
