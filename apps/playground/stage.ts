import { effect, signal } from '@preact/signals';
import { FoecraftError, type World } from 'foecraft';
import { type Debugger, mountDebugger } from 'foecraft/debugger';
import type { Replay } from 'foecraft/formats';
import type { InputSource } from 'foecraft/input';
import type { Renderer } from 'foecraft/pixi';
import type { FilterName } from './filters.ts';
import type { Game, LoadedGame } from './game.ts';
import type { Outcome } from './games/round.ts';
import { Picture, sizeFor } from './picture.ts';

/** One go at a game. */
interface Run {
  game: Game;
  loaded: LoadedGame;
  world: World;
  debug: Debugger;
  /** The tick at which a replay ends, until it has. */
  pauseAt?: number;
}

/** Milliseconds that an end card is safe from a button that was meant for the game. */
const LINGER = 1200;
/** Milliseconds of a frame that ticks may take. A world that needs more slows down, and the page still answers. */
const TICK_BUDGET = 40;

/** Runs one game at a time in an element: its world, picture and debugger. The page reads its signals. */
export class Stage {
  readonly element: HTMLElement = Object.assign(document.createElement('div'), { className: 'screen' });
  readonly run = signal<Run | undefined>(undefined);
  readonly outcome = signal<Outcome>('playing');
  readonly debugging = signal(false);
  readonly filter = signal<FilterName>('None');
  /** Errors and warnings, until they are dismissed. */
  readonly notes = signal<readonly string[]>([]);
  /** One for each player. */
  devices: readonly InputSource[] = [];
  readonly #gameOfReplay: (replay: Replay) => Game;
  readonly #loads = new WeakMap<Game, LoadedGame>();
  #picture: Picture | undefined;
  #pictured: { loaded?: LoadedGame; size?: string } = {};
  /** Loading and reframing take turns. */
  #queue: Promise<void> = Promise.resolve();
  #lastFrame = 0;
  #msPerTick = 0;
  #endedAt = 0;
  #pressed = false;
  #broken = false;

  constructor(gameOfReplay: (replay: Replay) => Game) {
    this.#gameOfReplay = gameOfReplay;
    effect(() => {
      this.run.value?.loaded.framing();
      void this.#inTurn(() => this.#reframe());
    });
    new ResizeObserver(() => void this.#inTurn(() => this.#reframe())).observe(this.element);
    requestAnimationFrame(this.#frame);
  }

  /** The renderer of the game on show, unless it is being set up. */
  get renderer(): Renderer | undefined {
    return this.#pictured.loaded === this.run.peek()?.loaded ? this.#picture?.renderer : undefined;
  }

  /** Starts a game afresh, or at the start of a replay. If that fails, the last game goes on. */
  play(game: Game, replay?: Replay): Promise<void> {
    return this.#inTurn(async () => {
      const known = this.#loads.get(game);
      const loaded = known ?? (await game.load());
      this.#loads.set(game, loaded);
      const last = this.run.peek();
      const world = loaded.createWorld();
      const debug = mountDebugger(world, {
        over: this.element,
        toScreen: (point) => this.#picture?.renderer.toScreen(point) ?? { x: 0, y: 0 },
        open: replay !== undefined || (last?.game === game && last.debug.open),
        recordWhileClosed: !loaded.heavy,
        replay,
        replayData: () => ({ playground: game.id, title: game.title }),
        onReplay: (opened) => this.watch(opened).then(() => true),
      });
      last?.debug.unmount();
      this.#broken = false;
      this.#msPerTick = 0;
      this.notes.value = known ? [] : (loaded.warnings ?? []);
      this.outcome.value = loaded.outcome(world);
      this.run.value = { game, loaded, world, debug, pauseAt: replay?.lastTick };
    });
  }

  watch(replay: Replay): Promise<void> {
    return this.play(this.#gameOfReplay(replay), replay);
  }

  restart(): void {
    const game = this.run.peek()?.game;
    if (game) void this.play(game);
  }

  toggleDebugger(): void {
    const debug = this.run.peek()?.debug;
    if (debug) debug.open = !debug.open;
  }

  report(error: unknown): void {
    this.#note([error instanceof Error ? error.message : String(error)]);
    if (!(error instanceof FoecraftError)) console.error(error);
  }

  #note(notes: readonly string[]): void {
    this.notes.value = [...new Set([...this.notes.peek(), ...notes])];
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(work).catch((error: unknown) => this.report(error));
    return this.#queue;
  }

  async #reframe(): Promise<void> {
    const run = this.run.peek();
    if (!run) return;
    const { loaded, world } = run;
    const size = sizeFor(loaded.framing(), this.element);
    if (this.#pictured.loaded === loaded && this.#pictured.size === JSON.stringify(size)) return;
    this.#pictured = { loaded, size: JSON.stringify(size) };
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
    if (!run || !this.#picture || this.#pictured.loaded !== run.loaded) return;
    try {
      // After an error the world stands still, but the debugger can still go back through it.
      this.#advance(run, this.#broken ? 0 : seconds);
      this.#picture.draw(run.world, this.filter.peek(), { msPerTick: this.#msPerTick, debugging: run.debug.open });
    } catch (error) {
      if (!this.#broken) this.report(error);
      this.#broken = true;
    }
    this.debugging.value = run.debug.open;
  };

  #advance(run: Run, seconds: number): void {
    const { world, loaded, debug, pauseAt = Infinity } = run;
    const start = performance.now();
    const wasPressed = this.#pressed;
    const left = (pauseAt - world.tick - world.alpha) / world.tickRate / (debug.timeline?.speed ?? 1);
    const affordable = Math.max(1, Math.floor(TICK_BUDGET / this.#msPerTick)) / world.tickRate;
    const ticks = world.update(Math.max(0, Math.min(seconds, left, affordable)), () => {
      const inputs = this.devices.map((device) => device.sample());
      this.#pressed = inputs.some(({ buttons }) => buttons !== 0);
      if (inputs.length === run.game.players) loaded.drive(world, inputs);
    });
    if (ticks > 0) this.#msPerTick += 0.1 * ((performance.now() - start) / ticks - this.#msPerTick);
    if (world.tick >= pauseAt) {
      run.pauseAt = undefined;
      if (debug.open) debug.timeline!.paused = true;
    }
    const outcome = loaded.outcome(world);
    this.outcome.value = outcome;
    // So that a gamepad can play again too.
    if (outcome === 'waiting' || outcome === 'playing' || debug.open) this.#endedAt = start;
    else if (this.#pressed && !wasPressed && start - this.#endedAt > LINGER) this.restart();
  }
}
