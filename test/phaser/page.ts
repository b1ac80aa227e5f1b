// What the tests use in the browser. Games stand still here, and the tests run their frames.
import * as foecraft from 'foecraft';
import * as bestiary from 'foecraft/bestiary';
import { createTimeline } from 'foecraft/debug';
import { describeSave, loadWorld, openReplay, playReplay, saveWorld } from 'foecraft/formats';
import { createKeyboardInput } from 'foecraft/input';
import { FoecraftPlugin } from 'foecraft/phaser';
import * as Phaser from 'phaser';

const ROWS = [
  '####################',
  '#..................#',
  '#........#.........#',
  '#........#.........#',
  '#........#.........#',
  '#........#.........#',
  '#..................#',
  '####################',
];

const frame = () => new Promise(requestAnimationFrame);

/** Stops a game's loop, and returns what runs its frames. Only `draw` renders. */
async function takeOver(game, isReady) {
  while (!isReady()) await frame();
  game.loop.stop();
  let time = game.loop.now;
  const run = (seconds, each?, fps = 60) => {
    for (let i = 0; i < Math.round(seconds * fps); i++) {
      if (each?.()) return true;
      time += 1000 / fps;
      game.headlessStep(time, 1000 / fps);
    }
    return false;
  };
  const draw = () => {
    time += 1000 / 60;
    game.step(time, 1000 / 60);
  };
  return { game, run, draw };
}

async function example() {
  const { game } = await import('../../examples/phaser/main.ts');
  const loop = await takeOver(game, () => game.scene.scenes[0]?.foes);
  const scene = game.scene.scenes[0];
  const hold = (x, y) => {
    const [left, right, up, down] = ['A', 'D', 'W', 'S'].map((key) => scene.input.keyboard.addKey(key));
    [left.isDown, right.isDown, up.isDown, down.isDown] = [x < -2, x > 2, y < -2, y > 2];
    return Math.abs(x) <= 2 && Math.abs(y) <= 2;
  };
  /** Takes the hero there by its keys. */
  const walk = (x, y, each?) =>
    loop.run(10, () => {
      each?.();
      return hold(x - scene.hero.x, y - scene.hero.y);
    });
  return { ...loop, scene, walk };
}

async function platformer() {
  const { game } = await import('../../examples/phaser-platformer/main.ts');
  const loop = await takeOver(game, () => game.scene.scenes[0]?.foes);
  return { ...loop, scene: game.scene.scenes[0] };
}

let last: Phaser.Game | undefined;

/** A game with a room that a wall divides, whose scene calls `create`. Tile 1 is a wall. */
async function room(create, config = {}) {
  if (last) {
    last.destroy(true);
    last.headlessStep(0, 0);
  }
  const kit: Record<string, unknown> = {};
  const scene = {
    create() {
      if (!this.textures.exists('tiles')) {
        this.textures.createCanvas('tiles', 64, 16);
        this.textures.createCanvas('figure', 32, 48);
        this.textures.createCanvas('large', 64, 32);
      }
      const layer = (rows = ROWS, x = 0, y = 0) => {
        const data = rows.map((line) => [...line].map((tile) => ({ '#': 1, '.': -1 })[tile] ?? Number(tile)));
        const map = this.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
        return map.createLayer(0, map.addTilesetImage('tiles'), x, y).setCollision(1);
      };
      /** A Tiled map of 16-pixel cells, in which `#` is a wall and `T` one of 32 pixels. */
      const largeLayer = (rows) => {
        const data = [...rows.join('')].map((tile) => ({ '#': 1, T: 5 })[tile] ?? 0);
        const size = { width: rows[0].length, height: rows.length };
        const tileset = (name, firstgid, side) => ({
          ...{ name, firstgid, image: name, imagewidth: 64, imageheight: side },
          ...{ tilewidth: side, tileheight: side, margin: 0, spacing: 0 },
        });
        const map = {
          ...{ ...size, orientation: 'orthogonal', tilewidth: 16, tileheight: 16 },
          tilesets: [tileset('tiles', 1, 16), tileset('large', 5, 32)],
          layers: [{ ...size, type: 'tilelayer', name: 'walls', x: 0, y: 0, opacity: 1, visible: true, data }],
        };
        this.cache.tilemap.add('map', { format: Phaser.Tilemaps.Formats.TILED_JSON, data: map });
        const tilemap = this.make.tilemap({ key: 'map' });
        const tilesets = ['tiles', 'large'].map((name) => tilemap.addTilesetImage(name));
        return tilemap.createLayer('walls', tilesets).setCollision([1, 5]);
      };
      const walls = layer();
      const figure = (x, y) => {
        const sprite = this.physics.add.sprite(x, y, 'figure').setBodySize(12, 12);
        this.physics.add.collider(sprite, walls);
        return sprite;
      };
      const foes = this.foes ?? new FoecraftPlugin(this);
      const at = (sprite) => foes.world.transform(foes.entityOf(sprite)).getPosition();
      const stateOf = (sprite) => foes.world.statusOf(foes.entityOf(sprite)).state;
      Object.assign(kit, { scene: this, walls, layer, largeLayer, figure, foes, at, stateOf });
      Object.assign(kit, create(kit));
    },
  };
  const options = { type: Phaser.CANVAS, width: 320, height: 128, banner: false, audio: { noAudio: true } };
  last = new Phaser.Game({ ...options, physics: { default: 'arcade' }, scene, ...config });
  return Object.assign(kit, await takeOver(last, () => kit.scene));
}

/** The message of the FoecraftError that an action throws. */
function refusal(action) {
  try {
    action();
  } catch (error) {
    return error instanceof foecraft.FoecraftError ? error.message : `Another error: ${error.stack}`;
  }
  return 'Nothing was thrown.';
}

const formats = { describeSave, loadWorld, saveWorld, playReplay, openReplay };
Object.assign(window, {
  ...foecraft,
  ...formats,
  bestiary,
  Phaser,
  FoecraftPlugin,
  createTimeline,
  createKeyboardInput,
  example,
  platformer,
  room,
  refusal,
});
