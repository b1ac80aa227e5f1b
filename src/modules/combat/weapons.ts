import type { Simulation } from '../../core/bodies/index.ts';
import { Health, Obstacle, Playable, SpatialIndex, Transform } from '../../core/bodies/index.ts';
import { defineComponent, type Entity, type Store, slotOf } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { type Blocker, Sweep } from '../../core/space/index.ts';
import type { Attacker, AttackPhase, Kind, MovingPoint, World } from '../../core/world/index.ts';
import { Melee, Weapon } from './arms.ts';
import { Projectiles } from './projectiles.ts';
import { Shot } from './shot.ts';

const PHASES: readonly AttackPhase[] = ['ready', 'reacting', 'winding-up', 'firing', 'cooling'];
export const [READY, REACTING, WINDING_UP, FIRING, COOLING] = [0, 1, 2, 3, 4];

/** Why an entity is not attacking. */
export type HoldReason =
  'no-order' | 'reacting' | 'cooling' | 'out-of-range' | 'no-token' | 'wall' | 'obstacle' | 'ally';
const HOLDS = [undefined, 'out-of-range', 'no-token', 'wall', 'obstacle', 'ally'] as const;
export const [CLEAR, OUT_OF_RANGE, NO_TOKEN, WALL, OBSTACLE, ALLY] = [0, 1, 2, 3, 4, 5];

/** Walkers never quite touch, so a shorter reach still strikes across this share of the two bodies' radii. */
const TOUCHING = 0.15;

/** An attack under way. An entity has it from its first order until it has been idle for a moment. */
export const Attack = defineComponent(
  'Attack',
  {
    target: 'entity',
    // Where the target was said to be in `orderTick`, and its velocity.
    x: 'f32',
    y: 'f32',
    vx: 'f32',
    vy: 'f32',
    orderTick: 'f64',
    ordered: 'bool',
    reacted: 'bool',
    melee: 'bool',
    phase: 'u8',
    // Ticks spent in the phase, and its length.
    ticks: 'u32',
    length: 'u32',
    shots: 'u8',
    hold: 'u8',
    blocker: 'entity',
    column: 'i32',
    row: 'i32',
  },
  { ranges: { phase: [READY, COOLING], hold: [CLEAR, ALLY] } },
);

/** What the module of named attacks adds. */
export interface NamedAttacks {
  cancel(slot: number): void;
  shoots(slot: number): boolean;
  currentAttack(slot: number): { readonly name: string } | undefined;
  /** Adds one to `taken`, by its target's slot, for each attack that holds a token. With 0 it clears those counts. */
  countTokens(taken: Int32Array, step: 0 | 1): void;
}

/** Aims, tests shots and takes orders, by slot. Nothing here grows the arena. */
export class Weapons implements Attacker {
  readonly ranged: Store<typeof Weapon.schema>;
  readonly melee: Store<typeof Melee.schema>;
  readonly attacks: Store<typeof Attack.schema>;
  /** The result of `aim`. */
  aimX = 0;
  aimY = 0;
  /** What stopped the last shot tested: `CLEAR`, `WALL` at `shot.hitColumn` and `hitRow`, or `OBSTACLE` or `ALLY`. */
  obstruction = CLEAR;
  /** That obstacle or ally. */
  blockerEntity: Entity = 0;
  readonly shot: Shot;
  /** Those whom a projectile can hit: players and whatever has health, obstacles aside. */
  readonly targets: SpatialIndex;
  readonly projectiles: Projectiles;
  named: NamedAttacks | undefined = undefined;
  /** Set by squads: whether an entity must let a mate attack a target first. */
  declare waits: ((slot: number, target: Entity) => boolean) | undefined;
  readonly #sim: Simulation;
  readonly #walk: Sweep;
  readonly #obstacles: Store;

  constructor(world: World, arrow: Kind) {
    const { sim } = world;
    this.#sim = sim;
    this.ranged = sim.ecs.store(Weapon);
    this.melee = sim.ecs.store(Melee);
    this.attacks = sim.ecs.store(Attack);
    this.targets = new SpatialIndex(sim, [
      sim.ecs.query([Health, Transform], [Obstacle]),
      sim.ecs.query([Playable, Transform], [Health, Obstacle]),
    ]);
    this.shot = new Shot(sim, this.targets);
    this.projectiles = new Projectiles(world, this.targets, arrow);
    this.#obstacles = sim.ecs.store(Obstacle);
    this.#walk = new Sweep(sim.level);
  }

  get blockedByAlly(): boolean {
    return this.obstruction === ALLY;
  }

  /**
   * Sets `aimX` and `aimY` to where a projectile shot now meets a target that keeps its velocity, or to where
   * a wall stops the target first. If it can't be caught, that is where it is, and the result is false.
   */
  aim(slot: number, { x, y, vx, vy }: MovingPoint): boolean {
    this.aimX = x;
    this.aimY = y;
    this.#walk.dx = vx;
    this.#walk.dy = vy;
    return this.#lead(slot, false);
  }

  /** The same as `aim`, at the target of the entity's order, which has moved on since it was given. */
  aimAtOrder(slot: number): void {
    const { x, y, vx, vy } = this.attacks.fields;
    this.aimX = x[slot]!;
    this.aimY = y[slot]!;
    this.#walk.dx = vx[slot]!;
    this.#walk.dy = vy[slot]!;
    this.#lead(slot, true);
  }

  shoots(slot: number): boolean {
    return this.ranged.has(slot) || this.named?.shoots(slot) === true;
  }

  /** Whether the entity's projectile, at its full width, gets to the last aim past walls, obstacles and allies. */
  clearShot(slot: number): boolean {
    const { shot } = this;
    shot.x = this.#sim.transforms.fields.x[slot]!;
    shot.y = this.#sim.transforms.fields.y[slot]!;
    shot.dx = this.aimX - shot.x;
    shot.dy = this.aimY - shot.y;
    return this.testShot(slot, this.ranged.has(slot), -1);
  }

  /** `clearShot` along the line already in `shot`. Without `wide` it is a thin line that only walls and obstacles stop. */
  testShot(slot: number, wide: boolean, target: number): boolean {
    const { shot } = this;
    const { ecs, globals } = this.#sim;
    shot.radius = wide ? this.ranged.fields.radius[this.ranged.rowOf(slot)]! : 0;
    shot.ignore = ecs.handleAt(slot);
    // It has arrived once its front has, so a wall behind the target is not in the way.
    const longest = Math.max(Math.abs(shot.dx), Math.abs(shot.dy));
    const share = longest > shot.radius ? 1 - shot.radius / longest : 0;
    shot.dx *= share;
    shot.dy *= share;
    const walled = shot.runWalls() && !(target >= 0 && shot.hitEntity === ecs.handleAt(target));
    this.blockerEntity = walled ? shot.hitEntity : 0;
    this.obstruction = walled ? (shot.hitEntity ? OBSTACLE : WALL) : CLEAR;
    if (wide && shot.runBodies(~globals.fields.hostility[this.#sim.teamOf(slot)]!, true, target)) {
      this.blockerEntity = ecs.handleAt(shot.body);
      this.obstruction = ALLY;
    }
    return this.obstruction === CLEAR;
  }

  /** Whether the entity's Melee reaches a target (or 0, a point) that stands at a place. */
  reaches(slot: number, target: Entity, place: Point): boolean {
    if (!this.melee.has(slot)) return false;
    const sim = this.#sim;
    const other = sim.ecs.isAlive(target) ? slotOf(target) : -1;
    const bodies = sim.radiusOf(slot) + (other < 0 ? 0 : sim.radiusOf(other));
    const reach = Math.max(TOUCHING * bodies, this.melee.fields.reach[this.melee.rowOf(slot)]!);
    const dx = place.x - sim.transforms.fields.x[slot]!;
    const dy = place.y - sim.transforms.fields.y[slot]!;
    if (Math.sqrt(dx * dx + dy * dy) <= bodies + reach) return true;
    if (other < 0 || !this.#obstacles.has(other)) return false;
    // An obstacle's corners keep a walker away from its disc, so the gap between the boxes counts too.
    const { width, height } = sim.colliders.fields;
    const gapX = Math.max(0, Math.abs(dx) - 0.5 * (width[slot]! + width[other]!));
    const gapY = Math.max(0, Math.abs(dy) - 0.5 * (height[slot]! + height[other]!));
    return Math.sqrt(gapX * gapX + gapY * gapY) <= reach;
  }

  /**
   * Orders one attack on a target (or 0, a place) believed to be at (x, y). Repeat it every tick to keep the aim
   * fresh and to go on attacking. An order that cannot start lapses a quarter of a second after it was given.
   */
  attack(slot: number, target: Entity, { x, y, vx, vy }: MovingPoint): void {
    const { attacks } = this;
    const { fields } = attacks;
    const { ecs, tick } = this.#sim;
    if (!attacks.has(slot)) attacks.add(slot);
    else if (fields.target[slot] !== target) {
      this.cancel(slot);
      fields.reacted[slot] = 0;
    }
    fields.target[slot] = target;
    fields.x[slot] = x;
    fields.y[slot] = y;
    fields.vx[slot] = vx;
    fields.vy[slot] = vy;
    fields.orderTick[slot] = ecs.deferring ? tick : tick + 1;
    fields.ordered[slot] = 1;
  }

  /** Withdraws the order, and breaks off a wind-up or a burst. A cooldown runs on. */
  cancel(slot: number): void {
    if (!this.attacks.has(slot)) return;
    const { ordered, phase, hold } = this.attacks.fields;
    ordered[slot] = hold[slot] = 0;
    if (phase[slot] === FIRING) this.enter(slot, COOLING);
    else if (phase[slot] !== COOLING && phase[slot] !== READY) this.enter(slot, READY);
  }

  /** How many Melees and Weapons are winding up or firing at a target. */
  tokensTaken(target: Entity): number {
    const { fields, table } = this.attacks;
    let taken = 0;
    for (let slot = 0; slot < table.count; slot++) {
      if (fields.target[slot] === target && (fields.phase[slot] === WINDING_UP || fields.phase[slot] === FIRING))
        taken++;
    }
    return taken;
  }

  /** Begins a phase, with the length that the weapon in use gives it. */
  enter(slot: number, next: number): void {
    const { phase, ticks, length, melee } = this.attacks.fields;
    const store = melee[slot] ? this.melee : this.ranged;
    const { reaction, windUp, cooldown } = store.fields;
    const gap = this.ranged.fields.burstGap;
    const seconds = next === REACTING ? reaction : next === WINDING_UP ? windUp : next === FIRING ? gap : cooldown;
    phase[slot] = next;
    ticks[slot] = 0;
    length[slot] = next !== READY && store.has(slot) ? Math.round(seconds[store.rowOf(slot)]! * this.#sim.tickRate) : 0;
  }

  phase(slot: number): AttackPhase {
    return PHASES[this.attacks.fields.phase[slot]!]!;
  }

  nameOf(slot: number): string {
    return this.named?.currentAttack(slot)?.name ?? '';
  }

  /** How far through its phase it is, from 0 up to 1. A wind-up is let go in the tick in which it would reach 1. */
  progress(slot: number): number {
    const { ticks, length } = this.attacks.fields;
    return length[slot]! > 0 ? ticks[slot]! / length[slot]! : 0;
  }

  /** Why it held its attack in the last combat phase, or undefined while it winds up or fires. */
  holdReason(slot: number): HoldReason | undefined {
    const phase = this.phase(slot);
    if (phase === 'ready') return HOLDS[this.attacks.fields.hold[slot]!] ?? 'no-order';
    return phase === 'reacting' || phase === 'cooling' ? phase : undefined;
  }

  /** The tile or entity that it holds fire for. */
  holdBlocker(slot: number): Blocker | undefined {
    const { hold, blocker, column, row } = this.attacks.table.read(slot);
    return hold < WALL ? undefined : hold === WALL ? { column, row } : { entity: blocker };
  }

  /** Moves the aim on by the velocity in `#walk`: for the flight, and with `ordered` for the time since the order too. */
  #lead(slot: number, ordered: boolean): boolean {
    const { level, transforms, tick, dt } = this.#sim;
    const walk = this.#walk;
    const { dx: vx, dy: vy } = walk;
    if (vx === 0 && vy === 0) return true;
    const shoots = this.ranged.has(slot) && !(ordered && this.attacks.fields.melee[slot]);
    // Orders are given before bodies move, and carried out after.
    const since = ordered ? (tick + 1 - this.attacks.fields.orderTick[slot]!) * dt : 0;
    let flight = 0;
    if (shoots) {
      const speed = this.ranged.fields.speed[this.ranged.rowOf(slot)]!;
      const toX = this.aimX + vx * since - transforms.fields.x[slot]!;
      const toY = this.aimY + vy * since - transforms.fields.y[slot]!;
      const squared = toX * toX + toY * toY;
      const away = toX * vx + toY * vy;
      // The sooner root of |to + v t| = speed t, in the form that holds when the two speeds are equal.
      flight = squared / (Math.sqrt(away * away + squared * (speed * speed - vx * vx - vy * vy)) - away);
    }
    const caught = flight >= 0 && flight < Infinity;
    walk.x = this.aimX;
    walk.y = this.aimY;
    walk.dx *= since + (caught ? flight : 0);
    walk.dy *= since + (caught ? flight : 0);
    walk.halfWidth = walk.halfHeight = shoots ? this.ranged.fields.radius[this.ranged.rowOf(slot)]! : 0;
    level.sync();
    walk.run();
    this.aimX += walk.dx * walk.time;
    this.aimY += walk.dy * walk.time;
    return caught;
  }
}
