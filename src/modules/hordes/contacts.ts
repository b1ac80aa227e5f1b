import type { Arena, Region } from '../../core/ecs/index.ts';
import {
  FREE,
  HEADING_X,
  HEADING_Y,
  HELD,
  LEFT,
  PER_SPEED,
  PUSH_X,
  PUSH_Y,
  RADIUS,
  RIGHT,
  VX,
  VY,
  X,
  Y,
} from './columns.ts';
import { GiantPairs } from './giant-pairs.ts';
import { type HordeGrid, MARGIN } from './horde-grid.ts';

const fround = Math.fround;

/** Bodies are pushed apart only when nearer than this many times their summed radii, so that a pile can rest. */
const REST_DISTANCE = 0.96875;
/** A body heeds about this many that overlap it, so that a heap on one spot costs no more than a crowd. */
const MAX_CONTACTS = 12;
/** The kernel's scratch space holds four columns and this many more numbers. */
const SCRATCH_HEADER = 96;

/**
 * Finds which ways are open to each of many touching discs. A neighbour shuts the directions in which a
 * full step would press on it: an arc round the direction to it, which narrows as it is farther or leaving.
 */
export class Contacts {
  readonly #grid: HordeGrid;
  readonly #pairs: GiantPairs;
  readonly #tickRate: number;
  /** A body that has been held this long must swerve clear of those behind it too. */
  readonly #swerveTicks: number;
  /** The kernel's four running sums of the push along x, then along y. */
  readonly #sums = new Float32Array(8);
  readonly #scratch: Region<Int32Array>;

  constructor(arena: Arena, grid: HordeGrid, tickRate: number, swerveTicks: number) {
    this.#grid = grid;
    this.#scratch = arena.region(Int32Array);
    this.#pairs = new GiantPairs(grid);
    this.#tickRate = tickRate;
    this.#swerveTicks = swerveTicks;
  }

  /** Fills the columns from FREE to PUSH_Y. It may grow the arena. */
  survey(): void {
    const { kernels, bodies, stride, count, starts, left, top, scale, columns, rows } = this.#grid;
    if (kernels) {
      this.#scratch.reserve(SCRATCH_HEADER + 4 * stride);
      kernels.surveyContacts(
        bodies.pointer,
        4 * stride,
        count,
        starts.pointer,
        left,
        top,
        scale,
        columns,
        rows,
        this.#tickRate,
        this.#swerveTicks,
        this.#scratch.pointer,
      );
    } else for (let entry = 0; entry < count; entry++) this.#surveyOne(entry, 0);
    const pairs = this.#pairs;
    pairs.find();
    for (let i = 0; i < pairs.entries.length; i++) {
      this.#surveyOne(pairs.entries.items[i]!, pairs.firsts[pairs.entries.items[i]!]!);
    }
  }

  /** The scalar twin of kernels/hordes/contacts.ts. It also heeds the list of giants' pairs that starts at `firstLink`. */
  #surveyOne(entry: number, firstLink: number): void {
    const grid = this.#grid;
    const { stride, columns, rows } = grid;
    const bodies = grid.bodies.view;
    const starts = grid.starts.view;
    const links = this.#pairs.links.items;
    const tickRate = this.#tickRate;
    const sums = this.#sums.fill(0);
    const x = bodies[X * stride + entry]!;
    const y = bodies[Y * stride + entry]!;
    const headingX = bodies[HEADING_X * stride + entry]!;
    const headingY = bodies[HEADING_Y * stride + entry]!;
    const column = grid.columnAt(x);
    const middle = grid.rowAt(y);
    let free = 1;
    let toLeft = 1;
    let toRight = 1;
    let wallLeft = -1;
    let wallRight = -1;
    // Its own row first, as those there are the likeliest to matter in a heap.
    for (let turn = 0, contacts = 0, link = firstLink; turn < 3 || link !== 0; turn++) {
      let other = 0;
      let end = 0;
      const row = middle + (turn === 2 ? -1 : turn);
      if (turn >= 3) {
        other = links[link]!;
        end = other + 1;
        link = links[link + 1]!;
        contacts = 0;
      } else if (row >= 0 && row < rows) {
        other = starts[row * columns + Math.max(0, column - 1)]!;
        end = starts[row * columns + Math.min(columns, column + 2)]!;
      }
      for (let lane = 0; other < end && (lane || contacts < MAX_CONTACTS); other++, lane = (lane + 1) & 3) {
        const dx = fround(bodies[X * stride + other]! - x);
        const dy = fround(bodies[Y * stride + other]! - y);
        const distance = fround(Math.sqrt(dot(dx, dy, dx, dy)));
        if (distance === 0) continue;
        const normalX = fround(dx * fround(1 / distance));
        const normalY = fround(dy * fround(1 / distance));
        const touching = fround(bodies[RADIUS * stride + other]! + bodies[RADIUS * stride + entry]!);
        if (distance < fround(touching * REST_DISTANCE)) {
          sums[lane]! -= fround(normalX * fround(touching - distance));
          sums[4 + lane]! -= fround(normalY * fround(touching - distance));
          contacts++;
        }
        const gap = fround(fround(distance - fround(touching * MARGIN)) * fround(tickRate));
        const leaving = Math.max(0, dot(normalX, normalY, bodies[VX * stride + other]!, bodies[VY * stride + other]!));
        // The cosine of half the shut arc.
        const cosHalf = fround(Math.max(0, fround(gap + leaving)) * bodies[PER_SPEED * stride + entry]!);
        if (!(cosHalf < 1)) continue;
        const cos = dot(normalX, normalY, headingX, headingY);
        // Of two, the one ahead is the one that both their headings point to, taken together.
        const ahead =
          cos + dot(normalX, normalY, bodies[HEADING_X * stride + other]!, bodies[HEADING_Y * stride + other]!) >= 0;
        if (!ahead && bodies[HELD * stride + entry]! < this.#swerveTicks) continue;
        const sin = dot(normalY, -normalX, headingX, headingY);
        const sinHalf = fround(Math.sqrt(fround(1 - fround(cosHalf * cosHalf))));
        const leftEdge = dot(cos, sin, cosHalf, sinHalf);
        const rightEdge = dot(cos, -sin, cosHalf, sinHalf);
        if (cos > cosHalf) {
          if (ahead) free = Math.min(free, cosHalf / cos);
          toLeft = Math.min(toLeft, leftEdge);
          toRight = Math.min(toRight, rightEdge);
        } else if (sin < 0) wallLeft = Math.max(wallLeft, rightEdge);
        else if (sin > 0) wallRight = Math.max(wallRight, leftEdge);
      }
    }
    bodies[FREE * stride + entry] = free;
    bodies[LEFT * stride + entry] = toLeft >= wallLeft ? toLeft : -1;
    bodies[RIGHT * stride + entry] = toRight >= wallRight ? toRight : -1;
    bodies[PUSH_X * stride + entry] = fround(sums[0]! + sums[2]!) + fround(sums[1]! + sums[3]!);
    bodies[PUSH_Y * stride + entry] = fround(sums[4]! + sums[6]!) + fround(sums[5]! + sums[7]!);
  }
}

function dot(x: number, y: number, u: number, v: number): number {
  return fround(fround(x * u) + fround(y * v));
}
