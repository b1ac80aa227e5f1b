import { readFileSync } from 'node:fs';
import { createRandom, type Point, type ShapeOptions } from 'foecraft';

export type Corner = [x: number, y: number];

/** A map cut into triangles, each of them floor or solid, and journeys across it. */
export interface MeshMap {
  bounds: [x: number, y: number, width: number, height: number];
  floor: Corner[][];
  shapes: ShapeOptions[];
  /** `length` is the published shortest, if there is one. */
  queries: { from: Point; to: Point; length?: number }[];
}

const rowsOf = (file: string): string[][] =>
  readFileSync(file, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.trim().split(/\s+/));

/** Reads a map of the Iron Harvest pathfinding benchmark, and the queries in the `.scen` file beside it. */
export function readMeshMap(file: string): MeshMap {
  const [counts, ...rows] = rowsOf(file)
    .slice(2)
    .map((row) => row.map(Number));
  const corners = rows.slice(0, counts![0]) as Corner[];
  const faces = rows.slice(counts![0]).map(([free, sides, ...rest]) => ({
    free: free === 1,
    points: rest.slice(0, sides).map((corner) => corners[corner - 1]!),
    neighbours: rest.slice(sides),
  }));
  const shapes: ShapeOptions[] = faces.filter(({ free }) => !free).map(({ points }) => ({ points }));
  faces.forEach(({ free, points, neighbours }, face) => {
    neighbours.forEach((other, i) => {
      // A negative neighbour cannot be entered: between two floors that is a thin wall.
      if (free && -other > face + 1 && faces[-other - 1]!.free)
        shapes.push({ points: [points.at(i - 1)!, points[i]!], closed: false });
    });
  });
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    bounds: [left, top, Math.max(...xs) - left, Math.max(...ys) - top],
    floor: faces.filter(({ free }) => free).map(({ points }) => points),
    shapes,
    queries: rowsOf(`${file}.scen`)
      .slice(1)
      .map((row) => {
        const [x, y, toX, toY, length] = row.slice(4).map(Number) as [number, number, number, number, number];
        return { from: { x, y }, to: { x: toX, y: toY }, length };
      }),
  };
}

/** A field of boulders and ridges on a shaken grid, of about the size of that map. No two of them touch. */
export function generatedMap(): MeshMap {
  const [cells, side] = [48, 5];
  const random = createRandom(11);
  const shaken = (line: number): number => side * (line + (line % cells === 0 ? 0 : 0.4 * (random() - 0.5)));
  const corners = Array.from({ length: cells + 1 }, (_, y) =>
    Array.from({ length: cells + 1 }, (_, x): Corner => [shaken(x), shaken(y)]),
  );
  const solid = new Set<number>();
  for (let tries = 0; tries < 600; tries++) {
    const [x, y, length] = [cells, cells, 8].map((most) => 1 + Math.floor(random() * (most - 2))) as [
      number,
      number,
      number,
    ];
    const upright = random() < 0.5;
    const ridge = Array.from({ length }, (_, i) => (upright ? [x, y + i] : [x + i, y]) as Corner);
    const crowded = ([u, v]: Corner): boolean =>
      Math.max(u, v) > cells - 2 ||
      [-1, 0, 1].some((du) => [-1, 0, 1].some((dv) => solid.has((v + dv) * cells + u + du)));
    if (!ridge.some(crowded)) for (const [u, v] of ridge) solid.add(v * cells + u);
  }
  const map: MeshMap = { bounds: [0, 0, cells * side, cells * side], floor: [], shapes: [], queries: [] };
  for (let cell = 0; cell < cells * cells; cell++) {
    const [x, y] = [cell % cells, Math.floor(cell / cells)];
    const [a, b, c, d] = [corners[y]![x]!, corners[y]![x + 1]!, corners[y + 1]![x + 1]!, corners[y + 1]![x]!];
    if (solid.has(cell)) map.shapes.push({ points: [a, b, c, d] });
    else map.floor.push([a, b, c], [a, c, d]);
  }
  const spot = (): Point => {
    const triangle = map.floor[Math.floor(random() * map.floor.length)]!;
    return { x: triangle.reduce((sum, [x]) => sum + x / 3, 0), y: triangle.reduce((sum, [, y]) => sum + y / 3, 0) };
  };
  map.queries = Array.from({ length: 2000 }, () => ({ from: spot(), to: spot() }));
  return map;
}
