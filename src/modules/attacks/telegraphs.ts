import type { Simulation } from '../../core/bodies/index.ts';
import { atan2Degrees, cosDegrees, lengthOf, sinDegrees } from '../../core/math/index.ts';
import type { Telegraph, TelegraphArea } from '../../core/world/index.ts';
import { fanAngle, Projectile } from '../combat/index.ts';
import type { Attackers } from './attackers.ts';
import { intervalOf } from './attackers.ts';
import { ACTIVE, WINDING_UP } from './components.ts';
import type { Missiles } from './missiles.ts';
import { flightTime } from './missiles.ts';
import { Zone } from './zone.ts';

/** A volley of more projectiles than this shows only the start of each one's path, this long. */
const MOST_LANES = 5;
const STUB = 32;

/** Lists the ground that attacks are about to harm. */
export class Telegraphs {
  readonly #sim: Simulation;
  readonly #attackers: Attackers;
  readonly #missiles: Missiles;
  readonly #zone = new Zone();
  #list: Telegraph[] = [];

  constructor(sim: Simulation, attackers: Attackers, missiles: Missiles) {
    this.#missiles = missiles;
    this.#sim = sim;
    this.#attackers = attackers;
  }

  list(): Telegraph[] {
    const { states } = this.#attackers;
    const missiles = this.#missiles;
    this.#list = [];
    for (let slot = 0; slot < states.table.count; slot++) this.#addAttack(slot);
    for (let slot = 0; slot < missiles.store.table.count; slot++) if (missiles.store.has(slot)) this.#addLanding(slot);
    return this.#list;
  }

  #addAttack(slot: number): void {
    const sim = this.#sim;
    const attackers = this.#attackers;
    const { phase, ticks, length, aimX, aimY } = attackers.states.fields;
    const active = phase[slot] === ACTIVE;
    const attack = active || phase[slot] === WINDING_UP ? attackers.currentAttack(slot) : undefined;
    if (!attack || attack.harmless) return;
    // Between volleys, the wait for the next one is shown as its wind-up.
    const firing = active && attack.shape === 'projectiles';
    const wait = firing ? intervalOf(attack, sim.tickRate) : length[slot]!;
    const volley = firing ? Math.floor(ticks[slot]! / wait) + 1 : 0;
    const waited = firing ? ticks[slot]! % wait : active ? wait : ticks[slot]!;
    if (volley >= attack.volleys) return;
    const timing = {
      entity: sim.ecs.handleAt(slot),
      team: sim.teamOf(slot),
      attack: attack.name,
      active: active && !firing,
      locked: active ? attack.turnRate === 0 : attackers.isLocked(slot, attack),
      progress: waited / wait,
      secondsLeft: (wait - waited) / sim.tickRate,
    };
    const zone = this.#zone;
    attackers.aim.cover(zone, slot, attack);
    if (attack.shape !== 'projectiles') {
      this.#add(timing);
      return;
    }
    const { count, arc, projectile } = attack;
    const { x, y } = zone;
    const aim = atan2Degrees(zone.headingY, zone.headingX) + attack.spin * volley;
    const distance = lengthOf(aimX[slot]! - x, aimY[slot]! - y);
    for (let i = 0; i < count; i++) {
      zone.headingX = cosDegrees(aim + fanAngle(i, count, arc));
      zone.headingY = sinDegrees(aim + fanAngle(i, count, arc));
      if (projectile.lob + projectile.gravity > 0) {
        zone.x = x + zone.headingX * distance;
        zone.y = y + zone.headingY * distance;
        zone.setCircle(projectile.blast || 2 * projectile.radius);
        // It fills while the projectile is in the air.
        const secondsLeft = timing.secondsLeft + flightTime(projectile, distance, sim.tickRate);
        this.#add({ ...timing, progress: 0, secondsLeft });
      } else {
        zone.width = 2 * projectile.radius;
        zone.length = Math.min(count > MOST_LANES ? STUB : attack.range, projectile.range);
        attackers.aim.cutAtWall(zone, slot);
        this.#add(timing);
      }
    }
  }

  #addLanding(slot: number): void {
    const { transforms, velocities, tickRate, ecs } = this.#sim;
    const { library } = this.#attackers;
    const missiles = this.#missiles;
    const type = library.typeOf(missiles.store.fields.type[slot]!);
    const left = type && type.lob > 0 ? missiles.ticksLeft(slot, type) : 0;
    const projectiles = ecs.store(Projectile);
    if (!type || left <= 0 || !projectiles.has(slot)) return;
    const { shooter, team, lodged } = projectiles.table.read(projectiles.rowOf(slot));
    if (lodged) return;
    const secondsLeft = left / tickRate;
    const zone = this.#zone;
    zone.x = transforms.fields.x[slot]! + velocities.fields.x[slot]! * secondsLeft;
    zone.y = transforms.fields.y[slot]! + (velocities.fields.y[slot]! + 0.5 * type.gravity * secondsLeft) * secondsLeft;
    zone.headingX = 1;
    zone.headingY = 0;
    zone.setCircle(type.blast || 2 * type.radius);
    const progress = 1 - left / (left + missiles.store.fields.age[slot]!);
    this.#add({ entity: shooter, team, attack: type.name, active: false, locked: true, progress, secondsLeft });
  }

  #add(timing: Omit<Telegraph, keyof TelegraphArea>): void {
    const zone = this.#zone;
    const { x, y, round, length } = zone;
    this.#list.push({
      ...timing,
      shape: round ? (zone.arc < 360 ? 'arc' : 'circle') : 'box',
      x,
      y,
      heading: { x: zone.headingX, y: zone.headingY },
      length,
      width: round ? 2 * length : zone.width,
      arc: round ? zone.arc : 0,
      points: zone.outline(),
    });
  }
}
