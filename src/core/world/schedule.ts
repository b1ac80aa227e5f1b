import { combatSystems, launchSystem } from '../../modules/combat/index.ts';
import { Flights } from '../../modules/flight/index.ts';
import { hearingSystem } from '../../modules/hearing/index.ts';
import { Hordes } from '../../modules/hordes/index.ts';
import { chaseSystem, kamikazeStrikeSystem } from '../../modules/kamikaze/index.ts';
import { awarenessSystem, choiceSystem, painSystem } from '../../modules/memory/index.ts';
import { tacticsSystems } from '../../modules/positions/index.ts';
import { sentrySystem, sightSystem } from '../../modules/sight/index.ts';
import { Steerer } from '../../modules/steering/index.ts';
import { Avoidance, Follower, PathQueue } from '../../modules/walkers/index.ts';
import {
  Bodies,
  type BuiltInSystem,
  controlsSystem,
  deathSystem,
  moveSystem,
  PHASES,
  type Phase,
  type Simulation,
  turnSystem,
} from '../bodies/index.ts';
import { defineSystem, type System } from './system.ts';
import type { World } from './world.ts';

function calling<Name extends string>(
  phase: Phase,
  Class: new (sim: Simulation) => Record<NoInfer<Name>, () => void>,
  name: Name,
): BuiltInSystem {
  return {
    name,
    phase,
    create(sim) {
      const instance = sim.shared(Class);
      return () => instance[name]();
    },
  };
}

const BUILT_IN: readonly BuiltInSystem[] = [
  sightSystem,
  awarenessSystem,
  hearingSystem,
  choiceSystem,
  sentrySystem,
  painSystem,
  ...tacticsSystems,
  calling('navigate', PathQueue, 'serve'),
  calling('navigate', Hordes, 'spread'),
  controlsSystem,
  chaseSystem,
  calling('steer', Follower, 'follow'),
  calling('steer', Steerer, 'steer'),
  calling('steer', Flights, 'fly'),
  calling('steer', Hordes, 'hunt'),
  calling('avoid', Avoidance, 'avoid'),
  calling('avoid', Hordes, 'separate'),
  moveSystem,
  kamikazeStrikeSystem,
  calling('combat', Hordes, 'strike'),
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
