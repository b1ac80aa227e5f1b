// Ready-made enemies. Scenes, levels and the apps know every export of this file by its name, so export only kinds.

export { bat } from './bat.ts';
export { bomber } from './bomber.ts';
export { brute } from './brute.ts';
export { camera } from './camera.ts';
export { charger } from './charger.ts';
export { companion } from './companion.ts';
export { crawler } from './crawler.ts';
export { critter } from './critter.ts';
export { healer } from './healer.ts';
export { hopper } from './hopper.ts';
export { hound } from './hound.ts';
export { knight } from './knight.ts';
export { leaper } from './leaper.ts';
export { mimic } from './mimic.ts';
export { pacer } from './pacer.ts';
export { splitter } from './splitter.ts';
export { summoner } from './summoner.ts';
export { thrower } from './thrower.ts';
export { turret } from './turret.ts';
export { warlord } from './warlord.ts';
