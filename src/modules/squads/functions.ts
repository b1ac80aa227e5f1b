import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { CELLS } from './belief.ts';
import { POSTED } from './member.ts';
import { squadsIn } from './module.ts';
import { ALARM_LEVELS, type AlarmLevel } from './squads.ts';

/** A squad as one of its members knows it. */
export interface SquadStatus {
  name: string;
  /** Those that are alive. */
  members: Entity[];
  alarm: AlarmLevel;
  /** Whether this member is on the radio. */
  calling: boolean;
  /** The centres of the tiles where the one it searches for could be. */
  places: Point[];
  /** The place that this member is going to check. */
  goal: Point | undefined;
  /** The exit that this member guards during a search, or 0. */
  post: Entity;
}

/** The centres of the tiles where a squad's target could be, each with the steps that it would have taken. */
export function placesOf(world: World, squad: number): (Point & { steps: number })[] {
  const { squads, belief } = squadsIn(world);
  const places = [];
  for (let cell = 0, front = belief.front(squad); cell < CELLS; cell++) {
    const steps = squads.table.fields.steps[squad * CELLS + cell]!;
    if (steps > 0 && steps <= front) places.push({ x: belief.xOf(squad, cell), y: belief.yOf(squad, cell), steps });
  }
  return places;
}

/** An entity's squad, or undefined if it has none. A squad forms in the first tick after it is spawned. */
export function squadOf(world: World, member: Entity): SquadStatus | undefined {
  const { squads, belief } = squadsIn(world);
  const slot = world.lookup.slot(member);
  const squad = squads.of(slot);
  if (squad < 0) return undefined;
  const { name, calling, goal, duty } = squads.members.table.read(squads.members.rowOf(slot));
  const searching = squads.isDoing(slot, 'searchTick');
  return {
    name,
    members: squads.mates(squad).map((mate) => world.entityAt(mate)),
    alarm: ALARM_LEVELS[squads.alarm(squad)]!,
    calling: calling > 0,
    places: placesOf(world, squad).map(({ x, y }) => ({ x, y })),
    goal: searching && goal >= 0 ? { x: belief.xOf(squad, goal), y: belief.yOf(squad, goal) } : undefined,
    post: searching && duty === POSTED ? squads.table.fields.exit[squad]! : 0,
  };
}
