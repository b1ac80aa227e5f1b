/** A body's width and height, in world units. */
export type BodySize = readonly [number, number];

/**
 * Lists a module's jobs for a loading screen, given the sizes of bodies that are still to come. A job fills caches a
 * slice at a time, and yields the share that it has done.
 */
export type WarmUp = (later: Record<'walkers' | 'swarmers', readonly BodySize[]>) => Iterable<number>[];
