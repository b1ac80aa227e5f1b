import { Container, type Renderer, RenderTexture, UniformGroup } from 'pixi.js';
import type { View } from './view.ts';

/**
 * A picture of how far forward the level's tall tiles stand, pixel by pixel. Sprites are hidden where it has a tile
 * in front of them. So the level is drawn layer by layer, as in its editor, and a sprite still goes behind a wall.
 */
export class Occlusion {
  /** Holds the quads that write depths, in pixels of the level's picture. */
  readonly tiles = new Container();
  readonly texture = RenderTexture.create({ width: 1, height: 1, scaleMode: 'nearest', dynamic: true });
  /** The view's left and top, and its density. */
  readonly uniforms = new UniformGroup({ uView: { value: new Float32Array(3), type: 'vec3<f32>' } });
  readonly #scene = new Container({ children: [this.tiles] });

  /** `width` and `height` are the frame's, in its own pixels. */
  draw(pixi: Renderer, { left, top, density }: View, width: number, height: number): void {
    this.texture.resize(width, height);
    this.uniforms.uniforms.uView.set([left, top, density]);
    this.uniforms.update();
    this.tiles.scale.set(density);
    this.tiles.position.set(-left * density, -top * density);
    pixi.render({ container: this.#scene, target: this.texture, clear: true, clearColor: [0, 0, 0, 0] });
  }

  destroy(): void {
    this.#scene.destroy({ children: true });
    this.texture.destroy(true);
  }
}
