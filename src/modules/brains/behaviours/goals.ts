import { checkChoice, checkKeys, checkNumber, FoecraftError, show } from '../../../core/math/index.ts';
import type { Agent } from '../../../core/world/index.ts';
import { type Amount, type Behaviour, checkBehaviour, checkFunction, checkSome, made, measureOf } from './behaviour.ts';
import { named } from './tree.ts';

export interface GoalDefinition {
  /** How much the agent wants it; a list is multiplied together. At 0 or less it isn't considered. */
  score: Amount | readonly Amount[];
  run: Behaviour;
}

export interface GoalsOptions {
  /** The share by which the current goal's score is raised, so that near rivals don't take turns. Default 0.25. */
  bonus?: Amount;
}

/** Runs the goal that scores highest, asking again in every tick. The first wins a tie, and if a goal fails the next best is tried. */
export function goals(choices: Readonly<Record<string, GoalDefinition>>, options: GoalsOptions = {}): Behaviour {
  checkKeys('The options of goals()', options, ['bonus']);
  const entries = checkSome('goals()', Object.entries(choices ?? {}), 32);
  const scores = entries.map(([name, goal]) => {
    const what = `The goal ${show(name)}`;
    checkKeys(what, goal, ['score', 'run']);
    checkBehaviour(`${what}'s "run"`, goal.run);
    const factors = [goal.score].flat().map((factor) => measureOf(`${what}'s "score"`, factor));
    return (agent: Agent): number => {
      let score = 1;
      for (let i = 0; i < factors.length && score > 0; i++) score *= factors[i]!(agent);
      return score || 0;
    };
  });
  const children = entries.map(([name, { run }]) => checkBehaviour(name, named(name, run)));
  return made({ type: 'goals', name: 'goals', children, scores, amount: measureOf('"bonus"', options.bonus ?? 0.25) });
}

const SHAPES = {
  linear: (t: number): number => t,
  quadratic: (t: number): number => t * t,
  root: (t: number): number => Math.sqrt(t),
  smooth: (t: number): number => t * t * (3 - 2 * t),
  bell: (t: number): number => 16 * t * t * (1 - t) * (1 - t),
};

export interface CurveOptions {
  /** The input at which the score is 0. */
  from: number;
  /** The input at which the score is 1. It may be less than `from`. */
  to: number;
  /** The way between. 'bell' is 1 halfway and 0 at both ends. Default 'linear'. */
  shape?: 'linear' | 'quadratic' | 'root' | 'smooth' | 'bell';
}

/** A response curve: turns any number about an agent into a score from 0 to 1. */
export function curve(input: (agent: Agent) => number, options: CurveOptions): (agent: Agent) => number {
  checkFunction("A curve's input", input);
  checkKeys('A curve', options, ['from', 'to', 'shape']);
  const from = checkNumber('A curve\'s "from"', options.from);
  const span = checkNumber('A curve\'s "to"', options.to) - from;
  if (span === 0) throw new FoecraftError(`A curve's "from" and "to" are both ${from}. Make them differ.`);
  const { shape = 'linear' } = options;
  checkChoice('A curve\'s "shape"', shape, Object.keys(SHAPES));
  const bend = SHAPES[shape];
  return (agent) => bend(Math.min(1, Math.max(0, (input(agent) - from) / span)));
}
