import {
  type Agent,
  type Amount,
  type Behaviour,
  Blocks,
  type Condition,
  defineAction,
  defineCondition,
  enemyModule,
  groundAhead,
  jump,
  Legs,
  platformModule,
  pushModule,
  setVelocity,
  validate,
  Walker,
} from '../exports/index.ts';
import { halt, type PaceOptions, paceOf } from './patrolling.ts';

export interface HopOptions {
  /** How far it rises, in world units. Default: its `jumpHeight`. */
  height?: number;
  /** The farthest that it goes across, in world units, if its speed allows. Default 48. */
  distance?: Amount;
}

export interface CrawlOptions extends PaceOptions {
  /** Whether it goes clockwise round a block, and so to the right on a floor. Default: the way it faces at first. */
  clockwise?: boolean;
}

const ON_LEGS = { requires: [platformModule] };

/** It has legs, and stands on something. */
export const onGround: Condition = defineCondition(
  'onGround',
  (agent) => agent.has(Legs) && agent.get(Legs, 'grounded') === 1,
  ON_LEGS,
);

function comesTo(ground: 'ledge' | 'wall', distance: Amount): Condition {
  const reach = validate.amount(`The distance of ${ground}Ahead()`, distance);
  const test = (agent: Agent): boolean =>
    agent.has(Legs) && groundAhead(agent.world, agent.entity, reach(agent)) === ground;
  return defineCondition(`${ground}Ahead`, test, ON_LEGS);
}

/** A walk of some world units the way it faces would take its front over an edge, or into a hazard. */
export const ledgeAhead = (distance: Amount = 2): Condition => comesTo('ledge', distance);

/** A wall would stop a walk of some world units the way it faces. A slope is no wall. */
export const wallAhead = (distance: Amount = 2): Condition => comesTo('wall', distance);

const withoutLegs = (agent: Agent): string | undefined => (agent.has(Legs) ? undefined : 'it has no legs');

/** Walks the way it faces for ever, and turns at ledges, walls and hazards. With no room either way, it stands. */
export function walkAndTurn(options: PaceOptions = {}): Behaviour {
  const pace = paceOf('walkAndTurn', options);
  const velocity = { x: 0, y: 0 };
  return defineAction('walkAndTurn', {
    requires: [enemyModule, platformModule, pushModule],
    whyFailed: withoutLegs,
    enter: halt,
    tick(agent) {
      if (!agent.has(Legs)) return 'failure';
      agent.wakeIn(1);
      if (!agent.get(Legs, 'grounded')) return 'running';
      const { world, entity } = agent;
      const speed = agent.get(Legs, 'speed') * pace(agent);
      const step = speed / world.tickRate;
      const way = agent.headingX < 0 ? -1 : 1;
      velocity.x = way * speed;
      if (groundAhead(world, entity, step) === 'clear') setVelocity(world, entity, velocity);
      else if (groundAhead(world, entity, -step - world.level.tileWidth / 2) === 'clear') agent.face(-way, 0);
      return 'running';
    },
  });
}

/**
 * Hops once, and succeeds as it lands. It goes toward its target, and off a ledge only if the target is below. Without
 * a target it goes the way it faces, and turns at ledges and walls.
 */
export function hop(options: HopOptions = {}): Behaviour {
  validate.keys('The options of hop()', options, ['height', 'distance']);
  const distance = validate.amount('The distance of hop()', options.distance ?? 48);
  if (options.height !== undefined) validate.number('The height of hop()', options.height, 0, 1e6);

  /** How far to the right it should land, with at most `most` either way. */
  function aim(agent: Agent, most: number): number {
    const { world, entity, remembersTarget } = agent;
    const facing = agent.headingX < 0 ? -1 : 1;
    const turns = !remembersTarget && groundAhead(world, entity, most / 4) !== 'clear';
    const wanted = remembersTarget
      ? Math.min(Math.max(agent.targetX - agent.x, -most), most)
      : (turns ? -facing : facing) * most;
    if (remembersTarget && agent.targetY > agent.y + world.level.tileHeight) return wanted;
    return (
      [1, 0.5, 0.25].map((share) => share * wanted).find((dx) => groundAhead(world, entity, facing * dx) !== 'ledge') ??
      0
    );
  }

  return defineAction('hop', {
    requires: [enemyModule, platformModule],
    state: { hopped: 'bool' },
    whyFailed: withoutLegs,
    enter: halt,
    tick(agent, state) {
      if (!agent.has(Legs)) return 'failure';
      agent.wakeIn(1);
      if (!agent.get(Legs, 'grounded')) return 'running';
      if (state.hopped) return 'success';
      const height = options.height ?? agent.get(Legs, 'jumpHeight');
      const seconds = 2 * Math.sqrt((2 * (height + 1)) / agent.world.gravity);
      const dx = aim(agent, Math.min(distance(agent), agent.get(Legs, 'speed') * seconds));
      agent.face(dx, 0);
      state.hopped = jump(agent.world, agent.entity, { height, vx: dx / seconds });
      return 'running';
    },
  });
}

/** Right, down, left and up: each is a quarter turn clockwise from the one before. */
const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;
const DOWN = 1;
/** How many times its speed a crawler falls at, when it has nothing to hold. */
const FALL = 4;

/** Creeps along floors, walls and ceilings for ever, round every corner. It is for a body without legs. */
export function crawl(options: CrawlOptions = {}): Behaviour {
  const pace = paceOf('crawl', options, 'clockwise');
  const solid = { blocks: Blocks.Movement };
  const velocity = { x: 0, y: 0 };
  const meets = (agent: Agent, way: number, distance: number): boolean =>
    agent.sweepBox(agent.x + WAYS[way & 3]![0] * distance, agent.y + WAYS[way & 3]![1] * distance, solid) !== null;

  return defineAction('crawl', {
    requires: [enemyModule, pushModule],
    // The way to the wall that it holds, the quarter turn from there to ahead, and whether it held on in the last tick.
    state: { wall: 'i32', turn: 'i32', held: 'bool' },
    whyFailed: (agent) => (agent.has(Walker) ? undefined : 'it crawls only as a Walker, without legs'),
    enter(agent, state) {
      halt(agent);
      state.turn = (options.clockwise ?? agent.headingX >= 0) ? -1 : 1;
      state.wall = DOWN;
    },
    tick(agent, state) {
      if (!agent.has(Walker)) return 'failure';
      agent.wakeIn(1);
      const speed = agent.get(Walker, 'speed') * pace(agent);
      const step = speed / agent.world.tickRate;
      const reach = 2 * step + agent.world.level.tileWidth / 16;
      let holds = meets(agent, state.wall, reach);
      if (holds && meets(agent, state.wall + state.turn, step / 8)) state.wall += state.turn;
      else if (!holds && state.held) state.wall -= state.turn;
      else if (!holds) {
        const near = WAYS.findIndex((_, way) => meets(agent, way, agent.radius));
        state.wall = near < 0 ? DOWN : near;
        holds = near >= 0 && meets(agent, near, reach);
      }
      state.wall &= 3;
      const [wall, ahead] = [WAYS[state.wall]!, WAYS[(state.wall + state.turn) & 3]!];
      // It presses on its wall as it goes, which takes it along slopes, but not in the tick in which it rounds a corner.
      const press = holds ? speed : state.held ? 0 : FALL * speed;
      const go = holds || state.held ? speed : 0;
      velocity.x = press * wall[0] + go * ahead[0];
      velocity.y = press * wall[1] + go * ahead[1];
      state.held = holds;
      setVelocity(agent.world, agent.entity, velocity);
      agent.face(ahead[0], ahead[1]);
      return 'running';
    },
  });
}
