import PF from 'pathfinding';
import type { Finder } from '../grid-paths/queries.ts';
import { TILE } from '../rooms.ts';

type SearchNode = PF.Node & {
  g?: number;
  h?: number;
  f?: number;
  opened?: boolean;
  closed?: boolean;
  parent?: unknown;
};

/** Jump point search. Its manual clones the grid for each query; resetting what it touched is far quicker. */
export function jumpPointFinder(rows: readonly string[]): Finder {
  const grid = new PF.Grid(rows.map((row) => [...row].map((tile) => (tile === '#' ? 1 : 0))));
  const finder = PF.JumpPointFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  const touched: SearchNode[] = [];
  const getNodeAt = grid.getNodeAt.bind(grid);
  grid.getNodeAt = (x, y) => {
    const node = getNodeAt(x, y);
    touched.push(node);
    return node;
  };
  return (from, to) => {
    const tiles = [from.x, from.y, to.x, to.y].map((value) => Math.floor(value / TILE));
    const path = finder.findPath(tiles[0]!, tiles[1]!, tiles[2]!, tiles[3]!, grid);
    for (const node of touched) {
      node.g = node.h = node.f = 0;
      node.opened = node.closed = false;
      node.parent = null;
    }
    touched.length = 0;
    return path.map(([x, y]) => ({ x: (x! + 0.5) * TILE, y: (y! + 0.5) * TILE }));
  };
}
