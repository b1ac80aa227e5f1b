export { type AsepriteOptions, loadAseprite, sheetFromAseprite } from './aseprite.ts';
