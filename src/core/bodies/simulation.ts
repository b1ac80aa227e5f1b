import {
  type ComponentType,
  Ecs,
  type Entity,
  EVENT,
  Events,
  type EventType,
  type Store,
  slotOf,
  type Table,
} from '../ecs/index.ts';
import { checkInteger, checkNumber, type Point, randomAt, Vector } from '../math/index.ts';
import type { Level } from '../space/index.ts';
import type { ArenaTiles } from './arena-tiles.ts';
import { type Blow, type DamagePipeline, PHYSICAL } from './blow.ts';
import { Collider, Draws, Health, Identity, Playable, Team, Transform, Turning, Velocity } from './components.ts';
import { Interpolation } from './interpolation.ts';
import { LevelOfDetail, type LevelOfDetailOptions } from './level-of-detail.ts';
import type { BoxShortcut } from './move.ts';
import { RESTRAINT, Restraint } from './restraint.ts';
import type { SpatialIndex } from './spatial-index.ts';
import { WorldLevel } from './world-level.ts';

/** The parts of a tick, in order. */
export const PHASES = [
  'input',
  'index',
  'sense',
  'remember',
  'think',
  'navigate',
  'steer',
  'avoid',
  'move',
  'combat',
  'animate',
  'commit',
] as const;
export type Phase = (typeof PHASES)[number];

/** What an entity is doing, in a word, and whom it is after. */
export interface Status {
  state: string;
  target: Entity;
}

/** Turns one entity's component into JSON data by name, and back. */
export interface Codec {
  save(slot: number): unknown;
  /** Runs once all plain fields are loaded. It adds the component, checks `data`, and reports what it had to reset. */
  load(slot: number, data: unknown, report: (reset: string) => void): void;
  /** Adds the component to a copy from another world, given what `save` gave there and each entity's copy, or 0. */
  adopt?(slot: number, data: unknown, copyOf: (entity: Entity) => Entity): void;
}

export interface SimulationOptions {
  capacity: number;
  tickRate: number;
  seed: number;
  level: Level;
  gravity: number;
  simd: boolean;
  levelOfDetail?: LevelOfDetailOptions;
}

/** Leaves room to count on for ever without losing whole numbers. */
export const LAST_TICK = 1e15;

const GLOBALS = { tick: 'f64', seed: 'i32', scaleFactor: 'f32', draws: 'i32', hostility: ['i32', 32] } as const;

/** What every built-in system works on: one world's state, level and events. */
export class Simulation {
  readonly ecs: Ecs;
  readonly events: Events;
  /** Call `level.sync()` before reading its cells or obstacles. */
  readonly level: WorldLevel;
  readonly tickRate: number;
  /** Seconds a tick, exact as a 32-bit float. */
  readonly dt: number;
  /** What pulls bodies with legs down, in world units a second, each second. */
  readonly gravity: number;
  /** One row. Bit b of `hostility[a]` is set when team a looks for and harms team b. */
  readonly globals: Table<typeof GLOBALS>;
  readonly transforms: Store<typeof Transform.schema>;
  readonly velocities: Store<typeof Velocity.schema>;
  readonly colliders: Store<typeof Collider.schema>;
  readonly healths: Store<typeof Health.schema>;
  readonly teams: Store<typeof Team.schema>;
  readonly turnings: Store<typeof Turning.schema>;
  readonly identities: Store<typeof Identity.schema>;
  readonly playables: Store;
  readonly restraints: Store<typeof Restraint.schema>;
  readonly interpolation: Interpolation;
  /** It is made by `spatialIndexOf`, so that a game that never asks ships none. */
  spatialIndex: SpatialIndex | undefined = undefined;
  /** Likewise made by `arenaTilesOf`. */
  arenaTiles: ArenaTiles | undefined = undefined;
  /** Given by the horde module, where kernels run. */
  boxShortcut: BoxShortcut | undefined = undefined;
  /** Each tells the status of the entities that its system drives. The last that answers counts. */
  readonly statusReaders: ((slot: number) => Status | undefined)[] = [];
  /** How to save the components whose numbers mean nothing without the definitions of this build. */
  readonly codecs = new Map<ComponentType, Codec>();
  /** Texts that describe definitions on which the meaning of state depends. Snapshots must agree on them. */
  readonly signatures: string[] = [];
  /** The ids of the kinds that each kind extends, the nearest first. */
  readonly kindAncestors = new Map<number, readonly number[]>();
  /** Given by the damage module. Without it a hit only takes health, unless a status protects its victim. */
  pipeline: DamagePipeline | undefined = undefined;
  /** Only in a world that was made with `levelOfDetail`. */
  readonly detail: LevelOfDetail | undefined;
  readonly #draws: Store<typeof Draws.schema>;
  readonly #vector = new Vector();

  constructor({ capacity, tickRate, seed, level, gravity, simd, levelOfDetail }: SimulationOptions) {
    const ecs = new Ecs(capacity, simd);
    this.ecs = ecs;
    this.tickRate = tickRate;
    this.gravity = gravity;
    if (gravity > 0) this.signatures.push(`gravity ${gravity}`);
    this.dt = Math.fround(1 / tickRate);
    const hostility = Array.from({ length: 32 }, (_, team) => ~(1 << team));
    this.globals = ecs.table('Globals', GLOBALS, {
      rows: 1,
      defaults: { scaleFactor: 1, hostility },
      check({ tick, scaleFactor }) {
        checkInteger('the tick', tick, 0, LAST_TICK);
        checkNumber('the scale factor', scaleFactor, 0);
        return undefined;
      },
    });
    this.globals.write(0, { seed });
    this.events = new Events(ecs);
    this.level = new WorldLevel(ecs, level);
    this.transforms = ecs.store(Transform);
    this.velocities = ecs.store(Velocity);
    this.colliders = ecs.store(Collider);
    this.healths = ecs.store(Health);
    this.teams = ecs.store(Team);
    this.turnings = ecs.store(Turning);
    this.identities = ecs.store(Identity);
    this.playables = ecs.store(Playable);
    this.restraints = ecs.store(Restraint);
    this.#draws = ecs.store(Draws);
    this.interpolation = new Interpolation(this);
    this.detail = levelOfDetail === undefined ? undefined : new LevelOfDetail(this, levelOfDetail);
  }

  /** The number of the tick under way, or between ticks of the last one. */
  get tick(): number {
    return this.globals.fields.tick[0]!;
  }

  /** Notes that bodies may have been moved, resized or opened through their columns, by code that doesn't say which. */
  touchBodies(): void {
    this.transforms.table.touch();
  }

  /** An entity's next random number from 0 up to 1; for slot -1, the world's own. */
  random(slot: number): number {
    const { seed, draws } = this.globals.fields;
    if (slot < 0) return randomAt(seed[0]!, 0, this.tick, draws[0]!++);
    const { tick, count } = this.#draws.fields;
    if (!this.#draws.has(slot) || tick[slot] !== (this.tick | 0)) tick[this.#draws.add(slot)] = this.tick;
    return randomAt(seed[0]!, this.ecs.handleAt(slot), this.tick, count[slot]!++);
  }

  teamOf(slot: number): number {
    if (this.teams.has(slot)) return this.teams.fields.id[slot]!;
    return this.playables.has(slot) ? 0 : 1;
  }

  /** Whether the entity in `slot` looks for and harms the one in `other`. */
  isHostile(slot: number, other: number): boolean {
    return ((this.globals.fields.hostility[this.teamOf(slot)]! >> this.teamOf(other)) & 1) === 1;
  }

  /** Whether an entity has run out of health, and is only waiting to be removed. */
  isSpent(slot: number): boolean {
    return this.healths.has(slot) && this.healths.fields.current[slot]! <= 0;
  }

  /** Half the shorter side of an entity's box, or 0 without one. */
  radiusOf(slot: number): number {
    const { width, height } = this.colliders.fields;
    return 0.5 * Math.min(width[slot]!, height[slot]!);
  }

  /** Makes an entity face along a vector: by degrees if it has Turning, else at once. A zero vector changes nothing. */
  face(slot: number, x: number, y: number): void {
    this.#vector.x = x;
    this.#vector.y = y;
    this.faceAlong(slot, this.#vector);
  }

  /** The same as `face`, for callers into which V8 may not inline it. */
  faceAlong(slot: number, { x, y }: Point): void {
    const length = Math.sqrt(x * x + y * y);
    if (!(length > 0)) return;
    const limited = this.turnings.has(slot);
    (limited ? this.turnings.fields.towardX : this.transforms.fields.headingX)[slot] = x / length + 0;
    (limited ? this.turnings.fields.towardY : this.transforms.fields.headingY)[slot] = y / length + 0;
  }

  /**
   * Raises an event in the tick under way, where the source stands. Slot -1 means nobody. Returns where
   * the event's numbers start in `events.numbers`, for setting more by `EVENT`.
   */
  emit(type: EventType, source: number, target = -1, detail = ''): number {
    const at = this.events.add(type, detail);
    const { numbers } = this.events;
    if (target >= 0) numbers[at + EVENT.target] = this.ecs.handleAt(target);
    if (source >= 0) {
      numbers[at + EVENT.source] = this.ecs.handleAt(source);
      numbers[at + EVENT.x] = this.transforms.fields.x[source]!;
      numbers[at + EVENT.y] = this.transforms.fields.y[source]!;
    }
    return at;
  }

  /** Raises an event where the entity in `slot` stands: in the tick under way, or else in the next. */
  announce(type: EventType, slot: number, source: Entity, target: Entity, value = 0, detail = ''): void {
    const x = this.transforms.fields.x[slot]!;
    const y = this.transforms.fields.y[slot]!;
    if (!this.ecs.deferring) {
      this.events.postpone({ type, source, target, other: 0, x, y, value, detail });
      return;
    }
    const at = this.events.add(type, detail);
    const { numbers } = this.events;
    numbers[at + EVENT.source] = source;
    numbers[at + EVENT.target] = target;
    numbers[at + EVENT.x] = x;
    numbers[at + EVENT.y] = y;
    numbers[at + EVENT.value] = value;
  }

  /** Whether a stun or fear keeps an entity from thinking. */
  isStunned(slot: number): boolean {
    return (this.restraints.fields.flags[slot]! & (RESTRAINT.stunned | RESTRAINT.afraid)) !== 0;
  }

  /** Whether statuses let an entity start or go on with an attack. */
  canAttack(slot: number): boolean {
    return !this.isStunned(slot);
  }

  /** The share of its speed that statuses leave an entity. */
  paceOf(slot: number): number {
    return 1 - this.restraints.fields.slow[slot]!;
  }

  /** Whether a status or a push keeps an entity from going as it wants. */
  isHindered(slot: number): boolean {
    const { flags, slow } = this.restraints.fields;
    return (flags[slot]! & ~RESTRAINT.invulnerable) !== 0 || slow[slot]! > 0;
  }

  /** Sets what restrains an entity. One that is free has no Restraint. It never grows the arena. */
  restrain(slot: number, flags: number, slow: number): void {
    const { restraints } = this;
    if (flags === 0 && slow === 0) {
      restraints.remove(slot);
      return;
    }
    if (!restraints.has(slot)) restraints.add(slot);
    restraints.fields.flags[slot] = flags;
    restraints.fields.slow[slot] = slow;
  }

  /**
   * The one way in for all damage. Tells whether the hit landed, on an entity that has health. At zero it dies at the end
   * of the tick. Inside a tick it never grows the arena.
   */
  hurt(slot: number, amount: number, attacker: Entity, blow?: Blow): boolean {
    if (!this.healths.has(slot) || this.isSpent(slot)) return false;
    if (this.pipeline) return this.pipeline.run(slot, amount, attacker, blow);
    const blocked = (this.restraints.fields.flags[slot]! & RESTRAINT.invulnerable) !== 0;
    if (blocked) this.announce('blocked', slot, attacker, this.ecs.handleAt(slot), amount, 'invulnerable');
    else this.wound(slot, amount, attacker, blow?.type ?? PHYSICAL, !blow?.overTime);
    return !blocked;
  }

  /** The pipeline's step that takes health and raises `damaged`. Only a wound that is `felt` alarms its victim. */
  wound(slot: number, amount: number, attacker: Entity, type: string, felt: boolean): void {
    const { current, attacker: last, hurtTick } = this.healths.fields;
    const before = current[slot]!;
    const tick = this.ecs.deferring ? this.tick : this.tick + 1;
    current[slot] = Math.max(0, before - amount);
    // Of two hits in one tick, a foe's is the one to remember.
    const outweighed = hurtTick[slot] === tick && this.#isFoe(slot, last[slot]!) && !this.#isFoe(slot, attacker);
    if (current[slot] === 0 || (felt && !outweighed)) last[slot] = attacker;
    if (felt) hurtTick[slot] = tick;
    const lost = before - current[slot]!;
    if (lost > 0) this.announce('damaged', slot, attacker, this.ecs.handleAt(slot), lost, type);
  }

  #isFoe(slot: number, other: Entity): boolean {
    return this.ecs.isAlive(other) && this.isHostile(slot, slotOf(other));
  }
}
