import { decodeBytes } from './byte-text.ts';

/** A function that a folder of kernels/ exports; its parameters are declared there. Arrays are passed as byte offsets into the arena. */
export type Kernel = (...numbers: number[]) => number;

/** Kernels by name, or null when their scalar twins must do the work. */
export type Kernels<Name extends string> = Readonly<Record<Name, Kernel>> | null;

export interface WasmMemory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

/** The part of the WebAssembly global in use, as the simulation compiles without DOM types. */
interface Wasm {
  Memory: new (options: { initial: number }) => WasmMemory;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
}

export const PAGE_BYTES = 65536;

/** By its bytes as text. Compiled code holds no state, so all worlds share it. */
const compiled = new Map<string, object>();

const wasm = (): Wasm => (globalThis as unknown as { WebAssembly: Wasm }).WebAssembly;

/** A memory for kernels, or null where WebAssembly is absent or used up. */
export function createMemory(pages: number): WasmMemory | null {
  try {
    return new (wasm().Memory)({ initial: pages });
  } catch {
    return null;
  }
}

/** Starts compiled kernels on a memory, or returns null where WebAssembly or its SIMD is forbidden. */
export function startKernels<Name extends string>(text: string, memory: WasmMemory | null): Kernels<Name> {
  if (!memory) return null;
  try {
    if (!compiled.has(text)) compiled.set(text, new (wasm().Module)(decodeBytes(text)));
    return new (wasm().Instance)(compiled.get(text)!, { env: { memory } }).exports as Kernels<Name>;
  } catch {
    return null;
  }
}
