// Ready-made enemies. Scenes, levels and the apps know every export of this file by its name, so export only kinds.

export { critter } from './critter.ts';
export { healer } from './healer.ts';
