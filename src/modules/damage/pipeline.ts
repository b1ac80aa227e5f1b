import type { Blow, DamagePipeline, Simulation, StatusEffect } from '../../core/bodies/index.ts';
import { FARTHEST, PHYSICAL, RESTRAINT } from '../../core/bodies/index.ts';
import type { Entity, Store } from '../../core/ecs/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { checkNumber, cosDegrees, F32_MAX, show } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import type { Pushes } from '../push/index.ts';
import { PUSH, PUSH_TIME, ticksOf } from '../push/index.ts';
import type { StatusList } from '../statuses/index.ts';
import { checkBlow } from './blows.ts';
import { Armour, Invulnerability, Resistances, Shield, Stagger } from './defences.ts';
import type { DamageHook, Hit } from './hit.ts';
import { MutableHit } from './hit.ts';

/** Hooks that answer a hit with a hit, as thorns do, stop being asked at this depth. */
const DEEPEST = 8;

/** What every hit passes through: hooks, invulnerability, shield, resistance and armour, then health and reactions. */
export class Pipeline implements DamagePipeline {
  /** In the order of their names. */
  readonly hooks: DamageHook[] = [];
  /** Whether an entity is in a hiding place, where no blow lands. The stealth module gives it. */
  shelters: ((slot: number) => boolean) | undefined = undefined;
  readonly #world: World;
  readonly #sim: Simulation;
  readonly #pushes: Pushes;
  readonly #statuses: StatusList;
  readonly #armours: Store<typeof Armour.schema>;
  readonly #resistances: Store<typeof Resistances.schema>;
  readonly #shields: Store<typeof Shield.schema>;
  readonly #frames: Store<typeof Invulnerability.schema>;
  readonly #staggers: Store<typeof Stagger.schema>;
  /** One for each depth of hits within hooks. */
  readonly #hits: MutableHit[] = [];
  #depth = 0;

  constructor(world: World, pushes: Pushes, statuses: StatusList) {
    const { ecs } = world.sim;
    this.#world = world;
    this.#sim = world.sim;
    this.#pushes = pushes;
    this.#statuses = statuses;
    this.#armours = ecs.store(Armour);
    this.#resistances = ecs.store(Resistances);
    this.#shields = ecs.store(Shield);
    this.#frames = ecs.store(Invulnerability);
    this.#staggers = ecs.store(Stagger);
  }

  check(blow: Blow): void {
    const { status } = checkBlow('A blow', blow);
    if (status) this.#statuses.rule(status.name);
  }

  run(slot: number, amount: number, attacker: Entity, blow: Blow | undefined): boolean {
    const sim = this.#sim;
    const hit = this.#describe(slot, attacker, blow);
    hit.amount = amount;
    if (this.hooks.length > 0 && this.#depth < DEEPEST) {
      this.#askHooks(slot, hit);
      if (!sim.ecs.isAlive(hit.victim) || !sim.healths.has(slot) || sim.isSpent(slot)) return false;
    }
    const refusal = this.#refusal(slot, hit);
    if (refusal !== '') {
      sim.announce('blocked', slot, attacker, hit.victim, amount, refusal);
      return false;
    }
    if (this.#resistances.has(slot)) this.#resist(slot, hit);
    if (this.#armours.has(slot) && !hit.overTime) {
      hit.amount = Math.max(0, hit.amount - this.#armours.fields.amount[this.#armours.rowOf(slot)]!);
    }
    sim.wound(slot, hit.amount, attacker, hit.type, !hit.overTime);
    if (!sim.isSpent(slot)) this.#react(slot, hit);
    return true;
  }

  /** Counts down invulnerability frames and the grace after a stagger. */
  recover(): void {
    countDown(this.#frames.fields.wait, this.#frames.size);
    countDown(this.#staggers.fields.wait, this.#staggers.size);
  }

  #describe(slot: number, attacker: Entity, blow: Blow | undefined): MutableHit {
    const { ecs, transforms } = this.#sim;
    this.#hits[this.#depth] ??= new MutableHit();
    const hit = this.#hits[this.#depth]!;
    const { direction } = hit;
    hit.victim = ecs.handleAt(slot);
    hit.attacker = attacker;
    hit.overTime = blow?.overTime ?? false;
    hit.type = blow?.type ?? PHYSICAL;
    hit.knockback = blow?.knockback ?? 0;
    hit.status = blow?.status;
    hit.cancelled = false;
    direction.x = blow?.direction?.x ?? 0;
    direction.y = blow?.direction?.y ?? 0;
    const from = slotOf(attacker);
    if (!blow?.direction && !hit.overTime && from !== slot && ecs.isAlive(attacker) && transforms.has(from)) {
      const { x, y, headingX, headingY } = transforms.fields;
      const onTop = x[slot] === x[from] && y[slot] === y[from];
      direction.x = onTop ? headingX[from]! : x[slot]! - x[from]!;
      direction.y = onTop ? headingY[from]! : y[slot]! - y[from]!;
    }
    const length = Math.sqrt(direction.x * direction.x + direction.y * direction.y) || 1;
    direction.x /= length;
    direction.y /= length;
    return hit;
  }

  #askHooks(slot: number, hit: MutableHit): void {
    const { ecs } = this.#sim;
    const kind = this.#world.lookup.kindAt(slot)?.name ?? '';
    for (let i = 0; i < this.hooks.length && !hit.cancelled; i++) {
      const { name, kinds, run } = this.hooks[i]!;
      if (kinds && !kinds.includes(kind)) continue;
      this.#depth++;
      try {
        run(hit, this.#world);
        if (!isSound(hit)) checkChanged(name, hit);
      } catch (error) {
        if (!ecs.deferring) throw error;
        ecs.report(error);
        hit.cancelled = true;
      } finally {
        this.#depth--;
      }
    }
  }

  /** Why the hit doesn't land, or ''. A shield that stops only a share takes that off. */
  #refusal(slot: number, hit: MutableHit): string {
    const { restraints, transforms } = this.#sim;
    const flags = restraints.fields.flags[slot]!;
    if (hit.cancelled) return 'hook';
    if (flags & RESTRAINT.invulnerable) return 'invulnerable';
    if (hit.overTime) return '';
    if (this.shelters?.(slot)) return 'hidden';
    if (this.#frames.has(slot) && this.#frames.fields.wait[this.#frames.rowOf(slot)]! > 0) return 'invulnerable';
    const { x, y } = hit.direction;
    if (!this.#shields.has(slot) || flags & RESTRAINT.stunned || (x === 0 && y === 0)) return '';
    const { arc, reduction } = this.#shields.fields;
    const row = this.#shields.rowOf(slot);
    const facing = -x * transforms.fields.headingX[slot]! - y * transforms.fields.headingY[slot]!;
    if (arc[row] === 0 || (arc[row]! < 360 && facing < cosDegrees(arc[row]! / 2))) return '';
    hit.amount *= 1 - reduction[row]!;
    return reduction[row] === 1 ? 'shield' : '';
  }

  #resist(slot: number, hit: MutableHit): void {
    const { types, shares } = this.#resistances.table.read(this.#resistances.rowOf(slot));
    hit.amount *= 1 - (shares[types.split('\n').indexOf(hit.type)] ?? 0);
  }

  #react(slot: number, { amount, attacker, direction, knockback, status, overTime }: MutableHit): void {
    const sim = this.#sim;
    // Structures have no Velocity, and stay where they are.
    if (knockback > 0 && sim.velocities.has(slot) && (direction.x !== 0 || direction.y !== 0)) {
      this.#pushes.start(slot, PUSH, direction.x * knockback, direction.y * knockback, PUSH_TIME);
    }
    if (status) this.#afflict(slot, status, attacker);
    if (overTime || amount === 0) return;
    if (this.#frames.has(slot)) {
      const { seconds, wait } = this.#frames.fields;
      const row = this.#frames.rowOf(slot);
      wait[row] = seconds[row]! > 0 ? ticksOf(sim, seconds[row]!) : 0;
    }
    if (!this.#staggers.has(slot)) return;
    const { threshold, seconds, grace, wait } = this.#staggers.fields;
    const row = this.#staggers.rowOf(slot);
    if (wait[row]! > 0 || amount < threshold[row]!) return;
    wait[row] = ticksOf(sim, seconds[row]! + grace[row]!);
    this.#afflict(slot, { name: 'stun', seconds: seconds[row]! }, attacker);
  }

  /** A status that this world doesn't know is reported at the end of the tick, which leaves nothing half done. */
  #afflict(slot: number, { name, seconds, strength }: StatusEffect, source: Entity): void {
    const { ecs } = this.#sim;
    try {
      const rule = this.#statuses.rule(name);
      this.#statuses.apply(slot, rule, Math.min(F32_MAX, seconds), strength ?? rule.strength, source);
    } catch (error) {
      if (!ecs.deferring) throw error;
      ecs.report(error);
    }
  }
}

function countDown(waits: Int32Array, rows: number): void {
  for (let row = 0; row < rows; row++) if (waits[row]! > 0) waits[row]!--;
}

/** A quick test that passes most hits, so that the full check and its messages are seldom needed. */
function isSound({ amount, knockback, direction, type, status }: Hit): boolean {
  const size = amount + knockback + Math.abs(direction.x) + Math.abs(direction.y);
  return !status && typeof type === 'string' && amount >= 0 && knockback >= 0 && size < FARTHEST;
}

function checkChanged(hook: string, { amount, type, direction, knockback, status }: Hit): void {
  const what = `After the damage hook ${show(hook)}, the hit`;
  checkNumber(`${what}'s "amount"`, amount, 0);
  checkBlow(what, { type, direction, knockback, status });
}
