import type { Entity, IntList, Store } from '../../ecs/index.ts';
import type { Point } from '../../math/index.ts';

/** Something that an agent has sensed. */
export interface Stimulus extends Point {
  /** Who it is. Default 0: only a place to look into. */
  entity?: Entity;
  /** The awareness to which it raises the agent, from 0 to 1. At 1 the agent is alert. Default 0.5. */
  awareness?: number;
  /** Its velocity, in world units a second. Default 0. */
  vx?: number;
  vy?: number;
}

type Numbers = ArrayLike<number>;

/** What agents have sensed, by slot. The readers tell of the chosen target, and give 0 or false when there is none. */
export interface Stimuli {
  /** Who can remember. */
  readonly store: Pick<Store, 'has' | 'members'>;
  /** The records of all agents. `chosen` gives an index into them. */
  readonly fields: { x: Numbers; y: Numbers; vx: Numbers; vy: Numbers; awareness: Numbers; ticksAgo: Numbers };
  /** Records a checked stimulus, and tells whether it was kept: sight of the same entity, or a full memory, outweighs it. */
  report(slot: number, sense: string, stimulus: Stimulus): boolean;
  /** The index of the target's record in `fields`, or -1. */
  chosen(slot: number): number;
  target(slot: number): Entity;
  sees(slot: number): boolean;
  /** Whether an agent knows where another is now: it sees it, or tracks it after a taunt. */
  perceives(slot: number, other: number): boolean;
  /** Fills `pairs` with two slots for each case of `perceives`. A pair may come twice. */
  listPerceived(pairs: IntList): void;
  isAlert(slot: number): boolean;
  forget(slot: number): void;
  forgetAll(slot: number): void;
  /** Makes the foe that `setTarget` named its target, where that is now, and tells whether there is one. */
  track(slot: number): boolean;
  shout(slot: number, radius: number): void;
}
