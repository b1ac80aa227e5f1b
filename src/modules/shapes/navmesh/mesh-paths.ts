import type { IntList } from '../../../core/ecs/index.ts';
import { lengthOf, type Point } from '../../../core/math/index.ts';
import { Blocks, type Flood, type Level, type MeshPaths, Sweep } from '../../../core/space/index.ts';
import { withRoom } from '../../paths/grow.ts';
import type { Outlines } from '../outlines.ts';
import type { ShapeIndex } from '../shape-index.ts';
import { CheapPath } from './cheap-path.ts';
import { MeshField } from './mesh-field.ts';
import { type NavMesh, NavMeshes } from './navmesh.ts';
import { Place } from './place.ts';
import { Polyanya } from './polyanya.ts';

/** A bend that strays less than this from the straight line, in lattice units, is the rounding of a straight wall. */
const STRAIGHT = 1;
/** Polyanya gets this many polygons, which is enough for a short path, before links or a guide are called on. */
const SHORT_SEARCH = 16;

/** Answers every question about ways on one level with shapes, from its navmeshes. */
export class NavMeshPaths implements MeshPaths {
  points = new Float64Array(64);
  pointCount = 0;
  length = 0;
  partial = false;
  startMoved = false;
  goalMoved = false;
  work = 0;

  readonly #level: Level;
  readonly #meshes: NavMeshes;
  readonly #shortest = new Polyanya();
  readonly #cheap: CheapPath;
  readonly #start: Place;
  readonly #goal: Place;
  readonly #sweep: Sweep;

  constructor(level: Level, index: ShapeIndex, outlines?: Outlines) {
    this.#level = level;
    this.#meshes = new NavMeshes(level, index, outlines);
    this.#cheap = new CheapPath(level);
    this.#start = new Place(level);
    this.#goal = new Place(level);
    this.#sweep = new Sweep(level);
  }

  ask(fromX: number, fromY: number, toX: number, toY: number, halfWidth: number, halfHeight: number): this {
    this.#start.worldX = fromX;
    this.#start.worldY = fromY;
    this.#goal.worldX = toX;
    this.#goal.worldY = toY;
    this.#sweep.halfWidth = halfWidth;
    this.#sweep.halfHeight = halfHeight;
    return this;
  }

  search(nearest: boolean): boolean {
    const navmesh = this.#navmesh();
    const { mesh } = navmesh;
    const start = this.#start;
    const goal = this.#goal;
    this.pointCount = this.length = this.work = 0;
    this.partial = this.startMoved = this.goalMoved = false;
    if (!start.find(navmesh, nearest)) return false;
    if (!this.#joinsGoal(navmesh)) {
      if (!nearest) return false;
      this.partial = goal.approach(navmesh, mesh.regions[start.polygon]!);
    }
    const path = this.#findShortest(navmesh);
    if (!path) return false;
    this.startMoved = start.moved;
    this.goalMoved = goal.moved && !this.partial;
    this.#copyShortest(path);
    if (mesh.leastCost < mesh.mostCost) this.#payCosts(navmesh);
    const { points } = this;
    for (let at = 2; at < 2 * this.pointCount; at += 2) {
      this.length += lengthOf(points[at]! - points[at - 2]!, points[at + 1]! - points[at - 1]!);
    }
    return true;
  }

  reachable(): boolean {
    const navmesh = this.#navmesh();
    return this.#start.find(navmesh, false) && this.#joinsGoal(navmesh);
  }

  fits(): boolean {
    const sweep = this.#sweep;
    this.#level.sync();
    sweep.x = this.#start.worldX;
    sweep.y = this.#start.worldY;
    sweep.dx = this.#goal.worldX - sweep.x;
    sweep.dy = this.#goal.worldY - sweep.y;
    return !sweep.overlaps() && !sweep.run();
  }

  warmUp(): void {
    const navmesh = this.#navmesh();
    if (!navmesh.links()) navmesh.guide();
  }

  measure(flood: Flood): void {
    const navmesh = this.#meshes.get(flood.ray.mask, flood.halfWidth, flood.halfHeight);
    const { scale, originX, originY } = this.#meshes.lattice;
    const shortest = this.#shortest;
    const start = this.#start;
    const goal = this.#goal;
    this.ask(flood.x, flood.y, flood.toX, flood.toY, 0, 0);
    flood.distance = Infinity;
    if (!start.find(navmesh, false) || !this.#joinsGoal(navmesh)) return;
    shortest.limit = flood.limit * scale;
    if (!shortest.search(navmesh.mesh, start, goal)) return;
    const out = lengthOf(originX + start.x / scale - flood.x, originY + start.y / scale - flood.y);
    flood.distance =
      out +
      shortest.length / scale +
      lengthOf(originX + goal.x / scale - flood.toX, originY + goal.y / scale - flood.toY);
  }

  field(mask: number, exact: boolean): MeshField {
    return new MeshField(this.#level, this.#meshes, mask, exact);
  }

  polygons(halfWidth: number, halfHeight: number): Point[][] {
    const { firsts, xs, ys, costs } = this.#meshes.get(Blocks.Movement, halfWidth, halfHeight).mesh;
    const { scale, originX, originY } = this.#meshes.lattice;
    return Array.from(costs, (_, polygon) =>
      Array.from(xs.subarray(firsts[polygon], firsts[polygon + 1]), (x, i) => ({
        x: originX + x / scale,
        y: originY + ys[firsts[polygon]! + i]! / scale,
      })),
    );
  }

  #navmesh(): NavMesh {
    return this.#meshes.get(Blocks.Movement, this.#sweep.halfWidth, this.#sweep.halfHeight);
  }

  /** Places the goal, and tells whether there is a way to it from the start. */
  #joinsGoal(navmesh: NavMesh): boolean {
    const { regions } = navmesh.mesh;
    return this.#goal.find(navmesh, false) && regions[this.#goal.polygon] === regions[this.#start.polygon];
  }

  /** The path from the goal back to the start, on the lattice. */
  #findShortest(navmesh: NavMesh): IntList | undefined {
    const shortest = this.#shortest;
    const links = navmesh.links();
    shortest.limit = Infinity;
    const found = shortest.search(navmesh.mesh, this.#start, this.#goal, SHORT_SEARCH);
    this.work = shortest.work;
    if (found) return shortest.path;
    if (!links) return this.#findGuided(navmesh);
    if (!links.search(this.#start, this.#goal)) return undefined;
    this.work += links.work;
    return links.path;
  }

  #findGuided(navmesh: NavMesh): IntList | undefined {
    const shortest = this.#shortest;
    const guide = navmesh.guide();
    const untouched = guide?.findUntouched(this.#start, this.#goal, navmesh.added());
    const tried = guide?.work ?? 0;
    this.work += tried;
    if (untouched) return untouched;
    const guided = guide?.aimAt(navmesh.mesh, this.#goal);
    const found = shortest.finish(guided ? guide! : undefined);
    this.work = tried + shortest.work + (guide?.work ?? 0);
    return found ? shortest.path : undefined;
  }

  /** Writes the path in world units, without the corners that it only grazes, and with the ends as they were given. */
  #copyShortest({ items, length }: IntList): void {
    const { scale, originX, originY } = this.#meshes.lattice;
    const points = withRoom(this.points, length);
    let end = 0;
    for (let at = length - 2, kept = at; at >= 0; at -= 2) {
      if (at < kept && at > 0) {
        const dx = items[at - 2]! - items[kept]!;
        const dy = items[at - 1]! - items[kept + 1]!;
        const side = dx * (items[at + 1]! - items[kept + 1]!) - dy * (items[at]! - items[kept]!);
        if (side * side <= STRAIGHT * (dx * dx + dy * dy)) continue;
      }
      kept = at;
      points[end++] = originX + items[at]! / scale;
      points[end++] = originY + items[at + 1]! / scale;
    }
    if (!this.startMoved) {
      points[0] = this.#start.worldX;
      points[1] = this.#start.worldY;
    }
    if (!this.goalMoved && !this.partial) {
      points[end - 2] = this.#goal.worldX;
      points[end - 1] = this.#goal.worldY;
    }
    this.points = points;
    this.pointCount = end >> 1;
  }

  #payCosts(navmesh: NavMesh): void {
    const shortest = Array.from({ length: this.pointCount }, (_, i) => ({
      x: this.points[2 * i]!,
      y: this.points[2 * i + 1]!,
    }));
    const path = this.#cheap.improve(navmesh, this.#start, this.#goal, shortest);
    this.work += this.#cheap.work;
    this.points = withRoom(this.points, 2 * path.length);
    this.points.set(path.flatMap(({ x, y }) => [x, y]));
    this.pointCount = path.length;
  }
}
