import { Collider, NOT_NEGATIVE, type Simulation, Transform } from '../../core/bodies/index.ts';
import { defineComponent, type Entity, type Query, type Store } from '../../core/ecs/index.ts';
import type { Look } from '../sight/index.ts';

/** Marks an entity that low cover hides. */
export const Crouching = defineComponent('foecraft:Crouching', {}, { module: 'stealth' });

/** Its box hides those who crouch behind it, with their centres within `reach` world units of it. */
export const LowCover = defineComponent(
  'foecraft:LowCover',
  { reach: 'f32' },
  { module: 'stealth', pooled: true, defaults: { reach: 24 }, ranges: { reach: NOT_NEGATIVE } },
);

/** Finds the low cover between an eye and a target. */
export class Covers {
  readonly store: Store<typeof LowCover.schema>;
  readonly #sim: Simulation;
  readonly #placed: Query;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.store = sim.ecs.store(LowCover);
    this.#placed = sim.ecs.query([LowCover, Transform, Collider]);
  }

  /** The first one near the target that the line to its centre touches, or 0. */
  between({ eyeX, eyeY, targetX, targetY }: Look): Entity {
    const count = this.#placed.refresh();
    const { x, y } = this.#sim.transforms.fields;
    const { width, height } = this.#sim.colliders.fields;
    const dx = targetX - eyeX;
    const dy = targetY - eyeY;
    for (let i = 0; i < count; i++) {
      const slot = this.#placed.slots[i]!;
      const reach = this.store.fields.reach[this.store.rowOf(slot)]!;
      const gapX = Math.max(0, Math.abs(targetX - x[slot]!) - 0.5 * width[slot]!);
      const gapY = Math.max(0, Math.abs(targetY - y[slot]!) - 0.5 * height[slot]!);
      if (gapX * gapX + gapY * gapY > reach * reach) continue;
      // A segment misses a box if the x axis, the y axis or its own normal separates them. All lengths are doubled.
      const offX = eyeX + targetX - 2 * x[slot]!;
      const offY = eyeY + targetY - 2 * y[slot]!;
      if (Math.abs(offX) > width[slot]! + Math.abs(dx) || Math.abs(offY) > height[slot]! + Math.abs(dy)) continue;
      if (Math.abs(dx * offY - dy * offX) <= Math.abs(dx) * height[slot]! + Math.abs(dy) * width[slot]!)
        return this.#sim.ecs.handleAt(slot);
    }
    return 0;
  }
}
