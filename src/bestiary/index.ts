// Ready-made enemies. Scenes, levels and the apps know every export of this file by its name, so export only kinds.

export { bomber } from './bomber.ts';
export { brute } from './brute.ts';
export { charger } from './charger.ts';
export { companion } from './companion.ts';
export { critter } from './critter.ts';
export { healer } from './healer.ts';
export { knight } from './knight.ts';
export { mimic } from './mimic.ts';
export { splitter } from './splitter.ts';
export { summoner } from './summoner.ts';
export { turret } from './turret.ts';
export { warlord } from './warlord.ts';
