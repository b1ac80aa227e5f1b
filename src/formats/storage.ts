export type { Divergence } from './replay/check.ts';
export { type Playback, type PlaybackOptions, playReplay } from './replay/playback.ts';
export { isReplay, openReplay, type Replay } from './replay/replay.ts';
export {
  describeSave,
  type LoadOptions,
  type LoadReport,
  loadWorld,
  type SaveDescription,
  type SaveOptions,
  saveWorld,
} from './save/save.ts';
