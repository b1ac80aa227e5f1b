import type { Overlay, OverlayLayer } from '../../core/debug/index.ts';
import { Sketch } from '../../core/debug/index.ts';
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
import { defaultLayersOf, layersOf } from '../module-tools.ts';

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

const EVERYWHERE: Bounds = { left: -1e19, top: -1e19, right: 1e19, bottom: 1e19 };

/** What a world's entities sense, remember and intend, as shapes. It changes nothing. */
export function overlayOf(world: World, options: OverlayOptions = {}): Overlay {
  checkWorld('overlayOf', world);
  checkKeys('The options of overlayOf', options, ['layers', 'view', 'selected', 'limit']);
  const { layers = defaultLayersOf(world), view = EVERYWHERE, selected = 0, limit = 500 } = options;
  if (!Array.isArray(layers)) throw new FoecraftError(`"layers" must be a list, but is ${show(layers)}.`);
  const known = layersOf(world);
  for (const layer of layers) checkChoice('A layer', layer, [...known.keys()]);
  for (const side of ['left', 'top', 'right', 'bottom'] as const) checkNumber(`The view's ${side}`, view?.[side]);
  world.sim.level.sync();
  const sketch = new Sketch(world, view, selected, checkInteger('"limit"', limit, 1, 1e7));
  for (const [layer, parts] of known) {
    sketch.layer = layer;
    if (layers.includes(layer)) for (const { draw } of parts) draw(sketch);
  }
  return sketch.overlay;
}
