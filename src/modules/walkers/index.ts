export { Follower, PathFollower } from './follow.ts';
export { setPathBudget, setPathBudget, walker, walkerModule, walkerModule, walkingIn, walkingIn } from './module.ts';
export type { WalkerOptions } from './walker.ts';
export { IDLE, Walker, Walkers } from './walker.ts';
