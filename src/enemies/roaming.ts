import {
  type Agent,
  type Amount,
  type Behaviour,
  cosDegrees,
  defineAction,
  definePositionQuery,
  enemyModule,
  FoecraftError,
  lengthOf,
  type Point,
  type PositionQuery,
  Post,
  type Spot,
  sinDegrees,
  validate,
} from '../exports/index.ts';
import { countDown, halt, type PaceOptions, paceOf } from './patrolling.ts';

export interface WanderOptions extends PaceOptions {
  /** How far from its post it strays, in world units. Default 64. */
  radius?: number;
  /** Seconds that it stands between walks, give or take half. Default 1. */
  pause?: Amount;
}

export interface FleeOptions extends PaceOptions {
  /** How far from its target is safe, in world units. Default 128. */
  distance?: number;
}

export interface StrafeOptions extends PaceOptions {
  /** The radius of its circle, in world units. Default 64. */
  distance?: Amount;
  /** Seconds after which it succeeds. Default: it goes on for ever. */
  seconds?: Amount;
  /** The way that it sets out. Default 'either', which is drawn each time. */
  direction?: 'clockwise' | 'counterclockwise' | 'either';
}

export const ticksOf = (agent: Agent, seconds: number): number =>
  Math.min(Math.round(seconds * agent.world.tickRate), 0x3fffffff) | 0;

/** Strolls for ever between random places round its post, with a pause at each. */
export function wander(options: WanderOptions = {}): Behaviour {
  const pace = paceOf('wander', options, 'radius', 'pause');
  const radius = validate.number('The radius of wander()', options.radius ?? 64, 1, 1e6);
  const pause = validate.amount('The pause of wander()', options.pause ?? 1);
  const slack = radius / 5;
  const near = definePositionQuery({ spots: 'ring', band: [0, slack], rings: 2, count: 6, maxPath: 3 * radius });

  function pickPlace(agent: Agent, state: Point): void {
    const angle = 360 * agent.random();
    const distance = (radius - slack) * Math.sqrt(agent.random());
    const posted = agent.has(Post);
    state.x = (posted ? agent.get(Post, 'x') : agent.x) + distance * cosDegrees(angle);
    state.y = (posted ? agent.get(Post, 'y') : agent.y) + distance * sinDegrees(angle);
  }

  return defineAction('wander', {
    requires: [enemyModule],
    state: { resting: 'i32', choosing: 'bool', x: 'f32', y: 'f32' },
    enter: halt,
    tick(agent, state) {
      if (agent.walkStatus === 'moving') return 'running';
      if (agent.walkStatus !== 'idle') {
        agent.stop();
        state.resting = ticksOf(agent, pause(agent) * (0.5 + agent.random()));
      } else state.resting = countDown(agent, state.resting + 1);
      if (state.resting > 0) {
        agent.wakeIn(state.resting--);
        return 'running';
      }
      if (!state.choosing) pickPlace(agent, state);
      // From far off, as after a chase, any way back will do.
      const astray = lengthOf(state.x - agent.x, state.y - agent.y) > 2 * radius;
      const spot = astray ? state : agent.findPosition(near, state.x, state.y);
      state.choosing = spot === 'pending';
      if (spot === 'none') state.resting = ticksOf(agent, 0.1);
      else if (spot !== 'pending') agent.goTo(spot.x, spot.y, 2, pace(agent));
      return 'running';
    },
    exit: halt,
  });
}

/** Seconds between one look for a way out and the next. */
const RETHINK = 0.3;

/** How many spots a look for a way out tries on each side, at most. */
const SPOTS_A_SIDE = 11;

/**
 * Runs from its target, and succeeds once it is a safe distance from where it last sensed that. Cornered, it breaks out
 * past the target by the widest gap. It fails if it remembers none.
 */
export function flee(options: FleeOptions = {}): Behaviour {
  const pace = paceOf('flee', options, 'distance');
  const safe = validate.number('The distance of flee()', options.distance ?? 128, 1, 1e6);
  const radius = 1.25 * safe;
  /** Who asks and from where, so that the score needn't look that up for each spot. */
  const from = { entity: 0, x: 0, y: 0 };

  /** Far from the threat is good, and so is a way there that doesn't come much nearer to it. */
  function safety({ x, y, about, world, entity }: Spot): number {
    const start = entity === from.entity ? from : world.transform(entity).getPosition();
    const [dx, dy] = [x - start.x, y - start.y];
    const [threatX, threatY] = [about.x - start.x, about.y - start.y];
    const along = Math.min(1, Math.max(0, (threatX * dx + threatY * dy) / (dx * dx + dy * dy || 1)));
    const closest = lengthOf(along * dx - threatX, along * dy - threatY);
    return (lengthOf(x - about.x, y - about.y) + 1.5 * closest) / radius;
  }

  /** By the size of a tile. Spots an odd number of tiles apart are the centres of tiles, and so lie in corridors. */
  const queries = new Map<number, PositionQuery>();
  function queryFor(tile: number): PositionQuery {
    if (!queries.has(tile)) {
      const spacing = tile * (Math.ceil(radius / SPOTS_A_SIDE / tile) | 1);
      const reach = Math.max(radius, 2 * spacing);
      queries.set(
        tile,
        definePositionQuery({ spots: 'reachable', radius: reach, spacing, prefer: { path: 0.1 }, scores: { safety } }),
      );
    }
    return queries.get(tile)!;
  }

  function findWayOut(agent: Agent): ReturnType<Agent['findPosition']> {
    Object.assign(from, { entity: agent.entity, x: agent.x, y: agent.y });
    const spot = agent.findPosition(queryFor(agent.world.level.tileWidth), agent.targetX, agent.targetY);
    from.entity = 0;
    return spot;
  }

  return defineAction('flee', {
    requires: [enemyModule],
    state: { nextChoice: 'i32', x: 'f32', y: 'f32' },
    enter: halt,
    tick(agent, state) {
      if (!agent.remembersTarget) return 'failure';
      if (agent.targetDistance >= safe) {
        agent.faceTarget();
        return 'success';
      }
      const moving = agent.walkStatus === 'moving';
      if (!moving) agent.faceTarget();
      if (state.nextChoice > 0) {
        state.nextChoice--;
        return 'running';
      }
      // It keeps to its way out until the threat nears the end of it. Otherwise it would turn back halfway past.
      if (moving && lengthOf(state.x - agent.targetX, state.y - agent.targetY) > agent.targetDistance) return 'running';
      const spot = findWayOut(agent);
      if (spot === 'pending') return 'running';
      state.nextChoice = ticksOf(agent, RETHINK);
      if (!moving || spot === 'none') agent.stop();
      if (spot === 'none' || (!moving && spot.x === agent.x && spot.y === agent.y)) return 'running';
      state.x = spot.x;
      state.y = spot.y;
      agent.goTo(state.x, state.y, 0, pace(agent));
      return 'running';
    },
    exit: halt,
  });
}

const TURNS = { clockwise: 1, counterclockwise: -1, either: 0 };

/** Seconds between one step of a strafe and the next. */
const STEP_TIME = 0.1;

/** Circles its target while facing it, and turns back at a wall. It fails if it remembers none. */
export function strafe(options: StrafeOptions = {}): Behaviour {
  const pace = paceOf('strafe', options, 'distance', 'seconds', 'direction');
  const distance = validate.amount('The distance of strafe()', options.distance ?? 64);
  const seconds =
    options.seconds === undefined ? () => Infinity : validate.amount('The seconds of strafe()', options.seconds);
  const { direction = 'either' } = options;
  if (!Object.hasOwn(TURNS, direction))
    throw new FoecraftError(`The direction of strafe() must be one of ${Object.keys(TURNS).join(', ')}.`);

  /** Heads a little way on round the circle, in or out as it must, and tells whether that way is open. */
  function stepRound(agent: Agent, turn: number): boolean {
    const away = agent.targetDistance;
    const [outX, outY] = away > 0 ? [(agent.x - agent.targetX) / away, (agent.y - agent.targetY) / away] : [1, 0];
    const radius = Math.max(1, distance(agent));
    const stride = Math.max(24, 3 * agent.radius);
    const angle = turn * Math.min(45, (57.3 * stride) / radius);
    const out = away + Math.min(stride, Math.max(-stride, radius - away));
    const x = agent.targetX + out * (outX * cosDegrees(angle) - outY * sinDegrees(angle));
    const y = agent.targetY + out * (outX * sinDegrees(angle) + outY * cosDegrees(angle));
    if (agent.sweepBox(x, y)) return false;
    agent.goTo(x, y, 0, pace(agent));
    return true;
  }

  return defineAction('strafe', {
    requires: [enemyModule],
    // `turn` is 1 for clockwise on the screen, and -1 for the other way.
    state: { turn: 'i32', ticks: 'i32' },
    enter(agent, state) {
      state.turn = TURNS[direction] || (agent.random() < 0.5 ? 1 : -1);
    },
    tick(agent, state) {
      if (!agent.remembersTarget) return 'failure';
      if (state.ticks % Math.max(1, ticksOf(agent, STEP_TIME)) === 0) {
        const stuck = agent.walkStatus === 'stuck' || agent.walkStatus === 'unreachable';
        if (stuck) agent.stop();
        if (stuck || !stepRound(agent, state.turn)) {
          state.turn = -state.turn;
          // With no room to either side, as in a corridor, it only closes to its distance.
          if (!stepRound(agent, state.turn)) agent.goTo(agent.targetX, agent.targetY, distance(agent), pace(agent));
        }
      }
      agent.faceTarget();
      return ++state.ticks < ticksOf(agent, seconds(agent)) ? 'running' : 'success';
    },
    exit: halt,
  });
}
