import { effect, signal } from '@preact/signals';
import { FoecraftError, type Kind, reloadKinds, type World } from 'foecraft';
import { type Debugger, mountDebugger } from 'foecraft/debugger';
import type { Replay } from 'foecraft/formats';
import type { InputSource } from 'foecraft/input';
import type { Renderer } from 'foecraft/pixi';
import type { FilterName } from './filters.ts';
import type { Game, LoadedGame } from './game.ts';
import { isOver, type Outcome } from './games/round.ts';
import { Picture, sizeFor } from './picture.ts';

/** One playthrough of a game. */
export interface Run {
  game: Game;
  loaded: LoadedGame;
  world: World;
  debug: Debugger;
  replay?: Replay;
}

/** Milliseconds after the end in which the game's buttons don't start it again. */
const RESTART_DELAY = 1200;
/** Milliseconds of a frame that ticks may take. A world that needs more slows down, and the page still answers. */
const TICK_BUDGET = 40;

/** Runs one game at a time in an element: its world, picture and debugger. The page reads its signals. */
export class Stage {
  readonly element: HTMLElement = Object.assign(document.createElement('div'), { className: 'screen' });
  readonly run = signal<Run | undefined>(undefined);
  readonly outcome = signal<Outcome>('playing');
  readonly debugging = signal(false);
  /** While the debugger is closed: whether a replay is in charge of the world, and whether it has reached its end. */
  readonly replay = signal<'playing' | 'ended' | undefined>(undefined);
  readonly filter = signal<FilterName>('None');
  /** Errors and warnings, until they are dismissed. */
  readonly notes = signal<readonly string[]>([]);
  /** Tries again what last failed to load. */
  readonly retry = signal<(() => void) | undefined>(undefined);
  /** One for each player. */
  devices: readonly InputSource[] = [];
  readonly #gameOfReplay: (replay: Replay) => Game;
  readonly #loads = new WeakMap<Game, LoadedGame>();
  #picture: Picture | undefined;
  readonly #touchScreen = matchMedia('(pointer: coarse)');
  /** Loading and resizing run one at a time. */
  #queue: Promise<void> = Promise.resolve();
  #lastFrame = 0;
  #msPerTick = 0;
  #endedAt = 0;
  #pressed = false;
  #broken = false;
  /** The note on a file of kinds that is broken. */
  #kindsNote = '';

  constructor(gameOfReplay: (replay: Replay) => Game) {
    this.#gameOfReplay = gameOfReplay;
    effect(() => {
      this.run.value?.loaded.framing();
      this.#requestFit();
    });
    new ResizeObserver(() => this.#requestFit()).observe(this.element);
    requestAnimationFrame(this.#frame);
  }

  /** The renderer of the game on show, unless it is being set up. */
  get renderer(): Renderer | undefined {
    return this.#picture?.game === this.run.peek()?.loaded ? this.#picture?.renderer : undefined;
  }

  /**
   * Starts a game afresh, or at the start of a replay. If that fails, the last game goes on. One whose files
   * can't be loaded again starts from its last good ones.
   */
  play(game: Game, replay?: Replay): Promise<void> {
    const retry = (): void => void this.play(game, replay);
    return this.#enqueue(async () => {
      const known = this.#loads.get(game);
      let failure: unknown;
      const keepKnown = (error: unknown): LoadedGame => {
        if (!known) throw error;
        failure = error;
        return known;
      };
      const loaded = known && (!game.reloads || replay) ? known : await game.load().catch(keepKnown);
      this.#loads.set(game, loaded);
      const last = this.run.peek();
      const world = loaded.createWorld();
      const debug = mountDebugger(world, {
        over: this.element,
        toScreen: (point) => this.#picture?.renderer.toScreen(point) ?? { x: 0, y: 0 },
        open: replay !== undefined || (last?.game === game && last.debug.open),
        recordWhileClosed: !loaded.heavy,
        replay,
        tuning: game.id,
        saveTuning: game.saveTuning,
        replayData: () => ({ playground: game.id, title: game.title }),
        onReplay: (opened) => this.watch(opened).then(() => true),
      });
      last?.debug.unmount();
      this.#broken = false;
      this.#msPerTick = 0;
      this.notes.value = (loaded.warnings ?? []).filter((warning) => !known?.warnings?.includes(warning));
      this.retry.value = undefined;
      if (failure) this.report(failure, retry);
      this.outcome.value = loaded.outcome(world);
      this.run.value = { game, loaded, world, debug, replay };
    }, retry);
  }

  watch(replay: Replay): Promise<void> {
    return this.play(this.#gameOfReplay(replay), replay);
  }

  restart(): void {
    const game = this.run.peek()?.game;
    if (game) void this.play(game);
    else this.retry.peek()?.();
  }

  /** Gives the running game new definitions, unless it shows a replay, which has its own. */
  reloadKinds(kinds: readonly Kind[]): void {
    const run = this.run.peek();
    this.notes.value = this.notes.peek().filter((note) => note !== this.#kindsNote);
    if (run && !run.replay) reloadKinds(run.world, kinds);
  }

  reportBrokenKinds(error: Error): void {
    const others = this.notes.peek().filter((note) => note !== this.#kindsNote);
    this.#kindsNote = `${error.message} The game goes on with the last good definitions.`;
    this.notes.value = [...others, this.#kindsNote];
  }

  toggleDebugger(): void {
    const debug = this.run.peek()?.debug;
    if (debug) debug.open = !debug.open;
  }

  report(error: unknown, retry?: () => void): void {
    if (retry) this.retry.value = retry;
    this.#note([error instanceof Error ? error.message : String(error)]);
    if (!(error instanceof FoecraftError)) console.error(error);
  }

  #note(notes: readonly string[]): void {
    this.notes.value = [...new Set([...this.notes.peek(), ...notes])];
  }

  #enqueue(work: () => Promise<void>, retry: () => void): Promise<void> {
    this.#queue = this.#queue.then(work).catch((error: unknown) => this.report(error, retry));
    return this.#queue;
  }

  #requestFit(): void {
    const retry = (): void => {
      this.notes.value = [];
      this.retry.value = undefined;
      this.#requestFit();
    };
    void this.#enqueue(() => this.#fitPicture(), retry);
  }

  async #fitPicture(): Promise<void> {
    const run = this.run.peek();
    if (!run) return;
    const { loaded, world } = run;
    const size = sizeFor(loaded.framing(), this.element);
    if (this.#picture?.game === loaded && this.#picture.resize(size)) return;
    this.#picture?.renderer.destroy();
    this.#picture = undefined;
    this.element.replaceChildren();
    this.#picture = await Picture.create(this.element, loaded, world, size);
    this.#note(this.#picture.renderer.warnings);
  }

  readonly #frame = (now: number): void => {
    requestAnimationFrame(this.#frame);
    const seconds = Math.max(0, now - this.#lastFrame) / 1000;
    this.#lastFrame = now;
    const run = this.run.peek();
    if (!run || this.#picture?.game !== run.loaded) return;
    try {
      // After an error the world stands still, but the debugger can still go back through it.
      this.#advance(run, this.#broken ? 0 : seconds);
      const prompts = run.debug.timeline?.live === false ? 'none' : this.#touchScreen.matches ? 'touch' : 'keys';
      this.#picture.draw(run.world, this.filter.peek(), {
        msPerTick: this.#msPerTick,
        debugging: run.debug.open,
        prompts,
      });
    } catch (error) {
      if (!this.#broken) this.report(error);
      this.#broken = true;
    }
    this.debugging.value = run.debug.open;
  };

  #advance(run: Run, seconds: number): void {
    const { world, loaded, debug } = run;
    const start = performance.now();
    const wasPressed = this.#pressed;
    const affordable = Math.max(1, Math.floor(TICK_BUDGET / this.#msPerTick)) / world.tickRate;
    const ticks = world.update(Math.min(seconds, affordable), () => {
      const inputs = this.devices.map((device) => device.sample());
      this.#pressed = inputs.some(({ buttons }) => buttons !== 0);
      if (inputs.length === run.game.players) loaded.drive(world, inputs);
    });
    if (ticks > 0) this.#msPerTick += 0.1 * ((performance.now() - start) / ticks - this.#msPerTick);
    // Closing the debugger leaves the world in the past only in a replay.
    const replaying = !debug.open && debug.timeline?.live === false;
    this.replay.value = !replaying ? undefined : world.tick === debug.timeline!.lastTick ? 'ended' : 'playing';
    const outcome = loaded.outcome(world);
    this.outcome.value = outcome;
    // So that a gamepad can play again too.
    if (!isOver(outcome) || debug.open || replaying) this.#endedAt = start;
    else if (this.#pressed && !wasPressed && start - this.#endedAt > RESTART_DELAY) this.restart();
  }
}
