import type { Blow, Simulation, SpatialIndex, StatusEffect } from '../../core/bodies/index.ts';
import { PHYSICAL } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import { IntList, slotOf } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { Vector } from '../../core/math/index.ts';
import { Blocks, Sweep } from '../../core/space/index.ts';
import type { HitEffects } from './resolve.ts';
import { Zone } from './zone.ts';

/** A Blow to fill in and reuse. */
class MutableBlow implements Blow {
  type = PHYSICAL;
  readonly direction = new Vector();
  knockback = 0;
  status: StatusEffect | undefined = undefined;
}

/** Finds those in a zone, and sends hits through the damage pipeline. */
export class Hits {
  readonly zone = new Zone();
  /** What `gather` found, in slot order. */
  readonly found = new IntList();
  readonly #sim: Simulation;
  readonly #targets: SpatialIndex;
  readonly #line: Sweep;
  readonly #blow = new MutableBlow();
  /** The way that the next hit travels. */
  readonly direction: Point = this.#blow.direction;

  constructor(sim: Simulation, targets: SpatialIndex) {
    this.#sim = sim;
    this.#targets = targets;
    this.#line = new Sweep(sim.level);
    this.#line.mask = Blocks.Shots;
  }

  /** Lists the bodies and breakable obstacles of some teams, a bit each, that the zone touches with no wall between. */
  gather(teams: number, attacker: Entity): void {
    const { zone, found } = this;
    const targets = this.#targets;
    const { level, healths } = this.#sim;
    const reach = zone.round ? zone.length : 0.5 * zone.width;
    const alongX = zone.round ? 0 : zone.headingX * zone.length;
    const alongY = zone.round ? 0 : zone.headingY * zone.length;
    targets.left = zone.x + Math.min(0, alongX) - reach;
    targets.right = zone.x + Math.max(0, alongX) + reach;
    targets.top = zone.y + Math.min(0, alongY) - reach;
    targets.bottom = zone.y + Math.max(0, alongY) + reach;
    targets.gather();
    level.sync();
    found.length = 0;
    this.#line.ignore = attacker;
    for (let i = 0; i < targets.found.length; i++) this.#offer(targets.found.items[i]!, teams);
    const { obstacles } = level;
    const count = obstacles.gather(targets.left, targets.top, targets.right, targets.bottom, Blocks.Everything);
    const first = found.length;
    // Testing a line reuses `obstacles.found`, so they are copied first.
    for (let i = 0; i < count; i++) found.push(slotOf(obstacles.entities[obstacles.found[i]!]!));
    found.length = first;
    for (let i = first; i < first + count; i++) if (healths.has(found.items[i]!)) this.#offer(found.items[i]!, teams);
  }

  /** Sets `direction` to point from the zone's origin to a body, or along the zone for a body that stands on it. */
  pointAt(slot: number): void {
    const { zone, direction } = this;
    const { x, y } = this.#sim.transforms.fields;
    const along = !zone.round || (x[slot] === zone.x && y[slot] === zone.y);
    direction.x = along ? zone.headingX : x[slot]! - zone.x;
    direction.y = along ? zone.headingY : y[slot]! - zone.y;
  }

  /** Hits a body along `direction`. */
  land(slot: number, damage: number, attacker: Entity, { type, knockback, status }: HitEffects): void {
    const blow = this.#blow;
    blow.type = type;
    blow.knockback = knockback;
    blow.status = status;
    this.#sim.hurt(slot, damage, attacker, blow);
  }

  #offer(slot: number, teams: number): void {
    const sim = this.#sim;
    const { zone, found } = this;
    const line = this.#line;
    const entity = sim.ecs.handleAt(slot);
    if (!((teams >> sim.teamOf(slot)) & 1) || entity === line.ignore || sim.isSpent(slot)) return;
    zone.bodyX = sim.transforms.fields.x[slot]!;
    zone.bodyY = sim.transforms.fields.y[slot]!;
    zone.halfWidth = 0.5 * sim.colliders.fields.width[slot]!;
    zone.halfHeight = 0.5 * sim.colliders.fields.height[slot]!;
    if (!zone.covers()) return;
    line.x = zone.x;
    line.y = zone.y;
    line.dx = zone.bodyX - zone.x;
    line.dy = zone.bodyY - zone.y;
    if (line.run() && line.hitEntity !== entity) return;
    found.push(slot);
    const { items } = found;
    for (let at = found.length - 1; at > 0 && items[at - 1]! > slot; at--) {
      items[at] = items[at - 1]!;
      items[at - 1] = slot;
    }
  }
}
