export {
  Director,
  type DirectorOptions,
  director,
  type Pacing,
  pacingOf,
  Spawner,
  type SpawnerOptions,
  spawner,
  spawnerModule,
  type Wave,
  type WaveGroup,
  type WaveStatus,
  waveOf,
} from '../modules/spawners/index.ts';
export { type CopyOptions, copyEntities } from '../modules/transfer/index.ts';
