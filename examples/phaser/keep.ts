/// <reference types="vite/client" />
// All that Foecraft adds to the game in dungeon.ts.
import { attackOf, FoecraftError, Health, makeNoise, reloadKinds } from 'foecraft';
import { mountDebugger } from 'foecraft/debugger';
import { kindsFromJson } from 'foecraft/formats';
import { FoecraftPlugin } from 'foecraft/phaser';
import type * as Phaser from 'phaser';
import { Dungeon, TILES } from './dungeon.ts';
import enemiesText from './enemies.json?raw';

const KEYS = 'WASD move · Space break a crate · O overlay · K save · L load · R restart · ` debugger';
const OVERLAY = { layers: ['cones', 'paths', 'memory', 'noise', 'labels'] } as const;
const SLOT = 'foecraft-phaser-example';

let enemies = kindsFromJson(enemiesText, { file: 'enemies.json' });
let running: Keep | undefined;

// Hot reload: save enemies.json, and the enemies on screen change.
import.meta.hot?.accept('./enemies.json?raw', (module) => running?.reloadEnemies(module?.default));

export class Keep extends Dungeon {
  foes!: FoecraftPlugin;
  enemies: Phaser.Physics.Arcade.Sprite[] = [];
  #message = '';

  override create(): void {
    super.create();
    const guard = this.addFigure('guard', 168, 40);
    const porter = this.addFigure('guard', 40, 216);
    const archer = this.addFigure('archer', 440, 136);
    this.enemies = [guard, porter, archer];

    const foes = new FoecraftPlugin(this).start({
      walls: this.walls,
      enemies,
      sprites: { arrow: () => this.add.sprite(0, 0, 'items', '8').setDepth(500) },
    });
    foes.add(this.hero, 'player', { name: 'hero', health: 50 });
    foes.add(guard, 'guard', { name: 'guard', heading: [0, 1] });
    // biome-ignore format: routes read best unbroken
    foes.add(porter, 'guard', { name: 'porter', route: [[40, 216], [440, 216]] });
    foes.add(archer, 'archer', { name: 'archer', heading: [-1, -1] });

    foes.on('state', ({ sourceSprite, detail }) => sourceSprite?.setTint(detail === 'chase' ? 0xff9090 : 0xffffff));
    for (const blow of ['struck', 'hit'] as const) foes.on(blow, () => this.cameras.main.shake(80, 0.002));
    foes.on('died', () => this.#showMessage('Caught.'));
    this.foes = foes;
    running = this;
    this.#showMessage('Reach the stairs.');
    this.#addKeys();

    const tools = mountDebugger(foes.world, { over: this.game.canvas, toScreen: foes.toScreen, open: false });
    this.events.once('shutdown', () => tools.unmount());
  }

  override update(): void {
    super.update();
    const { foes, hero } = this;
    for (const sprite of this.enemies) {
      const entity = foes.entityOf(sprite);
      if (!entity) continue;
      const attacking = attackOf(foes.world, entity).phase === 'winding-up';
      this.animate(sprite, foes.world.transform(entity).getDirection(), attacking ? 'attack' : undefined);
    }
    if (hero.active && this.walls.getTileAtWorldXY(hero.x, hero.y)?.index === TILES.stairs) {
      this.#showMessage('You got away.');
      hero.disableBody(true, true);
    }
    const player = foes.entityOf(hero);
    const health = player ? `Health ${foes.world.get(player, Health).current}. ` : '';
    this.caption.setText(`${health}${this.#message}\n${KEYS}`);
  }

  reloadEnemies(text: string): void {
    try {
      const kinds = kindsFromJson(text, { file: 'enemies.json' });
      reloadKinds(this.foes.world, kinds);
      enemies = kinds;
      this.#showMessage('The enemies are reloaded.');
    } catch (error) {
      if (!(error instanceof FoecraftError)) throw error;
      this.#showMessage(error.message);
    }
  }

  #addKeys(): void {
    const { foes } = this;
    const keyboard = this.input.keyboard!;
    let overlay = true;
    foes.showOverlay(OVERLAY);
    keyboard.on('keydown-O', () => {
      overlay = !overlay;
      foes.showOverlay(overlay && OVERLAY);
    });
    keyboard.on('keydown-SPACE', () => this.#breakCrates());
    keyboard.on('keydown-R', () => this.scene.restart());
    keyboard.on('keydown-K', () => this.#save());
    keyboard.on('keydown-L', () => this.#load());
  }

  #breakCrates(): void {
    const { foes, hero, walls } = this;
    if (!hero.active) return;
    for (const tile of walls.getTilesWithinWorldXY(hero.x - 16, hero.y - 16, 32, 32)) {
      if (tile.index !== TILES.crate) continue;
      foes.refreshWalls(walls.removeTileAt(tile.x, tile.y));
      makeNoise(foes.world, { x: hero.x, y: hero.y, radius: 100 });
    }
  }

  #save(): void {
    // A save made after the end would have no hero, and replace one that does.
    const playing = this.foes.entityOf(this.hero) !== 0 && this.hero.active;
    if (playing) localStorage.setItem(SLOT, this.foes.save());
    this.#showMessage(playing ? 'Saved.' : 'The game is over, so it was not saved.');
  }

  #load(): void {
    const save = localStorage.getItem(SLOT);
    try {
      if (save) this.foes.load(save);
      for (const sprite of this.enemies) sprite.clearTint();
      this.#showMessage(save ? 'Loaded.' : 'Nothing is saved yet.');
    } catch (error) {
      if (!(error instanceof FoecraftError)) throw error;
      this.#showMessage(error.message);
    }
  }

  #showMessage(message: string): void {
    this.#message = message;
  }
}
