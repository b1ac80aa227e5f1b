import type { Phase, Simulation } from '../bodies/index.ts';
import { PHASES } from '../bodies/index.ts';
import { FoecraftError, show } from '../math/index.ts';
import type { Installed, Preset } from './installation.ts';
import { OWN_PREFIX, ownNameOf } from './module.ts';
import type { System } from './system.ts';
import { defineSystem } from './system.ts';
import type { World } from './world.ts';

interface Task {
  readonly phase: Phase;
  readonly run: () => void;
}

/** With `builtIn`, the system is trusted to touch the tables that it changes. */
function taskOf(system: System, world: World, builtIn: boolean): Task {
  const { sim } = world;
  const query = system.query && sim.ecs.query(system.query, system.without);
  let slots = new Int32Array(0);
  const run = (): void => {
    if (query) {
      const count = query.refresh();
      if (count === 0) return;
      if (slots.length !== count || slots.buffer !== query.slots.buffer) slots = query.slots.subarray(0, count);
    }
    try {
      system.run(world, slots);
    } catch (error) {
      sim.ecs.report(error);
    }
    if (!builtIn) sim.touchBodies();
  };
  return { phase: system.phase, run };
}

/** The tick: every system, phase by phase. */
export class Schedule {
  /** Told as each phase begins, and with null when the tick is over. For profilers: it must change nothing. */
  onPhase: ((phase: Phase | null) => void) | undefined;
  /** Names every system in the order they run. Snapshots must agree on it. */
  readonly signature: string[] = [];
  readonly #sim: Simulation;
  readonly #tasks: Task[] = [];

  constructor(world: World, order: Preset['tick'], modules: readonly Installed[], systems: readonly System[]) {
    this.#sim = world.sim;
    const entries = [
      ...modules.flatMap(({ module, systems }) =>
        systems.map((system) => {
          const own = ownNameOf(module);
          const name = `${own ?? module.name}: ${system.name}`;
          const place = own === undefined ? Infinity : (order[system.phase] ?? []).indexOf(name);
          if (place < 0)
            throw new FoecraftError(
              `${show(name)} has no place in the tick. Only built-in modules' names begin with "${OWN_PREFIX}".`,
            );
          return { system, name, place };
        }),
      ),
      ...systems.map((system) => ({ system: defineSystem(system), name: system.name, place: Infinity })),
    ];
    entries.sort((a, b) => PHASES.indexOf(a.system.phase) - PHASES.indexOf(b.system.phase) || a.place - b.place || 0);
    for (const { system, name, place } of entries) {
      this.signature.push(`${system.phase} ${name}`);
      this.#tasks.push(taskOf(system, world, place < Infinity));
    }
  }

  /** Runs a whole tick. If a game's own code throws, the rest still runs, and the first error is thrown at the end. */
  tick(): void {
    const sim = this.#sim;
    const { ecs, events, globals } = sim;
    const tasks = this.#tasks;
    globals.fields.draws[0] = 0;
    events.beginTick(++globals.fields.tick[0]!);
    sim.touchBodies();
    ecs.deferring = true;
    try {
      for (let i = 0; i < tasks.length; i++) {
        if (this.onPhase && tasks[i - 1]?.phase !== tasks[i]!.phase) this.onPhase(tasks[i]!.phase);
        tasks[i]!.run();
      }
    } finally {
      this.onPhase?.(null);
      ecs.commit();
    }
  }
}
