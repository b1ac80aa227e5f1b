import {
  COLORS,
  type Explanation,
  labelOf,
  type ModuleTools,
  percent,
  rectangle,
  type Sketch,
} from '../../core/debug/index.ts';
import { type Store, slotOf } from '../../core/ecs/index.ts';
import type { OverlayStyle, World } from '../../core/world/index.ts';
import { sightCone } from '../sight/index.ts';
import { lightAt } from './functions.ts';
import { stealthIn, stealthModule } from './module.ts';

function explain(world: World, { entity }: Explanation): string[] {
  const stealth = stealthIn(world);
  const { hiding } = stealth;
  const slot = slotOf(entity);
  const sentences: string[] = [];
  const light = world.sim.transforms.has(slot) ? lightAt(world, world.transform(entity).getPosition()) : 1;
  if (light < 1) sentences.push(`The light where it stands is ${percent(light)}.`);
  if (stealth.crouches(slot)) sentences.push('It is crouching, so low cover hides it.');
  if (hiding.hidden.has(slot)) sentences.push(`It is hiding in ${labelOf(world, hiding.placeOf(slot))}.`);
  const hider = hiding.witnesses.has(slot) ? hiding.witnesses.fields.entity[slot]! : 0;
  if (world.isAlive(hider))
    sentences.push(`It knows that ${labelOf(world, hider)} hid in ${labelOf(world, hiding.placeOf(slotOf(hider)))}.`);
  return sentences;
}

function drawBoxes(sketch: Sketch, store: Store, styleOf: (slot: number) => OverlayStyle): void {
  const { width, height } = sketch.sim.colliders.fields;
  sketch.eachNear(
    store,
    sketch.limit,
    (slot) => Math.max(width[slot]!, height[slot]!) / 2,
    (slot) => {
      const { x, y } = sketch.at(slot);
      const [across, down] = [width[slot]! / 2, height[slot]! / 2];
      sketch.add(slot, rectangle(x - across, y - down, x + across, y + down), styleOf(slot));
    },
  );
}

function draw(sketch: Sketch): void {
  const { lighting, covers, hiding } = stealthIn(sketch.world);
  const { areas, lamps } = lighting;
  drawBoxes(sketch, areas, (slot) => {
    const light = areas.fields.light[areas.rowOf(slot)]!;
    return { color: light < 1 ? 0x0a0c24 : COLORS.white, fill: light < 1 ? 0.6 * (1 - light) : 0.15, stroke: 0.6 };
  });
  const radiusOf = (slot: number): number => lamps.fields.radius[lamps.rowOf(slot)]!;
  sketch.eachNear(lamps, Math.ceil(sketch.limit / 10), radiusOf, (slot) => {
    const { radius, brightness, on } = lamps.table.read(lamps.rowOf(slot));
    const eye = { ...sketch.at(slot), heading: { x: 1, y: 0 }, fov: 360, entity: sketch.world.entityAt(slot) };
    for (const range of on ? [radius, radius / 2] : []) {
      const points = sightCone(sketch.sim.level, { ...eye, range }).slice(1);
      if (points.length > 2)
        sketch.add(slot, { type: 'polygon', points }, { color: 0xfff0b0, fill: 0.1 * brightness, stroke: 0 });
    }
    sketch.marker(slot, eye, 'dot', 7, on ? COLORS.wary : COLORS.neutral);
  });
  drawBoxes(sketch, covers.store, () => ({ color: COLORS.neutral, fill: 0.3, stroke: 0.9, dashed: true }));
  drawBoxes(sketch, hiding.places, () => ({ color: COLORS.player, fill: 0.2, stroke: 0.9, dashed: true }));
}

// Light is part of the ground, and lies under the cones.
export const stealthTools: ModuleTools = { module: stealthModule, explain, layers: { cones: { draw } } };
