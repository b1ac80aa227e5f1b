import * as PIXI from 'pixi.js';
import { type Container, RenderTexture, Sprite } from 'pixi.js';
import { FoecraftError } from '../core/math/index.ts';

/** The game's resolution in the mode 'pixel-perfect'. */
export interface Resolution {
  readonly width: number;
  readonly height: number;
  /** 'integer' scales it up by a whole number, which keeps pixels even. 'fit' fills the canvas. Default 'integer'. */
  readonly scaling?: 'integer' | 'fit';
}

/** A rectangle in CSS pixels from the canvas's top-left corner. */
export interface Viewport {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where and how large a frame is. */
export interface Layout {
  /** The size of what the scene is drawn to, in its own pixels. */
  width: number;
  height: number;
  /** How many of those make one unit of the scene: the device's pixel ratio when drawing straight to it, else 1. */
  ratio: number;
  /** The frame within the canvas, in CSS pixels. */
  viewport: Viewport;
}

const NO_WEBGL =
  'This game needs WebGL 2, which this browser has turned off or lacks. Turn on hardware acceleration, or try another browser.';

/**
 * The canvas's side in device pixels, for a side in CSS pixels. Browsers stretch a canvas to whole pixels of one
 * kind or the other, which would double a column, so it is rounded up to a length that is whole in both.
 */
function canvasSide(length: number, ratio: number): number {
  for (let side = length; side < length + 100; side++) {
    if (Math.abs(side * ratio - Math.round(side * ratio)) < 0.005) return Math.round(side * ratio);
  }
  return Math.ceil(length * ratio);
}

/** A canvas that fills its parent, and the way from a scene to its device pixels. */
export class Screen {
  readonly pixi: PIXI.WebGLRenderer<HTMLCanvasElement>;
  readonly #holder: HTMLElement;
  /** The off-screen frame, scaled up. Direct drawing has none. */
  readonly #frame: Sprite | undefined;
  #scaling: Resolution['scaling'];
  #measured = '';
  #layout!: Layout;

  /** Without WebGL 2 it leaves a message in `parent`, and rejects with the same. */
  static async open(parent: HTMLElement, resolution: Resolution, direct: boolean): Promise<Screen> {
    const canvas = document.createElement('canvas');
    const context = canvas.getContext('webgl2', { alpha: false, antialias: false, stencil: true });
    if (!context) {
      const message = parent.appendChild(Object.assign(document.createElement('p'), { textContent: NO_WEBGL }));
      message.setAttribute('role', 'alert');
      message.style.cssText = 'margin:0;padding:2em;font:16px/1.5 sans-serif;color:#fff;background:#14161f';
      throw new FoecraftError(NO_WEBGL);
    }
    // Naming the class is what stops PixiJS from falling back to another renderer.
    const pixi = new PIXI.WebGLRenderer<HTMLCanvasElement>();
    await pixi.init({ canvas, context, width: 1, height: 1, background: 0x000000 });
    return new Screen(pixi, parent, resolution, direct);
  }

  private constructor(
    pixi: PIXI.WebGLRenderer<HTMLCanvasElement>,
    parent: HTMLElement,
    size: Resolution,
    direct: boolean,
  ) {
    this.pixi = pixi;
    this.#holder = parent.appendChild(document.createElement('div'));
    this.#holder.style.cssText = 'position:relative;width:100%;height:100%;overflow:hidden';
    Object.assign(pixi.canvas.style, {
      position: 'absolute',
      left: '0',
      top: '0',
      maxWidth: 'none',
      imageRendering: 'pixelated',
    });
    this.#holder.append(pixi.canvas);
    this.#frame = direct ? undefined : new Sprite();
    this.resize(size);
  }

  resize({ width, height, scaling }: Resolution): void {
    // The aspect ratio counts only in a parent that has no height of its own.
    this.#holder.style.aspectRatio = `${width}/${height}`;
    this.#scaling = scaling;
    this.#measured = '';
    if (!this.#frame) return;
    const old = this.#frame.texture;
    this.#frame.texture = RenderTexture.create({ width, height, scaleMode: 'nearest' });
    if (old instanceof RenderTexture) old.destroy(true);
  }

  get largestTexture(): number {
    return this.pixi.gl.getParameter(this.pixi.gl.MAX_TEXTURE_SIZE) ?? 4096;
  }

  get lost(): boolean {
    return this.pixi.gl.isContextLost();
  }

  /** The layout for the parent's present size and the present pixel ratio. */
  measure(): Layout {
    const width = Math.max(1, this.#holder.clientWidth);
    const height = Math.max(1, this.#holder.clientHeight);
    const ratio = window.devicePixelRatio || 1;
    const measured = `${width} ${height} ${ratio}`;
    if (measured !== this.#measured)
      this.#layout = this.#fit(Math.floor(width * ratio), Math.floor(height * ratio), ratio);
    this.#measured = measured;
    return this.#layout;
  }

  present(scene: Container): void {
    const { pixi } = this;
    // Resizing blanks the canvas, so it waits until there is a frame to show.
    const ratio = window.devicePixelRatio || 1;
    const width = canvasSide(Math.max(1, this.#holder.clientWidth), ratio);
    const height = canvasSide(Math.max(1, this.#holder.clientHeight), ratio);
    const resolution = this.#layout.ratio;
    if (pixi.canvas.width !== width || pixi.canvas.height !== height || pixi.resolution !== resolution) {
      pixi.resize(width / resolution, height / resolution, resolution);
    }
    Object.assign(pixi.canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    if (this.#frame) pixi.render({ container: scene, target: this.#frame.texture, clear: true });
    pixi.render(this.#frame ?? scene);
  }

  destroy(): void {
    this.#frame?.destroy({ texture: true, textureSource: true });
    this.pixi.destroy();
    this.#holder.remove();
  }

  /** Takes a size in device pixels. */
  #fit(width: number, height: number, ratio: number): Layout {
    const frame = this.#frame;
    if (!frame) return { width, height, ratio, viewport: { x: 0, y: 0, width: width / ratio, height: height / ratio } };
    const game = frame.texture;
    const room = Math.min(width / game.width, height / game.height);
    // In a window smaller than the game, a shrunken frame is better than part of one.
    const scale = this.#scaling === 'fit' ? room : Math.floor(room) || room;
    frame.scale.set(scale);
    frame.position.set((width - scale * game.width) >> 1, (height - scale * game.height) >> 1);
    const [x, y, across, down] = [frame.x, frame.y, scale * game.width, scale * game.height];
    const viewport = { x: x / ratio, y: y / ratio, width: across / ratio, height: down / ratio };
    return { width: game.width, height: game.height, ratio: 1, viewport };
  }
}
