import { place, round } from '../../core/debug/index.ts';
import { clamp, lengthOf, type Point } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { raycast } from '../../core/world/index.ts';
import type { PlatformGraph } from './graph/graph.ts';
import type { Surface } from './graph/surfaces.ts';
import { PlatformPathfinder } from './pathfinder.ts';
import { launchSpeed } from './physics/body.ts';

/** How many tiles round the body and its goal are looked at, and how many of the nearest crossings are tested for walls. */
const AROUND = 24;
const MOST_CROSSINGS = 200;

interface Crossing {
  readonly from: Point;
  readonly to: Point;
  readonly length: number;
}

/** The nearest places on two surfaces, from an end of either. */
function crossings(near: Surface, far: Surface): Crossing[] {
  return [near.left, near.right, far.left, far.right].map((x) => crossing(near, far, x));
}

function crossing(near: Surface, far: Surface, x: number): Crossing {
  const fromX = clamp(clamp(x, far.left, far.right), near.left, near.right);
  const toX = clamp(fromX, far.left, far.right);
  const [from, to] = [
    { x: fromX, y: near.yAt(fromX) },
    { x: toX, y: far.yAt(toX) },
  ];
  return { from, to, length: lengthOf(to.x - from.x, to.y - from.y) };
}

/** The surfaces among `all` from which there is a way to `goal`. */
function leadingTo(graph: PlatformGraph, goal: Surface, all: Surface[]): Set<Surface> {
  const found = new Set([goal]);
  for (let size = 0; size < found.size; ) {
    size = found.size;
    for (const surface of all) if (graph.linksOf(surface).some(({ to }) => found.has(to))) found.add(surface);
  }
  return found;
}

/** Whether a point could go up from the lower end of a crossing, and then across. */
function isOpen({ level }: PlatformGraph, { from, to }: Crossing): boolean {
  const [low, high] = from.y > to.y ? [from, to] : [to, from];
  const clear = (a: Point, b: Point): boolean => !raycast(level, a, b, { blocks: Blocks.Movement });
  return clear(low, { x: low.x, y: high.y }) && clear({ x: low.x, y: high.y }, high);
}

function shortfall({ gait }: PlatformGraph, { from, to }: Crossing): string {
  const { jumpHeight, airJumps, maxDrop, speed, gravity, dt, width } = gait;
  const [rise, across, most] = [from.y - to.y, Math.abs(to.x - from.x), jumpHeight * (1 + airJumps)];
  if (rise > most + 0.5) return `the ledge at ${place(to)} is ${round(rise)} up, and it jumps ${round(most)}`;
  if (-rise > maxDrop) return `the floor at ${place(to)} is ${round(-rise)} down, and it drops ${round(maxDrop)}`;
  const launch = launchSpeed(jumpHeight, gravity, dt);
  const seconds =
    ((1 + 2 * airJumps) * launch + Math.sqrt(Math.max(0, launch * launch - 2 * gravity * rise))) / gravity;
  // A body hangs over both edges, so a gap is a body's width more than its centre travels.
  if (across <= speed * seconds) return `a wall, a low ceiling or a hazard is in the way to ${place(to)}`;
  return `the gap to ${place(to)} is ${Math.round(across + width)} wide, and it jumps ${Math.floor(speed * seconds + width)} across`;
}

/** Why a body can't get from one place to another, or undefined if it can. */
export function whyNoWay(graph: PlatformGraph, from: Point, to: Point): string | undefined {
  const goal = graph.surfaceUnder(to.x, to.y);
  if (!goal) return 'it has no room to stand there';
  const reached = new PlatformPathfinder(graph).reachableFrom(from);
  if (reached(goal)) {
    const height = goal.yAt(to.x) - to.y;
    return height > graph.level.tileHeight ? `that is ${round(height)} above the floor` : undefined;
  }
  const margin = AROUND * graph.level.tileWidth;
  const all = graph.surfacesIn({
    left: Math.min(from.x, to.x) - margin,
    right: Math.max(from.x, to.x) + margin,
    top: Math.min(from.y, to.y) - margin,
    bottom: Math.max(from.y, to.y) + margin,
  });
  const beyond = leadingTo(
    graph,
    goal,
    all.filter((surface) => !reached(surface)),
  );
  let nearest: Crossing[] = [];
  for (const near of all.filter((surface) => surface.ladder === 0 && reached(surface))) {
    const more = [...beyond].flatMap((far) => crossings(near, far));
    nearest = [...nearest, ...more].sort((a, b) => a.length - b.length).slice(0, MOST_CROSSINGS);
  }
  const open = nearest.find((each) => isOpen(graph, each));
  return open ? shortfall(graph, open) : 'walls or a shut door are in the way';
}
