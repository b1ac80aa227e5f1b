export type { ClueType } from './clues.ts';
export { clueModule } from './module.ts';
export { Wariness } from './noticing.ts';
