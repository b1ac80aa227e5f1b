import {
  byDistance,
  COLORS,
  type Explanation,
  labelOf,
  type ModuleTools,
  type Sketch,
} from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { World } from '../../core/world/index.ts';
import { Walker } from '../walkers/index.ts';
import { doorModule, doorsIn } from './module.ts';
import { OpenFor, SIDES } from './open-for.ts';

/** An explanation names this many of the doors that a walker can't open. */
const MOST_LOCKED = 3;

const onlyFrom = (from: number): string => `but only from ${from <= 2 ? 'the ' : ''}${SIDES[from - 1]}`;

function explain(world: World, { entity }: Explanation): string[] {
  const doors = doorsIn(world);
  if (world.hasComponent(entity, OpenFor)) {
    const { teams, from } = world.get(entity, OpenFor);
    const listed = Array.from({ length: 32 }, (_, team) => team).filter((team) => (teams >>> team) & 1);
    const who = doors.namesOf(slotOf(entity)).map((name) => `"${name}"`);
    if (listed.length > 0) who.unshift(`Walkers of team ${listed.join(' or ')}`);
    return [
      who.length > 0
        ? `${who.join(' and ')} may open it${from ? `, ${onlyFrom(from)}` : ''}.`
        : 'No walker may open it.',
    ];
  }
  if (!world.hasComponent(entity, Walker) || !world.sim.transforms.has(slotOf(entity))) return [];
  const slot = slotOf(entity);
  const all = world.query(OpenFor);
  const ahead = all.filter((door) => doors.letsThrough(slotOf(door), slot, Infinity));
  const place = world.transform(entity).getPosition();
  const locked = byDistance(
    world,
    entity,
    all.filter(
      (door) => !doors.admits(slotOf(door), slot) || !(doors.opensFrom(slotOf(door), place) || ahead.includes(door)),
    ),
  );
  return [
    ...ahead.map((door) => `Its path leads through ${labelOf(world, door)}, which it may open.`),
    ...locked
      .slice(0, MOST_LOCKED)
      .map(({ entity: door }) =>
        doors.admits(slotOf(door), slot)
          ? `It may open ${labelOf(world, door)}, ${onlyFrom(world.get(door, OpenFor).from)}.`
          : `It can't open ${labelOf(world, door)}.`,
      ),
  ];
}

/** A diamond on each door: green if the selected entity may open it, and red if not. */
function draw(sketch: Sketch): void {
  const doors = doorsIn(sketch.world);
  const { selected } = sketch;
  sketch.each(doors.store, sketch.limit, (door) => {
    const color = selected < 0 ? COLORS.neutral : doors.admits(door, selected) ? COLORS.calm : COLORS.alert;
    return sketch.marker(door, sketch.at(door), 'diamond', 9, color);
  });
}

export const doorTools: ModuleTools = { module: doorModule, explain, layers: { paths: { draw } } };
