export { readLevel } from './read-level.ts';
export { readScene } from './read-scene.ts';
