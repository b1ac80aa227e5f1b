import { checkChoice, checkKeys, checkReach, FoecraftError, type Point, show } from '../../core/math/index.ts';
import { Blocks, checkLevel, IMPASSABLE, type Level, Sweep } from '../../core/space/index.ts';
import { checkBody, checkPoint } from './checks.ts';
import { FlowField } from './flow-field.ts';
import { Wavefront } from './wavefront.ts';

export interface FlowFieldOptions {
  /** Half the side of the square bodies that follow it, in world units. Default 0. */
  radius?: number;
  /** The width and height of bodies that are not square, in place of `radius`. */
  size?: readonly [number, number];
  /** How far from the goals it spreads, in world units times tile costs. Default unlimited. */
  maxDistance?: number;
  /** The one `Blocks` flag that stops it. Only movement pays tile costs. Default `Blocks.Movement`. */
  blockedBy?: number;
}

/** What a flow field says at one place. */
export interface Flow {
  /** The index of the goal that is nearest by path. */
  goal: number;
  /** About how far that is, in world units times tile costs. */
  distance: number;
  /** The unit vector to move along, or (0, 0) on the goal. */
  heading: Point;
}

/** A flow field: the way to the nearest of many goals, from everywhere at once. */
export interface GoalField {
  /** Replaces the goals. It costs little unless one has entered another tile, so call it every frame. */
  setGoals(goals: readonly Point[]): void;
  /** The way on from a place, or null if no goal can be reached from there. */
  sample(point: Point): Flow | null;
  /** One place in each tile from which a goal can be reached, roughly the nearest first. */
  area(): Point[];
}

/** Makes a flow field, with no goals yet. It follows the edits of a `world.level`. */
export function createFlowField(level: Level, options: FlowFieldOptions = {}): GoalField {
  checkLevel('The level of createFlowField', level);
  checkKeys("A flow field's options", options, ['radius', 'size', 'maxDistance', 'blockedBy']);
  const [halfWidth, halfHeight] = checkBody("A flow field's", options);
  const maxDistance = checkReach("A flow field's maxDistance", options.maxDistance ?? Infinity);
  const flag = checkChoice('"blockedBy", one flag of Blocks,', options.blockedBy ?? Blocks.Movement, [1, 2, 4, 8]);
  const wave = new Wavefront(level, flag === Blocks.Movement, Infinity);
  const field = new FlowField(level, flag === Blocks.Movement ? IMPASSABLE : flag, true, wave);
  let xy = new Float64Array(0);
  let revision = -1;
  const refresh = (): void => {
    level.sync();
    if (revision !== level.revision) field.setGoals(xy, xy.length / 2, halfWidth, maxDistance, halfHeight);
    revision = level.revision;
  };
  return {
    setGoals(goals: readonly Point[]): void {
      if (!Array.isArray(goals)) throw new FoecraftError(`The goals must be a list of points, but are ${show(goals)}.`);
      for (const [index, goal] of goals.entries()) checkPoint(`Goal ${index}`, goal);
      xy = Float64Array.from(goals.flatMap(({ x, y }: Point) => [x, y]));
      revision = -1;
    },
    sample(point: Point): Flow | null {
      checkPoint('The place to sample', point);
      refresh();
      if (!field.sample(point.x, point.y)) return null;
      return { goal: field.goal, distance: field.distance, heading: { x: field.headingX, y: field.headingY } };
    },
    area(): Point[] {
      refresh();
      if (level.geometry) {
        const { width, height } = level;
        const centres = Array.from({ length: width * height }, (_, i) =>
          level.cellCenter(i % width, Math.floor(i / width)),
        );
        const body = Object.assign(new Sweep(level), { halfWidth, halfHeight, mask: flag });
        return centres.filter(({ x, y }) => !Object.assign(body, { x, y }).overlaps() && field.sample(x, y));
      }
      wave.finish();
      const { reached, reachedCount } = wave;
      return Array.from(reached.subarray(0, reachedCount), (cell) => ({
        x: field.centreX(cell),
        y: field.centreY(cell),
      }));
    },
  };
}
