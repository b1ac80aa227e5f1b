import { batch, type Signal, signal } from '@preact/signals';
import type { OverlayLayer } from '../core/debug/index.ts';
import type { Entity } from '../core/ecs/index.ts';
import { FoecraftError } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import type { Mark } from '../debug/index.ts';
import { defaultLayersOf, toolsOf } from '../debug/module-tools.ts';
import { Timeline } from '../debug/timeline.ts';
import { MAX_FILE_BYTES } from '../formats/files.ts';
import { worldForReplay } from '../formats/replay/playback.ts';
import { openReplay, type Replay } from '../formats/storage.ts';
import { download } from './download.ts';
import { EditApplier, editsOf } from './edits.ts';
import type { DebuggerOptions } from './options.ts';
import { PhaseTimes } from './phase-times.ts';
import { Camera, extentOf } from './projection.ts';

/** A world that the debugger is attached to. */
export interface Watch {
  readonly world: World;
  readonly timeline: Timeline;
  readonly times: PhaseTimes;
  readonly edits: EditApplier;
  readonly replay?: Replay;
  /** Only for a world of the debugger's own, which it runs and draws itself. */
  readonly camera?: Camera;
}

/** The state of one mounted debugger, and what its buttons do. */
export class Session {
  readonly options: DebuggerOptions;
  readonly open: Signal<boolean> = signal(false);
  readonly selected: Signal<Entity> = signal(0);
  readonly layers: Signal<readonly OverlayLayer[]>;
  /** What went wrong last, until it is dismissed. */
  readonly problem: Signal<string> = signal('');
  readonly dragging: Signal<boolean> = signal(false);
  /** Counts up whenever the panels should read the world again. */
  readonly pulse: Signal<number> = signal(0);
  /** The layers that the last frame drew only in part. */
  limited: readonly OverlayLayer[] = [];
  /** Told whenever the host steps or updates its world. */
  onHostFrame: (() => void) | undefined;
  game: Watch | undefined;
  readonly #world: World;
  readonly #edits: EditApplier;
  /** The past tick that is on show with edits that its recording lacks, or -1. */
  #editedTick = -1;
  #guest: Watch | undefined;
  #gameWasPaused = false;
  #ended = false;

  constructor(world: World, options: DebuggerOptions) {
    this.#world = world;
    this.options = options;
    this.#edits = new EditApplier(world, options.replay ? new Map() : editsOf(options.tuning ?? ''));
    this.#edits.apply();
    this.layers = signal(options.layers ?? defaultLayersOf(world));
    if (options.replay) this.game = this.#watch(world, options.replay);
    this.setOpen(options.open ?? true);
  }

  /** What is on show: an opened replay, or else the game. There is always one while the debugger is open. */
  get watch(): Watch {
    return (this.#guest ?? this.game)!;
  }

  /** `watch`, for a component that should be drawn again with each pulse. */
  follow(): Watch {
    void this.pulse.value;
    return this.watch;
  }

  setOpen(open: boolean): void {
    if (this.#ended) return;
    if (!open) {
      this.closeReplay();
      // With the panels gone, nothing would show why the game is paused or ignores its input.
      if (this.open.value && this.game) Object.assign(this.game.timeline, { paused: false, speed: 1 });
      if (this.open.value && !this.game?.timeline.replaying) this.game?.timeline.branch();
    }
    if (open || this.options.recordWhileClosed !== false) this.game ??= this.#watch(this.#world);
    else if (!this.game?.timeline.replaying) this.#release();
    this.open.value = open;
  }

  /** Runs something that the user asked for, and shows its error instead of throwing it. */
  act(action: (watch: Watch) => void): void {
    try {
      action(this.watch);
    } catch (error) {
      this.report(error);
    }
    this.pulse.value++;
  }

  report(error: unknown): void {
    this.problem.value = error instanceof Error ? error.message : String(error);
    if (!(error instanceof FoecraftError)) console.error(error);
  }

  seek(tick: number): void {
    this.act(({ timeline }) => {
      timeline.paused = true;
      if (tick !== timeline.world.tick) this.#editedTick = -1;
      timeline.seek(tick);
      this.#keepEdits();
    });
  }

  step(): void {
    this.act(({ timeline }) => {
      this.#keepEdits(true);
      timeline.step();
    });
  }

  /** Gives the game the edits again after a rewind or a load. Going on from a moment that lacked them starts a new future. */
  #keepEdits(goesOn = false): void {
    const timeline = this.game?.timeline;
    if (this.#guest || !timeline || timeline.replaying) return;
    const { tick } = this.#world;
    if (this.#edits.apply()) this.#editedTick = tick;
    if (this.#editedTick === tick && (goesOn || !timeline.paused)) timeline.branch();
  }

  /** Goes to a mark's tick, and selects the entity that it is about. */
  showMark({ tick, source, target }: Mark): void {
    this.seek(tick);
    const { world } = this.watch;
    this.selected.value = [source, target].find((entity) => world.isAlive(entity)) ?? (source || this.selected.value);
  }

  /** At the end of a replay, playing starts it again. */
  togglePause(): void {
    this.act(({ timeline, world }) => {
      timeline.paused = !timeline.paused;
      if (!timeline.paused && timeline.replaying && world.tick === timeline.lastTick) timeline.seek(timeline.firstTick);
    });
  }

  /** Runs the debugger's own world. */
  advance(seconds: number): void {
    const { world, timeline, camera } = this.watch;
    if (!camera) return;
    try {
      world.update(seconds);
    } catch (error) {
      timeline.paused = true;
      this.report(error);
    }
  }

  downloadReplay(): void {
    this.act(({ timeline, replay }) => {
      const text = timeline.exportReplay({ data: replay ? replay.data : this.options.replayData?.() });
      download(`tick-${timeline.lastTick}.replay.json`, text);
    });
  }

  async openFile(file: File): Promise<void> {
    try {
      if (file.size > MAX_FILE_BYTES) throw new FoecraftError(`${file.name} is too large to be a replay.`);
      const replay = openReplay(new Uint8Array(await file.arrayBuffer()), { file: file.name });
      if ((await this.options.onReplay?.(replay)) || this.#ended) return;
      const world = worldForReplay(replay, this.options.game ?? {});
      const guest = { ...this.#watch(world, replay), camera: new Camera(extentOf(world), world.level) };
      batch(() => {
        this.closeReplay();
        this.setOpen(true);
        this.#gameWasPaused = this.game!.timeline.paused;
        this.game!.timeline.paused = true;
        this.#show(guest);
      });
    } catch (error) {
      this.report(error);
    }
  }

  closeReplay(): void {
    if (!this.#guest) return;
    this.game!.timeline.paused = this.#gameWasPaused;
    this.#show(undefined);
  }

  end(): void {
    this.#ended = true;
    this.#guest = undefined;
    this.#world.tuning.onOverwrite = undefined;
    this.#release();
  }

  #show(guest: Watch | undefined): void {
    this.#guest = guest;
    this.selected.value = 0;
    this.problem.value = '';
    this.pulse.value++;
  }

  #watch(world: World, replay?: Replay): Watch {
    const timeline = new Timeline(world, { memory: this.options.memory, replay }, true);
    for (const tools of toolsOf(world)) tools.watch?.(world);
    timeline.onHostFrame = () => {
      if (world !== this.#world) return;
      this.#keepEdits();
      this.onHostFrame?.();
    };
    const edits = world === this.#world ? this.#edits : new EditApplier(world, new Map());
    return { world, timeline, times: new PhaseTimes(world), edits, replay };
  }

  #release(): void {
    this.game?.timeline.detach();
    this.game?.times.stop();
    this.game = undefined;
  }
}
