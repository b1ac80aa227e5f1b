// The columns of a horde's working copy, which is in the order of its grid. The kernels import this file too, so
// it must hold only constants that AssemblyScript can compile.

/** The place as others see it, in the grid's packed coordinates. */
export const X = 0;
export const Y = 1;
export const RADIUS = 2;
/** The unit way that a body wants to go, or zero. */
export const HEADING_X = 3;
export const HEADING_Y = 4;
export const VX = 5;
export const VY = 6;
/** One over the speed that it wants. */
export const PER_SPEED = 7;
/** The ticks that it has spent on jostling. */
export const HELD = 8;
/** The share of its speed at which it can go straight on. */
export const FREE = 9;
/** The cosine of the least turn to each side that clears those in its way, or -1 if another stands there. */
export const LEFT = 10;
export const RIGHT = 11;
/** The sum of its overlaps, pointing out of them. */
export const PUSH_X = 12;
export const PUSH_Y = 13;
export const WIDTH = 14;
export const HEIGHT = 15;
/** Its top speed. */
export const SPEED = 16;
/** The results, which are copied back. */
export const NEXT_VX = 17;
export const NEXT_VY = 18;
export const NEXT_HELD = 19;
export const COLUMNS = 20;
