import type { Status } from '../../core/bodies/index.ts';
import { type Simulation, Transform } from '../../core/bodies/index.ts';
import {
  defineComponent,
  type Entity,
  EVENT,
  EVENT_SIZE,
  type Query,
  type Store,
  slotOf,
} from '../../core/ecs/index.ts';
import { brainCodec } from './codec.ts';
import { eventKey } from './node.ts';
import { MAIL, type Program, RECENT } from './program.ts';
import { type Actor, Runner } from './runner.ts';

/** An agent's row of numbers, laid out by the program of its kind. */
export const Brain = defineComponent('Brain', { row: 'list' }, { module: 'brain' });

/** What the runtime needs of an agent: one object a world, which it points at each entity in turn. */
export interface Thinker extends Actor {
  readonly target: Entity;
}

/** A world's brains: it runs them, brings them events, and ends their actions when their entities go. */
export class Brains<A extends Thinker> {
  readonly sim: Simulation;
  readonly store: Store<typeof Brain.schema>;
  readonly runner: Runner<A>;
  readonly agent: A;
  /** By the id of their kind. */
  readonly #programs = new Map<number, Program<A>>();
  readonly #thinkers: Query;
  readonly #doomed: Query;
  /** The types of event that any brain listens for, each with its keys as source and as target. */
  readonly #listened = new Map<string, readonly string[]>();
  /** The first of this tick's events that has not been delivered. */
  #undelivered = 0;
  /** The kinds last asked for and their programs, by the low bits of their id. Kinds take turns, and a Map is slow. */
  readonly #recentKinds = new Int32Array(RECENT);
  readonly #recentPrograms = new Array<Program<A> | undefined>(RECENT).fill(undefined);

  constructor(sim: Simulation, agent: A) {
    const { ecs } = sim;
    this.sim = sim;
    this.agent = agent;
    this.runner = new Runner(agent, sim.tickRate, (error) => ecs.report(error));
    this.store = ecs.store(Brain);
    this.runner.throttled = sim.detail !== undefined;
    sim.detail?.stores.push(this.store);
    this.#thinkers = ecs.query([Brain, Transform]);
    this.#doomed = ecs.query([Brain, ecs.doomed.type]);
    sim.codecs.set(Brain, brainCodec(this, Brain));
    ecs.onRemove.push((slot) => {
      if (ecs.deferring || !this.store.has(slot)) return;
      // Between ticks too, what `exit` spawns or removes must wait until it has returned.
      ecs.deferring = true;
      ecs.doomed.add(slot);
      try {
        this.#endDoomed();
      } finally {
        ecs.commit();
      }
    });
  }

  clearPrograms(): void {
    this.#programs.clear();
    this.#listened.clear();
    this.#recentKinds.fill(0);
    this.#recentPrograms.fill(undefined);
  }

  /** Gives the kind with this id its brain. */
  addProgram(kind: number, program: Program<A>): void {
    this.#programs.set(kind, program);
    this.sim.signatures.push(program.signature);
    for (const key of program.events) {
      const type = key.slice(eventKey('', 'source').length);
      this.#listened.set(type, [eventKey(type, 'source'), eventKey(type, 'target')]);
    }
  }

  status(slot: number): Status | undefined {
    return this.visit(slot, () => ({ state: this.runner.stateName, target: this.agent.target }));
  }

  programOf(slot: number): Program<A> | undefined {
    const kind = this.sim.identities.fields.kind[slot]!;
    const place = kind & (RECENT - 1);
    if (this.#recentKinds[place] !== kind) {
      this.#recentKinds[place] = kind;
      this.#recentPrograms[place] = this.#programs.get(kind);
    }
    return this.#recentPrograms[place];
  }

  /** Calls `work` with the runner and the agent turned to an entity, if it has a brain. Safe inside another's action. */
  visit<T>(slot: number, work: () => T): T | undefined {
    const { runner, agent } = this;
    const { program, numbers, marks, at } = runner;
    const before = agent.slot;
    this.#refresh();
    try {
      return this.store.has(slot) && this.#select(slot) ? work() : undefined;
    } finally {
      if (program) runner.select(program, numbers - program.statusWords, marks);
      runner.at = at;
      agent.slot = before;
    }
  }

  think(): void {
    const count = this.#thinkers.refresh();
    const { sim, runner, agent } = this;
    this.#undelivered = sim.events.tickStart;
    if (count === 0) return;
    this.#refresh();
    this.#deliver();
    const { slots } = this.#thinkers;
    if (runner.hints.length < sim.ecs.capacity) runner.hints = new Uint16Array(sim.ecs.capacity);
    const { detail } = sim;
    const restrained = sim.restraints.size > 0;
    const { row } = this.store.fields;
    const { pointer } = sim.ecs.heap.region;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      if (detail !== undefined) {
        runner.elapsed = detail.elapsed[slot] || detail.rouse(slot);
        if (runner.elapsed === 0) continue;
      }
      const program = this.programOf(slot);
      if (program === undefined || (restrained && sim.isStunned(slot))) continue;
      runner.select(program, row[slot]!, pointer + 4 * row[slot]!);
      agent.slot = slot;
      if (!runner.think()) continue;
      const at = sim.emit('state', slot, -1, runner.stateName);
      sim.events.numbers[at + EVENT.target] = agent.target;
    }
  }

  /** Leaves the last work of a tick for its commit, which comes after every system. */
  finish(): void {
    if (this.store.size > 0) this.sim.ecs.later(this.#conclude);
  }

  readonly #conclude = (): void => {
    this.#endDoomed();
    this.#deliver();
  };

  #refresh(): void {
    const { runner } = this;
    const { heap, arena } = this.sim.ecs;
    runner.ints = heap.ints;
    runner.floats = heap.floats;
    runner.bytes = arena.bytes;
    runner.tick = this.sim.tick | 0;
  }

  #select(slot: number): boolean {
    const program = this.programOf(slot);
    if (!program) return false;
    const block = this.store.fields.row[slot]!;
    this.runner.select(program, block, this.sim.ecs.heap.region.pointer + 4 * block);
    this.agent.slot = slot;
    return true;
  }

  #endDoomed(): void {
    this.#refresh();
    // An `exit` may doom others.
    for (let ended = 0, count = this.#doomed.refresh(); ended < count; count = this.#doomed.refresh()) {
      for (ended = 0; ended < count; ended++) {
        if (this.#select(this.#doomed.slots[ended]!)) this.runner.abort(this.runner.program.steps[0]!, 'removed');
      }
    }
  }

  /** Events are not state, so those that a brain listens for are noted in its row until it next thinks. */
  #deliver(): void {
    const { events, ecs } = this.sim;
    const { runner } = this;
    for (let i = this.#undelivered; i < events.count && this.#listened.size > 0; i++) {
      const keys = this.#listened.get(events.types[i]!);
      for (let role = 0; keys && role < 2; role++) {
        const entity = events.numbers[i * EVENT_SIZE + EVENT.source + role]!;
        if (!ecs.isAlive(entity) || !this.store.has(slotOf(entity)) || !this.#select(slotOf(entity))) continue;
        const bit = runner.program.events.indexOf(keys[role]!);
        if (bit < 0) continue;
        runner.ints[runner.numbers + MAIL]! |= 1 << bit;
        this.sim.detail?.wake(slotOf(entity), 0);
      }
    }
    this.#undelivered = events.count;
  }
}
