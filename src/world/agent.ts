import type { Simulation } from '../body/index.ts';
import { Brains } from '../brain/index.ts';
import { type AttackPhase, Weapons } from '../combat/index.ts';
import { type Entity, type Store, slotOf } from '../ecs/index.ts';
import { checkNumber, FoecraftError, lengthOf, type Point } from '../math/index.ts';
import { Route, Walkers, type WalkStatus } from '../motion/index.ts';
import { Memories } from '../perception/index.ts';
import { type PositionQuery, Positions } from '../tactics/index.ts';
import { AgentData } from './agent-data.ts';
import type { Enemy } from './enemy.ts';
import { Lookup } from './lookup.ts';

/** Seconds for which a target that is out of sight is assumed to keep going. */
const RECKONING = 0.5;

/**
 * The entity that is thinking: what it remembers, and the orders it can give itself. A world has one such
 * object, which it turns to each entity, so don't keep it or the points it returns. What it tells of the
 * target comes from memory, and is 0 or false when there is none.
 */
export class Agent extends AgentData {
  /** @internal */
  readonly brains: Brains<Agent>;
  readonly #memories: Memories;
  readonly #walkers: Walkers;
  readonly #weapons: Weapons;
  readonly #positions: Positions;
  readonly #routes: Store<typeof Route.schema>;
  readonly #expected = { x: 0.5, y: 0.5, vx: 0.5, vy: 0.5 };
  readonly #aim = { x: 0.5, y: 0.5 };
  readonly #place = { x: 0.5, y: 0.5 };

  /** @internal */
  constructor(sim: Simulation) {
    super(sim);
    const { kinds } = sim.shared(Lookup);
    const programs = kinds.flatMap(({ id, program }: Enemy) => (program ? [[id, program] as const] : []));
    this.#memories = sim.shared(Memories);
    this.#walkers = sim.shared(Walkers);
    this.#weapons = sim.shared(Weapons);
    this.#positions = sim.shared(Positions);
    this.#routes = sim.ecs.store(Route);
    this.brains = new Brains<Agent>(sim, this, new Map(programs));
  }

  /** Whom it is after. 0 also when it knows only a place, such as that of a noise. */
  get target(): Entity {
    return this.#memories.target(this.slot);
  }

  /** Whether it has a target, or at least a place to look into. */
  get remembersTarget(): boolean {
    return this.#memories.remembers(this.slot);
  }

  get seesTarget(): boolean {
    return this.#memories.sees(this.slot);
  }

  /** From 0 to 1. It fills while the target is seen, and drains while it isn't. */
  get awareness(): number {
    return this.#memories.awareness(this.slot);
  }

  /** Whether awareness has been full and has not yet drained away. */
  get isAlert(): boolean {
    return this.#memories.isAlert(this.slot);
  }

  /** Where the target was last sensed. */
  get targetX(): number {
    return this.#memories.x(this.slot);
  }

  get targetY(): number {
    return this.#memories.y(this.slot);
  }

  /** Its velocity then, if it was seen. */
  get targetVx(): number {
    return this.#memories.vx(this.slot);
  }

  get targetVy(): number {
    return this.#memories.vy(this.slot);
  }

  /** Seconds since then. */
  get targetAge(): number {
    return this.#memories.age(this.slot);
  }

  /** How far off the target was last sensed, or Infinity without one. */
  get targetDistance(): number {
    return this.remembersTarget ? lengthOf(this.targetX - this.x, this.targetY - this.y) : Infinity;
  }

  /** Forgets the target. The next thing it remembers, if any, takes its place. */
  forget(): void {
    this.#memories.forget(this.slot);
  }

  /** Tells allies within `radius` world units, round walls, what it knows of its target. */
  shout(radius: number): void {
    this.#memories.shout(this.slot, checkNumber("A shout's radius", radius, 0));
  }

  /** How the last `goTo` is going. */
  get walkStatus(): WalkStatus {
    this.rowIn(this.#walkers.store);
    return this.#walkers.status(this.slot);
  }

  /** Finds its way to `within` a point, facing ahead, at `pace` times its speed. It may be called in every tick. */
  goTo(x: number, y: number, within = 0, pace = 1): void {
    this.rowIn(this.#walkers.store);
    if (!(Math.abs(x) + Math.abs(y) + within + pace < 1e30 && within >= 0 && pace >= 0)) {
      checkNumber("goTo's x", x);
      checkNumber("goTo's y", y);
      checkNumber('goTo\'s "within"', within, 0);
      checkNumber("goTo's pace", pace, 0, 1e6);
    }
    this.#walkers.goTo(this.slot, x, y, within, pace, false);
    this.#walkers.faceAhead(this.slot, true);
  }

  /** Goes to where the target was last sensed, stopping where their bodies would be `gap` apart. Repeat it to follow. */
  goToTarget(gap = 0, pace = 1): void {
    const { sim, slot, target } = this;
    const at = this.#memories.chosen(slot);
    if (at < 0) return;
    const { x, y } = this.#memories.fields;
    const walker = this.#walkers.store.fields;
    const row = this.rowIn(this.#walkers.store);
    const within = Math.fround(gap + sim.radiusOf(slot) + (target === 0 ? 0 : sim.radiusOf(slotOf(target))));
    const same = walker.goalX[row] === x[at] && walker.goalY[row] === y[at] && walker.stopWithin[row] === within;
    if (same && walker.pace[row] === pace && walker.status[row] !== 0) walker.facesAhead[row] = 1;
    else this.goTo(x[at]!, y[at]!, within, pace);
  }

  stop(): void {
    if (this.#walkers.store.has(this.slot)) this.#walkers.stop(this.slot);
  }

  /** Turns to face along a vector, and keeps that heading until the next `goTo`. */
  face(x: number, y: number): void {
    if (!(Math.abs(x) + Math.abs(y) < 1e30)) checkNumber('The vector to face', Math.abs(x) + Math.abs(y));
    if (this.#walkers.store.has(this.slot)) this.#walkers.faceAhead(this.slot, false);
    this.sim.face(this.slot, x, y);
  }

  /** Faces where the target should be by now. */
  faceTarget(): void {
    if (!this.#reckon()) return;
    const { sim, slot } = this;
    const { x, y } = sim.transforms.fields;
    if (this.#walkers.store.has(slot)) this.#walkers.faceAhead(slot, false);
    sim.face(slot, this.#expected.x - x[slot]!, this.#expected.y - y[slot]!);
  }

  /** How many points its Route has. */
  get routeLength(): number {
    const routes = this.#routes;
    return routes.has(this.slot) ? this.sim.ecs.heap.lengthAt(routes.fields.points[routes.rowOf(this.slot)]!) >> 1 : 0;
  }

  /** A point of its Route. The index wraps round. */
  routePoint(index: number): Readonly<Point> {
    const { heap } = this.sim.ecs;
    const block = this.#routes.fields.points[this.rowIn(this.#routes)]!;
    const length = this.routeLength;
    const at = block + 2 * (((Math.floor(index) % length) + length) % length || 0);
    this.#place.x = heap.floats[at]!;
    this.#place.y = heap.floats[at + 1]!;
    return this.#place;
  }

  /** Where a shot let go now would meet the target. Without a Weapon, where the target should be by now. */
  aim(): Readonly<Point> {
    const weapons = this.#weapons;
    this.#reckon();
    const { x, y, vx, vy } = this.#expected;
    weapons.aim(this.slot, x, y, vx, vy);
    this.#aim.x = weapons.aimX;
    this.#aim.y = weapons.aimY;
    return this.#aim;
  }

  /** Whether a projectile's full width would get to `aim()` past walls, obstacles and allies. */
  get hasClearShot(): boolean {
    const { x, y } = this.aim();
    return this.remembersTarget && this.#weapons.clearShot(this.slot, this.x, this.y, x, y);
  }

  /** Whether its Melee reaches the target. */
  get reachesTarget(): boolean {
    return this.#reckon() && this.#weapons.reaches(this.slot, this.target, this.#expected.x, this.#expected.y);
  }

  get attackPhase(): AttackPhase {
    return this.#weapons.phase(this.slot);
  }

  /** Orders one attack on the target, with its Melee or Weapon. Repeat it in every tick to keep the aim fresh and go on. */
  attack(): void {
    if (!this.#reckon()) return;
    const { x, y, vx, vy } = this.#expected;
    this.#weapons.attack(this.slot, this.target, x, y, vx, vy);
  }

  /** Withdraws the order, and breaks off a wind-up. */
  cancelAttack(): void {
    this.#weapons.cancel(this.slot);
  }

  /** The best spot about a point. Queries wait their turn under a budget: after 'pending', ask again in the next tick. */
  findPosition(query: PositionQuery, x: number, y: number): Readonly<Point> | 'pending' | 'none' {
    const positions = this.#positions;
    checkNumber('The point of findPosition', Math.abs(x) + Math.abs(y));
    if (!query?.prefer) throw new FoecraftError('findPosition needs a query. Make one with definePositionQuery.');
    const answer = positions.find(this.slot, query, x, y);
    this.#place.x = positions.x;
    this.#place.y = positions.y;
    return answer === 'found' ? this.#place : answer;
  }

  /**
   * Works out `#expected`, and tells whether there is a target. It reads the columns itself and hands on an object,
   * since the engine allocates for each fraction that crosses a call which it has not inlined.
   */
  #reckon(): boolean {
    const { x, y, vx, vy, ticksAgo } = this.#memories.fields;
    const at = this.#memories.chosen(this.slot);
    const expected = this.#expected;
    expected.x = expected.y = expected.vx = expected.vy = 0;
    if (at < 0) return false;
    const age = ticksAgo[at]! / this.sim.tickRate;
    expected.x = x[at]! + vx[at]! * Math.min(age, RECKONING);
    expected.y = y[at]! + vy[at]! * Math.min(age, RECKONING);
    expected.vx = age < RECKONING ? vx[at]! : 0;
    expected.vy = age < RECKONING ? vy[at]! : 0;
    return true;
  }
}
