import { GRID, layersOf, type TiledMap } from './tiled-map.ts';

const MAX_STEPS = 1000;
const MAX_BYTES = 512 * 1024 * 1024;

export interface Step {
  readonly map: TiledMap;
  /** What made it from the step before, such as "Paint walls". */
  readonly label: string;
  /** The places of the objects that were selected before and after. */
  readonly before: readonly number[];
  readonly after: readonly number[];
}

/** Every state of the document, oldest first, and which of them is the present. */
export interface History {
  readonly steps: readonly Step[];
  readonly at: number;
}

export function historyOf(map: TiledMap): History {
  return { steps: [{ map, label: '', before: [], after: [] }], at: 0 };
}

/** Adds a step after the present. Past 1,000 steps or `maxBytes` of tiles the oldest are forgotten, but never the last. */
export function record({ steps, at }: History, step: Step, maxBytes = MAX_BYTES): History {
  const kept = [step];
  const grids = new Set<Uint32Array>();
  let bytes = 0;
  for (const older of [step, ...steps.slice(0, at + 1).reverse()]) {
    for (const { layer } of layersOf(older.map, 'tilelayer')) {
      const { gids } = layer[GRID]!;
      if (!grids.has(gids)) bytes += gids.byteLength;
      grids.add(gids);
    }
    if (kept.length > 1 && (bytes > maxBytes || kept.length > MAX_STEPS)) break;
    if (older !== step) kept.push(older);
  }
  return { steps: kept.reverse(), at: kept.length - 1 };
}
