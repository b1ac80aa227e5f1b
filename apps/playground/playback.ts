import { isOver } from './games/round.ts';
import type { Run } from './stage.ts';

/** How long before the end `rewind` goes, in seconds. */
const REWIND_SECONDS = 2;

/** Opens the debugger, paused shortly before the game was won or lost. */
export function rewind({ debug, loaded, world }: Run): void {
  debug.open = true;
  const timeline = debug.timeline!;
  timeline.paused = true;
  // The world runs on behind the end card, so a binary search finds the tick of the end.
  let [before, after] = [timeline.firstTick, world.tick];
  while (after - before > 1) {
    timeline.seek(Math.floor((before + after) / 2));
    if (isOver(loaded.outcome(world))) after = world.tick;
    else before = world.tick;
  }
  timeline.seek(after - REWIND_SECONDS * world.tickRate);
}

/** Plays a run's replay from its start. */
export function watchAgain({ debug }: Run): void {
  const timeline = debug.timeline!;
  timeline.seek(timeline.firstTick);
  timeline.paused = false;
}

/** Ends a run's replay at its present tick, and gives the player control. */
export function takeOver({ debug }: Run): void {
  const timeline = debug.timeline!;
  timeline.branch();
  timeline.paused = false;
}
