import {
  type Agent,
  type Amount,
  type Behaviour,
  defineAction,
  definePositionQuery,
  enemyModule,
  lengthOf,
  Melee,
  type PositionQuery,
  type StateOf,
  validate,
  Walker,
  Weapon,
} from '../exports/index.ts';
import { inBand } from './conditions.ts';
import { halt, type PaceOptions, paceOf, withoutTarget } from './patrolling.ts';

export interface AttackBehaviourOptions {
  /** Seconds for which one with a Weapon holds fire outside its band, to give it time to get there. Default 1.5. */
  patience?: Amount;
}

/** Seconds between one choice of a place to shoot from and the next. */
const RETHINK = 0.4;

/** How near it comes to touching its target, in world units. */
const GAP = 3;

/** Ticks between one look for a free place beside the target and the next. */
const RETRY = 12;

/** Seconds for which one that is busy with an attack goes by its last look, if it has had no new one. */
const FRESH_LOOK = 0.06;

type Mutable<T> = { -readonly [Name in keyof T]: T[Name] };

const RANGING = { nextChoice: 'i32', cramped: 'bool', closing: 'bool' } as const;

/** Whether it is winding up or recovering, between two staggered looks at its target. Its last orders then still hold. */
function isBetweenLooks(agent: Agent): boolean {
  const age = agent.targetAgeInTicks;
  if (age === 0 || age >= FRESH_LOOK * agent.world.tickRate || !agent.seesTarget) return false;
  const phase = agent.attackPhase;
  return phase === 'cooling' || phase === 'winding-up';
}

/** Whether its cooldown is long enough that it surely orders its next attack at some look during that. */
function outlastsLooks(agent: Agent): boolean {
  if (agent.has(Melee) && agent.get(Melee, 'cooldown') < 2 * FRESH_LOOK) return false;
  return !agent.has(Weapon) || agent.get(Weapon, 'cooldown') >= 2 * FRESH_LOOK;
}

/** Whether its target stands still, in sight but out of reach. */
function waitsOutOfReach(agent: Agent): boolean {
  return agent.seesTarget && agent.targetVx === 0 && agent.targetVy === 0 && !agent.reachesTarget;
}

/** Runs after its target for as long as it remembers one, keeping it in view. Then it fails. */
export function chase(options: PaceOptions = {}): Behaviour {
  const pace = paceOf('chase', options);
  // Its distances depend on the two bodies, and are filled in before each use.
  const band: [number, number] = [0, 0];
  const beside: Mutable<PositionQuery> = definePositionQuery({ spots: 'ring', rings: 1 });
  beside.band = band;

  /** Steps round allies that have kept it out of reach, and tells whether it is doing so. */
  function goesRound(agent: Agent): boolean {
    if (!agent.has(Walker)) return false;
    const stopWithin = agent.get(Walker, 'stopWithin');
    const due = (agent.world.tick + agent.slot) % RETRY === 0 && agent.walkStatus === 'arrived';
    if (!(stopWithin === 0 ? agent.walkStatus === 'moving' : due) || !waitsOutOfReach(agent)) return false;
    if (stopWithin === 0) return true;
    band[0] = band[1] = stopWithin;
    beside.room = 2 * agent.radius;
    // Not the far side, which in a corridor lies beyond the ally.
    beside.maxPath = agent.targetDistance + 0.5 * stopWithin;
    const spot = agent.findPosition(beside, agent.targetX, agent.targetY);
    if (typeof spot === 'string') return false;
    agent.goTo(spot.x, spot.y, 0, pace(agent));
    return true;
  }

  return defineAction('chase', {
    requires: [enemyModule],
    whyFailed: withoutTarget,
    enter: halt,
    tick(agent) {
      if (!agent.remembersTarget) return 'failure';
      const speed = pace(agent);
      if (!agent.followSquad('surround', speed)) {
        if (isBetweenLooks(agent) && agent.walkStatus !== 'idle') return 'running';
        const strikes = agent.has(Melee);
        if (!(strikes && goesRound(agent)))
          agent.goToTarget(strikes ? Math.min(GAP, Math.max(1, 0.5 * agent.get(Melee, 'reach'))) : GAP, speed);
      }
      agent.faceTarget();
      return 'running';
    },
    exit: halt,
  });
}

/** Strikes or shoots at its target whenever it sees it and can, without moving. It fails once it remembers none. */
export function attack(options: AttackBehaviourOptions = {}): Behaviour {
  validate.keys('The options of attack()', options, ['patience']);
  const patience = validate.amount('The patience of attack()', options.patience ?? 1.5);
  return defineAction('attack', {
    requires: [enemyModule],
    whyFailed: withoutTarget,
    // Ticks since it was last in its band.
    state: { astray: 'i32' },
    tick(agent, state) {
      if (isBetweenLooks(agent) && outlastsLooks(agent)) {
        if (state.astray > 0) state.astray++;
        return 'running';
      }
      if (!agent.remembersTarget) return 'failure';
      const phase = agent.attackPhase;
      let placed = phase === 'winding-up' || phase === 'firing';
      if (agent.has(Weapon)) {
        state.astray = inBand.test(agent) ? 0 : state.astray + 1;
        placed ||= state.astray === 0 || state.astray > patience(agent) * agent.world.tickRate;
      }
      if (agent.seesTarget && (placed || agent.reachesTarget)) agent.attack();
      return 'running';
    },
    exit: (agent) => agent.cancelAttack(),
  });
}

/** Judged against the point aimed at, or a walking target would spoil every spot as soon as it was reached. */
function placeToShoot(agent: Agent, query: PositionQuery): ReturnType<Agent['findPosition']> {
  const { x, y } = agent.aim();
  return agent.findPosition(query, x, y);
}

function tooNear(agent: Agent): boolean {
  const { x, y } = agent.aim();
  return lengthOf(x - agent.x, y - agent.y) < agent.get(Weapon, 'bandMin');
}

/** Moves to a clear shot from inside its Weapon's band, and stays while it has one. It fails with no target or no Weapon. */
export function keepRange(options: PaceOptions = {}): Behaviour {
  const pace = paceOf('keepRange', options);
  const spots = { spots: 'reachable', clearShot: true, room: 14 } as const;
  const inRange = definePositionQuery({ ...spots, band: 'weapon', prefer: { path: 1, band: 0.4 } });
  // The middle of so wide a band is out of reach, so the farthest spot wins.
  const farthest = definePositionQuery({ ...spots, radius: 48, band: [0, 1e5], prefer: { band: 1e3, path: 0.1 } });
  // Nearer than it likes, but off the line that an ally blocks: in a corridor there is no getting past.
  const aside = definePositionQuery({ ...spots, radius: 80, flank: 15 });

  function choosePlace(agent: Agent, state: StateOf<typeof RANGING>): void {
    const spot = placeToShoot(agent, state.cramped ? (tooNear(agent) ? farthest : aside) : inRange);
    if (spot === 'pending') return;
    if (spot === 'none') makeDo(agent, state);
    else {
      agent.goTo(spot.x, spot.y, 0, pace(agent));
      state.cramped = state.closing = false;
    }
    if (!state.cramped) state.nextChoice = Math.round(RETHINK * agent.world.tickRate);
  }

  /** With no spot to go to, it asks less of the next query, and failing that waits or closes in. */
  function makeDo(agent: Agent, state: StateOf<typeof RANGING>): void {
    const near = tooNear(agent);
    const queued = (near || inBand.test(agent)) && agent.allyBlocksShot;
    state.cramped = (near || queued) && !state.cramped;
    if (state.cramped) return;
    // Closing in may get it round a wall, but would only press it against an ally.
    if (queued) agent.stop();
    else agent.goToTarget(GAP, pace(agent));
    state.closing = true;
  }

  return defineAction('keepRange', {
    requires: [enemyModule],
    state: RANGING,
    whyFailed: (agent) => (agent.has(Weapon) ? withoutTarget(agent) : 'it has no Weapon'),
    tick(agent, state) {
      if (!agent.remembersTarget || !agent.has(Weapon)) return 'failure';
      if (agent.walkStatus === 'stuck') agent.stop();
      if (agent.followSquad('flank', pace(agent))) state.closing = true;
      else if (state.nextChoice > 0) state.nextChoice--;
      else if (isBetweenLooks(agent)) return 'running';
      else if (inBand.test(agent) && agent.hasClearShot) {
        if (state.closing) agent.stop();
        state.cramped = state.closing = false;
      } else choosePlace(agent, state);
      agent.faceTarget();
      return 'running';
    },
    exit: halt,
  });
}

/** Tells allies within a radius, in world units, what it knows of its target, and succeeds. */
export function shout(radius: Amount = 160): Behaviour {
  const reach = validate.amount('The radius of shout()', radius);
  return defineAction('shout', {
    requires: [enemyModule],
    tick(agent) {
      agent.shout(reach(agent));
      return 'success';
    },
  });
}
