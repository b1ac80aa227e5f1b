export { Flight, type FlightOptions, Flights } from './flight.ts';
