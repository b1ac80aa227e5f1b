import { AABB, GameEntity, type Ray, Vector3, Vision } from 'yuka';
import { TILE } from '../rooms.ts';
import { FOV, headingOf, RANGE, type SightLayout, type Watch } from '../sight.ts';

/** A wall as a plain box, which is far quicker for Yuka than the meshes its examples use. */
class Wall extends GameEntity {
  readonly box: AABB;

  constructor(left: number, right: number, row: number) {
    super();
    this.box = new AABB(new Vector3(left * TILE, -1, row * TILE), new Vector3(right * TILE, 1, (row + 1) * TILE));
  }

  override lineOfSightTest(ray: Ray, intersectionPoint: Vector3): Vector3 | null {
    return ray.intersectAABB(this.box, intersectionPoint);
  }
}

/** `Vision`, asked only about targets in range, and given only the walls between each observer and its targets. */
export function yukaWatch({ rows, observers, targets }: SightLayout): Watch {
  const walls = rows.flatMap((text, row) =>
    [...text.matchAll(/#+/g)].map((run) => new Wall(run.index, run.index + run[0].length, row)),
  );
  const points = targets.map(({ x, y }) => new Vector3(x, 0, y));
  const visions = observers.map(({ x, y, facing }) => {
    const owner = new GameEntity();
    owner.position.set(x, 0, y);
    owner.lookAt(new Vector3(x + headingOf(facing).x, 0, y + headingOf(facing).y));
    const vision = Object.assign(new Vision(owner), { range: RANGE, fieldOfView: (FOV * Math.PI) / 180 + 1e-6 });
    const local = new AABB().fromPoints([
      owner.position,
      ...points.filter((point) => point.distanceTo(owner.position) <= RANGE),
    ]);
    for (const wall of walls) if (wall.box.intersectsAABB(local)) vision.addObstacle(wall);
    return { vision, position: owner.position };
  });
  const pairs: number[] = [];
  return {
    tick() {
      pairs.length = 0;
      for (let i = 0; i < visions.length; i++) {
        const { vision, position } = visions[i]!;
        for (let t = 0; t < points.length; t++) {
          if (position.squaredDistanceTo(points[t]!) <= RANGE * RANGE && vision.visible(points[t]!))
            pairs.push(i * points.length + t);
        }
      }
    },
    pairs: () => pairs,
  };
}
