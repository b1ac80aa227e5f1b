import { type Direction, directionOf, FARTHEST, type Simulation, Transform } from '../bodies/index.ts';
import { type Entity, slotOf } from '../ecs/index.ts';
import {
  atan2Degrees,
  type Bounds,
  checkChoice,
  checkNumber,
  cosDegrees,
  lengthOf,
  type Point,
  sinDegrees,
} from '../math/index.ts';
import type { Lookup } from './lookup.ts';

const CLOCKWISE: readonly Direction[] = ['right', 'down', 'left', 'up'];

/** Reads and writes one entity's Transform. It stays good for as long as the entity has one. */
export class TransformView {
  readonly #sim: Simulation;
  readonly #lookup: Lookup;
  readonly #entity: Entity;

  /** @internal */
  constructor(sim: Simulation, lookup: Lookup, entity: Entity) {
    this.#lookup = lookup;
    this.#sim = sim;
    this.#entity = entity;
    this.#slot();
  }

  /** The centre of its box, in world units. */
  getPosition(): Point {
    const slot = this.#slot();
    const { x, y } = this.#sim.transforms.fields;
    return { x: x[slot]! + 0, y: y[slot]! + 0 };
  }

  /** Puts it there at once, whatever lies between. */
  setPosition(x: number, y: number): void {
    const slot = this.#slot();
    checkNumber("A position's x", x, -FARTHEST, FARTHEST);
    this.#sim.transforms.fields.y[slot] = checkNumber("A position's y", y, -FARTHEST, FARTHEST) + 0;
    this.#sim.transforms.fields.x[slot] = x + 0;
    this.#sim.transforms.table.touch();
    this.#sim.interpolation.forget(slot);
  }

  /** Where to draw it after `world.update`: between its last two positions, by `world.alpha`. */
  getInterpolatedPosition(): Point {
    const slot = this.#slot();
    const { interpolation } = this.#sim;
    return { x: interpolation.xOf(slot), y: interpolation.yOf(slot) };
  }

  /** Its box in the world. Without a collider that is a point. */
  getBounds(): Bounds {
    const { x, y } = this.getPosition();
    const { width, height } = this.#sim.colliders.table.read(slotOf(this.#entity));
    return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
  }

  /** The way it faces, as a unit vector. */
  getHeading(): Point {
    const slot = this.#slot();
    const { headingX, headingY } = this.#sim.transforms.fields;
    return { x: headingX[slot]! + 0, y: headingY[slot]! + 0 };
  }

  /** Faces along a vector of any length at once. A zero vector changes nothing. */
  setHeading(x: number, y: number): void {
    const slot = this.#slot();
    const length = lengthOf(checkNumber("A heading's x", x), checkNumber("A heading's y", y));
    if (length === 0) return;
    const { transforms, turnings } = this.#sim;
    transforms.fields.headingX[slot] = x / length + 0;
    transforms.fields.headingY[slot] = y / length + 0;
    turnings.fields.towardX[slot] = turnings.fields.towardY[slot] = 0;
  }

  /** Starts to turn the short way to face along a vector, at the rate of its Turning. Without one it turns at once. */
  turnToward(x: number, y: number): void {
    this.#sim.face(this.#slot(), checkNumber("A heading's x", x), checkNumber("A heading's y", y));
  }

  /** The heading in degrees clockwise from +x, above -180 and up to 180, to four decimals. */
  getAngle(): number {
    const { x, y } = this.getHeading();
    const angle = Math.round(atan2Degrees(y, x) * 1e4) / 1e4 + 0;
    return angle === -180 ? 180 : angle;
  }

  setAngle(degrees: number): void {
    this.setHeading(cosDegrees(checkNumber('An angle', degrees)), sinDegrees(degrees));
  }

  /** The nearest of four directions to the heading. The horizontal one wins an exact diagonal. */
  getDirection(): Direction {
    const { x, y } = this.getHeading();
    return directionOf(x, y);
  }

  setDirection(direction: Direction): void {
    this.setAngle(90 * CLOCKWISE.indexOf(checkChoice('A direction', direction, CLOCKWISE)));
  }

  #slot(): number {
    return this.#lookup.slotWith(this.#entity, Transform);
  }
}
