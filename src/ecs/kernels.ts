import { KERNEL_BASE64 } from './kernel-bytes.ts';

/**
 * The functions that kernels/ exports, by name; their parameters are declared there. Arrays are passed
 * as byte offsets into the arena. A folder that adds a kernel augments this interface.
 */
export interface Kernels {
  chase: Kernel;
  cull: Kernel;
  farthestReach: Kernel;
  glance: Kernel;
  hashBlocks: Kernel;
  integrate: Kernel;
  measureBounds: Kernel;
  nearestByGrid: Kernel;
  surveyContacts: Kernel;
}

export type Kernel = (...numbers: number[]) => number;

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

/** Compiled code holds no state, so all worlds share it. */
let compiled: object | undefined;

function decodeBase64(text: string): Uint8Array {
  const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const digit = (at: number): number => alphabet.indexOf(text.charAt(at));
  return Uint8Array.from({ length: Math.floor((text.length * 3) / 4) }, (_, i) => {
    const at = Math.floor((i * 4) / 3);
    return ((digit(at) << 6) | digit(at + 1)) >> (4 - 2 * (i % 3));
  });
}

/** Starts the kernels on a memory of their own, or returns null where WebAssembly is absent, forbidden or used up. */
export function startKernels(pages: number): { memory: WasmMemory; kernels: Kernels } | null {
  try {
    const wasm = (globalThis as unknown as { WebAssembly: Wasm }).WebAssembly;
    compiled ??= new wasm.Module(decodeBase64(KERNEL_BASE64));
    const memory = new wasm.Memory({ initial: pages });
    return { memory, kernels: new wasm.Instance(compiled, { env: { memory } }).exports as Kernels };
  } catch {
    return null;
  }
}
