export { Crouching, LowCover } from './cover.ts';
export { hide, hidingPlaceOf, lightAt, unhide } from './functions.ts';
export { HidingPlace } from './hiding.ts';
export { STEALTH_KINDS } from './kinds.ts';
export { Lamp, LightArea } from './light.ts';
export { stealthModule } from './module.ts';
