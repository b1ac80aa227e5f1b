export type { AiOptions } from './kamikaze.ts';
export { AI, AiBehaviour } from './kamikaze.ts';
export { kamikazeModule } from './module.ts';
