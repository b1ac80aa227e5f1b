export type { Actions, KindsOptions } from './build.ts';
export { kindsFromJson, kindsOfScene, loadKinds } from './kinds.ts';
export { type KindOption, optionsOfKind } from './options.ts';
export type { KindsSource } from './source.ts';
export { tiledTypesOf } from './tiled-types.ts';
