import { defineComponentWith } from '../../core/ecs/index.ts';
import { checkInteger, FoecraftError, show } from '../../core/math/index.ts';

/** Lets the walkers of some teams open a door. `teams` has a bit for each, and `held` is set while it is open for one. */
export const OpenFor = defineComponentWith(
  'foecraft:OpenFor',
  { teams: 'u32', held: 'bool' },
  { module: 'door' },
  (teams: readonly number[]) => {
    if (!Array.isArray(teams))
      throw new FoecraftError(`"openFor" must be a list of teams, such as [1], but is ${show(teams)}.`);
    return {
      teams: teams.reduce((bits, team) => bits | (1 << checkInteger('A team of "openFor"', team, 0, 31)), 0) >>> 0,
    };
  },
);
