export { type AsepriteOptions, loadAseprite, sheetFromAseprite } from './sheet.ts';
