export type { SquadTask } from '../core/world/index.ts';
export {
  type AlarmLevel,
  type Bark,
  type SquadOptions,
  type SquadStatus,
  squadModule,
  squadOf,
} from '../modules/squads/index.ts';
