import type { Simulation } from '../../core/bodies/index.ts';
import { Transform } from '../../core/bodies/index.ts';
import type { Query } from '../../core/ecs/index.ts';
import { EVENT } from '../../core/ecs/index.ts';
import { atan2Degrees, F32_MAX, lengthOf } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import type { Projectiles } from '../combat/index.ts';
import { weaponsIn } from '../combat/index.ts';
import type { Pushes } from '../push/index.ts';
import { DASH, pushesIn } from '../push/index.ts';
import { applyStatus } from '../statuses/index.ts';
import type { Attackers } from './attackers.ts';
import { intervalOf } from './attackers.ts';
import { ACTIVE, AttackState } from './components.ts';
import { HitList } from './hit-list.ts';
import type { Hits } from './hits.ts';
import type { Missiles } from './missiles.ts';
import type { ResolvedAttack } from './resolve.ts';

/** Carries out the attacks that are active: it hits those in their shapes, and fires their volleys. */
export class Strikes {
  readonly #world: World;
  readonly #sim: Simulation;
  readonly #attackers: Attackers;
  readonly #missiles: Missiles;
  readonly #projectiles: Projectiles;
  readonly #pushes: Pushes;
  readonly #hits: Hits;
  readonly #victims: HitList;
  readonly #all: Query;

  constructor(world: World, attackers: Attackers, missiles: Missiles, hits: Hits) {
    this.#world = world;
    this.#sim = world.sim;
    this.#attackers = attackers;
    this.#missiles = missiles;
    this.#projectiles = weaponsIn(world).projectiles;
    this.#pushes = pushesIn(world);
    this.#hits = hits;
    this.#victims = new HitList(world.sim.ecs, attackers.states.fields);
    this.#all = world.sim.ecs.query([AttackState, Transform]);
  }

  /** Runs after bodies have moved. It may grow the arena. */
  run(): void {
    for (let i = 0, count = this.#all.refresh(); i < count; i++) {
      const slot = this.#all.slots[i]!;
      const attack =
        this.#attackers.states.fields.phase[slot] === ACTIVE ? this.#attackers.lastAttack(slot) : undefined;
      // One that is killed in this very tick still lands its blow, so that the order of slots decides no duel.
      if (attack && this.#sim.canAttack(slot)) this.#strike(slot, attack);
    }
    if (this.#projectiles.store.size > 0) this.#sim.touchBodies();
  }

  #strike(slot: number, attack: ResolvedAttack): void {
    const sim = this.#sim;
    const { fields } = this.#attackers.states;
    const ticks = fields.ticks[slot]!;
    const due = ticks % intervalOf(attack, sim.tickRate) === 0;
    if (attack.shape === 'projectiles') {
      if (due) this.#fire(slot, attack);
    } else if (!attack.harmless) {
      if (due && attack.interval > 0) fields.victims[slot] = 0;
      this.#hitAll(slot, attack);
    }
    if (attack.selfDestruct) {
      if (sim.healths.has(slot)) sim.wound(slot, F32_MAX, sim.ecs.handleAt(slot), attack.type, false);
      else sim.ecs.destroy(slot);
    }
    if (attack.shape !== 'dash') return;
    const bumped = this.#pushes.bumpedNow(slot);
    if (bumped && attack.wallStun > 0) {
      applyStatus(this.#world, sim.ecs.handleAt(slot), 'stun', { seconds: attack.wallStun });
    }
    // A wall, a root or a push has ended the dash early.
    if (bumped || this.#pushes.modeOf(slot) !== DASH) fields.length[slot] = ticks + 1;
  }

  #hitAll(slot: number, attack: ResolvedAttack): void {
    const sim = this.#sim;
    const hits = this.#hits;
    const attacker = sim.ecs.handleAt(slot);
    if (attack.shape === 'dash') this.#attackers.aim.coverStride(hits.zone, slot, attack);
    else this.#attackers.aim.cover(hits.zone, slot, attack);
    hits.gather(attack.friendlyFire ? -1 : sim.globals.fields.hostility[sim.teamOf(slot)]!, attacker);
    this.#victims.owner = slot;
    for (let i = 0; i < hits.found.length; i++) {
      const victim = hits.found.items[i]!;
      if (this.#victims.has(victim)) continue;
      this.#victims.add(victim);
      const event = sim.emit('struck', slot, victim, attack.name);
      sim.events.numbers[event + EVENT.value] = attack.damage;
      hits.pointAt(victim);
      hits.land(victim, attack.damage, attacker, attack);
    }
  }

  #fire(slot: number, attack: ResolvedAttack): void {
    const sim = this.#sim;
    const { next } = this.#projectiles;
    const { target, aimX, aimY, headingX, headingY, ticks } = this.#attackers.states.fields;
    next.from(sim, slot);
    next.target = target[slot]!;
    next.name = attack.name;
    next.friendlyFire = attack.friendlyFire;
    next.angle =
      atan2Degrees(headingY[slot]!, headingX[slot]!) + (attack.spin * ticks[slot]!) / intervalOf(attack, sim.tickRate);
    this.#missiles.distance = lengthOf(aimX[slot]! - next.x, aimY[slot]! - next.y);
    this.#missiles.volley(slot, attack);
  }
}
