export type { Camera } from './camera.ts';
export type { TileArea } from './cell-image.ts';
export { AlarmFilter, PaletteFilter, ScanlineFilter } from './filters.ts';
export type { RendererOptions } from './options.ts';
export { createRenderer, type Renderer, type ViewTransform } from './renderer.ts';
export type { Viewport } from './screen.ts';
