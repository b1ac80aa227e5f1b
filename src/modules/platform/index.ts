export * from './functions.ts';
export { Legs, type LegsOptions } from './legs.ts';
export { levelWithPlatforms, markPlatforms } from './level.ts';
export { lift } from './lifts.ts';
export { platformingIn, platformModule } from './module.ts';
export * from './pathfinder.ts';
export { canEnter } from './touch.ts';
