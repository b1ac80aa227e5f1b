import type { LayerTool, ModuleTools, OverlayLayer } from '../core/debug/index.ts';
import { bodyTools, detailTools, journeyTools, OVERLAY_LAYERS } from '../core/debug/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import type { Installed, OverlayDrawing, World } from '../core/world/index.ts';
import { moduleLabel } from '../core/world/index.ts';
import { attackTools } from '../modules/attacks/debug.ts';
import { brainTools } from '../modules/brains/debug.ts';
import { clueTools } from '../modules/clues/debug.ts';
import { combatTools } from '../modules/combat/debug.ts';
import { damageTools } from '../modules/damage/debug.ts';
import { doorTools } from '../modules/doors/debug.ts';
import { hearingTools } from '../modules/hearing/debug.ts';
import { hordeTools } from '../modules/hordes/debug.ts';
import { kamikazeTools } from '../modules/kamikaze/debug.ts';
import { memoryTools } from '../modules/memory/debug.ts';
import { platformTools } from '../modules/platform/debug.ts';
import { positionTools } from '../modules/positions/debug.ts';
import { pushTools } from '../modules/push/debug.ts';
import { scentTools } from '../modules/scent/debug.ts';
import { shapeTools } from '../modules/shapes/debug.ts';
import { sightTools } from '../modules/sight/debug.ts';
import { spawnerTools } from '../modules/spawners/debug.ts';
import { squadTools } from '../modules/squads/debug.ts';
import { statusTools } from '../modules/statuses/debug.ts';
import { stealthTools } from '../modules/stealth/debug.ts';
import { stepTools } from '../modules/steps/debug.ts';
import { visibilityTools } from '../modules/visibility/debug.ts';
import { walkerTools } from '../modules/walkers/debug.ts';

/** The tools of every built-in module. An explanation goes in this order: who it is, what it senses and knows, what it chose, and what it does. */
const BUILT_IN: readonly ModuleTools[] = [
  bodyTools,
  detailTools,
  statusTools,
  pushTools,
  damageTools,
  shapeTools,
  stealthTools,
  sightTools,
  visibilityTools,
  memoryTools,
  clueTools,
  scentTools,
  hearingTools,
  squadTools,
  brainTools,
  journeyTools,
  doorTools,
  platformTools,
  walkerTools,
  stepTools,
  hordeTools,
  positionTools,
  combatTools,
  attackTools,
  kamikazeTools,
  spawnerTools,
];

/** What a module gave to `builder.explain` and `builder.overlay`, as tools. */
function givenBy({ module, explanations, layers }: Installed): ModuleTools {
  const layerOf = (name: string, drawings: (selected: Entity) => readonly OverlayDrawing[]): LayerTool => ({
    legend: [name, `Drawn by ${moduleLabel(module)}.`],
    draw(sketch) {
      for (const { entity = 0, ...shape } of drawings(sketch.world.entityAt(sketch.selected))) {
        sketch.overlay.shapes.push({
          fill: shape.type === 'text' || shape.type === 'marker' ? 1 : 0,
          stroke: 1,
          ...shape,
          entity,
          layer: name,
        });
      }
    },
  });
  return {
    module,
    explain: (_, { entity }) => explanations.flatMap((sentences) => sentences(entity)),
    layers: Object.fromEntries([...layers].map(([name, drawings]) => [name, layerOf(name, drawings)])),
  };
}

/** The tools of a world's modules. */
export function toolsOf({ installation }: World): ModuleTools[] {
  return [...BUILT_IN.filter(({ module }) => installation.has(module)), ...installation.all.map(givenBy)];
}

/** The layers that a world's modules draw, from the bottom up, each with its parts. */
export function layersOf(world: World): Map<OverlayLayer, LayerTool[]> {
  const parts = toolsOf(world).flatMap(({ layers = {} }) => Object.entries(layers));
  const names = new Set([
    ...OVERLAY_LAYERS.slice(0, -1),
    ...parts.map(([name]) => name).filter((name) => name !== 'labels'),
    'labels',
  ]);
  return new Map([...names].map((layer) => [layer, parts.filter(([name]) => name === layer).map(([, part]) => part)]));
}

/** The layers that are drawn unless others are asked for. */
export function defaultLayersOf(world: World): OverlayLayer[] {
  return [...layersOf(world)].filter(([, parts]) => !parts.some(({ optional }) => optional)).map(([name]) => name);
}
