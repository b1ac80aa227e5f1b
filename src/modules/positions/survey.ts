import type { Simulation, SpatialIndex } from '../../core/bodies/index.ts';
import { cosDegrees, lengthOf, sinDegrees } from '../../core/math/index.ts';
import { Blocks, Flood, Sweep } from '../../core/space/index.ts';
import type { Ground, PositionQuery, Services, World } from '../../core/world/index.ts';
import type { Weapons } from '../combat/index.ts';
import { CustomCriteria } from './custom-criteria.ts';

/** The test that a spot failed, in the order they run: the cheapest first. */
export type Rejection = 'band' | 'flank' | 'solid' | 'room' | 'cover' | 'clearShot' | 'path';

/** Keeps a spot generated on the very edge of a band inside it, in world units. */
const EDGE = 1e-6;

/** Generates the spots of one query and judges them. It is all scratch. */
export class Survey {
  /** The target, and the way it faces; zero for "toward the agent". Set them before `begin`. */
  aboutX = 0;
  aboutY = 0;
  facingX = 0;
  facingY = 0;
  /** The spot under test, and after `judge` its score. */
  x = 0;
  y = 0;
  score = 0;
  /** After `judge` has answered 'custom', the name of the query's own test that the spot failed. */
  failedTest: string | undefined;
  /** `judge` gives up on a spot as soon as it cannot score more than this. */
  best = -Infinity;
  readonly #sim: Simulation;
  readonly #weapons: Weapons;
  readonly #bodies: SpatialIndex;
  readonly #body: Sweep;
  readonly #flood: Flood;
  readonly #services: Services;
  readonly #custom: CustomCriteria;
  /** Given for an agent that needs a floor. Its spots drop to that, and its ways are not those of the flood. */
  #ground: Ground | undefined;
  #slot = 0;
  #min = 0;
  #max = 0;
  /** How far the agent is from the target, and the unit vector from that to it. */
  #ownDistance = 0;
  #towardX = 0;
  #towardY = 0;
  /** The last `flank` asked for and its cosine, and the directions of a ring by its count: trigonometry allocates. */
  #flank = 0;
  #flankCos = 1;
  readonly #rings = new Map<number, Float64Array>();

  constructor(world: World, weapons: Weapons) {
    const { sim } = world;
    this.#services = world.services;
    this.#custom = new CustomCriteria(world);
    this.#sim = sim;
    this.#weapons = weapons;
    this.#bodies = weapons.targets;
    this.#body = new Sweep(sim.level);
    this.#flood = new Flood(sim.level, Blocks.Movement);
  }

  /** Starts a query for an agent, and returns how many places `place` numbers. */
  begin(slot: number, query: PositionQuery): number {
    const { transforms, colliders, ecs } = this.#sim;
    const { ranged } = this.#weapons;
    const { band } = query;
    const flood = this.#flood;
    this.#slot = slot;
    this.best = -Infinity;
    flood.x = transforms.fields.x[slot]!;
    flood.y = transforms.fields.y[slot]!;
    flood.limit = query.spots === 'reachable' ? Math.min(query.radius, query.maxPath) : query.maxPath;
    this.#body.ignore = flood.ray.ignoreA = ecs.handleAt(slot);
    flood.begin();
    this.#ground = colliders.has(slot) ? this.#services.locomotions.of(slot)?.ground : undefined;
    this.#ground?.begin(slot, flood.limit);
    this.#body.halfWidth = flood.halfWidth = 0.5 * colliders.fields.width[slot]!;
    this.#body.halfHeight = flood.halfHeight = 0.5 * colliders.fields.height[slot]!;
    if (query.flank > 0 && query.flank !== this.#flank) {
      this.#flank = query.flank;
      this.#flankCos = cosDegrees(query.flank);
    }
    if (query.spots === 'ring' && !this.#rings.has(query.count)) this.#rings.set(query.count, directions(query.count));
    this.#min = 0;
    this.#max = query.spots === 'ring' ? query.radius : Infinity;
    if (typeof band === 'object') {
      this.#min = band[0];
      this.#max = band[1];
    } else if (band && ranged.has(slot)) {
      this.#min = ranged.fields.bandMin[ranged.rowOf(slot)]!;
      this.#max = ranged.fields.bandMax[ranged.rowOf(slot)]!;
    }
    const distance = lengthOf(flood.x - this.aboutX, flood.y - this.aboutY);
    this.#ownDistance = distance;
    this.#towardX = distance > 0 ? (flood.x - this.aboutX) / distance : 1;
    this.#towardY = distance > 0 ? (flood.y - this.aboutY) / distance : 0;
    const facing = lengthOf(this.facingX, this.facingY);
    this.facingX = facing > 0 ? this.facingX / facing : this.#towardX;
    this.facingY = facing > 0 ? this.facingY / facing : this.#towardY;
    const side = 2 * Math.floor(query.radius / query.spacing + 0.5) + 1;
    return 1 + (query.spots === 'ring' ? query.rings * query.count : side * side);
  }

  /** Sets `x` and `y`, and tells whether that is a spot. The first is where the agent stands, and near ones come early. */
  place(query: PositionQuery, index: number): boolean {
    const isSpot = this.#generate(query, index);
    if (!isSpot || !this.#ground) return isSpot;
    const { y } = this;
    // Of a column of reachable spots, only the lowest over each floor counts.
    return this.#ground.settle(this) && (query.spots !== 'reachable' || index === 0 || this.y - y < query.spacing);
  }

  #generate(query: PositionQuery, index: number): boolean {
    const flood = this.#flood;
    const i = index - 1;
    if (index === 0) {
      this.x = flood.x;
      this.y = flood.y;
      return query.spots !== 'grid' || this.#ownDistance <= query.radius;
    }
    if (query.spots === 'ring') {
      const radius = this.#min + ((this.#max - this.#min) * ((i % query.rings) + 0.5)) / query.rings;
      const ring = this.#rings.get(query.count)!;
      const at = 2 * ((i / query.rings) | 0);
      const cos = radius * ring[at]!;
      const sin = radius * ring[at + 1]!;
      this.x = this.aboutX + this.#towardX * cos - this.#towardY * sin;
      this.y = this.aboutY + this.#towardX * sin + this.#towardY * cos;
      return true;
    }
    // The grid is fixed to the level, so that with a tile's spacing its spots are the centres of tiles.
    const { originX, originY } = this.#sim.level;
    const { spacing, radius } = query;
    const side = 2 * Math.floor(radius / spacing + 0.5) + 1;
    const x = query.spots === 'grid' ? this.aboutX : flood.x;
    const y = query.spots === 'grid' ? this.aboutY : flood.y;
    this.x = originX + spacing * (Math.floor((x - originX) / spacing) + outward(i % side) + 0.5);
    this.y = originY + spacing * (Math.floor((y - originY) / spacing) + outward((i / side) | 0) + 0.5);
    return lengthOf(this.x - x, this.y - y) <= radius && (this.x !== flood.x || this.y !== flood.y);
  }

  /** Tests the spot and sets `score`. That starts as the most the spot could get, and falls with each test. */
  judge(query: PositionQuery): Rejection | 'custom' | 'outscored' | undefined {
    const { prefer } = query;
    const { x, y } = this;
    const flood = this.#flood;
    const body = this.#body;
    const distance = lengthOf(x - this.aboutX, y - this.aboutY);
    if (distance < this.#min - EDGE || distance > this.#max + EDGE) return 'band';
    const ahead = distance > 0 ? ((x - this.aboutX) * this.facingX + (y - this.aboutY) * this.facingY) / distance : 1;
    if (query.flank > 0 && ahead > this.#flankCos + EDGE) return 'flank';
    const straight = lengthOf(x - flood.x, y - flood.y);
    if (straight > flood.limit) return 'path';
    const width = this.#max - this.#min;
    const centred = width > 0 && width < Infinity ? 1 - Math.abs(2 * distance - this.#min - this.#max) / width : 1;
    const nearest = Math.max(0, prefer.path) * (1 - straight / flood.limit);
    this.score = prefer.band * centred + prefer.flank * Math.min(1, 1 - ahead) + nearest;
    this.score += Math.max(0, prefer.room) + Math.max(0, prefer.cover) + Math.max(0, prefer.clearShot);
    if (query.scores) this.score += this.#custom.at(this, this.#slot).score(query.scores);
    if (this.score <= this.best) return 'outscored';
    body.x = x;
    body.y = y;
    if (straight > 0 && !this.#ground && body.overlaps()) return 'solid';
    this.failedTest = query.tests && this.#custom.at(this, this.#slot).firstFailed(query.tests);
    if (this.failedTest !== undefined) return 'custom';
    if ((query.room > 0 || prefer.room !== 0) && !this.#hasRoom(query)) return 'room';
    if (query.cover || prefer.cover !== 0) {
      const covered = !this.#shoot(false);
      if (query.cover && !covered) return 'cover';
      this.score += (covered ? prefer.cover : 0) - Math.max(0, prefer.cover);
    }
    if (query.clearShot || prefer.clearShot !== 0) {
      const clear = this.#shoot(this.#weapons.ranged.has(this.#slot));
      if (query.clearShot && !clear) return 'clearShot';
      this.score += (clear ? prefer.clearShot : 0) - Math.max(0, prefer.clearShot);
    }
    if (this.score <= this.best) return 'outscored';
    flood.toX = x;
    flood.toY = y;
    if (!(this.#ground?.measure() ?? (flood.measure() && this.#fitsThrough()))) return 'path';
    const way = (this.#ground ?? flood).distance;
    this.score += Math.min(0, prefer.path * (1 - Math.max(straight, way) / flood.limit));
    this.score -= (Math.max(0, prefer.path) * Math.max(0, way - straight)) / flood.limit;
    return undefined;
  }

  /** On tiles the flood is of points, so it also passes gaps that are too narrow for a body wider than a tile. */
  #fitsThrough(): boolean {
    const { level } = this.#sim;
    const { halfWidth, halfHeight } = this.#body;
    if (level.geometry || (2 * halfWidth <= level.tileWidth && 2 * halfHeight <= level.tileHeight)) return true;
    return this.#services.navigator.reachable(this.#flood.x, this.#flood.y, this.x, this.y, halfWidth, halfHeight);
  }

  #shoot(wide: boolean): boolean {
    const { shot } = this.#weapons;
    shot.x = this.x;
    shot.y = this.y;
    shot.dx = this.aboutX - this.x;
    shot.dy = this.aboutY - this.y;
    return this.#weapons.testShot(this.#slot, wide, -1);
  }

  #hasRoom({ room, prefer }: PositionQuery): boolean {
    const sim = this.#sim;
    const bodies = this.#bodies;
    const { x, y } = sim.transforms.fields;
    const plenty = prefer.room === 0 ? room : Math.max(2 * room, 3 * sim.level.tileWidth);
    let nearest = plenty;
    bodies.left = this.x - plenty;
    bodies.right = this.x + plenty;
    bodies.top = this.y - plenty;
    bodies.bottom = this.y + plenty;
    bodies.gather();
    for (let i = 0; i < bodies.found.length; i++) {
      const other = bodies.found.items[i]!;
      if (other !== this.#slot && !sim.isHostile(this.#slot, other))
        nearest = Math.min(nearest, lengthOf(x[other]! - this.x, y[other]! - this.y));
    }
    this.score += prefer.room * (nearest / plenty) - Math.max(0, prefer.room);
    return nearest >= room;
  }
}

/** The cosine and sine of each of a ring's spots, from straight ahead outward. */
function directions(count: number): Float64Array {
  return Float64Array.from({ length: 2 * count }, (_, i) =>
    (i & 1 ? sinDegrees : cosDegrees)((360 * outward(i >> 1)) / count),
  );
}

/** Counts 0, 1, -1, 2, -2 and so on. */
function outward(i: number): number {
  return i & 1 ? (i + 1) >> 1 : 0 - (i >> 1);
}
