import type Phaser from 'phaser';
import type { Entity } from '../core/ecs/index.ts';
import { checkBoolean, FoecraftError, type Point, show } from '../core/math/index.ts';
import type { Kind, Kinds, ModuleOptions, SpawnOptions, World } from '../core/world/index.ts';
import { type OverlayOptions, overlayOf } from '../debug/index.ts';
import { checkWorld, type LoadOptions, type LoadReport, type SaveOptions } from '../formats/save/save.ts';
import type { Placed } from './boxes.ts';
import { project } from './camera.ts';
import type { SpriteEvent, SpriteEvents } from './events.ts';
import type { StartOptions } from './options.ts';
import { SceneOverlay } from './overlay.ts';
import { loadScene, saveScene } from './saves.ts';
import { SceneRunner } from './scene-runner.ts';
import { checkPhaserVersion } from './version.ts';

/** A kind's own options, and those that modules add to every kind. */
type OptionsOf<Own> = Own & Omit<ModuleOptions, keyof Own>;

/** What every kind takes, without the place, which the sprite gives. */
type SpriteOptions = Omit<SpawnOptions, 'x' | 'y'>;

/** Phaser.Scenes.SHUTDOWN. Only DESTROYED comes after it. */
const SHUTDOWN = 8;

/**
 * Runs a world in a scene of Phaser 3.60 to 4.x. Make one in `create`, or install the class as a scene plugin. It stops by
 * itself when the scene shuts down. `Sprite` is the type of the game objects that it is given and gives back.
 */
export class FoecraftPlugin<Sprite extends Placed = Phaser.GameObjects.Sprite> {
  readonly #scene: Phaser.Scene;
  #current: SceneRunner<Sprite> | undefined;
  #overlay: SceneOverlay | undefined;

  constructor(scene: Phaser.Scene) {
    if (!scene?.sys) throw new FoecraftError(`FoecraftPlugin needs a Phaser scene, but got ${show(scene)}.`);
    checkPhaserVersion(scene);
    this.#scene = scene;
  }

  /** @internal Phaser calls it on a plugin that is installed in a running scene. */
  boot(): void {}

  /** Whether it has been started, and not yet stopped. */
  get running(): boolean {
    return this.#current !== undefined;
  }

  /** The world, which the plugin steps. Each `start` makes a new one. */
  get world(): World {
    return this.#run.world;
  }

  /** Makes the world. Call it in `create`, once the layers have their place, scale and collisions. */
  start(options: StartOptions<Sprite> = {}): this {
    const { events } = this.#scene.sys;
    if (this.#current) throw new FoecraftError('Foecraft has already been started in this scene. Call stop() first.');
    if (!events || this.#sceneEnded) throw new FoecraftError("This scene isn't running. Call start() in its create().");
    this.#current = new SceneRunner(this.#scene, options);
    events.on('shutdown', this.stop, this).on('destroy', this.stop, this);
    return this;
  }

  /** Drops the world, the listeners, the overlay and the sprites that `sprites` made. The game's own stand still. */
  stop(): void {
    const run = this.#current;
    if (!run) return;
    this.showOverlay(false);
    this.#current = undefined;
    this.#scene.sys.events.off('shutdown', this.stop, this).off('destroy', this.stop, this);
    run.stop();
  }

  /** Makes a sprite an entity of a kind, such as 'player' or 'guard'. One that was added before starts afresh. */
  add<Name extends keyof Kinds>(sprite: Sprite, kind: Name, options?: SpriteOptions & OptionsOf<Kinds[Name]>): Entity;
  add<Own extends object>(sprite: Sprite, kind: Kind<Own>, options?: SpriteOptions & OptionsOf<NoInfer<Own>>): Entity;
  add<Name extends string>(
    sprite: Sprite,
    kind: Name extends keyof Kinds ? never : Name,
    options?: SpriteOptions & Record<string, unknown>,
  ): Entity;
  add(sprite: Sprite, kind: Kind | string, options: SpriteOptions = {}): Entity {
    checkWorld('add', this.world);
    return this.#run.registry.add(sprite, kind, options);
  }

  /** Removes a sprite's entity, and leaves the sprite. Destroying a sprite removes its entity too. */
  remove(sprite: Sprite): void {
    this.#current?.registry.remove(sprite);
  }

  /** A sprite's living entity, or 0. */
  entityOf(sprite: Sprite): Entity {
    const link = this.#current?.currentLinkOf(sprite);
    return link?.status === 'present' && this.world.isAlive(link.entity) ? link.entity : 0;
  }

  /** An entity's sprite. It still answers once the entity has died. */
  spriteOf(entity: Entity): Sprite | undefined {
    return this.#current?.registry.spriteOf(entity);
  }

  /** With false, stops an enemy and leaves moving it to the game, as for a knockback. It still senses and attacks. */
  setDriven(sprite: Sprite, driven: boolean): void {
    const link = this.#run.registry.linkOf(sprite);
    if (!link) throw new FoecraftError('This sprite is not known to Foecraft. Call add() with it first.');
    link.setDriven(checkBoolean('"driven"', driven));
  }

  /** Takes in edits to the `walls` layers: to these tiles, as `putTileAt` and `removeTileAt` return them, or to any. */
  refreshWalls(tiles?: Phaser.Tilemaps.Tile | readonly Phaser.Tilemaps.Tile[] | null): void {
    const { walls, world } = this.#run;
    if (!walls) throw new FoecraftError('There are no layers to read. Give start() some "walls".');
    walls.refresh(world, tiles ? [tiles].flat() : undefined);
  }

  /** Listens until `off` or `stop`. Listeners run at the end of the frame, after the scene's `update`. */
  on(type: keyof SpriteEvents, listener: (event: SpriteEvent<Sprite>) => void, context?: unknown): this {
    this.#run.eventQueue.add(type, listener, context, false);
    return this;
  }

  once(type: keyof SpriteEvents, listener: (event: SpriteEvent<Sprite>) => void, context?: unknown): this {
    this.#run.eventQueue.add(type, listener, context, true);
    return this;
  }

  /** Removes a listener, or all of a type. */
  off(type: keyof SpriteEvents, listener?: (event: SpriteEvent<Sprite>) => void, context?: unknown): this {
    this.#current?.eventQueue.remove(type, listener, context);
    return this;
  }

  /** Draws cones, paths and the rest over the scene, with the options of `overlayOf`. False hides them. */
  showOverlay(options: boolean | OverlayOptions = true): void {
    if (options === false) {
      this.#overlay?.destroy();
      this.#overlay = undefined;
      return;
    }
    const chosen = options === true ? {} : options;
    // Wrong options are refused now, and not in each frame.
    overlayOf(this.world, chosen);
    this.#overlay ??= new SceneOverlay(this.#scene, this.world);
    this.#overlay.options = chosen;
  }

  /** Where the main camera shows a point, in CSS pixels from the canvas's corner. It is for `mountDebugger`. */
  readonly toScreen = (point: Point): Point => {
    const { cameras, canvas, scale } = this.#scene.sys;
    if (!cameras?.main) return point;
    const { x, y } = project(cameras.main, point);
    const { width, height } = canvas.getBoundingClientRect();
    return { x: (x * width) / scale.width, y: (y * height) / scale.height };
  };

  /** The world, its sprites' places and the edits to the `walls` layers, as the text of a save. */
  save(options: SaveOptions = {}): string {
    return saveScene(this.#run, options);
  }

  /** Returns the world, the sprites and the `walls` layers to a save. One that is refused changes nothing. */
  load(save: string | Uint8Array, options: LoadOptions = {}): LoadReport {
    return loadScene(this.#run, save, options);
  }

  get #sceneEnded(): boolean {
    return this.#scene.sys.settings.status >= SHUTDOWN;
  }

  get #run(): SceneRunner<Sprite> {
    if (this.#current && !this.#sceneEnded) return this.#current;
    throw new FoecraftError(
      this.#sceneEnded
        ? 'This scene has shut down, and its sprites are gone. Use Foecraft before you stop or restart the scene.'
        : "Foecraft isn't running in this scene. Call start() in create(), which also runs after a restart.",
    );
  }
}
