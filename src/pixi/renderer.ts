import { Container, type Filter, Matrix, Rectangle, Sprite, Texture } from 'pixi.js';
import { type Bounds, checkInteger, checkKeys, FoecraftError, type Point, show } from '../core/math/index.ts';
import { checkLevel, type Level } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import { projectionOf } from '../modules/layouts/index.ts';
import { boundsOf, type Camera, checkBounds, follow, projectBounds, viewOf } from './camera.ts';
import type { TileArea } from './cell-image.ts';
import { imagesOf, LevelView } from './level-view.ts';
import { Occlusion } from './occlusion.ts';
import { checkFilters, checkOptions, checkResolution, type RendererOptions } from './options.ts';
import { Pictures } from './pictures.ts';
import { Screen, type Viewport } from './screen.ts';
import { SpriteBatch } from './sprite-batch.ts';
import { TelegraphView } from './telegraph-view.ts';
import { checkPixiVersion } from './version.ts';
import type { View } from './view.ts';

/**
 * A world point (wx, wy) is at (wx * scale + x, wy * scale + y), in CSS pixels from the canvas's top-left corner. On
 * an isometric level, pass it through `level.project` first.
 */
export interface ViewTransform {
  scale: number;
  x: number;
  y: number;
}

const BACKGROUND = 0x14161f;

function checkPoint(method: string, point: Point): Point {
  if (typeof point?.x === 'number' && typeof point.y === 'number') return point;
  throw new FoecraftError(`${method}() takes a point such as { x: 8, y: 8 }, but got ${show(point)}.`);
}

/** Draws levels and worlds, and never changes them. Make one with `createRenderer`. */
export class Renderer {
  readonly canvas: HTMLCanvasElement;
  readonly camera: Camera;
  /**
   * For the game's own things, in world units: behind the level, under the sprites, and over everything. On an
   * isometric level the first two lie on the ground, while `over` stays upright: place things there by `level.project`.
   */
  readonly behind = new Container();
  readonly under = new Container();
  readonly over = new Container();
  /** For the game's own things that don't move with the camera, from (0, 0) to (`width`, `height`). */
  readonly hud = new Container();
  readonly #options: RendererOptions;
  readonly #screen: Screen;
  readonly #pictures: Pictures;
  readonly #sprites: SpriteBatch;
  readonly #telegraphs: TelegraphView;
  readonly #scene = new Container();
  readonly #frame = new Container();
  readonly #background = new Sprite(Texture.WHITE);
  readonly #world = new Container();
  /** These lay `behind` and `under` on the ground. */
  readonly #grounds = [this.behind, this.under].map((child) => new Container({ children: [child] }));
  #occlusion: Occlusion | undefined;
  #levelView: LevelView | undefined;
  /** The level last asked for, whose images may still be on their way, and whether the game named it. */
  #level: Level | undefined;
  #levelNamed = false;
  #warnings: string[] = [];

  /** @internal */
  constructor(options: RendererOptions, screen: Screen, pictures: Pictures) {
    this.#options = options;
    this.#screen = screen;
    this.#pictures = pictures;
    this.#sprites = new SpriteBatch(options.art, pictures, screen.largestTexture);
    this.#telegraphs = new TelegraphView(options.telegraphs);
    this.canvas = screen.pixi.canvas;
    const bounds = options.mode === 'direct' ? null : 'level';
    this.camera = { x: 0, y: 0, zoom: 1, follow: 0, bounds, offsetX: 0, offsetY: 0 };
    this.#world.addChild(...this.#grounds, this.#telegraphs.graphics, this.#sprites.quads.mesh, this.over);
    this.#scene.addChild(this.#frame).addChild(this.#background, this.#world, this.hud);
    this.filters = options.filters ?? [];
  }

  /** The frame's size: in the game's pixels, or in the mode 'direct' in CSS pixels. */
  get width(): number {
    const { width, ratio } = this.#screen.measure();
    return width / ratio;
  }

  get height(): number {
    const { height, ratio } = this.#screen.measure();
    return height / ratio;
  }

  /** Where the frame is, in CSS pixels from the canvas's top-left corner. The rest of the canvas is black. */
  get viewport(): Viewport {
    return { ...this.#screen.measure().viewport };
  }

  /** The way from the world to the canvas, for the camera as it is now. */
  get transform(): ViewTransform {
    const { viewport } = this.#screen.measure();
    const { left, right, top } = this.#view();
    const scale = viewport.width / (right - left);
    return { scale, x: viewport.x - left * scale, y: viewport.y - top * scale };
  }

  /** The shaders for the whole frame, `hud` included. Assign a new list to change them. */
  get filters(): readonly Filter[] {
    return this.#frame.filters ?? [];
  }

  set filters(filters: readonly Filter[]) {
    this.#frame.filters = checkFilters(filters);
  }

  /** Why some of the level's images can't be drawn, as sentences. */
  get warnings(): readonly string[] {
    return this.#warnings;
  }

  /** Draws one frame: of a world between its last two ticks, or of the level alone. While the context is lost it waits. */
  render(world?: World): void {
    if (this.#scene.destroyed)
      throw new FoecraftError('This renderer was destroyed. Make another with createRenderer.');
    if (world !== undefined && typeof world?.step !== 'function') {
      throw new FoecraftError(`render() takes a world from createWorld, or nothing, but got ${show(world)}.`);
    }
    if (this.#screen.lost) return;
    if (world && !this.#levelNamed && world.level.frozen() !== this.#level) void this.#show(world.level.frozen());
    if (world) follow(this.camera, world);
    const { width, height, ratio } = this.#screen.measure();
    const view = this.#view();
    const zoom = view.density / ratio;
    this.#world.scale.set(zoom);
    this.#world.position.set(-view.left * zoom, -view.top * zoom);
    this.#frame.filterArea = new Rectangle(0, 0, width / ratio, height / ratio);
    this.#background.setSize(width / ratio, height / ratio);
    this.#background.tint = this.#options.background ?? this.#levelView?.level.backgroundColor ?? BACKGROUND;
    this.#levelView?.draw(view, world, world ? world.tick / world.tickRate : performance.now() / 1000);
    this.#telegraphs.draw(world, view);
    this.#sprites.draw(world, view, this.#level);
    if (world && this.#levelView?.level.layout) this.#occlusion!.draw(this.#screen.pixi, view, width, height);
    this.#screen.present(this.#scene);
  }

  /** Draws another level from when its images are in, which is at once if it has none or they were loaded before. */
  async setLevel(level: Level): Promise<void> {
    checkLevel('The level to draw', level);
    this.#levelNamed = true;
    await this.#show(level.frozen());
  }

  /** Changes the game's resolution, as the options of the same names set it. The camera and containers stay. */
  resize(resolution: { width: number; height: number; scaling?: 'integer' | 'fit' }): void {
    checkKeys('The resolution passed to resize', resolution, ['width', 'height', 'scaling']);
    checkResolution(resolution);
    this.#screen.resize({ ...resolution, scaling: resolution.scaling ?? this.#options.scaling });
  }

  /** Call it after writing to the `gids` of the level's layers. Naming the area saves work on a large level. */
  redrawTiles(area?: TileArea): void {
    for (const key of area ? (['column', 'row', 'width', 'height'] as const) : []) {
      checkInteger(`The area's ${key}`, area![key], -1e9, 1e9);
    }
    this.#levelView?.invalidate(area);
  }

  /** Centres the camera on an area, by default the level, and zooms so that all of it shows. */
  fit(area: Bounds | null = boundsOf(this.#level)): void {
    if (!area) return;
    const { left, top, right, bottom } = projectBounds(this.#level, checkBounds('area', area));
    const zoom = Math.min(this.width / (right - left), this.height / (bottom - top), 1e6);
    Object.assign(this.camera, { x: (area.left + area.right) / 2, y: (area.top + area.bottom) / 2, zoom, follow: 0 });
  }

  /** The world point at a place on the canvas, such as a pointer event's `offsetX` and `offsetY`. */
  readonly toWorld = (point: Point): Point => {
    const { x, y } = checkPoint('toWorld', point);
    const { transform } = this;
    const drawn = { x: (x - transform.x) / transform.scale, y: (y - transform.y) / transform.scale };
    return this.#level?.unproject(drawn) ?? drawn;
  };

  /** Where a world point is, in CSS pixels from the canvas's top-left corner. Give it to `mountDebugger` as it is. */
  readonly toScreen = (point: Point): Point => {
    checkPoint('toScreen', point);
    const { x, y } = this.#level?.project(point) ?? point;
    const { transform } = this;
    return { x: x * transform.scale + transform.x, y: y * transform.scale + transform.y };
  };

  /** The frame of a look's clip some seconds in, anchored at its origin, for effects and the `hud`. Don't destroy it. */
  textureOf(look: string, clip?: string, seconds = 0): Texture {
    return this.#sprites.textureOf(look, clip, seconds);
  }

  /** Removes the canvas and frees everything, the children of its containers too. */
  destroy(): void {
    if (this.#scene.destroyed) return;
    this.#levelView?.destroy();
    this.#levelView = this.#level = undefined;
    this.#sprites.destroy();
    this.#occlusion?.destroy();
    this.#scene.destroy({ children: true });
    this.#screen.destroy();
  }

  #view(): View {
    return viewOf(this.camera, this.#level, this.#screen.measure());
  }

  async #show(level: Level): Promise<void> {
    const pictures = this.#pictures;
    const bounds = boundsOf(level);
    if (!this.#level && bounds && this.camera.x === 0 && this.camera.y === 0) {
      Object.assign(this.camera, { x: (bounds.left + bounds.right) / 2, y: (bounds.top + bounds.bottom) / 2 });
    }
    this.#level = level;
    for (const ground of this.#grounds) ground.setFromMatrix(new Matrix(...projectionOf(level)));
    const images = imagesOf(level);
    if (images.some((image) => !pictures.find(image))) await Promise.all(images.map((image) => pictures.load(image)));
    if (level !== this.#level) return;
    const failures = images.map((image) => pictures.find(image)).filter((found) => found instanceof Error);
    this.#warnings = [...new Set(failures.map(({ message }) => message))];
    const { overLayers } = this.#options;
    if (level.layout) this.#occlusion ??= new Occlusion();
    const occlusion = level.layout ? this.#occlusion : undefined;
    if (this.#occlusion) this.#sprites.quads.useDepth('test', occlusion);
    const view = new LevelView(level, { pictures, overLayers, occlusion, largestSide: this.#screen.largestTexture });
    this.#levelView?.destroy();
    this.#levelView = view;
    this.#world.addChildAt(view.back, this.#world.getChildIndex(this.#grounds[1]!));
    this.#world.addChildAt(view.front, this.#world.getChildIndex(this.over));
  }
}

/** Adds a canvas to `parent` and loads the images. Without WebGL 2 it shows a message there, and rejects. */
export async function createRenderer(options: RendererOptions): Promise<Renderer> {
  checkPixiVersion();
  checkOptions(options);
  const { parent, width = 320, height = 180, mode, level, art } = options;
  const pictures = new Pictures(options.fetch);
  await Promise.all([...(art?.sheets.values() ?? [])].map(({ sheet }) => pictures.load({ url: sheet.image })));
  const screen = await Screen.open(parent, { width, height, scaling: options.scaling }, mode === 'direct');
  try {
    const renderer = new Renderer({ ...options }, screen, pictures);
    if (level) await renderer.setLevel(level);
    return renderer;
  } catch (error) {
    screen.destroy();
    throw error;
  }
}
