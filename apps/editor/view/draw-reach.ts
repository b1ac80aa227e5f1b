import {
  Collider,
  createWorld,
  Legs,
  type Level,
  type PlatformSurface,
  platformModule,
  platformPathfinderOf,
} from 'foecraft';
import type { Editor } from '../state/editor.ts';
import type { Item } from '../state/items.ts';
import { COLOURS } from './colours.ts';
import type { Pen } from './pen.ts';

/** A larger level's graph would hold up the view after each edit. */
const MAX_TILES = 256 * 256;

interface Reach {
  readonly size: { readonly width: number; readonly height: number };
  readonly reached: readonly PlatformSurface[];
  readonly missed: readonly PlatformSurface[];
}

/** By the game's own pathfinder, with doors as they start. Undefined for one that has no legs. */
export function reachOf(editor: Editor, level: Level, item: Item): Reach | undefined {
  const gravity = editor.gravity.value;
  if (!item.spawn || gravity === 0 || level.layout || level.width * level.height > MAX_TILES) return undefined;
  const { game } = editor.setup;
  const spawns = [item.spawn, ...editor.items.value.flatMap((other) => (other !== item && other.obstacle) || [])];
  const options = { ...game, modules: [...(game.modules ?? []), platformModule], kernels: 'scalar' } as const;
  const stock = createWorld({ ...options, capacity: 1 }).kinds.map(({ name }) => name);
  const others = new Set(spawns.map(({ kind }) => kind).filter(({ name }) => !stock.includes(name)));
  try {
    const world = createWorld({
      ...options,
      enemies: [...(game.enemies ?? []), ...others],
      level,
      gravity,
      capacity: spawns.length,
    });
    const [body] = spawns.map((spawn) => world.spawn(spawn.kind, spawn.options));
    if (!world.hasComponent(body!, Legs)) return undefined;
    const paths = platformPathfinderOf(world, body!);
    const reached = paths.surfaces(item);
    const keys = new Set(reached.map((surface) => JSON.stringify(surface)));
    const missed = paths.surfaces().filter((surface) => !keys.has(JSON.stringify(surface)));
    return { size: world.get(body!, Collider), reached, missed };
  } catch {
    // The findings report an entity that can't be spawned.
    return undefined;
  }
}

const known = new WeakMap<Item, { level: Level; reach: Reach | undefined }>();

/** Shades the floors and ladders that an entity with legs can get to, and in red those that it can't. */
export function drawReach(pen: Pen, editor: Editor, level: Level, item: Item): void {
  if (known.get(item)?.level !== level) known.set(item, { level, reach: reachOf(editor, level, item) });
  const { reach } = known.get(item)!;
  if (!reach) return;
  const [across, down] = [reach.size.width / 2, reach.size.height / 2];
  const { context } = pen;
  for (const [surfaces, colour] of [
    [reach.missed, COLOURS.fault],
    [reach.reached, COLOURS.safe],
  ] as const) {
    // One path, so that where surfaces meet the shade is no darker.
    context.beginPath();
    for (const { from, to, ladder } of surfaces) {
      const margin = ladder ? across : 0;
      context.moveTo(from.x - margin, from.y - down);
      context.lineTo(to.x + margin, to.y - down);
      context.lineTo(to.x + margin, to.y + down);
      context.lineTo(from.x - margin, from.y + down);
    }
    pen.fill(`${colour}60`);
  }
}
