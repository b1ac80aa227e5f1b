export { type AsepriteOptions, loadAseprite, sheetFromAseprite } from './aseprite/index.ts';
