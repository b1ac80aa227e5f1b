import { PaletteFilter, ScanlineFilter } from 'foecraft/pixi';
import type { Filter } from 'pixi.js';

/** The looks that the page offers, by name. */
export const FILTERS = {
  None: () => [],
  Scanlines: () => [new ScanlineFilter({ strength: 0.3 })],
  Handheld: () => [new PaletteFilter({ colors: [0x0f1f14, 0x25422a, 0x44683a, 0x86a850, 0xd8e8a0] })],
} satisfies Record<string, () => Filter[]>;

export type FilterName = keyof typeof FILTERS;
