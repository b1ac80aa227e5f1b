import {
  type Amount,
  and,
  type Behaviour,
  not,
  repeat,
  sequence,
  stateMachine,
  timeout,
  validate,
} from '../exports/index.ts';
import { isAlert, lostTarget, remembersTarget, seesTarget } from './conditions.ts';
import { patrol, returnToPost } from './patrolling.ts';
import { forget, goToLastKnown, search } from './searching.ts';

export interface HuntOptions {
  /** What it does with nobody to fight. When that ends, as `sleep` does, the fight begins. Default `patrol()`. */
  idle?: Behaviour;
  /** Seconds without sensing its target before it searches. Default 3. */
  loseTime?: Amount;
  /** The most seconds that a search takes. Default 8. */
  searchTime?: Amount;
}

/** The least seconds that it stays in a state. */
const STATE_TIME = 0.3;

/**
 * The life of an action game's enemy, round a way of fighting that it runs again and again. Its states are 'idle',
 * 'fight' once it is alert and sees its target, 'search' for what it has heard or lost, and 'return' to its post.
 */
export function hunt(fight: Behaviour, options: HuntOptions = {}): Behaviour {
  validate.keys('The options of hunt()', options, ['idle', 'loseTime', 'searchTime']);
  const { idle = patrol(), loseTime = 3, searchTime = 8 } = options;
  const engage = { fight: and(isAlert, seesTarget) };
  const notice = { ...engage, search: and(remembersTarget, not(seesTarget)) };
  return stateMachine(
    {
      idle: { run: idle, to: notice, done: 'fight' },
      fight: { run: repeat(fight), to: { search: lostTarget(loseTime) }, done: 'return' },
      search: { run: timeout(searchTime, sequence(goToLastKnown(), search({ spots: 2 }))), to: engage, done: 'return' },
      return: { run: sequence(forget(), returnToPost()), to: notice, done: 'idle' },
    },
    { atLeast: STATE_TIME },
  );
}
