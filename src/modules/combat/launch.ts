import type { Simulation } from '../../core/bodies/index.ts';
import type { Entity, Events, EventType } from '../../core/ecs/index.ts';
import { EVENT } from '../../core/ecs/index.ts';
import type { Kind } from '../../core/world/index.ts';

/** The angle from the aim of one of `count` projectiles: all round for an `arc` of 360, or else in a fan. */
export function fanAngle(index: number, count: number, arc: number): number {
  return arc === 360 ? (arc / count) * index : (arc / Math.max(1, count - 1)) * (index - (count - 1) / 2);
}

/** A projectile that is about to leave. Its numbers travel in fields, where they are not boxed. */
export class Launch {
  /** Default: the world's `arrow`. */
  kind: Kind | undefined = undefined;
  /** The name of the attack, or '' for a Weapon. */
  name = '';
  shooter: Entity = 0;
  target: Entity = 0;
  team = 0;
  friendlyFire = false;
  x = 0;
  y = 0;
  /** In degrees. */
  angle = 0;
  speed = 0;
  radius = 0;
  damage = 0;
  range = 0;
  linger = 0;

  /** Takes the shooter, its side and its place. */
  from(sim: Simulation, slot: number): void {
    this.shooter = sim.ecs.handleAt(slot);
    this.team = sim.teamOf(slot);
    this.x = sim.transforms.fields.x[slot]!;
    this.y = sim.transforms.fields.y[slot]!;
  }

  /** Raises an event at the muzzle, and returns where its numbers start. */
  announce(events: Events, type: EventType, detail: string): number {
    const event = events.add(type, detail);
    events.numbers[event + EVENT.source] = this.shooter;
    events.numbers[event + EVENT.x] = this.x;
    events.numbers[event + EVENT.y] = this.y;
    return event;
  }

  announceShot(events: Events): number {
    const event = this.announce(events, 'fired', this.name);
    events.numbers[event + EVENT.target] = this.target;
    events.numbers[event + EVENT.value] = this.angle - 360 * Math.ceil(this.angle / 360 - 0.5);
    return event;
  }
}
