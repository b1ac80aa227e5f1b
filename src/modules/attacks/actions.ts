import { checkBoolean, checkKeys, checkNumber, F32_MAX, FoecraftError, show } from '../../core/math/index.ts';
import type { Agent } from '../../core/world/index.ts';
import type { Amount, Behaviour, Condition } from '../brains/index.ts';
import { checkName, defineAction, defineCondition, measureOf } from '../brains/index.ts';
import type { AttackRefusal } from './aim.ts';
import type { Attackers } from './attackers.ts';
import { FIXED, MEMORY } from './components.ts';
import { attackNamed } from './functions.ts';
import { attackersIn, attackModule } from './module.ts';
import type { ResolvedAttack } from './resolve.ts';
import { MOST_ATTACKS } from './resolve.ts';

export interface UseAttackOptions {
  /** Starts it even if it can't land: at the remembered target, or else straight ahead. Default false. */
  always?: boolean;
}

export interface ChooseAttackOptions extends UseAttackOptions {
  /** What the weight of the last attack is multiplied by while another could be used, from 0 to 1. Default 0. */
  repeat?: number;
}

/** Each refusal as a clause about an attack. */
export const REFUSALS: Readonly<Record<AttackRefusal, string>> = {
  busy: 'must wait for another attack to end',
  stunned: "can't be used while it is stunned",
  cooling: 'is cooling down',
  'no-target': 'has no target',
  unseen: 'has no target in sight',
  'too-near': 'needs the target farther away',
  'out-of-range': "can't reach the target",
  wall: 'has a wall in its way',
  ally: 'would hit an ally',
  'no-token': 'waits its turn at that target',
};

function begin(agent: Agent, attackers: Attackers, attack: ResolvedAttack): void {
  const { slot } = agent;
  const { aim } = attackers;
  const remembers = aim.recall(slot);
  if (!remembers) aim.lookAhead(slot, attack);
  attackers.start(slot, attack, aim.targetOf(slot), remembers ? MEMORY : FIXED);
  agent.face(attackers.states.fields.headingX[slot]!, attackers.states.fields.headingY[slot]!);
  if (attack.pace === 0) agent.stop();
}

/** An action that starts the attack that `pick` gives, if any, and ends when that does. */
function attackAction(
  name: string,
  aimed: boolean,
  candidates: (agent: Agent) => readonly ResolvedAttack[],
  pick: (agent: Agent, attackers: Attackers) => ResolvedAttack | undefined,
): Behaviour {
  return defineAction(name, {
    requires: [attackModule],
    state: { started: 'bool' },
    tick(agent, state) {
      const attackers = attackersIn(agent.world);
      if (state.started) {
        agent.wakeIn(1);
        if (attackers.currentAttack(agent.slot)) return 'running';
        return attackers.states.fields.interrupted[agent.slot] ? 'failure' : 'success';
      }
      const attack = pick(agent, attackers);
      if (!attack) return 'failure';
      begin(agent, attackers, attack);
      state.started = true;
      return 'running';
    },
    exit(agent, state) {
      if (state.started) attackersIn(agent.world).cancel(agent.slot);
    },
    whyFailed(agent) {
      const clauses = candidates(agent).flatMap((attack) => {
        const refusal = attackersIn(agent.world).refusal(agent.slot, attack, aimed);
        return refusal ? [`${show(attack.name)} ${REFUSALS[refusal]}`] : [];
      });
      return clauses.join(', and ') || undefined;
    },
  });
}

/**
 * Uses one of its `attacks` on its target, and succeeds when the recovery is over. It fails at once if the attack is
 * cooling or can't land, and later if a stun breaks it off.
 */
export function useAttack(name: string, options: UseAttackOptions = {}): Behaviour {
  checkName('useAttack()', name);
  checkKeys('The options of useAttack()', options, ['always']);
  const aimed = !checkBoolean('"always"', options.always ?? false);
  const own = (agent: Agent): ResolvedAttack => attackNamed(agent.world, agent.slot, name);
  const known = (agent: Agent): ResolvedAttack[] => attacksOf(agent).filter((attack) => attack.name === name);
  return attackAction(`useAttack ${name}`, aimed, known, (agent, attackers) =>
    attackers.refusal(agent.slot, own(agent), aimed) ? undefined : own(agent),
  );
}

const attacksOf = (agent: Agent): readonly ResolvedAttack[] => attackersIn(agent.world).library.attacksOf(agent.slot);

/** The weights of one draw, by an attack's index. */
const weights = /* @__PURE__ */ new Float64Array(MOST_ATTACKS);

/** Draws an attack by `weights`, or none if they are all 0. */
function draw(agent: Agent, attackers: Attackers, repeat: number): ResolvedAttack | undefined {
  const attacks = attacksOf(agent);
  const last = attackers.lastAttack(agent.slot)?.index ?? -1;
  let total = 0;
  for (let i = 0; i < attacks.length; i++) if (i !== last) total += weights[i]!;
  if (last >= 0 && total > 0) weights[last]! *= repeat;
  if (last >= 0) total += weights[last]!;
  let left = total > 0 ? agent.random() * total : 0;
  let drawn: ResolvedAttack | undefined;
  for (let i = 0; i < attacks.length && left >= 0; i++) {
    if (weights[i]! > 0) drawn = attacks[i];
    left -= weights[i]!;
  }
  return drawn;
}

/**
 * Draws one of the attacks that are ready and could land, by weight, and uses it as `useAttack` does. It avoids the one
 * that it used last. Give it names, or weights by name; by default it draws among all, by each one's `weight`.
 */
export function chooseAttack(
  among?: readonly string[] | Readonly<Record<string, Amount>>,
  options: ChooseAttackOptions = {},
): Behaviour {
  checkKeys('The options of chooseAttack()', options, ['always', 'repeat']);
  const aimed = !checkBoolean('"always"', options.always ?? false);
  const repeat = checkNumber('The "repeat" of chooseAttack()', options.repeat ?? 0, 0, 1);
  if (among !== undefined && (typeof among !== 'object' || among === null)) {
    throw new FoecraftError(`chooseAttack() takes a list of names, or weights by name, but got ${show(among)}.`);
  }
  const listed = Array.isArray(among);
  const names =
    among && (listed ? among.map((name) => checkName('Each attack of chooseAttack()', name)) : Object.keys(among));
  const given = listed
    ? []
    : Object.values(among ?? {}).map((weight) => measureOf('Each weight of chooseAttack()', weight));
  const candidates = (agent: Agent): ResolvedAttack[] =>
    attacksOf(agent).filter(({ name, weight }) => (names ? names.includes(name) : weight > 0));
  return attackAction('chooseAttack', aimed, candidates, (agent, attackers) => {
    const attacks = attacksOf(agent);
    weights.fill(0);
    for (let i = 0; i < (names ?? attacks).length; i++) {
      const attack = names ? attackNamed(agent.world, agent.slot, names[i]!) : attacks[i]!;
      const weight = given[i] ? given[i]!(agent) : attack.weight || (names ? 1 : 0);
      if (weight > 0 && !attackers.refusal(agent.slot, attack, aimed))
        weights[attack.index] = Math.min(weight, F32_MAX);
    }
    return draw(agent, attackers, repeat);
  });
}

/** Holds when the named attack, or without a name any that `chooseAttack()` draws, is ready and could land. */
export function canUseAttack(name?: string): Condition {
  if (name !== undefined) checkName('canUseAttack()', name);
  const test = (agent: Agent): boolean => {
    const attackers = attackersIn(agent.world);
    const attacks = attacksOf(agent);
    for (let i = 0; i < attacks.length; i++) {
      const meant = name === undefined ? attacks[i]!.weight > 0 : attacks[i]!.name === name;
      if (meant && !attackers.refusal(agent.slot, attacks[i]!, true)) return true;
    }
    return false;
  };
  return defineCondition(name === undefined ? 'canUseAttack' : `canUseAttack ${name}`, test, {
    requires: [attackModule],
  });
}
