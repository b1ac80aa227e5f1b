import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { checkNumber, FoecraftError, show, Vector } from '../../core/math/index.ts';
import type { PositionQuery, Spot, World } from '../../core/world/index.ts';

/** Asks a query's own tests and scores, and is the spot that they are shown. */
export class CustomCriteria implements Spot {
  readonly world: World;
  readonly about = new Vector();
  entity: Entity = 0;
  x = 0;
  y = 0;

  constructor(world: World) {
    this.world = world;
  }

  /** Turns to the spot under test. */
  at(spot: Point & { aboutX: number; aboutY: number }, slot: number): this {
    this.entity = this.world.entityAt(slot);
    this.x = spot.x;
    this.y = spot.y;
    this.about.x = spot.aboutX;
    this.about.y = spot.aboutY;
    return this;
  }

  firstFailed(tests: NonNullable<PositionQuery['tests']>): string | undefined {
    for (const name in tests) if (!tests[name]!(this)) return name;
    return undefined;
  }

  score(scores: NonNullable<PositionQuery['scores']>): number {
    let sum = 0;
    for (const name in scores) {
      const score = scores[name]!(this);
      sum += Number.isFinite(score) ? score : checkNumber(`The result of the position score ${show(name)}`, score);
    }
    return sum;
  }
}

/** Returns a copy of a query's `tests` or `scores` if it holds only functions. */
export function checkCriteria<T extends object>(key: string, criteria: T): T {
  if (typeof criteria !== 'object' || criteria === null || Array.isArray(criteria)) {
    throw new FoecraftError(
      `"${key}" must hold functions by name, as in { dry: (spot) => ... }, but is ${show(criteria)}.`,
    );
  }
  for (const [name, value] of Object.entries(criteria)) {
    if (typeof value !== 'function')
      throw new FoecraftError(`"${key}.${name}" must be a function, but is ${show(value)}.`);
  }
  return { ...criteria };
}
