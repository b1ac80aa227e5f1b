import { Health, type World } from 'foecraft';
import { loadScene } from 'foecraft/formats';
import type { Renderer } from 'foecraft/pixi';
import type { Game, View } from '../../game.ts';
import { loadDungeonArt } from '../../looks.ts';
import { hitFlash, shake } from '../../paint/hurt.ts';
import { clock, Painter } from '../../paint/painter.ts';
import { outcomeOf, roundOf, secondsPlayed } from '../round.ts';
import { Climb, createPlatformer, HEART, HEARTS, JUMP } from './rules.ts';

const MAP = '/scenes/cliffs.tmj';
const BEASTS = ['pacer', 'hopper', 'leaper', 'bat', 'crawler', 'thrower'];

const climbOf = (world: World): { hero: number; stomps: number } => world.get(roundOf(world), Climb);

function createView(renderer: Renderer): View {
  const hud = new Painter(renderer, renderer.hud);
  return {
    draw(world) {
      const { hero } = climbOf(world);
      renderer.camera.follow = hero;
      shake(renderer.camera, world, 3 * hitFlash(world, hero));
      hud.clear();
      if (!world.isAlive(hero)) return;
      const hearts = world.get(hero, Health).current / HEART;
      for (let i = 0; i < HEARTS; i++) hud.icon('items', i < hearts ? 'heart' : 'heart-empty', 10 + 11 * i, 9);
    },
  };
}

export const platformer: Game = {
  id: 'platformer',
  title: 'Platformer',
  tip: { keys: 'Space jumps.', touch: 'The Jump button jumps.' },
  goal: 'Reach the gate at the top. Land on a beast to be rid of it, and keep off the thorns.',
  endings: { won: 'You reached the gate', lost: 'Out of hearts' },
  players: 1,
  controls: [
    ['WASD / arrows', 'run, climb and drop'],
    ['Space', 'jump'],
  ],
  buttons: ['Jump'],
  map: MAP,
  async load() {
    // The map draws the exit.
    const [scene, art] = await Promise.all([
      loadScene(MAP),
      loadDungeonArt({ exit: { sheet: 'items', idle: 'nothing' } }, BEASTS),
    ]);
    return {
      art,
      framing: () => ({ about: 250 }),
      createWorld: () => createPlatformer(scene, art),
      createView,
      drive(world, [input]) {
        const { hero } = climbOf(world);
        if (world.isAlive(hero))
          world.setInput(hero, { x: Math.sign(input!.x), y: input!.y, buttons: input!.buttons & JUMP });
      },
      outcome: outcomeOf,
      alarm: (world) => hitFlash(world, climbOf(world).hero),
      summary: (world) => `${clock(secondsPlayed(world))}, with ${climbOf(world).stomps} of the beasts stomped.`,
    };
  },
};
