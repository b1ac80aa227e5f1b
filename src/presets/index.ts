export { createCoreWorld } from './core-world.ts';
export { createFullWorld } from './full-world.ts';
export { createWorld } from './standard-world.ts';
