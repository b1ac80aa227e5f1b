export { readLevel } from './read-level.ts';
