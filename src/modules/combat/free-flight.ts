import type { Simulation } from '../../core/bodies/index.ts';
import type { Query, Store } from '../../core/ecs/index.ts';
import { IntList } from '../../core/ecs/index.ts';
import type { Obstacles } from '../../core/space/index.ts';
import { Blocks, OCCUPIED } from '../../core/space/index.ts';
import type { Projectile } from './projectiles.ts';

/** The side of the map of bodies, in tiles. It wraps round, so it serves a level of any size, and open space. */
const SIDE = 256;
const WRAP = SIDE - 1;
/** Fewer projectiles than this don't repay the making of that map. */
const FEWEST = 32;
/** A margin for the rounding of positions, as a share of their size. It is wider than a sweep's own. */
const ROUNDING = 1 / 0x40000;
/** Beyond this many tiles from the origin, every projectile is swept. */
const FAR = 1e6;

/** The last bit of a tile in that map. The other seven are for teams. */
const OBSTACLE = 0x80;
/** The owner of a tile that has an obstacle or several bodies in it. */
const MANY = -1;

/** A mask of 32 teams in 7 bits. Teams that share a bit only cost a sweep. */
const fold = (teams: number): number =>
  (teams | (teams >>> 7) | (teams >>> 14) | (teams >>> 21) | (teams >>> 28)) & 0x7f;

/**
 * Moves the projectiles that have no wall, obstacle or foe in the tiles of this tick's way, which is nearly all of them.
 * It gives the same bytes as a sweep that meets nothing.
 */
export class FreeFlight {
  /** Those that it left for a sweep, in slot order. */
  readonly rest = new IntList();
  readonly #sim: Simulation;
  readonly #store: Store<typeof Projectile.schema>;
  readonly #targets: readonly Query[];
  /** For each tile, the folded teams of the bodies in it, and `OBSTACLE`. */
  #bodies = new Uint8Array(0);
  /** For each marked tile, the index in `#boxes` of the one body in it, or `MANY`. */
  #owners = new Int32Array(0);
  /** Left, top, right and bottom of each body, and how many numbers that is. */
  #boxes = new Float64Array(0);
  #used = 0;
  /** For each team, the bits that stop its projectiles. */
  readonly #foes = new Uint8Array(32);
  /** The box round one projectile's way in this tick. */
  readonly #way = new Float64Array(4);
  #shapesShow: boolean | undefined = undefined;

  constructor(sim: Simulation, store: Store<typeof Projectile.schema>, targets: readonly Query[]) {
    this.#sim = sim;
    this.#store = store;
    this.#targets = targets;
  }

  run(slots: Int32Array, count: number): void {
    const { level, globals, healths } = this.#sim;
    this.rest.length = 0;
    if (count === 0) return;
    level.sync();
    const { obstacles, outlines } = level;
    if (count < FEWEST || 4 * count < healths.size + obstacles.count || !this.#cellsShowShapes()) {
      for (let i = 0; i < count; i++) this.rest.push(slots[i]!);
      return;
    }
    if (this.#bodies.length === 0) {
      this.#bodies = new Uint8Array(SIDE * SIDE);
      this.#owners = new Int32Array(SIDE * SIDE);
    }
    const most = 4 * (healths.size + this.#sim.playables.size);
    if (this.#boxes.length < most) this.#boxes = new Float64Array(2 * most);
    this.#used = 0;
    this.#bodies.fill(0);
    for (let team = 0; team < 32; team++) this.#foes[team] = OBSTACLE | fold(globals.fields.hostility[team]!);
    for (let i = 0; i < this.#targets.length; i++) this.#markBodies(this.#targets[i]!);
    this.#markObstacles(obstacles);
    if (outlines) this.#markObstacles(outlines.boxes);
    this.#move(slots, count);
  }

  /** A cell tells only of the shapes that stop movement, so one that stops shots alone could be missed. */
  #cellsShowShapes(): boolean {
    this.#shapesShow ??= this.#sim.level.shared.shapes.every(
      ({ blocks }) => blocks & Blocks.Movement || !(blocks & Blocks.Shots),
    );
    return this.#shapesShow;
  }

  #markBodies(targets: Query): void {
    const sim = this.#sim;
    const { x, y } = sim.transforms.fields;
    const { width, height } = sim.colliders.fields;
    const boxes = this.#boxes;
    for (let i = 0, count = targets.refresh(); i < count; i++) {
      const slot = targets.slots[i]!;
      const at = this.#used;
      this.#used += 4;
      boxes[at] = x[slot]! - 0.5 * width[slot]!;
      boxes[at + 1] = y[slot]! - 0.5 * height[slot]!;
      boxes[at + 2] = x[slot]! + 0.5 * width[slot]!;
      boxes[at + 3] = y[slot]! + 0.5 * height[slot]!;
      this.#mark(boxes, at, 1 << (sim.teamOf(slot) % 7));
    }
  }

  #markObstacles({ count, boxes, blocks }: Obstacles): void {
    for (let i = 0; i < count; i++) if (blocks[i]! & Blocks.Shots) this.#mark(boxes, 4 * i, OBSTACLE);
  }

  /** Sets a bit on the tiles that a box touches. */
  #mark(boxes: Float64Array, at: number, bit: number): void {
    const { originX, originY, tileWidth, tileHeight } = this.#sim.level;
    const bodies = this.#bodies;
    const left = Math.floor(Math.max(-FAR, (boxes[at]! - originX) / tileWidth));
    const top = Math.floor(Math.max(-FAR, (boxes[at + 1]! - originY) / tileHeight));
    const right = Math.min(FAR, left + WRAP, (boxes[at + 2]! - originX) / tileWidth);
    const bottom = Math.min(FAR, top + WRAP, (boxes[at + 3]! - originY) / tileHeight);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const tile = SIDE * (row & WRAP) + (column & WRAP);
        this.#owners[tile] = bodies[tile] === 0 && bit !== OBSTACLE ? at : MANY;
        bodies[tile]! |= bit;
      }
    }
  }

  /** Whether what is in a tile, and has one of these bits, may touch `#way`. */
  #mayTouch(tile: number, bits: number): boolean {
    if (!(this.#bodies[tile]! & bits)) return false;
    const at = this.#owners[tile]!;
    const boxes = this.#boxes;
    const way = this.#way;
    return (
      at === MANY ||
      (boxes[at]! <= way[2]! && boxes[at + 1]! <= way[3]! && boxes[at + 2]! >= way[0]! && boxes[at + 3]! >= way[1]!)
    );
  }

  #move(slots: Int32Array, count: number): void {
    const { level, transforms, velocities, dt, ecs } = this.#sim;
    const { bounded, cells, stride, originX, originY, tileWidth, tileHeight } = level;
    const { x, y, headingX, headingY } = transforms.fields;
    const { x: vx, y: vy } = velocities.fields;
    const { team, radius, range, friendlyFire, lodged } = this.#store.fields;
    const rows = this.#store.rows;
    const { rest } = this;
    const bodies = this.#bodies;
    const foes = this.#foes;
    const way = this.#way;
    const walls = Blocks.Shots | OCCUPIED;
    const anyDoomed = ecs.doomed.size > 0;
    const perColumn = 1 / tileWidth;
    const perRow = 1 / tileHeight;
    // Tiles are counted from an offset, so that truncating rounds down. It is a whole number of wraps.
    const offset = bounded ? 0 : SIDE * Math.floor(FAR / SIDE - 1);
    const columns = bounded ? level.width : 2 * offset;
    const lines = bounded ? level.height : 2 * offset;
    const extent = Math.max(Math.abs(originX) + level.width * tileWidth, Math.abs(originY) + level.height * tileHeight);
    const margin = ROUNDING * Math.max(tileWidth, extent);
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      const row = rows[slot]!;
      const speedX = vx[slot]!;
      const speedY = vy[slot]!;
      const dx = speedX * dt;
      const dy = speedY * dt;
      const reach = radius[row]! + margin;
      const middleX = x[slot]! + 0.5 * dx - originX;
      const middleY = y[slot]! + 0.5 * dy - originY;
      const spanX = 0.5 * Math.abs(dx) + reach;
      const spanY = 0.5 * Math.abs(dy) + reach;
      const fromX = (middleX - spanX) * perColumn + offset;
      const toX = (middleX + spanX) * perColumn + offset;
      const fromY = (middleY - spanY) * perRow + offset;
      const toY = (middleY + spanY) * perRow + offset;
      const left = fromX | 0;
      const right = toX | 0;
      const top = fromY | 0;
      const bottom = toY | 0;
      const speed = Math.sqrt(speedX * speedX + speedY * speedY);
      const ahead = range[row]! - speed * dt;
      const inside = fromX > 0 && fromY > 0 && toX < columns && toY < lines && right - left < 2 && bottom - top < 2;
      if (inside && ahead > margin && speed > 0 && team[row]! < 32 && !lodged[row]) {
        const upper = SIDE * (top & WRAP);
        const lower = SIDE * (bottom & WRAP);
        const first = left & WRAP;
        const last = right & WRAP;
        const bits = friendlyFire[row] ? 0xff : foes[team[row]!]!;
        let met =
          bits & (bodies[upper + first]! | bodies[upper + last]! | bodies[lower + first]! | bodies[lower + last]!);
        if (met !== 0) {
          way[0] = originX + middleX - spanX;
          way[1] = originY + middleY - spanY;
          way[2] = originX + middleX + spanX;
          way[3] = originY + middleY + spanY;
          const above = this.#mayTouch(upper + first, bits) || this.#mayTouch(upper + last, bits);
          met = +(above || this.#mayTouch(lower + first, bits) || this.#mayTouch(lower + last, bits));
        }
        if (bounded) {
          const above = (top + 1) * stride + 1;
          const below = (bottom + 1) * stride + 1;
          const flags = cells[above + left]! | cells[above + right]! | cells[below + left]! | cells[below + right]!;
          met |= flags & walls;
        }
        if (met === 0 && !(anyDoomed && ecs.doomed.has(slot))) {
          x[slot]! += dx;
          y[slot]! += dy;
          range[row] = ahead;
          headingX[slot] = speedX / speed;
          headingY[slot] = speedY / speed;
          continue;
        }
      }
      rest.push(slot);
    }
  }
}
