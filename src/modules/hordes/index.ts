export { Hordes, Swarmer } from './horde.ts';
