import { checkInteger, checkKeys, checkNumber, FoecraftError } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { Comparison, checkOf, type Divergence } from '../formats/replay/check.ts';
import { encodeKinds } from '../formats/replay/kinds.ts';
import { Mirror } from '../formats/replay/mirror.ts';
import { applyChange, startReplay } from '../formats/replay/playback.ts';
import { type Frame, MOST_BETWEEN_CHECKS, type Replay, writeReplay } from '../formats/replay/replay.ts';
import { Loader } from '../formats/save/loader.ts';
import { checkWorld, plainData, type SaveOptions, saveBody } from '../formats/save/save.ts';
import { attachedTimelines } from './attachment.ts';
import { History, type Keyframe, type Mark } from './history.ts';
import { Marker } from './marks.ts';

export interface TimelineOptions {
  /** The most bytes of history. Past it the oldest ticks are forgotten. Default 64 MiB. */
  memory?: number;
  /** Ticks between hashes, from 1 to 600. With 1, a replay names the very tick that differs. Default 1. */
  checkEvery?: number;
  /** Puts the world at the start of this replay, which becomes the timeline's future. */
  replay?: Replay;
}

export const DEFAULT_MEMORY: number = 64 << 20;

/** Keyframes are this many ticks apart, or more if their size would leave less than `WANTED_TICKS` of history. */
const LEAST_SPACING = 30;
const WANTED_TICKS = 1200;

/** The bytes of a snapshot above which a world counts as large. */
const LARGE = 1 << 20;

/** Records a world as its host runs it, and moves it back and forth in time. Make one with `createTimeline`. */
export class Timeline {
  readonly world: World;
  /** While true, the host's `world.step()` and `world.update()` run no ticks. */
  paused = false;
  /** What the seconds passed to `world.update` are multiplied by. Default 1. */
  speed = 1;
  /** @internal Told whenever the host steps or updates the world, even while it is paused. */
  onHostFrame: (() => void) | undefined;
  readonly #memory: number;
  readonly #checkEvery: number;
  readonly #file: string;
  readonly #mirror: Mirror;
  readonly #loader: Loader;
  readonly #marker: Marker;
  #history: History;
  #comparison: Comparison;
  /** The tick that the mirror holds, and the last one whose events are marked. */
  #tick: number;
  #marked: number;
  /** What the host changed after the last tick. It is applied again whenever the world returns to that tick. */
  #finalChange: string | undefined;
  /** The last tick of a replay that is still whole, whose start must not be forgotten. */
  #replayEnd = -1;
  /** Whether the world pauses at the end of its replay, where the host would otherwise take over. */
  #stopsAtEnd: boolean;
  #stepWanted = false;
  #restoring = false;

  /** @internal */
  constructor(world: World, options: TimelineOptions, stopsAtEnd = false) {
    checkWorld('createTimeline', world);
    checkKeys('The options of createTimeline', options, ['memory', 'checkEvery', 'replay']);
    const { memory = DEFAULT_MEMORY, checkEvery = 1, replay } = options;
    this.world = world;
    this.#marker = new Marker(world);
    this.#stopsAtEnd = stopsAtEnd && replay !== undefined;
    this.#memory = checkNumber('"memory"', memory, 0);
    this.#checkEvery = checkInteger(
      '"checkEvery"',
      replay?.recording?.checkEvery ?? checkEvery,
      1,
      MOST_BETWEEN_CHECKS,
    );
    this.#file = replay?.file ?? 'The recording';
    this.#loader = new Loader(world, !replay);
    if (world.interceptor) {
      throw new FoecraftError('This world already has a timeline. Use that one, or call its detach() first.');
    }
    attachedTimelines.set(world, this);
    world.interceptor = {
      allowance: () => {
        this.onHostFrame?.();
        this.#pauseAtEnd();
        return this.paused ? Number(this.#stepWanted) : Infinity;
      },
      speed: () => this.speed,
      around: (tick) => (this.live ? this.#record(tick) : this.#replay(tick)),
      restored: () => this.#restoring || this.#onHostRestore(),
      redefined: () => this.#restoring || this.#restart(),
    };
    try {
      this.#comparison = replay
        ? this.#ownChange(() => startReplay(world, replay, this.#loader))
        : new Comparison(world, checkOf(world), this.#checkEvery);
    } catch (error) {
      this.detach();
      throw error;
    }
    this.#mirror = new Mirror(world.sim);
    this.#history = new History(this.#keyframe());
    this.#tick = this.#marked = world.tick;
    if (!replay) return;
    for (const [tick, frame] of replay.recording.frames) this.#history.addFrame(tick, frame);
    this.#replayEnd = replay.lastTick;
    this.#finalChange = replay.recording.finalChange;
    if (world.tick === replay.lastTick) this.#syncToWorld();
  }

  /** @internal Whether it plays a replay that stops at its end, and that the host has not taken over. */
  get replaying(): boolean {
    return this.#stopsAtEnd;
  }

  /** The earliest and the latest tick that `seek` can reach. */
  get firstTick(): number {
    return this.#history.firstTick;
  }

  get lastTick(): number {
    return this.#history.lastTick;
  }

  /** Whether the world is at the latest tick. In the past it repeats what was recorded, and the host's writes are undone. */
  get live(): boolean {
    return this.#tick === this.lastTick && !this.#stopsAtEnd;
  }

  /** About how much memory the history takes. */
  get bytes(): number {
    return this.#history.bytes;
  }

  /** The events from `firstTick` on, oldest first. Those of a replay appear as it first reaches them. */
  get marks(): readonly Mark[] {
    return this.#history.marks;
  }

  /** Where playing again first differed from the recording. It points to state kept outside the world, or to other code. */
  get divergence(): Divergence | undefined {
    return this.#comparison.divergence;
  }

  /** What of a replay didn't fit this release or these definitions, as sentences. */
  get resets(): string[] {
    return [...this.#loader.resets];
  }

  /** Puts the world as it was after `tick`, or as near to that as the history reaches. */
  seek(tick: number): void {
    this.#check('seek');
    const { world } = this;
    const goal = Math.min(Math.max(Math.round(checkNumber('The tick', tick)), this.firstTick), this.lastTick);
    if (goal === this.#tick) return;
    if (this.live) this.#finalChange = this.#hostChange();
    if (goal > this.lastTick || goal < this.firstTick) return;
    const keyframe = this.#history.keyframeFor(goal);
    this.#ownChange(() =>
      goal < this.#tick || keyframe.tick > this.#tick ? this.#restore(keyframe) : this.#mirror.revert(),
    );
    world.sim.events.clear();
    // Checks take longer than a horde's ticks, so when these ticks have run before only the last is checked.
    const uncheckedFrom = keyframe.snapshot.length > LARGE && goal <= this.#marked ? world.tick : undefined;
    try {
      while (world.tick < goal) {
        world.sim.events.clear();
        this.#rerunTick(
          () => world.schedule.tick(),
          uncheckedFrom === undefined || world.tick + 1 === goal,
          uncheckedFrom,
        );
      }
    } finally {
      this.#syncToWorld();
    }
  }

  /** Pauses and goes one tick on. At the latest tick, the host's next `step` or `update` runs it, with its input. */
  step(): void {
    this.paused = true;
    if (this.live) this.#stepWanted = true;
    else this.seek(this.#tick + 1);
  }

  /** Forgets what came after the world's tick, so that the host is in charge from here. */
  branch(): void {
    if (!this.live) this.#truncate(this.#tick);
  }

  /** The whole history as the text of a replay file, with whatever the host has changed since the last tick. */
  exportReplay(options: SaveOptions = {}): string {
    this.#check('exportReplay');
    checkKeys('The options of exportReplay', options, ['data']);
    const data = plainData(options.data);
    const { world } = this;
    const [tick, present] = [this.#tick, this.#keyframe()];
    const finalChange = this.live ? this.#hostChange(false) : this.#finalChange;
    try {
      this.seek(this.lastTick);
      this.#ownChange(() => this.#mirror.revert());
      const { firstTick, lastTick } = this;
      const frames = new Map(this.#history.frames);
      if (lastTick > firstTick) frames.set(lastTick, { check: checkOf(world), ...frames.get(lastTick) });
      this.#apply(finalChange);
      const hash = world.hash();
      this.#ownChange(() => this.#restore(this.#history.keyframes[0]!));
      const recording = {
        start: saveBody(world),
        kinds: encodeKinds(world.kinds),
        startCheck: checkOf(world),
        checkEvery: this.#checkEvery,
        frames,
        finalChange,
      };
      return writeReplay({ level: world.level, gravity: world.gravity, firstTick, lastTick, hash, data, recording });
    } finally {
      if (tick !== this.#tick) {
        this.#ownChange(() => this.#mirror.revert());
        this.seek(tick);
        this.#finalChange = finalChange;
      }
      this.#ownChange(() => this.#restore(present));
    }
  }

  /** Stops recording, and leaves the world at its tick, running as it did before. */
  detach(): void {
    if (attachedTimelines.get(this.world) !== this) return;
    attachedTimelines.delete(this.world);
    this.world.interceptor = undefined;
  }

  #check(method: string): void {
    checkWorld(`timeline.${method}()`, this.world);
    if (attachedTimelines.get(this.world) !== this)
      throw new FoecraftError('This timeline has been detached. Make another with createTimeline.');
  }

  /** Runs a change that must not count as a restore by the host. It keeps the events of an update's earlier ticks. */
  #ownChange<T>(change: () => T): T {
    const { events } = this.world.sim;
    const { count } = events;
    this.#restoring = true;
    try {
      return change();
    } finally {
      this.#restoring = false;
      events.count = count;
    }
  }

  #keyframe(): Keyframe {
    const { world } = this;
    return { tick: world.tick, snapshot: world.snapshot(), capacity: world.capacity };
  }

  #restore({ snapshot, capacity }: Keyframe): void {
    this.world.restore(snapshot);
    this.world.sim.ecs.capacity = capacity;
  }

  #hostChange(restartOnNaN = true): string | undefined {
    try {
      return JSON.stringify(this.#mirror.changes());
    } catch (error) {
      // NaN can't be written down, and watching must not stop the game.
      if (!(error instanceof FoecraftError)) throw error;
      if (restartOnNaN) this.#restart();
      return undefined;
    }
  }

  #record(tick: () => void): void {
    const frame: Frame = { change: this.#hostChange() };
    this.#stepWanted = false;
    try {
      tick();
    } finally {
      // A tick that throws is recorded too: that is the bug to report.
      if (this.world.tick % this.#checkEvery === 0) frame.check = checkOf(this.world);
      this.#history.addFrame(this.world.tick, frame);
      this.#indexTick();
      this.#syncToWorld();
    }
  }

  #replay(tick: () => void): void {
    this.#stepWanted = false;
    this.#ownChange(() => this.#mirror.revert());
    try {
      // An update of several ticks may ask for more than a replay has left.
      if (this.#tick < this.lastTick) this.#rerunTick(tick);
    } finally {
      this.#syncToWorld();
      this.#pauseAtEnd();
    }
  }

  #pauseAtEnd(): void {
    if (this.#stopsAtEnd && this.#tick === this.lastTick) this.paused = true;
  }

  #rerunTick(tick: () => void, checked = true, agreedAt?: number): void {
    const frame = this.#history.frames.get(this.world.tick + 1);
    const apply = (): void => this.#apply(frame?.change);
    if (this.world.tick >= this.#marked && frame?.change?.includes('"entities":')) this.#marker.keepLabelsAcross(apply);
    else apply();
    tick();
    if (checked) this.#comparison.compare(frame?.check, agreedAt);
    this.#indexTick();
  }

  #apply(change: string | undefined): void {
    if (change) this.#ownChange(() => applyChange(this.world, change, this.#file, this.#loader));
  }

  /** Marks the events of a tick that has run for the first time, and keeps a keyframe if one is due. */
  #indexTick(): void {
    const { tick, sim } = this.world;
    const history = this.#history;
    if (tick <= this.#marked) return;
    this.#marked = tick;
    this.#marker.addMarks(history.marks, sim.events, tick);
    const newest = history.keyframes.at(-1)!;
    const spacing = Math.max(LEAST_SPACING, Math.min((WANTED_TICKS * newest.snapshot.length) / this.#memory, 300));
    const replaying = tick <= this.#replayEnd;
    const overBudget = !replaying && history.keyframes.length === 1 && history.bytes > this.#memory;
    if (tick - newest.tick >= spacing || overBudget) history.keyframes.push(this.#keyframe());
    if (replaying) history.thin(this.#memory);
    else history.forgetOldest(this.#memory);
  }

  #syncToWorld(): void {
    this.#tick = this.world.tick;
    this.#mirror.capture();
    if (this.#tick === this.lastTick) this.#apply(this.#finalChange);
    if (this.live) this.#finalChange = undefined;
  }

  #truncate(tick: number): void {
    this.#history.dropAfter(tick);
    this.#marked = Math.min(this.#marked, tick);
    this.#replayEnd = Math.min(this.#replayEnd, tick);
    this.#stopsAtEnd = false;
    this.#finalChange = undefined;
    if ((this.divergence?.tick ?? 0) > tick) this.#comparison.divergence = undefined;
  }

  #restart(): void {
    this.#history = new History(this.#keyframe());
    this.#comparison = new Comparison(this.world, checkOf(this.world), this.#checkEvery);
    this.#marked = this.world.tick;
    this.#replayEnd = -1;
    this.#stopsAtEnd = false;
    this.#finalChange = undefined;
    this.#syncToWorld();
  }

  /** The host restored a snapshot or loaded a save. History that still leads there is kept. */
  #onHostRestore(): void {
    const { tick } = this.world;
    if (tick === this.#tick) return;
    if (tick > this.#marked || this.#history.frames.get(tick)?.check !== checkOf(this.world)) {
      this.#restart();
      return;
    }
    this.#truncate(tick);
    this.#syncToWorld();
  }
}

/** Starts recording a world. The host goes on calling `world.step()` or `world.update()` as before. */
export function createTimeline(world: World, options: TimelineOptions = {}): Timeline {
  return new Timeline(world, options);
}
