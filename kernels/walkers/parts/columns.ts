// Arrays in the arena, indexed as in TypeScript. A reference to one is its byte offset, and nothing checks bounds.

/** 32-bit floats, which are read as 64-bit ones. */
@unmanaged
export class Floats {
  [key: number]: f64;

  @inline
  @operator('[]')
  get(index: i32): f64 {
    return load<f32>(changetype<usize>(this) + (index << 2));
  }

  @inline
  @operator('[]=')
  set(index: i32, value: f64): void {
    store<f32>(changetype<usize>(this) + (index << 2), f32(value));
  }
}

@unmanaged
export class Doubles {
  [key: number]: f64;

  @inline
  @operator('[]')
  get(index: i32): f64 {
    return load<f64>(changetype<usize>(this) + (index << 3));
  }

  @inline
  @operator('[]=')
  set(index: i32, value: f64): void {
    store<f64>(changetype<usize>(this) + (index << 3), value);
  }

  /** The same numbers from an index on. */
  @inline
  from(index: i32): Doubles {
    return changetype<Doubles>(changetype<usize>(this) + (index << 3));
  }
}

@unmanaged
export class Ints {
  [key: number]: i32;

  @inline
  @operator('[]')
  get(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + (index << 2));
  }

  @inline
  @operator('[]=')
  set(index: i32, value: i32): void {
    store<i32>(changetype<usize>(this) + (index << 2), value);
  }

  /** For a set of slots with one bit each. */
  @inline
  has(slot: i32): bool {
    return ((this[slot >> 5] >> slot) & 1) !== 0;
  }
}

@unmanaged
export class Bytes {
  [key: number]: i32;

  @inline
  @operator('[]')
  get(index: i32): i32 {
    return load<u8>(changetype<usize>(this) + index);
  }

  @inline
  @operator('[]=')
  set(index: i32, value: i32): void {
    store<u8>(changetype<usize>(this) + index, value);
  }
}

// WebAssembly's own `min` and `max` are slow, as they tell 0 from -0 and pass NaN on. These give the second for a tie.

export function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(b), f64x2.splat(a)), 0);
}

export function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(b), f64x2.splat(a)), 0);
}
