import { Route, Routes } from '../bodies/index.ts';
import type { Entity } from '../ecs/index.ts';
import { slotOf } from '../ecs/index.ts';
import type { Point } from '../math/index.ts';
import { checkNumber, FoecraftError, lengthOf, Vector } from '../math/index.ts';
import type { CastHit } from '../space/index.ts';
import { AgentData } from './agent-data.ts';
import type { RaycastOptions, SweepOptions } from './casts.ts';
import type { EntityFilter } from './entity-filter.ts';
import { locomotionOf } from './movement.ts';
import type { NearbyOptions } from './nearby.ts';
import type { Attacker, AttackPhase } from './services/attacker.ts';
import { MovingPoint } from './services/attacker.ts';
import type { Locomotion, WalkStatus } from './services/locomotion.ts';
import { MutableMoveRequest } from './services/locomotion.ts';
import type { PositionQuery } from './services/position-finder.ts';
import type { Queries } from './services/queries.ts';
import type { Services } from './services/services.ts';
import { refuseMissing } from './services/services.ts';
import type { Stimuli } from './services/stimuli.ts';
import type { SquadTask } from './services/tactics.ts';
import type { World } from './world.ts';

/** Seconds for which a target that is out of sight is assumed to keep going. */
const PREDICTION_TIME = 0.5;

function refuseRequest(x: number, y: number, within: number, pace: number): void {
  checkNumber("goTo's x", x);
  checkNumber("goTo's y", y);
  checkNumber('goTo\'s "within"', within, 0);
  checkNumber("goTo's pace", pace, 0, 1e6);
}

/**
 * The entity that is thinking: what it remembers, and the orders it can give itself. A world has one such
 * object, which it turns to each entity, so don't keep it or the points it returns. What it tells of the
 * target comes from memory, and is 0 or false when there is none.
 */
export class Agent extends AgentData {
  /** @internal Whether an event that its brain listens for has come since it last thought. The brains set it. */
  hasEvent: (key: string) => boolean = () => false;
  readonly #services: Services;
  readonly #routes: Routes;
  readonly #expected = new MovingPoint();
  readonly #request = new MutableMoveRequest();
  readonly #aim = new Vector();
  readonly #vector = new Vector();
  readonly #place = new Vector();

  /** @internal */
  constructor(world: World) {
    super(world);
    this.#services = world.services;
    this.#routes = new Routes(world.sim.ecs);
  }

  /** Whom it is after. 0 also when it knows only a place, such as that of a noise. */
  get target(): Entity {
    return this.#services.stimuli?.target(this.slot) ?? 0;
  }

  /** Whether it has a target, or at least a place to look into. */
  get remembersTarget(): boolean {
    return this.#memories().chosen(this.slot) >= 0;
  }

  get seesTarget(): boolean {
    return this.#memories().sees(this.slot);
  }

  /** From 0 to 1. It fills while the target is seen, and drains while it isn't. */
  get awareness(): number {
    const at = this.#memories().chosen(this.slot);
    return at < 0 ? 0 : this.#memories().fields.awareness[at]!;
  }

  /** Whether awareness has been full and has not yet drained away. */
  get isAlert(): boolean {
    return this.#memories().isAlert(this.slot);
  }

  /** Where the target was last sensed. */
  get targetX(): number {
    const at = this.#memories().chosen(this.slot);
    return at < 0 ? 0 : this.#memories().fields.x[at]!;
  }

  get targetY(): number {
    const at = this.#memories().chosen(this.slot);
    return at < 0 ? 0 : this.#memories().fields.y[at]!;
  }

  /** Its velocity then, if it was seen. */
  get targetVx(): number {
    const at = this.#memories().chosen(this.slot);
    return at < 0 ? 0 : this.#memories().fields.vx[at]!;
  }

  get targetVy(): number {
    const at = this.#memories().chosen(this.slot);
    return at < 0 ? 0 : this.#memories().fields.vy[at]!;
  }

  /** Seconds since then. With staggered sight that is a few ticks even while it is seen. */
  get targetAge(): number {
    return this.targetAgeInTicks / this.sim.tickRate;
  }

  get targetAgeInTicks(): number {
    const at = this.#memories().chosen(this.slot);
    return at < 0 ? 0 : this.#memories().fields.ticksAgo[at]!;
  }

  /** How far off the target was last sensed, or Infinity without one. */
  get targetDistance(): number {
    return this.remembersTarget ? lengthOf(this.targetX - this.x, this.targetY - this.y) : Infinity;
  }

  /** Forgets the target. The next thing it remembers, if any, takes its place. */
  forget(): void {
    this.#memories().forget(this.slot);
  }

  /** Tells allies within `radius` world units, round walls, what it knows of its target. */
  shout(radius: number): void {
    this.#memories().shout(this.slot, checkNumber("A shout's radius", radius, 0));
  }

  /** Does its part of a squad's task for one tick. Undefined means that it has no squad or no part, and must act alone. */
  followSquad(task: SquadTask, pace = 1): 'running' | 'success' | undefined {
    return this.#services.tactics?.(this, task, pace);
  }

  /** How the last `goTo` is going. One that has lost its way of moving stays 'idle', whatever it is told. */
  get walkStatus(): WalkStatus {
    return this.#locomotion()?.status(this.slot) ?? 'idle';
  }

  /** Finds its way to `within` a point, facing ahead, at `pace` times its speed. It may be called in every tick. */
  goTo(x: number, y: number, within = 0, pace = 1): void {
    const request = this.#request;
    if (!(Math.abs(x) + Math.abs(y) + within + pace < 1e30 && within >= 0 && pace >= 0))
      refuseRequest(x, y, within, pace);
    request.x = x;
    request.y = y;
    request.stopWithin = within;
    request.pace = pace;
    this.#setOut();
  }

  /** Goes to where the target was last sensed, stopping where their bodies would be `gap` apart. Repeat it to follow. */
  goToTarget(gap = 0, pace = 1): void {
    const { sim, slot, target } = this;
    const at = this.#memories().chosen(slot);
    if (at < 0) return;
    const { x, y } = this.#memories().fields;
    const request = this.#request;
    if (!(gap + pace < 1e30 && gap > -1e30 && pace >= 0)) refuseRequest(0, 0, gap, pace);
    request.x = x[at]!;
    request.y = y[at]!;
    request.stopWithin = Math.max(0, gap + sim.radiusOf(slot) + (target === 0 ? 0 : sim.radiusOf(slotOf(target))));
    request.pace = pace;
    this.#setOut();
  }

  stop(): void {
    this.#locomotion()?.stop(this.slot);
  }

  /** Turns to face along a vector, and keeps that heading until the next `goTo`. */
  face(x: number, y: number): void {
    if (!(Math.abs(x) + Math.abs(y) < 1e30)) checkNumber('The vector to face', Math.abs(x) + Math.abs(y));
    this.#locomotion()?.faceAhead?.(this.slot, false);
    this.sim.face(this.slot, x, y);
  }

  /** Faces where the target should be by now. */
  faceTarget(): void {
    if (!this.#predict()) return;
    const { sim, slot } = this;
    const { x, y } = sim.transforms.fields;
    this.#locomotion()?.faceAhead?.(slot, false);
    this.#vector.x = this.#expected.x - x[slot]!;
    this.#vector.y = this.#expected.y - y[slot]!;
    sim.faceAlong(slot, this.#vector);
  }

  /** How many waypoints its Route has. */
  get routeLength(): number {
    return this.#routes.length(this.slot);
  }

  /** A waypoint of its Route. The index wraps round. */
  routePoint(index: number): Readonly<Point> {
    this.rowIn(this.#routes.store);
    const length = this.routeLength;
    return this.#routes.waypoint(this.slot, ((Math.floor(index) % length) + length) % length || 0);
  }

  /**
   * Moves its Route's `next` on by one waypoint. A Route that doesn't loop turns back at each end: pass whether it was
   * going backward, and keep the result for next time.
   */
  advanceRoute(backward = false): boolean {
    const length = this.routeLength;
    return length > 0 && this.#routes.advance(this.slot, this.get(Route, 'next') % length, backward);
  }

  /** Where a shot let go now would meet the target. Without a Weapon, where the target should be by now. */
  aim(): Readonly<Point> {
    const weapons = this.#weapons();
    this.#predict();
    weapons.aim(this.slot, this.#expected);
    this.#aim.x = weapons.aimX;
    this.#aim.y = weapons.aimY;
    return this.#aim;
  }

  /** Whether a projectile's full width would get to `aim()` past walls, obstacles and allies. */
  get hasClearShot(): boolean {
    this.aim();
    return this.remembersTarget && this.#weapons().clearShot(this.slot);
  }

  /** Whether the first thing in the way of that shot is an ally. */
  get allyBlocksShot(): boolean {
    return this.remembersTarget && !this.hasClearShot && this.#weapons().blockedByAlly;
  }

  /** Whether its Melee reaches the target. */
  get reachesTarget(): boolean {
    return this.#predict() && this.#weapons().reaches(this.slot, this.target, this.#expected);
  }

  get attackPhase(): AttackPhase {
    return this.#weapons().phase(this.slot);
  }

  /** Orders one attack on the target, with its Melee or Weapon. Repeat it in every tick to keep the aim fresh and go on. */
  attack(): void {
    if (this.#predict()) this.#weapons().attack(this.slot, this.target, this.#expected);
  }

  /** Withdraws the order, and breaks off a wind-up. */
  cancelAttack(): void {
    this.#weapons().cancel(this.slot);
  }

  /** The best spot about a point. Queries wait their turn under a budget: after 'pending', ask again in the next tick. */
  findPosition(query: PositionQuery, x: number, y: number): Readonly<Point> | 'pending' | 'none' {
    this.#vector.x = x;
    this.#vector.y = y;
    return this.#findPosition(query);
  }

  /** The other entities within `radius` world units of it, through any wall, the nearest first. */
  nearby(radius: number, filter: EntityFilter & Pick<NearbyOptions, 'limit'> = {}): Entity[] {
    return this.#queries().nearby(this.world, { of: this.entity, ...filter, x: this.x, y: this.y, radius });
  }

  /** The first thing that a ray from its centre to a point touches, or null. By default that is what blocks sight. */
  raycast(x: number, y: number, options: RaycastOptions = {}): CastHit | null {
    return this.#queries().raycast(this.world, this, { x, y }, this.#ownCast(options));
  }

  /** Where its own box would be stopped on a straight way to a point, or null. */
  sweepBox(x: number, y: number, options: Partial<SweepOptions> = {}): CastHit | null {
    const { width, height } = this.sim.colliders.fields;
    return this.#queries().sweepBox(
      this.world,
      this,
      { x, y },
      { size: [width[this.slot]!, height[this.slot]!], ...this.#ownCast(options) },
    );
  }

  // Methods, since Node 20 leaves its compiled code for each read of a private getter.
  #memories(): Stimuli {
    return this.#services.stimuli ?? refuseMissing('Having a target', 'memory');
  }

  #weapons(): Attacker {
    return this.#services.attacker ?? refuseMissing('Attacking', 'combat');
  }

  #queries(): Queries {
    return this.#services.queries!;
  }

  #locomotion(): Locomotion | undefined {
    return this.#services.locomotions.of(this.slot);
  }

  #ownCast<Options extends RaycastOptions>(options: Options): Options {
    const { entity } = this;
    return { ignore: entity, ...options, entities: options.entities && { of: entity, ...options.entities } };
  }

  /** Apart from `findPosition`, so that the engine inlines that and boxes neither coordinate. */
  #findPosition(query: PositionQuery): Readonly<Point> | 'pending' | 'none' {
    const positions = this.#services.positions ?? refuseMissing('findPosition', 'position');
    const about = this.#vector;
    const size = Math.abs(about.x) + Math.abs(about.y);
    if (!(size < 1e30)) checkNumber('The point of findPosition', size);
    if (!query?.prefer) throw new FoecraftError('findPosition needs a query. Make one with definePositionQuery.');
    const answer = positions.find(this.slot, query, about);
    if (answer === 'pending') this.wakeIn(1);
    this.#place.x = positions.x;
    this.#place.y = positions.y;
    return answer === 'found' ? this.#place : answer;
  }

  #setOut(): void {
    const locomotion = this.#locomotion();
    if (!locomotion) this.#refuseIfBare();
    locomotion?.goTo(this.slot, this.#request);
    locomotion?.faceAhead?.(this.slot, true);
  }

  /** One that has lost its way of moving stands still, but sending one that never had a body is a mistake. */
  #refuseIfBare(): void {
    const { world, sim, slot } = this;
    if (!sim.velocities.has(slot) && world.lookup.kindAt(slot)?.bare) locomotionOf(world, this.entity);
  }

  /**
   * Works out `#expected`, and tells whether there is a target. It reads the columns itself and hands on an object,
   * since the engine allocates for each fraction that crosses a call which it has not inlined.
   */
  #predict(): boolean {
    const { x, y, vx, vy, ticksAgo } = this.#memories().fields;
    const at = this.#memories().chosen(this.slot);
    const expected = this.#expected;
    expected.x = expected.y = expected.vx = expected.vy = 0;
    if (at < 0) return false;
    const age = ticksAgo[at]! / this.sim.tickRate;
    expected.x = x[at]! + vx[at]! * Math.min(age, PREDICTION_TIME);
    expected.y = y[at]! + vy[at]! * Math.min(age, PREDICTION_TIME);
    expected.vx = age < PREDICTION_TIME ? vx[at]! : 0;
    expected.vy = age < PREDICTION_TIME ? vy[at]! : 0;
    return true;
  }
}
