// The game before it has enemies: art, a map and a hero who runs and jumps. Nothing here knows of Foecraft.
import * as Phaser from 'phaser';

const ROWS = [
  '##############################',
  '#............................#',
  '#............................#',
  '#..........................>.#',
  '#................---...#######',
  '#...........---..............#',
  '#............................#',
  '#..#######...................#',
  '#............................#',
  '#...........----.............#',
  '#............................#',
  '#..................#####.....#',
  '#........................--..#',
  '#............................#',
  '#.........##.........##......#',
  '##############################',
];

export const TILES = { turf: 0, soil: 1, plank: 2, gate: 7 } as const;
const LEGEND: Record<string, number> = { '.': -1, '-': TILES.plank, '>': TILES.gate };
const [RUN_SPEED, JUMP_SPEED] = [110, 330];

const asset = (file: string): string => new URL(`../../scenes/assets/${file}`, import.meta.url).href;

export class Cliffs extends Phaser.Scene {
  ground!: Phaser.Tilemaps.TilemapLayer;
  hero!: Phaser.Physics.Arcade.Sprite;
  caption!: Phaser.GameObjects.Text;
  #keys!: Record<string, Phaser.Input.Keyboard.Key>;
  #facing = 'right';

  preload(): void {
    this.load.image('cliffs', asset('cliffs.png'));
    for (const name of ['hero', 'leaper', 'pacer']) {
      this.load.aseprite(name, asset(`${name}.png`), asset(`${name}.json`));
    }
  }

  create(): void {
    const data = ROWS.map((line, row) =>
      [...line].map(
        (mark, column) => LEGEND[mark] ?? ((ROWS[row - 1]?.[column] ?? '#') === '#' ? TILES.soil : TILES.turf),
      ),
    );
    const map = this.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
    this.ground = map.createLayer(0, map.addTilesetImage('cliffs')!) as Phaser.Tilemaps.TilemapLayer;
    this.ground.setCollision([TILES.turf, TILES.soil]);
    // Only a plank's top collides, so bodies jump up through it.
    this.ground.forEachTile((tile) => tile.index === TILES.plank && tile.setCollision(false, false, true, false));
    this.hero = this.addFigure('hero', 40, 234);
    this.caption = this.add.text(4, 259, '', { font: '16px system-ui, sans-serif' }).setScale(0.5);
    this.cameras.main.setZoom(2).centerOn(240, 140);
    this.#keys = this.input.keyboard!.addKeys('W,A,D,UP,LEFT,RIGHT,SPACE') as Record<string, Phaser.Input.Keyboard.Key>;
  }

  override update(): void {
    const { hero } = this;
    if (!hero.active) return;
    const held = (...names: string[]): number => Number(names.some((name) => this.#keys[name]!.isDown));
    const way = held('D', 'RIGHT') - held('A', 'LEFT');
    if (way !== 0) this.#facing = way < 0 ? 'left' : 'right';
    hero.setVelocityX(RUN_SPEED * way);
    if (held('W', 'UP', 'SPACE') && hero.body!.blocked.down) hero.setVelocityY(-JUMP_SPEED);
    this.animate(hero, this.#facing);
  }

  /** A sprite with a body of 12 in the middle of its frames. */
  addFigure(texture: string, x: number, y: number): Phaser.Physics.Arcade.Sprite {
    const sprite = this.physics.add.sprite(x, y, texture, '0').setBodySize(12, 12);
    this.anims.createFromAseprite(texture, undefined, sprite);
    this.physics.add.collider(sprite, this.ground);
    return sprite;
  }

  animate(sprite: Phaser.Physics.Arcade.Sprite, facing: string, action?: string): void {
    const key = `${action ?? (Math.abs(sprite.body!.velocity.x) > 1 ? 'walk' : 'idle')}-${facing}`;
    sprite.play({ key, repeat: -1 }, true);
  }
}
