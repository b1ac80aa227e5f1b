import type { Entity } from '../../core/ecs/index.ts';
import { checkReach } from '../../core/math/index.ts';
import {
  defineKind,
  defineModule,
  type Kind,
  type Module,
  type ModuleHost,
  setModuleOf,
  type World,
} from '../../core/world/index.ts';
import { pathModule } from '../paths/index.ts';
import { Directing, Director, type DirectorOptions, DirectorState, PACINGS, type Pacing } from './director.ts';
import { PLAN_KEYS, readPlan, type SpawnerOptions, sizeOf } from './plan.ts';
import { HOLDS, Spawner, SpawnerState, Spawners, STAGES } from './spawner.ts';

declare module '../../core/world/entities.ts' {
  interface Kinds {
    spawner: SpawnerOptions;
    director: DirectorOptions;
  }
}

const budgetOf = (budget: number | undefined): number => checkReach('"budget"', budget ?? Infinity);

/** A place that spawns waves of enemies. Name it in `createWorld({ enemies })`. */
export const spawner: Kind<SpawnerOptions> = defineKind<SpawnerOptions>('spawner', {
  keys: [...PLAN_KEYS, 'budget', 'paused'],
  components: (options) => [
    Spawner({ paused: options.paused, budget: budgetOf(options.budget) }),
    SpawnerState({ plan: JSON.stringify(readPlan(options)) }),
  ],
});

const DIRECTOR_KEYS = Object.keys(Director.schema) as (keyof DirectorOptions)[];

/** An AI director: it lets spawners build up the pressure on the players, and after each peak makes them rest. */
export const director: Kind<DirectorOptions> = defineKind<DirectorOptions>('director', {
  keys: DIRECTOR_KEYS,
  components: (options) => [
    Director({
      ...Object.fromEntries(DIRECTOR_KEYS.map((key) => [key, options[key]])),
      budget: budgetOf(options.budget),
    }),
    DirectorState(),
  ],
});

interface Spawning {
  readonly spawners: Spawners;
  readonly directing: Directing;
}

/** The `spawner` and `director` kinds. */
export const spawnerModule: Module = defineModule({
  name: 'foecraft:spawner',
  requires: [pathModule],
  install(builder): Spawning {
    const directing = new Directing(builder.sim);
    const spawners = new Spawners(builder.world, directing);
    builder.kind(spawner, director);
    builder.system({ name: 'spawn', phase: 'input', run: () => spawners.run() });
    builder.system({ name: 'adopt', phase: 'commit', run: () => spawners.adopt() });
    builder.system({ name: 'direct', phase: 'commit', run: () => directing.run() });
    builder.status((slot) => {
      const [runs, paces] = [spawners.states, directing.states];
      if (runs.has(slot)) return { state: STAGES[runs.fields.stage[runs.rowOf(slot)]!]!, target: 0 };
      return paces.has(slot) ? { state: PACINGS[paces.fields.pacing[paces.rowOf(slot)]!]!, target: 0 } : undefined;
    });
    return { spawners, directing };
  },
});

setModuleOf(spawner, spawnerModule);
setModuleOf(director, spawnerModule);

export const spawningIn = (host: ModuleHost): Spawning => host.use(spawnerModule) as Spawning;

/** How a spawner's waves are going. */
export interface WaveStatus {
  stage: (typeof STAGES)[number];
  /** The number of the wave under way or to come, from 1, counting on through repeats. */
  wave: number;
  /** How many waves it has. With `repeat`, Infinity. */
  waves: number;
  /** Seconds until that wave starts, or 0. */
  countdown: number;
  /** How many enemies of that wave are still to come. */
  toSpawn: number;
  /** How many of its enemies live. */
  alive: number;
  /** Why the next spawn is put off, or ''. */
  hold: (typeof HOLDS)[number];
}

/** How a spawner's waves are going, for a game's display. */
export function waveOf(world: World, entity: Entity): WaveStatus {
  const { spawners } = spawningIn(world);
  const slot = world.lookup.slotWith(entity, SpawnerState);
  const state = world.get(entity, SpawnerState);
  const plan = spawners.planOf(slot);
  const stage = STAGES[state.stage]!;
  spawners.count(slot);
  return {
    stage,
    wave: stage === 'finished' ? state.done : state.done + 1,
    waves: plan.repeat ? Infinity : plan.waves.length,
    countdown: stage === 'countdown' ? state.wait / world.tickRate : 0,
    toSpawn: stage === 'finished' ? 0 : sizeOf(plan, state.done) - state.made,
    alive: spawners.alive,
    hold: HOLDS[state.hold]!,
  };
}

/** A director's pacing, the seconds spent in that, and the intensity of the hardest-pressed player, from 0 to 1. */
export function pacingOf(world: World, entity: Entity): { pacing: Pacing; seconds: number; intensity: number } {
  const { pacing, ticks, intensity } = world.get(entity, DirectorState);
  return { pacing: PACINGS[pacing]!, seconds: ticks / world.tickRate, intensity };
}
