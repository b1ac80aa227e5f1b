import { Collider, FARTHEST, type Simulation, Transform } from '../../core/bodies/index.ts';
import { defineComponent, type Entity, type Query, type Store } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { allRoundLook, type Look } from '../sight/index.ts';

/** Sets the `light` within an entity's box, from 0 to 1. Where several overlap, the smallest box counts. */
export const LightArea = defineComponent(
  'foecraft:LightArea',
  { light: 'f32' },
  { module: 'stealth', pooled: true, defaults: { light: 0.25 }, ranges: { light: [0, 1] } },
);

/** While `on`, lights what it has a line of sight to: at its full `brightness` out to half its `radius`, and then less. */
export const Lamp = defineComponent(
  'foecraft:Lamp',
  { radius: 'f32', brightness: 'f32', on: 'bool' },
  {
    module: 'stealth',
    pooled: true,
    defaults: { radius: 64, brightness: 1, on: true },
    ranges: { radius: [0, FARTHEST], brightness: [0, 1] },
  },
);

/** Works out the light at a point from areas and lamps. It keeps nothing, so either may move or change at any time. */
export class Lighting {
  readonly areas: Store<typeof LightArea.schema>;
  readonly lamps: Store<typeof Lamp.schema>;
  readonly #sim: Simulation;
  readonly #placedAreas: Query;
  readonly #placedLamps: Query;
  readonly #look: Look;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.areas = sim.ecs.store(LightArea);
    this.lamps = sim.ecs.store(Lamp);
    this.#placedAreas = sim.ecs.query([LightArea, Transform, Collider]);
    this.#placedLamps = sim.ecs.query([Lamp, Transform]);
    this.#look = allRoundLook(sim.level);
  }

  /** The brightest of the area's light and each lamp's. `body` casts no shadow. */
  at(point: Point, body: Entity): number {
    const look = this.#look;
    let light = this.#ambient(point);
    look.targetX = point.x;
    look.targetY = point.y;
    look.ray.ignoreB = body;
    for (let i = 0, count = this.#placedLamps.refresh(); i < count && light < 1; i++) {
      const { x, y } = this.#sim.transforms.fields;
      const { radius, brightness, on } = this.lamps.fields;
      const slot = this.#placedLamps.slots[i]!;
      const row = this.lamps.rowOf(slot);
      const dx = point.x - x[slot]!;
      const dy = point.y - y[slot]!;
      const shed = brightness[row]! * Math.min(1, 2 - (2 * Math.sqrt(dx * dx + dy * dy)) / radius[row]!);
      if (!on[row] || !(shed > light)) continue;
      look.eyeX = x[slot]!;
      look.eyeY = y[slot]!;
      look.ray.ignoreA = this.#sim.ecs.handleAt(slot);
      if (look.count(1) > 0) light = shed;
    }
    return light;
  }

  #ambient(point: Point): number {
    const count = this.#placedAreas.refresh();
    const { x, y } = this.#sim.transforms.fields;
    const { width, height } = this.#sim.colliders.fields;
    let light = 1;
    for (let i = 0, smallest = Infinity; i < count; i++) {
      const slot = this.#placedAreas.slots[i]!;
      const size = width[slot]! * height[slot]!;
      const inside =
        2 * Math.abs(point.x - x[slot]!) <= width[slot]! && 2 * Math.abs(point.y - y[slot]!) <= height[slot]!;
      if (!inside || size >= smallest) continue;
      smallest = size;
      light = this.areas.fields.light[this.areas.rowOf(slot)]!;
    }
    return light;
  }
}
