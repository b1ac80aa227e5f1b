// The numbers that shape how walkers move. The kernels import this file too, so it must hold only constants that
// AssemblyScript can compile.

// Following a path.

/** Seconds without getting nearer after which a walker is stuck. */
export const STUCK_TIME = 2;
/** A walker checks that nothing has come between it and the point ahead once in this many ticks, if that is within so many tiles. */
export const CHECK_EVERY = 16;
export const CHECK_TILES = 16;
/** It looks for a short cut past a corner within this many times its size: usually, and on a level with costs. */
export const CUT = 2.0;
export const CAREFUL_CUT = 0.25;
/** A point counts as reached within this share of a step, or of its own size where 32 bits are coarser. */
export const REACHED = 1e-2;
export const ROUNDING = 1.5e-7;
/** Walkers never quite touch. One held this share of its size short of its goal for so many seconds has arrived. */
export const HAIR = 0.02;
export const HAIR_TIME = 0.5;
/** A far walker counts as held up when its velocity is off the one it wants by more than this share of its speed. */
export const COASTING_SLACK = 0.5;

// Avoiding others.

/** How many seconds ahead a walker sees a collision coming. */
export const TIME_HORIZON = 0.75;
/** Walkers plan to pass this many times their summed radii apart. */
export const MARGIN = 1.05;
/** A walker makes room for those within this many times their summed radii: while standing, and under way. */
export const YIELD_RADIUS = 2.0;
export const MOVING_YIELD_RADIUS = 1.3;
/** Seconds without getting nearer after which a walker presses on, and avoids only those that it is about to touch. */
export const PRESS_AFTER = 1;
/** The time constant, in seconds, that smooths a walker's velocity in a crowd, so that it doesn't jitter. */
export const SMOOTHING_TIME = 0.025;
/** Half-planes this near to parallel are taken to be so. */
export const PARALLEL = 1e-9;

// The right of way.

/** A rank is the distance left to go, plus these. One step of priority outweighs all else, and the slot breaks ties. */
export const RANK_PER_PRIORITY = 2e7;
export const STANDING_RANK = 1e7;
export const RANK_PER_SLOT = 1e-6;
/** Seconds without getting nearer after which a walker settles for a place beside those at its goal. */
export const JOIN_AFTER = 1.5;
/** A walker that yields inherits the other's rank, weaker by this much, along a chain of at most this many. So a cycle of them soon ends. */
export const INHERIT_PENALTY = 0.05;
export const MAX_CHAIN_LENGTH = 32;
/** The sine of its turn to the right: when it meets someone, when it is brought to a stand, for each second without headway, and at most. */
export const VEER = 0.28;
export const SLOW_VEER = 0.7;
export const VEER_PER_SECOND = 1.5;
export const MAX_VEER = 0.9;
/** Seconds without getting nearer after which one that gets no farther to the right, as in a narrow gap, tries the left. */
export const TRY_LEFT_AFTER = 1.4;
