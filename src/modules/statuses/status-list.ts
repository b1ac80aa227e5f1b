import type { Simulation } from '../../core/bodies/index.ts';
import { RESTRAINT } from '../../core/bodies/index.ts';
import type { Entity, Store } from '../../core/ecs/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { FoecraftError, show, suggest } from '../../core/math/index.ts';
import type { Services } from '../../core/world/index.ts';
import { MOST_TICKS, ticksOf } from '../push/index.ts';
import { FIRST_TEAM, Immunities, NO_TEAM, NOT_CHARMED, Statuses } from './components.ts';
import type { StatusRule } from './rules.ts';
import { MOST_STATUSES, statusId } from './rules.ts';

const ENTRY_FIELDS = ['id', 'ticks', 'age', 'strength', 'owed', 'source'] as const;

/** One world's statuses: which it knows, who has them, and how they stack. */
export class StatusList {
  readonly store: Store<typeof Statuses.schema>;
  readonly rules = new Map<number, StatusRule>();
  readonly #sim: Simulation;
  readonly #services: Services;
  readonly #immunities: Store<typeof Immunities.schema>;

  constructor(sim: Simulation, services: Services) {
    this.#sim = sim;
    this.#services = services;
    this.store = sim.ecs.store(Statuses);
    this.#immunities = sim.ecs.store(Immunities);
  }

  /** Adds a status, in place of a built-in one of the same name. */
  define(rule: StatusRule): void {
    const { name } = this.rules.get(rule.id) ?? rule;
    if (name !== rule.name)
      throw new FoecraftError(`The statuses ${show(name)} and ${show(rule.name)} hash alike. Rename one.`);
    this.rules.set(rule.id, rule);
  }

  rule(name: string): StatusRule {
    const rule = typeof name === 'string' ? this.rules.get(statusId(name)) : undefined;
    if (rule?.name === name && rule) return rule;
    const names = [...this.rules.values()].map((known) => known.name);
    throw new FoecraftError(
      `There is no status ${show(name)}. ${suggest(String(name), names)} Name one of your own in the world's "modules".`,
    );
  }

  immunitiesOf(slot: number): string[] {
    const store = this.#immunities;
    const names = store.has(slot) ? this.#sim.ecs.heap.textAt(store.fields.names[store.rowOf(slot)]!) : '';
    return names === '' ? [] : names.split('\n');
  }

  /** Where an entity's entries begin in the fields. */
  firstOf(slot: number): number {
    return MOST_STATUSES * this.store.rowOf(slot);
  }

  /** Where they end. For an entity without statuses that is where they begin. */
  endOf(slot: number): number {
    return this.firstOf(slot) + (this.store.has(slot) ? this.store.fields.count[this.store.rowOf(slot)]! : 0);
  }

  /** The entry of a status that counts for an entity: the strongest, and of equals the oldest. Without one, -1. */
  find(slot: number, id: number): number {
    const { fields } = this.store;
    let best = -1;
    for (let at = this.firstOf(slot), end = this.endOf(slot); at < end; at++) {
      if (fields.id[at] === id && (best < 0 || fields.strength[at]! > fields.strength[best]!)) best = at;
    }
    return best;
  }

  /** How strong a status is on an entity, by its rule of stacking. */
  strengthOf(slot: number, rule: StatusRule): number {
    const { id, strength } = this.store.fields;
    let total = 0;
    for (let at = this.firstOf(slot), end = this.endOf(slot); at < end; at++) {
      if (id[at] === rule.id) total = rule.stacking === 'add' ? total + strength[at]! : Math.max(total, strength[at]!);
    }
    return total;
  }

  /** Gives an entity a status: at once, or at the end of the tick under way. */
  apply(slot: number, rule: StatusRule, seconds: number, strength: number, source: Entity): void {
    if (seconds === 0) return;
    const sim = this.#sim;
    sim.ecs.later(() => {
      if (sim.ecs.doomed.has(slot) || this.immunitiesOf(slot).includes(rule.name)) return;
      const fresh = this.find(slot, rule.id) < 0;
      if (!this.store.has(slot)) this.store.add(slot);
      // One that is given no source is afraid of whom it was after.
      const from = source || (rule.frightens ? (this.#services.stimuli?.target(slot) ?? 0) : 0);
      this.#stack(slot, rule, ticksOf(sim, seconds), Math.fround(strength), from);
      if (rule.charms) {
        this.store.fields.charmTeam[this.store.rowOf(slot)] = sim.ecs.isAlive(source) ? sim.teamOf(slotOf(source)) : 0;
      }
      this.settle(slot);
      if (fresh) sim.announce('status', slot, source, sim.ecs.handleAt(slot), seconds, rule.name);
    });
  }

  /** Ends one status of an entity, or all: at once, or at the end of the tick under way. */
  remove(slot: number, rule: StatusRule | undefined): void {
    this.#sim.ecs.later(() => {
      for (let at = this.endOf(slot) - 1; at >= this.firstOf(slot); at--) {
        if (!rule || this.store.fields.id[at] === rule.id) this.drop(slot, at);
      }
      this.settle(slot);
    });
  }

  /** Takes out one entry. Call `settle` after. */
  drop(slot: number, at: number): void {
    const { fields } = this.store;
    const end = this.endOf(slot);
    for (const name of ENTRY_FIELDS) fields[name].copyWithin(at, at + 1, end)[end - 1] = 0;
    fields.count[this.store.rowOf(slot)]!--;
  }

  /** Makes an entity's Restraint and Team agree with its statuses. */
  settle(slot: number): void {
    if (!this.store.has(slot)) return;
    const sim = this.#sim;
    let flags = sim.restraints.fields.flags[slot]! & RESTRAINT.forced;
    let slow = 0;
    let charmed = false;
    for (let at = this.firstOf(slot), end = this.endOf(slot); at < end; at++) {
      const rule = this.rules.get(this.store.fields.id[at]!);
      if (!rule) continue;
      if (rule.stuns) flags |= RESTRAINT.stunned;
      if (rule.frightens) flags |= RESTRAINT.afraid;
      if (rule.protects) flags |= RESTRAINT.invulnerable;
      if (rule.stuns || rule.roots) slow = 1;
      if (rule.slows) slow = Math.max(slow, Math.min(1, this.strengthOf(slot, rule)));
      if (rule.charms) charmed = true;
    }
    sim.restrain(slot, flags, slow);
    this.#takeSides(slot, charmed);
    if (this.endOf(slot) === this.firstOf(slot)) this.store.remove(slot);
  }

  #stack(slot: number, rule: StatusRule, ticks: number, strength: number, source: Entity): void {
    const { fields } = this.store;
    const entries = Array.from({ length: this.endOf(slot) - this.firstOf(slot) }, (_, i) => this.firstOf(slot) + i);
    entries.sort((a, b) => fields.ticks[a]! - fields.ticks[b]! || a - b);
    const same = entries.filter((at) => fields.id[at] === rule.id);
    let at = same[0];
    if (rule.stacking === 'strongest') {
      if (same.some((old) => fields.strength[old]! >= strength && fields.ticks[old]! >= ticks)) return;
      at = same.find((old) => fields.strength[old]! <= strength && fields.ticks[old]! <= ticks);
    } else if (rule.stacking === 'add' && same.length < rule.maxStacks!) at = undefined;
    const extended = rule.stacking === 'extend' && at !== undefined;
    if (at === undefined) {
      if (entries.length === MOST_STATUSES) this.drop(slot, same[0] ?? entries[0]!);
      at = this.endOf(slot);
      fields.count[this.store.rowOf(slot)]!++;
    }
    fields.id[at] = rule.id;
    fields.ticks[at] = extended ? Math.min(MOST_TICKS, fields.ticks[at]! + ticks) : ticks;
    fields.strength[at] = extended ? Math.max(fields.strength[at]!, strength) : strength;
    fields.source[at] = source;
  }

  #takeSides(slot: number, charmed: boolean): void {
    const { teams } = this.#sim;
    const { formerTeam, charmTeam } = this.store.fields;
    const row = this.store.rowOf(slot);
    if (!charmed && formerTeam[row] === NOT_CHARMED) return;
    const before = this.#sim.teamOf(slot);
    if (formerTeam[row] === NOT_CHARMED) formerTeam[row] = teams.has(slot) ? FIRST_TEAM + before : NO_TEAM;
    if (!charmed && formerTeam[row] === NO_TEAM) teams.remove(slot);
    else teams.fields.id[teams.add(slot)] = charmed ? charmTeam[row]! : formerTeam[row]! - FIRST_TEAM;
    if (!charmed) formerTeam[row] = charmTeam[row] = 0;
    if (this.#sim.teamOf(slot) === before) return;
    this.#services.attacker?.cancel(slot);
    this.#services.stimuli?.forgetAll(slot);
  }
}
