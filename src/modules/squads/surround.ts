import { slotOf } from '../../core/ecs/index.ts';
import { clamp, cosDegrees, lengthOf, sinDegrees } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import type { Agent } from '../../core/world/index.ts';
import { Melee } from '../combat/index.ts';
import { Walker } from '../walkers/index.ts';
import { Ground } from './ground.ts';
import type { Squads } from './squads.ts';

/** How many ways out from the target are tested, and the degrees between two. */
const WAYS = 24;
const STEP = 360 / WAYS;
/** It takes its place from within this many times the distance at which it strikes. */
const NEAR = 5;
/** A target faster than this, in world units a second, is chased and not surrounded. */
const STANDING = 10;
/** Seconds for which one that couldn't get to its place fights from where it is. */
const REST = 3;

/** An angle from 0 up to 360. */
const turn = (degrees: number): number => ((degrees % 360) + 360) % 360;

/** Spreads the members that fight one target hand to hand over the arc about it that walls leave open. */
export class Surround {
  readonly #squads: Squads;
  readonly #ground: Ground;
  readonly #open = new Uint8Array(WAYS);
  /** The open arc, in degrees. */
  #start = 0;
  #width = 0;

  constructor(squads: Squads) {
    this.#squads = squads;
    this.#ground = new Ground(squads.sim, Blocks.Movement);
  }

  follow(agent: Agent, squad: number, pace: number): 'running' | undefined {
    const squads = this.#squads;
    const { sim, members } = squads;
    const { slot, target, targetX, targetY } = agent;
    if (!agent.seesTarget || target === 0 || !agent.has(Melee) || !agent.has(Walker)) return undefined;
    const ring = agent.radius + sim.radiusOf(slotOf(target)) + Math.min(3, 0.5 * agent.get(Melee, 'reach'));
    if (agent.targetDistance > NEAR * ring || lengthOf(agent.targetVx, agent.targetVy) > STANDING) return undefined;
    const row = members.rowOf(slot);
    const { surroundTick, blockedTick } = members.fields;
    const blocked = agent.walkStatus === 'stuck' || agent.walkStatus === 'unreachable';
    if (blocked && squads.isDoing(slot, 'surroundTick')) blockedTick[row] = sim.tick;
    surroundTick[row] = sim.tick;
    if (Math.abs(sim.tick - blockedTick[row]!) < REST * sim.tickRate) return undefined;
    const off = this.#degreesToPlace(agent, squad, ring);
    if (off === undefined) return undefined;
    // It walks round outside the ring, and so clear of the target and of those who are in place.
    const far = Math.abs(off) > 2 * STEP;
    const angle = this.#ground.bearing(agent, slot) + clamp(off, -3 * STEP, 3 * STEP);
    const radius = far ? ring + 2 * agent.radius : ring - 1;
    const x = targetX + radius * cosDegrees(angle);
    const y = targetY + radius * sinDegrees(angle);
    if (Math.abs(off) < STEP && agent.reachesTarget) agent.stop();
    else agent.goTo(x, y, 0.5, pace);
    if (far) squads.remark(slot, 'flank', x, y);
    return 'running';
  }

  /** Where a member is along the open arc, or undefined if it is well outside it. */
  #along(agent: Agent, slot: number): number | undefined {
    const margin = Math.min(3 * STEP, (360 - this.#width) / 2);
    const along = turn(this.#ground.bearing(agent, slot) - this.#start + margin) - margin;
    return along <= this.#width + margin ? along : undefined;
  }

  /** How far round its place is. Members keep their order, so nobody crosses. Undefined if it is alone or there is no room. */
  #degreesToPlace(agent: Agent, squad: number, ring: number): number | undefined {
    const squads = this.#squads;
    const mates = squads.mates(squad);
    if (mates.length < 2 || !this.#findArc(agent, ring + agent.radius)) return undefined;
    const whole = this.#width === 360;
    const fights = (slot: number): boolean =>
      squads.isDoing(slot, 'surroundTick') && squads.memories.target(slot) === agent.target;
    // In the open the first stays where it is, and the others count from it.
    if (whole) this.#start = this.#ground.bearing(agent, mates.find(fights) ?? agent.slot);
    const own = this.#along(agent, agent.slot);
    if (own === undefined) return undefined;
    let count = 0;
    let rank = 0;
    for (const slot of mates) {
      const along = fights(slot) ? this.#along(agent, slot) : undefined;
      if (along === undefined) continue;
      count++;
      if (along < own || (along === own && slot < agent.slot)) rank++;
    }
    const apart = this.#width / (whole ? count : count - 1);
    if (count < 2 || ring * sinDegrees(Math.min(apart, 180) / 2) < 0.8 * agent.radius) return undefined;
    return rank * apart - own;
  }

  /** Finds the open arc nearest to the agent, and tells whether there is one. */
  #findArc(agent: Agent, reach: number): boolean {
    const { targetX: x, targetY: y } = agent;
    const open = this.#open;
    for (let way = 0; way < WAYS; way++)
      open[way] = +this.#ground.isClear(
        agent,
        x,
        y,
        x + reach * cosDegrees(way * STEP),
        y + reach * sinDegrees(way * STEP),
      );
    this.#width = 360;
    if (!open.includes(0)) return true;
    if (!open.includes(1)) return false;
    // Counted from two whole turns, so that going back stays positive.
    let first = 2 * WAYS + Math.round(turn(this.#ground.bearing(agent, agent.slot)) / STEP);
    for (let i = 1; !open[first % WAYS]; i++) first += i & 1 ? i : -i;
    let last = first;
    while (open[(first - 1) % WAYS]) first--;
    while (open[(last + 1) % WAYS]) last++;
    // The ends are drawn in, since a body is wider than a ray.
    this.#start = (first + 1) * STEP;
    this.#width = (last - first - 2) * STEP;
    return this.#width > 0;
  }
}
