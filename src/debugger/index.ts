export { type Debugger, mountDebugger } from './mount.tsx';
export type { DebuggerOptions } from './options.ts';
export type { TunedOption } from './tuned-options.ts';
