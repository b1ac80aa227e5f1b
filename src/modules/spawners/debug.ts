import { COLORS, type ModuleTools, percent, round, type Sketch } from '../../core/debug/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { World } from '../../core/world/index.ts';
import { Director, DirectorState } from './director.ts';
import { pacingOf, spawnerModule, spawningIn, type WaveStatus, waveOf } from './module.ts';
import { Spawned, Spawner, SpawnerState } from './spawner.ts';

const HOLD_REASONS: Readonly<Record<Exclude<WaveStatus['hold'], ''>, string>> = {
  director: 'the director is giving the players a rest',
  budget: 'the next enemy would exceed the budget',
  'world full': 'the world is full',
  'near a player': 'every spot that it tried is too near a player',
  'not free': 'every spot that it tried is in a wall or taken',
  'in sight': "every free spot that it tried is in a player's sight",
  unreachable: 'no way leads to a player from any free spot that it tried',
};

function ofSpawner(world: World, entity: Entity): string[] {
  const { stage, wave, waves, countdown, toSpawn, alive, hold } = waveOf(world, entity);
  const which = `Wave ${wave}${waves < Infinity ? ` of ${waves}` : ''}`;
  const doing = {
    dormant: 'It waits for a player to come near and into its line of sight.',
    countdown: `${which} starts in ${round(countdown)} s.`,
    spawning: `${which} has ${toSpawn} still to come, and ${alive} alive.`,
    fighting: `${which} is all out, with ${alive} alive.`,
    finished: 'All of its waves are over.',
  }[stage];
  const paused = world.hasComponent(entity, Spawner) && world.get(entity, Spawner).paused;
  return [doing, ...(paused ? ['It is paused.'] : hold ? [`It waits, because ${HOLD_REASONS[hold]}.`] : [])];
}

function ofDirector(world: World, entity: Entity): string[] {
  const { pacing, seconds, intensity } = pacingOf(world, entity);
  const { peak, peakTime, calm, restTime } = world.get(entity, Director);
  if (spawningIn(world).directing.slot !== world.slotOf(entity))
    return ['It does nothing, because the world has an earlier director.'];
  const doing = {
    build: `It lets spawners build up until that is ${percent(peak)}.`,
    peak: `It holds the peak for ${round(peakTime - seconds)} s more.`,
    fade: `It holds spawners back until that has fallen to ${percent(calm)}.`,
    rest: `It lets the players rest for ${round(restTime - seconds)} s more.`,
  }[pacing];
  return [`The intensity of the hardest-pressed player is ${percent(intensity)}. ${doing}`];
}

/** A circle where each spawner's enemies may appear, and lines from the selected one to those that live. */
function drawSpawners(sketch: Sketch): void {
  const { world } = sketch;
  const { spawners } = spawningIn(world);
  sketch.each(spawners.states, sketch.limit, (slot) => {
    const { around, radius, trigger } = spawners.planOf(slot);
    const { stage, hold } = waveOf(world, world.entityAt(slot));
    const color = stage === 'spawning' && !hold ? COLORS.noise : COLORS.neutral;
    const home = sketch.at(slot);
    sketch.marker(slot, home, 'cross', 11, color);
    if (around === 'spawner') sketch.add(slot, { type: 'circle', ...home, radius }, { color, fill: 0.08, stroke: 0.8 });
    if (stage === 'dormant' && trigger !== undefined && trigger < 1e6)
      sketch.add(slot, { type: 'circle', ...home, radius: trigger }, { color, fill: 0, stroke: 0.6, dashed: true });
    for (const enemy of slot === sketch.selected ? world.query(Spawned).slice(0, sketch.limit) : []) {
      if (world.get(enemy, Spawned).spawner === world.entityAt(slot))
        sketch.line(slot, [home, sketch.at(world.slotOf(enemy))], color, 0.5, true);
    }
    return true;
  });
}

export const spawnerTools: ModuleTools = {
  module: spawnerModule,
  explain(world, { entity }) {
    if (world.hasComponent(entity, SpawnerState)) return ofSpawner(world, entity);
    return world.hasComponent(entity, DirectorState) && world.hasComponent(entity, Director)
      ? ofDirector(world, entity)
      : [];
  },
  layers: { spawners: { legend: ['Spawners', 'Where enemies may appear. A trigger is dashed.'], draw: drawSpawners } },
};
