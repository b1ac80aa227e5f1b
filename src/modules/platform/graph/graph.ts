import { type Bounds, clamp } from '../../../core/math/index.ts';
import { Blocks, type Level, OWN_SHAPES } from '../../../core/space/index.ts';
import type { Body } from '../physics/body.ts';
import { LADDER, STEEPEST } from '../physics/terrain.ts';
import { Docks, type Ride } from './docks.ts';
import { bodyFor, type Gait } from './gait.ts';
import { Link, TELEPORT } from './link.ts';
import { LinkFinder } from './link-finder.ts';
import { type Surface, Surfaces } from './surfaces.ts';

/** A link of the game's own, between the centres of a standing body: a spring if it has a `height`, else a teleporter. */
export interface Shortcut {
  readonly fromX: number;
  readonly fromY: number;
  readonly toX: number;
  readonly toY: number;
  readonly height: number;
}

/** Seconds that a teleporter is taken to cost. */
const TELEPORT_COST = 0.25;
/** With more changes than this at once, starting again is quicker than mending. */
const MOST_CHANGES = 256;
const EVERYWHERE: Bounds = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/**
 * The surfaces of a level and the links between them, for one gait. Each part is worked out when it is first needed,
 * and dropped when the level changes near it, so what it answers depends only on the level as it is.
 */
export class PlatformGraph {
  readonly level: Level;
  readonly gait: Gait;
  readonly surfaces: Surfaces;
  readonly body: Body;
  readonly docks: Docks;
  shortcuts: readonly Shortcut[] = [];
  #rides: readonly Ride[] = [];
  readonly #finder: LinkFinder;
  /** The surfaces whose links are known, and the left, top, right and bottom of the part of the level that those depend on. */
  readonly #linked: Surface[] = [];
  readonly #reaches: number[] = [];
  #revision: number;
  /** The tiles and the boxes of the obstacles that stop movement, as they were at the last `update`. */
  #cells: Uint8Array | undefined;
  #boxes: number[] = [];

  constructor(level: Level, gait: Gait) {
    level.sync();
    this.level = level;
    this.gait = gait;
    this.body = bodyFor(level, gait);
    this.surfaces = new Surfaces(bodyFor(level, gait), gait.speed * gait.dt, gait.climbs);
    this.#finder = new LinkFinder(level, gait, this.surfaces);
    this.docks = new Docks(level, gait, this.surfaces);
    this.#revision = level.revision;
    this.#cells = level === level.frozen() ? undefined : level.cells.slice();
    this.#boxes = this.#readBoxes();
  }

  linksOf(surface: Surface): readonly Link[] {
    return surface.links ?? this.#link(surface);
  }

  /** Finds every surface's links, a row at a time. It yields the share done. */
  *warmUp(): Generator<number> {
    const { surfaces, level } = this;
    for (let row = 0; level.bounded && row <= level.height; row++) {
      // The level may have been edited meanwhile.
      this.update();
      for (let chunk = 0; chunk < surfaces.chunksAcross; chunk++) {
        const found = surfaces.in(row, chunk);
        for (let i = 0; i < found.length; i++) this.linksOf(found[i]!);
      }
      yield row / level.height;
    }
  }

  /** Every surface whose floor is in a box, or in the whole level. */
  surfacesIn(box?: Bounds): Surface[] {
    const found: Surface[] = [];
    this.#forEachChunk(box, (row, chunk) => {
      const here = this.surfaces.in(row, chunk);
      for (let i = 0; i < here.length; i++) found.push(here[i]!);
    });
    return found;
  }

  /** The floor or the rung on which a body's centre is. */
  surfaceAt(x: number, y: number, onLadder: boolean): Surface | undefined {
    const { surfaces, level, body } = this;
    return onLadder
      ? surfaces.at(x, y, Math.max(level.tileWidth, level.tileHeight), true)
      : surfaces.at(x, y, STEEPEST * surfaces.lip + 4 * body.skin);
  }

  /** Where a body would stand for a point: on the ladder that the point is on, or else on the first floor below. */
  surfaceUnder(x: number, y: number): Surface | undefined {
    const { surfaces, level, body } = this;
    if (!level.bounded) return undefined;
    // The point may be the centre of a body of another size, or lie on the floor itself.
    const highest = y - body.halfHeight - level.tileHeight / 4;
    const column = body.columnOf(x);
    const onLadder = this.gait.climbs && body.marksAt(level.cellIndex(column, body.rowOf(y))) & LADDER;
    let best: Surface | undefined;
    let least = Infinity;
    for (let row = surfaces.rowOf(highest); row <= level.height; row++) {
      for (
        let chunk = surfaces.chunkOf(x - body.halfWidth), end = surfaces.chunkOf(x + body.halfWidth);
        chunk <= end;
        chunk++
      ) {
        const found = surfaces.in(row, chunk);
        for (let i = 0; i < found.length; i++) {
          const surface = found[i]!;
          const across = Math.max(surface.left - x, x - surface.right, 0);
          const miss = across + Math.abs(surface.yAt(x) - y) + (surface.ladder > 0 ? level.tileHeight / 4 : 0);
          const near =
            surface.ladder > 0 ? onLadder && body.columnOf(surface.left) === column : across <= body.halfWidth;
          if (!near || surface.yAt(x) < highest || miss >= least) continue;
          best = surface;
          least = miss;
        }
      }
      const below = level.originY + (row + 1) * level.tileHeight - body.halfHeight - y;
      if (below > least || (row > body.rowOf(y) && level.cells[level.cellIndex(column, row)]! & Blocks.Movement)) break;
    }
    return best;
  }

  /** Gives it a world's own links and its lifts. */
  setExtras(shortcuts: readonly Shortcut[], rides: readonly Ride[]): void {
    if (shortcuts === this.shortcuts && rides === this.#rides) return;
    this.shortcuts = shortcuts;
    this.#rides = rides;
    this.docks.setRides(rides);
    this.#unlink(EVERYWHERE);
  }

  /** Catches up with the level's edits and obstacles. */
  update(): void {
    const { level } = this;
    level.sync();
    if (level.revision !== this.#revision) this.#readEdits();
    if (this.#sameBoxes()) return;
    const [before, now] = [this.#boxes, this.#readBoxes()];
    const keysOf = (boxes: number[]): string[] =>
      Array.from({ length: boxes.length / 4 }, (_, i) => boxes.slice(4 * i, 4 * i + 4).join());
    const [old, current] = [new Set(keysOf(before)), new Set(keysOf(now))];
    this.#boxes = now;
    for (const key of [...old, ...current]) {
      if (old.has(key) && current.has(key)) continue;
      const [left = 0, top = 0, right = 0, bottom = 0] = key.split(',').map(Number);
      this.#mend({ left, top, right, bottom }, true);
    }
  }

  #link(surface: Surface): Link[] {
    const here = this.shortcuts.filter(({ fromX, fromY }) => this.surfaceUnder(fromX, fromY) === surface);
    const startOf = ({ fromX }: Shortcut): number => Math.fround(clamp(fromX, surface.left, surface.right));
    const springs = here.filter(({ height }) => height > 0).map((spring) => [startOf(spring), spring.height] as const);
    const links = surface.docked ? [] : this.#finder.find(surface, springs);
    if (this.docks.count > 0) links.push(...this.docks.linksOf(surface));
    for (const shortcut of here) {
      const to = shortcut.height > 0 ? undefined : this.surfaceUnder(shortcut.toX, shortcut.toY);
      if (!to || to.ladder > 0) continue;
      const [x, end] = [startOf(shortcut), Math.fround(clamp(shortcut.toX, to.left, to.right))];
      links.push(new Link(to, [TELEPORT, x, surface.yAt(x), end, to.yAt(end), 0, 0, -1, 1, 0], TELEPORT_COST));
    }
    surface.setLinks(links);
    // Any change may alter a lift's stop, and a shortcut's end may be anywhere, on any floor below that.
    const { halfWidth } = this.body;
    const jumpsAway = this.shortcuts.some(
      ({ fromX }) => fromX >= surface.left - halfWidth && fromX <= surface.right + halfWidth,
    );
    const { left, top, right, bottom } = surface.docked || jumpsAway ? EVERYWHERE : this.#finder.reach;
    this.#linked.push(surface);
    this.#reaches.push(left, top, right, bottom);
    return links;
  }

  /** Forgets the links that depend on any part of a box. */
  #unlink({ left, top, right, bottom }: Bounds): void {
    const linked = this.#linked;
    const reaches = this.#reaches;
    for (let i = linked.length - 1; i >= 0; i--) {
      const at = 4 * i;
      if (left > reaches[at + 2]! || right < reaches[at]! || top > reaches[at + 3]! || bottom < reaches[at + 1]!)
        continue;
      linked[i]!.links = undefined;
      linked[i] = linked.at(-1)!;
      linked.pop();
      for (let side = 3; side >= 0; side--) {
        reaches[at + side] = reaches.at(-1)!;
        reaches.pop();
      }
    }
  }

  #forEachChunk(box: Bounds | undefined, visit: (row: number, chunk: number) => void): void {
    const { surfaces, body, level } = this;
    if (!level.bounded) return;
    const [first, last] = box
      ? [surfaces.chunkOf(box.left), surfaces.chunkOf(box.right)]
      : [0, surfaces.chunksAcross - 1];
    const [top, bottom] = box ? [Math.max(0, body.rowOf(box.top)), body.rowOf(box.bottom)] : [0, level.height];
    for (let row = top; row <= bottom; row++) for (let chunk = first; chunk <= last; chunk++) visit(row, chunk);
  }

  #readEdits(): void {
    const { level } = this;
    const known = this.#cells!;
    const changed = (cell: number): boolean =>
      ((known[cell]! ^ level.cells[cell]!) & (Blocks.Movement | OWN_SHAPES)) !== 0;
    const cells = [...new Set(level.changesSince(this.#revision) ?? known.keys())].filter(changed);
    this.#revision = level.revision;
    for (const cell of cells) known[cell] = level.cells[cell]!;
    if (cells.length > MOST_CHANGES) {
      this.surfaces.chunks.fill(undefined);
      this.#unlink(EVERYWHERE);
      return;
    }
    for (const cell of cells) {
      // A tile's own shapes may reach beyond it.
      const spill = level.frozen().cells[cell]! & OWN_SHAPES ? 1 : 0;
      const left = level.originX + ((cell % level.stride) - 1 - spill) * level.tileWidth;
      const top = level.originY + (Math.floor(cell / level.stride) - 1 - spill) * level.tileHeight;
      this.#mend(
        {
          left,
          top,
          right: left + (1 + 2 * spill) * level.tileWidth,
          bottom: top + (1 + 2 * spill) * level.tileHeight,
        },
        spill > 0,
      );
    }
  }

  #readBoxes(): number[] {
    const { count, boxes, blocks } = this.level.obstacles;
    return Array.from(boxes.subarray(0, 4 * count)).filter((_, i) => blocks[i >> 2]! & Blocks.Movement);
  }

  #sameBoxes(): boolean {
    const { count, boxes, blocks } = this.level.obstacles;
    let at = 0;
    for (let i = 0; i < 4 * count; i++)
      if (blocks[i >> 2]! & Blocks.Movement && this.#boxes[at++] !== boxes[i]) return false;
    return at === this.#boxes.length;
  }

  /** Finds the surfaces round a change again, and forgets the links that depended on it or on any that differ. */
  #mend(change: Bounds, hasEdges: boolean): void {
    const { surfaces, body, level } = this;
    const across = 2 * body.halfWidth + level.tileWidth;
    const down = 2 * body.halfHeight + level.tileHeight + STEEPEST * body.halfWidth;
    const around = {
      left: change.left - across,
      right: change.right + across,
      top: change.top - down,
      bottom: change.bottom + down,
    };
    // Bodies look for edges farther up and down than they do for tiles.
    const beyond = hasEdges ? level.tileHeight + STEEPEST * body.halfWidth : 0;
    this.#unlink({ ...change, top: change.top - beyond, bottom: change.bottom + beyond });
    this.#forEachChunk(around, (row, chunk) => {
      const index = row * surfaces.chunksAcross + chunk;
      const old = surfaces.chunks[index];
      if (!old) return;
      const fresh = surfaces.find(row, chunk).map((surface) => old.find((other) => other.equals(surface)) ?? surface);
      surfaces.chunks[index] = fresh;
      for (const surface of [...old, ...fresh]) {
        if (old.includes(surface) && fresh.includes(surface)) continue;
        const { left, right, y } = surface;
        this.#unlink({ left, right, top: Math.min(y, surface.yAt(right)), bottom: Math.max(y, surface.yAt(right)) });
      }
    });
  }
}
