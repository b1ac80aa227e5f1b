import { type BuiltInSystem, deathSystem, PHASES, type Phase, type Simulation, turnSystem } from '../body/index.ts';
import { Bodies, combatSystems } from '../combat/index.ts';
import { motionSystems } from '../motion/index.ts';
import { perceptionSystems } from '../perception/index.ts';
import { tacticsSystems } from '../tactics/index.ts';
import { launchSystem } from './combat.ts';
import { defineSystem, type System } from './system.ts';
import type { World } from './world.ts';

const BUILT_IN: readonly BuiltInSystem[] = [
  ...perceptionSystems,
  ...tacticsSystems,
  ...motionSystems,
  turnSystem,
  ...combatSystems,
  launchSystem,
  deathSystem,
];

interface Task {
  readonly phase: Phase;
  readonly run: () => void;
}

function taskOf(system: System, world: World, sim: Simulation): Task {
  const query = system.query && sim.ecs.query(system.query, system.without);
  const bodies = sim.shared(Bodies);
  let slots = new Int32Array(0);
  const run = (): void => {
    if (query) {
      const count = query.refresh();
      if (count === 0) return;
      if (slots.length !== count || slots.buffer !== query.slots.buffer) slots = query.slots.subarray(0, count);
    }
    bodies.stale = true;
    system.run(world, slots);
    sim.level.stale = bodies.stale = true;
  };
  return { phase: system.phase, run };
}

/** The tick: every system, phase by phase. */
export class Schedule {
  /** Told as each phase begins, and with null when the tick is over. For profilers: it must change nothing. */
  onPhase: ((phase: Phase | null) => void) | undefined;
  readonly #sim: Simulation;
  readonly #tasks: readonly Task[];

  constructor(world: World, sim: Simulation, builtIn: readonly BuiltInSystem[], systems: readonly System[]) {
    this.#sim = sim;
    const tasks = [
      ...[...BUILT_IN, ...builtIn].map(({ phase, create }) => ({ phase, run: create(sim) })),
      ...systems.map((system) => taskOf(defineSystem(system), world, sim)),
    ];
    this.#tasks = PHASES.flatMap((phase) => tasks.filter((task) => task.phase === phase));
  }

  tick(): void {
    const { ecs, events, globals, level } = this.#sim;
    const tasks = this.#tasks;
    globals.fields.draws[0] = 0;
    events.beginTick(++globals.fields.tick[0]!);
    level.stale = ecs.deferring = true;
    try {
      for (let i = 0; i < tasks.length; i++) {
        if (this.onPhase && tasks[i - 1]?.phase !== tasks[i]!.phase) this.onPhase(tasks[i]!.phase);
        tasks[i]!.run();
      }
    } finally {
      // Even if a game's own system throws, the world is left between ticks.
      ecs.commit();
      this.onPhase?.(null);
    }
  }
}
