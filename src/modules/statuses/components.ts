import { NOT_NEGATIVE } from '../../core/bodies/index.ts';
import { defineComponent } from '../../core/ecs/index.ts';
import { MOST_TICKS } from '../push/index.ts';
import { MOST_STATUSES } from './rules.ts';

/** What `formerTeam` holds for an entity that is not charmed, and for one that had no Team before. */
export const NOT_CHARMED = 0;
export const NO_TEAM = 1;
/** Otherwise it holds the team plus this. */
export const FIRST_TEAM = 2;

/**
 * An entity's statuses: the first `count` entries, the oldest first. `ticks` is how long each has left, `age` how long it
 * has run, and `owed` the damage that it has built up for its next pulse.
 */
export const Statuses = defineComponent(
  'foecraft:Statuses',
  {
    count: 'u8',
    formerTeam: 'u8',
    charmTeam: 'u8',
    id: ['i32', MOST_STATUSES],
    ticks: ['i32', MOST_STATUSES],
    age: ['i32', MOST_STATUSES],
    strength: ['f32', MOST_STATUSES],
    owed: ['f64', MOST_STATUSES],
    source: ['entity', MOST_STATUSES],
  },
  {
    module: 'status',
    pooled: true,
    ranges: {
      count: [0, MOST_STATUSES],
      formerTeam: [0, FIRST_TEAM + 31],
      charmTeam: [0, 31],
      ticks: [0, MOST_TICKS],
      strength: NOT_NEGATIVE,
      owed: NOT_NEGATIVE,
    },
  },
);

/** The names of the statuses that don't take hold on an entity, one a line. */
export const Immunities = defineComponent('foecraft:Immunities', { names: 'text' }, { module: 'status', pooled: true });
