import { Filter } from 'pixi.js';
import { checkBoolean, checkChoice, checkInteger, checkKeys, FoecraftError, show } from '../core/math/index.ts';
import { checkLevel, type Level } from '../core/space/index.ts';
import type { Telegraph } from '../core/world/index.ts';
import type { Fetch } from '../formats/index.ts';
import { Art } from '../sprite/art.ts';
import type { Resolution } from './screen.ts';

export interface RendererOptions {
  /** The element that the canvas fills. If it has no height, it gets the game's proportions. */
  parent: HTMLElement;
  /** The game's resolution in the mode 'pixel-perfect', each up to 4,096. Default 320 by 180. */
  width?: number;
  height?: number;
  /** How that resolution is scaled up: 'integer' keeps pixels even, and 'fit' fills the parent. Default 'integer'. */
  scaling?: 'integer' | 'fit';
  /** Whether to draw at that resolution and scale up by whole numbers, or straight to the canvas. Default the first. */
  mode?: 'pixel-perfect' | 'direct';
  /** Default: that of the world being drawn. */
  level?: Level;
  /** From `defineArt`. Entities that it has no look for are plain boxes. */
  art?: Art;
  /** Shaders for the whole frame, in order. */
  filters?: readonly Filter[];
  /** The colour behind everything, as 0xRRGGBB. Default: the level's, else a near black. */
  background?: number;
  /** The level's layers that cover sprites. Default: all from the first with a name like Above or Foreground. */
  overLayers?: readonly string[];
  /** Whether to draw attacks' telegraphs, or a function that gives each one's colour or undefined. Default true. */
  telegraphs?: boolean | ((telegraph: Telegraph) => number | undefined);
  /** Gets images. Default: the global `fetch`. */
  fetch?: Fetch;
}

const KEYS = ['parent', 'width', 'height', 'mode', 'level', 'art', 'filters', 'background', 'overLayers', 'fetch'];

export function checkFilters(filters: readonly Filter[]): Filter[] {
  if (Array.isArray(filters) && filters.every((filter) => filter instanceof Filter)) return [...filters];
  throw new FoecraftError('"filters" must be a list of PixiJS filters, such as [new ScanlineFilter()].');
}

export function checkResolution({ width, height, scaling }: Resolution): void {
  checkInteger('"width"', width, 1, 4096);
  checkInteger('"height"', height, 1, 4096);
  checkChoice('"scaling"', scaling ?? 'integer', ['integer', 'fit']);
}

export function checkOptions(options: RendererOptions): void {
  checkKeys('The options of createRenderer', options, [...KEYS, 'scaling', 'telegraphs']);
  const { parent, width, height, mode, level, art, filters, background, overLayers } = options;
  if (typeof parent?.appendChild !== 'function') {
    throw new FoecraftError(`"parent" must be an element, such as document.body, but is ${show(parent)}.`);
  }
  checkResolution({ width: width ?? 1, height: height ?? 1, scaling: options.scaling });
  checkChoice('"mode"', mode ?? 'direct', ['pixel-perfect', 'direct']);
  checkInteger('"background"', background ?? 0, 0, 0xffffff);
  checkFilters(filters ?? []);
  if (typeof options.telegraphs !== 'function') checkBoolean('"telegraphs"', options.telegraphs ?? true);
  if (level !== undefined) checkLevel('"level"', level);
  if (art !== undefined && !(art instanceof Art)) throw new FoecraftError('"art" must come from defineArt.');
  if (!Array.isArray(overLayers ?? [])) {
    throw new FoecraftError(`"overLayers" must be a list of names, but is ${show(overLayers)}.`);
  }
}
