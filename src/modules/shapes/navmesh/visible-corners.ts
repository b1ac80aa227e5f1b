import { IntList } from '../../../core/ecs/index.ts';
import { ConeSpread } from './cone-spread.ts';
import { HEAD_ON, type Mesh } from './mesh.ts';
import type { Place } from './place.ts';

/** Lists the corners that a place or a corner sees, and round which a path from it could bend. */
export class VisibleCorners extends ConeSpread {
  readonly seen = new IntList();
  seesGoal = false;
  #takesHeadOn = false;
  readonly #pending = new IntList();

  /** Leaves out the dead ends that don't hold `goal`. */
  fromPlace(mesh: Mesh, place: Place, goal: Place): IntList {
    this.#reset(mesh);
    this.aimAt(goal);
    this.spreadFromPlace(place);
    return this.#finish();
  }

  /** Lists every corner that a place sees, even those that no path from it bends round. */
  allFrom(mesh: Mesh, place: Place): IntList {
    this.#reset(mesh);
    this.#takesHeadOn = true;
    this.spreadFromPlace(place);
    return this.#finish();
  }

  fromCorner(mesh: Mesh, corner: number): IntList {
    this.#reset(mesh);
    this.spreadFromCorner(corner);
    return this.#finish();
  }

  protected seeCorner(root: number, edge: number): void {
    const { mesh } = this;
    const corner = mesh.corners[edge]!;
    if (this.rootMarks[corner] === this.mark) return;
    this.rootMarks[corner] = this.mark;
    if (
      this.#takesHeadOn ||
      mesh.wallSide(corner, mesh.xs[edge]! - this.rootXs[root]!, mesh.ys[edge]! - this.rootYs[root]!) !== HEAD_ON
    )
      this.seen.push(corner);
  }

  protected seeGoal(): void {
    this.seesGoal = true;
  }

  protected takeCone(at: number): void {
    this.#pending.push(at);
  }

  #reset(mesh: Mesh): void {
    this.begin(mesh);
    this.seen.length = 0;
    this.seesGoal = this.#takesHeadOn = false;
  }

  #finish(): IntList {
    const pending = this.#pending;
    while (pending.length > 0) this.spreadThrough(pending.items[--pending.length]!);
    return this.seen;
  }
}
