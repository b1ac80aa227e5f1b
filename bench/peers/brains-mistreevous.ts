import { BehaviourTree, State } from 'mistreevous';
import { ACTIONS, CALM, type Contender, HEARS, HURT, SEES, stimulate } from '../brains/workload.ts';

// Its selector doesn't ask higher branches again, so each branch has a guard, which stands for a `when` node.
const DEFINITION = `root {
  selector {
    action [flee] while(hurt) entry(begin)
    sequence while(sees) { action [aim] entry(begin) action [fire] entry(begin) }
    action [investigate] while(hears) entry(begin)
    sequence while(calm) { action [walk] entry(begin) action [rest] entry(begin) }
  }
}`;

class Thinker {
  stimulus: number = CALM;
  tally = 0;
  elapsed = 0;
  hurt(): boolean {
    return this.stimulus === HURT;
  }
  begin(): void {
    this.elapsed = 0;
  }
  sees(): boolean {
    return this.stimulus === SEES;
  }
  hears(): boolean {
    return this.stimulus === HEARS;
  }
  calm(): boolean {
    return this.stimulus === CALM;
  }
}

for (const [name, { mark, ticks }] of Object.entries(ACTIONS)) {
  Object.assign(Thinker.prototype, {
    [name](this: Thinker): State {
      this.tally += mark;
      return ++this.elapsed < ticks ? State.RUNNING : State.SUCCEEDED;
    },
  });
}

export function mistreevousBrains(agents: number): Contender {
  const thinkers = Array.from({ length: agents }, () => new Thinker());
  const trees = thinkers.map((thinker) => new BehaviourTree(DEFINITION, thinker as never));
  const set = (agent: number, stimulus: number): void => {
    thinkers[agent]!.stimulus = stimulus;
  };
  let tick = 0;
  return {
    tick(): void {
      stimulate(agents, tick++, set);
      for (const tree of trees) {
        tree.step();
        // A guard ended the running branch and the new one lies above it.
        if (tree.getState() === State.FAILED) tree.step();
      }
    },
    tallies: () => thinkers.map(({ tally }) => tally),
  };
}
