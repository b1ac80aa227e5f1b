// All that Foecraft adds to the game in cliffs.ts.
import { attackOf, Health } from 'foecraft';
import { leaper, pacer } from 'foecraft/bestiary';
import { FoecraftPlugin } from 'foecraft/phaser';
import type * as Phaser from 'phaser';
import { Cliffs, TILES } from './cliffs.ts';

const KEYS = 'A and D run · W or Space jump · O overlay · R restart';

export class Chase extends Cliffs {
  foes!: FoecraftPlugin;
  enemies: Phaser.Physics.Arcade.Sprite[] = [];
  #message = '';

  override create(): void {
    super.create();
    const hunter = this.addFigure('leaper', 440, 234);
    const walkers = [this.addFigure('pacer', 250, 234), this.addFigure('pacer', 120, 106)];
    this.enemies = [hunter, ...walkers];

    // The gravity is that of Arcade Physics, and the planks are one-way because only their tops collide.
    const foes = new FoecraftPlugin(this).start({ walls: this.ground, enemies: [leaper, pacer] });
    foes.add(this.hero, 'player', { name: 'hero', health: 60 });
    foes.add(hunter, leaper);
    for (const sprite of walkers) foes.add(sprite, pacer);
    foes.on('died', () => this.#showMessage('Caught.'));
    this.foes = foes;
    this.#showMessage('Climb to the gate.');

    let overlay = false;
    this.input.keyboard!.on('keydown-O', () => {
      overlay = !overlay;
      foes.showOverlay(overlay && { layers: ['platforms', 'paths', 'labels'] });
    });
    this.input.keyboard!.on('keydown-R', () => this.scene.restart());
  }

  override update(): void {
    super.update();
    const { foes, hero } = this;
    for (const sprite of this.enemies) {
      const entity = foes.entityOf(sprite);
      if (!entity) continue;
      const attacking = sprite.texture.key === 'leaper' && attackOf(foes.world, entity).phase === 'winding-up';
      this.animate(sprite, foes.world.transform(entity).getDirection(), attacking ? 'attack' : undefined);
    }
    if (hero.active && this.ground.getTileAtWorldXY(hero.x, hero.y)?.index === TILES.gate) {
      this.#showMessage('You got away.');
      hero.disableBody(true, true);
    }
    const player = foes.entityOf(hero);
    const health = player ? `Health ${foes.world.get(player, Health).current}. ` : '';
    this.caption.setText(`${health}${this.#message}\n${KEYS}`);
  }

  #showMessage(message: string): void {
    this.#message = message;
  }
}
