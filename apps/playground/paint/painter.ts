import type { Renderer } from 'foecraft/pixi';
import { Container, Sprite, Texture } from 'pixi.js';
import { Color } from '../looks.ts';
import { createGlyphs, GLYPH_WIDTH } from './font.ts';

export interface TextStyle {
  /** Default white. */
  color?: number;
  /** Which part of the text is at `x`: 0 its left, 0.5 its middle, 1 its right. Default 0. */
  align?: number;
  /** Default 1. */
  scale?: number;
}

/** Draws text, icons and bars afresh each frame, on whole pixels, with sprites that it reuses. */
export class Painter {
  readonly container = new Container();
  readonly #renderer: Renderer;
  readonly #glyphs = createGlyphs();
  #used = 0;

  constructor(renderer: Renderer, parent: Container) {
    this.#renderer = renderer;
    parent.addChild(this.container);
  }

  /** Wipes the last frame's drawing. */
  clear(): void {
    for (const child of this.container.children) child.visible = false;
    this.#used = 0;
    this.container.label = '';
  }

  /** Puts a texture with its own anchor at a point. The sprite is good until `clear`. */
  image(texture: Texture, x: number, y: number): Sprite {
    const sprite = (this.container.children[this.#used++] ?? this.container.addChild(new Sprite())) as Sprite;
    Object.assign(sprite, { texture, x: Math.round(x), y: Math.round(y), tint: 0xffffff, alpha: 1, visible: true });
    sprite.anchor.copyFrom(texture.defaultAnchor ?? { x: 0, y: 0 });
    sprite.scale.set(1);
    return sprite;
  }

  icon(sheet: string, clip: string, x: number, y: number, seconds = 0): Sprite {
    return this.image(this.#renderer.textureOf(sheet, clip, seconds), x, y);
  }

  box(x: number, y: number, width: number, height: number, color: number, alpha = 1): void {
    const sprite = Object.assign(this.image(Texture.WHITE, x, y), { tint: color, alpha });
    sprite.scale.set(Math.round(width) / Texture.WHITE.width, Math.round(height) / Texture.WHITE.height);
  }

  /** An outlined gauge, with a `share` of it from 0 to 1 filled. */
  bar(x: number, y: number, width: number, height: number, share: number, color: number): void {
    this.box(x - 1, y - 1, width + 2, height + 2, Color.ink);
    this.box(x, y, width, height, Color.slate);
    this.box(x, y, Math.ceil(width * share), height, color);
  }

  /** One line in capitals, with its top at `y`. The container's `label` lists the lines, for tools and tests. */
  text(text: string, x: number, y: number, { color = Color.white, align = 0, scale = 1 }: TextStyle = {}): void {
    this.container.label += `${text}\n`;
    const step = (GLYPH_WIDTH + 1) * scale;
    const left = Math.round(x - align * step * text.length);
    for (const [i, letter] of [...text.toUpperCase()].entries()) {
      const sprite = this.image(this.#glyphs.get(letter) ?? Texture.EMPTY, left + i * step - scale, y - scale);
      sprite.tint = color;
      sprite.scale.set(scale);
    }
  }
}

/** Seconds as m:ss. */
export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
