export { type ClueType, clueModule, Wariness } from '../modules/clues/index.ts';
export { doorModule, OpenFor, type OpenForOptions } from '../modules/doors/index.ts';
export { Nose, scentModule } from '../modules/scent/index.ts';
export {
  Crouching,
  HidingPlace,
  hide,
  hidingPlaceOf,
  Lamp,
  LightArea,
  LowCover,
  lightAt,
  stealthModule,
  unhide,
} from '../modules/stealth/index.ts';
export { sightConeFor, Visibility, visibilityModule, visibilityOf } from '../modules/visibility/index.ts';
