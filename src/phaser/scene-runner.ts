import type Phaser from 'phaser';
import { checkKeys, FoecraftError, show } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { Attachment } from '../debug/attachment.ts';
import { createWorld } from '../enemies/index.ts';
import { isDestroyed, type Placed } from './boxes.ts';
import { Cast } from './cast.ts';
import { Mailbox } from './events.ts';
import type { StartOptions } from './options.ts';
import { Walls } from './walls.ts';

const OWN_KEYS = ['walls', 'readTile', 'sprites'];
const WORLD_KEYS = [
  'level',
  'capacity',
  'tickRate',
  'seed',
  'kernels',
  'maxCatchUp',
  'components',
  'enemies',
  'systems',
];

/** A world in a scene, from `start` to `stop`. It ticks after each step of Arcade Physics, so the two never drift. */
export class Run<Sprite extends Placed> {
  readonly world: World;
  readonly walls: Walls | undefined;
  readonly cast: Cast<Sprite>;
  readonly mailbox = new Mailbox<Sprite>();
  readonly #scene: Phaser.Scene;
  readonly #arcade: Phaser.Physics.Arcade.World | undefined;
  readonly #attachment: Attachment;
  /** The tick that the sprites agree with, or -1 once the world's state has been replaced. */
  #agreedAt = 0;
  #stopped = false;

  constructor(scene: Phaser.Scene, options: StartOptions<Sprite>) {
    checkKeys('The options of start', options, [...OWN_KEYS, ...WORLD_KEYS]);
    const { walls, readTile, sprites = {}, ...rest } = options;
    if (walls !== undefined && rest.level) throw new FoecraftError('Give start() "walls" or a "level", not both.');
    if (readTile !== undefined && typeof readTile !== 'function') {
      throw new FoecraftError(`"readTile" must be a function, but is ${show(readTile)}.`);
    }
    this.#scene = scene;
    this.#arcade = scene.physics?.world;
    this.walls = walls === undefined ? undefined : new Walls(walls, readTile);
    const { tickRate = this.#arcade?.fps, level = this.walls?.level } = rest;
    this.world = createWorld({ ...rest, tickRate, level });
    this.cast = new Cast(this.world, sprites);
    this.#attachment = this.world.sim.shared(Attachment);
    this.world.sim.ecs.onRestore.push(() => {
      this.#agreedAt = -1;
    });
    this.#arcade?.on('worldstep', this.#step, this);
    scene.sys.events.on('postupdate', this.#finishFrame, this);
  }

  /** Tells the world how the sprites stand now, unless it is the world that leads. */
  readSprites(): void {
    this.#catchUp();
    if (this.#attachment.timeline?.live === false) return;
    this.cast.followSprites();
    for (const link of this.cast.present()) link.read();
  }

  /** Puts every sprite where the world has it. */
  placeSprites(): void {
    this.#agreedAt = this.world.tick;
    this.cast.followWorld();
    for (const link of this.cast.present()) link.follow();
  }

  stop(): void {
    this.#stopped = true;
    this.#arcade?.off('worldstep', this.#step, this);
    this.#scene.sys.events.off('postupdate', this.#finishFrame, this);
    this.mailbox.close();
    this.cast.dismiss();
  }

  /** Whether a timeline is holding the world back, so that Arcade Physics must not run ahead of it. */
  get #held(): boolean {
    const { timeline } = this.#attachment;
    return timeline !== undefined && (timeline.paused || !timeline.live || timeline.speed < 1);
  }

  #catchUp(): void {
    if (this.#agreedAt !== this.world.tick) this.placeSprites();
  }

  #step(seconds: number): void {
    const { world, cast } = this;
    const { timeline } = this.#attachment;
    const [held, live] = [this.#held, timeline?.live ?? true];
    let first = true;
    this.#catchUp();
    const ticks = world.update(seconds, () => {
      if (first) this.readSprites();
      else if (live) for (const link of cast.present()) link.predict();
      first = false;
    });
    this.#agreedAt = world.tick;
    if (held) this.placeSprites();
    else if (ticks > 0) {
      cast.followWorld();
      for (const link of cast.present())
        link.write((timeline?.speed ?? 1) / ticks, Math.max(seconds, 1 / world.tickRate));
    }
    // Events that a timeline plays again have been heard, and must not score twice.
    if (live && ticks > 0) this.mailbox.post(world.events, (entity) => cast.spriteOf(entity));
  }

  #finishFrame(_time: number, milliseconds: number): void {
    // An emitter still calls a listener that an earlier one has removed.
    if (this.#stopped) return;
    const arcade = this.#arcade;
    // Arcade Physics takes no steps while it has no dynamic body.
    if (!arcade || (arcade.bodies.size === 0 && !arcade.isPaused)) {
      this.#step(milliseconds / 1000 / (arcade?.timeScale ?? 1));
    }
    this.#catchUp();
    if (!this.#held) {
      this.cast.followSprites();
      this.cast.followWorld();
      for (const link of this.cast.present()) link.finishFrame(milliseconds / 1000);
    }
    this.mailbox.deliver(isDestroyed);
    this.cast.sweep();
  }
}
