export { doorModule } from './module.ts';
export { DoorLock, OpenFor, type OpenForOptions } from './open-for.ts';
