import { Footsteps, type Simulation, Transform, Velocity } from '../../core/bodies/index.ts';
import { EVENT, IntList, type Query, type Store, slotOf, type Table } from '../../core/ecs/index.ts';
import { Blocks, Flood, NeighbourGrid } from '../../core/space/index.ts';
import { type Memories, SHOUT, SOUND } from '../memory/index.ts';

/** `tick` is when it sounded, or 0 while it waits to. */
const NOISES = { x: 'f32', y: 'f32', radius: 'f32', source: 'entity', shout: 'bool', tick: 'f64' } as const;

/** Seconds for which a noise stays listed, for drawing. */
const RECENT = 0.5;

/** For up to this many noises in a tick, going through all listeners is quicker than sorting them into a grid. */
const FEW_NOISES = 16;

/** Carries noises and shouts to those with Memory. */
export class Hearing {
  /** Those of the last half second and those still to sound, the oldest first. */
  readonly noises: Table<typeof NOISES>;
  readonly #sim: Simulation;
  readonly #memories: Memories;
  readonly #footsteps: Store<typeof Footsteps.schema>;
  readonly #walkers: Query;
  readonly #grid: NeighbourGrid;
  /** Those whom a noise may reach. */
  readonly #listeners = new IntList();
  readonly #flood: Flood;
  /** The best hearing of any listener. */
  #keenest = 0;

  constructor(sim: Simulation, memories: Memories) {
    this.#sim = sim;
    this.#memories = memories;
    this.noises = sim.ecs.table('Noises', NOISES);
    this.#footsteps = sim.ecs.store(Footsteps);
    this.#walkers = sim.ecs.query([Footsteps, Transform, Velocity]);
    this.#grid = new NeighbourGrid(sim.ecs.arena);
    this.#flood = new Flood(sim.level, Blocks.Sound);
  }

  run(): void {
    const { noises } = this;
    const { tick, tickRate, transforms } = this.#sim;
    const { agents } = this.#memories;
    let old = 0;
    while (old < noises.count && noises.fields.tick[old]! > 0 && tick - noises.fields.tick[old]! > RECENT * tickRate)
      old++;
    if (old > 0) {
      noises.copyWithin(0, old, noises.count);
      noises.resize(noises.count - old);
    }
    this.#listSteps();
    this.#listShouts();
    let first = noises.count;
    while (first > 0 && noises.fields.tick[first - 1] === 0) noises.fields.tick[--first] = tick;
    if (first === noises.count || agents.refresh() === 0) return;
    const many = noises.count - first > FEW_NOISES;
    if (many) this.#grid.build(agents.slots, agents.refresh(), transforms.fields, 8 * this.#sim.level.tileWidth);
    for (let noise = first; noise < noises.count; noise++) this.#sound(noise, many);
  }

  /** Lists a noise where an entity stands, and returns its row. It may grow the arena. */
  #add(slot: number): number {
    const noise = this.noises.add();
    const { x, y, source } = this.noises.fields;
    x[noise] = this.#sim.transforms.fields.x[slot]!;
    y[noise] = this.#sim.transforms.fields.y[slot]!;
    source[noise] = this.#sim.ecs.handleAt(slot);
    return noise;
  }

  #listSteps(): void {
    const { tick, tickRate, velocities } = this.#sim;
    const { fields } = this.#footsteps;
    for (let i = 0, count = this.#walkers.refresh(); i < count; i++) {
      const slot = this.#walkers.slots[i]!;
      const row = this.#footsteps.rowOf(slot);
      const still = velocities.fields.x[slot] === 0 && velocities.fields.y[slot] === 0;
      if (still || fields.radius[row] === 0 || tick < fields.nextTick[row]!) continue;
      fields.nextTick[row] = tick + Math.round(fields.interval[row]! * tickRate);
      const noise = this.#add(slot);
      this.noises.fields.radius[noise] = fields.radius[row]!;
    }
  }

  #listShouts(): void {
    const { agents, store, fields } = this.#memories;
    // Rows are quicker to go through than slots, and most ticks have no shout.
    let shouts = 0;
    let keenest = 0;
    const { shout, hearing } = fields;
    for (let row = 0, { size } = store; row < size; row++) {
      if (shout[row] !== 0) shouts++;
      if (hearing[row]! > keenest) keenest = hearing[row]!;
    }
    this.#keenest = keenest;
    if (shouts === 0) return;
    const count = agents.refresh();
    const { slots } = agents;
    const { rows } = store;
    const shouters = this.#listeners;
    shouters.length = 0;
    for (let i = 0; shouters.length < shouts && i < count; i++)
      if (shout[rows[slots[i]!]!] !== 0) shouters.push(slots[i]!);
    for (let i = 0; i < shouters.length; i++) {
      const row = store.rowOf(shouters.items[i]!);
      const noise = this.#add(shouters.items[i]!);
      this.noises.fields.radius[noise] = fields.shout[row]!;
      this.noises.fields.shout[noise] = 1;
      fields.shout[row] = 0;
    }
  }

  #sound(noise: number, gridded: boolean): void {
    const sim = this.#sim;
    const memories = this.#memories;
    const listeners = this.#listeners;
    const flood = this.#flood;
    const { x, y, radius, source, shout } = this.noises.fields;
    const maker = sim.ecs.isAlive(source[noise]!) ? slotOf(source[noise]!) : -1;
    const told = shout[noise] && maker >= 0 ? memories.chosen(maker) : -1;
    if (shout[noise] && told < 0) return;
    flood.x = x[noise]!;
    flood.y = y[noise]!;
    flood.limit = radius[noise]! * this.#keenest;
    flood.ray.ignoreA = source[noise]!;
    flood.begin();
    this.#listListeners(gridded);
    const place = sim.transforms.fields;
    for (let i = 0; i < listeners.length; i++) {
      const slot = listeners.items[i]!;
      // Foes heed a noise, and allies a shout.
      if (slot === maker || (maker >= 0 && sim.isHostile(slot, maker) === told >= 0)) continue;
      if (told >= 0 && !this.#isNews(slot, told)) continue;
      const carries = radius[noise]! * memories.fields.hearing[memories.store.rowOf(slot)]!;
      flood.toX = place.x[slot]!;
      flood.toY = place.y[slot]!;
      flood.ray.ignoreB = sim.ecs.handleAt(slot);
      if (carries === 0 || !flood.measure() || flood.distance > carries) continue;
      if (told < 0) this.#hear(slot, maker);
      else if (!this.#tell(slot, told)) continue;
      const event = sim.emit('heard', slot, maker, told < 0 ? 'noise' : 'shout');
      sim.events.numbers[event + EVENT.x] = flood.x;
      sim.events.numbers[event + EVENT.y] = flood.y;
      sim.events.numbers[event + EVENT.value] = flood.distance;
    }
  }

  /** Lists those in the square that holds the flood. */
  #listListeners(gridded: boolean): void {
    const { x: fromX, y: fromY, limit } = this.#flood;
    const listeners = this.#listeners;
    listeners.length = 0;
    if (gridded) {
      const { box } = this.#grid;
      box[0] = fromX - limit;
      box[1] = fromY - limit;
      box[2] = fromX + limit;
      box[3] = fromY + limit;
      this.#grid.collect(listeners);
      return;
    }
    const { agents } = this.#memories;
    const count = agents.refresh();
    const { slots } = agents;
    const { x, y } = this.#sim.transforms.fields;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      if (Math.abs(x[slot]! - fromX) <= limit && Math.abs(y[slot]! - fromY) <= limit) listeners.push(slot);
    }
  }

  #hear(slot: number, maker: number): void {
    const memories = this.#memories;
    const { awareness, noiseAwareness } = memories.fields;
    memories.noteX = this.#flood.x;
    memories.noteY = this.#flood.y;
    const at = memories.note(slot, maker, SOUND);
    if (at < 0) return;
    awareness[at] = Math.max(awareness[at]!, noiseAwareness[memories.store.rowOf(slot)]!);
    if (awareness[at] === 1) memories.alarm(at);
  }

  /** Whether a record would tell an agent of a foe that it doesn't know, knows less lately, or is less alert to. */
  #isNews(slot: number, told: number): boolean {
    const memories = this.#memories;
    const { entity, seen, ticksAgo, alert } = memories.fields;
    const other = entity[told] === 0 ? -1 : slotOf(entity[told]!);
    if (other >= 0 && !this.#sim.isHostile(slot, other)) return false;
    const at = memories.find(memories.store.rowOf(slot), other);
    return at < 0 || (ticksAgo[at]! > ticksAgo[told]! && !seen[at]) || alert[at]! < alert[told]!;
  }

  /** Passes news on with its age, so that allies cannot keep old news alive. Tells whether it was kept. */
  #tell(slot: number, told: number): boolean {
    const memories = this.#memories;
    const { entity, x, y, vx, vy, seen, ticksAgo, awareness, alert } = memories.fields;
    const other = entity[told] === 0 ? -1 : slotOf(entity[told]!);
    let at = memories.find(memories.store.rowOf(slot), other);
    if (at < 0 || (ticksAgo[at]! > ticksAgo[told]! && !seen[at])) {
      memories.noteX = x[told]!;
      memories.noteY = y[told]!;
      at = memories.note(slot, other, SHOUT);
      if (at < 0) return false;
      vx[at] = vx[told]!;
      vy[at] = vy[told]!;
      ticksAgo[at] = ticksAgo[told]!;
    }
    awareness[at] = Math.max(awareness[at]!, awareness[told]!);
    alert[at]! |= alert[told]!;
    return true;
  }
}
