import { Obstacle, Transform } from '../bodies/index.ts';
import { Blocks, type LevelShape } from '../space/index.ts';
import type { World } from '../world/index.ts';
import { coreModule } from '../world/index.ts';
import { labelOf } from './label.ts';
import { COLORS, rectangle } from './shapes.ts';
import type { Sketch } from './sketch.ts';
import type { Explanation, ModuleTools } from './tools.ts';
import { place } from './words.ts';

function colorOf({ sim, selected }: Sketch, slot: number): number {
  if (slot === selected) return COLORS.white;
  if (sim.playables.has(slot)) return COLORS.player;
  return sim.ecs.store(Obstacle).has(slot) || !sim.velocities.has(slot) ? COLORS.neutral : COLORS.enemy;
}

/** Runs of tiles that block the same things. Those that block only some are fainter. */
function drawTiles(sketch: Sketch): void {
  const { level } = sketch.sim;
  const { originX, originY, tileWidth, tileHeight, cells } = level;
  const [first, top, last, bottom] = sketch.tilesInView;
  const blocksAt = (column: number, row: number): number => cells[level.cellIndex(column, row)]! & Blocks.Everything;
  for (let row = top, runs = 0; row <= bottom; row++) {
    for (let start = first, end = first; start <= last; start = end) {
      const blocks = blocksAt(start, row);
      while (end <= last && blocksAt(end, row) === blocks) end++;
      if (blocks === Blocks.Nothing) continue;
      if (++runs > 20 * sketch.limit) {
        sketch.overflow();
        return;
      }
      const y = originY + row * tileHeight;
      const box = rectangle(originX + start * tileWidth, y, originX + end * tileWidth, y + tileHeight);
      sketch.add(-1, box, { color: COLORS.wall, fill: blocks === Blocks.Everything ? 0.85 : 0.4, stroke: 0 });
    }
  }
}

/** Adds a polygon or a thin wall if it may be in view. */
export function drawShape(sketch: Sketch, slot: number, { points, closed, blocks }: LevelShape, color: number): void {
  const corners = points.map(([x, y]) => ({ x, y }));
  const fill = blocks === Blocks.Everything ? 0.85 : 0.4;
  if (!closed) sketch.line(slot, corners, color, 1);
  else if (sketch.showsAny(corners)) sketch.add(slot, { type: 'polygon', points: corners }, { color, fill, stroke: 0 });
}

function drawWalls(sketch: Sketch): void {
  drawTiles(sketch);
  const most = sketch.overlay.shapes.length + 20 * sketch.limit;
  for (const shape of sketch.sim.level.standingShapes()) {
    if (sketch.overlay.shapes.length >= most) sketch.overflow();
    else if (shape.blocks !== Blocks.Nothing) drawShape(sketch, -1, shape, COLORS.wall);
  }
}

function drawBoxes(sketch: Sketch): void {
  const { colliders, ecs } = sketch.sim;
  const { width, height } = colliders.fields;
  const obstacles = ecs.store(Obstacle);
  const reachOf = (slot: number): number => Math.max(width[slot]!, height[slot]!) / 2;
  sketch.eachNear(colliders, sketch.limit, reachOf, (slot) => {
    if (sketch.sim.level.outlines?.has(slot)) return;
    const { x, y } = sketch.at(slot);
    const [dx, dy] = [width[slot]! / 2, height[slot]! / 2];
    const dashed = obstacles.fields.open[slot] === 1;
    const style = { color: colorOf(sketch, slot), fill: dashed ? 0 : 0.15, stroke: 0.9, dashed };
    sketch.add(slot, rectangle(x - dx, y - dy, x + dx, y + dy), style);
  });
}

/** Each body's position, and a stroke along its heading. */
function drawOrigins(sketch: Sketch): void {
  const { sim } = sketch;
  const { headingX, headingY } = sim.transforms.fields;
  const obstacles = sim.ecs.store(Obstacle);
  const lengthOf = (slot: number): number => (obstacles.has(slot) ? 0 : 1.5 * sim.radiusOf(slot) || 4);
  // At least that length, and a whole number, which the engine needn't box for every body of a horde.
  const reachOf = (slot: number): number => Math.min(1.5 * sim.radiusOf(slot) + 4, 1e9) | 0;
  sketch.eachNear(sim.transforms, sketch.limit, reachOf, (slot) => {
    const [at, length, color] = [sketch.at(slot), lengthOf(slot), colorOf(sketch, slot)];
    const ahead = { x: at.x + length * headingX[slot]!, y: at.y + length * headingY[slot]! };
    if (length > 0) sketch.line(slot, [at, ahead], color, 0.9);
    sketch.marker(slot, at, 'dot', 4, color);
  });
}

function ofSelf(world: World, { entity, name, kind, tick, state, target }: Explanation): string {
  const who = `${labelOf(world, entity)}${name && kind ? ` (${kind})` : ''}`;
  if (!world.hasComponent(entity, Transform)) return `At tick ${tick}, ${who} has no Transform, so it is nowhere.`;
  const transform = world.transform(entity);
  const doing = state ? `, in the state "${state}"${target ? `, after ${labelOf(world, target)}` : ''}` : '';
  return `At tick ${tick}, ${who} is at ${place(transform.getPosition())}, facing ${transform.getDirection()}${doing}.`;
}

/** Says who an entity is and where, and draws tiles and bodies. */
export const bodyTools: ModuleTools = {
  module: coreModule,
  explain: (world, explanation) => [ofSelf(world, explanation)],
  layers: {
    boxes: { legend: ['Boxes', 'Colliders and projectiles.'], draw: drawBoxes },
    origins: { legend: ['Origins', 'Positions and headings.'], draw: drawOrigins },
    tiles: { legend: ['Tiles', 'What the simulation takes to be in the way.'], optional: true, draw: drawWalls },
  },
};
