import { arenaTilesOf, FEWEST_FOR_KERNELS, type Simulation } from '../../core/bodies/index.ts';
import type { Kernels, Query, Region, Store } from '../../core/ecs/index.ts';
import type { Obstacles } from '../../core/space/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { KERNEL_TEXT } from './kernel-bytes.ts';
import type { Projectile } from './projectiles.ts';

/** The side of the map of bodies, in tiles. It wraps round, so it serves a level of any size, and open space. */
const SIDE = 256;
const WRAP = SIDE - 1;
/** A margin for the rounding of positions, as a share of their size. It is wider than a sweep's own. */
const ROUNDING = 1 / 0x40000;
/** Beyond this many tiles from the origin, every projectile is swept. */
const FAR = 1e6;

/**
 * The map, in bytes: the origin and the tiles to a unit, as pairs of doubles. From FOES, for each team, the bits that stop
 * its projectiles. From MARKS, for each tile, the folded teams of the bodies in it, and `OBSTACLE`. From OWNERS, for each
 * marked tile, the 32-bit index in the boxes of the one body in it, or `MANY`.
 */
const FOES = 32;
const MARKS = 64;
const OWNERS = MARKS + SIDE * SIDE;

/** The last bit of a tile in that map. The other seven are for teams. */
const OBSTACLE = 0x80;
/** The owner of a tile that has an obstacle or several bodies in it. */
const MANY = -1;

/** A mask of 32 teams in 7 bits. Teams that share a bit only cost a sweep. */
const fold = (teams: number): number =>
  (teams | (teams >>> 7) | (teams >>> 14) | (teams >>> 21) | (teams >>> 28)) & 0x7f;

/**
 * Moves, with a kernel, the projectiles that have no wall, obstacle or foe in the tiles of this tick's way, which is nearly all of them.
 * It gives the same bytes as a sweep that meets nothing.
 */
export class FreeFlight {
  /** Those that it left for a sweep, in slot order: each slot doubled, plus 1 if a body may be in its way. */
  readonly rest: Region<Int32Array>;
  readonly #sim: Simulation;
  readonly #store: Store<typeof Projectile.schema>;
  readonly #targets: readonly Query[];
  readonly #kernels: Kernels<'flyFree'>;
  readonly #map: Region<Uint8Array>;
  #owners: Int32Array = new Int32Array(0);
  /** Left, top, right and bottom of each body, and how many numbers that is. */
  readonly #boxes: Region<Float64Array>;
  #used = 0;
  /** The offsets of the columns, of which there are too many for the kernel to keep in registers, then its scratch. */
  readonly #columns: Region<Int32Array>;
  #shapesShow: boolean | undefined = undefined;

  constructor(sim: Simulation, store: Store<typeof Projectile.schema>, targets: readonly Query[]) {
    const { arena } = sim.ecs;
    this.#sim = sim;
    this.#store = store;
    this.#targets = targets;
    this.#kernels = arena.startKernels(KERNEL_TEXT);
    this.rest = arena.region(Int32Array);
    this.#boxes = arena.region(Float64Array);
    this.#columns = arena.region(Int32Array, 12 + 32);
    this.#map = arena.region(Uint8Array, 0, ({ buffer, byteOffset, length }) => {
      if (length > 0) this.#owners = new Int32Array(buffer, byteOffset + OWNERS, SIDE * SIDE);
    });
  }

  /** Returns how many of the projectiles it has left in `rest`. It may grow the arena. */
  run(projectiles: Query): number {
    const sim = this.#sim;
    const { level, healths } = sim;
    const count = projectiles.refresh();
    if (count === 0) return 0;
    level.sync();
    this.rest.reserve(count);
    const repays = count >= FEWEST_FOR_KERNELS && 4 * count >= healths.size + level.obstacles.count;
    if (!this.#kernels || !repays || !this.#cellsShowShapes()) {
      for (let i = 0; i < count; i++) this.rest.view[i] = 2 * projectiles.slots[i]! + 1;
      return count;
    }
    const tiles = level.bounded ? arenaTilesOf(sim) : 0;
    this.#drawMap();
    this.#listColumns();
    const { originX, originY, tileWidth, tileHeight } = level;
    const extent = Math.max(Math.abs(originX) + level.width * tileWidth, Math.abs(originY) + level.height * tileHeight);
    return this.#kernels.flyFree(
      projectiles.bits.pointer,
      projectiles.refreshBits(),
      this.#columns.pointer,
      sim.ecs.doomed.members.fields.bits.byteOffset,
      sim.dt,
      ROUNDING * Math.max(tileWidth, extent),
      tiles,
      this.#map.pointer,
      this.#boxes.pointer,
      this.rest.pointer,
    );
  }

  #drawMap(): void {
    const { level, globals, healths, playables } = this.#sim;
    const map = this.#map;
    if (map.length === 0) {
      map.reserve(OWNERS + 4 * SIDE * SIDE);
      const { originX, originY, tileWidth, tileHeight } = level;
      new Float64Array(map.view.buffer, map.pointer).set([originX, originY, 1 / tileWidth, 1 / tileHeight]);
    }
    this.#boxes.reserve(4 * (healths.size + playables.size));
    this.#used = 0;
    map.view.fill(0, MARKS, OWNERS);
    let present = 0;
    for (let i = 0; i < this.#targets.length; i++) present |= this.#markBodies(this.#targets[i]!);
    // A team is hostile to all others by default, and an absent one that shares its bit would make it its own foe.
    const { hostility } = globals.fields;
    for (let team = 0; team < 32; team++) map.view[FOES + team] = OBSTACLE | fold(hostility[team]! & present);
    this.#markObstacles(level.obstacles);
    if (level.outlines) this.#markObstacles(level.outlines.boxes);
  }

  #listColumns(): void {
    const { transforms, velocities } = this.#sim;
    const { fields, rows } = this.#store;
    const columns = this.#columns.view;
    columns[0] = transforms.fields.x.byteOffset;
    columns[1] = transforms.fields.y.byteOffset;
    columns[2] = velocities.fields.x.byteOffset;
    columns[3] = velocities.fields.y.byteOffset;
    columns[4] = rows.byteOffset;
    columns[5] = fields.radius.byteOffset;
    columns[6] = fields.range.byteOffset;
    columns[7] = fields.team.byteOffset;
    columns[8] = fields.friendlyFire.byteOffset;
    columns[9] = fields.lodged.byteOffset;
    columns[10] = transforms.fields.headingX.byteOffset;
    columns[11] = transforms.fields.headingY.byteOffset;
  }

  /** A cell tells only of the shapes that stop movement, so one that stops shots alone could be missed. */
  #cellsShowShapes(): boolean {
    this.#shapesShow ??= this.#sim.level.shared.shapes.every(
      ({ blocks }) => blocks & Blocks.Movement || !(blocks & Blocks.Shots),
    );
    return this.#shapesShow;
  }

  /** Returns their teams, a bit each. */
  #markBodies(targets: Query): number {
    const sim = this.#sim;
    const { x, y } = sim.transforms.fields;
    const { width, height } = sim.colliders.fields;
    const boxes = this.#boxes.view;
    let teams = 0;
    for (let i = 0, count = targets.refresh(); i < count; i++) {
      const slot = targets.slots[i]!;
      const at = this.#used;
      this.#used += 4;
      boxes[at] = x[slot]! - 0.5 * width[slot]!;
      boxes[at + 1] = y[slot]! - 0.5 * height[slot]!;
      boxes[at + 2] = x[slot]! + 0.5 * width[slot]!;
      boxes[at + 3] = y[slot]! + 0.5 * height[slot]!;
      this.#mark(boxes, at, 1 << (sim.teamOf(slot) % 7));
      teams |= 1 << sim.teamOf(slot);
    }
    return teams;
  }

  #markObstacles({ count, boxes, blocks }: Obstacles): void {
    for (let i = 0; i < count; i++) if (blocks[i]! & Blocks.Shots) this.#mark(boxes, 4 * i, OBSTACLE);
  }

  /** Sets a bit on the tiles that a box touches. */
  #mark(boxes: Float64Array, at: number, bit: number): void {
    const { originX, originY, tileWidth, tileHeight } = this.#sim.level;
    const map = this.#map.view;
    const left = Math.floor(Math.max(-FAR, (boxes[at]! - originX) / tileWidth));
    const top = Math.floor(Math.max(-FAR, (boxes[at + 1]! - originY) / tileHeight));
    const right = Math.min(FAR, left + WRAP, (boxes[at + 2]! - originX) / tileWidth);
    const bottom = Math.min(FAR, top + WRAP, (boxes[at + 3]! - originY) / tileHeight);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const tile = SIDE * (row & WRAP) + (column & WRAP);
        this.#owners[tile] = map[MARKS + tile] === 0 && bit !== OBSTACLE ? at : MANY;
        map[MARKS + tile]! |= bit;
      }
    }
  }
}
