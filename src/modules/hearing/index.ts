export { Hearing } from './hearing.ts';
export { hearingModule } from './module.ts';
export type { Noise, NoiseOptions } from './noises.ts';
export { alertAllies, makeNoise, recentNoises } from './noises.ts';
