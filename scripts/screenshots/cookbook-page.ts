// The page on which cookbook.ts draws each recipe.
import * as bestiary from 'foecraft/bestiary';
import { loadAseprite } from 'foecraft/formats';
import { createRenderer } from 'foecraft/pixi';
import { defineArt } from 'foecraft/sprite';
import { cook } from '../../test/bestiary/cook.ts';

const names = [...Object.keys(bestiary), 'boneling', 'splitling', 'hero', 'swarmer', 'items'];
const sheets = await Promise.all(names.map(async (name) => [name, await loadAseprite(`/scenes/assets/${name}.json`)]));
const art = defineArt({
  sheets: Object.fromEntries(sheets),
  kinds: {
    player: 'hero',
    warden: 'knight',
    obstacle: { sheet: 'items', idle: 'crate' },
    spawner: { sheet: 'items', idle: 'nothing' },
    arrow: { sheet: 'items', idle: 'arrow', turn: 'rotate' },
  },
});
const renderer = await createRenderer({ parent: document.body, width: 256, height: 128, art });

/** Draws a recipe some seconds after its first event of a type, which may be followed by a space and a detail. */
function draw(code: string, moment: string, seconds: number): void {
  const world = cook(code, { components: art.components, systems: art.systems });
  while (!world.events.some(({ type, detail }) => moment === type || moment === `${type} ${detail}`)) {
    if (world.tick > 30 * world.tickRate) throw new Error(`There was no event "${moment}".`);
    world.step();
  }
  for (let tick = 0; tick < seconds * world.tickRate; tick++) world.step();
  renderer.render(world);
}

Object.assign(window, { draw });
