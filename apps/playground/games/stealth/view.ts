import {
  type Entity,
  Health,
  hidingPlaceOf,
  Lamp,
  LightArea,
  Obstacle,
  Sight,
  visibilityOf,
  type World,
} from 'foecraft';
import type { Renderer } from 'foecraft/pixi';
import type { Conditions, View } from '../../game.ts';
import { Color } from '../../looks.ts';
import { GLYPH_WIDTH } from '../../paint/font.ts';
import { hitFlash, shake } from '../../paint/hurt.ts';
import { clock, Painter } from '../../paint/painter.ts';
import { drawnAt, moodOf, SensesView } from '../../paint/senses.ts';
import { touches } from '../contact.ts';
import { outcomeOf, roundOf, secondsPlayed } from '../round.ts';
import { lineOf, Speech } from './barks.ts';
import { Darkness } from './darkness.ts';
import { FLIGHT, Pebble } from './pebbles.ts';
import { Door, fixtureAt, HEART, HEARTS, Heist, isDoorBlocked, Loot, REACH } from './rules.ts';

export function alarmOf(world: World): number {
  const { thief } = world.get(roundOf(world), Heist);
  const hunted = world.isAlive(thief) && world.query(Sight).some((guard) => moodOf(world, guard).mood === 'alert');
  return Math.max(hitFlash(world, thief), hunted ? 0.2 + 0.06 * Math.sin(world.tick / 12) : 0);
}

function actionAt(world: World, fixture: Entity, hidden: boolean): string {
  if (world.hasComponent(fixture, Lamp)) return world.get(fixture, Lamp).on ? 'put out' : 'light';
  return hidden ? 'come out' : 'hide';
}

export class StealthView implements View {
  readonly #renderer: Renderer;
  readonly #darkness: Darkness;
  readonly #senses: SensesView;
  readonly #signs: Painter;
  readonly #hud: Painter;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#darkness = new Darkness(renderer);
    this.#senses = new SensesView(renderer);
    this.#signs = new Painter(renderer, renderer.over);
    this.#hud = new Painter(renderer, renderer.hud);
  }

  draw(world: World, { debugging, prompts }: Conditions): void {
    const { thief } = world.get(roundOf(world), Heist);
    const { camera } = this.#renderer;
    camera.follow = thief;
    // The extra height keeps the top row of rooms from under the gauges.
    camera.bounds = {
      left: 0,
      top: -18,
      right: world.level.width * world.level.tileWidth,
      bottom: world.level.height * world.level.tileHeight,
    };
    shake(camera, world, 3 * hitFlash(world, thief));
    this.#darkness.draw(world, !debugging);
    if (debugging) this.#senses.clear();
    else this.#senses.draw(world, world.isAlive(thief) ? thief : 0);
    this.#drawSigns(world, thief, prompts);
    this.#drawHud(world, thief);
  }

  #drawSigns(world: World, thief: Entity, prompts: Conditions['prompts']): void {
    const signs = this.#signs;
    const { exit, gems, total } = world.get(roundOf(world), Heist);
    const label = (entity: Entity, text: string, color: number, above = 18): void => {
      const { x, y } = drawnAt(world, entity);
      const half = (text.length * (GLYPH_WIDTH + 1)) / 2 + 2;
      const onMap = Math.min(Math.max(x, half), world.level.width * world.level.tileWidth - half);
      signs.text(text, onMap, y - above, { align: 0.5, color });
    };
    signs.clear();
    for (const pebble of world.query(Pebble)) {
      const { x, y } = drawnAt(world, pebble);
      const share = world.get(pebble, Pebble).age / FLIGHT;
      signs.box(x - 2, y, 4, 2, Color.ink, 0.5);
      signs.icon('items', 'pebble', x, y - 48 * share * (1 - share));
    }
    for (const lamp of world.query(Lamp)) {
      const { x, y } = drawnAt(world, lamp);
      if (world.get(lamp, Lamp).on) signs.icon('items', 'lamp-flame', x, y, world.tick / world.tickRate);
    }
    for (const speaker of world.query(Speech)) label(speaker, lineOf(world, speaker), Color.white, 36);
    label(exit, gems < total ? `Exit: ${total - gems} to go` : 'Exit', gems < total ? Color.pale : Color.lime);
    if (!world.isAlive(thief)) return;
    if (outcomeOf(world) === 'waiting') label(thief, 'You', Color.yellow);
    const button = prompts === 'keys' ? 'E' : 'Use';
    const fixture = fixtureAt(world, thief);
    const hidden = hidingPlaceOf(world, thief) !== 0;
    if (hidden) signs.icon('items', 'locker-taken', drawnAt(world, fixture).x, drawnAt(world, fixture).y);
    if (fixture !== 0 && prompts !== 'none')
      label(thief, `${button}: ${actionAt(world, fixture, hidden)}`, Color.yellow);
    for (const door of world.query(Door).filter((door) => touches(world, thief, door, REACH))) {
      const action = world.get(door, Obstacle).open ? 'shut' : 'open';
      if (world.get(door, Door).locked) label(door, 'Needs the key', Color.yellow);
      else if (prompts !== 'none' && !isDoorBlocked(world, door)) label(door, `${button}: ${action}`, Color.yellow);
    }
  }

  #drawHud(world: World, thief: Entity): void {
    const hud = this.#hud;
    const { width } = this.#renderer;
    const { exit, gems, total, key } = world.get(roundOf(world), Heist);
    const health = world.isAlive(thief) ? world.get(thief, Health).current : 0;
    const hearts = outcomeOf(world) === 'won' ? 0 : HEARTS;
    hud.clear();
    hud.box(0, 0, width, 17, Color.ink);
    for (let i = 0; i < hearts; i++) hud.icon('items', health > i * HEART ? 'heart' : 'heart-empty', 11 + 11 * i, 9);
    hud.icon('items', 'gem', 54, 9);
    hud.text(`${gems}/${total}`, 63, 5, { color: Color.aqua });
    hud.icon('items', 'key', 98, 9).alpha = key ? 1 : 0.25;
    if (world.isAlive(thief) && world.query(LightArea).length > 0) {
      hud.icon('items', 'eye', 118, 9);
      hud.bar(127, 7, 24, 3, visibilityOf(world, thief), Color.yellow);
    }
    hud.text(clock(secondsPlayed(world)), width - 5, 5, { align: 1, color: Color.pale });
    if (width > (world.query(LightArea).length > 0 ? 440 : 320) && world.isAlive(thief))
      hud.text(gems < total ? 'Steal every gem' : 'Now reach the exit!', width / 2, 5, {
        align: 0.5,
        color: gems < total ? Color.pale : Color.lime,
      });
    if (world.isAlive(thief)) this.#pointToNearest(world, thief, gems < total ? this.#lootToFetch(world, key) : [exit]);
  }

  /** Whatever lies about, or only the key while it is the way to all that is left. */
  #lootToFetch(world: World, key: boolean): readonly Entity[] {
    const loot = world.query(Loot);
    return key ? loot : loot.filter((entity) => !world.nameOf(entity).startsWith('vault'));
  }

  /** Shows the nearest goal at the edge of the frame, if it is out of view. */
  #pointToNearest(world: World, thief: Entity, goals: readonly Entity[]): void {
    const { camera, width, height } = this.#renderer;
    const from = drawnAt(world, thief);
    const [nearest] = goals
      .map((entity) => ({ entity, ...drawnAt(world, entity) }))
      .sort((a, b) => Math.hypot(a.x - from.x, a.y - from.y) - Math.hypot(b.x - from.x, b.y - from.y));
    if (!nearest) return;
    const [x, y] = [nearest.x - camera.x + width / 2, nearest.y - camera.y + height / 2];
    if (x > 0 && x < width && y > 17 && y < height) return;
    const [edgeX, edgeY] = [Math.min(Math.max(x, 16), width - 16), Math.min(Math.max(y, 28), height - 10)];
    const hud = this.#hud;
    if (world.hasComponent(nearest.entity, Loot)) {
      // The frame tells it from loot that lies there.
      hud.box(edgeX - 9, edgeY - 8, 18, 16, Color.yellow, 0.75 + 0.25 * Math.sin(world.tick / 10));
      hud.box(edgeX - 8, edgeY - 7, 16, 14, Color.ink);
      hud.icon('items', world.kindOf(nearest.entity), edgeX, edgeY);
    } else hud.text('Exit', edgeX, edgeY - 3, { align: 0.5, color: Color.lime });
  }
}
