import {
  type Agent,
  type Amount,
  atan2Degrees,
  type Behaviour,
  cosDegrees,
  defineAction,
  definePositionQuery,
  enemyModule,
  type StateOf,
  sinDegrees,
  validate,
} from '../exports/index.ts';
import { halt, type PaceOptions, paceOf, withoutTarget } from './patrolling.ts';

export interface SearchOptions extends PaceOptions {
  /** How many places it tries after looking round where it stands. Default 3. */
  spots?: Amount;
  /** How far those are from where the target was last sensed, in world units. Default 64. */
  radius?: Amount;
  /** Seconds that it looks round at each. Default 1. */
  look?: Amount;
}

/** Degrees that it looks to either side. */
const SWEEP = 80;
/** How many guesses may lead nowhere before it looks round where it is. */
const GUESSES = 6;
const [LOOKING, GUESSING, CHOOSING, WALKING] = [0, 1, 2, 3];
const SEARCH = { phase: 'i32', ticks: 'i32', tried: 'i32', facing: 'i32', age: 'i32', x: 'i32', y: 'i32' } as const;
type Search = StateOf<typeof SEARCH>;

/** How far short of a lead it stops, in world units, so that several who heard one noise don't fight over the very spot. */
const GAP = 4;

/** Seconds for which news is fresh enough to turn round for, even with no step to take. */
const FRESH = 0.75;

/** Whether it sees its target, or looks within about 25 degrees of where that was. */
function facesTarget(agent: Agent): boolean {
  const ahead = (agent.targetX - agent.x) * agent.headingX + (agent.targetY - agent.y) * agent.headingY;
  return agent.seesTarget || ahead >= 0.9 * agent.targetDistance;
}

function faceAngle(agent: Agent, degrees: number): void {
  agent.face(cosDegrees(degrees), sinDegrees(degrees));
}

function glanceAside(agent: Agent, state: Search): void {
  if (state.ticks === 0) state.facing = Math.round(atan2Degrees(agent.headingY, agent.headingX)) | 0;
  faceAngle(agent, state.facing + (state.ticks === 0 ? -SWEEP : SWEEP));
}

/** The way to try next, in whole degrees: at first about the way its target was going. */
function guess(agent: Agent, { tried, ticks }: Search): number {
  const { targetVx, targetVy } = agent;
  const onward = tried === 0 && ticks < 3 && (targetVx !== 0 || targetVy !== 0);
  return (onward ? atan2Degrees(targetVy, targetVx) + 60 * (((ticks + 1) % 3) - 1) : 360 * agent.random()) | 0;
}

/** Stands and stares at its target, and succeeds once it has not seen it for some seconds. */
export function watch(seconds: Amount = 1): Behaviour {
  const patience = validate.amount('The seconds of watch()', seconds);
  return defineAction('watch', {
    requires: [enemyModule],
    whyFailed: withoutTarget,
    state: { unseen: 'i32' },
    enter: halt,
    tick(agent, state) {
      if (!agent.remembersTarget) return 'failure';
      agent.faceTarget();
      state.unseen = agent.seesTarget ? 0 : state.unseen + 1;
      return state.unseen < patience(agent) * agent.world.tickRate ? 'running' : 'success';
    },
  });
}

/** Walks to where its target was last sensed, or as near as it can get. It fails if it remembers none. */
export function goToLastKnown(options: PaceOptions = {}): Behaviour {
  const pace = paceOf('goToLastKnown', options);
  return defineAction('goToLastKnown', {
    requires: [enemyModule],
    whyFailed: withoutTarget,
    tick(agent) {
      if (!agent.remembersTarget) return 'failure';
      if (agent.followSquad('approach')) return 'success';
      agent.goToTarget(GAP, pace(agent));
      if (agent.walkStatus === 'moving') return 'running';
      if (agent.targetAge > FRESH || facesTarget(agent)) return 'success';
      agent.faceTarget();
      return 'running';
    },
    exit: halt,
  });
}

/** Looks round, then tries places nearby, first the way its target was going. Fresh news of the target starts it over from there. */
export function search(options: SearchOptions = {}): Behaviour {
  const pace = paceOf('search', options, 'spots', 'radius', 'look');
  if (typeof options.spots === 'number') validate.integer('The spots of search()', options.spots, 0, 1000);
  if (typeof options.radius === 'number') validate.number('The radius of search()', options.radius, 1, 1e6);
  const spots = validate.amount('The spots of search()', options.spots ?? 3);
  const radius = validate.amount('The radius of search()', options.radius ?? 64);
  const look = validate.amount('The look of search()', options.look ?? 1);
  // Its distances depend on the agent's radius, and are filled in before each use.
  const near = { ...definePositionQuery({ spots: 'grid', prefer: { room: 1 } }) };

  /** Looks to one side and then the other, and tells whether it has finished. */
  function lookRound(agent: Agent, state: Search): boolean {
    const ticks = look(agent) * agent.world.tickRate;
    if (state.ticks === 0 || state.ticks === Math.ceil(0.4 * ticks)) glanceAside(agent, state);
    return ++state.ticks >= ticks;
  }

  function pickPlace(agent: Agent, state: Search, angle: number): void {
    state.x = (agent.targetX + radius(agent) * cosDegrees(angle)) | 0;
    state.y = (agent.targetY + radius(agent) * sinDegrees(angle)) | 0;
    state.phase = CHOOSING;
  }

  function chooseSpot(agent: Agent, state: Search): void {
    const reach = Math.max(1, radius(agent));
    near.radius = 0.4 * reach;
    near.spacing = reach / 4;
    near.maxPath = 2.5 * reach;
    const spot = agent.findPosition(near, state.x, state.y);
    if (spot === 'pending') return;
    state.phase = GUESSING;
    if (spot === 'none' && ++state.ticks < GUESSES) return;
    if (spot !== 'none') agent.goTo(spot.x, spot.y, agent.radius, pace(agent));
    state.phase = WALKING;
    state.tried++;
  }

  return defineAction('search', {
    requires: [enemyModule],
    whyFailed: withoutTarget,
    state: SEARCH,
    tick(agent, state) {
      if (!agent.remembersTarget) return 'failure';
      const part = spots(agent) > 0 && agent.followSquad('search', pace(agent));
      if (part) return part;
      const age = agent.targetAgeInTicks | 0;
      if (agent.seesTarget || age < state.age) {
        agent.goToTarget(GAP, pace(agent));
        state.phase = WALKING;
        state.tried = 0;
      }
      state.age = age;
      if (state.phase === WALKING) {
        if (agent.walkStatus === 'moving') return 'running';
        agent.stop();
        state.phase = LOOKING;
        state.ticks = 0;
      }
      if (state.phase === LOOKING) {
        if (!lookRound(agent, state)) return 'running';
        if (state.tried >= spots(agent)) return 'success';
        state.phase = GUESSING;
        state.ticks = 0;
      }
      if (state.phase === GUESSING) pickPlace(agent, state, guess(agent, state));
      chooseSpot(agent, state);
      return 'running';
    },
    exit: halt,
  });
}

/** Forgets its target, and succeeds. */
export const forget = (): Behaviour =>
  defineAction('forget', {
    requires: [enemyModule],
    tick(agent) {
      agent.forget();
      return 'success';
    },
  });
