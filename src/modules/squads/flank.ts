import { cosDegrees, lengthOf, sinDegrees } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import type { Agent } from '../../core/world/index.ts';
import { Weapon } from '../combat/index.ts';
import { Walker } from '../walkers/index.ts';
import { Ground } from './ground.ts';
import type { Squads } from './squads.ts';

/** Members whose bearings from their target are within this many degrees come at it from one side. */
const SAME_SIDE = 30;
/** The degrees by which it tries to get away from a mate's bearing, the best first. */
const SWINGS = [80, 50];
/** It has flanked once it is within this many degrees of the bearing that it wanted. */
const THERE = 12;
/** One that fights hand to hand turns in at this many times its own radius. Any member flanks only from farther out. */
const TURN_IN = 8;
/** A target that makes off faster than this, in world units a second, is chased straight. */
const FLEEING = 10;
/** Seconds that going round may take, and from one start to the next. */
const LONGEST = 4;
const REST = 6;
/** Ticks between one member's looks for a way round. */
const LOOK_EVERY = 6;

/** The size of the smaller angle between two bearings. */
const apart = (a: number, b: number): number => Math.abs(((((a - b) % 360) + 540) % 360) - 180);

/** How far from its target one that shoots wants to stay. */
function rangeOf(agent: Agent): number {
  if (!agent.has(Weapon)) return agent.targetDistance;
  return 0.5 * (agent.get(Weapon, 'bandMin') + agent.get(Weapon, 'bandMax'));
}

/** Sends a member round to its target's side while a nearer mate comes from the front. Archers make a crossfire so. */
export class Flank {
  readonly #squads: Squads;
  readonly #ground: Ground;

  constructor(squads: Squads) {
    this.#squads = squads;
    this.#ground = new Ground(squads.sim, Blocks.Movement | Blocks.Sight);
  }

  /** A member's part for one tick. One that `shoots` keeps its distance. */
  follow(agent: Agent, squad: number, pace: number, shoots: boolean): 'running' | undefined {
    const squads = this.#squads;
    const { tick, tickRate } = squads.sim;
    const { slot, targetX, targetY } = agent;
    const { fightTick, flankTick, flankBearing, flankRadius } = squads.members.fields;
    const row = squads.members.rowOf(slot);
    const since = Math.abs(tick - flankTick[row]!);
    const blocked = agent.walkStatus === 'stuck' || agent.walkStatus === 'unreachable';
    const there = apart(this.#ground.bearing(agent, slot), flankBearing[row]!) < THERE;
    const able = this.#isAble(agent);
    if (!able || blocked || there || since > LONGEST * tickRate || !squads.isDoing(slot, 'fightTick'))
      flankRadius[row] = 0;
    fightTick[row] = tick;
    if (able && since > REST * tickRate && (tick + slot) % LOOK_EVERY === 0) this.#setOut(agent, squad, shoots);
    if (flankRadius[row] === 0) return undefined;
    const x = targetX + flankRadius[row]! * cosDegrees(flankBearing[row]!);
    const y = targetY + flankRadius[row]! * sinDegrees(flankBearing[row]!);
    agent.goTo(x, y, 0, pace);
    if (flankTick[row] === tick) squads.bark(slot, 'flank', x, y);
    return 'running';
  }

  #isAble(agent: Agent): boolean {
    if (!agent.seesTarget || !agent.has(Walker) || agent.targetDistance < 0.5 * TURN_IN * agent.radius) return false;
    const away = (agent.targetX - agent.x) * agent.targetVx + (agent.targetY - agent.y) * agent.targetVy;
    return away <= FLEEING * agent.targetDistance;
  }

  /** Picks a bearing that is open and that no mate has, if a nearer mate comes from its own side. */
  #setOut(agent: Agent, squad: number, shoots: boolean): void {
    const { sim, members } = this.#squads;
    const { flankTick, flankBearing, flankRadius } = members.fields;
    const turnIn = TURN_IN * agent.radius;
    const leader = agent.targetDistance > turnIn ? this.#leaderOf(agent, squad) : -1;
    if (leader < 0) return;
    const row = members.rowOf(agent.slot);
    const front = this.#ground.bearing(agent, leader);
    const side = sinDegrees(this.#ground.bearing(agent, agent.slot) - front) < 0 ? -1 : 1;
    const radius = shoots ? rangeOf(agent) : turnIn;
    for (let i = 0; i < 2 * SWINGS.length; i++) {
      const bearing = front + (i & 1 ? -side : side) * SWINGS[i >> 1]!;
      if (this.#isTaken(agent, squad, bearing) || !this.#isOpen(agent, bearing, radius + agent.radius)) continue;
      flankTick[row] = sim.tick;
      flankBearing[row] = bearing;
      flankRadius[row] = radius;
      return;
    }
  }

  /** A mate on the agent's side of the target that is nearer and not flanking, or -1. */
  #leaderOf(agent: Agent, squad: number): number {
    const squads = this.#squads;
    const { x, y } = squads.sim.transforms.fields;
    const own = this.#ground.bearing(agent, agent.slot);
    const distance = lengthOf(x[agent.slot]! - agent.targetX, y[agent.slot]! - agent.targetY);
    for (const mate of squads.mates(squad)) {
      if (mate === agent.slot || !squads.fights(mate, agent.target) || this.#flanks(mate)) continue;
      const far = lengthOf(x[mate]! - agent.targetX, y[mate]! - agent.targetY);
      if (far <= distance && apart(this.#ground.bearing(agent, mate), own) < SAME_SIDE) return mate;
    }
    return -1;
  }

  /** Whether a mate comes from about a bearing, or is making for it. */
  #isTaken(agent: Agent, squad: number, bearing: number): boolean {
    const squads = this.#squads;
    const { members } = squads;
    for (const mate of squads.mates(squad)) {
      if (mate === agent.slot || !squads.fights(mate, agent.target)) continue;
      const its = this.#flanks(mate)
        ? members.fields.flankBearing[members.rowOf(mate)]!
        : this.#ground.bearing(agent, mate);
      if (apart(its, bearing) < SAME_SIDE) return true;
    }
    return false;
  }

  #flanks(slot: number): boolean {
    const { members } = this.#squads;
    return members.fields.flankRadius[members.rowOf(slot)]! > 0;
  }

  /** Whether a place at a bearing from the target is in a clear line with both the target and the agent. */
  #isOpen(agent: Agent, bearing: number, radius: number): boolean {
    const x = agent.targetX + radius * cosDegrees(bearing);
    const y = agent.targetY + radius * sinDegrees(bearing);
    const ground = this.#ground;
    return ground.isClear(agent, agent.targetX, agent.targetY, x, y) && ground.isClear(agent, agent.x, agent.y, x, y);
  }
}
