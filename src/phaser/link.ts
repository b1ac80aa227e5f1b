import {
  Collider,
  Controls,
  FARTHEST,
  HostDriven,
  Obstacle,
  Playable,
  Route,
  SelfMoved,
  Transform,
  Velocity,
} from '../core/bodies/index.ts';
import { type Entity, slotOf } from '../core/ecs/index.ts';
import { checkNumber, FoecraftError, lengthOf, type Point } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { Projectile } from '../modules/combat/index.ts';
import { Walker, Walkers } from '../modules/walkers/index.ts';
import { bodyOf, boxOf, movingBodyOf, type Placed, place } from './boxes.ts';
import { keepClear } from './clearance.ts';

/** A sprite without a body that moves faster than this, in world units a second, was put there and didn't run. */
const TELEPORT = 2000;

/** Ties one sprite to one entity, and carries places and velocities between them. */
export class Link<Sprite extends Placed = Placed> {
  readonly sprite: Sprite;
  readonly kind: string;
  /** Whether `sprites` made it, so that it is destroyed with its entity. */
  readonly made: boolean;
  entity: Entity = 0;
  name = '';
  /** 'away' while the game has made the sprite inactive, and 'gone' once the world has removed the entity. */
  status: 'present' | 'away' | 'gone' = 'present';
  /** Spawns its entity again, when it comes back from being away. */
  respawn: (() => Entity) | undefined;
  readonly #world: World;
  /** False while the game has taken the controls, as for a knockback. */
  #driven = true;
  /** Where the sprite was when it was last placed or measured. */
  #last: Point = { x: 0, y: 0 };
  #pace: Point = { x: 0, y: 0 };
  /** The sum of the velocities that the ticks of this step asked for. */
  readonly #wanted: Point = { x: 0, y: 0 };
  #forces: { allowDrag: boolean; allowGravity: boolean } | undefined;
  #wasSolid = true;

  constructor(world: World, sprite: Sprite, kind: string, made: boolean) {
    this.#world = world;
    this.sprite = sprite;
    this.kind = kind;
    this.made = made;
  }

  /** Whether Foecraft decides where it goes. A player is the game's to move, unless it was given a route. */
  get #steered(): boolean {
    return this.#driven && this.#has(Velocity) && (!this.#has(Playable) || this.#has(Route));
  }

  /** Whether Foecraft also moves it, as there is no body to do so. */
  get #carried(): boolean {
    return this.#has(SelfMoved) || (this.#steered && !movingBodyOf(this.sprite));
  }

  bind(entity: Entity): void {
    const world = this.#world;
    this.entity = entity;
    this.name = world.nameOf(entity);
    // Controls would replace the velocity that the game gave its player with that of no input.
    if (this.#has(Playable) && !this.#has(Route)) world.removeComponent(entity, Controls);
    this.#last = boxOf(this.sprite);
    this.#wasSolid = !(this.#has(Obstacle) && world.get(entity, Obstacle).open);
    const body = bodyOf(this.sprite);
    if (body && !this.#wasSolid) body.enable = false;
    this.#settleMover();
  }

  checkBody(): void {
    if (!this.#steered || !bodyOf(this.sprite) || movingBodyOf(this.sprite)) return;
    throw new FoecraftError(`A ${this.kind} moves, but this sprite has a static body. Give it a dynamic one, or none.`);
  }

  /** Before a step's first tick: tells the world where the sprite is and how it moves. */
  read(): void {
    const { sim, lookup } = this.#world;
    const slot = slotOf(this.entity);
    const box = boxOf(this.sprite);
    if (!(Math.abs(box.x) + Math.abs(box.y) + box.width + box.height <= FARTHEST)) {
      for (const [key, value] of Object.entries(box)) {
        checkNumber(`The ${key} of the sprite of ${lookup.describe(this.entity)}`, value, -FARTHEST, FARTHEST);
      }
    }
    this.#wanted.x = this.#wanted.y = 0;
    this.#settleMover();
    const body = bodyOf(this.sprite);
    if (!this.#carried || Math.abs(box.x - this.#last.x) + Math.abs(box.y - this.#last.y) > 1e-6) {
      sim.transforms.fields.x[slot] = box.x + 0;
      sim.transforms.fields.y[slot] = box.y + 0;
      sim.level.stale = true;
      if (this.#carried) this.#last = box;
    }
    if (body && this.#has(Collider)) {
      sim.colliders.fields.width[slot] = box.width;
      sim.colliders.fields.height[slot] = box.height;
    }
    if (body && body.enable !== this.#wasSolid && this.#has(Obstacle)) {
      this.#wasSolid = body.enable;
      this.#world.set(this.entity, Obstacle, { open: !body.enable });
    }
    if (this.#carried || this.#steered || !this.#has(Velocity)) return;
    const moving = movingBodyOf(this.sprite);
    const { x, y } = moving?.enable && moving.moves ? moving.velocity : this.#pace;
    this.#world.set(this.entity, Velocity, { x, y });
    if (this.#has(Playable)) sim.face(slot, x, y);
  }

  /** Before each further tick of one step: moves the entity as its body will move. */
  predict(): void {
    if (!this.#steered || this.#carried) return;
    const { transforms, velocities, dt } = this.#world.sim;
    const slot = slotOf(this.entity);
    for (const axis of ['x', 'y'] as const) {
      this.#wanted[axis] += velocities.fields[axis][slot]!;
      transforms.fields[axis][slot]! += velocities.fields[axis][slot]! * dt;
    }
  }

  /** After a step's ticks: gives the body the sum of their velocities, times `share`, for a step of `seconds`. */
  write(share: number, seconds: number): void {
    const body = movingBodyOf(this.sprite);
    if (!body || !this.#steered || this.#carried) return;
    const { x, y } = this.#world.sim.velocities.fields;
    const slot = slotOf(this.entity);
    // Drag and gravity would keep it from ever arriving.
    this.#forces ??= { allowDrag: body.allowDrag, allowGravity: body.allowGravity };
    body.allowDrag = body.allowGravity = false;
    body.setVelocity((this.#wanted.x + x[slot]!) * share, (this.#wanted.y + y[slot]!) * share);
    if (body.enable && !this.#has(Obstacle)) keepClear(this.#world.level, body, seconds);
    this.#wanted.x = this.#wanted.y = 0;
  }

  /** At the end of a frame: puts a carried sprite where its entity is, and measures how fast any other has moved. */
  finishFrame(seconds: number): void {
    const box = boxOf(this.sprite);
    const [dx, dy] = [box.x - this.#last.x, box.y - this.#last.y];
    this.#showDoor();
    if (this.#carried) {
      // If the game has moved it, the next tick takes that in.
      if (Math.abs(dx) + Math.abs(dy) <= 1e-6) this.#put(this.#world.transform(this.entity).getInterpolatedPosition());
      return;
    }
    const ran = seconds > 0 && lengthOf(dx, dy) < TELEPORT * seconds;
    this.#pace = ran ? { x: dx / seconds, y: dy / seconds } : { x: 0, y: 0 };
    this.#last = box;
  }

  /** Makes the sprite agree with the world, as after a load. */
  follow(): void {
    this.#put(this.#world.transform(this.entity).getPosition());
    this.#showDoor();
    this.#wanted.x = this.#wanted.y = 0;
    this.write(1, 1 / this.#world.tickRate);
  }

  setDriven(driven: boolean): void {
    const walkers = this.#world.sim.shared(Walkers);
    const slot = slotOf(this.entity);
    // Wherever it has been thrown, it needs a new path, even to a goal that it had reached.
    const thrown = driven && !this.#driven && this.#has(Walker) && walkers.status(slot) !== 'idle';
    if (thrown) walkers.setOut(walkers.store.rowOf(slot));
    this.#driven = driven;
    if (!driven) this.letGo();
  }

  /** Stops the body, and gives it back its drag and gravity. */
  letGo(): void {
    const body = movingBodyOf(this.sprite);
    if (body && this.#forces) Object.assign(body.setVelocity(0, 0), this.#forces);
    this.#forces = undefined;
  }

  /** Does what `enableBody` and `disableBody` do, for any game object. */
  setShown(shown: boolean): void {
    const body = bodyOf(this.sprite);
    this.sprite.setActive(shown).visible = shown;
    if (body) body.enable = shown;
    this.#wasSolid = true;
    if (!shown) movingBodyOf(this.sprite)?.stop();
  }

  #has(type: Parameters<World['hasComponent']>[1]): boolean {
    return this.#world.hasComponent(this.entity, type);
  }

  #put({ x, y }: Point): void {
    place(this.sprite, x, y);
    this.#last = { x, y };
    if (!this.#has(Projectile)) return;
    const { headingX, headingY } = this.#world.get(this.entity, Transform);
    this.sprite.rotation = Math.atan2(headingY, headingX);
  }

  #showDoor(): void {
    const body = bodyOf(this.sprite);
    if (!body || body.enable !== this.#wasSolid || !this.#has(Obstacle)) return;
    body.enable = this.#wasSolid = !this.#world.get(this.entity, Obstacle).open;
  }

  /** A sprite may gain or lose its body at any time. */
  #settleMover(): void {
    const hosted = !this.#carried;
    if (hosted === this.#has(HostDriven)) return;
    if (hosted) this.#world.addComponent(this.entity, HostDriven());
    else this.#world.removeComponent(this.entity, HostDriven);
  }
}
