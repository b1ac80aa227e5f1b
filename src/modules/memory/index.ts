export { awarenessSystem } from './awareness.ts';
export { choiceSystem } from './choice.ts';
export {
  alertAllies,
  checkCoordinate,
  defineTargetScore,
  forgetTarget,
  makeNoise,
  memoriesOf,
  type Noise,
  type NoiseOptions,
  recentNoises,
} from './functions.ts';
export { Memories } from './memories.ts';
export {
  Memory,
  type MemoryOptions,
  type MemoryRecord,
  type Sense,
  SHOUT,
  SOUND,
  type TargetChoice,
} from './memory.ts';
export { painSystem } from './pain.ts';
