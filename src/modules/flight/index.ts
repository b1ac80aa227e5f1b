export type { FlightOptions } from './flight.ts';
export { Flight } from './flight.ts';
export { flightModule, flyer } from './module.ts';
