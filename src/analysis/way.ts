import { Controls } from '../core/bodies/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import { FoecraftError, lengthOf, type Point } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { hide, unhide } from '../modules/stealth/index.ts';
import type { Visit } from './safe-interval-search.ts';

/** A corner of a way. The player goes straight from each to the next. */
export interface WayPoint extends Point {
  /** Seconds from the start at which it gets here. */
  time: number;
  /** Seconds that it then stands still. */
  wait: number;
  /** The hiding place that it waits in, if it has to hide. */
  hidingPlace?: Entity;
}

export function visitsTo(goal: Visit): Visit[] {
  const visits: Visit[] = [];
  for (let visit: Visit | undefined = goal; visit; visit = visit.before) visits.push(visit);
  return visits.reverse();
}

/** The visits as corners and waits, without the points in the middle of a straight run. */
export function wayOf(visits: readonly Visit[], tickRate: number): WayPoint[] {
  const points: WayPoint[] = [];
  for (const [i, { place, arrival, hidIn }] of visits.entries()) {
    const wait = ((visits[i + 1]?.departure ?? arrival) - arrival) / tickRate;
    const last = points.at(-1);
    if (last && hidIn) Object.assign(last, { wait: last.wait + wait, hidingPlace: hidIn });
    else points.push({ x: place.x, y: place.y, time: arrival / tickRate, wait });
  }
  return points.filter(({ x, y, wait }, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    return !before || !after || wait > 0 || x - before.x !== after.x - x || y - before.y !== after.y - y;
  });
}

/** Where a way has the player after `time` seconds. */
export function pointOnWay(way: readonly WayPoint[], time: number): Point {
  const next = way.findIndex((point) => point.time > time);
  const [from, to] = [way.at(next < 0 ? -1 : Math.max(0, next - 1)), way[next]];
  if (!from) throw new FoecraftError('This way has no points. Take one from a result whose outcome is "found".');
  const share = to && to !== from ? Math.max(0, time - from.time - from.wait) / (to.time - from.time - from.wait) : 0;
  return { x: from.x + ((to ?? from).x - from.x) * share, y: from.y + ((to ?? from).y - from.y) * share };
}

/** Sets a player's input so that the next tick keeps it on a way, and hides it where the way does. Call it before each step of a fresh world. */
export function followWay(world: World, player: Entity, way: readonly WayPoint[]): void {
  const from = world.transform(player).getPosition();
  const to = pointOnWay(way, (world.tick + 1) / world.tickRate);
  const step = world.get(player, Controls).speed / world.tickRate;
  const moving = step > 0 && lengthOf(to.x - from.x, to.y - from.y) > step / 1000;
  world.set(player, Controls, {
    x: moving ? (to.x - from.x) / step : 0,
    y: moving ? (to.y - from.y) / step : 0,
    driven: true,
  });
  if (!way.some(({ hidingPlace }) => hidingPlace)) return;
  const now = world.tick / world.tickRate;
  const place = way.find(({ time, wait }) => time <= now && now < time + wait)?.hidingPlace;
  if (place) hide(world, player, place);
  else unhide(world, player);
}
