import type { Simulation } from '../../core/bodies/index.ts';
import { RESTRAINT, Restraint, TargetSelector, Transform } from '../../core/bodies/index.ts';
import type { Query } from '../../core/ecs/index.ts';
import { IntList, slotOf } from '../../core/ecs/index.ts';
import type { Vector } from '../../core/math/index.ts';
import { F32_MAX, lengthOf } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { ticksOf } from '../push/index.ts';
import { Statuses } from './components.ts';
import type { StatusRule } from './rules.ts';
import type { StatusList } from './status-list.ts';

/** Seconds between the pulses in which a status deals its damage. */
const PULSE = 0.25;

/** What statuses do in each tick, besides what the movement stage does for them. */
export class StatusSystems {
  readonly #world: World;
  readonly #sim: Simulation;
  readonly #list: StatusList;
  readonly #afflicted: Query;
  readonly #restrained: Query;
  readonly #players: TargetSelector;
  /** For this tick alone: the stunned, and the two numbers of each one's heading. */
  readonly #held = new IntList();
  #headings = new Float32Array(0);
  readonly #blow = { type: '', overTime: true };

  constructor(world: World, list: StatusList) {
    const { sim } = world;
    this.#world = world;
    this.#sim = sim;
    this.#list = list;
    this.#afflicted = sim.ecs.query([Statuses]);
    this.#restrained = sim.ecs.query([Restraint, Transform]);
    this.#players = new TargetSelector(sim);
  }

  /** Notes the headings of the stunned, since every way of moving turns bodies in a way of its own. */
  noteHeadings(): void {
    const { restraints, transforms } = this.#sim;
    const held = this.#held;
    held.length = 0;
    if (restraints.size === 0) return;
    const count = this.#restrained.refresh();
    if (this.#headings.length < 2 * count) this.#headings = new Float32Array(4 * count);
    for (let i = 0; i < count; i++) {
      const slot = this.#restrained.slots[i]!;
      if (!(restraints.fields.flags[slot]! & RESTRAINT.stunned)) continue;
      this.#headings[2 * held.length] = transforms.fields.headingX[slot]!;
      this.#headings[2 * held.length + 1] = transforms.fields.headingY[slot]!;
      held.push(slot);
    }
  }

  holdHeadings(): void {
    const { headingX, headingY } = this.#sim.transforms.fields;
    for (let i = 0; i < this.#held.length; i++) {
      headingX[this.#held.items[i]!] = this.#headings[2 * i]!;
      headingY[this.#held.items[i]!] = this.#headings[2 * i + 1]!;
    }
  }

  /** Sets the unit way in which a frightened entity runs: from the source of its fear, or else from the nearest player. */
  wayToFlee(slot: number, way: Vector): void {
    const { ecs, transforms } = this.#sim;
    const list = this.#list;
    const { id, source } = list.store.fields;
    const { x, y, headingX, headingY } = transforms.fields;
    let from = -1;
    for (let at = list.firstOf(slot), end = list.endOf(slot); at < end; at++) {
      if (list.rules.get(id[at]!)?.frightens && ecs.isAlive(source[at]!)) from = slotOf(source[at]!);
    }
    if (from < 0 || !transforms.has(from)) from = this.#players.nearest(slot);
    const distance = from < 0 ? 0 : lengthOf(x[slot]! - x[from]!, y[slot]! - y[from]!);
    way.x = distance > 0 ? (x[slot]! - x[from]!) / distance : headingX[slot]!;
    way.y = distance > 0 ? (y[slot]! - y[from]!) / distance : headingY[slot]!;
  }

  /** Deals damage over time, and ends the statuses whose time is up. */
  age(): void {
    const list = this.#list;
    if (list.store.size === 0) return;
    const { id, ticks } = list.store.fields;
    for (let i = 0, count = this.#afflicted.refresh(); i < count; i++) {
      const slot = this.#afflicted.slots[i]!;
      const first = list.firstOf(slot);
      const end = list.endOf(slot);
      for (let at = first; at < end; at++) this.#run(slot, at);
      for (let at = end - 1; at >= first; at--) {
        // A save may hold a status that this build of the game doesn't define.
        if (ticks[at]! <= 0 || !list.rules.has(id[at]!)) list.drop(slot, at);
      }
      if (list.endOf(slot) < end || end === first) list.settle(slot);
    }
  }

  #run(slot: number, at: number): void {
    const sim = this.#sim;
    const list = this.#list;
    const { id, ticks, age, strength, owed, source } = list.store.fields;
    const rule = list.rules.get(id[at]!);
    ticks[at]!--;
    age[at] = (age[at]! + 1) % ticksOf(sim, PULSE);
    if (!rule || (rule.damage === undefined && !rule.tick)) return;
    const counts = list.find(slot, rule.id) === at;
    if (counts && rule.tick) this.#callTick(slot, rule);
    if (rule.damage === undefined) return;
    if (counts || rule.stacking === 'add') owed[at] = Math.min(F32_MAX, owed[at]! + strength[at]! / sim.tickRate);
    if (owed[at] === 0 || (age[at] !== 0 && ticks[at]! > 0)) return;
    this.#blow.type = rule.damage;
    sim.hurt(slot, Math.fround(owed[at]!), source[at]!, this.#blow);
    owed[at] = 0;
  }

  #callTick(slot: number, rule: StatusRule): void {
    const { ecs } = this.#sim;
    try {
      rule.tick!(this.#world, ecs.handleAt(slot), this.#list.strengthOf(slot, rule));
    } catch (error) {
      ecs.report(error);
    }
  }
}
