import { PHASES, type Phase } from '../core/bodies/index.ts';
import type { World } from '../core/world/index.ts';

/** Browsers blur their clocks to 0.1 ms or more, so only a mean over many ticks says anything. */
const WINDOW = 60;

/** Times the phases of a world's ticks. */
export class PhaseTimes {
  /** Mean milliseconds a tick over the last window, in the order of `PHASES`. */
  means: readonly number[] = PHASES.map(() => 0);
  /** The slowest tick of that window, in milliseconds. */
  slowest = 0;
  readonly stop: () => void;
  readonly #sums = new Float64Array(PHASES.length);
  #ticks = 0;
  #worst = 0;
  #phase = -1;
  #phaseStart = 0;
  #tickStart = 0;

  constructor({ schedule }: World) {
    const before = schedule.onPhase;
    schedule.onPhase = (phase) => {
      before?.(phase);
      this.#enter(phase);
    };
    this.stop = () => {
      schedule.onPhase = before;
    };
  }

  #enter(phase: Phase | null): void {
    const now = performance.now();
    if (this.#phase < 0) this.#tickStart = now;
    else this.#sums[this.#phase]! += now - this.#phaseStart;
    this.#phaseStart = now;
    this.#phase = phase ? PHASES.indexOf(phase) : -1;
    if (phase) return;
    this.#worst = Math.max(this.#worst, now - this.#tickStart);
    if (++this.#ticks < WINDOW) return;
    this.means = Array.from(this.#sums, (sum) => sum / WINDOW);
    this.slowest = this.#worst;
    this.#sums.fill(0);
    this.#ticks = this.#worst = 0;
  }
}
