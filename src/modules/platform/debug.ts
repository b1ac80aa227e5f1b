import { COLORS, type Explanation, type ModuleTools, place, rectangle, type Sketch } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { OWN_SHAPES } from '../../core/space/index.ts';
import type { World } from '../../core/world/index.ts';
import { UNREACHABLE } from '../../core/world/index.ts';
import { whyNoWay } from './debug-unreachable.ts';
import { FROM_X, FROM_Y, KIND, LINK_KINDS, moveSize, TO_X, TO_Y, WALK } from './graph/link.ts';
import { slopeLine } from './level.ts';
import { platformingIn, platformModule } from './module.ts';
import { type PlatformLink, PlatformPathfinder } from './pathfinder.ts';

const LINK_COLORS: Readonly<Record<PlatformLink['kind'], number>> = {
  walk: COLORS.calm,
  jump: COLORS.wary,
  drop: COLORS.enemy,
  climb: COLORS.player,
  ride: COLORS.noise,
  spring: COLORS.noise,
  teleport: COLORS.noise,
};

/** What it will do and what it is doing, for each kind of move. */
const VERBS: Readonly<Record<PlatformLink['kind'], readonly [string, string]>> = {
  walk: ['walk', 'walking'],
  jump: ['jump', 'jumping'],
  drop: ['drop', 'dropping'],
  climb: ['climb', 'climbing'],
  ride: ['wait for a lift, and jump', 'jumping'],
  spring: ['take a spring', 'flying from a spring'],
  teleport: ['teleport', 'teleporting'],
};

/** Whether a body has all that the module needs of it. */
function hasLegs(world: World, slot: number): boolean {
  const { legs, states } = platformingIn(world).bodies;
  return (
    slot >= 0 && legs.has(slot) && states.has(slot) && world.sim.colliders.has(slot) && world.sim.transforms.has(slot)
  );
}

/** The moves that a body has left, the one under way first. */
function movesOf(world: World, slot: number): Float32Array[] {
  const { states } = platformingIn(world).bodies;
  const { moves, next } = states.table.read(states.rowOf(slot));
  const left: Float32Array[] = [];
  for (let at = next; at < moves.length && moveSize(moves, at) > 0; at += moveSize(moves, at)) {
    left.push(Float32Array.from(moves.slice(at, at + moveSize(moves, at))));
  }
  return left;
}

function explain(world: World, { entity }: Explanation): string[] {
  const slot = slotOf(entity);
  if (!hasLegs(world, slot)) return [];
  const { bodies, graphs } = platformingIn(world);
  const { grounded, onLadder } = bodies.legs.table.read(bodies.legs.rowOf(slot));
  const { flown, status, partial, hasPath, stalled, goalX, goalY } = bodies.states.table.read(
    bodies.states.rowOf(slot),
  );
  const [move] = movesOf(world, slot);
  const sentences = grounded || flown > 0 ? [] : [onLadder ? 'It is on a ladder.' : 'It is in the air.'];
  if (move) {
    const [will, doing] = VERBS[LINK_KINDS[move[KIND]!] ?? 'walk'];
    const [from, to] = [place({ x: move[FROM_X]!, y: move[FROM_Y]! }), place({ x: move[TO_X]!, y: move[TO_Y]! })];
    sentences.push(flown > 0 ? `It is ${doing} to ${to}.` : `At ${from} it will ${will} to ${to}.`);
  }
  if (stalled > 0 && !hasPath) sentences.push('It waits behind an ally.');
  if (status !== UNREACHABLE && !(hasPath && partial)) return sentences;
  const reason = whyNoWay(graphs.of(slot), world.transform(entity).getPosition(), { x: goalX, y: goalY });
  return reason ? [...sentences, `There is no way there: ${reason}.`] : sentences;
}

/** One-way platforms, ladders, hazards and lifts. The ground under slopes is drawn with the level's shapes. */
function drawTiles(sketch: Sketch): void {
  const { level, colliders } = sketch.sim;
  const { lifts } = platformingIn(sketch.world);
  level.sync();
  const [first, top, last, bottom] = sketch.tilesInView;
  let room = 8 * sketch.limit;
  for (const tile of level.platforms) {
    const { column, row } = tile;
    if (column < first || column > last || row < top || row > bottom) continue;
    if (!(level.cells[level.cellIndex(column, row)]! & OWN_SHAPES)) continue;
    if (room-- === 0) {
      sketch.overflow();
      return;
    }
    const [x, y] = [level.originX + column * level.tileWidth, level.originY + row * level.tileHeight];
    const box = (inset: number) =>
      rectangle(x + inset * level.tileWidth, y, x + (1 - inset) * level.tileWidth, y + level.tileHeight);
    if (tile.oneWay)
      sketch.line(
        -1,
        slopeLine(level, tile).map(([x, y]) => ({ x, y })),
        COLORS.neutral,
        1,
        true,
      );
    if (tile.ladder) sketch.add(-1, box(0.25), { color: COLORS.player, fill: 0.12, stroke: 0.6 });
    if (tile.hazard) sketch.add(-1, box(0), { color: COLORS.alert, fill: 0.3, stroke: 0.6 });
  }
  sketch.each(lifts.store, sketch.limit, (slot) => {
    const { x, y } = sketch.at(slot);
    const ends = [-0.5, 0.5].map((side) => ({
      x: x + side * colliders.fields.width[slot]!,
      y: y - 0.5 * colliders.fields.height[slot]!,
    }));
    return sketch.line(slot, ends, COLORS.noise, 1);
  });
}

/** Every third point of an arc is enough to draw it. */
const thinned = (points: Point[]): Point[] => points.filter((_, i) => i % 3 === 0 || i === points.length - 1);

function drawPlannedArcs(sketch: Sketch): void {
  const { world, selected } = sketch;
  const { bodies, graphs } = platformingIn(world);
  sketch.each(bodies.legs, sketch.limit, (slot) => {
    const moves = hasLegs(world, slot) ? movesOf(world, slot).slice(0, slot === selected ? undefined : 1) : [];
    const shown = moves.filter((move) => sketch.shows(move[FROM_X]!, move[FROM_Y]!, 8 * world.level.tileWidth));
    const finder = shown.length > 0 ? new PlatformPathfinder(graphs.of(slot)) : undefined;
    for (const move of shown) {
      const { kind, points } = finder!.describe(move);
      sketch.line(slot, thinned(points), LINK_COLORS[kind], slot === selected ? 1 : 0.6);
    }
    return shown.length > 0;
  });
}

/** The graph of the selected body, or else of the first. What the selected one can't get to is grey. */
function drawGraph(sketch: Sketch): void {
  const { world, selected } = sketch;
  const { bodies, graphs } = platformingIn(world);
  const slot = hasLegs(world, selected) ? selected : bodies.query.refresh() > 0 ? bodies.query.slots[0]! : -1;
  if (slot < 0) return;
  const graph = graphs.of(slot);
  const finder = new PlatformPathfinder(graph);
  const reached = slot === selected ? finder.reachableFrom(sketch.at(slot)) : undefined;
  let room = 8 * sketch.limit;
  for (const surface of [...graph.surfacesIn(sketch.view), ...graph.docks.surfaces]) {
    const open = !reached || reached(surface);
    const ends = [surface.left, surface.right].map((x) => ({ x, y: surface.yAt(x) }));
    if (surface.ladder === 0) sketch.line(-1, ends, open ? COLORS.calm : COLORS.rejected, 1);
    for (const { move } of open ? graph.linksOf(surface) : []) {
      if (move[KIND] === WALK) continue;
      if (room-- === 0) {
        sketch.overflow();
        return;
      }
      const { kind, points } = finder.describe(Float32Array.from(move));
      sketch.line(-1, thinned(points), LINK_COLORS[kind], 0.4);
    }
  }
}

export const platformTools: ModuleTools = {
  module: platformModule,
  explain,
  layers: {
    tiles: { draw: drawTiles },
    paths: { draw: drawPlannedArcs },
    platforms: {
      legend: [
        'Platforms',
        'Where the selected body can stand, and its jumps (yellow), drops (orange) and climbs (blue).',
      ],
      optional: true,
      draw: drawGraph,
    },
  },
};
