import type { Simulation, SpatialIndex } from '../../core/bodies/index.ts';
import { FARTHEST, TurnLimiter } from '../../core/bodies/index.ts';
import type { Entity, Store } from '../../core/ecs/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { clamp, lengthOf } from '../../core/math/index.ts';
import { Sweep } from '../../core/space/index.ts';
import type { Services, World } from '../../core/world/index.ts';
import { MovingPoint } from '../../core/world/index.ts';
import { Shot } from '../combat/index.ts';
import { ACTIVE, AttackState, FIXED, MEMORY } from './components.ts';
import { flightTime, isAloft } from './missiles.ts';
import type { ProjectileType, ResolvedAttack } from './resolve.ts';
import type { Zone } from './zone.ts';

/** Why an attack can't start. */
export type AttackRefusal =
  'busy' | 'stunned' | 'cooling' | 'no-target' | 'unseen' | 'too-near' | 'out-of-range' | 'wall' | 'ally' | 'no-token';

/** Straight pieces in which the arc of a falling projectile is tested. */
const ARC_PIECES = 8;

/** Where attacks point, the ground that they cover, and whether they could land. Nothing here changes the world but `follow`. */
export class Aim {
  /** Where the target is believed to be, and its velocity. */
  readonly target = new MovingPoint();
  readonly #sim: Simulation;
  readonly #services: Services;
  readonly #states: Store<typeof AttackState.schema>;
  readonly #shot: Shot;
  readonly #sweep: Sweep;
  readonly #turn = new TurnLimiter();

  constructor(world: World, targets: SpatialIndex) {
    const { sim } = world;
    this.#sim = sim;
    this.#services = world.services;
    this.#states = sim.ecs.store(AttackState);
    this.#shot = new Shot(sim, targets);
    this.#sweep = new Sweep(sim.level);
  }

  /** Whom an entity remembers as its target, or 0. */
  targetOf(slot: number): Entity {
    const { stimuli } = this.#services;
    return stimuli?.store.has(slot) ? stimuli.target(slot) : 0;
  }

  /** Sets `target` from an entity's memory, and tells whether it has one. */
  recall(slot: number): boolean {
    const { stimuli } = this.#services;
    const at = stimuli?.store.has(slot) ? stimuli.chosen(slot) : -1;
    if (at < 0) return false;
    const { x, y, vx, vy, ticksAgo } = stimuli!.fields;
    const { target } = this;
    const seen = stimuli!.sees(slot);
    target.vx = seen ? vx[at]! : 0;
    target.vy = seen ? vy[at]! : 0;
    target.x = x[at]! + target.vx * ticksAgo[at]! * this.#sim.dt;
    target.y = y[at]! + target.vy * ticksAgo[at]! * this.#sim.dt;
    return true;
  }

  /** Sets `target` to where a body truly is. */
  locate(slot: number): void {
    const { transforms, velocities } = this.#sim;
    this.target.x = transforms.fields.x[slot]!;
    this.target.y = transforms.fields.y[slot]!;
    this.target.vx = velocities.fields.x[slot]!;
    this.target.vy = velocities.fields.y[slot]!;
  }

  /** Sets `target` to the end of an attack's range, along the way that the attacker faces. */
  lookAhead(slot: number, { range }: ResolvedAttack): void {
    const { x, y, headingX, headingY } = this.#sim.transforms.fields;
    this.target.x = x[slot]! + headingX[slot]! * range;
    this.target.y = y[slot]! + headingY[slot]! * range;
    this.target.vx = this.target.vy = 0;
  }

  /** Sets `target` to what the attack under way follows, and tells whether that is still known. */
  find(slot: number): boolean {
    const { follows, target } = this.#states.fields;
    if (follows[slot] === MEMORY) return this.targetOf(slot) === target[slot] && this.recall(slot);
    if (follows[slot] === FIXED || !this.#sim.ecs.isAlive(target[slot]!)) return false;
    this.locate(slotOf(target[slot]!));
    return true;
  }

  /** Points the attack under way at `target`: at once in a wind-up that has so many ticks left, or with -1 by its turn rate. */
  follow(slot: number, attack: ResolvedAttack, ticksLeft: number): void {
    const { transforms, dt } = this.#sim;
    const { aimX, aimY, headingX, headingY } = this.#states.fields;
    const { target } = this;
    const x = transforms.fields.x[slot]!;
    const y = transforms.fields.y[slot]!;
    const { lob, speed } = attack.projectile;
    const flight = attack.shape === 'projectiles' ? lob || lengthOf(target.x - x, target.y - y) / speed : 0;
    const ahead = attack.lead * (Math.max(0, ticksLeft) * dt + flight);
    const turn = this.#turn;
    turn.x = headingX[slot]!;
    turn.y = headingY[slot]!;
    turn.towardX = target.x + target.vx * ahead - x;
    turn.towardY = target.y + target.vy * ahead - y;
    turn.degrees = attack.turnRate * dt;
    const distance = lengthOf(turn.towardX, turn.towardY);
    if (ticksLeft < 0) turn.run();
    else if (distance > 0) {
      turn.x = turn.towardX / distance;
      turn.y = turn.towardY / distance;
    }
    headingX[slot] = turn.x + 0;
    headingY[slot] = turn.y + 0;
    const most = attack.shape === 'circle' ? attack.range : Infinity;
    aimX[slot] = clamp(x + turn.x * Math.min(distance, most), -FARTHEST, FARTHEST);
    aimY[slot] = clamp(y + turn.y * Math.min(distance, most), -FARTHEST, FARTHEST);
  }

  /** Lays a zone over the ground that the attack under way covers. For a dash it is all that lies ahead. */
  cover(zone: Zone, slot: number, attack: ResolvedAttack): void {
    const { aimX, aimY, headingX, headingY, phase, ticks, length } = this.#states.fields;
    const { x, y } = this.#sim.transforms.fields;
    const placed = attack.shape === 'circle' && attack.range > 0;
    zone.x = placed ? aimX[slot]! : x[slot]!;
    zone.y = placed ? aimY[slot]! : y[slot]!;
    zone.headingX = headingX[slot]!;
    zone.headingY = headingY[slot]!;
    zone.round = attack.shape === 'arc';
    zone.arc = attack.arc;
    zone.length = attack.range;
    zone.width = this.#widthOf(slot, attack);
    if (attack.shape === 'circle') zone.setCircle(attack.radius);
    if (attack.shape === 'beam') this.cutAtWall(zone, slot);
    if (attack.shape !== 'dash') return;
    if (phase[slot] === ACTIVE) zone.length *= 1 - (ticks[slot]! + 1) / length[slot]!;
    this.#sweepBody(slot, zone.headingX * zone.length, zone.headingY * zone.length);
    // A dash slides on along a wall that it only grazes.
    const { normalX, normalY, time } = this.#sweep;
    if (time < 1 && -(normalX * zone.headingX + normalY * zone.headingY) > 0.5) zone.length *= time;
    zone.length += 0.5 * zone.width;
  }

  /** Lays a zone over the ground that a dash has crossed in this tick, and what lies just ahead of it. */
  coverStride(zone: Zone, slot: number, attack: ResolvedAttack): void {
    const { fromX, fromY, headingX, headingY } = this.#states.fields;
    const dx = this.#sim.transforms.fields.x[slot]! - fromX[slot]!;
    const dy = this.#sim.transforms.fields.y[slot]! - fromY[slot]!;
    const moved = lengthOf(dx, dy);
    zone.round = false;
    zone.x = fromX[slot]!;
    zone.y = fromY[slot]!;
    zone.headingX = moved > 0 ? dx / moved : headingX[slot]!;
    zone.headingY = moved > 0 ? dy / moved : headingY[slot]!;
    zone.width = this.#widthOf(slot, attack);
    zone.length = moved + 0.5 * zone.width;
  }

  /** Ends a box where its middle line meets what blocks shots. */
  cutAtWall(zone: Zone, slot: number): void {
    const shot = this.#aimShot(slot, 0);
    shot.dx = zone.headingX * zone.length;
    shot.dy = zone.headingY * zone.length;
    if (shot.runWalls()) zone.length *= shot.time;
  }

  /** Why an attack could not land on the target that the entity remembers, if it couldn't. */
  obstacleTo(slot: number, attack: ResolvedAttack): AttackRefusal | undefined {
    const sim = this.#sim;
    if (!this.recall(slot)) return 'no-target';
    if (!this.#services.stimuli!.sees(slot)) return 'unseen';
    const entity = this.targetOf(slot);
    if (!sim.ecs.isAlive(entity)) return 'no-target';
    const other = slotOf(entity);
    const dx = this.target.x - sim.transforms.fields.x[slot]!;
    const dy = this.target.y - sim.transforms.fields.y[slot]!;
    const { width, height } = sim.colliders.fields;
    const gap = lengthOf(
      Math.max(0, Math.abs(dx) - 0.5 * width[other]!),
      Math.max(0, Math.abs(dy) - 0.5 * height[other]!),
    );
    if (gap > attack.maxRange) return 'out-of-range';
    if (gap < attack.minRange) return 'too-near';
    const { projectile } = attack;
    const shoots = attack.shape === 'projectiles';
    if (shoots && isAloft(projectile)) return undefined;
    if (shoots && projectile.gravity > 0) return this.#clearsArc(slot, projectile, entity) ? undefined : 'wall';
    const shot = this.#aimShot(slot, shoots ? projectile.radius : 0);
    // It has arrived once its front has, so a wall behind the target is not in the way.
    const longest = Math.max(Math.abs(dx), Math.abs(dy));
    const share = longest > shot.radius ? 1 - shot.radius / longest : 0;
    shot.dx = dx * share;
    shot.dy = dy * share;
    if (shot.runWalls() && shot.hitEntity !== entity) return 'wall';
    const allies = ~sim.globals.fields.hostility[sim.teamOf(slot)]!;
    if (shoots && attack.friendlyFire && shot.runBodies(allies, true, other)) return 'ally';
    if (attack.shape !== 'dash' || gap === 0) return undefined;
    const run = Math.max(0, gap - sim.radiusOf(slot)) / lengthOf(dx, dy);
    return this.#sweepBody(slot, dx * run, dy * run) && this.#sweep.hitEntity !== entity ? 'wall' : undefined;
  }

  #widthOf(slot: number, attack: ResolvedAttack): number {
    const { width, height } = this.#sim.colliders.fields;
    return attack.width || Math.max(width[slot]!, height[slot]!);
  }

  #aimShot(slot: number, radius: number): Shot {
    const shot = this.#shot;
    shot.x = this.#sim.transforms.fields.x[slot]!;
    shot.y = this.#sim.transforms.fields.y[slot]!;
    shot.radius = radius;
    shot.ignore = this.#sim.ecs.handleAt(slot);
    return shot;
  }

  #sweepBody(slot: number, dx: number, dy: number): boolean {
    const { transforms, colliders, level, ecs } = this.#sim;
    const sweep = this.#sweep;
    sweep.x = transforms.fields.x[slot]!;
    sweep.y = transforms.fields.y[slot]!;
    sweep.dx = dx;
    sweep.dy = dy;
    sweep.halfWidth = 0.5 * colliders.fields.width[slot]!;
    sweep.halfHeight = 0.5 * colliders.fields.height[slot]!;
    sweep.ignore = ecs.handleAt(slot);
    sweep.time = 1;
    level.sync();
    return colliders.has(slot) && sweep.run();
  }

  /** Whether a falling projectile's arc to `target` is free. */
  #clearsArc(slot: number, type: ProjectileType, entity: Entity): boolean {
    const shot = this.#aimShot(slot, type.radius);
    const dx = this.target.x - shot.x;
    const dy = this.target.y - shot.y;
    const time = flightTime(type, lengthOf(dx, dy), this.#sim.tickRate);
    const drop = 0.5 * type.gravity * time * time;
    for (let piece = 0; piece < ARC_PIECES; piece++) {
      shot.dx = dx / ARC_PIECES;
      shot.dy = (dy - drop + (drop * (2 * piece + 1)) / ARC_PIECES) / ARC_PIECES;
      if (shot.runWalls()) return shot.hitEntity === entity;
      shot.x += shot.dx;
      shot.y += shot.dy;
    }
    return true;
  }
}
