export type { SpriteEvent, SpriteEvents } from './events.ts';
export type { StartOptions } from './options.ts';
export { FoecraftPlugin } from './plugin.ts';
