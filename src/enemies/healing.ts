import {
  type Agent,
  type Amount,
  type Behaviour,
  defineAction,
  defineCondition,
  type Entity,
  enemyModule,
  Health,
  heal,
  Obstacle,
  sequence,
  validate,
} from '../exports/index.ts';
import { halt } from './patrolling.ts';
import { ticksOf } from './roaming.ts';

export interface HealAllyOptions {
  /** The health that it gives. Default 20. */
  amount?: Amount;
  /** How far off the ally may be, in world units. Default 128. */
  radius?: Amount;
  /** Seconds that it stands first, after raising `windup` with the detail 'heal'. Default 0.6. */
  windUp?: Amount;
}

/** The ally in plain sight that has the least share of its health left, or 0 if none is wounded. */
function mostWounded(agent: Agent, radius: number): Entity {
  const { world } = agent;
  let [patient, least] = [0, 1];
  for (const ally of agent.nearby(radius, { side: 'allies', with: [Health], without: [Obstacle] })) {
    const { current, max } = world.get(ally, Health);
    if (current === 0 || current / max >= least) continue;
    const { x, y } = world.transform(ally).getPosition();
    if (!agent.raycast(x, y)) [patient, least] = [ally, current / max];
  }
  return patient;
}

/** Winds up, then heals the most wounded ally in plain sight. It fails if there is none, or that one dies first. */
export function healAlly(options: HealAllyOptions = {}): Behaviour {
  validate.keys('The options of healAlly()', options, ['amount', 'radius', 'windUp']);
  const amount = validate.amount('The amount of healAlly()', options.amount ?? 20);
  const radius = validate.amount('The radius of healAlly()', options.radius ?? 128);
  const windUp = validate.amount('The windUp of healAlly()', options.windUp ?? 0.6);
  const hasPatient = defineCondition('hasWoundedAlly', (agent) => mostWounded(agent, radius(agent)) !== 0);
  const action = defineAction('healAlly', {
    requires: [enemyModule],
    state: { patient: 'entity', waiting: 'i32' },
    enter(agent, state) {
      const { world, entity, x, y } = agent;
      halt(agent);
      state.patient = mostWounded(agent, radius(agent));
      state.waiting = ticksOf(agent, windUp(agent));
      world.emit('windup', { source: entity, target: state.patient, x, y, value: windUp(agent), detail: 'heal' });
    },
    tick(agent, state) {
      if (!agent.world.isAlive(state.patient)) return 'failure';
      agent.wakeIn(1);
      if (state.waiting-- > 0) return 'running';
      heal(agent.world, state.patient, amount(agent), agent.entity);
      return 'success';
    },
  });
  return sequence(hasPatient, action);
}
