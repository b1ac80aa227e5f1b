export { readKinds } from './read-kinds.ts';
export { readLevel } from './read-level.ts';
export { readScene } from './read-scene.ts';
export * from './storage.ts';
