import type { Entity } from '../../core/ecs/index.ts';
import {
  type Bounds,
  checkChoice,
  checkInteger,
  checkKeys,
  checkNumber,
  FoecraftError,
  show,
} from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { checkWorld } from '../../formats/save/save.ts';
import { drawBoxes, drawLabels, drawOrigins, drawTiles } from './bodies.ts';
import { drawCones, drawMemory, drawNoise, drawRays } from './senses.ts';
import { OVERLAY_LAYERS, type Overlay, type OverlayLayer } from './shapes.ts';
import { Sketch } from './sketch.ts';
import { drawSpots } from './spots.ts';
import { drawFlow, drawPaths } from './ways.ts';

export interface OverlayOptions {
  /** Default: all but 'tiles' and 'flow'. */
  layers?: readonly OverlayLayer[];
  /** The part of the world on screen. What lies outside is left out. Default: everywhere. */
  view?: Bounds;
  /** The entity that is shown in more detail: its blocked rays, route, memories and scored spots. Default none. */
  selected?: Entity;
  /** The most entities that a layer shows; for cones and rays, a tenth of it. Default 500. */
  limit?: number;
}

export const DEFAULT_LAYERS: readonly OverlayLayer[] = OVERLAY_LAYERS.filter(
  (layer) => layer !== 'tiles' && layer !== 'flow',
);

const EVERYWHERE: Bounds = { left: -1e19, top: -1e19, right: 1e19, bottom: 1e19 };

const DRAWERS: Readonly<Record<OverlayLayer, (sketch: Sketch) => void>> = {
  tiles: drawTiles,
  flow: drawFlow,
  cones: drawCones,
  noise: drawNoise,
  paths: drawPaths,
  spots: drawSpots,
  boxes: drawBoxes,
  origins: drawOrigins,
  rays: drawRays,
  memory: drawMemory,
  labels: drawLabels,
};

/** What a world's entities sense, remember and intend, as shapes. It changes nothing. */
export function overlayOf(world: World, options: OverlayOptions = {}): Overlay {
  checkWorld('overlayOf', world);
  checkKeys('The options of overlayOf', options, ['layers', 'view', 'selected', 'limit']);
  const { layers = DEFAULT_LAYERS, view = EVERYWHERE, selected = 0, limit = 500 } = options;
  if (!Array.isArray(layers)) throw new FoecraftError(`"layers" must be a list, but is ${show(layers)}.`);
  for (const layer of layers) checkChoice('A layer', layer, OVERLAY_LAYERS);
  for (const side of ['left', 'top', 'right', 'bottom'] as const) checkNumber(`The view's ${side}`, view?.[side]);
  world.sim.level.sync();
  const sketch = new Sketch(world, view, selected, checkInteger('"limit"', limit, 1, 1e7));
  for (const layer of OVERLAY_LAYERS) {
    sketch.layer = layer;
    if (layers.includes(layer)) DRAWERS[layer](sketch);
  }
  return sketch.overlay;
}
