import { type SchemaType, schema } from '@colyseus/schema';
import { WorldState } from './world-state.ts';

/** `ship` is its key in `bodies`. `grace` and `repair` count ticks down. */
export const PilotState = schema(
  { ship: 'string', joined: 'boolean', shields: 'uint8', score: 'uint32', grace: 'uint8', repair: 'uint16' },
  'PilotState',
);
export type PilotState = SchemaType<typeof PilotState>;

/** `wave` counts from 1, `banner` is its title while it is announced, and `boss` the share of that one's health left. */
export const ShooterState = WorldState.extends(
  { pilots: [PilotState], outcome: 'string', wave: 'uint8', waves: 'uint8', banner: 'string', boss: 'float32' },
  'ShooterState',
);
export type ShooterState = SchemaType<typeof ShooterState>;
