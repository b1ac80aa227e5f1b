/** Comes between a host and its world, so that a game can be recorded and paused without a change to its loop. */
export interface Interceptor {
  /** How many ticks the host's next `step` or `update` may run: 0, 1, or Infinity for as many as are due. */
  allowance(): number;
  /** What the host's seconds are multiplied by. */
  speed(): number;
  /** Stands in for each tick, which it runs by calling `tick`. */
  around(tick: () => void): void;
  /** Told when the whole state has been replaced. */
  restored(): void;
  /** Told when kinds have been reloaded, after which the past can't be run again. */
  redefined(): void;
}
