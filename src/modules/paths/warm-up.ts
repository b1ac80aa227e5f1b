import { FoecraftError, show } from '../../core/math/index.ts';

export interface WarmUpProgress {
  /**
   * Called between slices of the work with the share done, which rises to 1. If it returns a promise, the work waits
   * for that: wait for the next frame there, so that a loading screen is drawn.
   */
  onProgress?: (share: number) => unknown;
}

/** Runs jobs that yield the share of their own work done, one after the other. */
export async function runWarmUp(jobs: readonly Iterable<number>[], { onProgress }: WarmUpProgress): Promise<void> {
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw new FoecraftError(`"onProgress" must be a function, such as (share) => {}, but is ${show(onProgress)}.`);
  }
  let done = 0;
  for (const [index, job] of jobs.entries()) {
    for (const share of job) {
      // The last report, and no other, is 1.
      done = Math.max(done, (0.99 * (index + share)) / jobs.length);
      if (onProgress) await onProgress(done);
    }
  }
  await onProgress?.(1);
}
