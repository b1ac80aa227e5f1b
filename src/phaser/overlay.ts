import type Phaser from 'phaser';
import type { OverlayShape } from '../core/debug/index.ts';
import { lengthOf, type Point } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { type OverlayOptions, overlayOf } from '../debug/index.ts';
import { Labels } from '../debug/overlay/labels.ts';
import { viewOf } from './camera.ts';

const DEPTH = Number.MAX_SAFE_INTEGER;

/** In pixels. A longer line gets longer dashes, so that none takes more than `MAX_DASHES`. */
const DASH = 4;
const MAX_DASHES = 64;

const LABEL = { font: '600 11px system-ui, sans-serif', stroke: '#10131c', strokeThickness: 3 };

function ring({ x, y }: Point, radius: number, sides: number): Point[] {
  const angles = Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides);
  return angles.map((angle) => ({ x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) }));
}

/** Draws a world's overlay with a scene's own Graphics and Text, so that its cameras apply. */
export class SceneOverlay {
  options: OverlayOptions = {};
  readonly #scene: Phaser.Scene;
  readonly #world: World;
  readonly #graphics: Phaser.GameObjects.Graphics;
  readonly #labels: Phaser.GameObjects.Text[] = [];
  /** World units in a pixel of the main camera. */
  #pixel = 1;

  constructor(scene: Phaser.Scene, world: World) {
    this.#scene = scene;
    this.#world = world;
    this.#graphics = scene.sys.add.graphics().setDepth(DEPTH).setName('foecraft-overlay');
    // Unlike the updates, this goes on in a paused scene.
    scene.sys.events.on('prerender', this.#draw, this);
  }

  destroy(): void {
    this.#scene.sys.events.off('prerender', this.#draw, this);
    for (const object of [this.#graphics, ...this.#labels]) object.destroy();
  }

  #draw(): void {
    const { main, cameras } = this.#scene.sys.cameras;
    if (!main || !this.#graphics.scene) return;
    const { shapes } = overlayOf(this.#world, { ...this.options, view: this.options.view ?? viewOf(cameras) });
    this.#pixel = 1 / main.zoom;
    this.#graphics.clear();
    const room = new Labels();
    let labels = 0;
    for (const shape of shapes) {
      if (shape.type === 'text') this.#write(labels++, shape, room);
      else this.#drawShape(shape);
    }
    for (const label of this.#labels.slice(labels)) label.setVisible(false);
  }

  #write(i: number, { x, y, text }: Point & { text: string }, room: Labels): void {
    const pixel = this.#pixel;
    const at = room.place(text, { x: x / pixel, y: y / pixel });
    this.#labels[i] ??= this.#scene.sys.add.text(0, 0, '', LABEL).setOrigin(0.5, 1).setDepth(DEPTH);
    const label = this.#labels[i]
      .setText(text)
      .setPosition(x, at.y * pixel)
      .setScale(pixel)
      .setVisible(true);
    // A camera that was told to ignore the graphics ignores their labels too.
    label.cameraFilter = this.#graphics.cameraFilter;
  }

  #drawShape(shape: Exclude<OverlayShape, { type: 'text' }>): void {
    this.#graphics.fillStyle(shape.color, shape.fill);
    this.#graphics.lineStyle((shape.type === 'line' ? 1.5 : 1) * this.#pixel, shape.color, shape.stroke);
    if ('points' in shape) this.#trace(shape, shape.points, shape.type === 'polygon');
    else if (shape.type === 'circle') this.#trace(shape, ring(shape, shape.radius, 48), true);
    else if (shape.symbol === 'cross') {
      const { x, y } = shape;
      const half = (shape.size * this.#pixel) / 2;
      for (const side of [-half, half]) this.#graphics.lineBetween(x - half, y + side, x + half, y - side);
    } else this.#trace(shape, ring(shape, (shape.size * this.#pixel) / 2, shape.symbol === 'dot' ? 10 : 4), true);
  }

  #trace({ fill, stroke, dashed }: OverlayShape, points: readonly Point[], closed: boolean): void {
    const graphics = this.#graphics.beginPath();
    for (const [i, { x, y }] of points.entries()) graphics[i === 0 ? 'moveTo' : 'lineTo'](x, y);
    if (closed) graphics.closePath();
    if (closed && fill > 0) graphics.fillPath();
    if (stroke > 0 && !dashed) graphics.strokePath();
    if (stroke === 0 || !dashed) return;
    for (let i = closed ? 0 : 1; i < points.length; i++) this.#dash(points.at(i - 1)!, points[i]!);
  }

  #dash(from: Point, to: Point): void {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const halves = 2 * Math.min(MAX_DASHES, Math.ceil(lengthOf(dx, dy) / (2 * DASH * this.#pixel)));
    for (let i = 0; i < halves; i += 2) {
      const [start, end] = [i / halves, (i + 1) / halves];
      this.#graphics.lineBetween(from.x + dx * start, from.y + dy * start, from.x + dx * end, from.y + dy * end);
    }
  }
}
