import type { Bounds, Point } from '../../../core/math/index.ts';
import { type Level, OWN_SHAPES } from '../../../core/space/index.ts';
import type { Outlines } from '../outlines.ts';
import { boundsOf, type ShapeIndex } from '../shape-index.ts';
import { CornerDistances } from './corner-distances.ts';
import { CornerLinks } from './corner-links.ts';
import type { Solid } from './free-space.ts';
import { Guide } from './guide.ts';
import { Lattice } from './lattice.ts';
import { Mesh } from './mesh.ts';
import type { Patch } from './patch.ts';
import { PatchBuilder } from './patch-builder.ts';
import { PortalGraph } from './portal-graph.ts';

/** About how many edges a patch holds: few in a world, where a change rebuilds it, and many in a level that is fixed. */
const EDGES_IN_A_WORLD = 256;
const EDGES_WHEN_FIXED = 16_384;
/** A world's patches are at most this many tiles across, as edits may fill them. */
const WIDEST = 128;
/** Solids grow by this share of a sweep's skin less than the body, so that it passes a gap of exactly its size. */
const SLACK = 1 / 6;
/** Solids grow by at least this many lattice units, or not at all. */
const LEAST_GROWTH = 3;
/** Meshes for more sizes of body are kept while they have fewer half-edges than this in all, and always four. */
const MOST_EDGES = 1 << 21;
const MOST_MESHES = 256;
/** Fewer corners than this gain little from links, and more would take seconds to link. */
const FEWEST_LINKED = 32;
const MOST_LINKED = 6144;
/** Rounding moves a wall by less than this, in lattice units. */
const ROUNDING = 8;

interface Slot {
  area: Bounds;
  reach: Bounds;
  obstacles: Solid[];
  patch: Patch | undefined;
  /** The patch before, if only obstacles have changed since, and those that it had. A door swaps between the two. */
  spare: { patch: Patch; obstacles: Solid[] } | undefined;
  /** Whether its tiles differ from those that the level was made with, and whether any has lost a wall. */
  edited: boolean;
  opened: boolean;
}

const sameSolids = (ones: readonly Solid[], others: readonly Solid[]): boolean =>
  ones.length === others.length &&
  ones.every(({ points, closed }, i) => {
    const other = others[i]!;
    const same = ({ x, y }: Point, at: number): boolean => x === other.points[at]!.x && y === other.points[at]!.y;
    return closed === other.closed && points.length === other.points.length && points.every(same);
  });

/**
 * Where one size of body can go. A change to the level rebuilds only the patches near it, each from scratch, so the
 * mesh depends on the level as it is and never on its history: a rollback finds the same paths.
 */
export class NavMesh {
  mesh = new Mesh([]);
  /** The lines between columns and between rows of patches, with the outer ones, in lattice units. */
  readonly columns: number[];
  readonly rows: number[];
  readonly builder: PatchBuilder;
  readonly #slots: Slot[] = [];
  readonly #tilesAcross: number;
  #opened = false;
  #added: number[] | undefined;
  #guide: Guide | null | undefined;
  #distances: CornerDistances | null | undefined;
  #links: CornerLinks | null | undefined;
  #portals: PortalGraph | undefined;
  #revision = -1;
  #obstacleRevision = -1;

  constructor(builder: PatchBuilder, tilesAcross: number) {
    const { lattice, half } = builder;
    const linesOver = (size: number, step: number, margin: number): number[] => {
      if (size - 2 * margin < LEAST_GROWTH) return [];
      const inner = Array.from({ length: Math.ceil(size / step) }, (_, i) => Math.round(i * step));
      return [margin, ...inner.filter((line) => Math.min(line, size - line) > margin + step / 8), size - margin];
    };
    this.builder = builder;
    this.#tilesAcross = tilesAcross;
    this.columns = linesOver(lattice.width, tilesAcross * lattice.tileWidth, half.x);
    this.rows = linesOver(lattice.height, tilesAcross * lattice.tileHeight, half.y);
    for (let row = 1; row < this.rows.length; row++) {
      for (let column = 1; column < this.columns.length; column++) {
        const area = {
          left: this.columns[column - 1]!,
          top: this.rows[row - 1]!,
          right: this.columns[column]!,
          bottom: this.rows[row]!,
        };
        this.#slots.push({
          area,
          reach: builder.reachOf(area),
          obstacles: [],
          patch: undefined,
          spare: undefined,
          edited: false,
          opened: false,
        });
      }
    }
  }

  /** Catches up with the level, which the caller has synced. */
  refresh(): void {
    const { level } = this.builder;
    if (this.#revision !== level.revision || this.#obstacleRevision !== level.obstacles.revision) this.#mend();
  }

  /** The links between corners, which only a level that is fixed and has many corners keeps. */
  links(): CornerLinks | null {
    const { level } = this.builder;
    const corners = this.mesh.cornerWalls.length / 2;
    const suits = level.frozen() === level && corners >= FEWEST_LINKED && corners <= MOST_LINKED;
    if (this.#links === undefined) {
      const distances = suits ? this.#cornerDistances() : null;
      this.#links = distances && CornerLinks.of(distances);
    }
    return this.#links;
  }

  /** A guide for long searches, unless an edit has removed a wall that the level was made with. */
  guide(): Guide | null {
    if (this.#opened) return null;
    if (this.#guide === undefined) {
      const original = this.#original();
      const distances = original.#cornerDistances();
      this.#guide = distances && new Guide(original, distances);
    }
    return this.#guide;
  }

  /** Boxes on the lattice that hold all floor which obstacles and edits have taken: each a left, top, right and bottom. */
  added(): readonly number[] {
    this.#added ??= this.#slots.flatMap((slot) => this.#addedTo(slot));
    return this.#added;
  }

  portals(): PortalGraph {
    if (this.#portals?.mesh !== this.mesh) this.#portals = new PortalGraph(this.mesh, this.builder.lattice.tileWidth);
    return this.#portals;
  }

  #addedTo({ area, obstacles, edited }: Slot): number[] {
    const { half, lattice } = this.builder;
    const grown = ({ left, top, right, bottom }: Bounds, margin: number): number[] => [
      left - half.x - margin,
      top - half.y - margin,
      right + half.x + margin,
      bottom + half.y + margin,
    ];
    // A staggered level's cell reaches beyond its tile.
    if (edited) return grown(area, 2 * Math.max(lattice.tileWidth, lattice.tileHeight));
    return obstacles.flatMap(({ points }) => grown(boundsOf(points.map(({ x, y }) => [x, y])), ROUNDING));
  }

  #cornerDistances(): CornerDistances | null {
    if (this.#distances === undefined)
      this.#distances = this.mesh.cornerWalls.length / 2 >= FEWEST_LINKED ? CornerDistances.of(this.mesh) : null;
    return this.#distances;
  }

  /** The navmesh of the level as it was made. It borrows the patches that are the same in both. */
  #original(): NavMesh {
    const { level } = this.builder;
    if (level.frozen() === level) return this;
    const original = new NavMesh(this.builder.original(), this.#tilesAcross);
    // A tile's own shapes may reach into other patches, so after any edit none is borrowed.
    const edited = this.#slots.some((slot) => slot.edited);
    const patches = this.#slots.map(({ area, obstacles, patch }) =>
      edited || obstacles.length > 0 ? original.builder.build(area, []) : patch!,
    );
    original.mesh = new Mesh(patches);
    return original;
  }

  #mend(): void {
    const { builder } = this;
    const { level } = builder;
    if (this.#revision !== level.revision) this.#dropEdited();
    let changed = false;
    for (const slot of this.#slots) {
      const { patch, spare } = slot;
      const obstacles = builder.obstaclesIn(slot.reach);
      if (patch && sameSolids(slot.obstacles, obstacles)) continue;
      if (!patch) Object.assign(slot, builder.editsIn(slot.reach));
      slot.patch = spare && sameSolids(spare.obstacles, obstacles) ? spare.patch : builder.build(slot.area, obstacles);
      slot.spare = patch && { patch, obstacles: slot.obstacles };
      slot.obstacles = obstacles;
      changed = true;
    }
    this.#opened = this.#slots.some((slot) => slot.opened);
    this.#added = undefined;
    if (changed) this.mesh = new Mesh(this.#slots.map(({ patch }) => patch!));
    this.#revision = level.revision;
    this.#obstacleRevision = level.obstacles.revision;
  }

  #dropEdited(): void {
    const { level, index } = this.builder;
    const { stride, tileWidth, tileHeight } = level;
    const drop = ({ left, top, right, bottom }: Bounds): void => {
      for (const slot of this.#slots) {
        const { reach } = slot;
        if (left <= reach.right && right >= reach.left && top <= reach.bottom && bottom >= reach.top)
          slot.patch = slot.spare = undefined;
      }
    };
    const changes = this.#revision < 0 ? null : level.changesSince(this.#revision);
    if (!changes) drop({ left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity });
    for (const cell of changes ?? []) {
      const [column, row] = [(cell % stride) - 1, Math.floor(cell / stride) - 1];
      const [left, top] = [level.originX + column * tileWidth, level.originY + row * tileHeight];
      drop({ left, top, right: left + tileWidth, bottom: top + tileHeight });
      if (!(level.frozen().cells[cell]! & OWN_SHAPES) && !level.layout?.staggered) continue;
      index.shapes.forEach(({ tile }, shape) => {
        if (tile?.[0] === column && tile[1] === row) drop(index.boxes[shape]!);
      });
    }
  }
}

/** The navmeshes of one level, by what stops the traveller and by its size. */
export class NavMeshes {
  readonly lattice: Lattice;
  readonly #level: Level;
  readonly #index: ShapeIndex;
  readonly #outlines: Outlines | undefined;
  readonly #tilesAcross: number;
  /** The most recently used last. */
  readonly #kept: NavMesh[] = [];

  constructor(level: Level, index: ShapeIndex, outlines?: Outlines) {
    this.#outlines = outlines;
    this.lattice = new Lattice(level);
    this.#level = level;
    this.#index = index;
    const fixed = level.frozen();
    const { cells, costs } = fixed;
    let edges = index.owners.length + 1;
    for (let cell = 1; cell < cells.length; cell++) {
      if ((cells[cell]! ^ cells[cell - 1]!) & 15 || (costs && costs[cell] !== costs[cell - 1])) edges++;
    }
    const across = Math.ceil(
      Math.sqrt((cells.length * (fixed === level ? EDGES_WHEN_FIXED : EDGES_IN_A_WORLD)) / edges),
    );
    this.#tilesAcross = fixed === level ? across : Math.min(across, WIDEST);
  }

  /** The up-to-date navmesh for a box of the given half-size in world units. */
  get(mask: number, halfWidth: number, halfHeight: number): NavMesh {
    const { scale, skin, width, height } = this.lattice;
    let x = Math.round(Math.min(halfWidth * scale, width) - SLACK * skin);
    let y = Math.round(Math.min(halfHeight * scale, height) - SLACK * skin);
    const isPoint = x < LEAST_GROWTH && y < LEAST_GROWTH;
    x = isPoint ? 0 : Math.max(x, LEAST_GROWTH);
    y = isPoint ? 0 : Math.max(y, LEAST_GROWTH);
    const kept = this.#kept;
    let at = kept.length - 1;
    for (; at >= 0; at--) {
      const { builder } = kept[at]!;
      if (builder.mask === mask && builder.half.x === x && builder.half.y === y) break;
    }
    if (at < 0) at = this.#add(mask, { x, y });
    const navmesh = kept[at]!;
    for (; at + 1 < kept.length; at++) kept[at] = kept[at + 1]!;
    kept[at] = navmesh;
    this.#level.sync();
    navmesh.refresh();
    return navmesh;
  }

  #add(mask: number, half: Point): number {
    const kept = this.#kept;
    const edges = (): number => kept.reduce((sum, { mesh }) => sum + mesh.xs.length, 0);
    while (kept.length >= MOST_MESHES || (kept.length >= 4 && edges() > MOST_EDGES)) kept.shift();
    return (
      kept.push(
        new NavMesh(
          new PatchBuilder(this.#level, this.#index, this.lattice, mask, half, this.#outlines),
          this.#tilesAcross,
        ),
      ) - 1
    );
  }
}
