import { Obstacle, Playable, Transform } from '../core/bodies/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import { type Bounds, lengthOf, type Point } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { Sight } from '../modules/sight/index.ts';
import { boundsOfLevel, drawLabel, drawLevel, drawShape, pixelOf, pointList, round, svgDocument } from './svg.ts';

const KIND_COLOURS = new Map([
  ['player', '#5fe08a'],
  ['kamikaze', '#ff6b5e'],
  ['sentry', '#ffd35c'],
  ['guard', '#ffa94d'],
  ['archer', '#d98cff'],
  ['walker', '#5cc2ff'],
  ['swarmer', '#ff7eb0'],
  ['obstacle', '#a8865a'],
  ['door', '#c9a26b'],
  ['exit', '#ffffff'],
  ['arrow', '#f0e6c8'],
]);
const OTHER_COLOUR = '#8fe3dc';
const CONE_COLOURS = { watching: '#ffd35c', seeing: '#ff5040' };

/** A crowd is sampled down to this many trails and cones, and drawn without names. */
const MOST_TRAILS = 200;
const MOST_CONES = 300;
const MOST_NAMES = 16;
const POINTS_A_TRAIL = 300;

const colourOf = (kind: string): string => KIND_COLOURS.get(kind) ?? OTHER_COLOUR;

function groupByKind(world: World): Map<string, Entity[]> {
  const groups = new Map<string, Entity[]>();
  for (const entity of world.query(Transform)) {
    const kind = world.kindOf(entity) || 'entity';
    (groups.get(kind) ?? groups.set(kind, []).get(kind)!).push(entity);
  }
  return groups;
}

function sample<T>(items: readonly T[], most: number): T[] {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, i) => i % stride === 0);
}

/** A world's bodies, cones and names, and what its colours mean. */
export function drawWorld(world: World, pixel: number): { shapes: string[]; legend: Map<string, string> } {
  const legend = new Map<string, string>();
  const cones = sample(world.query(Sight, Transform), MOST_CONES).map((eye) => {
    const sees = world.seenBy(eye).length > 0;
    const colour = sees ? CONE_COLOURS.seeing : CONE_COLOURS.watching;
    legend.set(sees ? 'cone that sees someone' : 'cone', `${colour}88`);
    const style = `fill="${colour}" fill-opacity="0.2" stroke="${colour}" stroke-opacity="0.5" stroke-width="${round(pixel)}"`;
    return `<polygon ${style} points="${pointList(world.sightCone(eye))}"/>`;
  });
  const bodies: string[] = [];
  const outlines = new Map(world.level.geometry?.outlines());
  const names: string[] = [];
  // The largest groups go underneath.
  for (const [kind, entities] of [...groupByKind(world)].sort(([, a], [, b]) => b.length - a.length)) {
    legend.set(entities.length > 1 ? `${kind} × ${entities.length}` : kind, colourOf(kind));
    let boxes = '';
    let noses = '';
    for (const entity of entities) {
      const transform = world.transform(entity);
      const { left, top, right, bottom } = transform.getBounds();
      const { x, y } = transform.getPosition();
      const [width, height] = [Math.max(right - left, 2.5 * pixel), Math.max(bottom - top, 2.5 * pixel)];
      const obstacle = world.hasComponent(entity, Obstacle);
      const open = obstacle && world.get(entity, Obstacle).open;
      const outline = `M${round(x - width / 2)} ${round(y - height / 2)}h${round(width)}v${round(height)}h${round(-width)}z`;
      const shape = outlines.get(entity);
      if (shape) bodies.push(drawShape(shape, colourOf(kind), !open));
      else if (open)
        bodies.push(`<path fill="none" stroke="${colourOf(kind)}" stroke-width="${round(pixel)}" d="${outline}"/>`);
      else boxes += outline;
      const heading = transform.getHeading();
      if (!obstacle && kind !== 'exit' && width > 6 * pixel)
        noses += `M${round(x)} ${round(y)}l${round((heading.x * width) / 2)} ${round((heading.y * height) / 2)}`;
      if (!obstacle && entities.length <= MOST_NAMES)
        names.push(drawLabel(world.level, world.nameOf(entity), { x, y: y - height / 2 }, pixel));
    }
    bodies.push(
      `<path fill="${colourOf(kind)}" d="${boxes}"/>`,
      noses && `<path stroke="#151a24" stroke-width="${round(1.5 * pixel)}" d="${noses}"/>`,
    );
  }
  return { shapes: [...cones, ...bodies, ...names], legend };
}

/** Follows a run, and draws how it ended: walls, trails, cones and bodies. */
export class Picture {
  readonly #world: World;
  readonly #every: number;
  readonly #trails: { entity: Entity; kind: string; bold: boolean; points: Point[] }[];

  constructor(world: World, ticks: number) {
    this.#world = world;
    this.#every = Math.max(1, Math.ceil(ticks / POINTS_A_TRAIL));
    this.#trails = [...groupByKind(world)].flatMap(([kind, entities]) =>
      sample(entities, MOST_TRAILS).map((entity) => ({
        entity,
        kind,
        bold: world.hasComponent(entity, Playable),
        points: [],
      })),
    );
    this.#extend();
  }

  afterTick(): void {
    if (this.#world.tick % this.#every === 0) this.#extend();
  }

  toSvg(title: string): string {
    this.#extend();
    const bounds = this.#bounds();
    const pixel = pixelOf(bounds);
    const trails = this.#trails
      .filter(({ points }) => points.length > 1)
      .sort((a, b) => Number(a.bold) - Number(b.bold))
      .map(({ kind, bold, points }) => {
        const style = `stroke="${colourOf(kind)}" stroke-opacity="${bold ? 0.9 : 0.35}" stroke-width="${round((bold ? 2 : 1) * pixel)}"`;
        return `<polyline fill="none" ${style} points="${pointList(straighten(points, pixel / 300))}"/>`;
      });
    const { shapes, legend } = drawWorld(this.#world, pixel);
    return svgDocument(
      this.#world.level,
      title,
      bounds,
      [...drawLevel(this.#world.level), ...trails, ...shapes],
      legend,
    );
  }

  #extend(): void {
    for (const { entity, points } of this.#trails) {
      if (!this.#world.hasComponent(entity, Transform)) continue;
      const point = this.#world.transform(entity).getPosition();
      if (point.x !== points.at(-1)?.x || point.y !== points.at(-1)?.y) points.push(point);
    }
  }

  /** The level; in open space, everything drawn. */
  #bounds(): Bounds {
    const world = this.#world;
    if (world.level.bounded) return boundsOfLevel(world.level);
    const corners = world.query(Transform).flatMap((entity) => {
      const { left, top, right, bottom } = world.transform(entity).getBounds();
      return [
        { x: left, y: top },
        { x: right, y: bottom },
      ];
    });
    const cones = sample(world.query(Sight, Transform), MOST_CONES).flatMap((eye) => world.sightCone(eye));
    const points = [...corners, ...cones, ...this.#trails.flatMap((trail) => trail.points)];
    const extreme = (pick: (a: number, b: number) => number, axis: 'x' | 'y'): number =>
      points.reduce((most, point) => pick(most, point[axis]), points[0]?.[axis] ?? 0);
    const [left, top, right, bottom] = [
      extreme(Math.min, 'x'),
      extreme(Math.min, 'y'),
      extreme(Math.max, 'x'),
      extreme(Math.max, 'y'),
    ];
    const margin = 16 + 0.05 * Math.max(right - left, bottom - top);
    return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
  }
}

/** Drops the points that add no more than `tolerance` to a line's length, to keep the file small. */
function straighten(points: readonly Point[], tolerance: number): Point[] {
  const kept = points.slice(0, 1);
  for (let i = 1; i < points.length; i++) {
    const [from, via, to] = [kept.at(-1)!, points[i]!, points[i + 1]];
    const detour = (end: Point): number =>
      lengthOf(via.x - from.x, via.y - from.y) +
      lengthOf(end.x - via.x, end.y - via.y) -
      lengthOf(end.x - from.x, end.y - from.y);
    if (!to || detour(to) > tolerance) kept.push(via);
  }
  return kept;
}
