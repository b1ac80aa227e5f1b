import { NOT_NEGATIVE, type Simulation, TargetSelector, Transform } from '../../core/bodies/index.ts';
import {
  type ComponentData,
  defineComponent,
  type Entity,
  EVENT,
  EVENT_SIZE,
  type Query,
  type Store,
  slotOf,
} from '../../core/ecs/index.ts';
import { F32_MAX, FoecraftError, lengthOf, type Point } from '../../core/math/index.ts';
import { raycast, setTarget, type World } from '../../core/world/index.ts';
import type { Directing } from './director.ts';
import { groupAt, type Plan, type PlannedGroup, parseJson, readPlan, sizeOf, waveAt } from './plan.ts';
import { REFUSALS, SpawnSpots } from './spots.ts';

/** A spawner's settings, for `world.set`. */
export const Spawner = defineComponent(
  'foecraft:Spawner',
  { paused: 'bool', budget: 'f32' },
  { module: 'spawner', pooled: true, defaults: { budget: F32_MAX }, ranges: { budget: NOT_NEGATIVE } },
);

/** What a spawner is doing: waiting for its trigger, counting down to a wave, and so on. Saves hold the index. */
export const STAGES = ['dormant', 'countdown', 'spawning', 'fighting', 'finished'] as const;
const [DORMANT, COUNTDOWN, SPAWNING, FIGHTING, FINISHED] = [0, 1, 2, 3, 4];

/** Why it last put a spawn off, if it did. Saves hold the index. */
export const HOLDS = ['', 'director', 'budget', 'world full', ...REFUSALS] as const;
type Hold = (typeof HOLDS)[number];

/** A spawner's working state. `done` counts waves and `made` the enemies of this one. `wait` and `age` are ticks. */
export const SpawnerState = defineComponent(
  'foecraft:SpawnerState',
  { plan: 'text', stage: 'u8', hold: 'u8', done: 'u32', made: 'u32', wait: 'u32', age: 'u32' },
  { module: 'spawner', pooled: true, ranges: { stage: [DORMANT, FINISHED], hold: [0, HOLDS.length - 1] } },
);

/** Marks an enemy that a spawner made, or that one of those brought about. */
export const Spawned = defineComponent(
  'foecraft:Spawned',
  { spawner: 'entity', cost: 'f32' },
  { module: 'spawner', ranges: { cost: NOT_NEGATIVE } },
);

/** Seconds between tries while a spawn is put off, and between looks for a player that would trigger it. */
const RETRY_TIME = 0.1;

/** Runs one world's spawners. */
export class Spawners {
  readonly states: Store<typeof SpawnerState.schema>;
  readonly settings: Store<typeof Spawner.schema>;
  readonly query: Query;
  /** After `count`: how many of that spawner's enemies live and what they cost, and the cost of all directed ones. */
  alive = 0;
  cost = 0;
  #directedCost = 0;
  readonly #world: World;
  readonly #sim: Simulation;
  readonly #directing: Directing;
  readonly #spots: SpawnSpots;
  readonly #targets: TargetSelector;
  readonly #spawned: Store<typeof Spawned.schema>;
  readonly #members: Query;
  /** A cache of the stored plans, parsed. */
  readonly #plans = new Map<Entity, Plan>();
  /** The cost of what directed spawners have spawned in this tick. */
  #arriving = 0;

  constructor(world: World, directing: Directing) {
    const { ecs } = world.sim;
    this.#world = world;
    this.#sim = world.sim;
    this.#directing = directing;
    this.#spots = new SpawnSpots(world);
    this.#targets = new TargetSelector(world.sim);
    this.states = ecs.store(SpawnerState);
    this.settings = ecs.store(Spawner);
    this.#spawned = ecs.store(Spawned);
    this.query = ecs.query([Spawner, SpawnerState, Transform]);
    this.#members = ecs.query([Spawned]);
    ecs.onRestore.push(() => this.#plans.clear());
    ecs.onRemove.push((slot) => this.states.has(slot) && this.#plans.delete(ecs.handleAt(slot)));
  }

  planOf(slot: number): Plan {
    const { ecs } = this.#sim;
    const entity = ecs.handleAt(slot);
    if (!this.#plans.has(entity)) {
      const text = ecs.heap.textAt(this.states.fields.plan[this.states.rowOf(slot)]!);
      this.#plans.set(entity, readPlan(parseJson('Its saved plan', text)));
    }
    return this.#plans.get(entity)!;
  }

  /** Sets `alive` and `cost`. */
  count(slot: number): void {
    const sim = this.#sim;
    const { spawner, cost } = this.#spawned.fields;
    const own = sim.ecs.handleAt(slot);
    this.alive = this.cost = this.#directedCost = 0;
    for (let i = 0, total = this.#members.refresh(); i < total; i++) {
      const member = this.#members.slots[i]!;
      if (sim.isSpent(member)) continue;
      if (sim.ecs.isAlive(spawner[member]!) && this.#isDirected(slotOf(spawner[member]!)))
        this.#directedCost += cost[member]!;
      if (spawner[member] !== own) continue;
      this.alive++;
      this.cost += cost[member]!;
    }
  }

  run(): void {
    const count = this.query.refresh();
    if (count === 0) return;
    this.#spots.taken.length = this.#arriving = 0;
    for (let i = 0; i < count; i++) {
      const slot = this.query.slots[i]!;
      const row = this.states.rowOf(slot);
      if (this.states.fields.stage[row] === FINISHED || this.settings.fields.paused[this.settings.rowOf(slot)])
        continue;
      try {
        this.#advance(slot, row);
      } catch (error) {
        // Once is enough. The game may mend the cause and unpause it.
        this.settings.fields.paused[this.settings.rowOf(slot)] = 1;
        const where = `The ${this.#world.lookup.describe(this.#sim.ecs.handleAt(slot))} is paused`;
        this.#sim.ecs.report(error instanceof FoecraftError ? new FoecraftError(`${where}: ${error.message}`) : error);
      }
    }
  }

  /** Counts the minions and offspring of a spawner's enemies as its own, at no cost, so that a wave waits for them. */
  adopt(): void {
    if (this.#spawned.size === 0) return;
    const { events, ecs } = this.#sim;
    for (let i = events.tickStart; i < events.count; i++) {
      const dropped = events.types[i] === 'dropped';
      if (!dropped && events.types[i] !== 'summoned') continue;
      const parent = events.numbers[i * EVENT_SIZE + EVENT.source]!;
      const child = events.numbers[i * EVENT_SIZE + (dropped ? EVENT.other : EVENT.target)]!;
      if (!ecs.isAlive(parent) || !ecs.isAlive(child) || !this.#spawned.has(slotOf(parent))) continue;
      this.#adopt(child, this.#spawned.fields.spawner[slotOf(parent)]!);
    }
  }

  /** Its components arrive at the end of the tick. Loot and corpses have no Health, and hold up no wave. */
  #adopt(child: Entity, spawner: Entity): void {
    const { ecs, healths } = this.#sim;
    const slot = slotOf(child);
    ecs.later(() => healths.has(slot) && this.#spawned.table.write(this.#spawned.add(slot), { spawner }));
  }

  #isDirected(slot: number): boolean {
    return this.states.has(slot) && this.planOf(slot).directed;
  }

  #advance(slot: number, row: number): void {
    const { tickRate } = this.#sim;
    const { stage, hold, done, made, wait, age } = this.states.fields;
    const plan = this.planOf(slot);
    const held = plan.directed && this.#directing.holdsBack;
    if (held && stage[row] !== FIGHTING && stage[row] !== DORMANT) {
      hold[row] = HOLDS.indexOf('director');
      return;
    }
    if (HOLDS[hold[row]!] === 'director') hold[row] = 0;
    const late = stage[row]! >= SPAWNING && ++age[row]! >= waveAt(plan, done[row]!).timeLimit * tickRate;
    if (late) this.#endWave(slot, row, plan);
    else if (wait[row]! > 1) wait[row]!--;
    else if (stage[row] === DORMANT) this.#awaitTrigger(slot, row, plan);
    else if (stage[row] === COUNTDOWN) {
      stage[row] = SPAWNING;
      wait[row] = 0;
      this.#announce('wave', slot, row, plan);
    } else if (made[row]! < sizeOf(plan, done[row]!)) this.#trySpawn(slot, row, plan);
    else {
      stage[row] = FIGHTING;
      this.#waitFor(row, RETRY_TIME);
      this.count(slot);
      if (this.alive <= waveAt(plan, done[row]!).survivors) this.#endWave(slot, row, plan);
    }
  }

  #waitFor(row: number, seconds: number): void {
    this.states.fields.wait[row] = Math.round(seconds * this.#sim.tickRate);
  }

  #announce(type: 'wave' | 'cleared', slot: number, row: number, plan: Plan): void {
    const done = this.states.fields.done[row]!;
    const event = this.#sim.emit(type, slot, -1, waveAt(plan, done).name);
    this.#sim.events.numbers[event + EVENT.value] = done + 1;
  }

  #awaitTrigger(slot: number, row: number, plan: Plan): void {
    const world = this.#world;
    const { stage, age } = this.states.fields;
    // A wrong kind or option in a late wave is better known at the start.
    if (age[row] === 0) for (const { enemies } of plan.waves) for (const group of enemies) this.#partsOf(group);
    age[row] = 1;
    const { trigger } = plan;
    const home = world.transform(world.entityAt(slot)).getPosition();
    const triggers = (player: Point): boolean =>
      lengthOf(player.x - home.x, player.y - home.y) <= trigger! &&
      !raycast(world, home, player, { ignore: world.entityAt(slot) });
    const starts = trigger === undefined || this.#spots.players().some(triggers);
    if (starts) [stage[row], age[row]] = [COUNTDOWN, 0];
    this.#waitFor(row, starts ? waveAt(plan, 0).delay : RETRY_TIME);
  }

  #endWave(slot: number, row: number, plan: Plan): void {
    const { stage, hold, done, made, age } = this.states.fields;
    this.#announce('cleared', slot, row, plan);
    hold[row] = made[row] = age[row] = 0;
    const last = ++done[row]! >= plan.waves.length && !plan.repeat;
    stage[row] = last ? FINISHED : COUNTDOWN;
    this.#waitFor(row, last ? 0 : waveAt(plan, done[row]!).delay);
    if (last) this.#sim.emit('finished', slot);
  }

  /** The components of a group's enemies. It throws if they can't be spawned. */
  #partsOf({ kind, options }: PlannedGroup): ComponentData[] {
    const { lookup, spawnOptions } = this.#world;
    return spawnOptions.build(lookup.kind(kind), { ...options, x: 0, y: 0 });
  }

  /** One spawn at most, and the interval starts only then: so a long wait is never made up for in a burst. */
  #trySpawn(slot: number, row: number, plan: Plan): void {
    const { done, made } = this.states.fields;
    const group = groupAt(plan, done[row]!, made[row]!);
    const spot = this.#whyNot(slot, plan, group) || this.#spots.take(slot, plan, this.#partsOf(group));
    // Finding a path may have grown the arena.
    const { fields } = this.states;
    fields.hold[row] = typeof spot === 'string' ? HOLDS.indexOf(spot) : 0;
    if (typeof spot === 'string') this.#waitFor(row, RETRY_TIME);
    else {
      this.#spawn(slot, plan, group, spot);
      const more = ++fields.made[row]! < sizeOf(plan, fields.done[row]!);
      this.#waitFor(row, more ? waveAt(plan, fields.done[row]!).interval : 0);
    }
  }

  /** An enemy that costs more than a whole budget comes alone, or its wave could never end. */
  #whyNot(slot: number, plan: Plan, { cost }: PlannedGroup): Hold {
    const { ecs } = this.#sim;
    if (ecs.alive.size >= ecs.capacity) return 'world full';
    const own = this.settings.fields.budget[this.settings.rowOf(slot)]!;
    const shared = plan.directed ? this.#directing.budget : F32_MAX;
    if (own === F32_MAX && shared === F32_MAX) return '';
    this.count(slot);
    const exceeds = (spent: number, budget: number): boolean =>
      Math.fround(spent + cost) > budget && (spent > 0 || budget === 0);
    return exceeds(this.cost, own) || exceeds(this.#directedCost + this.#arriving, shared) ? 'budget' : '';
  }

  #spawn(slot: number, plan: Plan, { kind, cost, options }: PlannedGroup, spot: Point): void {
    const world = this.#world;
    const spawner = world.entityAt(slot);
    const enemy = world.spawn(kind, { ...options, ...spot });
    world.addComponent(enemy, Spawned({ spawner, cost }));
    world.emit('spawned', { source: spawner, target: enemy, ...spot, detail: kind });
    if (plan.directed) this.#arriving += cost;
    const target = plan.target === '' ? 0 : world.findEntity(plan.target);
    if (target !== 0) setTarget(world, enemy, target);
    else if (plan.alert) this.#sim.ecs.later(() => this.#alert(slotOf(enemy)));
  }

  #alert(slot: number): void {
    const player = this.#targets.nearest(slot);
    if (player < 0) return;
    const { x, y } = this.#sim.transforms.table.read(player);
    this.#world.services.stimuli?.report(slot, 'shout', { entity: this.#sim.ecs.handleAt(player), x, y, awareness: 1 });
  }
}
