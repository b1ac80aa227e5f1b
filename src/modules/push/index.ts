export * from './components.ts';
export * from './free-spot.ts';
export * from './functions.ts';
export * from './module.ts';
export * from './pushes.ts';
