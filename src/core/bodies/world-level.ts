import type { Values } from '../ecs/index.ts';
import { type Ecs, IntList, type Query, type Store, type Table } from '../ecs/index.ts';
import { checkInteger, mix } from '../math/index.ts';
import { Blocks, checkCost, Level, OCCUPIED, OWN_SHAPES } from '../space/index.ts';
import { Collider, Obstacle, Transform } from './components.ts';

const EDITS = { column: 'u16', row: 'u16', blocks: 'u8', cost: 'f32' } as const;

/** The cell bits that an edit replaces. */
const TILE = Blocks.Everything | OWN_SHAPES;

/** Cell bits used only while repainting: it differed from the shared level before, or does now. */
const WAS = 32;
const NOW = 64;

/** How many changed cells are remembered for caches that lag behind. */
const JOURNAL = 4096;

/**
 * A shared level as one world sees it: with its tile edits and its obstacle entities. The edits and the
 * entities are state; the cells and boxes are derived from them by `sync`.
 */
export class WorldLevel extends Level {
  readonly shared: Level;
  /** A hash of how the cells differ from the shared level. It follows from state alone, so state may hold it. */
  stamp = 0;

  /** Sorted by cell, and never equal to the shared level. */
  readonly #edits: Table<typeof EDITS>;
  readonly #ecs: Ecs;
  readonly #query: Query;
  readonly #transforms: Store<typeof Transform.schema>;
  readonly #colliders: Store<typeof Collider.schema>;
  readonly #obstacles: Store<typeof Obstacle.schema>;
  /** What `#obstacleVersion` gave at the last `sync`. */
  #syncedVersion = -1;
  #edited = false;
  /** The cells that differ from the shared level, each followed by its look. */
  #painted = new IntList();
  #spare = new IntList();
  readonly #journal = new IntList();

  constructor(ecs: Ecs, shared: Level) {
    super(shared);
    this.shared = shared;
    this.#ecs = ecs;
    this.#edits = ecs.table('Tile edits', EDITS, { check: (edit) => this.#checkEdit(edit) });
    this.#query = ecs.query([Obstacle, Collider, Transform]);
    this.#transforms = ecs.store(Transform);
    this.#colliders = ecs.store(Collider);
    this.#obstacles = ecs.store(Obstacle);
    ecs.onRestore.push(() => {
      this.#edited = true;
    });
  }

  override frozen(): Level {
    return this.shared;
  }

  override blocksAt(column: number, row: number): number {
    this.sync();
    return super.blocksAt(column, row);
  }

  override costAt(column: number, row: number): number {
    this.sync();
    return super.costAt(column, row);
  }

  /** Changes a tile of the level. It may grow the arena. */
  edit(column: number, row: number, blocks: number | undefined, cost: number | undefined): void {
    const edits = this.#edits;
    const cell = this.cellIndex(column, row);
    let at = 0;
    for (let end = edits.count; at < end; ) {
      const middle = (at + end) >> 1;
      if (this.#editedCell(middle) < cell) at = middle + 1;
      else end = middle;
    }
    const known = at < edits.count && this.#editedCell(at) === cell;
    const original = { blocks: this.shared.cells[cell]! & TILE, cost: this.shared.costAt(column, row) };
    const old = known ? edits.read(at) : original;
    const tile = { column, row, blocks: blocks ?? old.blocks, cost: Math.fround(cost ?? old.cost) };
    if (!known) edits.copyWithin(at + 1, at, edits.add());
    edits.write(at, tile);
    if (tile.blocks === original.blocks && tile.cost === original.cost) {
      edits.copyWithin(at, at + 1, edits.count);
      edits.resize(edits.count - 1);
    }
    this.#edited = true;
  }

  override sync(): void {
    const version = this.#obstacleVersion();
    if (!this.#edited && version === this.#syncedVersion) return;
    const moved = this.#readObstacles();
    if (this.bounded && (moved || this.#edited)) this.#repaint();
    this.#syncedVersion = version;
    this.#edited = false;
  }

  override changesSince(revision: number): Int32Array | null {
    const { items, length } = this.#journal;
    const missed = this.revision - revision;
    return missed >= 0 && missed <= length ? items.subarray(length - missed, length) : null;
  }

  /** Grows whenever an obstacle may have come, gone, moved, resized, opened or closed. */
  #obstacleVersion(): number {
    const places = this.#transforms.table;
    const boxes = this.#colliders.table;
    const flags = this.#obstacles.table;
    return (
      this.#query.version + places.revision + places.loans + boxes.revision + boxes.loans + flags.revision + flags.loans
    );
  }

  #checkEdit({ column, row, blocks, cost }: Values<typeof EDITS>): number {
    checkInteger('the column', column, 0, this.width - 1);
    checkInteger('the row', row, 0, this.height - 1);
    checkInteger('"blocks"', this.geometry ? blocks & ~OWN_SHAPES : blocks, 0, Blocks.Everything);
    if (cost !== Math.fround(0.01)) checkCost('the cost', cost);
    return row * this.width + column;
  }

  #editedCell(edit: number): number {
    return this.cellIndex(this.#edits.fields.column[edit]!, this.#edits.fields.row[edit]!);
  }

  /** Copies the obstacles' boxes, and tells whether any changed. */
  #readObstacles(): boolean {
    const count = this.#query.refresh();
    const { obstacles } = this;
    const { x, y } = this.#transforms.fields;
    const { width, height } = this.#colliders.fields;
    const { blocks, open } = this.#obstacles.fields;
    let changed = count !== obstacles.count;
    if (changed) obstacles.resize(count);
    const { boxes } = obstacles;
    for (let i = 0; i < count; i++) {
      const slot = this.#query.slots[i]!;
      const stops = open[slot] ? Blocks.Nothing : blocks[slot]!;
      changed ||= obstacles.blocks[i] !== stops;
      obstacles.blocks[i] = stops;
      obstacles.entities[i] = this.#ecs.handleAt(slot);
      for (let side = 0; side < 4; side++) {
        const half = (side < 2 ? -0.5 : 0.5) * (side & 1 ? height[slot]! : width[slot]!);
        const edge = (side & 1 ? y[slot]! : x[slot]!) + half;
        changed ||= boxes[4 * i + side] !== edge;
        boxes[4 * i + side] = edge;
      }
    }
    if (changed) obstacles.resize(count);
    return changed;
  }

  /** A cell's flags and cost as one number. Costs that differ at all differ by 2^-30 or more. */
  #look(level: Level, cell: number): number {
    const cost = level.costs ? level.costs[cell]! : 1;
    return mix(mix(level.cells[cell]! & ~(WAS | NOW), cost | 0), ((cost % 1) * 0x40000000) | 0);
  }

  /** Paints the edits and obstacles afresh over the shared level, and records which cells that changed. */
  #repaint(): void {
    const { shared } = this;
    const before = this.#painted;
    if (before.length + this.#edits.count + this.obstacles.count === 0) return;
    if (this.cells === shared.cells) this.cells = shared.cells.slice();
    const { cells } = this;
    const now = this.#spare;
    now.length = 0;
    this.#painted = now;
    this.#spare = before;
    for (let i = 0; i < before.length; i += 2) {
      const cell = before.items[i]!;
      cells[cell] = shared.cells[cell]! | WAS;
      if (this.costs && this.costs !== shared.costs) this.costs[cell] = shared.costs?.[cell] ?? 1;
    }
    this.#paintEdits();
    this.#paintObstacles();
    if (this.#journal.length > JOURNAL) this.#journal.length = 0;
    this.stamp = 0;
    for (let i = 0; i < now.length; i += 2) {
      const cell = now.items[i]!;
      now.items[i + 1] = this.#look(this, cell);
      this.stamp = (this.stamp + mix(cell, now.items[i + 1]!)) | 0;
      if (!(cells[cell]! & WAS)) this.#record(cell);
      cells[cell]! &= ~NOW;
    }
    for (let i = 0; i < before.length; i += 2) {
      const cell = before.items[i]!;
      cells[cell]! &= ~WAS;
      if (this.#look(this, cell) !== before.items[i + 1]) this.#record(cell);
    }
  }

  #record(cell: number): void {
    this.#journal.push(cell);
    this.revision++;
  }

  #paint(cell: number, flags: number): void {
    if (!(this.cells[cell]! & NOW)) {
      this.#painted.push(cell);
      this.#painted.push(0);
    }
    this.cells[cell]! |= flags | NOW;
  }

  #paintEdits(): void {
    const { blocks, cost } = this.#edits.fields;
    const { shared } = this;
    let costly = false;
    for (let edit = 0; edit < this.#edits.count; edit++) {
      const cell = this.#editedCell(edit);
      this.cells[cell]! &= ~TILE;
      this.#paint(cell, blocks[edit]!);
      if (cost[edit] === (shared.costs?.[cell] ?? 1)) continue;
      if (this.costs === shared.costs)
        this.costs = shared.costs?.slice() ?? new Float32Array(this.cells.length).fill(1);
      this.costs![cell] = cost[edit]!;
      costly = true;
    }
    // Whether there are costs picks the search, so it must not depend on edits that were undone.
    if (!costly) this.costs = shared.costs;
  }

  #paintObstacles(): void {
    const { count, boxes, blocks } = this.obstacles;
    for (let i = 0; i < count; i++) {
      if (!(blocks[i]! & Blocks.Movement)) continue;
      const left = Math.max(0, this.columnAt(boxes[4 * i]!));
      const right = Math.min(this.width, Math.ceil((boxes[4 * i + 2]! - this.originX) / this.tileWidth));
      const bottom = Math.min(this.height, Math.ceil((boxes[4 * i + 3]! - this.originY) / this.tileHeight));
      for (let row = Math.max(0, this.rowAt(boxes[4 * i + 1]!)); row < bottom; row++) {
        for (let column = left; column < right; column++) this.#paint(this.cellIndex(column, row), OCCUPIED);
      }
    }
  }
}
