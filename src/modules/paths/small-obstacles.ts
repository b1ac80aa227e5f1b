import { IntList } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import { Blocks, IMPASSABLE, Level, OCCUPIED } from '../../core/space/index.ts';
import { type ClearanceTest, TilePoint } from './clearance-test.ts';
import { Polyline } from './polyline.ts';
import type { VisibilityGraph } from './visibility-graph.ts';

/** How many changed cells the view remembers for graphs that lag behind. */
const JOURNAL = 4096;
/** A path is mended in steps of this many tiles, and a detour rejoins it within this many steps. */
const STEP = 0.5;
const MOST_STEPS = 32;

/** A world's level in which a tile is solid where an obstacle closes it, and open where one leaves room. */
export class OpenedLevel extends Level {
  /** The cells that are open here and occupied in the world. */
  opened = new Set<number>();
  readonly #source: Level;
  #journal = new IntList();
  #sourceRevision = -1;
  #obstacleRevision = -1;

  constructor(source: Level) {
    super(source);
    this.#source = source;
  }

  /** Catches up with the source, which the caller has synced, and tells whether any cell is opened. */
  refresh(): boolean {
    const source = this.#source;
    if (this.#obstacleRevision === source.obstacles.revision && this.#sourceRevision === source.revision)
      return this.opened.size > 0;
    const before = this.opened;
    const changes = before.size === 0 ? null : source.changesSince(this.#sourceRevision);
    this.opened = partlyCovered(source);
    this.#obstacleRevision = source.obstacles.revision;
    this.#sourceRevision = source.revision;
    if (this.opened.size === 0) return false;
    if (!changes || this.#journal.length > JOURNAL) {
      this.#journal = new IntList();
      this.revision++;
    }
    if (changes) for (const cell of [...changes, ...before, ...this.opened]) this.#copy(cell);
    else this.cells = source.cells.map((_, cell) => this.#flagsOf(cell));
    this.costs = source.costs;
    return true;
  }

  /** Whether a path by some opened cell could be shorter than `length`, in world units. */
  opensWithin(from: TilePoint, to: TilePoint, length: number): boolean {
    const { stride, tileWidth, tileHeight } = this;
    for (const cell of this.opened) {
      const x = (cell % stride) + 0.5;
      const y = Math.floor(cell / stride) + 0.5;
      const before = lengthOf((x - from.x) * tileWidth, (y - from.y) * tileHeight);
      if (before + lengthOf((x - to.x) * tileWidth, (y - to.y) * tileHeight) < length + tileWidth) return true;
    }
    return false;
  }

  override changesSince(revision: number): Int32Array | null {
    const { items, length } = this.#journal;
    const missed = this.revision - revision;
    return missed <= length ? items.subarray(length - missed, length) : null;
  }

  #flagsOf(cell: number): number {
    const flags = this.#source.cells[cell]!;
    return (flags & Blocks.Everything) | (flags & OCCUPIED && !this.opened.has(cell) ? Blocks.Movement : 0);
  }

  #copy(cell: number): void {
    if (this.cells[cell] === this.#flagsOf(cell) && !this.#source.costs && !this.costs) return;
    this.cells[cell] = this.#flagsOf(cell);
    this.#journal.push(cell);
    this.revision++;
  }
}

/** The cells that an obstacle overlaps, and none fills or bars from wall to wall as a door does. */
function partlyCovered(level: Level): Set<number> {
  const { obstacles, originX, originY, tileWidth, tileHeight } = level;
  const [touched, closed] = [new Set<number>(), new Set<number>()];
  /** Whether an obstacle that ends at `end`, in or next to this cell, ends on a wall or on another obstacle. */
  const stops = (column: number, row: number, end: number): boolean =>
    !level.contains(column, row) ||
    (level.cells[level.cellIndex(column, row)]! & (Number.isInteger(end) ? IMPASSABLE : Blocks.Movement)) !== 0;
  for (let i = 0; i < obstacles.count; i++) {
    if (!(obstacles.blocks[i]! & Blocks.Movement)) continue;
    const [left, right] = [0, 2].map((side) => (obstacles.boxes[4 * i + side]! - originX) / tileWidth) as [
      number,
      number,
    ];
    const [top, bottom] = [1, 3].map((side) => (obstacles.boxes[4 * i + side]! - originY) / tileHeight) as [
      number,
      number,
    ];
    for (let row = Math.max(0, Math.floor(top)); row < Math.min(level.height, bottom); row++) {
      for (let column = Math.max(0, Math.floor(left)); column < Math.min(level.width, right); column++) {
        const [wide, tall] = [left <= column && right >= column + 1, top <= row && bottom >= row + 1];
        const barsRow = wide && stops(Math.ceil(left) - 1, row, left) && stops(Math.floor(right), row, right);
        const barsColumn = tall && stops(column, Math.ceil(top) - 1, top) && stops(column, Math.floor(bottom), bottom);
        ((wide && tall) || barsRow || barsColumn ? closed : touched).add(level.cellIndex(column, row));
      }
    }
  }
  for (const cell of closed) touched.delete(cell);
  return touched;
}

/** Bends a path of an `OpenedLevel` round the obstacles that it meets. */
export class PathMender {
  /** The mended path, in tiles. */
  readonly line = new Polyline();
  readonly #detour = new Polyline();

  constructor(
    readonly level: Level,
    readonly body: ClearanceTest,
    readonly visibility: VisibilityGraph,
  ) {}

  /** Takes x, y pairs in world units, and tells whether the body can get round everything on the way. */
  mend(points: Float64Array, count: number): boolean {
    const { body, line } = this;
    const steps = this.#stepsOf(points, count);
    const way = [steps[0]!];
    for (let at = 1; at < steps.length; at++) {
      const from = steps[at - 1]!;
      if (body.isClear(from, steps[at]!, 1)) {
        way.push(steps[at]!);
        continue;
      }
      const last = Math.min(steps.length, at + MOST_STEPS);
      const rejoins = (to: TilePoint): boolean =>
        body.isClear(to, to, 1) && this.visibility.detour(from, to, body, this.#detour);
      while (at < last && !rejoins(steps[at]!)) at++;
      if (at === last) return false;
      for (let i = 1; i < this.#detour.count; i++) way.push(this.#detour.read(i, new TilePoint()));
    }
    line.count = 0;
    line.add(way[0]!);
    for (let from = 0, to = 1; to < way.length; to++) {
      // Where tiles have costs only short cuts are taken, as the way may have gone round costly ground.
      const next = way[to + 1];
      if (next && (!this.level.costs || to - from < 4) && body.isClear(way[from]!, next, 1)) continue;
      line.add(way[to]!);
      from = to;
    }
    return true;
  }

  #stepsOf(points: Float64Array, count: number): TilePoint[] {
    const steps: TilePoint[] = [];
    for (let at = 0; at < 2 * count; at += 2) {
      const [dx, dy] = at ? [points[at]! - points[at - 2]!, points[at + 1]! - points[at - 1]!] : [0, 0];
      const parts = Math.max(1, Math.ceil(lengthOf(dx, dy) / this.level.tileWidth / STEP));
      for (let left = parts - 1; left >= 0; left--) {
        const step = new TilePoint();
        step.place(this.level, points[at]! - (dx * left) / parts, points[at + 1]! - (dy * left) / parts);
        steps.push(step);
      }
    }
    return steps;
  }
}
