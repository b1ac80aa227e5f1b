export type { SquadTask } from '../core/world/index.ts';
export {
  type AlarmLevel,
  type Bark,
  type SquadOptions,
  type SquadReport,
  squadModule,
  squadOf,
} from '../modules/squads/index.ts';
