import type { Point } from '../core/math/index.ts';
import { overlayOf, paintOverlay } from '../debug/index.ts';
import { Dock } from './dock.ts';
import { entityNear } from './pick.ts';
import { Projection, type ToScreen } from './projection.ts';
import type { Session } from './session.ts';
import { BAR_HEIGHT, PANEL_WIDTH } from './styles.ts';

/** Milliseconds between the panels' readings of the world. */
const PULSE = 100;

/** How far from a box a click still picks it, and how far a pointer may stray within a click, in pixels. */
const SLACK = 12;

/** A game narrower or lower than this, in CSS pixels, has no room for the panels. */
const SMALL = { width: 2 * PANEL_WIDTH + 16, height: 360 };

/** The canvas that lies over the game. It follows the game's element, paints the overlay and turns clicks into entities. */
export class Stage {
  readonly canvas: HTMLCanvasElement = document.createElement('canvas');
  readonly #session: Session;
  readonly #host: HTMLElement;
  readonly #dock: Dock;
  #projection: Projection | undefined;
  #frame = 0;
  #lastTime = 0;
  #lastPulse = 0;
  /** Frames since the host last ran its world. */
  #idleFrames = 0;
  #queued = false;
  /** What the canvas was last painted from. */
  #paintedInputs = '';
  #pressedAt: Point | undefined;

  constructor(session: Session, host: HTMLElement, signal: AbortSignal) {
    this.#session = session;
    this.#host = host;
    this.#dock = new Dock(host);
    this.canvas.className = 'stage';
    // A microtask runs as the host's frame ends, when its camera has moved too, so the overlay never trails.
    session.onHostFrame = () => {
      this.#idleFrames = 0;
      if (this.#queued || !session.open.peek() || session.watch.camera) return;
      this.#queued = true;
      queueMicrotask(() => signal.aborted || this.#paint());
    };
    this.#listen(signal);
    this.#frame = requestAnimationFrame(this.#onFrame);
    signal.addEventListener('abort', () => cancelAnimationFrame(this.#frame));
  }

  readonly #onFrame = (time: number): void => {
    this.#frame = requestAnimationFrame(this.#onFrame);
    const session = this.#session;
    const seconds = Math.max(0, time - this.#lastTime) / 1000;
    this.#lastTime = time;
    this.#place();
    this.canvas.hidden = !session.open.peek();
    if (!this.canvas.hidden) {
      session.advance(Math.min(seconds, 0.1));
      if (++this.#idleFrames > 2 || session.watch.camera) this.#paint();
      if (this.#projection) this.#dock.keepClearOf(session.watch.world, session.selected.peek(), this.#projection);
    } else if (!session.game?.replay) return;
    if (time - this.#lastPulse < PULSE) return;
    this.#lastPulse = time;
    session.pulse.value++;
  };

  #place(): void {
    const { over } = this.#session.options;
    const { fullscreenElement, body, documentElement } = document;
    const parent = fullscreenElement !== over && fullscreenElement?.contains(over) ? fullscreenElement : body;
    if (this.#host.parentNode !== parent) parent.append(this.#host);
    const { left, top, width, height } = over.getBoundingClientRect();
    const display = width * height > 0 ? 'block' : 'none';
    // The panels would hide a small game, so they move out beside and below it, as far as the window has room.
    const spreads = this.#session.open.peek() && (width < SMALL.width || height < SMALL.height);
    const reach = (size: number, wanted: number, room: number): number =>
      spreads ? Math.max(size, Math.min(wanted, room)) : size;
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(this.#host.style, {
      display,
      left: `${left}px`,
      top: `${top}px`,
      width: `${reach(width, width + PANEL_WIDTH + 16, documentElement.clientWidth - left)}px`,
      height: `${reach(height, Math.max(height, SMALL.height) + BAR_HEIGHT + 16, innerHeight - top)}px`,
    });
  }

  #camera(width: number, height: number): ToScreen {
    const { options, watch } = this.#session;
    const right = width > 3 * PANEL_WIDTH ? width - PANEL_WIDTH - 16 : width;
    if (watch.camera)
      return watch.camera.within({ left: 16, top: 48, right: right - 16, bottom: height - BAR_HEIGHT - 24 });
    const pixels = options.over instanceof HTMLCanvasElement ? options.over : { width, height };
    return options.toScreen ?? (({ x, y }) => ({ x: (x * width) / pixels.width, y: (y * height) / pixels.height }));
  }

  #clear(width: number, height: number): CanvasRenderingContext2D {
    const { canvas } = this;
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    canvas.classList.toggle('own', this.#session.watch.camera !== undefined);
    const context = canvas.getContext('2d')!;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    return context;
  }

  #paint(): void {
    this.#queued = false;
    const session = this.#session;
    if (!session.open.peek()) return;
    const { world, camera } = session.watch;
    const { width, height } = session.options.over.getBoundingClientRect();
    try {
      const projection = new Projection(this.#camera(width, height));
      const layers = [...session.layers.peek(), ...(camera ? (['tiles', 'boxes', 'origins'] as const) : [])];
      const [selected, view] = [session.selected.peek(), projection.view(width, height)];
      // A world that stands still is painted once a pulse, which catches what the host changes between ticks.
      const moment = [world.tick, world.alpha, session.pulse.peek()];
      const inputs = JSON.stringify([
        moment,
        width,
        height,
        view,
        projection.toScreen({ x: 0, y: 0 }),
        selected,
        layers,
      ]);
      if (inputs === this.#paintedInputs) return;
      this.#paintedInputs = inputs;
      const context = this.#clear(width, height);
      this.#projection = projection.scale > 0 ? projection : undefined;
      if (!this.#projection) return;
      const overlay = overlayOf(world, { layers, view, selected });
      session.limited = overlay.limited;
      paintOverlay(context, overlay, projection.toScreen);
    } catch (error) {
      this.#clear(width, height);
      if (session.problem.peek() === '') session.report(error);
    }
  }

  #pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#session.options.over.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #listen(signal: AbortSignal): void {
    const session = this.#session;
    const press = (event: Event): void => {
      this.#pressedAt = (event as PointerEvent).button === 0 ? this.#pointOf(event as PointerEvent) : undefined;
    };
    const release = (event: Event): void => {
      const [from, at, projection] = [this.#pressedAt, this.#pointOf(event as PointerEvent), this.#projection];
      this.#pressedAt = undefined;
      if (!session.open.peek() || !from || !projection || Math.hypot(at.x - from.x, at.y - from.y) > SLACK) return;
      const entity = entityNear(session.watch.world, projection.toWorld(at), SLACK / projection.scale);
      // A click on nothing is the game's, and keeps the selection.
      if (entity) session.selected.value = entity;
    };
    for (const target of [session.options.over, this.canvas]) {
      target.addEventListener('pointerdown', press, { signal, capture: true });
      target.addEventListener('pointerup', release, { signal, capture: true });
    }
    const drag = (event: PointerEvent): void => {
      if (event.buttons === 1) session.watch.camera?.move(event.movementX, event.movementY);
    };
    const zoom = (event: WheelEvent): void => {
      event.preventDefault();
      session.watch.camera?.zoomAt(this.#pointOf(event), Math.exp(-event.deltaY / 400));
    };
    this.canvas.addEventListener('pointermove', drag, { signal });
    this.canvas.addEventListener('wheel', zoom, { signal, passive: false });
  }
}
