import { type Entity, Health, Playable, Transform, type World } from 'foecraft';
import type { Renderer } from 'foecraft/pixi';
import { type Texture, TilingSprite } from 'pixi.js';
import type { Conditions, View } from '../../game.ts';
import { Color } from '../../looks.ts';
import { hitFlash, shake } from '../../paint/hurt.ts';
import { Painter } from '../../paint/painter.ts';
import { drawnAt } from '../../paint/senses.ts';
import { isOver, outcomeOf, roundOf } from '../round.ts';
import { HEIGHT, WIDTH } from './field.ts';
import { Boss, Foe } from './foes.ts';
import { GRACE, MOST_SHIELDS, Pilot } from './ships.ts';
import { WARNING, WAVES, Waves } from './waves.ts';

/** The backdrops from far to near, and how fast each scrolls, in pixels a tick. */
export const BACKDROPS = [
  ['stars-far', 0.12],
  ['stars-near', 0.5],
  ['ridge', 1.25],
] as const;

const COLORS = [Color.aqua, Color.lime];
/** How each seat joins. A touch screen has the controls of one ship. */
const JOIN_PROMPTS = { keys: ['P1: Space to join', 'P2: Enter to join'], touch: ['P1: Fire to join'], none: [] };

/** How recent the last hit on any ship is, from 0 to 1. */
export function shipHitFlash(world: World): number {
  const ticks = world.query(Pilot).map((ship) => world.get(ship, Pilot).struck);
  return Math.max(...ticks.map((tick) => (tick > 0 ? 1 - (world.tick - tick) / 20 : 0)), 0);
}

export class ShooterView implements View {
  readonly #renderer: Renderer;
  readonly #backdrops: TilingSprite[];
  readonly #ships: Painter;
  readonly #hud: Painter;

  constructor(renderer: Renderer, backdrops: readonly Texture[]) {
    this.#renderer = renderer;
    Object.assign(renderer.camera, { x: WIDTH / 2, y: HEIGHT / 2 });
    // They overhang the frame, so that a shake shows no edge.
    this.#backdrops = backdrops.map((texture) => {
      const height = Math.min(texture.height, HEIGHT + 8);
      return renderer.behind.addChild(
        new TilingSprite({ texture, x: -4, y: HEIGHT + 4 - height, width: WIDTH + 8, height }),
      );
    });
    this.#ships = new Painter(renderer, renderer.over);
    this.#hud = new Painter(renderer, renderer.hud);
  }

  draw(world: World, { prompts }: Conditions): void {
    for (const [i, [, speed]] of BACKDROPS.entries()) {
      this.#backdrops[i]!.tilePosition.x = -Math.round((world.tick + world.alpha) * speed) % 256;
    }
    shake(this.#renderer.camera, world, 3 * shipHitFlash(world));
    this.#ships.clear();
    this.#hud.clear();
    for (const ship of world.query(Pilot)) this.#drawPilot(world, ship, JOIN_PROMPTS[prompts]);
    for (const foe of world.query(Foe).filter((foe) => hitFlash(world, foe, 5) > 0)) {
      const { x, y } = world.get(foe, Transform);
      this.#ships.icon('shooter', 'explosion', x - (world.hasComponent(foe, Boss) ? 18 : 7), y);
    }
    this.#drawWave(world);
  }

  #drawPilot(world: World, ship: Entity, joinPrompts: readonly string[]): void {
    const hud = this.#hud;
    const { seat, joined, shields, score, grace, repair } = world.get(ship, Pilot);
    const color = COLORS[seat % 2]!;
    const align = seat % 2;
    const along = (offset: number): number => (align ? WIDTH - offset : offset);
    const over = isOver(outcomeOf(world));
    const waiting = outcomeOf(world) === 'waiting';
    if ((waiting && seat === 0) || (world.hasComponent(ship, Playable) && (grace < GRACE / 10 || grace % 10 < 6))) {
      const { x, y } = drawnAt(world, ship);
      this.#ships.icon('shooter', `player-${align + 1}`, x, y, world.tick / world.tickRate);
    }
    if (!joined) {
      if (!over) hud.text(joinPrompts[seat] ?? '', along(5), 5, { color, align });
      return;
    }
    hud.text(String(score).padStart(5, '0'), along(5), 5, { color, align });
    if (shields === 0 && !over) hud.text(`Back in ${Math.ceil(repair / world.tickRate)}`, along(42), 5, { align });
    else
      for (let i = 0; i < MOST_SHIELDS; i++)
        hud.icon('items', i < shields ? 'heart' : 'heart-empty', along(45 + 11 * i), 9);
  }

  #drawWave(world: World): void {
    if (outcomeOf(world) !== 'playing') return;
    const hud = this.#hud;
    const { wave, age } = world.get(roundOf(world), Waves);
    const [boss] = world.query(Boss);
    if (boss) {
      const { current, max } = world.get(boss, Health);
      hud.bar(WIDTH / 2 - 70, 6, 140, 5, current / max, Color.red);
    } else hud.text(`Wave ${wave + 1}/${WAVES.length}`, WIDTH / 2, 5, { align: 0.5, color: Color.pale });
    if (age < WARNING) hud.text(WAVES[wave]!.title, WIDTH / 2, 76, { align: 0.5, scale: 2, color: Color.yellow });
  }
}
