import {
  type Blow,
  Controls,
  type LevelOfDetailOptions,
  type PlayerInput,
  Simulation,
  type Status,
} from '../bodies/index.ts';
import {
  type ComponentType,
  checkValue,
  type Entity,
  type EventType,
  Hasher,
  Snapshots,
  type WorldEvent,
} from '../ecs/index.ts';
import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkKeys,
  checkNumber,
  FoecraftError,
  hashText,
  missingModule,
  mix,
  type Point,
  show,
} from '../math/index.ts';
import { Blocks, checkCost, checkLevel, Level, type TileOptions } from '../space/index.ts';
import { coreModule } from './core-module.ts';
import { Entities } from './entities.ts';
import type { Preset } from './installation.ts';
import { Installation } from './installation.ts';
import type { Interceptor } from './interceptor.ts';
import type { Kind } from './kind.ts';
import { checkKind } from './kind.ts';
import type { Module } from './module.ts';
import { checkModules } from './module.ts';
import { Schedule } from './schedule.ts';
import { refuseMissing } from './services/services.ts';
import type { SightVerdict, Vision } from './services/vision.ts';
import type { System } from './system.ts';

export interface WorldOptions {
  /** The most entities alive at once, up to 2,097,152. `world.reserve` raises it. Default 4,096. */
  capacity?: number;
  /** Ticks a second, from 1 to 1,000. Default 60. */
  tickRate?: number;
  /** A 32-bit whole number that decides every random draw. Default 0. */
  seed?: number;
  /** Default: open space. */
  level?: Level;
  /** World units a second, each second, downward. It pulls only bodies with `legs`. Default: the level's, or none. */
  gravity?: number;
  /** Updates enemies that are far from every player less often. Default: all in every tick. */
  levelOfDetail?: LevelOfDetailOptions;
  /** Both give the same bytes. Default 'simd', which falls back to 'scalar' where it cannot run. */
  kernels?: 'simd' | 'scalar';
  /** The most time that one `update` makes up for, in seconds. The rest is dropped. Default 0.25. */
  maxCatchUp?: number;
  /** The game's own definitions. With the built-in ones they fix the layout of snapshots. */
  components?: readonly ComponentType[];
  enemies?: readonly Kind[];
  systems?: readonly System[];
  /** More features, besides those that `enemies` and the level bring. Their order never matters. */
  modules?: readonly Module[];
}

/** Frames that add up to a whole tick must run it, however their sum was rounded. */
const ROUNDING_MARGIN = 1e-9;

/** Returns `gravity` if a world may have it. */
export function checkGravity(gravity: unknown): number {
  return checkNumber('"gravity"', gravity, gravity === 0 ? 0 : 1, 1e6);
}

function simulationFor(options: WorldOptions): Simulation {
  checkKeys('The options of createWorld', options, [
    'capacity',
    'tickRate',
    'seed',
    'level',
    'gravity',
    'levelOfDetail',
    'kernels',
    'maxCatchUp',
    'components',
    'enemies',
    'systems',
    'modules',
  ]);
  for (const key of ['components', 'enemies', 'systems'] as const) {
    if (!Array.isArray(options[key] ?? []))
      throw new FoecraftError(`"${key}" must be a list, but is ${show(options[key])}.`);
  }
  return new Simulation({
    capacity: options.capacity ?? 4096,
    tickRate: checkNumber('"tickRate"', options.tickRate ?? 60, 1, 1000),
    seed: checkInteger('"seed"', options.seed ?? 0, -0x80000000, 0xffffffff) | 0,
    level: checkLevel('"level"', options.level ?? new Level(null)).frozen(),
    gravity: checkGravity(options.gravity ?? options.level?.gravity ?? 0),
    levelOfDetail: options.levelOfDetail,
    simd: checkChoice('"kernels"', options.kernels ?? 'simd', ['simd', 'scalar']) === 'simd',
  });
}

/** A simulation: entities, a level and a clock. Make one with `createWorld`. */
export class World extends Entities {
  /** @internal */
  readonly schedule: Schedule;
  /** @internal */
  readonly installation: Installation = new Installation(this);
  /** @internal What decides over its ticks while a timeline watches it. */
  interceptor: Interceptor | undefined;
  readonly #snapshots: Snapshots;
  readonly #hasher: Hasher;
  #layout = 0;
  readonly #mostTicks: number;
  readonly #restoreListeners = new Set<() => void>();

  /** @internal */
  constructor(options: WorldOptions, preset: Preset) {
    super(simulationFor(options));
    const { sim, installation } = this;
    const { components = [], enemies = [], systems = [], maxCatchUp = 0.25 } = options;
    this.#mostTicks = Math.max(1, Math.ceil(checkNumber('"maxCatchUp"', maxCatchUp, 0) * sim.tickRate));
    for (const kind of enemies) {
      checkKind('"enemies"', kind);
      if (enemies.some((other) => other !== kind && other?.name === kind.name)) {
        throw new FoecraftError(`Two of "enemies" are named ${show(kind.name)}. Rename one.`);
      }
    }
    const sources = [...enemies, sim.level.shared] as { requires?: readonly Module[] }[];
    installation.install([coreModule]);
    installation.install([
      ...preset.modules,
      ...checkModules('"modules"', options.modules),
      ...sources.flatMap(({ requires }) => requires ?? []),
    ]);
    for (const kind of enemies) this.lookup.register(kind);
    installation.finish(preset);
    this.schedule = new Schedule(this, preset.tick, installation.all, systems);
    for (const type of components) sim.ecs.store(type);
    for (const { type, checked } of sim.ecs.stores) {
      if (!checked && type.options.module)
        throw missingModule(`The component ${type.componentName}`, type.options.module);
    }
    this.definitionsChanged();
    this.#snapshots = new Snapshots(sim.ecs);
    this.#hasher = new Hasher(sim.ecs);
    sim.ecs.onRestore.push(() => {
      this.interceptor?.restored();
      for (const listener of this.#restoreListeners) listener();
    });
  }

  /** @internal Call when the kinds are new. Snapshots from before no longer fit if the rows of a brain mean other things. */
  definitionsChanged(): void {
    const { sim } = this;
    const definitions = [sim.tickRate, sim.signatures, this.kinds.map(({ name }) => name), this.schedule.signature];
    this.#layout = mix(sim.ecs.seal(), hashText(JSON.stringify(definitions)));
    this.interceptor?.redefined();
  }

  /** How many ticks have run, counting the one under way. */
  get tick(): number {
    return this.sim.tick;
  }

  get tickRate(): number {
    return this.sim.tickRate;
  }

  /** What pulls bodies with `legs` down, in world units a second, each second, or 0. */
  get gravity(): number {
    return this.sim.gravity;
  }

  get capacity(): number {
    return this.sim.ecs.capacity;
  }

  /** The kernels in use. */
  get kernels(): 'simd' | 'scalar' {
    return this.sim.ecs.arena.kernels ? 'simd' : 'scalar';
  }

  /** The level with this world's tile edits and obstacles. Every function that takes a level accepts it. */
  get level(): Level {
    return this.sim.level;
  }

  /** The events of the last step or update; inside a system, those of this tick so far. */
  get events(): readonly WorldEvent[] {
    const { events, ecs } = this.sim;
    return ecs.deferring && events.tickStart > 0 ? events.list().slice(events.tickStart) : events.list();
  }

  /** How far `update` has run into the next tick, from 0 up to 1, for drawing between ticks. */
  get alpha(): number {
    return this.sim.interpolation.alpha;
  }

  /** What a module's `install` returned for this world, such as the values of a blackboard. */
  use<Api>(module: Module<Api>): Api {
    return this.installation.use(module);
  }

  /** Runs one tick. If a game's own code throws in it, the tick still ends, and the first error is thrown then. */
  step(): void {
    this.#betweenTicks('step');
    const paused = this.interceptor?.allowance() === 0;
    this.sim.interpolation.forgetAll();
    this.sim.events.clear();
    if (paused) return;
    this.lookup.age();
    this.#tick();
  }

  /** Runs the ticks that are due after `seconds` more, calling `beforeTick` ahead of each, and returns how many ran. */
  update(seconds: number, beforeTick?: () => void): number {
    this.#betweenTicks('update');
    checkNumber('The seconds passed to update', seconds, 0);
    const allowance = this.interceptor?.allowance() ?? Infinity;
    if (allowance > 1) return this.#runDue(seconds * (this.interceptor?.speed() ?? 1), beforeTick);
    const ticks = this.#runDue(allowance / this.tickRate, beforeTick);
    this.sim.interpolation.forgetAll();
    return ticks;
  }

  /** Raises the capacity to at least this many entities. */
  reserve(capacity: number): void {
    this.#betweenTicks('reserve');
    this.sim.ecs.reserve(capacity);
  }

  /** A copy of the whole state, for rollback. It fits only worlds of this build, level and definitions. */
  snapshot(): Uint8Array {
    this.#betweenTicks('snapshot');
    return this.#snapshots.take(mix(this.#layout, this.sim.level.shared.fingerprint()));
  }

  /** Returns to a snapshot, raising the capacity if it must. */
  restore(snapshot: Uint8Array): void {
    this.#betweenTicks('restore');
    this.#snapshots.restore(snapshot, mix(this.#layout, this.sim.level.shared.fingerprint()));
  }

  /**
   * Calls `listener` whenever the whole state has been replaced: by `restore`, a load or a rewind. An adapter then makes
   * its sprites agree again. It must not change the world. Returns a function that stops it.
   */
  onRestore(listener: () => void): () => void {
    if (typeof listener !== 'function')
      throw new FoecraftError(`onRestore needs a function, but got ${show(listener)}.`);
    this.#restoreListeners.add(listener);
    return () => void this.#restoreListeners.delete(listener);
  }

  /** A 64-bit hash of the live state, the same in every engine. */
  hash(): string {
    this.#betweenTicks('hash');
    return this.#hasher.hash();
  }

  /** A seeded number from 0 up to 1. Each entity has its own stream, so its draws never change another's. */
  random(entity?: Entity): number {
    return this.sim.random(entity === undefined ? -1 : this.lookup.slot(entity));
  }

  /** Raises an event of the game's own. One raised between ticks appears among the next tick's. */
  emit(type: EventType, details: Partial<Omit<WorldEvent, 'type' | 'tick'>> = {}): void {
    const event = { source: 0, target: 0, other: 0, x: 0, y: 0, value: 0, detail: '' };
    checkKeys('An event', details, Object.keys(event));
    const whole = { ...event, ...details, type };
    for (const key of ['type', 'detail'] as const) checkValue(`An event's ${key}`, 'text', whole[key]);
    for (const key of ['source', 'target', 'other'] as const) checkValue(`An event's ${key}`, 'entity', whole[key]);
    for (const key of ['x', 'y', 'value'] as const) checkNumber(`An event's ${key}`, whole[key]);
    if (this.sim.ecs.deferring) this.sim.events.addWhole(whole);
    else this.sim.events.postpone(whole);
  }

  /** Multiplies the speed of kamikazes, for hosts that simulate in screen pixels. Default 1. */
  setScaleFactor(factor: number): void {
    this.sim.globals.fields.scaleFactor[0] = checkNumber('The scale factor', factor, 0) + 0;
  }

  /** Tells an entity with Controls, such as a `player`, what to do from the next tick on. */
  setInput(player: Entity, { x, y, buttons = 0 }: PlayerInput): void {
    const input = { x: checkNumber("The input's x", x), y: checkNumber("The input's y", y), buttons };
    this.set(player, Controls, x === 0 && y === 0 ? input : { ...input, driven: true });
  }

  /** Takes health from an entity that has any. At zero it dies, at the end of this tick or of the next. Its defences count. */
  damage(entity: Entity, amount: number, attacker: Entity = 0, blow?: Blow): void {
    checkValue('The attacker', 'entity', attacker);
    const { sim } = this;
    const slot = this.lookup.slot(entity);
    checkNumber('Damage', amount, 0);
    if (blow !== undefined) (sim.pipeline ?? refuseMissing('A blow with options', 'damage')).check(blow);
    // An entity that was spawned in this tick gets its Health at the end of it.
    if (sim.healths.has(slot)) sim.hurt(slot, amount, attacker, blow);
    else sim.ecs.later(() => sim.hurt(slot, amount, attacker, blow));
  }

  /** Sets whether two teams look for and harm each other. At first all different teams do. */
  setHostile(team: number, other: number, hostile: boolean): void {
    const { hostility } = this.sim.globals.fields;
    const teams = [checkInteger('A team', team, 0, 31), checkInteger('A team', other, 0, 31)];
    checkBoolean('Hostility', hostile);
    for (const [i, id] of teams.entries()) {
      const bit = 1 << teams[1 - i]!;
      hostility[id] = hostile ? hostility[id]! | bit : hostility[id]! & ~bit;
    }
  }

  /** Changes a tile for this world alone: at once, or at the end of the tick under way. True is a wall and false a floor. */
  setTile(column: number, row: number, tile: boolean | TileOptions): void {
    const { level, ecs } = this.sim;
    if (!level.bounded) throw new FoecraftError('This world has no tiles. Give it a "level" in createWorld.');
    checkInteger("A tile's column", column, 0, level.width - 1);
    checkInteger("A tile's row", row, 0, level.height - 1);
    const options = typeof tile === 'boolean' ? { blocks: tile ? Blocks.Everything : Blocks.Nothing } : tile;
    checkKeys('A tile', options, ['blocks', 'cost']);
    const { blocks, cost }: TileOptions = options;
    if (blocks !== undefined) checkInteger("A tile's blocks", blocks, 0, Blocks.Everything);
    if (cost !== undefined) checkCost("A tile's cost", cost);
    const flags = blocks && (level.layout?.flagsOfEdit(level.shared, column, row, blocks) ?? blocks);
    ecs.later(() => level.edit(column, row, flags, cost));
  }

  /** What an entity is doing and whom it is after. Without a behaviour the state is ''. */
  statusOf(entity: Entity): Status {
    const slot = this.lookup.slot(entity);
    return this.sim.statusReaders.reduce<Status>((status, read) => read(slot) ?? status, { state: '', target: 0 });
  }

  /** Those whom an entity with Sight saw at its last look, in slot order. */
  seenBy(observer: Entity): Entity[] {
    return this.#vision.seenBy(observer);
  }

  /** Why an entity with Sight does or doesn't see another, as they stand now. */
  checkSight(observer: Entity, target: Entity): SightVerdict {
    return this.#vision.checkSight(observer, target);
  }

  /** What an entity with Sight sees, as `sightCone` gives it. */
  sightCone(observer: Entity): Point[] {
    return this.#vision.sightCone(observer);
  }

  get #vision(): Vision {
    return this.services.vision ?? refuseMissing('Sight', 'sight');
  }

  #runDue(seconds: number, beforeTick: (() => void) | undefined): number {
    const { interpolation, events } = this.sim;
    const due = interpolation.alpha + seconds * this.tickRate;
    const whole = Math.floor(due + ROUNDING_MARGIN);
    const ticks = Math.min(whole, this.#mostTicks);
    interpolation.alpha = Math.max(0, due - whole);
    events.clear();
    if (ticks > 0) this.lookup.age();
    for (let tick = 1; tick <= ticks; tick++) {
      beforeTick?.();
      if (tick === ticks) interpolation.remember();
      this.#tick();
    }
    return ticks;
  }

  #tick(): void {
    if (this.interceptor) this.interceptor.around(() => this.schedule.tick());
    else this.schedule.tick();
  }

  #betweenTicks(method: string): void {
    if (this.sim.ecs.deferring)
      throw new FoecraftError(`world.${method}() cannot run inside a tick. Call it between steps.`);
  }
}
