// A sense of smell, as a third party would write it. Whatever has a Scent leaves a trail, and whatever has a Nose
// notices the freshest mark near it. Stock actions then follow that as they would a noise.
import {
  defineComponent,
  defineModule,
  defineSense,
  type Entity,
  lengthOf,
  type OverlayDrawing,
  raycast,
  Transform,
} from 'foecraft';

declare module 'foecraft' {
  interface Senses {
    smell: unknown;
  }
}

/** Leaves a mark once in `interval` seconds. */
export const Scent = defineComponent('Scent', { interval: 'f32' }, { defaults: { interval: 0.25 } });

/** Smells marks within `range` world units, unless a wall is between. `newest` is the tick of the last that it reported. */
export const Nose = defineComponent('Nose', { range: 'f32', newest: 'f64' }, { defaults: { range: 48 } });

/** Seconds for which a mark can be smelled. */
const LIFETIME = 10;

const smell = defineSense('smell', { verb: 'smelled' });

export const smellModule = defineModule({
  name: 'smell',
  requires: [smell],
  install(builder) {
    const { world } = builder;
    const { report } = builder.use(smell);
    // The trail belongs to no entity, so it is a table. The oldest mark comes first.
    const trail = builder.table('Scent marks', { x: 'f32', y: 'f32', owner: 'entity', tick: 'f64' }, { maxRows: 1024 });
    const ageOf = (row: number): number => (world.tick - trail.columns.tick[row]!) / world.tickRate;

    /** The row of the freshest mark that an entity can smell, or -1. */
    function freshestMark(entity: Entity): number {
      const nose = world.transform(entity).getPosition();
      const { range } = world.get(entity, Nose);
      const { x, y, owner } = trail.columns;
      for (let row = trail.count - 1; row >= 0; row--) {
        const mark = { x: x[row]!, y: y[row]! };
        const near = owner[row] !== entity && lengthOf(mark.x - nose.x, mark.y - nose.y) <= range;
        if (near && !raycast(world.level, nose, mark)) return row;
      }
      return -1;
    }

    builder.component(Scent, Nose);
    builder.system({
      name: 'fade marks',
      phase: 'sense',
      run() {
        while (trail.count > 0 && ageOf(0) > LIFETIME) trail.remove(0);
      },
    });
    builder.system({
      name: 'leave marks',
      phase: 'sense',
      query: [Scent, Transform],
      run(_, slots) {
        const { x, y } = world.columns(Transform);
        const { interval } = world.columns(Scent);
        for (const slot of slots) {
          if (world.tick % Math.max(1, Math.round(interval[slot]! * world.tickRate)) !== 0) continue;
          if (trail.count === trail.maxRows) trail.remove(0);
          trail.add({ x: x[slot], y: y[slot], owner: world.entityAt(slot), tick: world.tick });
        }
      },
    });
    builder.system({
      name: 'sniff',
      phase: 'remember',
      query: [Nose, Transform],
      run(_, slots) {
        const { newest } = world.columns(Nose);
        for (const slot of slots) {
          const entity = world.entityAt(slot);
          const row = freshestMark(entity);
          if (row < 0 || trail.columns.tick[row]! <= newest[slot]!) continue;
          const { x, y, owner, tick } = trail.get(row);
          newest[slot] = tick;
          report(entity, { entity: owner, x, y, awareness: 1 });
        }
      },
    });

    builder.explain((entity) => {
      if (!world.hasComponent(entity, Nose) || !world.hasComponent(entity, Transform)) return [];
      const row = freshestMark(entity);
      return [row < 0 ? 'It smells nothing.' : `The freshest scent near it is ${ageOf(row).toFixed(1)} s old.`];
    });
    builder.overlay('Scent', () =>
      Array.from({ length: trail.count }, (_, row): OverlayDrawing => {
        const { x, y } = trail.get(row);
        return { type: 'circle', x, y, radius: 2, color: 0xb6e36c, fill: 1 - ageOf(row) / LIFETIME, stroke: 0 };
      }),
    );
  },
});
