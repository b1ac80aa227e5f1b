import { NOT_NEGATIVE, Playable, type Simulation, Transform } from '../../core/bodies/index.ts';
import { defineComponent, EVENT, EVENT_SIZE, type Query, type Store, slotOf } from '../../core/ecs/index.ts';
import { F32_MAX, lengthOf } from '../../core/math/index.ts';

export interface DirectorOptions {
  /** The intensity at which the build-up has peaked, from 0 to 1. Default 0.8. */
  peak?: number;
  /** Seconds for which spawning goes on at the peak. Default 4. */
  peakTime?: number;
  /** The intensity to which it must then fade before the rest begins, from 0 to 1. Default 0.3. */
  calm?: number;
  /** Seconds of rest. Default 20. */
  restTime?: number;
  /** The intensity that a player gains by losing all of its health. Default 2. */
  damageWeight?: number;
  /** The intensity that a player gains when a foe dies right beside it. That falls to 0 at `killRadius`. Default 0.1. */
  killWeight?: number;
  /** In world units. Default 160. */
  killRadius?: number;
  /** Seconds in which full intensity drains. It starts to 2 seconds after the last gain. Default 15. */
  drainTime?: number;
  /** The greatest total cost of the living enemies of all its spawners. Default unlimited. */
  budget?: number;
}

/** Spawners spawn in 'build' and 'peak', and wait in 'fade' and 'rest'. */
export type Pacing = 'build' | 'peak' | 'fade' | 'rest';
export const PACINGS: readonly Pacing[] = ['build', 'peak', 'fade', 'rest'];
const [BUILD, PEAK, FADE, REST] = [0, 1, 2, 3];

const SHARE = [0, 1] as const;

/** A director's settings, for `world.set`. */
export const Director = defineComponent(
  'foecraft:Director',
  {
    peak: 'f32',
    peakTime: 'f32',
    calm: 'f32',
    restTime: 'f32',
    damageWeight: 'f32',
    killWeight: 'f32',
    killRadius: 'f32',
    drainTime: 'f32',
    budget: 'f32',
  },
  {
    module: 'spawner',
    pooled: true,
    defaults: {
      peak: 0.8,
      peakTime: 4,
      calm: 0.3,
      restTime: 20,
      damageWeight: 2,
      killWeight: 0.1,
      killRadius: 160,
      drainTime: 15,
      budget: F32_MAX,
    },
    ranges: {
      peak: SHARE,
      peakTime: NOT_NEGATIVE,
      calm: SHARE,
      restTime: NOT_NEGATIVE,
      damageWeight: NOT_NEGATIVE,
      killWeight: NOT_NEGATIVE,
      killRadius: NOT_NEGATIVE,
      drainTime: NOT_NEGATIVE,
      budget: NOT_NEGATIVE,
    },
  },
);

/** A director's working state: its pacing, the ticks spent in that, and the highest intensity of any player. */
export const DirectorState = defineComponent(
  'foecraft:DirectorState',
  { pacing: 'u8', ticks: 'u32', intensity: 'f32' },
  { module: 'spawner', pooled: true, ranges: { pacing: [BUILD, REST], intensity: SHARE } },
);

/** How hard a player is pressed, and the ticks until that starts to drain. */
export const Intensity = defineComponent(
  'foecraft:Intensity',
  { value: 'f32', hold: 'u32' },
  { module: 'spawner', pooled: true, ranges: { value: SHARE } },
);

/** Seconds after a gain in which intensity doesn't drain. */
const HOLD_TIME = 2;

/** Paces a world's spawners by how hard the players are pressed. Of several directors, the one in the lowest slot counts. */
export class Directing {
  readonly settings: Store<typeof Director.schema>;
  readonly states: Store<typeof DirectorState.schema>;
  readonly #sim: Simulation;
  readonly #intensities: Store<typeof Intensity.schema>;
  readonly #directors: Query;
  readonly #players: Query;

  constructor(sim: Simulation) {
    const { ecs } = sim;
    this.#sim = sim;
    this.settings = ecs.store(Director);
    this.states = ecs.store(DirectorState);
    this.#intensities = ecs.store(Intensity);
    this.#directors = ecs.query([Director, DirectorState]);
    this.#players = ecs.query([Playable, Transform]);
  }

  /** The director's slot, or -1. */
  get slot(): number {
    return this.#directors.refresh() > 0 ? this.#directors.slots[0]! : -1;
  }

  /** Whether spawners must wait. */
  get holdsBack(): boolean {
    return this.slot >= 0 && this.states.fields.pacing[this.states.rowOf(this.slot)]! >= FADE;
  }

  get budget(): number {
    return this.slot < 0 ? F32_MAX : this.settings.fields.budget[this.settings.rowOf(this.slot)]!;
  }

  /** It may grow the arena. */
  run(): void {
    const { slot } = this;
    if (slot < 0) return;
    const intensities = this.#intensities;
    const row = this.states.rowOf(slot);
    const count = this.#players.refresh();
    this.states.fields.intensity[row] = 0;
    for (let i = 0; i < count; i++) {
      const player = this.#players.slots[i]!;
      if (!intensities.has(player)) intensities.add(player);
      this.#measure(player, this.settings.rowOf(slot));
      const { intensity } = this.states.fields;
      intensity[row] = Math.max(intensity[row]!, intensities.fields.value[intensities.rowOf(player)]!);
    }
    this.#advance(slot, row, this.settings.rowOf(slot));
  }

  #measure(player: number, settings: number): void {
    const sim = this.#sim;
    const { events, ecs, healths, transforms, tickRate } = sim;
    const { damageWeight, killWeight, killRadius, drainTime } = this.settings.fields;
    const { value, hold } = this.#intensities.fields;
    const row = this.#intensities.rowOf(player);
    let gain = 0;
    for (let i = events.tickStart, at = i * EVENT_SIZE; i < events.count; i++, at += EVENT_SIZE) {
      const { numbers } = events;
      const victim = numbers[at + EVENT.target]!;
      if (events.types[i] === 'damaged' && victim === ecs.handleAt(player) && healths.fields.max[player]! > 0) {
        gain += (damageWeight[settings]! * numbers[at + EVENT.value]!) / healths.fields.max[player]!;
      } else if (events.types[i] === 'died' && ecs.isAlive(victim) && sim.isHostile(slotOf(victim), player)) {
        const { x, y } = transforms.fields;
        const distance = lengthOf(numbers[at + EVENT.x]! - x[player]!, numbers[at + EVENT.y]! - y[player]!);
        if (distance < killRadius[settings]!) gain += killWeight[settings]! * (1 - distance / killRadius[settings]!);
      }
    }
    if (gain > 0) {
      value[row] = Math.min(1, value[row]! + gain);
      hold[row] = Math.round(HOLD_TIME * tickRate);
    } else if (hold[row]! > 0) hold[row]!--;
    else value[row] = Math.max(0, value[row]! - 1 / (drainTime[settings]! * tickRate));
  }

  #advance(slot: number, row: number, settings: number): void {
    const sim = this.#sim;
    const { peak, peakTime, calm, restTime } = this.settings.fields;
    const { pacing, ticks, intensity } = this.states.fields;
    const seconds = ++ticks[row]! / sim.tickRate;
    const over =
      (pacing[row] === BUILD && intensity[row]! >= peak[settings]!) ||
      (pacing[row] === PEAK && seconds >= peakTime[settings]!) ||
      (pacing[row] === FADE && intensity[row]! <= calm[settings]!) ||
      (pacing[row] === REST && seconds >= restTime[settings]!);
    if (!over) return;
    pacing[row] = (pacing[row]! + 1) % PACINGS.length;
    ticks[row] = 0;
    const event = sim.emit('pacing', slot, -1, PACINGS[pacing[row]!]);
    sim.events.numbers[event + EVENT.value] = intensity[row]!;
  }
}
