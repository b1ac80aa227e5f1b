export { Director, type DirectorOptions, type Pacing } from './director.ts';
export { director, pacingOf, spawner, spawnerModule, type WaveStatus, waveOf } from './module.ts';
export type { SpawnerOptions, Wave, WaveGroup } from './plan.ts';
export { Spawner } from './spawner.ts';
