export type { SenseDefinition, SenseReporter } from './define-sense.ts';
export { defineSense } from './define-sense.ts';
export {
  addThreat,
  defineTargetScore,
  type ForgetOptions,
  forgetTarget,
  memoriesOf,
  tell,
  threatsOf,
} from './functions.ts';
export { Memories } from './memories.ts';
export type { MemoryOptions, MemoryRecord, Sense, Senses, TargetChoice } from './memory.ts';
export { Memory, RECORDS, SHOUT, SOUND } from './memory.ts';
export { memoriesIn, memoryModule, scorerIn } from './module.ts';
export type { TargetScore } from './target-score.ts';
export type { ThreatEntry } from './threat.ts';
