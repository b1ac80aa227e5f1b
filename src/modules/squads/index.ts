export { type SquadStatus, squadOf } from './functions.ts';
export type { SquadOptions } from './member.ts';
export { squadModule } from './module.ts';
export type { AlarmLevel, Bark } from './squads.ts';
