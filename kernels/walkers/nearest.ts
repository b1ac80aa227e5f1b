import { least, squaredLength } from '../lanes';

// Twin: src/core/space/neighbours.ts, which explains the keys.

/** Stores one place of four entries' lists. A key that is still `limit` stands for nobody: the entry itself. */
function storePlace(at: usize, keys: v128, limit: v128, own: v128, entryMask: v128): void {
  const entries = v128.bitselect(own, v128.and(keys, entryMask), i32x4.eq(keys, limit));
  v128.store32_lane(at, entries, 0);
  v128.store32_lane(at, entries, 1, 32);
  v128.store32_lane(at, entries, 2, 64);
  v128.store32_lane(at, entries, 3, 96);
}

/** The least of the lanes in `mask` as an index from 0 to `most`, or with a `sign` of -1 the greatest. */
function bound(lanes: v128, mask: v128, sign: f32, most: i32): i32 {
  const index = sign * least(v128.bitselect(f32x4.mul(lanes, f32x4.splat(sign)), f32x4.splat(Infinity), mask));
  return index > 0 ? (index < f32(most) ? i32(index) : most) : 0;
}

/**
 * Lists the seven nearest of each entry, for four entries of a row at a time. Each has its keys in order in seven
 * vectors, and a new key sinks through them with no branch. `places` has three numbers' columns, `stride` bytes apart:
 * the range, and the column and row in the grid. An entry passes over those whose bit in `groups` is among its `foes`.
 */
export function findNearest(
  lists: usize,
  xs: usize,
  ys: usize,
  places: usize,
  stride: usize,
  groups: usize,
  foes: usize,
  starts: usize,
  columns: i32,
  rows: i32,
  scale: f32,
  slack: f32,
  mask: i32,
): void {
  const entryMask = i32x4.splat(mask);
  for (let row = 0; row < rows; row++) {
    const rowEnd = load<i32>(starts + (((row + 1) * columns) << 2));
    for (let entry = load<i32>(starts + ((row * columns) << 2)); entry < rowEnd; entry += 4) {
      const own = i32x4.add(i32x4.splat(entry), i32x4(0, 1, 2, 3));
      const x = v128.load(xs + (entry << 2));
      const y = v128.load(ys + (entry << 2));
      const screened = v128.load(foes + (entry << 2));
      const place = places + (entry << 2);
      const range = v128.and(v128.load(place), i32x4.lt_s(own, i32x4.splat(rowEnd)));
      const limit = v128.andnot(f32x4.mul(range, range), entryMask);
      const looking = i32x4.ne(limit, i32x4.splat(0));
      let key0 = limit;
      let key1 = limit;
      let key2 = limit;
      let key3 = limit;
      let key4 = limit;
      let key5 = limit;
      let key6 = limit;
      let first = 0;
      let last = 0;
      let top = 0;
      let bottom = rows;
      // Rows go outward, 0, 1, -1, 2, -2, and the box shrinks to the seventh nearest so far after rows 0 and -1.
      for (let turn = 0; v128.any_true(looking); turn++) {
        if (turn < 2 || turn === 3) {
          const reach = f32x4.sqrt(i32x4.min_u(v128.or(key6, entryMask), f32x4.splat(Infinity)));
          const span = f32x4.add(f32x4.mul(reach, f32x4.splat(scale)), f32x4.splat(slack));
          const column = v128.load(place + stride);
          const line = v128.load(place + 2 * stride);
          first = bound(f32x4.sub(column, span), looking, 1, columns - 1);
          last = bound(f32x4.add(column, span), looking, -1, columns - 1);
          top = bound(f32x4.sub(line, span), looking, 1, rows - 1);
          bottom = bound(f32x4.add(line, span), looking, -1, rows - 1);
        }
        const step = (turn + 1) >> 1;
        if (row + step > bottom && row - step < top) break;
        const at = turn & 1 ? row + step : row - step;
        if (at < top || at > bottom) continue;
        const end = load<i32>(starts + ((at * columns + last + 1) << 2));
        for (let other = load<i32>(starts + ((at * columns + first) << 2)); other < end; other++) {
          const dx = f32x4.sub(v128.load32_splat(xs + (other << 2)), x);
          const dy = f32x4.sub(v128.load32_splat(ys + (other << 2)), y);
          const index = i32x4.splat(other);
          const foe = i32x4.ne(v128.and(v128.load32_splat(groups + (other << 2)), screened), i32x4.splat(0));
          const passed = v128.or(foe, i32x4.eq(index, own));
          const key = v128.or(v128.or(v128.andnot(squaredLength(dx, dy), entryMask), index), passed);
          key6 = i32x4.min_u(key6, i32x4.max_u(key5, key));
          key5 = i32x4.min_u(key5, i32x4.max_u(key4, key));
          key4 = i32x4.min_u(key4, i32x4.max_u(key3, key));
          key3 = i32x4.min_u(key3, i32x4.max_u(key2, key));
          key2 = i32x4.min_u(key2, i32x4.max_u(key1, key));
          key1 = i32x4.min_u(key1, i32x4.max_u(key0, key));
          key0 = i32x4.min_u(key0, key);
        }
      }
      // Lanes past the end of the row are written again with the next.
      const list = lists + (entry << 5);
      storePlace(list, key0, limit, own, entryMask);
      storePlace(list + 4, key1, limit, own, entryMask);
      storePlace(list + 8, key2, limit, own, entryMask);
      storePlace(list + 12, key3, limit, own, entryMask);
      storePlace(list + 16, key4, limit, own, entryMask);
      storePlace(list + 20, key5, limit, own, entryMask);
      storePlace(list + 24, key6, limit, own, entryMask);
      storePlace(list + 28, limit, limit, own, entryMask);
    }
  }
}
