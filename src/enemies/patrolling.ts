import {
  type Agent,
  type Amount,
  type Behaviour,
  defineAction,
  enemyModule,
  Post,
  Route,
  validate,
} from '../exports/index.ts';

export interface PaceOptions {
  /** The share of its speed at which it walks. Default 1. */
  pace?: Amount;
}

export interface PatrolOptions extends PaceOptions {
  /** Seconds that it stands at each point. Default 0.5. */
  pause?: Amount;
}

/** Checks an action's options, and returns its pace. */
export function paceOf(action: string, options: PaceOptions, ...others: string[]): (agent: Agent) => number {
  validate.keys(`The options of ${action}()`, options, ['pace', ...others]);
  // Walking refuses a greater pace, and would only when the action first ran.
  if (typeof options.pace === 'number') validate.number(`The pace of ${action}()`, options.pace, 0, 1e6);
  return validate.amount(`The pace of ${action}()`, options.pace ?? 1);
}

export const halt = (agent: Agent): void => agent.stop();

/** Why an action that needs a target has failed, if that is the reason. */
export const withoutTarget = (agent: Agent): string | undefined =>
  agent.remembersTarget ? undefined : 'it remembers no target';

/** What is left of some ticks, after those since the action last ran. */
export const countDown = (agent: Agent, ticks: number): number => Math.max(0, ticks - agent.elapsedTicks);

/** Sets out for the next point of its route, or without one for its post. */
function goOnDuty(agent: Agent, pace: number): void {
  if (agent.routeLength === 0) {
    if (agent.has(Post)) agent.goTo(agent.get(Post, 'x'), agent.get(Post, 'y'), 0, pace);
    return;
  }
  const { x, y } = agent.routePoint(agent.get(Route, 'next'));
  agent.goTo(x, y, 0, pace);
}

function advanceRoute(agent: Agent): void {
  if (!agent.has(Post)) agent.advanceRoute();
  else agent.set(Post, 'backward', agent.advanceRoute(agent.get(Post, 'backward') === 1));
}

/** Walks its route for ever, and passes over a point that it can't get to. Without a route it keeps its post. */
export function patrol(options: PatrolOptions = {}): Behaviour {
  const pace = paceOf('patrol', options, 'pause');
  const pause = validate.amount('The pause of patrol()', options.pause ?? 0.5);

  /** Stops at a point or at its post, and returns for how many ticks. */
  function rest(agent: Agent): number {
    if (agent.walkStatus === 'stuck') agent.stop();
    const stays = agent.routeLength < 2;
    if (stays && agent.has(Post)) agent.face(agent.get(Post, 'headingX'), agent.get(Post, 'headingY'));
    return ((stays ? 1 : Math.max(0, pause(agent))) * agent.world.tickRate + 0.5) & 0x3fffffff;
  }

  return defineAction('patrol', {
    requires: [enemyModule],
    // The ticks that it still has to stand.
    state: { resting: 'i32' },
    enter: (agent) => goOnDuty(agent, pace(agent)),
    tick(agent, state) {
      if (state.resting === 0) {
        if (agent.walkStatus === 'moving') return 'running';
        state.resting = rest(agent);
      } else state.resting = countDown(agent, state.resting);
      if (state.resting > 0) {
        agent.wakeIn(state.resting);
        return 'running';
      }
      // At a post, this brings it back if it was pushed off or the post has moved.
      if (agent.routeLength > 1) advanceRoute(agent);
      agent.stop();
      goOnDuty(agent, pace(agent));
      return 'running';
    },
    exit: halt,
  });
}

/** Walks back to where its patrol was broken off, or to its post. It fails if it can't get there. */
export function returnToPost(options: PaceOptions = {}): Behaviour {
  const pace = paceOf('returnToPost', options);
  return defineAction('returnToPost', {
    requires: [enemyModule],
    enter: (agent) => goOnDuty(agent, pace(agent)),
    tick: ({ walkStatus }) => (walkStatus === 'moving' ? 'running' : walkStatus === 'arrived' ? 'success' : 'failure'),
    exit: halt,
  });
}
