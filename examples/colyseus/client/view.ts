import { loadAseprite } from 'foecraft/formats';
import { createRenderer, type Renderer } from 'foecraft/pixi';
import { defineArt } from 'foecraft/sprite';
import { HEIGHT, WIDTH } from '../../../apps/playground/games/shooter/field.ts';
import { MOST_SHIELDS } from '../../../apps/playground/games/shooter/ships.ts';
import { Color } from '../../../apps/playground/looks.ts';
import { Painter } from '../../../apps/playground/paint/painter.ts';
import type { PilotState, ShooterState } from '../server/shooter-state.ts';
import { clipOf } from './clips.ts';
import type { Pose } from './glide.ts';

export const TICK_RATE = 60;

const TURNING = ['dart', 'wasp', 'missile'];
const BANNERS: Record<string, string> = { waiting: 'Move to start', won: 'Mothership down', lost: 'Shot down' };

/** Draws what the server sent. There is no world in the page. */
export class View {
  readonly #renderer: Renderer;
  readonly #painter: Painter;

  static async create(parent: HTMLElement): Promise<View> {
    const [shooter, items] = await Promise.all([loadAseprite('shooter.json'), loadAseprite('items.json')]);
    const art = defineArt({ sheets: { shooter, items } });
    return new View(await createRenderer({ parent, art, width: WIDTH, height: HEIGHT, background: Color.ink }));
  }

  private constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#painter = new Painter(renderer, renderer.hud);
  }

  draw(state: ShooterState, poses: Map<string, Pose>, tick: number, mySeat: number): void {
    const painter = this.#painter;
    painter.clear();
    for (const sprite of painter.container.children) sprite.angle = 0;
    for (let i = 0; i < 60; i++) {
      const depth = 1 + (i % 3);
      painter.box(WIDTH - ((i * i * 37 + 0.2 * tick * depth) % WIDTH), (i * 89) % HEIGHT, 1, 1, Color.pale, depth / 4);
    }
    for (const { kind, x, y, angle, born } of poses.values()) {
      if (kind === 'ship') continue;
      const sprite = painter.icon('shooter', clipOf(kind), x, y, (tick - born) / TICK_RATE);
      if (TURNING.includes(kind)) sprite.angle = (angle * 360) / 256;
    }
    for (const [seat, pilot] of state.pilots.entries()) {
      const ship = poses.get(pilot.ship);
      const taken = state.seats[seat] !== '';
      if (ship && taken && (!pilot.joined || (pilot.shields > 0 && pilot.grace % 10 < 6))) {
        painter.icon('shooter', `player-${seat + 1}`, ship.x, ship.y, tick / TICK_RATE);
        if (seat === mySeat && (!pilot.joined || pilot.grace > 0))
          painter.text('You', ship.x, ship.y - 18, { align: 0.5 });
      }
      this.#drawPilot(seat, pilot, taken);
    }
    if (state.boss > 0) painter.bar(WIDTH / 2 - 70, 6, 140, 5, state.boss, Color.red);
    else painter.text(`Wave ${state.wave}/${state.waves}`, WIDTH / 2, 5, { align: 0.5, color: Color.pale });
    painter.text(BANNERS[state.outcome] ?? state.banner, WIDTH / 2, 76, { align: 0.5, scale: 2, color: Color.yellow });
    this.#renderer.render();
  }

  #drawPilot(seat: number, { joined, score, shields, repair }: PilotState, taken: boolean): void {
    const painter = this.#painter;
    const along = (offset: number): number => (seat ? WIDTH - offset : offset);
    const label = joined ? String(score).padStart(5, '0') : `P${seat + 1}: ${taken ? 'move to join' : 'free seat'}`;
    painter.text(label, along(5), 5, { color: seat ? Color.lime : Color.aqua, align: seat });
    if (!joined) return;
    for (let i = 0; i < MOST_SHIELDS; i++) {
      painter.icon('items', i < shields ? 'heart' : 'heart-empty', along(45 + 11 * i), 9);
    }
    if (repair > 0) painter.text(`Back in ${Math.ceil(repair / TICK_RATE)}`, along(5), 17, { align: seat });
  }
}
