import { FoecraftError } from '../math/index.ts';
import { KERNEL_TEXT } from './kernel-bytes.ts';
import { createMemory, type Kernels, PAGE_BYTES, startKernels, type WasmMemory } from './kernels.ts';

export type NumberArray = Float32Array | Float64Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

export interface ArrayType<T extends NumberArray> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Byte offsets stay positive as 32-bit integers. */
const MOST_PAGES = 32767;

/** Rounds up to a whole number of 16-byte vectors. */
export const toVectors = (bytes: number): number => Math.ceil(bytes / 16) * 16;

/** A growable typed array inside the arena. */
export class Region<T extends NumberArray> {
  /** Good only until any region of the arena grows. */
  view!: T;
  /** The offset of `view` in the arena, for kernels. */
  pointer = 0;
  length = 0;
  readonly #arena: Arena;
  readonly #type: ArrayType<T>;
  readonly #onMove: ((view: never) => void) | undefined;

  constructor(arena: Arena, type: ArrayType<T>, onMove?: (view: T) => void) {
    this.#arena = arena;
    this.#type = type;
    this.#onMove = onMove;
    this.refresh();
  }

  /** Makes room for `length` elements, keeping the contents. New elements are zero. */
  reserve(length: number): void {
    if (length <= this.length) return;
    const size = this.#type.BYTES_PER_ELEMENT;
    // The old place is never reused. Growing by half at least keeps that waste under twice the live size.
    const bytes = toVectors(Math.max(length, 1.5 * this.length) * size);
    const pointer = this.#arena.allocate(bytes);
    this.#arena.bytes.copyWithin(pointer, this.pointer, this.pointer + this.length * size);
    this.pointer = pointer;
    this.length = bytes / size;
    this.refresh();
  }

  refresh(): void {
    this.view = new this.#type(this.#arena.buffer, this.pointer, this.length);
    this.#onMove?.(this.view as never);
  }
}

/** The one buffer that holds a world's state, and the scratch space that kernels read. */
export class Arena {
  buffer: ArrayBuffer;
  bytes: Uint8Array;
  /** The bytes given out so far. No region moves unless this grows. */
  used = 64;
  /** The core's kernels. */
  readonly kernels: Kernels<'hashBlocks' | 'integrate'>;
  readonly #memory: WasmMemory | null;
  readonly #regions: Region<NumberArray>[] = [];

  constructor(expectedBytes: number, simd: boolean) {
    const pages = Math.min(Math.ceil(expectedBytes / PAGE_BYTES), MOST_PAGES);
    const memory = simd ? createMemory(pages) : null;
    this.kernels = startKernels(KERNEL_TEXT, memory);
    this.#memory = this.kernels && memory;
    this.buffer = this.#memory?.buffer ?? new ArrayBuffer(pages * PAGE_BYTES);
    this.bytes = new Uint8Array(this.buffer);
  }

  /** Starts a module's kernels on this arena. */
  startKernels<Name extends string>(text: string): Kernels<Name> {
    return startKernels(text, this.#memory);
  }

  /** A new array in the arena. It is not state: only tables are snapshotted. */
  region<T extends NumberArray>(type: ArrayType<T>, length = 0, onMove?: (view: T) => void): Region<T> {
    const region = new Region(this, type, onMove);
    this.#regions.push(region);
    region.reserve(length);
    return region;
  }

  allocate(bytes: number): number {
    const pointer = this.used;
    // A kernel may load one vector past the end of an array. The gap also keeps columns of a
    // power-of-two size from competing for the same cache sets. Each begins on a cache line.
    const end = Math.ceil((pointer + bytes + 80) / 64) * 64;
    if (end > this.bytes.length) this.#grow(Math.ceil(end / PAGE_BYTES));
    this.used = end;
    return pointer;
  }

  #grow(neededPages: number): void {
    if (neededPages > MOST_PAGES) {
      throw new FoecraftError('The world needs more than 2 GiB. Lower "capacity", or make large components pooled.');
    }
    const pages = this.bytes.length / PAGE_BYTES;
    const wanted = Math.min(Math.max(neededPages, 2 * pages), MOST_PAGES);
    if (this.#memory) {
      this.#memory.grow(wanted - pages);
      this.buffer = this.#memory.buffer;
    } else {
      this.buffer = new ArrayBuffer(wanted * PAGE_BYTES);
      new Uint8Array(this.buffer).set(this.bytes.subarray(0, this.used));
    }
    this.bytes = new Uint8Array(this.buffer);
    for (const region of this.#regions) region.refresh();
  }
}
