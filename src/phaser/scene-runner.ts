import type Phaser from 'phaser';
import { Transform } from '../core/bodies/index.ts';
import { checkKeys, FoecraftError, show } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { replan } from '../core/world/index.ts';
import { attachedTimelines } from '../debug/attachment.ts';
import { createFullWorld } from '../presets/index.ts';
import { isDestroyed, type Placed } from './boxes.ts';
import { EventQueue } from './events.ts';
import type { Link } from './link.ts';
import type { StartOptions, WallLayer } from './options.ts';
import { gravityOf } from './side-view.ts';
import { SpriteRegistry } from './sprite-registry.ts';
import { holdsBodies, levelAround, shapesOfBodies } from './static-bodies.ts';
import { Walls } from './walls.ts';

const OWN_KEYS = ['walls', 'readTile', 'rules', 'sprites'];
const WORLD_KEYS = [
  'level',
  'capacity',
  'tickRate',
  'gravity',
  'levelOfDetail',
  'seed',
  'kernels',
  'maxCatchUp',
  'components',
  'enemies',
  'systems',
  'modules',
];

/** A world in a scene, from `start` to `stop`. It ticks after each step of Arcade Physics, so the two never drift. */
export class SceneRunner<Sprite extends Placed> {
  readonly world: World;
  readonly walls: Walls | undefined;
  readonly registry: SpriteRegistry<Sprite>;
  readonly eventQueue = new EventQueue<Sprite>();
  readonly #scene: Phaser.Scene;
  readonly #arcade: Phaser.Physics.Arcade.World | undefined;
  readonly #matter: Phaser.Physics.Matter.World | undefined;
  /** The tick that the sprites agree with, or -1 once the world's state has been replaced. */
  #syncedTick = 0;
  #stopped = false;

  constructor(scene: Phaser.Scene, options: StartOptions<Sprite>) {
    checkKeys('The options of start', options, [...OWN_KEYS, ...WORLD_KEYS]);
    const { walls, readTile, rules, sprites = {}, ...rest } = options;
    if (walls !== undefined && rest.level) throw new FoecraftError('Give start() "walls" or a "level", not both.');
    if (readTile !== undefined && typeof readTile !== 'function') {
      throw new FoecraftError(`"readTile" must be a function, but is ${show(readTile)}.`);
    }
    if (rules !== undefined && rules !== 1) {
      throw new FoecraftError(`"rules" must be 1, or left out for the latest, but is ${show(rules)}.`);
    }
    this.#scene = scene;
    this.#arcade = scene.physics?.world;
    this.#matter = scene.matter?.world;
    const given = walls === undefined ? [] : [walls].flat();
    const [bodies, layers] = [given.filter(holdsBodies), given.filter((wall) => !holdsBodies(wall)) as WallLayer[]];
    const shapes = shapesOfBodies(bodies);
    const onlyBodies = bodies.length > 0 && layers.length === 0;
    const gravity = rest.gravity ?? (rules === 1 ? undefined : gravityOf(scene)) ?? rest.level?.gravity;
    this.walls =
      walls === undefined || onlyBodies ? undefined : new Walls(layers, shapes, { readTile, rules, gravity });
    const { tickRate = this.#arcade?.fps, level = onlyBodies ? levelAround(scene, shapes) : this.walls?.level } = rest;
    this.world = createFullWorld({ ...rest, tickRate, gravity, level });
    this.registry = new SpriteRegistry(this.world, sprites);
    this.world.onRestore(() => {
      this.#syncedTick = -1;
    });
    this.#arcade?.on('worldstep', this.#step, this);
    // Arcade Physics steps in 'update' too, and began to listen earlier.
    scene.sys.events.on('preupdate', this.#beforeSteps, this).on('update', this.#afterSteps, this);
    scene.sys.events.on('postupdate', this.#finishFrame, this);
  }

  /** Tells the world how the sprites stand now, unless it is the world that leads. */
  readSprites(): void {
    this.#catchUp();
    if (attachedTimelines.get(this.world)?.live === false) return;
    this.registry.followSprites();
    for (const link of this.registry.present()) link.read();
  }

  /** A sprite's link, with a fresh entity if a pool has reused the sprite since the last step. */
  currentLinkOf(sprite: Sprite): Link<Sprite> | undefined {
    const link = this.registry.linkOf(sprite);
    if (link && sprite.active && attachedTimelines.get(this.world)?.live !== false) this.registry.followSprite(link);
    return link;
  }

  /** Puts every sprite where the world has it. */
  placeSprites(): void {
    this.#syncedTick = this.world.tick;
    this.registry.followWorld();
    for (const link of this.registry.present()) link.follow();
  }

  stop(): void {
    this.#stopped = true;
    this.#arcade?.off('worldstep', this.#step, this);
    this.#scene.sys.events.off('preupdate', this.#beforeSteps, this).off('update', this.#afterSteps, this);
    this.#scene.sys.events.off('postupdate', this.#finishFrame, this);
    this.eventQueue.close();
    this.registry.clear();
  }

  /** Whether a timeline is holding the world back, so that Arcade Physics must not run ahead of it. */
  get #held(): boolean {
    const timeline = attachedTimelines.get(this.world);
    return timeline !== undefined && (timeline.paused || !timeline.live || timeline.speed < 1);
  }

  #catchUp(): void {
    if (this.#syncedTick === this.world.tick) return;
    this.walls?.follow(this.world);
    this.placeSprites();
  }

  #beforeSteps(): void {
    for (const link of this.registry.present()) link.swapVelocity(true);
  }

  #afterSteps(): void {
    for (const link of this.registry.present()) link.swapVelocity(false);
  }

  /** Reading a sprite's place undoes a teleport, so the event's place is the true one. */
  #followTeleports(): void {
    const { world, registry } = this;
    for (const { type, source, x, y } of world.events) {
      const sprite = type === 'teleported' && world.isAlive(source) ? registry.spriteOf(source) : undefined;
      if (!sprite) continue;
      world.set(source, Transform, { x, y });
      replan(world, source);
      registry.linkOf(sprite)?.follow();
    }
  }

  #step(seconds: number): void {
    const { world, registry } = this;
    const timeline = attachedTimelines.get(this.world);
    const [held, live] = [this.#held, timeline?.live ?? true];
    let first = true;
    this.#catchUp();
    const ticks = world.update(seconds, () => {
      if (first) this.readSprites();
      else if (live) for (const link of registry.present()) link.predict();
      first = false;
    });
    this.#syncedTick = world.tick;
    if (!live && ticks > 0) this.walls?.follow(world);
    if (held) this.placeSprites();
    else if (ticks > 0) {
      registry.followWorld();
      this.#followTeleports();
      for (const link of registry.present())
        link.write((timeline?.speed ?? 1) / ticks, Math.max(seconds, 1 / world.tickRate));
    }
    // Events that a timeline plays again have been heard, and must not score twice.
    if (live && ticks > 0) this.eventQueue.post(world.events, (entity) => registry.spriteOf(entity));
  }

  #finishFrame(_time: number, milliseconds: number): void {
    // An emitter still calls a listener that an earlier one has removed.
    if (this.#stopped) return;
    const arcade = this.#arcade;
    // Arcade Physics takes no steps while it has no dynamic body.
    if (!arcade || (arcade.bodies.size === 0 && !arcade.isPaused)) {
      const matter = this.#matter;
      const matterScale = matter ? Number(matter.enabled) * matter.engine.timing.timeScale : 1;
      if (matterScale > 0) this.#step((matterScale * milliseconds) / 1000 / (arcade?.timeScale ?? 1));
    }
    this.#catchUp();
    if (!this.#held) {
      this.registry.followSprites();
      this.registry.followWorld();
      for (const link of this.registry.present()) link.finishFrame(milliseconds / 1000);
    }
    this.eventQueue.deliver(isDestroyed);
    this.registry.sweep();
  }
}
