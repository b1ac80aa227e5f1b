import type { LookOptions } from 'foecraft/sprite';
import { Texture } from 'pixi.js';
import type { Game } from '../../game.ts';
import { ASSETS, loadArt } from '../../looks.ts';
import { roundOf } from '../round.ts';
import { Button, createShooter, HEIGHT, outcomeOf, Pilot, shipOf, WIDTH } from './rules.ts';
import { BACKDROPS, ShooterView, shipHitFlash } from './view.ts';
import { WAVES, Waves } from './waves.ts';

async function loadBackdrop(name: string): Promise<Texture> {
  const image = Object.assign(new Image(), { src: `${ASSETS}${name}.png` });
  await image.decode();
  const texture = Texture.from(image, true);
  texture.source.scaleMode = 'nearest';
  return texture;
}

const look = (idle: string, more: Partial<LookOptions> = {}): LookOptions => ({ sheet: 'shooter', idle, ...more });

const LOOKS = {
  // The view draws ships, which blink and take their seat's colour.
  ship: { sheet: 'items', idle: 'nothing' },
  'laser-1': look('bullet-1', { layer: -1 }),
  'laser-2': look('bullet-2', { layer: -1 }),
  arrow: look('bullet-enemy', { layer: 2 }),
  explosion: look('explosion', { layer: 1 }),
  ...Object.fromEntries(['dart', 'wasp', 'missile'].map((kind) => [kind, look(kind, { turn: 'rotate' })])),
  ...Object.fromEntries(['saucer', 'gunship', 'boss', 'pickup'].map((kind) => [kind, look(kind)])),
};

export const shooter: Game = {
  id: 'shooter',
  title: 'Shooter',
  tip: { keys: 'Hold Space to fire.', touch: 'Hold the Fire button to shoot.' },
  goal: 'Fight through six waves and bring down the mothership. Green pickups give a heart and a gun.',
  endings: { won: 'Mothership down', lost: 'Shot down' },
  players: 2,
  controls: [
    ['WASD / arrows', 'fly'],
    ['Space', 'fire'],
    ['Enter', 'a second player joins and fires, and takes the arrows'],
  ],
  buttons: ['Fire'],
  async load() {
    const [art, ...backdrops] = await Promise.all([
      loadArt(['shooter', 'items'], LOOKS),
      ...BACKDROPS.map(([name]) => loadBackdrop(name)),
    ]);
    return {
      art,
      framing: () => ({ width: WIDTH, height: HEIGHT }),
      createWorld: () => createShooter({ components: art.components, systems: art.systems }),
      createView: (renderer) => new ShooterView(renderer, backdrops),
      drive(world, [first, second]) {
        // Many play alone with the arrows and Space, so the second seat's keys fly the first ship until it fires.
        const alone = !world.get(shipOf(world, 1), Pilot).joined && !second!.buttons;
        const steered = second!.x || second!.y ? { ...second!, buttons: first!.buttons } : first!;
        const inputs = alone ? [steered, { x: 0, y: 0, buttons: 0 }] : [first!, second!];
        for (const [seat, { x, y, buttons }] of inputs.entries()) {
          world.setInput(shipOf(world, seat), { x, y, buttons: buttons ? Button.Fire : 0 });
        }
      },
      outcome: outcomeOf,
      alarm: shipHitFlash,
      summary(world) {
        const pilots = world.query(Pilot).map((ship) => world.get(ship, Pilot));
        const scores = pilots
          .filter(({ joined }) => joined)
          .map(({ seat, score }) => `Player ${seat + 1} scored ${score}.`);
        return [`Wave ${world.get(roundOf(world), Waves).wave + 1} of ${WAVES.length}.`, ...scores].join(' ');
      },
    };
  },
};
