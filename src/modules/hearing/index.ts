export { Footsteps, Hearing, hearingSystem } from './hearing.ts';
