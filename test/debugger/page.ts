import { overlayOf, paintOverlay } from '../../src/debug/index.ts';
import { mountDebugger } from '../../src/debugger/index.ts';
import { openReplay } from '../../src/formats/index.ts';
import { makeGame } from './game.ts';

// A game that is not at the page's corner, on a page whose styles would wreck anything that they reached.
document.head.insertAdjacentHTML('beforeend', '<style>button, section, h2 { display: none !important }</style>');
const canvas = Object.assign(document.createElement('canvas'), { width: 1100, height: 620 });
canvas.style.margin = '10px 0 0 20px';
document.body.append(canvas);
const context = canvas.getContext('2d')!;
const toScreen = ({ x, y }) => ({ x: 2.1 * x + 20, y: 2.1 * y + 50 });

const world = makeGame();
const hero = world.findEntity('hero');
const keys = new Set<string>();
addEventListener('keydown', ({ code }) => keys.add(code));
addEventListener('keyup', ({ code }) => keys.delete(code));
const input = () => world.setInput(hero, { x: +keys.has('ArrowRight') - +keys.has('ArrowLeft'), y: 0 });

/** The hash after each tick, as the game first ran it. */
const hashes = {};
function frame() {
  world.update(1 / 60, input);
  hashes[world.tick] ??= world.hash();
  context.fillStyle = '#1b2030';
  context.fillRect(0, 0, canvas.width, canvas.height);
  paintOverlay(context, overlayOf(world, { layers: ['tiles'] }), toScreen);
}

// Tests run the frames themselves, so that nothing depends on the speed of the machine.
function frames(count) {
  for (let i = 0; i < count; i++) frame();
}
const mount = (options) => mountDebugger(world, { over: canvas, toScreen, ...options });
Object.assign(window, {
  world,
  hashes,
  runFrames: frames,
  mount,
  keys,
  openReplay,
  toScreen,
  debug: mount({ replayData: () => 'yard' }),
});
