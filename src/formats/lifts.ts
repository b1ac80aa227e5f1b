// Moving platforms, as side-view maps draw them: a box with a line or a point to go to.

import type { LevelObject } from './loaded-level.ts';
import type { Reading } from './reading.ts';
import { linkRoutes } from './routes.ts';
import { wordsOf } from './solid-names.ts';

type Route = NonNullable<LevelObject['route']>;

const isLiftName = (name: string): boolean => /^(?:lift|elevator|movingplatform)$/.test(wordsOf(name).join(''));

/** Marks the objects of a side-view map that have a lift's usual name, a box, and a `route` or a `path`. */
export function markLifts(objects: readonly LevelObject[], reading: Reading): readonly LevelObject[] {
  const named = ({ className, name, width }: LevelObject): boolean => width > 0 && isLiftName(className || name);
  if (reading.rules === 1 || reading.options.platforms === false || !objects.some(named)) return objects;
  return linkRoutes(objects, reading, (object) => (named(object) && !object.route ? 'path' : undefined)).map(
    (object) => (named(object) && object.route ? { ...object, isLift: true } : object),
  );
}

/**
 * The centres at which a lift stops. A line that begins on its box is the way of that point of the box. So is the way to
 * a single point that is in line with the box's top left corner, and not with its centre.
 */
export function stopsOfLift({ x, y, width, height }: LevelObject, route: Route): Route {
  const [firstX, firstY] = route[0]!;
  const [left, top] = [x - width / 2, y - height / 2];
  const onBox = route.length > 1 && Math.abs(firstX - x) <= width / 2 && Math.abs(firstY - y) <= height / 2;
  const byCorner = route.length === 1 && (firstX === left || firstY === top) && firstX !== x && firstY !== y;
  const [fromX, fromY] = onBox ? [firstX, firstY] : byCorner ? [left, top] : [x, y];
  return route.map(([stopX, stopY]) => [stopX - fromX + x, stopY - fromY + y]);
}
