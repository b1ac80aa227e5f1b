import { type Component, defineComponentWith } from '../../core/ecs/index.ts';
import { checkChoice, checkInteger, checkKeys, FoecraftError, show } from '../../core/math/index.ts';

/** Who may open a door, and from where. It needs `teams`, `names` or both. */
export interface OpenForOptions {
  /** The teams whose walkers may open it. */
  teams?: number | readonly number[];
  /** The names of single walkers that may open it, whatever their teams. */
  names?: string | readonly string[];
  /** Makes it a one-way door, which opens only for those who come from this side. Default: from any side. */
  from?: 'left' | 'right' | 'above' | 'below';
}

/** The `from` field is a place in this list, plus one, or 0 for any side. Saves hold it, so the order never changes. */
export const SIDES = ['left', 'right', 'above', 'below'] as const;

/** Parts the names in the `names` field. */
export const SEPARATOR = '\n';

const listOf = <T>(value: T | readonly T[]): readonly T[] => (Array.isArray(value) ? value : [value as T]);

function checkName(name: unknown): string {
  if (typeof name === 'string' && name !== '' && !name.includes(SEPARATOR)) return name;
  throw new FoecraftError(`A name of "openFor" must be one line of text, such as "warden", but is ${show(name)}.`);
}

/** `OpenFor` with its working state: `held` is set while the door is open for a walker. */
export const DoorLock = defineComponentWith(
  'foecraft:OpenFor',
  { teams: 'u32', held: 'bool', names: 'text', from: 'u8' },
  { module: 'door', ranges: { from: [0, SIDES.length] } },
  (who: number | readonly number[] | OpenForOptions) => {
    const options = (typeof who === 'number' || Array.isArray(who) ? { teams: who } : who) as OpenForOptions;
    if (typeof options === 'object' && options !== null) checkKeys('"openFor"', options, ['teams', 'names', 'from']);
    if (options?.teams === undefined && options?.names === undefined)
      throw new FoecraftError(
        `"openFor" must be a list of teams, such as [1], or have "teams" or "names", but is ${show(who)}.`,
      );
    const { teams = [], names = [], from } = options;
    const bits = listOf(teams).map((team) => 1 << checkInteger('A team of "openFor"', team, 0, 31));
    return {
      teams: bits.reduce((all, bit) => all | bit, 0) >>> 0,
      names: listOf(names).map(checkName).join(SEPARATOR),
      from: from === undefined ? 0 : SIDES.indexOf(checkChoice('The "from" of "openFor"', from, SIDES)) + 1,
    };
  },
);

/** Lets some walkers open a door. `teams` has a bit for each team. */
export const OpenFor: Component<
  { readonly teams: 'u32'; readonly names: 'text'; readonly from: 'u8' },
  [who: number | readonly number[] | OpenForOptions]
> = DoorLock;
