import { Health, Transform, type World } from 'foecraft';
import type { Renderer } from 'foecraft/pixi';
import { Graphics } from 'pixi.js';
import type { Conditions, View } from '../../game.ts';
import { Color } from '../../looks.ts';
import { Painter } from '../../paint/painter.ts';
import { drawnAt } from '../../paint/senses.ts';
import { Fleeting, roundOf } from '../round.ts';
import { Minimap } from './minimap.ts';
import { GEMS, Gem, HEALTH, Hunt } from './rules.ts';
import { Blast, RECHARGE } from './spells.ts';

export const grouped = (count: number): string => count.toLocaleString('en-US');

export class HordeView implements View {
  readonly #renderer: Renderer;
  readonly #whole: boolean;
  readonly #rings: Graphics;
  readonly #hud: Painter;
  #minimap: Minimap | undefined;

  /** With `whole` it shows all of the arena, and the renderer must be in the mode 'direct'. */
  constructor(renderer: Renderer, whole: boolean) {
    this.#renderer = renderer;
    this.#whole = whole;
    this.#rings = renderer.over.addChild(new Graphics());
    this.#hud = new Painter(renderer, renderer.hud);
  }

  draw(world: World, { msPerTick }: Conditions): void {
    const { hero } = world.get(roundOf(world), Hunt);
    this.#hud.container.scale.set(this.#whole && this.#renderer.width > 700 ? 2 : 1);
    if (this.#whole) this.#fit(world);
    else this.#renderer.camera.follow = hero;
    this.#drawRings(world);
    this.#drawHud(world, msPerTick);
  }

  /** Shows the arena below the gauges. */
  #fit({ level }: World): void {
    const [right, bottom] = [level.width * level.tileWidth, level.height * level.tileHeight];
    const gauges = 17 * this.#hud.container.scale.y;
    this.#renderer.fit({
      left: 0,
      top: (-bottom * gauges) / Math.max(1, this.#renderer.height - gauges),
      right,
      bottom,
    });
  }

  #drawRings(world: World): void {
    const rings = this.#rings.clear();
    for (const blast of world.query(Blast, Fleeting)) {
      const { radius, growth } = world.get(blast, Blast);
      if (growth === 0) continue;
      const { x, y } = world.get(blast, Transform);
      const { age, life } = world.get(blast, Fleeting);
      const alpha = Math.min(1, 3 * (1 - age / life));
      rings.circle(x, y, radius - 5).stroke({ color: Color.aqua, alpha: 0.4 * alpha, width: 10 });
      rings.circle(x, y, radius).stroke({ color: Color.white, alpha, width: 2 });
    }
    const { hero } = world.get(roundOf(world), Hunt);
    for (const entity of [...world.query(Gem), ...(this.#whole && world.isAlive(hero) ? [hero] : [])]) {
      const { x, y } = drawnAt(world, entity);
      const radius = (this.#whole ? 26 : 11) + 2 * Math.sin(world.tick / 8);
      rings
        .circle(x, y, radius)
        .stroke({ color: entity === hero ? Color.white : Color.aqua, width: this.#whole ? 7 : 1 });
    }
  }

  #drawHud(world: World, msPerTick: number): void {
    const hud = this.#hud;
    const width = this.#renderer.width / hud.container.scale.x;
    const { hero, gems, count, recharge } = world.get(roundOf(world), Hunt);
    const health = world.isAlive(hero) ? world.get(hero, Health).current : 0;
    const figures = `${grouped(count)} swarmers  ${msPerTick.toFixed(msPerTick < 10 ? 2 : 1)} ms a tick`;
    const narrow = width < 440;
    hud.clear();
    hud.box(0, 0, width, narrow ? 28 : 17, Color.ink);
    hud.icon('items', 'heart', 10, 9);
    hud.bar(18, 6, 50, 5, health / HEALTH, Color.red);
    hud.icon('items', 'gem', 82, 9);
    hud.text(`${gems}/${GEMS}`, 90, 5, { color: Color.aqua });
    hud.text('Shockwave', 120, 5, { color: recharge === 0 ? Color.yellow : Color.pale });
    hud.bar(178, 6, 30, 5, 1 - recharge / RECHARGE, recharge === 0 ? Color.yellow : Color.pale);
    hud.text(figures, width - 5, narrow ? 17 : 5, { align: 1 });
    if (!this.#whole) this.#drawMinimap(world, width, narrow ? 33 : 22);
  }

  #drawMinimap(world: World, width: number, top: number): void {
    const hud = this.#hud;
    this.#minimap ??= new Minimap(world);
    this.#minimap.update(world);
    const { texture, scale } = this.#minimap;
    const left = width - texture.width - 5;
    const { hero } = world.get(roundOf(world), Hunt);
    hud.box(left - 1, top - 1, texture.width + 2, texture.height + 2, Color.pale);
    hud.image(texture, left, top);
    for (const entity of [...world.query(Gem), ...(world.isAlive(hero) ? [hero] : [])]) {
      const { x, y } = world.get(entity, Transform);
      hud.box(left + x * scale - 1, top + y * scale - 1, 3, 3, entity === hero ? Color.white : Color.aqua);
    }
  }
}
