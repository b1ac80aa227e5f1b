import type { Entity, EventType } from '../core/ecs/index.ts';
import type { Frame } from '../formats/replay/replay.ts';

/** The events of one type in one tick, described by the first of them. */
export interface Mark {
  tick: number;
  type: EventType;
  count: number;
  source: Entity;
  target: Entity;
  detail: string;
  /** What the source and the target are called: a name, or else a kind and handle, or '' for none. They outlast a death. */
  sourceLabel: string;
  targetLabel: string;
}

export interface Keyframe {
  readonly tick: number;
  readonly snapshot: Uint8Array;
  readonly capacity: number;
}

/** Rough sizes in bytes of what the engine keeps for a frame and a mark, besides their texts. */
const FRAME_BYTES = 160;
const MARK_BYTES = 128;

const frameBytes = ({ change }: Frame): number => FRAME_BYTES + (change?.length ?? 0);

/** What a timeline remembers, oldest first: snapshots now and then, and what leads from each to the next. */
export class History {
  readonly frames = new Map<number, Frame>();
  readonly keyframes: Keyframe[] = [];
  marks: Mark[] = [];
  lastTick: number;
  #frameBytes = 0;

  constructor(start: Keyframe) {
    this.keyframes.push(start);
    this.lastTick = start.tick;
  }

  get firstTick(): number {
    return this.keyframes[0]!.tick;
  }

  get bytes(): number {
    const snapshots = this.keyframes.reduce((sum, { snapshot }) => sum + snapshot.length, 0);
    return snapshots + this.#frameBytes + MARK_BYTES * this.marks.length;
  }

  addFrame(tick: number, frame: Frame): void {
    this.frames.set(tick, frame);
    this.#frameBytes += frameBytes(frame);
    this.lastTick = Math.max(this.lastTick, tick);
  }

  /** The last keyframe at or before a tick. */
  keyframeFor(tick: number): Keyframe {
    return this.keyframes.reduce((found, keyframe) => (keyframe.tick <= tick ? keyframe : found));
  }

  dropAfter(tick: number): void {
    this.#dropFrames(tick, this.lastTick);
    while (this.keyframes.at(-1)!.tick > tick) this.keyframes.pop();
    while (this.marks.length > 0 && this.marks.at(-1)!.tick > tick) this.marks.pop();
    this.lastTick = tick;
  }

  /** Forgets the oldest ticks until it fits, but always keeps the newest keyframe. */
  forgetOldest(mostBytes: number): void {
    while (this.bytes > mostBytes && this.keyframes.length > 1) {
      const { tick } = this.keyframes.shift()!;
      this.#dropFrames(tick, this.firstTick);
      this.marks = this.marks.filter((mark) => mark.tick > this.firstTick);
    }
  }

  /** Drops every second keyframe until it fits. Every tick stays in reach, though it takes longer to get there. */
  thin(mostBytes: number): void {
    while (this.bytes > mostBytes && this.keyframes.length > 2) {
      for (let i = 1; i < this.keyframes.length - 1; i++) this.keyframes.splice(i, 1);
    }
  }

  #dropFrames(after: number, last: number): void {
    for (let tick = after + 1; tick <= last; tick++) {
      const frame = this.frames.get(tick);
      if (frame) this.#frameBytes -= frameBytes(frame);
      this.frames.delete(tick);
    }
  }
}
