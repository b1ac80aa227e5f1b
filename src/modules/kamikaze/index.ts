export type { AiOptions } from './kamikaze.ts';
export { AI, AiBehaviour } from './kamikaze.ts';
export { kamikaze, kamikazeModule } from './module.ts';
