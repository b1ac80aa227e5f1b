import type { Simulation } from '../../core/bodies/index.ts';
import { FARTHEST, Transform, TurnLimiter, Velocity } from '../../core/bodies/index.ts';
import type { Entity, Query, Store } from '../../core/ecs/index.ts';
import { EVENT, slotOf } from '../../core/ecs/index.ts';
import { atan2Degrees, clamp, lengthOf } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import type { Projectiles } from '../combat/index.ts';
import { A_WALL, fanAngle, NOTHING, Projectile } from '../combat/index.ts';
import { Missile } from './components.ts';
import { HitList } from './hit-list.ts';
import type { Hits } from './hits.ts';
import type { AttackLibrary } from './library.ts';
import type { Pattern, ProjectileType } from './resolve.ts';

/** How far a homing projectile with no target looks for one, in world units. */
const HOMING_RANGE = 160;
/** The most victims and walls that one projectile meets in one tick. */
const MOST_LEGS = 64;
/** How much larger a lobbed projectile is drawn at the top of its arc. */
const SWELL = 0.75;

const swell = (age: number, life: number): number => 1 + (4 * SWELL * age * (life - age)) / (life * life);

/** Whether a projectile passes over walls and bodies until it comes down. */
export const isAloft = (type: ProjectileType): boolean => type.lob > 0 && type.gravity === 0;

/** The seconds in which a lobbed or falling projectile meets an aim that is so far off: a whole number of ticks. */
export function flightTime(type: ProjectileType, distance: number, tickRate: number): number {
  return Math.max(1, Math.round((type.lob || distance / type.speed) * tickRate)) / tickRate;
}

/** Launches patterns of projectiles, and flies those that pierce, bounce, home, fall, burst or carry an effect. */
export class Missiles {
  readonly store: Store<typeof Missile.schema>;
  /** How far off the aim of the next volley is, in world units. */
  distance = 0;
  readonly #sim: Simulation;
  readonly #world: World;
  readonly #projectiles: Projectiles;
  readonly #library: AttackLibrary;
  readonly #hits: Hits;
  readonly #all: Query;
  readonly #victims: HitList;
  readonly #turn = new TurnLimiter();

  constructor(world: World, projectiles: Projectiles, library: AttackLibrary, hits: Hits) {
    const { sim } = world;
    this.#sim = sim;
    this.#world = world;
    this.#projectiles = projectiles;
    this.#library = library;
    this.#hits = hits;
    this.store = sim.ecs.store(Missile);
    this.#all = sim.ecs.query([Missile, Projectile, Transform, Velocity]);
    this.#victims = new HitList(sim.ecs, this.store.fields);
    projectiles.leaveAlone(Missile);
  }

  /**
   * Lets a volley go about the `angle` of `projectiles.next`, whose shooter, side, target and place are set. `slot` is
   * whose random numbers it draws. It may grow the arena.
   */
  volley(slot: number, { count, arc, spread, damage, projectile: type }: Pattern): void {
    const sim = this.#sim;
    const { next } = this.#projectiles;
    const aim = next.angle;
    const time = flightTime(type, this.distance, sim.tickRate);
    next.kind = this.#world.lookup.kind(type.kind);
    next.speed = type.lob + type.gravity > 0 ? this.distance / time : type.speed;
    next.radius = type.radius;
    next.damage = damage;
    next.range = type.range;
    next.linger = type.linger;
    for (let i = 0; i < count; i++) {
      const stray = spread > 0 ? (sim.random(slot) - 0.5) * spread : 0;
      next.angle = aim + stray + fanAngle(i, count, arc);
      const missile = this.#projectiles.launch();
      if (missile < 0) return;
      if (type.plain) continue;
      this.#library.keep(type);
      this.store.add(missile);
      this.store.fields.type[missile] = type.id;
      this.store.fields.target[missile] = next.target;
      sim.velocities.fields.y[missile]! -= 0.5 * type.gravity * time;
      // One that can be shot down needs a side of its own.
      if (sim.healths.has(missile)) sim.teams.fields.id[sim.teams.add(missile)] = next.team;
    }
  }

  fly(): void {
    const { ecs } = this.#sim;
    const projectiles = this.#projectiles;
    const { store } = this;
    if (store.size === 0) this.#library.dropTypes();
    const count = this.#all.refresh();
    let type: ProjectileType | undefined;
    for (let i = 0; i < count; i++) {
      const slot = this.#all.slots[i]!;
      if (ecs.doomed.has(slot) || this.#sim.isSpent(slot)) continue;
      if (type?.id !== store.fields.type[slot]) type = this.#library.typeOf(store.fields.type[slot]!);
      const { lodged } = projectiles.store.fields;
      if (!type || lodged[projectiles.store.rowOf(slot)]) projectiles.flyPlain(slot);
      else if (isAloft(type)) this.#soar(slot, type);
      else this.#advance(slot, type);
    }
    if (count > 0) this.#sim.touchBodies();
  }

  /** The ticks until a projectile that was lobbed comes down. */
  ticksLeft(slot: number, type: ProjectileType): number {
    return Math.max(1, Math.round(type.lob * this.#sim.tickRate)) - this.store.fields.age[slot]!;
  }

  #soar(slot: number, type: ProjectileType): void {
    const { transforms, velocities, dt } = this.#sim;
    const { x, y, scale } = transforms.fields;
    const age = ++this.store.fields.age[slot]!;
    const left = this.ticksLeft(slot, type);
    x[slot] = clamp(x[slot]! + velocities.fields.x[slot]! * dt, -FARTHEST, FARTHEST);
    y[slot] = clamp(y[slot]! + velocities.fields.y[slot]! * dt, -FARTHEST, FARTHEST);
    if (left > 0) scale[slot]! *= swell(age, age + left) / swell(age - 1, age + left);
    else this.#end(slot, type);
  }

  #advance(slot: number, type: ProjectileType): void {
    const sim = this.#sim;
    const projectiles = this.#projectiles;
    const { shot } = projectiles;
    const { fields } = this.store;
    fields.age[slot]!++;
    if (type.homing > 0) this.#home(slot, type);
    if (type.acceleration !== 0 && !this.#accelerate(slot, type)) {
      this.#end(slot, type);
      return;
    }
    // Half of the pull before the move and half after it make the path an exact parabola.
    sim.velocities.fields.y[slot]! += 0.5 * type.gravity * sim.dt;
    projectiles.seconds = sim.dt;
    for (let leg = 0; leg < MOST_LEGS; leg++) {
      this.#victims.owner = slot;
      const met = projectiles.move(slot, this.#victims);
      if (met === NOTHING) break;
      if (met !== A_WALL && type.blast === 0) this.#hit(slot, met, type);
      const solid = met === A_WALL || shot.body < 0;
      if (met === A_WALL && fields.bounced[slot]! < type.bounce) this.#bounce(slot);
      else if (!solid && fields.pierced[slot]! < type.pierce) this.#pierce(slot, met, type);
      else {
        if (met === A_WALL) projectiles.lodge(slot);
        this.#end(slot, type, met === A_WALL && type.linger > 0);
        return;
      }
    }
    sim.velocities.fields.y[slot]! += 0.5 * type.gravity * sim.dt;
    if (projectiles.store.fields.range[projectiles.store.rowOf(slot)] === 0) this.#end(slot, type);
  }

  #home(slot: number, type: ProjectileType): void {
    const { ecs, transforms, velocities, dt } = this.#sim;
    const { target } = this.store.fields;
    const lost = !ecs.isAlive(target[slot]!) || this.#hasHit(slot, slotOf(target[slot]!));
    if (lost) target[slot] = this.#nearestFoe(slot);
    if (target[slot] === 0) return;
    const { x, y } = transforms.fields;
    const velocity = velocities.fields;
    const speed = lengthOf(velocity.x[slot]!, velocity.y[slot]!);
    if (speed === 0) return;
    const turn = this.#turn;
    turn.x = velocity.x[slot]! / speed;
    turn.y = velocity.y[slot]! / speed;
    turn.towardX = x[slotOf(target[slot]!)]! - x[slot]!;
    turn.towardY = y[slotOf(target[slot]!)]! - y[slot]!;
    turn.degrees = type.homing * dt;
    turn.run();
    velocity.x[slot] = turn.x * speed + 0;
    velocity.y[slot] = turn.y * speed + 0;
  }

  #hasHit(slot: number, victim: number): boolean {
    this.#victims.owner = slot;
    return this.#victims.has(victim);
  }

  #nearestFoe(slot: number): Entity {
    const { ecs, transforms, globals } = this.#sim;
    const { x, y } = transforms.fields;
    const { store } = this.#projectiles;
    const { zone, found } = this.#hits;
    const row = store.rowOf(slot);
    zone.x = x[slot]!;
    zone.y = y[slot]!;
    zone.setCircle(HOMING_RANGE);
    this.#hits.gather(globals.fields.hostility[store.fields.team[row]!]!, store.fields.shooter[row]!);
    let nearest = 0;
    let least = Infinity;
    for (let i = 0; i < found.length; i++) {
      const other = found.items[i]!;
      const distance = lengthOf(x[other]! - zone.x, y[other]! - zone.y);
      if (distance >= least || other === slot || this.#hasHit(slot, other)) continue;
      least = distance;
      nearest = ecs.handleAt(other);
    }
    return nearest;
  }

  /** Tells whether it is still moving. */
  #accelerate(slot: number, type: ProjectileType): boolean {
    const { x, y } = this.#sim.velocities.fields;
    const speed = lengthOf(x[slot]!, y[slot]!);
    const next = speed + type.acceleration * this.#sim.dt;
    if (next <= 0 || speed === 0) return false;
    x[slot]! *= next / speed;
    y[slot]! *= next / speed;
    return true;
  }

  #bounce(slot: number): void {
    const { x, y } = this.#sim.velocities.fields;
    const { normalX, normalY } = this.#projectiles.shot;
    const into = 2 * (x[slot]! * normalX + y[slot]! * normalY);
    x[slot]! -= into * normalX;
    y[slot]! -= into * normalY;
    this.store.fields.bounced[slot]!++;
  }

  #pierce(slot: number, victim: number, type: ProjectileType): void {
    if (type.blast > 0) this.#hit(slot, victim, type);
    this.store.fields.pierced[slot]!++;
    this.#victims.owner = slot;
    this.#victims.add(victim);
  }

  #hit(slot: number, victim: number, type: ProjectileType): void {
    const { headingX, headingY } = this.#sim.transforms.fields;
    this.#hits.direction.x = headingX[slot]!;
    this.#hits.direction.y = headingY[slot]!;
    this.#harm(slot, victim, type);
  }

  #harm(slot: number, victim: number, type: ProjectileType): void {
    const { store } = this.#projectiles;
    const row = store.rowOf(slot);
    this.#projectiles.report('hit', slot, victim);
    this.#hits.land(victim, store.fields.damage[row]!, store.fields.shooter[row]!, type);
  }

  /** Ends its flight with its blast and its burst. */
  #end(slot: number, type: ProjectileType, stays = false): void {
    if (type.blast > 0) this.#explode(slot, type);
    if (type.burst) this.#burst(slot, type.burst);
    if (!stays) this.#sim.ecs.destroy(slot);
  }

  #explode(slot: number, type: ProjectileType): void {
    const sim = this.#sim;
    const hits = this.#hits;
    const { store } = this.#projectiles;
    const { x, y, headingX, headingY } = sim.transforms.fields;
    const event = this.#projectiles.report('exploded', slot, -1, type.name);
    sim.events.numbers[event + EVENT.value] = type.blast;
    hits.zone.x = x[slot]!;
    hits.zone.y = y[slot]!;
    hits.zone.headingX = headingX[slot]!;
    hits.zone.headingY = headingY[slot]!;
    hits.zone.setCircle(type.blast);
    hits.gather(this.#projectiles.teamsHitBy(slot), store.fields.shooter[store.rowOf(slot)]!);
    for (let i = 0; i < hits.found.length; i++) {
      const victim = hits.found.items[i]!;
      hits.pointAt(victim);
      if (victim !== slot) this.#harm(slot, victim, type);
    }
  }

  #burst(slot: number, pattern: Pattern): void {
    const { store, next } = this.#projectiles;
    const { x, y, headingX, headingY } = this.#sim.transforms.fields;
    const row = store.rowOf(slot);
    next.shooter = store.fields.shooter[row]!;
    next.team = store.fields.team[row]!;
    next.friendlyFire = store.fields.friendlyFire[row] === 1;
    next.target = this.store.fields.target[slot]!;
    next.name = pattern.projectile.name;
    next.x = x[slot]!;
    next.y = y[slot]!;
    next.angle = atan2Degrees(headingY[slot]!, headingX[slot]!);
    // With no aim of their own, lobbed ones go as far as their speed takes them, and falling ones for half a second.
    this.distance = pattern.projectile.speed * (pattern.projectile.lob || 0.5);
    this.volley(slot, pattern);
  }
}
