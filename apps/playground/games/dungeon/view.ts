import { Collider, cooldownOf, currentAttack, type Entity, Health, hasStatus, Transform, type World } from 'foecraft';
import type { Renderer } from 'foecraft/pixi';
import type { View } from '../../game.ts';
import { Color } from '../../looks.ts';
import { hitFlash, shake } from '../../paint/hurt.ts';
import { clock, Painter } from '../../paint/painter.ts';
import { drawnAt } from '../../paint/senses.ts';
import { outcomeOf, roundOf, secondsPlayed } from '../round.ts';
import { foesIn, HEALTH, Quest, Room } from './rules.ts';

const PHASES = ['Warlord', 'Warlord: the duel', 'Warlord: the muster', 'Warlord: the fury'];
/** The share of its way that the camera has left after a tick, and the least that it shows round the hero. */
const GLIDE = 0.88;
const MARGIN = 40;
/** How many ticks a word stays over somebody's head. */
const REMARK_TICKS = 36;
const REMARKS: Readonly<Record<string, [text: string, color: number]>> = {
  'blocked shield': ['Blocked', Color.pale],
  'windup heal': ['Healing', Color.lime],
  'windup summon': ['Summoning', Color.orange],
};

export class DungeonView implements View {
  readonly #renderer: Renderer;
  readonly #signs: Painter;
  readonly #hud: Painter;
  /** The latest remark on each entity. It is only drawing, so it needn't survive scrubbing. */
  readonly #remarks = new Map<Entity, { tick: number; text: string; color: number }>();
  #lastTick = Infinity;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#signs = new Painter(renderer, renderer.over);
    this.#hud = new Painter(renderer, renderer.hud);
  }

  draw(world: World, { debugging }: { debugging: boolean }): void {
    const { hero, boss } = world.get(roundOf(world), Quest);
    this.#moveCamera(world);
    this.#signs.clear();
    for (const body of world.query(Health)) this.#drawCondition(world, body, body !== hero && body !== boss);
    this.#drawRemarks(world);
    if (world.isAlive(hero)) this.#drawSword(world, hero);
    if (!debugging) this.#hideRooms(world);
    this.#drawHud(world);
  }

  /** It glides to the middle of the room, so that no attack comes from out of view. In a small frame it follows the hero. */
  #moveCamera(world: World): void {
    const { camera, width, height } = this.#renderer;
    const { hero, room } = world.get(roundOf(world), Quest);
    const ticks = world.tick - this.#lastTick;
    this.#lastTick = world.tick;
    camera.bounds = null;
    shake(camera, world, 3 * hitFlash(world, hero));
    if (!world.isAlive(hero)) return;
    const from = drawnAt(world, hero);
    const middle = room === 0 ? from : world.get(room, Transform);
    const share = ticks < 0 ? 1 : 1 - GLIDE ** ticks;
    const near = (centre: number, own: number, frame: number): number =>
      Math.min(Math.max(centre, own - frame / 2 + MARGIN), own + frame / 2 - MARGIN);
    camera.x += share * (near(middle.x, from.x, width) - camera.x);
    camera.y += share * (near(middle.y - 4, from.y, height) - camera.y);
  }

  #drawCondition(world: World, body: Entity, withBar: boolean): void {
    const { x, y } = drawnAt(world, body);
    const { current, max } = world.get(body, Health);
    const color =
      hitFlash(world, body) > 0.5 ? Color.white : world.kindOf(body) === 'companion' ? Color.lime : Color.red;
    if (withBar && current < max) this.#signs.bar(x - 7, y + 10, 14, 2, current / max, color);
    if (!hasStatus(world, body, 'stun')) return;
    for (let star = 0; star < 3; star++) {
      const angle = world.tick / 8 + (2 * Math.PI * star) / 3;
      this.#signs.box(x - 1 + 7 * Math.cos(angle), y - 14 + 2 * Math.sin(angle), 2, 2, Color.yellow);
    }
  }

  #drawRemarks(world: World): void {
    for (const { type, detail, source, target, tick } of world.events) {
      const [text, color] = REMARKS[`${type} ${detail}`] ?? [];
      if (text && color) this.#remarks.set(type === 'blocked' ? target : source, { tick, text, color });
    }
    for (const [entity, { tick, text, color }] of this.#remarks) {
      const age = world.tick - tick;
      if (age < 0 || age > REMARK_TICKS || !world.isAlive(entity)) {
        this.#remarks.delete(entity);
        continue;
      }
      const { x, y } = drawnAt(world, entity);
      this.#signs.text(text, x, y - 22 - age / 8, { align: 0.5, color });
    }
  }

  /** The blade is held back through the wind-up, and crosses its arc while the attack is active. */
  #drawSword(world: World, hero: Entity): void {
    const attack = currentAttack(world, hero);
    if (attack?.name !== 'sword' || (attack.phase === 'recovering' && attack.progress > 0.5)) return;
    const { x, y } = drawnAt(world, hero);
    const { headingX, headingY } = world.get(hero, Transform);
    const swing = { 'winding-up': 0, active: attack.progress, recovering: 1 }[attack.phase];
    const angle = Math.atan2(headingY, headingX) + 2.4 * (swing - 0.5);
    for (let along = 7; along < 26; along++) {
      const color = along < 10 ? Color.yellow : Color.aqua;
      this.#signs.box(x - 1 + along * Math.cos(angle), y - 1 + along * Math.sin(angle), 2, 2, color);
    }
  }

  /** Rooms that the hero has not entered are dark, and those that an open door leads to are dim. */
  #hideRooms(world: World): void {
    const { hero } = world.get(roundOf(world), Quest);
    for (const room of world.query(Room).filter((entity) => !world.get(entity, Room).visited)) {
      const { x, y } = world.get(room, Transform);
      const { width, height } = world.get(room, Collider);
      const from = world.isAlive(hero) ? drawnAt(world, hero) : { x: Infinity, y: Infinity };
      const gap = Math.max(Math.abs(from.x - x) - width / 2, Math.abs(from.y - y) - height / 2);
      this.#signs.box(
        x - width / 2,
        y - height / 2,
        width,
        height,
        Color.ink,
        Math.min(1, Math.max(0, gap / 48 - 0.25)),
      );
    }
  }

  #drawHud(world: World): void {
    const hud = this.#hud;
    const { width, height } = this.#renderer;
    const { hero, boss, room, phase } = world.get(roundOf(world), Quest);
    const alive = world.isAlive(hero);
    hud.clear();
    hud.box(0, 0, width, 17, Color.ink);
    hud.icon('items', 'heart', 11, 9);
    hud.bar(21, 4, 60, 5, alive ? world.get(hero, Health).current / HEALTH : 0, Color.red);
    hud.bar(21, 11, 60, 2, alive ? Math.max(0, 1 - 2 * cooldownOf(world, hero, 'roll')) : 0, Color.aqua);
    hud.text(clock(secondsPlayed(world)), width - 5, 5, { align: 1, color: Color.pale });
    const foes = room === 0 ? 0 : foesIn(world, room).length;
    if (room !== 0 && width > 320 && outcomeOf(world) !== 'won') {
      const text = foes > 0 ? `${world.nameOf(room)}: ${foes} left` : 'The doors are open';
      hud.text(text, width / 2, 5, { align: 0.5, color: foes > 0 ? Color.pale : Color.lime });
    }
    if (phase === 0 || !world.isAlive(boss)) return;
    const { current, max } = world.get(boss, Health);
    const length = Math.min(200, width - 24);
    hud.text(PHASES[phase] ?? '', width / 2, height - 20, { align: 0.5, color: Color.orange });
    hud.bar((width - length) / 2, height - 10, length, 5, current / max, Color.orange);
  }
}
