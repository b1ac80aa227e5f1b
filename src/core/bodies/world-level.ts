import type { Values } from '../ecs/index.ts';
import { type Ecs, IntList, type Query, type Store, type Table } from '../ecs/index.ts';
import { checkInteger, mix } from '../math/index.ts';
import { Blocks, checkCost, Level, type Obstacles, OCCUPIED, OWN_SHAPES } from '../space/index.ts';
import { Collider, Obstacle, Transform } from './components.ts';
import { ObstacleCover } from './obstacle-cover.ts';

const EDITS = { column: 'u16', row: 'u16', blocks: 'u8', cost: 'f32' } as const;

/** The cell bits that an edit replaces. */
const TILE = Blocks.Everything | OWN_SHAPES;

/** A cell bit used only within `#repaintEdits`: the cell has an edit. */
const EDITED = 32;

/** At least this many changed cells are remembered for caches that lag behind, and more on a large level. */
const JOURNAL = 4096;

/**
 * A shared level as one world sees it: with its tile edits and its obstacle entities. The edits and the
 * entities are state; the cells and boxes are derived from them by `sync`.
 */
export class WorldLevel extends Level {
  readonly shared: Level;
  /** A hash of how the cells differ from the shared level. It follows from state alone, so state may hold it. */
  stamp = 0;
  /** Set by the module that gives obstacles outlines. Their boxes stop nothing, and `boxes` holds their extents. */
  outlines: { boxes: Obstacles; has(slot: number): boolean; version(): number; read(): boolean } | undefined;

  /** Sorted by cell, and never equal to the shared level. */
  readonly #edits: Table<typeof EDITS>;
  readonly #ecs: Ecs;
  readonly #query: Query;
  readonly #transforms: Store<typeof Transform.schema>;
  readonly #colliders: Store<typeof Collider.schema>;
  readonly #obstacles: Store<typeof Obstacle.schema>;
  /** What `#obstacleVersion` gave at the last `sync`. */
  #syncedVersion = -1;
  /** The table of edits was replaced as a whole, by a restore or a load. */
  #edited = false;
  /** Every cell that shows an edit, perhaps with repeats and with some whose edit was undone. */
  readonly #painted = new IntList();
  readonly #cover: ObstacleCover = new ObstacleCover(this);
  /** A copy of the costs, made at the first edit of one, and how many of them differ from the shared level's. */
  #ownCosts: Float32Array | undefined;
  #costEdits = 0;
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
    this.#syncTiles();
    return super.blocksAt(column, row);
  }

  override costAt(column: number, row: number): number {
    this.#syncTiles();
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
    this.#paintTile(cell, tile.blocks, tile.cost);
    if (!known) this.#painted.push(cell);
    if (this.#painted.length > 2 * edits.count + JOURNAL) this.#repaintEdits();
  }

  override sync(): void {
    const version = this.#obstacleVersion();
    if (!this.#edited && version === this.#syncedVersion) return;
    this.#readObstacles();
    this.#syncTiles();
    this.#syncedVersion = version;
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
      (this.outlines?.version() ?? 0) +
      this.#query.version +
      places.revision +
      places.loans +
      boxes.revision +
      boxes.loans +
      flags.revision +
      flags.loans
    );
  }

  #checkEdit({ column, row, blocks, cost }: Values<typeof EDITS>): number {
    checkInteger('the column', column, 0, this.width - 1);
    checkInteger('the row', row, 0, this.height - 1);
    checkInteger('"blocks"', this.geometry || this.platformHash ? blocks & ~OWN_SHAPES : blocks, 0, Blocks.Everything);
    if (cost !== Math.fround(0.01)) checkCost('the cost', cost);
    return row * this.width + column;
  }

  /** The part of `sync` that tiles need. It spares a game that reads a tile before each crate it places a pass over all. */
  #syncTiles(): void {
    if (this.#edited) this.#repaintEdits();
    this.#edited = false;
  }

  #editedCell(edit: number): number {
    return this.cellIndex(this.#edits.fields.column[edit]!, this.#edits.fields.row[edit]!);
  }

  /** Copies the obstacles' boxes, and marks the tiles that they have covered or left. */
  #readObstacles(): void {
    const count = this.#query.refresh();
    const { obstacles } = this;
    const { slots } = this.#query;
    const { x, y } = this.#transforms.fields;
    const { width, height } = this.#colliders.fields;
    const { blocks, open } = this.#obstacles.fields;
    const cover = this.#cover;
    const before = obstacles.count;
    const oldBoxes = obstacles.boxes;
    let changed = count !== before;
    if (changed) obstacles.resize(count);
    const { boxes } = obstacles;
    const kept = boxes === oldBoxes ? before : 0;
    for (let i = 0, at = 0; i < count; i++, at += 4) {
      const slot = slots[i]!;
      const stops = open[slot] || this.outlines?.has(slot) ? Blocks.Nothing : blocks[slot]!;
      const left = x[slot]! - 0.5 * width[slot]!;
      const top = y[slot]! - 0.5 * height[slot]!;
      const right = x[slot]! + 0.5 * width[slot]!;
      const bottom = y[slot]! + 0.5 * height[slot]!;
      obstacles.entities[i] = this.#ecs.handleAt(slot);
      const still = boxes[at] === left && boxes[at + 1] === top && boxes[at + 2] === right && boxes[at + 3] === bottom;
      if (still && i < kept && obstacles.blocks[i] === stops) continue;
      changed = true;
      obstacles.blocks[i] = stops;
      boxes[at] = left;
      boxes[at + 1] = top;
      boxes[at + 2] = right;
      boxes[at + 3] = bottom;
      if (this.bounded) cover.update(i);
    }
    if (changed) obstacles.resize(count);
    for (let i = count; i < before && this.bounded; i++) cover.update(i);
    const outlinedBefore = this.outlines?.boxes.count ?? 0;
    if (this.outlines?.read()) {
      obstacles.revision++;
      const extents = this.outlines.boxes;
      for (let i = 0; i < Math.max(outlinedBefore, extents.count); i++) cover.update(i, extents);
    }
    for (let i = 0; i < cover.changed.length; i++) {
      const cell = cover.changed.items[i]!;
      const flags =
        (this.cells[cell]! & ~OCCUPIED) | (cover.isCovered(cell) ? OCCUPIED : this.shared.cells[cell]! & OCCUPIED);
      this.#paint(cell, flags, costIn(this, cell));
    }
    cover.changed.length = 0;
  }

  /** Makes the cells agree with the whole table of edits. */
  #repaintEdits(): void {
    const { shared } = this;
    const { count, fields } = this.#edits;
    const painted = this.#painted;
    for (let edit = 0; edit < count; edit++) {
      const cell = this.#editedCell(edit);
      this.#paintTile(cell, fields.blocks[edit]!, fields.cost[edit]!);
      this.#ownCells()[cell]! |= EDITED;
    }
    for (let i = 0; i < painted.length; i++) {
      const cell = painted.items[i]!;
      if (!(this.cells[cell]! & EDITED)) this.#paintTile(cell, shared.cells[cell]! & TILE, costIn(shared, cell));
    }
    painted.length = 0;
    for (let edit = 0; edit < count; edit++) {
      painted.push(this.#editedCell(edit));
      this.cells[painted.items[edit]!]! &= ~EDITED;
    }
  }

  #ownCells(): Uint8Array {
    if (this.cells === this.shared.cells) this.cells = this.cells.slice();
    return this.cells;
  }

  #paintTile(cell: number, blocks: number, cost: number): void {
    this.#paint(cell, (this.cells[cell]! & ~TILE) | blocks, cost);
  }

  /** Changes one cell, and keeps the stamp and the journal. */
  #paint(cell: number, flags: number, cost: number): void {
    const { shared } = this;
    const oldCost = costIn(this, cell);
    if (flags === this.cells[cell] && cost === oldCost) return;
    const oldShare = this.#shareOfStamp(cell);
    this.#ownCells()[cell] = flags;
    if (cost !== oldCost) {
      this.#ownCosts ??= shared.costs?.slice() ?? new Float32Array(this.cells.length).fill(1);
      this.#ownCosts[cell] = cost;
      this.#costEdits += +(cost !== costIn(shared, cell)) - +(oldCost !== costIn(shared, cell));
      // Whether there are costs changes how walkers cut corners, so it must not depend on edits that were undone.
      this.costs = this.#costEdits > 0 ? this.#ownCosts : shared.costs;
    }
    this.stamp = (this.stamp - oldShare + this.#shareOfStamp(cell)) | 0;
    const journal = this.#journal;
    const kept = Math.max(JOURNAL, this.cells.length >> 6);
    if (journal.length === 2 * kept) {
      journal.items.copyWithin(0, kept, 2 * kept);
      journal.length = kept;
    }
    journal.push(cell);
    this.revision++;
  }

  /** A hash of a cell with its flags and cost, or 0 if it is as in the shared level. */
  #shareOfStamp(cell: number): number {
    const flags = this.cells[cell]!;
    const cost = costIn(this, cell);
    if (flags === this.shared.cells[cell] && cost === costIn(this.shared, cell)) return 0;
    // Costs that differ at all differ by 2^-30 or more.
    return mix(cell, mix(mix(flags, cost | 0), ((cost % 1) * 0x40000000) | 0));
  }
}

function costIn({ costs }: Level, cell: number): number {
  return costs ? costs[cell]! : 1;
}
