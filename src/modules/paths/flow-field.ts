import { Vector } from '../../core/math/index.ts';
import { Blocks, IMPASSABLE, type Level, type MeshFlowField } from '../../core/space/index.ts';
import { Clearance, tilesFor } from './clearance.ts';
import { ClearanceTest, TilePoint } from './clearance-test.ts';
import { FarField } from './far-field.ts';
import { withRoom } from './grow.ts';
import { type FieldWave, Wavefront } from './wavefront.ts';

/** How far inside its block a body is steered, in tiles. */
const MARGIN = 1 / 1024;
/** A body that fills its block may overhang it by the rounding error of a 32-bit position, as a share of that position. */
const ROUNDING = 1.2e-7;

/** On a level of more cells than this, a field that need not be exact covers only this many round its goals. */
export const LARGE_LEVEL = 1 << 19;
const NEAR_CELLS = 1 << 15;

/**
 * The way to the nearest of many goals, from everywhere at once. It depends only on the level as it
 * is and on the last `setGoals`. Arguments are not checked.
 *
 * The arrays of `wave` go by cell. While the body is no bigger than a tile, that is `level.cellIndex` of
 * the tile under its centre. `cellOf` serves any body, and one that stands in a blocked tile too.
 */
export class FlowField {
  /** Distances, nearest goals and headings by cell. */
  readonly wave: FieldWave;
  /** What the last `sample` found: the goal's index, the distance to it, and the unit heading. */
  goal = -1;
  distance = Infinity;
  headingX = 0;
  headingY = 0;
  /** How far along that heading the body can go before it overshoots the gap that it lines up with. */
  leeway = Infinity;

  readonly #level: Level;
  /** Among shapes, a field on the navmesh answers in place of the wavefront. */
  #mesh: MeshFlowField | undefined;
  readonly #exact: boolean;
  readonly #mask: number;
  readonly #body: ClearanceTest;
  /** The place to sample on the navmesh. */
  readonly #place = new Vector();
  readonly #wanted = new TilePoint();
  readonly #snapped = new TilePoint();
  #clearance: Clearance;
  /** For bodies beyond the wavefront's limit. It is made when the first one asks. */
  #far: FarField | undefined;
  #farIsCurrent = false;
  #goals = new Float64Array(8);
  #goalCells = new Int32Array(4);
  #goalCount = 0;
  #maxDistance = Infinity;
  #revision = -1;

  /**
   * `mask` is what stops the spread: `IMPASSABLE`, which pays tile costs, or a flag such as `Blocks.Sound`. Unless it is
   * `exact`, bodies far from all goals on a large level follow a coarse route, which bounds the work of a spread.
   * It makes its own `wave` unless it is given one.
   */
  constructor(level: Level, mask: number = IMPASSABLE, exact = false, wave?: FieldWave) {
    this.#level = level;
    this.#mask = mask;
    this.#exact = exact;
    this.#body = new ClearanceTest(level, mask & Blocks.Everything);
    this.#clearance = new Clearance(level, 1, 1, mask);
    this.wave =
      wave ??
      new Wavefront(level, mask === IMPASSABLE, exact || level.cells.length <= LARGE_LEVEL ? Infinity : NEAR_CELLS);
  }

  /**
   * Sets `count` goals from x, y pairs, for a body of the given half-size. It starts anew, and returns
   * true, only if the level or a goal's cell changed. It then spreads as far as the places that are sampled.
   */
  setGoals(
    xy: Float64Array,
    count: number,
    halfWidth: number,
    maxDistance = Infinity,
    halfHeight = halfWidth,
  ): boolean {
    const level = this.#level;
    level.sync();
    if (!level.geometry) this.#mesh = undefined;
    else this.#mesh ??= level.geometry.paths(level).field(this.#mask & Blocks.Everything, this.#exact);
    if (this.#mesh) return this.#mesh.setGoals(xy, count, halfWidth, halfHeight, maxDistance);
    let stale = level.revision !== this.#revision || count !== this.#goalCount || maxDistance !== this.#maxDistance;
    this.#revision = level.revision;
    this.#goalCount = count;
    this.#maxDistance = maxDistance;
    this.#body.resize(halfWidth, halfHeight);
    const columns = tilesFor(this.#body.halfX);
    const rows = tilesFor(this.#body.halfY);
    if (columns !== this.#clearance.columns || rows !== this.#clearance.rows) {
      this.#clearance = new Clearance(level, columns, rows, this.#mask);
      this.#far = undefined;
      stale = true;
    }
    this.#clearance.refresh();
    this.#goals = withRoom(this.#goals, 2 * count);
    this.#goalCells = withRoom(this.#goalCells, count);
    for (let goal = 0; goal < count; goal++) {
      this.#goals[2 * goal] = xy[2 * goal]!;
      this.#goals[2 * goal + 1] = xy[2 * goal + 1]!;
      const cell = this.cellOf(xy[2 * goal]!, xy[2 * goal + 1]!);
      stale ||= cell !== this.#goalCells[goal];
      this.#goalCells[goal] = cell;
    }
    if (stale) this.#restart();
    return stale;
  }

  /** Builds what the first sample far from the goals would. */
  warmUp(): void {
    if (!this.#mesh && this.#level.cells.length > LARGE_LEVEL) this.#farField();
  }

  #restart(): void {
    this.wave.start(this.#clearance, this.#goalCells, this.#goalCount, this.#maxDistance);
    this.#farIsCurrent = false;
  }

  /** A spread that went on over a changed level would mix the two, so it starts again. */
  #followEdits(): void {
    this.#revision = this.#level.revision;
    this.#clearance.refresh();
    this.#restart();
  }

  #farField(): FarField {
    this.#far ??= new FarField(this.#clearance);
    if (!this.#farIsCurrent) this.#far.setGoals(this.#goalCells, this.#goalCount);
    this.#farIsCurrent = true;
    return this.#far;
  }

  /** Takes the goal, distance and heading of a cell that the wavefront has not reached, if it has any. */
  #readFar(cell: number): boolean {
    if (cell === 0 || !this.wave.exhausted) return false;
    return this.#farField().read(cell, this);
  }

  /** The cell of a body at (x, y), or a free one close by if that is blocked, or else 0, which is never reached. */
  cellOf(x: number, y: number): number {
    this.#wanted.place(this.#level, x, y);
    return this.#locate();
  }

  /** The middle of a cell's block, in world units. */
  centreX(cell: number): number {
    const { stride, tileWidth, originX } = this.#level;
    return ((cell % stride) - 1 + this.#clearance.columns / 2) * tileWidth + originX;
  }

  centreY(cell: number): number {
    const { stride, tileHeight, originY } = this.#level;
    return (Math.floor(cell / stride) - 1 + this.#clearance.rows / 2) * tileHeight + originY;
  }

  /**
   * Reads the field for a body at (x, y), and says whether a goal can be reached. Unlike a cell's own
   * heading, this one lines the body up with doorways, leads it out of blocked tiles, and ends at the
   * goal itself. It works in open space too.
   */
  sample(x: number, y: number): boolean {
    if (this.#mesh) {
      this.#place.x = x;
      this.#place.y = y;
      return this.#mesh.sample(this.#place, this);
    }
    this.#wanted.place(this.#level, x, y);
    return this.#read();
  }

  /** `sample` at `(xs[i], ys[i])`. It runs for every swarmer, where two float arguments would allocate. */
  sampleAt(xs: Float32Array, ys: Float32Array, i: number): boolean {
    if (this.#mesh) {
      this.#place.x = xs[i]!;
      this.#place.y = ys[i]!;
      return this.#mesh.sample(this.#place, this);
    }
    const level = this.#level;
    this.#wanted.x = (xs[i]! - level.originX) / level.tileWidth + 1;
    this.#wanted.y = (ys[i]! - level.originY) / level.tileHeight + 1;
    return this.#read();
  }

  /** Writes, for x and then y: the origin, a tile's size, half the block and half the body in tiles, and the level's tiles. */
  describeAxes(axes: Float64Array): void {
    const level = this.#level;
    for (let at = 0; at <= 5; at += 5) {
      axes[at] = at ? level.originY : level.originX;
      axes[at + 1] = at ? level.tileHeight : level.tileWidth;
      axes[at + 2] = (at ? this.#clearance.rows : this.#clearance.columns) / 2;
      axes[at + 3] = at ? this.#body.halfY : this.#body.halfX;
      axes[at + 4] = at ? level.height : level.width;
    }
  }

  /** The wavefront, for reading many cells at once, after it has caught up with the level. */
  currentWave(): FieldWave {
    if (this.#level.revision !== this.#revision) this.#followEdits();
    return this.wave;
  }

  #locate(): number {
    const level = this.#level;
    const { open, columns, rows } = this.#clearance;
    const column = Math.floor(this.#wanted.x - columns / 2 + 0.5);
    const row = Math.floor(this.#wanted.y - rows / 2 + 0.5);
    const cell = level.contains(column - 1, row - 1) ? (row * level.stride + column) | 0 : 0;
    this.#snapped.cell = 0;
    if (open[cell]) return cell;
    return level.bounded && this.#body.snap(this.#clearance, this.#wanted, this.#snapped, false)
      ? this.#snapped.cell
      : 0;
  }

  #read(): boolean {
    const level = this.#level;
    const { wave } = this;
    const { tileWidth, tileHeight, stride } = level;
    const { x, y } = this.#wanted;
    if (level.revision !== this.#revision) this.#followEdits();
    const cell = this.#locate();
    this.headingX = this.headingY = 0;
    this.leeway = Infinity;
    if (wave.aim(cell)) {
      this.distance = wave.distances[cell]!;
      if (this.distance === 0) return this.#goStraight(cell);
      this.goal = wave.nearest[cell]!;
      this.headingX = wave.headings[2 * cell]!;
      this.headingY = wave.headings[2 * cell + 1]!;
    } else if (!level.bounded) return this.#goStraight(cell);
    else if (!this.#readFar(cell)) {
      this.goal = -1;
      this.distance = Infinity;
      return false;
    }
    const { open, columns, rows } = this.#clearance;
    const row = (cell / stride) | 0;
    const offX = x - (cell - row * stride) - columns / 2;
    const offY = y - row - rows / 2;
    let dx = this.headingX;
    let dy = this.headingY;
    // The signs are computed, since branches on them would often be mispredicted.
    const sideX = 1 - 2 * +(offX < 0);
    const sideY = 1 - 2 * +(offY < 0);
    const cornerX = !open[cell + sideX + (1 - 2 * +(dy < 0)) * stride];
    const cornerY = !open[cell + sideY * stride + 1 - 2 * +(dx < 0)];
    if (!(+cornerX | +cornerY | this.#snapped.cell)) return true;
    const slackX = columns / 2 - this.#body.halfX;
    const slackY = rows / 2 - this.#body.halfY;
    const overX = sideX * offX - Math.max(slackX - MARGIN, ROUNDING * (Math.abs(level.originX) / tileWidth + x));
    const overY = sideY * offY - Math.max(slackY - MARGIN, ROUNDING * (Math.abs(level.originY) / tileHeight + y));
    let stretch = Infinity;
    // A body that overhangs its block would catch on a corner ahead, so it aims just past that corner.
    if (this.#snapped.cell) {
      dx = -offX * tileWidth;
      dy = -offY * tileHeight;
    } else if (cornerX && dy && overX > 0) {
      stretch = Math.abs(offX) / overX;
      dx = -sideX * overX * tileWidth;
      dy = Math.sign(dy) * Math.max(0, slackY - Math.sign(dy) * offY) * tileHeight;
    } else if (cornerY && dx && overY > 0) {
      stretch = Math.abs(offY) / overY;
      dy = -sideY * overY * tileHeight;
      dx = Math.sign(dx) * Math.max(0, slackX - Math.sign(dx) * offX) * tileWidth;
    } else return true;
    const length = Math.sqrt(dx * dx + dy * dy);
    this.leeway = stretch * length;
    this.headingX = dx / length;
    this.headingY = dy / length;
    return true;
  }

  /** Heads for the nearest of the goals in `cell`. In open space all are in cell 0. */
  #goStraight(cell: number): boolean {
    const { tileWidth, tileHeight, originX, originY } = this.#level;
    this.goal = -1;
    this.distance = Infinity;
    for (let goal = 0; goal < this.#goalCount; goal++) {
      if (this.#goalCells[goal] !== cell) continue;
      const dx = this.#goals[2 * goal]! - originX - (this.#wanted.x - 1) * tileWidth;
      const dy = this.#goals[2 * goal + 1]! - originY - (this.#wanted.y - 1) * tileHeight;
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance >= this.distance || (cell === 0 && distance > this.#maxDistance)) continue;
      this.goal = goal;
      this.distance = distance;
      this.headingX = distance > 1e-6 ? dx / distance : 0;
      this.headingY = distance > 1e-6 ? dy / distance : 0;
    }
    return this.goal >= 0;
  }
}
