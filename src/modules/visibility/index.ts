export { sightConeFor, visibilityOf } from './functions.ts';
export { visibilitiesIn, visibilityModule } from './module.ts';
export { boxesMeet, type Surroundings, Visibilities, Visibility } from './visibilities.ts';
