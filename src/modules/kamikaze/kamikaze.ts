import type { Status } from '../../core/bodies/index.ts';
import { NOT_NEGATIVE, Prey, type Simulation, TargetSelector, Transform, Velocity } from '../../core/bodies/index.ts';
import type { Kernels } from '../../core/ecs/index.ts';
import { defineComponentWith, EVENT, type Query, type Region, type Store } from '../../core/ecs/index.ts';
import { checkChoice, checkKeys, checkReach } from '../../core/math/index.ts';
import { chaseTwin } from './chase-twin.ts';
import { Exceptions } from './exceptions.ts';
import { KERNEL_TEXT } from './kernel-bytes.ts';
import { NearestPlayers } from './nearest.ts';

/** What an `AI` component does. */
export const AiBehaviour = { Kamikaze: 'kamikaze' } as const;
export type AiBehaviour = (typeof AiBehaviour)[keyof typeof AiBehaviour];

export interface AiOptions {
  /** World units a second, before the world's scale factor. Default 30. */
  speed?: number;
  /** The health that its strike takes. Default 10. */
  damage?: number;
}

/**
 * With Transform and Velocity, flies at the nearest hostile player or Prey within `detection`. Within
 * `strikeRange` it strikes once and is removed; with range 0 it only chases.
 */
export const AI = defineComponentWith(
  'AI',
  // `targetSlot` is the slot of the player it chased last, plus one: half the bytes of a handle to write each tick.
  { detection: 'f32', strikeRange: 'f32', speed: 'f32', damage: 'f32', targetSlot: 'i32' },
  {
    module: 'kamikaze',
    defaults: { speed: 30, damage: 10 },
    ranges: { detection: NOT_NEGATIVE, strikeRange: NOT_NEGATIVE, speed: NOT_NEGATIVE, damage: NOT_NEGATIVE },
  },
  (behaviour: AiBehaviour, detection: number = Infinity, strikeRange: number = 8, options: AiOptions = {}) => {
    checkChoice("AI's behaviour", behaviour, Object.values(AiBehaviour));
    checkKeys("AI's options", options, ['speed', 'damage']);
    return { ...options, detection: checkReach("AI's detection", detection), strikeRange };
  },
);

/** The kamikazes of one world, and those among them that strike in this tick. */
export class Kamikazes {
  readonly sim: Simulation;
  readonly store: Store<typeof AI.schema>;
  readonly query: Query;
  readonly players: NearestPlayers;
  readonly targets: TargetSelector;
  readonly exceptions: Exceptions;
  readonly #prey: Store;
  readonly strikes: Region<Int32Array>;
  readonly #kernels: Kernels<'chase' | 'measureBounds' | 'nearestByGrid'>;
  #strikeCount = 0;

  constructor(sim: Simulation) {
    const { ecs } = sim;
    this.sim = sim;
    this.store = ecs.store(AI);
    this.query = ecs.query([AI, Transform, Velocity]);
    this.#kernels = ecs.arena.startKernels(KERNEL_TEXT);
    this.targets = new TargetSelector(sim);
    this.exceptions = new Exceptions(sim, this.targets, AI);
    this.#prey = ecs.store(Prey);
    this.players = new NearestPlayers(sim, this.targets, this.#kernels);
    this.strikes = ecs.arena.region(Int32Array);
    ecs.onRemove.push((slot) => {
      if (this.#isHunted(slot)) this.#forget(slot);
    });
  }

  status(slot: number): Status | undefined {
    if (!this.store.has(slot)) return undefined;
    const other = this.store.fields.targetSlot[slot]! - 1;
    const target =
      other >= 0 && (this.#isHunted(other) || this.targets.forced(slot) === other) ? this.sim.ecs.handleAt(other) : 0;
    return target > 0 ? { state: 'chase', target } : { state: 'idle', target: 0 };
  }

  chase(): void {
    this.#strikeCount = 0;
    const words = this.query.refreshBits();
    if (words === 0) return;
    const { players, exceptions } = this;
    this.strikes.reserve(this.store.size);
    players.find(this.query, words);
    exceptions.find(this.query, words, players.teams);
    const usual = this.#kernels ? this.#runKernel(words) : chaseTwin(this, false, 0);
    this.#strikeCount = exceptions.slots.length > 0 ? chaseTwin(this, true, usual) : usual;
  }

  #runKernel(words: number): number {
    const { sim, players, exceptions } = this;
    const bits = exceptions.slots.length > 0 ? exceptions.others : this.query.bits;
    const { x, y, headingX, headingY } = sim.transforms.fields;
    const velocity = sim.velocities.fields;
    const { detection, strikeRange, speed, targetSlot } = this.store.fields;
    // biome-ignore format: the kernel's parameters, by group
    return this.#kernels!.chase(
      bits.pointer, words, x.byteOffset, y.byteOffset, headingX.byteOffset, headingY.byteOffset,
      velocity.x.byteOffset, velocity.y.byteOffset,
      detection.byteOffset, strikeRange.byteOffset, speed.byteOffset, targetSlot.byteOffset,
      players.records.pointer, players.count, players.listed ? players.nearest.pointer : 0, this.strikes.pointer,
      sim.globals.fields.scaleFactor[0]!, sim.tickRate, sim.dt,
    );
  }

  strike(): void {
    const { sim } = this;
    const { damage, targetSlot } = this.store.fields;
    for (let i = 0; i < this.#strikeCount; i++) {
      const slot = this.strikes.view[i]!;
      if (!sim.canAttack(slot)) continue;
      const at = sim.emit('struck', slot, targetSlot[slot]! - 1);
      sim.events.numbers[at + EVENT.value] = damage[slot]!;
      sim.hurt(targetSlot[slot]! - 1, damage[slot]!, sim.ecs.handleAt(slot));
      sim.ecs.destroy(slot);
    }
  }

  #isHunted(slot: number): boolean {
    return this.sim.playables.has(slot) || this.#prey.has(slot);
  }

  /** The slot may come to hold another entity before the next chase. */
  #forget(player: number): void {
    const { targetSlot } = this.store.fields;
    for (let slot = 0; slot < this.store.table.count; slot++) if (targetSlot[slot] === player + 1) targetSlot[slot] = 0;
  }
}
