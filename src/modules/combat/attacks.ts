import { type Simulation, Transform } from '../../core/bodies/index.ts';
import { EVENT, IntList, type Query, type Store, slotOf } from '../../core/ecs/index.ts';
import { atan2Degrees, lengthOf, Vector } from '../../core/math/index.ts';
import { AttackTokens } from './arms.ts';
import { fanAngle } from './launch.ts';
// biome-ignore format: the phases, then the reasons to hold
import {
  Attack, 
  CLEAR, COOLING, FIRING, NO_TOKEN, OUT_OF_RANGE, REACTING, READY, WALL,type Weapons, WINDING_UP,
} from './weapons.ts';

/** Seconds after its last order until one that cannot start lapses, and of idleness until it must react anew. */
const LAPSE = 0.25;
const IDLE = 0.5;

/** Carries out orders to attack. It visits only those who have had one lately. */
export class Attacks {
  readonly #sim: Simulation;
  readonly #weapons: Weapons;
  readonly #tokens: Store<typeof AttackTokens.schema>;
  readonly #attackers: Query;
  /** Those who want a token. */
  readonly #waiting = new IntList();
  /** By a target's slot: its tokens in use, and one more than the slot of whoever is next. Zero between ticks. */
  #taken = new Int32Array(0);
  #next = new Int32Array(0);
  readonly #place = new Vector();

  constructor(sim: Simulation, weapons: Weapons) {
    this.#sim = sim;
    this.#weapons = weapons;
    this.#tokens = sim.ecs.store(AttackTokens);
    this.#attackers = sim.ecs.query([Attack, Transform]);
  }

  run(): void {
    const count = this.#attackers.refresh();
    const { slots } = this.#attackers;
    this.#waiting.length = 0;
    for (let i = 0; i < count; i++) this.#advance(slots[i]!);
    if (this.#waiting.length > 0) this.#grantTokens(count);
  }

  #advance(slot: number): void {
    const { ecs, tick, tickRate } = this.#sim;
    const weapons = this.#weapons;
    const { target, x, y, phase, ticks, length, ordered, orderTick, reacted, melee, hold } = weapons.attacks.fields;
    const lost = target[slot] !== 0 && !ecs.isAlive(target[slot]!);
    const busy = phase[slot] === WINDING_UP || phase[slot] === FIRING;
    const armed =
      (weapons.melee.has(slot) && (!busy || melee[slot])) || (weapons.ranged.has(slot) && !(busy && melee[slot]));
    if (lost || !armed || this.#sim.isSpent(slot) || !this.#sim.canAttack(slot)) weapons.cancel(slot);
    ticks[slot]!++;
    if (phase[slot] === WINDING_UP || phase[slot] === FIRING) {
      if (ticks[slot]! >= length[slot]!) this.#release(slot);
      else this.#turn(slot);
      return;
    }
    if (ticks[slot]! < length[slot]!) return;
    if (phase[slot] === REACTING) reacted[slot] = 1;
    else if (tick - orderTick[slot]! > LAPSE * tickRate) ordered[slot] = 0;
    if (phase[slot] !== READY) weapons.enter(slot, READY);
    if (!ordered[slot]) {
      hold[slot] = CLEAR;
      if (ticks[slot]! > IDLE * tickRate && tick - orderTick[slot]! > IDLE * tickRate) weapons.attacks.remove(slot);
      return;
    }
    const place = this.#place;
    place.x = x[slot]!;
    place.y = y[slot]!;
    melee[slot] = !weapons.ranged.has(slot) || weapons.reaches(slot, target[slot]!, place) ? 1 : 0;
    if (!reacted[slot]) {
      weapons.enter(slot, REACTING);
      if (length[slot]! > 0) return;
      reacted[slot] = 1;
      weapons.enter(slot, READY);
    }
    if (!this.#check(slot)) return;
    if (weapons.waits?.(slot, target[slot]!)) hold[slot] = NO_TOKEN;
    else if (target[slot] !== 0 && this.#tokens.has(slotOf(target[slot]!))) this.#waiting.push(slot);
    else this.#start(slot);
  }

  #grantTokens(count: number): void {
    const { fields } = this.#weapons.attacks;
    const { items, length } = this.#waiting;
    const { slots } = this.#attackers;
    if (this.#taken.length < this.#sim.ecs.capacity) {
      this.#taken = new Int32Array(this.#sim.ecs.capacity);
      this.#next = new Int32Array(this.#sim.ecs.capacity);
    }
    const taken = this.#taken;
    const next = this.#next;
    this.#weapons.named?.countTokens(taken, 1);
    for (let i = 0; i < count; i++) {
      const phase = fields.phase[slots[i]!];
      const target = fields.target[slots[i]!]!;
      if ((phase === WINDING_UP || phase === FIRING) && target !== 0) taken[slotOf(target)]!++;
    }
    for (let i = 0; i < length; i++) {
      const slot = items[i]!;
      const target = slotOf(fields.target[slot]!);
      fields.hold[slot] = NO_TOKEN;
      if (next[target] === 0 || fields.ticks[slot]! > fields.ticks[next[target]! - 1]!) next[target] = slot + 1;
    }
    for (let i = 0; i < length; i++) {
      const target = slotOf(fields.target[items[i]!]!);
      if (next[target] === items[i]! + 1 && taken[target]! < this.#tokens.fields.count[target]!) this.#start(items[i]!);
    }
    for (let i = 0; i < count; i++) {
      const target = slotOf(fields.target[slots[i]!]!);
      taken[target] = next[target] = 0;
    }
    this.#weapons.named?.countTokens(taken, 0);
  }

  #start(slot: number): void {
    const { fields } = this.#weapons.attacks;
    fields.shots[slot] = fields.hold[slot] = 0;
    this.#weapons.enter(slot, WINDING_UP);
    if (fields.length[slot] === 0) this.#release(slot);
  }

  #turn(slot: number): void {
    const weapons = this.#weapons;
    const { x, y } = this.#sim.transforms.fields;
    weapons.aimAtOrder(slot);
    this.#place.x = weapons.aimX - x[slot]!;
    this.#place.y = weapons.aimY - y[slot]!;
    this.#sim.faceAlong(slot, this.#place);
  }

  /** Aims, and tells whether the attack could land. If not, it records why. With `truly`, a blow meets the real target. */
  #check(slot: number, truly = false): boolean {
    const weapons = this.#weapons;
    const { shot, ranged } = weapons;
    const { x, y } = this.#sim.transforms.fields;
    const { target, melee, hold, blocker, column, row } = weapons.attacks.fields;
    const other = target[slot] === 0 ? -1 : slotOf(target[slot]!);
    weapons.aimAtOrder(slot);
    const real = truly && melee[slot] && other >= 0;
    const to = this.#place;
    to.x = real ? x[other]! : weapons.aimX;
    to.y = real ? y[other]! : weapons.aimY;
    shot.x = x[slot]!;
    shot.y = y[slot]!;
    shot.dx = to.x - shot.x;
    shot.dy = to.y - shot.y;
    const near = melee[slot]
      ? weapons.reaches(slot, target[slot]!, to)
      : lengthOf(shot.dx, shot.dy) <= ranged.fields.range[ranged.rowOf(slot)]!;
    if (near) weapons.testShot(slot, !melee[slot], other);
    hold[slot] = near ? weapons.obstruction : OUT_OF_RANGE;
    blocker[slot] = near ? weapons.blockerEntity : 0;
    column[slot] = hold[slot] === WALL ? shot.hitColumn : 0;
    row[slot] = hold[slot] === WALL ? shot.hitRow : 0;
    return hold[slot] === CLEAR;
  }

  #release(slot: number): void {
    const sim = this.#sim;
    const weapons = this.#weapons;
    const { fields } = weapons.attacks;
    const clear = this.#check(slot, true);
    let next = COOLING;
    if (fields.melee[slot]) {
      if (clear && fields.target[slot] !== 0) {
        const damage = weapons.melee.fields.damage[weapons.melee.rowOf(slot)]!;
        const event = sim.emit('struck', slot, slotOf(fields.target[slot]!));
        sim.events.numbers[event + EVENT.value] = damage;
        sim.hurt(slotOf(fields.target[slot]!), damage, sim.ecs.handleAt(slot));
      }
    } else if (clear) {
      this.#fire(slot);
      if (++fields.shots[slot]! < weapons.ranged.fields.burst[weapons.ranged.rowOf(slot)]!) next = FIRING;
    } else if (fields.shots[slot] === 0) next = READY;
    // A shot that was never let go costs no cooldown, and its order stands.
    if (next !== READY) fields.ordered[slot] = fields.hold[slot] = 0;
    weapons.enter(slot, next);
  }

  /** Lets one shot go at the aim. It may grow the arena. */
  #fire(slot: number): void {
    const sim = this.#sim;
    const { aimX, aimY, ranged, attacks } = this.#weapons;
    const weapon = ranged.fields;
    const place = sim.transforms.fields;
    const row = ranged.rowOf(slot);
    const ring = weapon.ring[row]!;
    const dx = aimX - place.x[slot]!;
    const dy = aimY - place.y[slot]!;
    const aim =
      dx === 0 && dy === 0 ? atan2Degrees(place.headingY[slot]!, place.headingX[slot]!) : atan2Degrees(dy, dx);
    const { projectiles } = this.#weapons;
    const { next } = projectiles;
    sim.face(slot, dx, dy);
    next.from(sim, slot);
    next.kind = undefined;
    next.name = '';
    next.target = attacks.fields.target[slot]!;
    next.speed = weapon.speed[row]!;
    next.radius = weapon.radius[row]!;
    next.damage = weapon.damage[row]!;
    next.range = weapon.range[row]!;
    next.linger = weapon.linger[row]!;
    next.friendlyFire = weapon.friendlyFire[row] === 1;
    for (let i = 0; i < ring; i++) {
      const stray = weapon.spread[row]! > 0 ? (sim.random(slot) - 0.5) * weapon.spread[row]! : 0;
      next.angle = aim + stray + fanAngle(i, ring, weapon.arc[row]!);
      if (!weapon.projectiles[row]) next.announceShot(sim.events);
      else if (projectiles.launch() < 0) return;
    }
  }
}
