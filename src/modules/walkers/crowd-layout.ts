// How avoidance lays out its working copy of the crowd. The kernels import this file too, so it must hold only
// constants that AssemblyScript can compile.

export const MAX_NEIGHBOURS = 7;
/** A list of neighbours has one place more, so that it always ends with its own entry. */
export const LIST_SIZE = 8;

// The places of an entry's numbers in `Crowd.bodies`.

export const X = 0;
export const Y = 1;
export const VX = 2;
export const VY = 3;
export const RADIUS = 4;
/** Its top speed; 0 for a player or a sentry, which gives no way. */
export const SPEED = 5;
export const PRIORITY = 6;
/** The lower has the right of way: by priority, then those under way, then the nearer to its goal. A player has none. */
export const RANK = 7;
/** The rank that it acts on, which it may have inherited from one it yields to, and the velocity that others should make room for. */
export const EFFECTIVE_RANK = 8;
export const PUSH_X = 9;
export const PUSH_Y = 10;
/** Through how many yielding walkers that rank was inherited. */
export const CHAIN_LENGTH = 11;
/** The velocity that it wants, within its acceleration. */
export const WANT_X = 12;
export const WANT_Y = 13;
/** How much of its way is left, and the ticks since that shrank. */
export const LEFT = 14;
export const STALLED = 15;
export const SIZE = 16;

// The bits of an encounter, which tell what a walker's neighbours mean to it.

/** Where two sets of places in its list start: those within its yield radius, and those of them who outrank it and come at it. */
export const NEAR = 0;
export const PUSHING = 8;
/** The mask of such a set. */
export const EACH = 0x7f;
/** One is close, or will be within the horizon if the walker goes as it wants. */
export const THREATENED = 0x1_0000;
/** One won't do all the dodging for it. */
export const VEERS = 0x2_0000;
/** Such a one is straight ahead, and not going its way. */
export const MEETS = 0x4_0000;
export const OVERLAPS = 0x8_0000;

// The places of a job's numbers. A job asks the kernel for one walker's velocity.

export const JOB_ENTRY = 0;
/** 1 if it avoids no future collisions. */
export const JOB_PRESSING = 1;
export const JOB_WANT_X = 2;
export const JOB_WANT_Y = 3;
/** 1 if the wanted velocity, kept out of walls, is to be stored as the one with which it yields. */
export const JOB_YIELDS = 4;
/** How many numbers its walls take. Each has a normal's x and y and a limit. */
export const JOB_WALLS_END = 5;
export const JOB_WALLS = 6;
export const JOB_SIZE = 18;
/** The kernel takes this many jobs at a time. */
export const BATCH = 64;

// How a jam's plan moves a walker in this tick, if it does: with the usual avoidance, to its first cell, or between cells.

export const NO_SCRIPT = 0;
export const SCRIPT_WALKS = 1;
export const SCRIPT_SETTLES = 2;
export const SCRIPT_STEPS = 3;
