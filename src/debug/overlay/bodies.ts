import { Obstacle } from '../../core/bodies/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { Projectile } from '../../modules/combat/index.ts';
import { Sight } from '../../modules/sight/index.ts';
import { COLORS, rectangle } from './shapes.ts';
import type { Sketch } from './sketch.ts';

/** More labels than this hide each other. */
const MOST_LABELS = 24;

function colorOf({ sim, selected }: Sketch, slot: number): number {
  if (slot === selected) return COLORS.white;
  if (sim.playables.has(slot)) return COLORS.player;
  return sim.ecs.store(Obstacle).has(slot) || !sim.velocities.has(slot) ? COLORS.neutral : COLORS.enemy;
}

/** The columns and rows of the tiles in view, each from the first up to the last. */
export function tilesInView({ sim: { level }, view }: Sketch): [number, number, number, number] {
  return [
    Math.max(0, level.columnAt(view.left)),
    Math.max(0, level.rowAt(view.top)),
    Math.min(level.width - 1, level.columnAt(view.right)),
    Math.min(level.height - 1, level.rowAt(view.bottom)),
  ];
}

/** Runs of tiles that block the same things. Those that block only some are fainter. */
export function drawTiles(sketch: Sketch): void {
  const { level } = sketch.sim;
  const { originX, originY, tileWidth, tileHeight, cells } = level;
  const [first, top, last, bottom] = tilesInView(sketch);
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

export function drawBoxes(sketch: Sketch): void {
  const { colliders, ecs } = sketch.sim;
  const { width, height } = colliders.fields;
  const obstacles = ecs.store(Obstacle);
  const projectiles = ecs.store(Projectile);
  const reachOf = (slot: number): number => Math.max(width[slot]!, height[slot]!) / 2;
  sketch.eachNear(colliders, sketch.limit, reachOf, (slot) => {
    const { x, y } = sketch.at(slot);
    const [dx, dy] = [width[slot]! / 2, height[slot]! / 2];
    const dashed = obstacles.fields.open[slot] === 1;
    const style = { color: colorOf(sketch, slot), fill: dashed ? 0 : 0.15, stroke: 0.9, dashed };
    sketch.add(slot, rectangle(x - dx, y - dy, x + dx, y + dy), style);
  });
  const radiusOf = (slot: number): number => projectiles.fields.radius[projectiles.rowOf(slot)]!;
  sketch.eachNear(projectiles, sketch.limit, radiusOf, (slot) => {
    const circle = { type: 'circle', ...sketch.at(slot), radius: radiusOf(slot) } as const;
    sketch.add(slot, circle, { color: COLORS.wary, fill: 0.3, stroke: 0.9 });
  });
}

/** Each body's position, and a stroke along its heading. */
export function drawOrigins(sketch: Sketch): void {
  const { sim } = sketch;
  const { headingX, headingY } = sim.transforms.fields;
  const obstacles = sim.ecs.store(Obstacle);
  const lengthOf = (slot: number): number => (obstacles.has(slot) ? 0 : 1.5 * sim.radiusOf(slot) || 4);
  sketch.eachNear(sim.transforms, sketch.limit, lengthOf, (slot) => {
    const [at, length, color] = [sketch.at(slot), lengthOf(slot), colorOf(sketch, slot)];
    const ahead = { x: at.x + length * headingX[slot]!, y: at.y + length * headingY[slot]! };
    if (length > 0) sketch.line(slot, [at, ahead], color, 0.9);
    sketch.marker(slot, at, 'dot', 4, color);
  });
}

/** The state of the selected entity, and of those that can see. */
export function drawLabels(sketch: Sketch): void {
  const { sim, world, selected } = sketch;
  const seers = sim.ecs.store(Sight);
  const label = (slot: number): boolean => {
    const { x, y } = sketch.at(slot);
    if (!sketch.shows(x, y)) return false;
    const entity = sim.ecs.handleAt(slot);
    const name = slot === selected ? world.nameOf(entity) || world.kindOf(entity) : '';
    const text = [name, world.statusOf(entity).state].filter(Boolean).join(': ');
    const above = y - sim.colliders.fields.height[slot]! / 2 - 2;
    if (text) sketch.add(slot, { type: 'text', x, y: above, text }, { color: COLORS.white, fill: 1, stroke: 0 });
    return text !== '';
  };
  if (selected >= 0 && !seers.has(selected)) label(selected);
  sketch.each(seers, Math.min(MOST_LABELS, sketch.limit), label);
}
