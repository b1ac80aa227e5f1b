export { Avoidance } from './avoid.ts';
export { Follower } from './follow.ts';
export { HalfPlanes } from './half-planes.ts';
export { PathQueue } from './path-queue.ts';
export { IDLE, MoveRequest, Walker, type WalkerOptions, Walkers, type WalkStatus } from './walker.ts';
