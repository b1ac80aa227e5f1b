import type { Collider } from '../core/bodies/index.ts';
import { type Interpolation, Obstacle, type Simulation, Transform } from '../core/bodies/index.ts';
import type { Columns, Entity, Query, Store } from '../core/ecs/index.ts';
import { slotOf } from '../core/ecs/index.ts';
import type { World } from '../core/world/index.ts';
import { LightArea } from '../modules/stealth/index.ts';
import type { Art } from './art.ts';
import { BoxColors } from './box-colors.ts';
import { Chooser } from './chooser.ts';
import { Animation, Sprite } from './components.ts';
import type { Look } from './look.ts';

/** How one entity is to be drawn. */
export interface Pose {
  /** A frame of the art, or 0 for a plain box. */
  frame: number;
  mirrored: boolean;
  turned: boolean;
  tint: number;
  /** From 0 to 255. */
  opacity: number;
  layer: number;
}

const OPEN_DOOR_OPACITY = 72;

/** An area of total darkness with no look of its own is a veil of this colour and opacity. */
const DARKNESS = { tint: 0x0a0c24, opacity: 170 };

/** Whether an entity is animated with a picture. */
export function showsFrame({ sim: { ecs } }: World, entity: Entity): boolean {
  return ecs.knows(Sprite) && ecs.store(Sprite).fields.frame[slotOf(entity)]! > 0;
}

/** Reads how each entity of one world is to be drawn. It never changes the world. */
export class PoseReader {
  readonly bodies: Query;
  readonly interpolation: Interpolation;
  /** The columns that place and size each body, for reading alone. */
  readonly transforms: Columns<typeof Transform.schema>;
  readonly colliders: Columns<typeof Collider.schema>;
  readonly #sim: Simulation;
  readonly #looks: ReadonlyMap<number, Look>;
  readonly #chooser: Chooser;
  readonly #obstacles: Store<typeof Obstacle.schema>;
  readonly #sprites: Store<typeof Sprite.schema> | undefined;
  readonly #animations: Store<typeof Animation.schema> | undefined;
  readonly #lightAreas: Store<typeof LightArea.schema> | undefined;
  readonly #colors = new BoxColors();
  readonly #frameCount: number;

  constructor({ sim }: World, art: Art | undefined, frameCount: number) {
    const { ecs } = sim;
    this.#sim = sim;
    this.transforms = sim.transforms.fields;
    this.colliders = sim.colliders.fields;
    this.bodies = ecs.query([Transform]);
    this.interpolation = sim.interpolation;
    this.#looks = art?.looks ?? new Map();
    this.#chooser = new Chooser(sim, this.#looks);
    this.#obstacles = ecs.store(Obstacle);
    this.#sprites = ecs.knows(Sprite) ? ecs.store(Sprite) : undefined;
    this.#animations = ecs.knows(Animation) ? ecs.store(Animation) : undefined;
    this.#lightAreas = ecs.knows(LightArea) ? ecs.store(LightArea) : undefined;
    this.#frameCount = frameCount;
  }

  read(slot: number, pose: Pose): void {
    const sprite = this.#sprites?.fields;
    const frame = sprite ? sprite.frame[slot]! : 0;
    if (sprite && frame !== 0 && frame <= this.#frameCount) {
      pose.frame = frame;
      pose.mirrored = sprite.mirrored[slot] === 1;
      pose.turned = sprite.turned[slot] === 1;
    } else {
      this.#readUnanimated(slot, pose);
      if (!sprite || !this.#sprites!.has(slot)) return;
    }
    if (pose.frame !== 0 || sprite.tint[slot] !== 0xffffff) pose.tint = sprite.tint[slot]! & 0xffffff;
    pose.opacity = Math.min(255, Math.max(0, (255 * sprite.opacity[slot]! + 0.5) | 0));
    if (pose.frame === 0 && this.#sim.level.outlines?.has(slot)) pose.opacity = 0;
    pose.layer = sprite.layer[slot]!;
  }

  /** For those that no tick has animated yet, or ever will. */
  #readUnanimated(slot: number, pose: Pose): void {
    const worn = this.#animations?.has(slot) ? this.#looks.get(this.#animations.fields.look[slot]!) : undefined;
    const look = worn ?? this.#chooser.lookOfKind(slot);
    const track = look && this.#chooser.firstTrack(look, slot);
    pose.frame = track ? track.frames[0]! : 0;
    pose.mirrored = track ? track.mirrored : false;
    pose.turned = look ? look.turned : false;
    pose.tint = look ? look.tint : this.#colors.of(this.#sim, slot);
    pose.opacity = !look && this.#obstacles.fields.open[slot] === 1 ? OPEN_DOOR_OPACITY : 255;
    // One with an outline is drawn as that shape, by the level's view.
    if (!look && this.#sim.level.outlines?.has(slot)) pose.opacity = 0;
    pose.layer = look ? look.layer : 0;
    const areas = this.#lightAreas;
    if (look || !areas?.has(slot)) return;
    pose.tint = DARKNESS.tint;
    pose.opacity = (DARKNESS.opacity * (1 - areas.fields.light[areas.rowOf(slot)]!)) | 0;
  }
}
