import type { Simulation } from '../../core/bodies/index.ts';
import { Controls, HostDriven, RESTRAINT, Transform } from '../../core/bodies/index.ts';
import type { Entity, EventType, Query, Store } from '../../core/ecs/index.ts';
import { EVENT, slotOf } from '../../core/ecs/index.ts';
import { Vector } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import type { Weapons } from '../combat/index.ts';
import { AttackTokens } from '../combat/index.ts';
import type { Pushes } from '../push/index.ts';
import { DASH } from '../push/index.ts';
import { applyStatus, statusesIn } from '../statuses/index.ts';
import type { AttackRefusal } from './aim.ts';
import { Aim } from './aim.ts';
import { ACTIVE, AttackState, Attacks, FIXED, IDLE, RECOVERING, STARTED, WINDING_UP } from './components.ts';
import { AttackLibrary } from './library.ts';
import type { ResolvedAttack } from './resolve.ts';
import { MOST_ATTACKS } from './resolve.ts';

const isRanged = ({ shape }: ResolvedAttack): boolean => shape === 'projectiles' || shape === 'beam';

/** The ticks between an attack's volleys, or between its hits on one victim. */
export const intervalOf = ({ interval }: ResolvedAttack, tickRate: number): number =>
  Math.max(1, Math.round(interval * tickRate));

/** Starts named attacks, and takes them through their wind-up, active time and recovery. */
export class Attackers {
  readonly states: Store<typeof AttackState.schema>;
  readonly library: AttackLibrary;
  readonly aim: Aim;
  readonly #world: World;
  readonly #sim: Simulation;
  readonly #weapons: Weapons;
  readonly #pushes: Pushes;
  readonly #tokens: Store<typeof AttackTokens.schema>;
  readonly #controls: Store<typeof Controls.schema>;
  readonly #hosted: Store;
  readonly #all: Query;
  readonly #players: Query;
  readonly #heading = new Vector();

  constructor(world: World, weapons: Weapons, pushes: Pushes) {
    const { sim } = world;
    this.#world = world;
    this.#sim = sim;
    this.#weapons = weapons;
    this.#pushes = pushes;
    this.library = new AttackLibrary(sim);
    this.states = sim.ecs.store(AttackState);
    this.aim = new Aim(world, weapons.targets);
    this.#tokens = sim.ecs.store(AttackTokens);
    this.#controls = sim.ecs.store(Controls);
    this.#hosted = sim.ecs.store(HostDriven);
    this.#all = sim.ecs.query([AttackState, Transform]);
    this.#players = sim.ecs.query([Controls, Attacks, Transform]);
  }

  /** The attack that an entity has under way, or else had last. */
  lastAttack(slot: number): ResolvedAttack | undefined {
    const { id, attack } = this.states.fields;
    return id[slot] === this.library.store.fields.id[slot] ? this.library.attacksOf(slot)[attack[slot]!] : undefined;
  }

  currentAttack(slot: number): ResolvedAttack | undefined {
    return this.states.fields.phase[slot] === IDLE ? undefined : this.lastAttack(slot);
  }

  /** Whether any of its attacks carries over a moat. */
  shoots(slot: number): boolean {
    return this.library.store.has(slot) && this.library.attacksOf(slot).some(isRanged);
  }

  cooldownTicks(slot: number, attack: ResolvedAttack): number {
    return this.lastAttack(slot) ? this.states.fields.cooldowns[MOST_ATTACKS * slot + attack.index]! : 0;
  }

  /** Why an attack can't start, if it can't. With `aimed` it must be able to land on the remembered target too. */
  refusal(slot: number, attack: ResolvedAttack, aimed: boolean): AttackRefusal | undefined {
    if (this.currentAttack(slot)) return 'busy';
    if (!this.#isAble(slot)) return 'stunned';
    if (this.cooldownTicks(slot, attack) > 0) return 'cooling';
    if (!aimed) return undefined;
    return (
      this.aim.obstacleTo(slot, attack) ?? (this.#hasToken(slot, this.aim.targetOf(slot)) ? undefined : 'no-token')
    );
  }

  /** Starts an attack at `aim.target`. It never grows the arena. */
  start(slot: number, attack: ResolvedAttack, target: Entity, follows: number): void {
    const { fields } = this.states;
    const { headingX, headingY } = this.#sim.transforms.fields;
    if (!this.lastAttack(slot)) fields.id[this.states.add(slot)] = this.library.store.fields.id[slot]!;
    fields.attack[slot] = attack.index;
    fields.target[slot] = target;
    fields.follows[slot] = follows;
    fields.interrupted[slot] = 0;
    fields.headingX[slot] = headingX[slot]!;
    fields.headingY[slot] = headingY[slot]!;
    this.#enter(slot, STARTED, attack.windUp);
    this.aim.follow(slot, attack, fields.length[slot]!);
  }

  /** Breaks off the attack under way. Its cooldown follows. */
  cancel(slot: number): void {
    const attack = this.currentAttack(slot);
    if (!attack) return;
    const { phase, interrupted } = this.states.fields;
    interrupted[slot] = phase[slot] === RECOVERING ? 0 : 1;
    this.#finish(slot, attack);
  }

  /** Adds one to `taken`, by its target's slot, for each attack that holds a token. With 0 it clears those counts. */
  countTokens(taken: Int32Array, step: 0 | 1): void {
    const { target } = this.states.fields;
    for (let i = 0, count = this.#all.refresh(); i < count; i++) {
      const slot = this.#all.slots[i]!;
      if (this.#holdsToken(slot)) taken[slotOf(target[slot]!)] = step * (taken[slotOf(target[slot]!)]! + 1);
    }
  }

  /** Runs before bodies move, so that a dash leaves in the tick in which it begins. */
  advance(): void {
    const count = this.#all.refresh();
    for (let i = 0; i < count; i++) this.#cool(this.#all.slots[i]!);
    for (let i = 0, players = this.#players.refresh(); i < players; i++) this.#readButtons(this.#players.slots[i]!);
    for (let i = 0, all = this.#all.refresh(); i < all; i++) {
      const slot = this.#all.slots[i]!;
      if (this.states.fields.phase[slot] !== IDLE) this.#advance(slot);
    }
  }

  #isAble(slot: number): boolean {
    return this.#sim.canAttack(slot) && !this.#sim.isSpent(slot);
  }

  #holdsToken(slot: number): boolean {
    const { phase, target } = this.states.fields;
    return phase[slot] !== IDLE && phase[slot] !== RECOVERING && target[slot] !== 0;
  }

  #hasToken(attacker: number, target: Entity): boolean {
    if (this.#weapons.waits?.(attacker, target)) return false;
    if (!this.#tokens.has(slotOf(target))) return true;
    let taken = this.#weapons.tokensTaken(target);
    for (let slot = 0; slot < this.states.table.count; slot++) {
      if (this.states.fields.target[slot] === target && this.#holdsToken(slot)) taken++;
    }
    return taken < this.#tokens.fields.count[slotOf(target)]!;
  }

  #cool(slot: number): void {
    const { cooldowns } = this.states.fields;
    if (!this.lastAttack(slot)) {
      // Its attacks have been replaced, so nothing here means anything.
      if (this.states.fields.phase[slot] === ACTIVE) this.#stopDash(slot);
      this.states.remove(slot);
      return;
    }
    const first = MOST_ATTACKS * slot;
    for (let at = first + this.library.attacksOf(slot).length - 1; at >= first; at--)
      if (cooldowns[at]! > 0) cooldowns[at]!--;
  }

  #readButtons(slot: number): void {
    const buttons = this.#controls.fields.buttons[this.#controls.rowOf(slot)]!;
    const attacks = this.library.attacksOf(slot);
    for (let i = 0; buttons !== 0 && i < attacks.length; i++) {
      const attack = attacks[i]!;
      if (!(buttons & attack.button) || this.refusal(slot, attack, false)) continue;
      this.aim.lookAhead(slot, attack);
      this.start(slot, attack, 0, FIXED);
    }
  }

  #enter(slot: number, next: number, seconds: number): void {
    const { phase, ticks, length } = this.states.fields;
    phase[slot] = next;
    ticks[slot] = 0;
    length[slot] = Math.round(seconds * this.#sim.tickRate);
  }

  #advance(slot: number): void {
    const sim = this.#sim;
    const { fields } = this.states;
    let attack = this.lastAttack(slot)!;
    if (!this.#isAble(slot)) {
      this.cancel(slot);
      return;
    }
    if (fields.phase[slot] !== STARTED) fields.ticks[slot]!++;
    if (fields.phase[slot] === ACTIVE && fields.ticks[slot]! >= fields.length[slot]!) {
      this.#enter(slot, RECOVERING, attack.recovery);
    }
    if (fields.phase[slot] === RECOVERING && fields.ticks[slot]! >= fields.length[slot]!) {
      this.#finish(slot, attack);
      if (attack.next === '') return;
      attack = this.library.find(slot, attack.next)!;
      if (!this.aim.find(slot)) this.aim.lookAhead(slot, attack);
      this.start(slot, attack, fields.target[slot]!, fields.follows[slot]!);
    }
    if (fields.phase[slot] === STARTED) {
      fields.phase[slot] = WINDING_UP;
      this.#announce('windup', slot, attack, fields.length[slot]! / sim.tickRate);
    }
    if (fields.phase[slot] === WINDING_UP) {
      if (!this.isLocked(slot, attack) && this.aim.find(slot)) {
        this.aim.follow(slot, attack, fields.length[slot]! - fields.ticks[slot]!);
      }
      if (fields.ticks[slot]! >= fields.length[slot]!) this.#release(slot, attack);
    } else if (fields.phase[slot] === ACTIVE && attack.turnRate > 0 && this.aim.find(slot)) {
      this.aim.follow(slot, attack, -1);
    }
    this.#holdBody(slot, attack);
  }

  /** Whether the aim of a wind-up has stopped following its target. */
  isLocked(slot: number, attack: ResolvedAttack): boolean {
    const { ticks, length, follows } = this.states.fields;
    const early = length[slot]! - ticks[slot]! >= Math.round(attack.lockTime * this.#sim.tickRate);
    return !(attack.aim === 'track' && follows[slot] !== FIXED && early);
  }

  #announce(type: EventType, slot: number, attack: ResolvedAttack, value: number): void {
    const sim = this.#sim;
    const event = sim.emit(type, slot, -1, attack.name);
    sim.events.numbers[event + EVENT.target] = this.states.fields.target[slot]!;
    sim.events.numbers[event + EVENT.value] = value;
  }

  /** Keeps the attacker facing its aim, at the attack's pace. */
  #holdBody(slot: number, attack: ResolvedAttack): void {
    const sim = this.#sim;
    const { fields } = this.states;
    this.#heading.x = fields.headingX[slot]!;
    this.#heading.y = fields.headingY[slot]!;
    if (attack.pace < 1 || fields.phase[slot] !== RECOVERING) sim.faceAlong(slot, this.#heading);
    fields.fromX[slot] = sim.transforms.fields.x[slot]!;
    fields.fromY[slot] = sim.transforms.fields.y[slot]!;
    // The velocity of a body that falls or steps, or of a player whom the host moves, is not ours to change.
    const own = this.#world.services.locomotions.of(slot)?.force || (this.#hosted.has(slot) && sim.playables.has(slot));
    if (own || !sim.velocities.has(slot)) return;
    const { x, y } = sim.velocities.fields;
    x[slot] = x[slot]! * attack.pace + 0;
    y[slot] = y[slot]! * attack.pace + 0;
  }

  #release(slot: number, attack: ResolvedAttack): void {
    const { tickRate } = this.#sim;
    const { fields } = this.states;
    this.#enter(slot, ACTIVE, attack.active);
    const volleys = (attack.volleys - 1) * intervalOf(attack, tickRate) + 1;
    fields.length[slot] = attack.shape === 'projectiles' ? volleys : Math.max(1, fields.length[slot]!);
    const seconds = fields.length[slot]! / tickRate;
    this.#announce('released', slot, attack, seconds);
    if (attack.invulnerable) this.#shield(slot, fields.length[slot]!);
    if (attack.shape !== 'dash') return;
    this.#pushes.start(
      slot,
      DASH,
      fields.headingX[slot]! * attack.range,
      fields.headingY[slot]! * attack.range,
      seconds,
    );
  }

  /** A status begins at the end of the tick, so this first tick is covered by its flag alone. */
  #shield(slot: number, ticks: number): void {
    const sim = this.#sim;
    if (statusesIn(this.#world).immunitiesOf(slot).includes('invulnerable')) return;
    const { flags, slow } = sim.restraints.fields;
    sim.restrain(slot, flags[slot]! | RESTRAINT.invulnerable, slow[slot]!);
    applyStatus(this.#world, sim.ecs.handleAt(slot), 'invulnerable', {
      seconds: Math.max(1, ticks - 1) / sim.tickRate,
    });
  }

  #stopDash(slot: number): void {
    if (this.#pushes.modeOf(slot) === DASH) this.#pushes.stop(slot);
  }

  #finish(slot: number, attack: ResolvedAttack): void {
    const { phase, cooldowns, victims } = this.states.fields;
    if (phase[slot] === ACTIVE && attack.shape === 'dash') this.#stopDash(slot);
    cooldowns[MOST_ATTACKS * slot + attack.index] = Math.round(attack.cooldown * this.#sim.tickRate);
    victims[slot] = 0;
    this.#enter(slot, IDLE, 0);
  }
}
