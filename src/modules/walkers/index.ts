export { Follower } from './follow.ts';
export { setPathBudget, walkerModule, walkingIn } from './module.ts';
export type { WalkerOptions } from './walker.ts';
export { IDLE, Walker, Walkers } from './walker.ts';
