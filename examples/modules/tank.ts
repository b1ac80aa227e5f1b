// A new way of moving, as a third party would write it: a tank turns on the spot, and drives only straight ahead.
// `goTo` and every stock action drive it through the Locomotion interface.
import {
  Collider,
  createPathfinder,
  defineComponent,
  defineModule,
  type Entity,
  lengthOf,
  Transform,
  Velocity,
  type WalkStatus,
} from 'foecraft';

const STATUSES: readonly WalkStatus[] = ['idle', 'moving', 'arrived', 'unreachable'];
const [IDLE, MOVING, ARRIVED, UNREACHABLE] = [0, 1, 2, 3];

/** Drives at `speed` world units a second, and turns at the rate of its Turning. The other fields are its order. */
export const Tracks = defineComponent(
  'Tracks',
  { speed: 'f32', status: 'u8', goalX: 'f32', goalY: 'f32', stopWithin: 'f32', pace: 'f32', announce: 'bool' },
  { defaults: { speed: 60 }, ranges: { status: [IDLE, UNREACHABLE] } },
);

/** It drives once the cosine of the angle to its next waypoint is above this. */
const LINED_UP = 0.9999;

export const tankModule = defineModule({
  name: 'tank',
  install(builder) {
    const { world } = builder;
    // A pathfinder's answers depend on the level alone, so it holds no state that a rollback would miss.
    const pathfinder = createPathfinder(world.level);

    /** The way from where a tank stands, worked out afresh so that there is no path to keep. */
    function pathOf(entity: Entity) {
      const { goalX, goalY } = world.get(entity, Tracks);
      const { width, height } = world.get(entity, Collider);
      const options = { size: [width, height], nearest: true } as const;
      return pathfinder.find(world.transform(entity).getPosition(), { x: goalX, y: goalY }, options);
    }

    function drive(entity: Entity): void {
      const { speed, status, stopWithin, pace, announce } = world.get(entity, Tracks);
      world.set(entity, Velocity, { x: 0, y: 0 });
      if (status !== MOVING) return;
      const { x, y, headingX, headingY } = world.get(entity, Transform);
      const path = pathOf(entity);
      const next = path?.points.find((point) => lengthOf(point.x - x, point.y - y) > 0.01);
      if (!path || !next || (!path.partial && path.length <= stopWithin)) {
        const arrived = path?.partial === false;
        world.set(entity, Tracks, { status: arrived ? ARRIVED : UNREACHABLE });
        if (announce)
          world.emit(arrived ? 'arrived' : 'stuck', { source: entity, x, y, detail: arrived ? '' : 'unreachable' });
        return;
      }
      const [dx, dy] = [next.x - x, next.y - y];
      const distance = lengthOf(dx, dy);
      world.transform(entity).turnToward(dx, dy);
      if (dx * headingX + dy * headingY < LINED_UP * distance) return;
      const share = Math.min(speed * pace, distance * world.tickRate) / distance;
      world.set(entity, Velocity, { x: dx * share, y: dy * share });
    }

    builder.locomotion({
      component: Tracks,
      goTo(slot, { x, y, stopWithin, pace, announce }) {
        const entity = world.entityAt(slot);
        const { status, goalX, goalY } = world.get(entity, Tracks);
        // The same order again doesn't restart a journey that has ended.
        const repeated = status !== IDLE && goalX === Math.fround(x) && goalY === Math.fround(y);
        world.set(entity, Tracks, {
          status: repeated ? status : MOVING,
          goalX: x,
          goalY: y,
          stopWithin,
          pace,
          announce,
        });
      },
      stop: (slot) => world.set(world.entityAt(slot), Tracks, { status: IDLE }),
      status: (slot) => STATUSES[world.columns(Tracks).status[slot]!]!,
      journey(slot) {
        const entity = world.entityAt(slot);
        const { status, goalX, goalY } = world.get(entity, Tracks);
        return { goal: { x: goalX, y: goalY }, path: (status === MOVING && pathOf(entity)?.points) || [] };
      },
    });
    builder.system({
      name: 'drive',
      phase: 'steer',
      query: [Tracks, Transform, Velocity, Collider],
      run(_, slots) {
        for (const slot of slots) drive(world.entityAt(slot));
      },
    });
    builder.explain((entity) => {
      if (!world.hasComponent(entity, Tracks) || !world.hasComponent(entity, Velocity)) return [];
      const { x, y } = world.get(entity, Velocity);
      return world.get(entity, Tracks).status === MOVING && x === 0 && y === 0 ? ['It is turning on the spot.'] : [];
    });
  },
});
