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

/** By its base64. Compiled code holds no state, so all worlds share it. */
const compiled = new Map<string, object>();

const wasm = (): Wasm => (globalThis as unknown as { WebAssembly: Wasm }).WebAssembly;

function decodeBase64(text: string): Uint8Array {
  const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const digit = (at: number): number => alphabet.indexOf(text.charAt(at));
  return Uint8Array.from({ length: Math.floor((text.length * 3) / 4) }, (_, i) => {
    const at = Math.floor((i * 4) / 3);
    return ((digit(at) << 6) | digit(at + 1)) >> (4 - 2 * (i % 3));
  });
}

/** A memory for kernels, or null where WebAssembly is absent or used up. */
export function createMemory(pages: number): WasmMemory | null {
  try {
    return new (wasm().Memory)({ initial: pages });
  } catch {
    return null;
  }
}

/** Starts compiled kernels on a memory, or returns null where WebAssembly or its SIMD is forbidden. */
export function startKernels<Name extends string>(base64: string, memory: WasmMemory | null): Kernels<Name> {
  if (!memory) return null;
  try {
    if (!compiled.has(base64)) compiled.set(base64, new (wasm().Module)(decodeBase64(base64)));
    return new (wasm().Instance)(compiled.get(base64)!, { env: { memory } }).exports as Kernels<Name>;
  } catch {
    return null;
  }
}
