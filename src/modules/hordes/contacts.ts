import type { Arena, Kernels, Region } from '../../core/ecs/index.ts';
import { PackedGrid } from '../../core/space/index.ts';
import { KERNEL_HEX } from './kernel-bytes.ts';

const fround = Math.fround;

/** A body stops this many times their summed radii behind another. */
export const MARGIN = 1.0625;
/** Bodies are pushed apart only when nearer than this many times their summed radii, so that a pile can rest. */
const REST_DISTANCE = 0.96875;
/** A body heeds about this many that overlap it, so that a heap on one spot costs no more than a crowd. */
const MAX_CONTACTS = 12;

/** The columns that the caller fills. The place is packed. The heading is the unit way that a body wants to go, or zero. */
export const X = 0;
export const Y = 1;
export const RADIUS = 2;
export const HEADING_X = 3;
export const HEADING_Y = 4;
export const VX = 5;
export const VY = 6;
/** One over the speed that it wants. */
export const PER_SPEED = 7;
/** 1 if it must swerve clear of those behind it too. */
export const AVOIDS_BEHIND = 8;
/** The columns that `survey` fills. The share of its speed at which it can go straight on. */
export const FREE = 9;
/** The cosine of the least turn to each side that clears those in its way, or -1 if another stands there. */
export const LEFT = 10;
export const RIGHT = 11;
/** The sum of its overlaps, pointing out of them. */
export const PUSH_X = 12;
export const PUSH_Y = 13;
const COLUMNS = 14;

/**
 * Finds which ways are open to each of many touching discs. A neighbour shuts the directions in which a
 * full step would press on it: an arc round the direction to it, which narrows as it is farther or leaving.
 */
export class Contacts extends PackedGrid {
  /** An entry's number in a column is at `column * stride + entry`. */
  readonly bodies: Region<Float32Array>;
  stride = 0;
  readonly #kernels: Kernels<'surveyContacts'>;
  /** The kernel's four running sums of the push along x, then along y. */
  readonly #sums = new Float32Array(8);

  constructor(arena: Arena) {
    super(arena);
    this.#kernels = arena.startKernels(KERNEL_HEX);
    this.bodies = arena.region(Float32Array);
  }

  /** Call it after `build`. It may grow the arena. */
  reserve(): void {
    // Columns a power of two apart would compete for the same cache sets.
    this.stride = (this.count | 31) + 17;
    this.bodies.reserve(COLUMNS * this.stride);
  }

  survey(tickRate: number): void {
    const { bodies, stride, count, starts, left, top, scale, columns, rows } = this;
    const kernels = this.#kernels;
    if (kernels) {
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
        tickRate,
      );
    } else for (let entry = 0; entry < count; entry++) this.#surveyOne(entry, tickRate);
  }

  /** The scalar twin of kernels/hordes/contacts.ts. */
  #surveyOne(entry: number, tickRate: number): void {
    const { stride, columns, rows } = this;
    const bodies = this.bodies.view;
    const starts = this.starts.view;
    const sums = this.#sums.fill(0);
    const x = bodies[X * stride + entry]!;
    const y = bodies[Y * stride + entry]!;
    const headingX = bodies[HEADING_X * stride + entry]!;
    const headingY = bodies[HEADING_Y * stride + entry]!;
    const column = this.columnAt(x);
    let free = 1;
    let toLeft = 1;
    let toRight = 1;
    let wallLeft = -1;
    let wallRight = -1;
    // Its own row first, as those there are the likeliest to matter in a heap.
    for (let turn = 0, contacts = 0; turn < 3; turn++) {
      const row = this.rowAt(y) + (turn === 2 ? -1 : turn);
      if (row < 0 || row >= rows) continue;
      const end = starts[row * columns + Math.min(columns, column + 2)]!;
      let other = starts[row * columns + Math.max(0, column - 1)]!;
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
        if (!ahead && !bodies[AVOIDS_BEHIND * stride + entry]) continue;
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
