// Gives tests the public API as globals, for use inside `page.evaluate`.
import * as core from 'foecraft';
import * as formats from 'foecraft/formats';
import * as pixi from 'foecraft/pixi';
import * as sprite from 'foecraft/sprite';
import { Graphics, Sprite as PixiSprite } from 'pixi.js';
import * as sheets from '../../src/formats/sheets.ts';

const F = { ...core, ...formats, ...sheets, ...sprite, ...pixi, Graphics, PixiSprite };
Object.assign(globalThis, { F });

export type Api = typeof F;
