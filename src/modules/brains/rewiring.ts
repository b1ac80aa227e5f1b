// Changes to a brain from outside, between ticks: a start in a chosen state, and a change of program.

import type { Agent } from '../../core/world/index.ts';
import { Brain, type Brains } from './brains.ts';
import { RUNNING } from './node.ts';
import { LABEL, type Program, type Step } from './program.ts';

/** The steps from `step` down to the first state or goal of this name. */
function wayTo(step: Step<Agent>, name: string): Step<Agent>[] | undefined {
  if (step.node.type === 'state' && step.node.name === name) return [step];
  for (const child of step.children) {
    const way = wayTo(child, name);
    if (way) return [step, ...way];
  }
  return undefined;
}

/** Interrupts all that an entity's brain is doing. What its `exit` hooks spawn or remove waits until they have returned. */
function interrupt({ sim: { ecs }, runner }: Brains<Agent>, visit: (work: () => void) => void): void {
  ecs.deferring = true;
  try {
    visit(() => runner.abort(runner.program.steps[0]!, 'interrupted'));
  } finally {
    ecs.commit();
  }
}

/** Puts an entity's brain at the start of a named state or goal, and tells whether it has one. */
export function enterState(brains: Brains<Agent>, slot: number, name: string): boolean {
  const { runner } = brains;
  const way = brains.visit(slot, () => wayTo(runner.program.steps[0]!, name));
  if (!way) return false;
  interrupt(brains, (work) => brains.visit(slot, work));
  brains.visit(slot, () => {
    runner.bytes.fill(0, runner.marks, runner.marks + runner.program.steps.length);
    for (const { id } of way) runner.bytes[runner.marks + id] = RUNNING;
    runner.ints[runner.numbers + LABEL] = way.at(-1)!.id + 1;
    runner.findShortcut();
  });
  return true;
}

const formOf = ({ path, node }: Step<Agent>): string => JSON.stringify([path, node.type, node.state]);

/**
 * Readies an entity's brain for another program, or for none. Call what it returns once that program is its kind's.
 * If every running node is in both, it goes on undisturbed. Otherwise it starts its state afresh, or else the whole brain.
 */
export function changeProgram(brains: Brains<Agent>, slot: number, next: Program<Agent> | undefined): () => void {
  const { runner, store, sim } = brains;
  const codec = sim.codecs.get(Brain)!;
  const forms = new Set(next?.steps.map(formOf));
  const { state, goesOn = true } =
    brains.visit(slot, () => ({
      state: runner.stateName,
      goesOn: runner.program.steps.every((step) => runner.statusOf(step) !== RUNNING || forms.has(formOf(step))),
    })) ?? {};
  if (!goesOn) interrupt(brains, (work) => brains.visit(slot, work));
  const saved = codec.save(slot) ?? { state: '', events: [], nodes: [] };
  const entity = sim.ecs.handleAt(slot);
  return () => {
    if (!sim.ecs.isAlive(entity)) return;
    if (!next) store.remove(slot);
    else codec.load(slot, saved, () => {});
    if (!goesOn) enterState(brains, slot, state!);
  };
}
