// Where the parts of an `ArenaWavefront` lie, in bytes. The kernels import this file too, so it must hold only constants
// that AssemblyScript can compile.

// Doubles.
export const TILE_WIDTH = 0;
export const TILE_HEIGHT = 8;
export const KEYS_PER_UNIT = 16;
export const MAX_DISTANCE = 24;

// 32-bit integers.
/** The level's cells in a row, and in all. */
export const ROW_CELLS = 32;
export const CELLS = 36;
export const HAS_COSTS = 40;
/** The queue's key, the entries that wait in it, and all that it has had. */
export const KEY = 44;
export const WAITING = 48;
export const REACHED_COUNT = 52;
/** The address of the first and the last entry of each of the queue's buckets. */
export const BUCKETS = 56;
export const RING = 1024;

/** The arrays that go by cell start here, each at its number below times the count of cells. */
export const ARRAYS = BUCKETS + 8 * RING;
export const DISTANCES = 0;
export const NEAREST = 4;
export const COSTS = 8;
export const HEADINGS = 12;
/** The queue's entries, in the order in which cells were reached: the address of the next entry, the cell and its key. */
export const ENTRIES = 20;
export const STATES = 32;
export const BYTES_PER_CELL = 33;

// A cell's state is 0 where no body fits. An aimed cell has its open diagonal neighbours in the lowest four bits.
export const OPEN = 1;
export const REACHED = 2;
export const AIMED = 16;
