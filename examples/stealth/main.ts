import { arrowKeys, createKeyboardInput, wasdKeys } from 'foecraft/input';
import { createRenderer } from 'foecraft/pixi';
import { players, world } from './game.ts';

const keyboards = [wasdKeys, arrowKeys].map((keys) => createKeyboardInput({ keys }));
const renderer = await createRenderer({ parent: document.body, width: 640, height: 208 });

function readInput(): void {
  for (const [i, player] of players.entries())
    if (world.isAlive(player)) world.setInput(player, keyboards[i]!.sample());
}

let last = performance.now();
requestAnimationFrame(function frame(now) {
  world.update(Math.max(0, now - last) / 1000, readInput);
  last = now;
  renderer.render(world);
  requestAnimationFrame(frame);
});
