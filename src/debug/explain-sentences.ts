import { Transform } from '../core/bodies/index.ts';
import { type Entity, slotOf } from '../core/ecs/index.ts';
import { atan2Degrees, F32_MAX, lengthOf, type Point } from '../core/math/index.ts';
import type { Blocker } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import type { BrainReport, NodeReport } from '../modules/brains/index.ts';
import type { AttackStatus } from '../modules/combat/index.ts';
import { type HoldReason, Weapon, Weapons } from '../modules/combat/index.ts';
import type { MemoryRecord, Sense } from '../modules/memory/index.ts';
import { Sight } from '../modules/sight/index.ts';
import type { Explanation, FoeInSight } from './explain.ts';
import { labelOf } from './label.ts';

type Facts = Omit<Explanation, 'sentences'>;

const SENSED: Readonly<Record<Sense, string>> = {
  sight: 'saw',
  sound: 'heard',
  damage: 'was hurt by',
  shout: 'was told of',
};

const HOLDS: Readonly<Record<Exclude<HoldReason, 'no-order'>, string>> = {
  reacting: 'it is still reacting',
  cooling: 'it is recovering from its last attack',
  'out-of-range': 'the target is out of range',
  'no-token': 'others are attacking that target, and it waits its turn',
  wall: 'the shot would hit',
  obstacle: 'the shot would hit',
  ally: 'the shot would hit its ally',
};

const round = (value: number): number => Math.round(value * 10) / 10;
const place = ({ x, y }: Point): string => `(${Math.round(x)}, ${Math.round(y)})`;
const percent = (share: number): string => `${Math.round(100 * share)}%`;

function blockerName(world: World, blocker: Blocker): string {
  if ('entity' in blocker) return labelOf(world, blocker.entity);
  const { column, row } = blocker;
  return world.level.contains(column, row) ? `the tile at column ${column}, row ${row}` : "the level's edge";
}

function ofSelf(world: World, { entity, name, kind, tick, state, target }: Facts): string {
  const who = `${labelOf(world, entity)}${name && kind ? ` (${kind})` : ''}`;
  if (!world.hasComponent(entity, Transform)) return `At tick ${tick}, ${who} has no Transform, so it is nowhere.`;
  const transform = world.transform(entity);
  const doing = state ? `, in the state "${state}"${target ? `, after ${labelOf(world, target)}` : ''}` : '';
  return `At tick ${tick}, ${who} is at ${place(transform.getPosition())}, facing ${transform.getDirection()}${doing}.`;
}

function whyUnseen(world: World, observer: Entity, { entity, seen, verdict }: FoeInSight): string {
  const { range, loseRange, fov, minRays } = world.get(observer, Sight);
  if (verdict.reason === 'out-of-range')
    return `${Math.round(verdict.distance)} units away, beyond its range of ${round(seen ? loseRange : range)}`;
  if (verdict.reason === 'outside-cone') {
    const [from, to] = [world.transform(observer).getPosition(), world.transform(entity).getPosition()];
    const off = Math.abs(
      ((atan2Degrees(to.y - from.y, to.x - from.x) - world.transform(observer).getAngle() + 540) % 360) - 180,
    );
    return `${Math.round(off)}° off its heading, and its cone reaches ${round(fov / 2)}°`;
  }
  const blockers = new Set(verdict.rays.flatMap(({ blocker }) => (blocker ? [blockerName(world, blocker)] : [])));
  const through = verdict.rays.filter(({ result }) => result === 'seen').length;
  const hidden = blockers.size > 0 ? `hidden behind ${[...blockers].join(' and ')}` : 'only partly in view';
  return through > 0 ? `${hidden}, so ${through} of the ${minRays} rays it needs get through` : hidden;
}

function ofFoe(world: World, observer: Entity, foe: FoeInSight): string {
  const { seen, verdict } = foe;
  const who = labelOf(world, foe.entity);
  const rays = `${verdict.rays.filter(({ result }) => result === 'seen').length} of ${verdict.rays.length} rays`;
  if (verdict.visible && seen) return `It sees ${who}, ${Math.round(verdict.distance)} units away, with ${rays}.`;
  if (verdict.visible) return `It will see ${who} at its next look: ${rays} get through now.`;
  return `${seen ? `It is about to lose sight of ${who}` : `It doesn't see ${who}`}: ${whyUnseen(world, observer, foe)}.`;
}

function ofMemory(world: World, record: MemoryRecord): string {
  const { entity, sense, age, seen, awareness, alert, chosen } = record;
  const who = entity ? labelOf(world, entity) : 'something';
  const known = seen
    ? `It knows that ${who} is at ${place(record)}`
    : `It ${SENSED[sense]} ${who} at ${place(record)}, ${round(age)} s ago`;
  return `${known}. Its awareness is ${percent(awareness)}${alert ? ', and it is alert' : ''}${chosen ? '. That is its target' : ''}.`;
}

function ofBrain({ active, passedOver }: BrainReport): string[] {
  const timed = ({ type, name, secondsLeft }: NodeReport): string =>
    secondsLeft && type !== 'state' ? `${name} (${round(secondsLeft)} s left)` : name;
  const branch = (node: NodeReport): string => {
    const running = node.children.filter(({ status }) => status === 'running').map(branch);
    const below = running.length > 1 ? [`(${running.join(', ')})`] : running;
    return [timed(node), ...below].join(' > ');
  };
  const scores = active
    .filter(({ type }) => type === 'goals')
    .map(
      ({ children }) =>
        `Its goals score: ${children.map(({ name, score = 0 }) => `${name} ${Math.round(100 * score) / 100}`).join(', ')}.`,
    );
  return [
    active[0] ? `It is running ${branch(active[0])}.` : 'No branch of its brain is running.',
    ...scores,
    ...passedOver.map(({ name, reason }) => `Not ${name}, because ${reason}.`),
  ];
}

function ofJourney({ status, goal, path }: NonNullable<Facts['journey']>): string[] {
  const left = path.reduce(
    (sum, { x, y }, i) => sum + (i > 0 ? lengthOf(x - path[i - 1]!.x, y - path[i - 1]!.y) : 0),
    0,
  );
  return {
    idle: [],
    moving: [
      `It is walking to ${place(goal)}${left > 0 ? `, with ${Math.round(left)} units to go` : ', and waiting for a path'}.`,
    ],
    stuck: [`It is stuck on its way to ${place(goal)}, and keeps trying.`],
    arrived: [`It has arrived at ${place(goal)}.`],
    unreachable: [`It can't reach ${place(goal)}, and has come as near as it can.`],
  }[status];
}

/** What the stock `attack` waits for before it gives an order. */
function hindrance(world: World, { entity, target, memories = [] }: Facts): string {
  const [record] = memories;
  if (!target || !record) return '';
  if (!record.seen) return " It doesn't see its target.";
  const { x, y } = world.transform(entity).getPosition();
  const distance = lengthOf(record.x - x, record.y - y);
  if (!world.hasComponent(entity, Weapon)) {
    return world.sim.shared(Weapons).reaches(slotOf(entity), target, record) ? '' : ' Its target is out of reach.';
  }
  const { bandMin, bandMax } = world.get(entity, Weapon);
  const outside = distance < bandMin || distance > bandMax;
  return outside ? ` Its target is outside its band of ${round(bandMin)} to ${round(bandMax)}.` : '';
}

function ofAttack(world: World, facts: Facts, { phase, progress, hold, blocker }: AttackStatus): string {
  if (hold === 'no-order')
    return `It is not attacking, because its brain has not ordered it to.${hindrance(world, facts)}`;
  if (!hold) return `It is attacking, and ${percent(progress)} through the phase "${phase}".`;
  return `It holds fire, because ${HOLDS[hold]}${blocker ? ` ${blockerName(world, blocker)}` : ''}.`;
}

function ofChase(
  world: World,
  { nearest, distance, detection, strikeRange, missing }: NonNullable<Facts['chase']>,
): string {
  if (missing) return `It can't chase, because it has no ${missing}.`;
  if (!nearest) return 'It stands still, because no player is alive.';
  const player = `The nearest player is ${labelOf(world, nearest)}, ${round(distance)} units away`;
  if (distance > detection) return `${player}, beyond its detection of ${round(detection)}, so it stands still.`;
  const within = detection < F32_MAX ? `, within its detection of ${round(detection)}` : '';
  return `${player}${within}. ${strikeRange > 0 ? `It will strike within ${round(strikeRange)}` : 'It never strikes'}.`;
}

/** An explanation in plain words: who it is, what it senses and knows, what it chose, and what it does. */
export function sentencesOf(world: World, facts: Facts): string[] {
  const { entity, sight, memories, brain, journey, attack, chase } = facts;
  return [
    ofSelf(world, facts),
    ...(sight?.length === 0 ? ['It has no foe to look for.'] : (sight ?? []).map((foe) => ofFoe(world, entity, foe))),
    ...(memories?.length === 0 ? ['It remembers nothing.'] : (memories ?? []).map((record) => ofMemory(world, record))),
    ...(brain ? ofBrain(brain) : []),
    ...(journey ? ofJourney(journey) : []),
    ...(attack ? [ofAttack(world, facts, attack)] : []),
    ...(chase ? [ofChase(world, chase)] : []),
  ];
}
