import { checkBoolean, checkChoice, checkKeys, type Point } from '../../core/math/index.ts';
import { checkLevel, type Level } from '../../core/space/index.ts';
import { checkBody, checkPoint } from './checks.ts';
import { PATH_MODES, type PathMode } from './metric.ts';
import { PathSearch } from './path-search.ts';
import { runWarmUp, type WarmUpProgress } from './warm-up.ts';

export interface PathOptions {
  /** Default `'any-angle'`. */
  mode?: PathMode;
  /** Half the side of the square body that must fit, in world units. Default 0. */
  radius?: number;
  /** The width and height of a body that is not square, in place of `radius`. */
  size?: readonly [number, number];
  /** Whether to go as near as possible to a goal that cannot be reached. Default false. */
  nearest?: boolean;
}

export interface Path {
  /** From the start to the goal, in world units: the ends and bends, or on the grid every tile's centre. */
  points: Point[];
  /** In world units, whatever the tiles cost. */
  length: number;
  /** The goal cannot be reached, and the path ends as near as it can. Only with `nearest`. */
  partial: boolean;
  /** The body overlaps a wall at the start, so the path begins at the nearest place where it fits. */
  startMoved: boolean;
  /** The same for the goal. */
  goalMoved: boolean;
}

export interface Pathfinder {
  /** Finds a path, or returns null when there is no way. */
  find(from: Point, to: Point, options?: PathOptions): Path | null;
  /** Whether there is an any-angle path, known without a search. */
  canReach(from: Point, to: Point, options?: Pick<PathOptions, 'radius' | 'size'>): boolean;
  /** Builds, for one body and mode, all that long searches would build as they go. It changes no answer. */
  warmUp(options?: Pick<PathOptions, 'mode' | 'radius' | 'size'> & WarmUpProgress): Promise<void>;
}

/** Makes a pathfinder. Keep it: it learns the level as it is used, and follows the edits of a `world.level`. */
export function createPathfinder(level: Level): Pathfinder {
  const search = new PathSearch(checkLevel('The level of createPathfinder', level));
  const checkQuery = (from: Point, to: Point, options: PathOptions, keys: string[]): [number, number] => {
    checkPoint("A path's start", from);
    checkPoint("A path's goal", to);
    checkKeys("A path's options", options, keys);
    return checkBody("A path's", options);
  };
  return {
    find(from: Point, to: Point, options: PathOptions = {}): Path | null {
      const [halfWidth, halfHeight] = checkQuery(from, to, options, ['mode', 'radius', 'size', 'nearest']);
      const mode = checkChoice<PathMode>("A path's mode", options.mode ?? 'any-angle', PATH_MODES);
      const nearest = checkBoolean('"nearest"', options.nearest ?? false);
      if (!search.search(from.x, from.y, to.x, to.y, halfWidth, mode, nearest, halfHeight)) return null;
      const { points: xy, length, partial, startMoved, goalMoved } = search;
      const points = new Array<Point>(search.pointCount);
      for (let i = 0; i < points.length; i++) points[i] = { x: xy[2 * i]!, y: xy[2 * i + 1]! };
      return { points, length, partial, startMoved, goalMoved };
    },
    canReach(from: Point, to: Point, options: PathOptions = {}): boolean {
      const [halfWidth, halfHeight] = checkQuery(from, to, options, ['radius', 'size']);
      return search.reachable(from.x, from.y, to.x, to.y, halfWidth, halfHeight);
    },
    async warmUp(options: PathOptions & WarmUpProgress = {}): Promise<void> {
      checkKeys("A warm-up's options", options, ['mode', 'radius', 'size', 'onProgress']);
      const mode = checkChoice<PathMode>("A warm-up's mode", options.mode ?? 'any-angle', PATH_MODES);
      await runWarmUp([search.warmUp(...checkBody("A warm-up's", options), mode)], options);
    },
  };
}
