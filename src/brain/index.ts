export * from './brains.ts';
export * from './inspect.ts';
export * from './node.ts';
export * from './program.ts';
export * from './state-view.ts';
