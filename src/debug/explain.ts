import { Playable, Team, Transform, Velocity } from '../core/bodies/index.ts';
import { type Entity, slotOf } from '../core/ecs/index.ts';
import { lengthOf, type Point } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { journeyOf } from '../core/world/index.ts';
import type { BrainReport } from '../modules/brains/index.ts';
import { inspectBrain } from '../modules/brains/index.ts';
import { type AttackStatus, attackOf, Melee, Weapon } from '../modules/combat/index.ts';
import { AI } from '../modules/kamikaze/index.ts';
import { Memory, type MemoryRecord, memoriesOf } from '../modules/memory/index.ts';
import { Sight, type SightVerdict } from '../modules/sight/index.ts';
import { Walker, type WalkStatus } from '../modules/walkers/index.ts';
import { sentencesOf } from './explain-sentences.ts';

/** Whether one of an entity's foes is in its sight, and why. */
export interface FoeInSight {
  entity: Entity;
  /** Whether it saw this foe at its last look, which may be a few ticks ago. */
  seen: boolean;
  /** The test of sight as things stand now. */
  verdict: SightVerdict;
}

/** What an entity senses, knows, has chosen and is doing. Parts that it has no component for are absent. */
export interface Explanation {
  entity: Entity;
  name: string;
  kind: string;
  tick: number;
  /** As `world.statusOf` gives them. */
  state: string;
  target: Entity;
  /** Its foes: all that it sees, then the nearest others. */
  sight?: FoeInSight[];
  /** What it remembers, its target first. */
  memories?: MemoryRecord[];
  /** Its tree with every node's status, the running branch, and why others were passed over. */
  brain?: BrainReport;
  journey?: { status: WalkStatus; goal: Point; path: Point[] };
  attack?: AttackStatus;
  /** For a kamikaze: the nearest living player, if there is one. */
  chase?: { nearest: Entity; distance: number; detection: number; strikeRange: number; missing?: string };
  /** All of the above as plain sentences. */
  sentences: string[];
}

/** How many foes that it doesn't see are explained. */
const MOST_UNSEEN = 5;

/** The living entities among `candidates`, the nearest first. */
function byDistance(
  world: World,
  entity: Entity,
  candidates: readonly Entity[],
): { entity: Entity; distance: number }[] {
  const { x, y } = world.sim.transforms.fields;
  const slot = slotOf(entity);
  return candidates
    .filter((other) => other !== entity && !world.sim.isSpent(slotOf(other)))
    .map((other) => ({ entity: other, distance: lengthOf(x[slotOf(other)]! - x[slot]!, y[slotOf(other)]! - y[slot]!) }))
    .sort((a, b) => a.distance - b.distance);
}

function foesOf(world: World, entity: Entity): FoeInSight[] {
  const seen = world.seenBy(entity).filter((other) => world.hasComponent(other, Transform));
  const visible = new Set([...world.query(Playable, Transform), ...world.query(Team, Transform)]);
  const hostile = [...visible].filter(
    (other) => world.sim.isHostile(slotOf(entity), slotOf(other)) && !seen.includes(other),
  );
  const unseen = byDistance(world, entity, hostile).slice(0, MOST_UNSEEN);
  return [...seen, ...unseen.map((foe) => foe.entity)].map((foe, i) => ({
    entity: foe,
    seen: i < seen.length,
    verdict: world.checkSight(entity, foe),
  }));
}

function chaseOf(world: World, entity: Entity): Explanation['chase'] {
  const { detection, strikeRange } = world.get(entity, AI);
  const [{ entity: nearest, distance } = { entity: 0, distance: 0 }] = byDistance(
    world,
    entity,
    world.query(Playable, Transform),
  );
  const missing = [Transform, Velocity].find((type) => !world.hasComponent(entity, type))?.componentName;
  return { nearest, distance, detection, strikeRange, ...(missing && { missing }) };
}

/** Explains an entity as things stand, as data and as sentences. It changes nothing, and costs nothing until called. */
export function explain(world: World, entity: Entity): Explanation {
  const has = world.hasComponent.bind(world, entity);
  const facts: Omit<Explanation, 'sentences'> = {
    entity,
    name: world.nameOf(entity),
    kind: world.kindOf(entity),
    tick: world.tick,
    ...world.statusOf(entity),
  };
  if (has(Sight) && has(Transform)) facts.sight = foesOf(world, entity);
  if (has(Memory)) facts.memories = memoriesOf(world, entity);
  const brain = inspectBrain(world, entity);
  if (brain) facts.brain = brain;
  if (has(Walker)) {
    const { goalX, goalY } = world.get(entity, Walker);
    facts.journey = { ...journeyOf(world, entity), goal: { x: goalX, y: goalY } };
  }
  if (has(Weapon) || has(Melee)) facts.attack = attackOf(world, entity);
  if (has(AI)) facts.chase = chaseOf(world, entity);
  return { ...facts, sentences: sentencesOf(world, facts) };
}
