import {
  AIMED,
  ARRAYS,
  BUCKETS,
  CELLS,
  COSTS,
  DISTANCES,
  ENTRIES,
  HAS_COSTS,
  HEADINGS,
  KEY,
  KEYS_PER_UNIT,
  MAX_DISTANCE,
  NEAREST,
  OPEN,
  REACHED,
  REACHED_COUNT,
  RING,
  ROW_CELLS,
  STATES,
  TILE_HEIGHT,
  TILE_WIDTH,
  WAITING,
} from '../../src/modules/hordes/wave-layout';

// Twins: wavefront.ts and bucket-queue.ts of src/modules/paths, which explain the method.

// The fields of an entry of the queue, after the address of the next.
const ENTRY_CELL = 4;
const ENTRY_KEY = 8;
const ENTRY_BYTES = 12;

function arrayOf(wave: usize, array: i32): usize {
  return wave + ARRAYS + array * load<i32>(wave, CELLS);
}

function bucketOf(wave: usize, key: i32): usize {
  return wave + BUCKETS + ((key & (RING - 1)) << 3);
}

function append(wave: usize, entry: usize, key: i32, current: i32): void {
  const bucket = bucketOf(wave, min(max(key, current), current + RING - 1));
  store<usize>(entry, 0);
  store<usize>(select(load<usize>(bucket, 4), bucket, load<usize>(bucket)), entry);
  store<usize>(bucket, entry, 4);
}

/** Gives a cell its distance and goal, and queues it. `current` is the queue's key. */
function reach(wave: usize, cell: i32, distance: f64, goal: i32, current: i32): void {
  const count = load<i32>(wave, REACHED_COUNT);
  const entry = arrayOf(wave, ENTRIES) + count * ENTRY_BYTES;
  const key = min(i32(distance * load<f64>(wave, KEYS_PER_UNIT)), 0x3fffffff);
  store<f32>(arrayOf(wave, DISTANCES) + (cell << 2), f32(distance));
  store<i32>(arrayOf(wave, NEAREST) + (cell << 2), goal);
  store<u8>(arrayOf(wave, STATES) + cell, REACHED);
  store<i32>(entry, cell, ENTRY_CELL);
  store<i32>(entry, key, ENTRY_KEY);
  store<i32>(wave, count + 1, REACHED_COUNT);
  store<i32>(wave, load<i32>(wave, WAITING) + 1, WAITING);
  inline.always(append(wave, entry, key, current));
}

/** Starts a spread from a cell, unless it is shut or is another goal's. */
export function addGoal(wave: usize, cell: i32, goal: i32): void {
  if (load<u8>(arrayOf(wave, STATES) + cell) === OPEN) reach(wave, cell, 0, goal, 0);
}

/** The lesser of two distances, which compare as their bits do. */
function lesser(a: usize, b: usize): f64 {
  return reinterpret<f32>(min(load<i32>(a), load<i32>(b)));
}

/** A choice without a branch, which engines make only between integers. */
function choose(ifSo: f64, ifNot: f64, condition: bool): f64 {
  return reinterpret<f64>(select(reinterpret<i64>(ifSo), reinterpret<i64>(ifNot), condition));
}

/** Takes every cell of the lowest key from the queue, which is not empty. */
function march(wave: usize): void {
  const stride = load<i32>(wave, ROW_CELLS);
  const width = load<f64>(wave, TILE_WIDTH);
  const height = load<f64>(wave, TILE_HEIGHT);
  const diagonal = width * width + height * height;
  const weightX = (height * height) / diagonal;
  const weightRoot = (width * height) / diagonal;
  const states = arrayOf(wave, STATES);
  const distances = arrayOf(wave, DISTANCES);
  let key = load<i32>(wave, KEY);
  while (!load<usize>(bucketOf(wave, key))) key++;
  store<i32>(wave, key, KEY);
  const bucket = bucketOf(wave, key);
  for (let entry = load<usize>(bucket); entry; entry = load<usize>(bucket)) {
    store<usize>(bucket, load<usize>(entry));
    if (load<i32>(entry, ENTRY_KEY) > key) {
      append(wave, entry, load<i32>(entry, ENTRY_KEY), key);
      continue;
    }
    store<i32>(wave, load<i32>(wave, WAITING) - 1, WAITING);
    const cell = load<i32>(entry, ENTRY_CELL);
    const state = states + cell;
    let sides =
      i32(load<u8>(state + 1) === OPEN) |
      (i32(load<u8>(state - 1) === OPEN) << 1) |
      (i32(load<u8>(state + stride) === OPEN) << 2) |
      (i32(load<u8>(state - stride) === OPEN) << 3);
    for (; sides; sides &= sides - 1) {
      const side = ctz(sides);
      const next = cell + select(stride, 1, side & 2) * (1 - 2 * (side & 1));
      const at = distances + (next << 2);
      const across = lesser(at - 4, at + 4);
      const down = lesser(at - (stride << 2), at + (stride << 2));
      const cost: f64 = load<i32>(wave, HAS_COSTS) ? load<f32>(arrayOf(wave, COSTS) + (next << 2)) : 1;
      const gap = across - down;
      const straight = across + cost * width;
      const blend = down + weightX * gap + weightRoot * sqrt(diagonal * cost * cost - gap * gap);
      const distance = choose(down + cost * height, choose(blend, straight, straight > down), gap >= cost * height);
      if (distance > load<f64>(wave, MAX_DISTANCE)) continue;
      inline.always(reach(wave, next, distance, load<i32>(arrayOf(wave, NEAREST) + (cell << 2)), key));
    }
  }
}

function findHeading(wave: usize, cell: i32): void {
  const stride = load<i32>(wave, ROW_CELLS);
  const at = arrayOf(wave, DISTANCES) + (cell << 2);
  const sideX = select(-1, 1, load<i32>(at - 4) <= load<i32>(at + 4));
  const sideY = select(-1, 1, load<i32>(at - (stride << 2)) <= load<i32>(at + (stride << 2)));
  const own: f64 = load<f32>(at);
  const acrossAt = at + (sideX << 2);
  const slopeX = (own - lesser(at, acrossAt)) / load<f64>(wave, TILE_WIDTH);
  const slopeY = (own - lesser(at, at + sideY * (stride << 2))) / load<f64>(wave, TILE_HEIGHT);
  const blends = load<i32>(acrossAt + sideY * (stride << 2)) < load<i32>(at);
  const x = choose(slopeX, 0, bool(i32(blends) | i32(slopeX >= slopeY)));
  const y = choose(slopeY, 0, bool(i32(blends) | i32(slopeX < slopeY)));
  const length = sqrt(x * x + y * y) || 1;
  const heading = arrayOf(wave, HEADINGS) + (cell << 3);
  store<f32>(heading, f32((f64(sideX) * x) / length + 0));
  store<f32>(heading, f32((f64(sideY) * y) / length + 0), 4);
  const state = arrayOf(wave, STATES) + cell;
  const above = i32(load<u8>(state - stride - 1) !== 0) | (i32(load<u8>(state - stride + 1) !== 0) << 1);
  const below = i32(load<u8>(state + stride - 1) !== 0) | (i32(load<u8>(state + stride + 1) !== 0) << 1);
  store<u8>(state, AIMED | above | (below << 2));
}

/** Spreads until a cell's distance, goal and heading are known, and tells whether it gets that far. */
export function aim(wave: usize, cell: i32): bool {
  const state = arrayOf(wave, STATES) + cell;
  if (!load<u8>(state)) return false;
  const distance = arrayOf(wave, DISTANCES) + (cell << 2);
  const keysPerUnit = load<f64>(wave, KEYS_PER_UNIT);
  while (load<i32>(wave, WAITING) && f64(load<f32>(distance)) * keysPerUnit + 1 >= f64(load<i32>(wave, KEY)))
    march(wave);
  if (load<u8>(state) === REACHED) findHeading(wave, cell);
  return i32(load<u8>(state)) >= AIMED;
}

/** Stores the way and the heading of each of `count` cells, or sets the cell to 0. */
export function readCells(wave: usize, cells: usize, count: i32, near: f64, ways: usize, xs: usize, ys: usize): void {
  const states = arrayOf(wave, STATES);
  const distances = arrayOf(wave, DISTANCES);
  const nearest = arrayOf(wave, NEAREST);
  const headings = arrayOf(wave, HEADINGS);
  for (let at = 0; at < count << 2; at += 4) {
    const cell = load<i32>(cells + at);
    if ((i32(load<u8>(states + cell)) < AIMED && !aim(wave, cell)) || f64(load<f32>(distances + (cell << 2))) <= near) {
      store<i32>(cells + at, 0);
      continue;
    }
    store<i32>(ways + at, (load<i32>(nearest + (cell << 2)) << 4) | (i32(load<u8>(states + cell)) - AIMED));
    store<i32>(xs + at, load<i32>(headings + (cell << 3)));
    store<i32>(ys + at, load<i32>(headings + (cell << 3), 4));
  }
}
