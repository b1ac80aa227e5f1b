export { PathFollower } from './follow.ts';
export { setPathBudget, walker, walkerModule, walkingIn } from './module.ts';
export type { DoorKeys } from './path-queue.ts';
export type { WalkerOptions } from './walker.ts';
export { Walker, Walkers } from './walker.ts';
