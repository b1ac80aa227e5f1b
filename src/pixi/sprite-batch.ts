import * as PIXI from 'pixi.js';
import { Rectangle, Texture } from 'pixi.js';
import { checkNumber, FoecraftError, show } from '../core/math/index.ts';
import type { Level } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import { projectionOf } from '../modules/layouts/index.ts';
import type { Art, SpriteFrame } from '../sprite/index.ts';
import { type Pose, PoseReader } from '../sprite/pose-reader.ts';
import { Atlas } from './atlas.ts';
import { RECORD } from './data-texture.ts';
import { DepthOrder } from './depth-order.ts';
import type { Picture, Pictures } from './pictures.ts';
import { Quads } from './quads.ts';
import { snap, type View } from './view.ts';

/** The side of the box of an entity with neither art nor collider, in world units. */
const PLAIN_SIDE = 6;

/** Every entity in view, as sprites and plain boxes sorted by depth, in one draw call. */
export class SpriteBatch {
  readonly quads: Quads;
  readonly #art: Art | undefined;
  readonly #atlas: Atlas;
  /** By frame number. `reach` is the furthest that it goes from its origin. */
  readonly #frames: { frame: SpriteFrame; picture: Picture; reach: number; texture?: Texture }[] = [];
  readonly #sources = new Map<Picture, PIXI.ImageSource>();
  readonly #poseReaders = new WeakMap<World, PoseReader>();
  readonly #order = new DepthOrder();
  readonly #pose: Pose = { frame: 0, mirrored: false, turned: false, tint: 0, opacity: 0, layer: 0 };
  #unsorted = new Float32Array(0);

  /** The art's images must have been loaded. */
  constructor(art: Art | undefined, pictures: Pictures, largestSide: number) {
    this.#art = art;
    this.#atlas = new Atlas(largestSide);
    for (const [name, { sheet }] of art?.sheets ?? []) {
      const picture = pictures.find({ url: sheet.image })!;
      if (picture instanceof Error) throw new FoecraftError(`The sheet ${show(name)}: ${picture.message}`);
      for (const frame of sheet.frames) {
        const { x, y, width, height, originX, originY } = frame;
        if (x + width > picture.width || y + height > picture.height) {
          throw new FoecraftError(
            `The sheet ${show(name)} has frames outside ${sheet.image}, which is ${picture.width}×${picture.height}. Export the two together.`,
          );
        }
        const reach = Math.hypot(Math.max(originX, width - originX), Math.max(originY, height - originY));
        this.#frames[this.#atlas.add(picture, frame, originX, originY)] = { frame, picture, reach };
      }
    }
    this.#atlas.flush();
    this.quads = new Quads(this.#atlas);
  }

  draw(world: World | undefined, view: View, level: Level | undefined): void {
    if (world && !this.#poseReaders.has(world))
      this.#poseReaders.set(world, new PoseReader(world, this.#art, this.#frames.length - 1));
    const count = world ? this.#gather(this.#poseReaders.get(world)!, view, level) : 0;
    const unsorted = this.#unsorted;
    const sorted = this.quads.reserve(count);
    for (let item = 0; item < count; item++) {
      const to = RECORD * this.#order.take(item);
      for (let i = 0; i < RECORD; i++) sorted[to + i] = unsorted[RECORD * item + i]!;
    }
    this.quads.commit(count);
  }

  textureOf(name: string, clip: string | undefined, seconds: number): Texture {
    if (!this.#art) throw new FoecraftError('This renderer has no textures. Give createRenderer an "art".');
    const look = this.#art.lookNamed(name);
    const { frames, durations, loop } = look.tracks[8 * (clip === undefined ? look.idle : look.action(clip))]!;
    let left = checkNumber('The time into a clip', seconds, 0);
    if (loop) left %= durations.reduce((sum, duration) => sum + duration);
    let step = 0;
    while (step < frames.length - 1 && left >= durations[step]!) left -= durations[step++]!;
    const entry = this.#frames[frames[step]!]!;
    const { x, y, width, height, originX, originY } = entry.frame;
    if (!this.#sources.has(entry.picture)) {
      this.#sources.set(entry.picture, new PIXI.ImageSource({ resource: entry.picture, scaleMode: 'nearest' }));
    }
    // A PixiJS sprite keeps its anchor when its texture changes, so every frame is padded until its origin is central.
    const [halfWidth, halfHeight] = [Math.max(originX, width - originX), Math.max(originY, height - originY)];
    entry.texture ??= new Texture({
      source: this.#sources.get(entry.picture),
      frame: new Rectangle(x, y, width, height),
      orig: new Rectangle(0, 0, 2 * halfWidth, 2 * halfHeight),
      trim: new Rectangle(halfWidth - originX, halfHeight - originY, width, height),
      defaultAnchor: { x: 0.5, y: 0.5 },
    });
    return entry.texture;
  }

  destroy(): void {
    this.quads.destroy();
    this.#atlas.destroy();
    for (const source of this.#sources.values()) source.destroy();
  }

  /** Writes the records of the entities in view, in slot order, and returns how many there are. */
  #gather(poses: PoseReader, view: View, level: Level | undefined): number {
    const bodies = poses.bodies.refresh();
    if (this.#unsorted.length < RECORD * bodies) this.#unsorted = new Float32Array(RECORD * Math.ceil(1.5 * bodies));
    const records = this.#unsorted;
    const order = this.#order;
    const pose = this.#pose;
    const { interpolation } = poses;
    const { slots } = poses.bodies;
    const { headingX, headingY, rotation, scale } = poses.transforms;
    const { width, height } = poses.colliders;
    const { left, top, right, bottom, density } = view;
    const isometric = level?.orientation === 'isometric';
    const [a, b, c, d, apex] = projectionOf(level);
    order.begin(view, bodies);
    let count = 0;
    for (let i = 0; i < bodies; i++) {
      const slot = slots[i]!;
      poses.read(slot, pose);
      const plain = pose.frame === 0;
      let wide = pose.mirrored ? -scale[slot]! : scale[slot]!;
      let high = scale[slot]!;
      const worldX = interpolation.xOf(slot);
      const worldY = interpolation.yOf(slot);
      let x = snap(a * worldX + c * worldY + apex, density);
      let y = snap(b * worldX + d * worldY, density);
      const feet = isometric ? y : y + height[slot]! / 2;
      if (plain) {
        // A box is whole pixels, and at least one, so that a horde shows from any distance.
        const across = Math.max(1, Math.round(Math.abs(wide) * (width[slot]! || PLAIN_SIDE) * density));
        const down = Math.max(1, Math.round(Math.abs(high) * (height[slot]! || PLAIN_SIDE) * density));
        x += (across % 2) / 2 / density;
        y += (down % 2) / 2 / density;
        wide = across / density;
        high = down / density;
      }
      const reach = plain ? ((wide + high) / 2) * Math.max(1, a) : Math.abs(high) * this.#frames[pose.frame]!.reach;
      if (pose.opacity === 0 || x + reach < left || x - reach > right || y + reach < top || y - reach > bottom)
        continue;
      let cos = pose.turned ? headingX[slot]! : 1;
      let sin = pose.turned ? headingY[slot]! : 0;
      if (isometric && pose.turned) {
        const radians = Math.atan2(b * cos + d * sin, a * cos + c * sin);
        cos = Math.cos(radians);
        sin = Math.sin(radians);
      }
      if (rotation[slot] !== 0) {
        const radians = (rotation[slot]! * Math.PI) / 180;
        const turnedCos = cos * Math.cos(radians) - sin * Math.sin(radians);
        sin = cos * Math.sin(radians) + sin * Math.cos(radians);
        cos = turnedCos;
      }
      const at = RECORD * count;
      records[at] = cos * wide;
      records[at + 1] = sin * wide;
      records[at + 2] = -sin * high;
      records[at + 3] = cos * high;
      // A plain box shows the ground that its body covers.
      for (let axis = at; isometric && plain && axis < at + 4; axis += 2) {
        const across = records[axis]!;
        records[axis] = a * across + c * records[axis + 1]!;
        records[axis + 1] = b * across + d * records[axis + 1]!;
      }
      records[at + 4] = x;
      records[at + 5] = y;
      records[at + 6] = 256 * pose.frame + pose.opacity;
      records[at + 7] = pose.tint;
      order.depths[count++] = feet;
      order.add(pose.layer);
    }
    order.finish();
    return count;
  }
}
