export { type AnimatedWorld, type Art, type ArtOptions, defineArt } from './art.ts';
export { Animation, Sprite } from './components.ts';
export type { LookOptions } from './look.ts';
export type { SpriteClip, SpriteFrame, SpriteSheet } from './sheet.ts';
