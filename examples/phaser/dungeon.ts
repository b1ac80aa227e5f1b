// The game before it has enemies: art, a map and a hero. Nothing here knows of Foecraft.
import * as Phaser from 'phaser';

const ROWS = [
  '##############################',
  '#......#.............#.......#',
  '#......#.............#.....>.#',
  '#......x.....###.....#.......#',
  '#......#.....###.............#',
  '#......#.....###.............#',
  '#......#.....###.....#.......#',
  '#....................#...o...#',
  '#....................#.......#',
  '#......#.............#.......#',
  '####x#######..##########x#####',
  '#............................#',
  '#....o.....o......o.....o....#',
  '#............................#',
  '#............................#',
  '##############################',
];

export const TILES = { floor: 0, top: 8, front: 16, pillar: 37, crate: 38, stairs: 45 } as const;
const LEGEND: Record<string, number> = { '.': -1, o: TILES.pillar, x: TILES.crate, '>': TILES.stairs };

const asset = (file: string): string => new URL(`../../scenes/assets/${file}`, import.meta.url).href;

export class Dungeon extends Phaser.Scene {
  walls!: Phaser.Tilemaps.TilemapLayer;
  hero!: Phaser.Physics.Arcade.Sprite;
  caption!: Phaser.GameObjects.Text;
  #keys!: Record<string, Phaser.Input.Keyboard.Key>;
  #facing = 'down';

  preload(): void {
    this.load.image('dungeon', asset('dungeon.png'));
    for (const name of ['hero', 'guard', 'archer', 'items']) {
      this.load.aseprite(name, asset(`${name}.png`), asset(`${name}.json`));
    }
  }

  create(): void {
    this.#addLayer((column, row) => TILES.floor + ((column * row + column) % 7 === 0 ? 1 : 0));
    this.walls = this.#addLayer(
      (column, row) => LEGEND[ROWS[row]![column]!] ?? (ROWS[row + 1]?.[column] === '#' ? TILES.top : TILES.front),
    );
    this.walls.setCollision([TILES.top, TILES.front, TILES.pillar, TILES.crate]);
    this.hero = this.addFigure('hero', 40, 40);
    this.caption = this.add.text(4, 259, '', { font: '16px system-ui, sans-serif' }).setScale(0.5);
    this.cameras.main.setZoom(2).centerOn(240, 140);
    this.#keys = this.input.keyboard!.addKeys('W,A,S,D,UP,LEFT,DOWN,RIGHT') as Record<
      string,
      Phaser.Input.Keyboard.Key
    >;
  }

  override update(): void {
    if (!this.hero.active) return;
    const held = (...names: string[]): number => Number(names.some((name) => this.#keys[name]!.isDown));
    const way = new Phaser.Math.Vector2(held('D', 'RIGHT') - held('A', 'LEFT'), held('S', 'DOWN') - held('W', 'UP'));
    if (way.x !== 0) this.#facing = way.x < 0 ? 'left' : 'right';
    else if (way.y !== 0) this.#facing = way.y < 0 ? 'up' : 'down';
    way.setLength(100);
    this.hero.setVelocity(way.x, way.y);
    this.animate(this.hero, this.#facing);
  }

  /** A sprite whose frames are 48 pixels wide, with a body of 12 in the middle. */
  addFigure(texture: string, x: number, y: number): Phaser.Physics.Arcade.Sprite {
    const sprite = this.physics.add.sprite(x, y, texture, '0').setBodySize(12, 12);
    this.anims.createFromAseprite(texture, undefined, sprite);
    this.physics.add.collider(sprite, this.walls);
    return sprite;
  }

  animate(sprite: Phaser.Physics.Arcade.Sprite, facing: string, action?: string): void {
    const key = `${action ?? (sprite.body!.velocity.length() > 1 ? 'walk' : 'idle')}-${facing}`;
    sprite.setDepth(sprite.y).play({ key, repeat: -1 }, true);
  }

  #addLayer(tileAt: (column: number, row: number) => number): Phaser.Tilemaps.TilemapLayer {
    const data = ROWS.map((line, row) => [...line].map((_, column) => tileAt(column, row)));
    const map = this.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
    return map.createLayer(0, map.addTilesetImage('dungeon')!) as Phaser.Tilemaps.TilemapLayer;
  }
}
