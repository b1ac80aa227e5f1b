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
import { replan } from '../core/world/index.ts';
import { Projectile } from '../modules/combat/index.ts';
import { Legs } from '../modules/platform/index.ts';
import { forcedMoveOf, OwnVelocity } from '../modules/push/index.ts';
import { deactivationsOf } from './active.ts';
import { type Box, bodyOf, boxOf, movingBodyOf, type Placed, place } from './boxes.ts';
import { keepClear } from './clearance.ts';
import { ImposedVelocity } from './imposed-velocity.ts';
import { matterBodyOf, setMatterEnabled, stopMatterBody } from './matter.ts';
import { guideLegs, type Sides, sidesOf } from './side-view.ts';

/** A sprite without a body that moves faster than this, in world units a second, was put there and didn't run. */
const TELEPORT_SPEED = 2000;

/** A sprite that is off its last place by less than this has not been moved. */
const ROUNDING = 1e-6;

/** Ties one sprite to one entity, and carries places and velocities between them. */
export class Link<Sprite extends Placed = Placed> {
  readonly sprite: Sprite;
  readonly kind: string;
  /** Whether `sprites` made it, so that it is destroyed with its entity. */
  readonly made: boolean;
  entity: Entity = 0;
  name = '';
  /** 'inactive' while the game has made the sprite inactive, and 'removed' once the world has removed the entity. */
  status: 'present' | 'inactive' | 'removed' = 'present';
  /** Spawns its entity again, when the sprite is made active again. */
  respawn: (() => Entity) | undefined;
  /** Whether the game gave a `size`, which wins over that of a Matter body. */
  fixedSize = false;
  readonly #world: World;
  /** False while the game has taken the controls, as for a knockback. */
  #driven = true;
  /** Where the sprite was when it was last placed or measured. */
  #last: Point = { x: 0, y: 0 };
  #measuredVelocity: Point = { x: 0, y: 0 };
  /** The sum of the velocities that the ticks of this step asked for. */
  readonly #wanted: Point = { x: 0, y: 0 };
  #forces: { allowDrag: boolean; allowGravity: boolean } | undefined;
  /** A Matter body's own `ignoreGravity`, while Foecraft overrides it. */
  #ignoredGravity: boolean | undefined;
  #wasSolid = true;
  readonly #imposed = new ImposedVelocity();
  /** Whether a push, a dash or a leap was under way when this step began. */
  #wasForced = false;
  #wasAloft = false;
  /** The body's own `checkCollision`, while its legs override that. */
  #sides: Sides | undefined;
  #deactivations = 0;

  constructor(world: World, sprite: Sprite, kind: string, made: boolean) {
    this.#world = world;
    this.sprite = sprite;
    this.kind = kind;
    this.made = made;
  }

  /** Whether the sprite has been inactive, however briefly, since it got its entity. */
  get reused(): boolean {
    return deactivationsOf(this.sprite) !== this.#deactivations;
  }

  /** A walker's box ignores rotation, so that it still fits a corridor as its sprite turns. An obstacle's does not. */
  get #box(): Box {
    return boxOf(this.sprite, this.#has(Obstacle));
  }

  /** Whether Foecraft decides where it goes. A player is the game's to move, unless it was given a route. */
  get #steered(): boolean {
    return this.#driven && this.#has(Velocity) && (!this.#has(Playable) || this.#has(Route));
  }

  /** Whether Foecraft also moves it, as there is no Arcade body to do so. */
  get #movedDirectly(): boolean {
    return (this.#has(SelfMoved) && !this.#has(Legs)) || (this.#steered && !movingBodyOf(this.sprite));
  }

  bind(entity: Entity): void {
    const world = this.#world;
    this.entity = entity;
    this.name = world.nameOf(entity);
    this.#deactivations = deactivationsOf(this.sprite);
    // Controls would replace the velocity that the game gave its player with that of no input.
    if (this.#has(Playable) && !this.#has(Route)) world.removeComponent(entity, Controls);
    this.#last = this.#box;
    this.#wasSolid = !(this.#has(Obstacle) && world.get(entity, Obstacle).open);
    const body = bodyOf(this.sprite);
    if (body && !this.#wasSolid) body.enable = false;
    this.#updateHostDriven();
  }

  checkBody(): void {
    if (!this.#steered || !bodyOf(this.sprite) || movingBodyOf(this.sprite)) return;
    throw new FoecraftError(`A ${this.kind} moves, but this sprite has a static body. Give it a dynamic one, or none.`);
  }

  /** Before a step's first tick: tells the world where the sprite is and how it moves. */
  read(): void {
    const world = this.#world;
    const slot = slotOf(this.entity);
    const box = this.#box;
    if (!(Math.abs(box.x) + Math.abs(box.y) + box.width + box.height <= FARTHEST)) {
      for (const [key, value] of Object.entries(box)) {
        checkNumber(`The ${key} of the sprite of ${world.lookup.describe(this.entity)}`, value, -FARTHEST, FARTHEST);
      }
    }
    this.#wanted.x = this.#wanted.y = 0;
    this.#updateHostDriven();
    const move = forcedMoveOf(world, this.entity);
    this.#wasForced = move !== undefined;
    this.#wasAloft = move === 'leap' && this.#has(SelfMoved) && !this.#has(Legs);
    const body = bodyOf(this.sprite);
    const [dx, dy] = [box.x - this.#last.x, box.y - this.#last.y];
    if (!this.#movedDirectly || Math.abs(dx) + Math.abs(dy) > ROUNDING) {
      // The sprite is drawn up to a tick behind its entity, so taking its place would undo that tick's movement.
      const nudged = this.#movedDirectly && this.#isNudge(dx, dy);
      const { x, y } = world.columns(Transform);
      x[slot] = nudged ? x[slot]! + dx : box.x + 0;
      y[slot] = nudged ? y[slot]! + dy : box.y + 0;
      if (this.#movedDirectly) this.#last = box;
    }
    if ((body || (matterBodyOf(this.sprite) && !this.fixedSize)) && this.#has(Collider)) {
      const { width, height } = world.columns(Collider);
      width[slot] = box.width;
      height[slot] = box.height;
    }
    if (body && body.enable !== this.#wasSolid && this.#has(Obstacle)) {
      this.#wasSolid = body.enable;
      this.#world.set(this.entity, Obstacle, { open: !body.enable });
    }
    if (this.#movedDirectly || this.#steered || !this.#has(Velocity)) return;
    const moving = movingBodyOf(this.sprite);
    const { x, y } = moving?.enable && moving.moves ? (this.#imposed.own ?? moving.velocity) : this.#measuredVelocity;
    this.#world.set(this.entity, Velocity, { x, y });
    // Without a body, what was measured may be the push itself, which is no reason to turn.
    if (this.#has(Playable) && (moving || !this.#has(OwnVelocity))) world.transform(this.entity).turnToward(x, y);
  }

  /** Before each further tick of one step: moves the entity as its body will move. */
  predict(): void {
    if (!this.#steered || this.#movedDirectly) return;
    const [position, velocity] = [this.#world.columns(Transform), this.#world.columns(Velocity)];
    const dt = Math.fround(1 / this.#world.tickRate);
    const slot = slotOf(this.entity);
    for (const axis of ['x', 'y'] as const) {
      this.#wanted[axis] += velocity[axis][slot]!;
      position[axis][slot]! += velocity[axis][slot]! * dt;
    }
  }

  /** After a step's ticks: gives the body the sum of their velocities, times `share`, for a step of `seconds`. */
  write(share: number, seconds: number): void {
    const body = movingBodyOf(this.sprite);
    if (this.#wasAloft && !this.#has(SelfMoved)) {
      this.#land();
      return;
    }
    if (!this.#steered || this.#imposed.active) this.#impose(seconds);
    // A body that leaps is placed directly, and must not run on as well.
    if (body && this.#forces && this.#movedDirectly) body.setVelocity(0, 0);
    if (!body || !this.#steered || this.#movedDirectly) return;
    const { x, y } = this.#world.columns(Velocity);
    const slot = slotOf(this.entity);
    // Drag and gravity would keep it from ever arriving.
    this.#forces ??= { allowDrag: body.allowDrag, allowGravity: body.allowGravity };
    body.allowDrag = body.allowGravity = false;
    body.setVelocity((this.#wanted.x + x[slot]!) * share, (this.#wanted.y + y[slot]!) * share);
    if (this.#has(Legs)) {
      this.#sides ??= sidesOf(body);
      guideLegs(this.#world, this.entity, body, this.#sides, seconds);
    } else if (body.enable && !this.#has(Obstacle)) keepClear(this.#world.level, body, seconds);
    this.#wanted.x = this.#wanted.y = 0;
  }

  /** Before and after a frame's steps of Arcade Physics: swaps the game's velocity for any that is imposed, and back. */
  swapVelocity(stepping: boolean): void {
    const body = this.#imposed.active && movingBodyOf(this.sprite);
    if (body && stepping) this.#imposed.apply(body);
    else if (body) this.#imposed.lift(body);
  }

  /** At the end of a frame: puts a sprite that Foecraft moves at its entity, and measures the speed of any other. */
  finishFrame(seconds: number): void {
    const box = this.#box;
    const [dx, dy] = [box.x - this.#last.x, box.y - this.#last.y];
    this.#syncDoorBody();
    if (this.#movedDirectly) {
      this.#holdMatterBody();
      // If the game has moved it, that offset stays on the sprite until the next tick takes it in.
      if (!this.#isNudge(dx, dy)) return;
      const { x, y } = this.#world.transform(this.entity).getInterpolatedPosition();
      this.#put({ x: x + dx, y: y + dy });
      this.#last = { x, y };
      return;
    }
    const ran = seconds > 0 && lengthOf(dx, dy) < TELEPORT_SPEED * seconds;
    this.#measuredVelocity = ran ? { x: dx / seconds, y: dy / seconds } : { x: 0, y: 0 };
    this.#last = box;
  }

  /** Makes the sprite agree with the world, as after a load. */
  follow(): void {
    this.#put(this.#world.transform(this.entity).getPosition());
    if (this.#movedDirectly) this.#holdMatterBody();
    this.#syncDoorBody();
    this.#wanted.x = this.#wanted.y = 0;
    this.write(1, 1 / this.#world.tickRate);
  }

  setDriven(driven: boolean): void {
    if (driven && !this.#driven) replan(this.#world, this.entity);
    this.#driven = driven;
    if (!driven) this.releaseBody();
  }

  /** Stops the body, and gives it back its drag and gravity. */
  releaseBody(): void {
    const body = movingBodyOf(this.sprite);
    if (body) this.#imposed.set(body, undefined);
    if (body && this.#forces) Object.assign(body.setVelocity(0, 0), this.#forces);
    if (body) Object.assign(body.checkCollision, this.#sides);
    this.#sides = undefined;
    this.#forces = undefined;
    const matterBody = matterBodyOf(this.sprite);
    if (matterBody && this.#ignoredGravity !== undefined) matterBody.ignoreGravity = this.#ignoredGravity;
    this.#ignoredGravity = undefined;
  }

  /** Does what `enableBody` and `disableBody` do, for any game object. */
  setShown(shown: boolean): void {
    const body = bodyOf(this.sprite);
    this.sprite.setActive(shown).visible = shown;
    if (body) body.enable = shown;
    setMatterEnabled(this.sprite, shown);
    this.#wasSolid = true;
    if (!shown) movingBodyOf(this.sprite)?.stop();
  }

  /** A sprite that is placed directly lags a tick behind, so at the end of a leap it must catch up. */
  #land(): void {
    this.#wasAloft = false;
    if (!this.#movedDirectly) this.#put(this.#world.transform(this.entity).getPosition());
  }

  /** Passes pushes and statuses on to a sprite that the game moves. One without a body takes only pushes. */
  #impose(seconds: number): void {
    const body = movingBodyOf(this.sprite);
    const overridden = this.#driven && !this.#steered && this.#has(OwnVelocity) && this.#has(Velocity);
    if (!overridden) {
      if (body) this.#imposed.set(body, undefined);
      return;
    }
    const { x, y } = this.#movedDirectly ? { x: 0, y: 0 } : this.#world.get(this.entity, Velocity);
    const forced = this.#wasForced || forcedMoveOf(this.#world, this.entity) !== undefined;
    if (body) {
      // A stunned body must still fall.
      const falls = body.allowGravity && body.gravity.y + body.world.gravity.y !== 0;
      this.#imposed.set(body, falls && !forced ? { x } : { x, y });
    } else if (forced) {
      const box = this.#box;
      place(this.sprite, box.x + x * seconds, box.y + y * seconds, false);
    }
  }

  #has(type: Parameters<World['hasComponent']>[1]): boolean {
    return this.#world.hasComponent(this.entity, type);
  }

  /** Whether the game's move of the sprite is small, as from a tween or a collision, and not a teleport. */
  #isNudge(dx: number, dy: number): boolean {
    return lengthOf(dx, dy) < TELEPORT_SPEED / this.#world.tickRate;
  }

  /** Gravity, or the momentum of a collision, would keep it from ever arriving. */
  #holdMatterBody(): void {
    const body = matterBodyOf(this.sprite);
    if (!body) return;
    this.#ignoredGravity ??= body.ignoreGravity;
    body.ignoreGravity = true;
    stopMatterBody(this.sprite);
  }

  #put({ x, y }: Point): void {
    place(this.sprite, x, y, this.#has(Obstacle));
    this.#last = { x, y };
    if (!this.#has(Projectile)) return;
    const { headingX, headingY } = this.#world.get(this.entity, Transform);
    this.sprite.rotation = Math.atan2(headingY, headingX);
  }

  #syncDoorBody(): void {
    const body = bodyOf(this.sprite);
    if (!body || body.enable !== this.#wasSolid || !this.#has(Obstacle)) return;
    body.enable = this.#wasSolid = !this.#world.get(this.entity, Obstacle).open;
  }

  /** A sprite may gain or lose its body at any time. */
  #updateHostDriven(): void {
    const hosted = !this.#movedDirectly;
    if (hosted === this.#has(HostDriven)) return;
    if (hosted) this.#world.addComponent(this.entity, HostDriven());
    else this.#world.removeComponent(this.entity, HostDriven);
  }
}
