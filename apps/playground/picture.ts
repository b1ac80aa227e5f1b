import type { World } from 'foecraft';
import { AlarmFilter, createRenderer, type Renderer } from 'foecraft/pixi';
import type { Filter } from 'pixi.js';
import { FILTERS, type FilterName } from './filters.ts';
import type { Conditions, Framing, LoadedGame, View } from './game.ts';

type Size = { mode: 'direct' } | { width: number; height: number; scaling?: 'integer' | 'fit' };

/** A game that fits its element fewer times than this is small enough for a whole-number scale to waste much of it. */
const SMALL_SCALE = 2;

/** What a framing comes to in an element of its present size. */
export function sizeFor(framing: Framing, { clientWidth, clientHeight }: HTMLElement): Size {
  if (framing === 'direct') return { mode: 'direct' };
  if ('width' in framing) {
    // A phone's pixels are too fine for uneven game pixels to show.
    const small = Math.min(clientWidth / framing.width, clientHeight / framing.height) < SMALL_SCALE;
    return { ...framing, scaling: small && devicePixelRatio > 1 ? 'fit' : 'integer' };
  }
  const [width, height] = [clientWidth * devicePixelRatio, clientHeight * devicePixelRatio];
  const scale = Math.max(1, Math.round(Math.min(width, height) / framing.about));
  const side = (pixels: number): number => Math.min(4096, Math.max(1, Math.floor(pixels / scale)));
  return { width: side(width), height: side(height) };
}

/** A renderer with a game's view and the chosen filter. */
export class Picture {
  readonly renderer: Renderer;
  readonly game: LoadedGame;
  readonly #view: View;
  readonly #alarm = new AlarmFilter();
  #size: Size;
  #filterName: FilterName = 'None';
  #filters: Filter[] = [];

  static async create(parent: HTMLElement, game: LoadedGame, world: World, size: Size): Promise<Picture> {
    return new Picture(await createRenderer({ parent, art: game.art, level: world.level, ...size }), game, size);
  }

  private constructor(renderer: Renderer, game: LoadedGame, size: Size) {
    this.renderer = renderer;
    this.game = game;
    this.#size = size;
    this.#view = game.createView(renderer);
  }

  /** Takes a new size, and tells whether it could. A change of the renderer's mode needs a new picture. */
  resize(size: Size): boolean {
    if ('mode' in size !== 'mode' in this.#size) return false;
    if ('width' in size && JSON.stringify(size) !== JSON.stringify(this.#size)) this.renderer.resize(size);
    this.#size = size;
    return true;
  }

  draw(world: World, filter: FilterName, conditions: Conditions): void {
    if (filter !== this.#filterName) this.#filters = FILTERS[filter]();
    this.#filterName = filter;
    this.#alarm.strength = conditions.debugging ? 0 : Math.min(1, this.game.alarm?.(world) ?? 0);
    this.renderer.filters = this.#alarm.strength > 0 ? [this.#alarm, ...this.#filters] : this.#filters;
    this.#view.draw(world, conditions);
    this.renderer.render(world);
  }
}
