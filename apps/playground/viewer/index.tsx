import { signal } from '@preact/signals';
import { Controls, type Entity, Health, type PlayerInput, Transform, type World } from 'foecraft';
import { type Scene, worldFromScene } from 'foecraft/formats';
import type { Camera, Renderer } from 'foecraft/pixi';
import type { Art } from 'foecraft/sprite';
import { fetchCatalogue } from '../../shared/bestiary.ts';
import type { Game as Definitions } from '../../shared/session.ts';
import { Checkbox } from '../checkbox.tsx';
import type { Game, View } from '../game.ts';
import { touches } from '../games/contact.ts';
import { roundCorners } from '../games/corners.ts';
import type { Outcome } from '../games/round.ts';
import { Color, loadDungeonArt } from '../looks.ts';
import { hitFlash } from '../paint/hurt.ts';
import { Painter } from '../paint/painter.ts';
import { SensesView } from '../paint/senses.ts';
import { startIn } from './start.ts';

/** The tile size that the bundled art was drawn for. */
const TILE = 16;

const playerOf = (world: World): Entity => world.query(Controls, Transform)[0] ?? 0;

function isAtExit(world: World, player: Entity, exits: readonly Entity[]): boolean {
  return exits.some((exit) => world.isAlive(exit) && touches(world, player, exit));
}

function addPlayer(world: World, { level, loadedLevel }: Scene): void {
  const start = level ? startIn(level, loadedLevel?.objects) : { x: 0, y: 0 };
  if (!start) return;
  const tile = level ? Math.min(level.tileWidth, level.tileHeight) : TILE;
  const legs = world.gravity > 0 && { legs: { jumpHeight: 3.25 * tile } };
  const player = world.spawn('player', {
    ...start,
    ...legs,
    name: 'player',
    size: [0.75 * tile, 0.75 * tile],
    speed: 5 * tile,
  });
  world.set(player, Transform, { scale: tile < TILE ? tile / TILE : Math.round(tile / TILE) });
}

/** How many game pixels to show on the window's shorter side: twenty tiles, or fewer if they hold the whole level. */
function spanOf({ level }: Scene): number {
  const tiles = level ? Math.max(10, level.height + 2, 0.6 * level.width) : 20;
  return Math.min(20, tiles) * Math.max(TILE / 2, level?.tileHeight ?? TILE);
}

/** The keys name directions on the screen, which an isometric level's axes cross at a slant. */
function onGround({ level }: World, input: PlayerInput): PlayerInput {
  if (level.orientation !== 'isometric') return input;
  return { ...input, x: (input.y + input.x) * Math.SQRT1_2, y: (input.y - input.x) * Math.SQRT1_2 };
}

/** With no player to follow, it looks at the middle of everybody. */
function lookAtAll(camera: Camera, world: World): void {
  const places = world.query(Transform).map((entity) => world.get(entity, Transform));
  if (places.length === 0) return;
  camera.x = places.reduce((sum, { x }) => sum + x, 0) / places.length;
  camera.y = places.reduce((sum, { y }) => sum + y, 0) / places.length;
}

function createView(renderer: Renderer, whole: boolean): View {
  const senses = new SensesView(renderer);
  const hud = new Painter(renderer, renderer.hud);
  let aimed = false;
  return {
    draw(world, { debugging }) {
      const player = playerOf(world);
      if (!aimed && !player) lookAtAll(renderer.camera, world);
      aimed = true;
      if (whole) renderer.fit();
      else renderer.camera.follow = player;
      if (debugging) senses.clear();
      else senses.draw(world);
      hud.clear();
      if (!world.hasComponent(player, Health)) return;
      const { current, max } = world.get(player, Health);
      if (current === max) return;
      hud.icon('items', 'heart', 10, 9);
      hud.bar(18, 6, 50, 5, current / max, Color.red);
    },
  };
}

/**
 * Any scene or level as a game: its first player follows the keys, and one is added if it has neither a player nor
 * walkers. `source` is the scene, or a function that reads it afresh for each start.
 */
export function viewerOf(
  id: string,
  title: string,
  source: Scene | (() => Promise<Scene>),
  definitionsOf: () => Definitions,
  showsWhole = false,
): Game {
  const whole = signal(showsWhole);
  let loadedArt: Art | undefined;
  return {
    id,
    title,
    endings: { won: 'The player reached the exit', lost: 'The player died' },
    players: 1,
    controls: [['WASD / arrows', 'move']],
    buttons: [],
    reloads: typeof source === 'function',
    async load() {
      const scene = typeof source === 'function' ? await source() : source;
      loadedArt ??= await loadDungeonArt({}, (await fetchCatalogue()).sheets);
      const art = loadedArt;
      const heavy = scene.entities.some((entity) => Number((entity as { count?: unknown } | null)?.count) > 2000);
      let playable = false;
      let exits: Entity[] = [];
      return {
        art,
        heavy,
        warnings: scene.loadedLevel?.warnings,
        framing: () => (whole.value ? 'direct' : { about: spanOf(scene) }),
        createWorld() {
          const definitions = definitionsOf();
          const world = worldFromScene(scene, {
            ...definitions,
            components: [...new Set([...(definitions.components ?? []), ...art.components])],
            systems: [...(definitions.systems ?? []), ...art.systems],
          });
          // Crowds never push a player, so one that nobody asked for could plug their doorway.
          if (!playerOf(world) && !world.query().some((entity) => world.kindOf(entity) === 'walker'))
            addPlayer(world, scene);
          playable = playerOf(world) !== 0;
          exits = world.query().filter((entity) => world.kindOf(entity) === 'exit');
          return world;
        },
        createView: (renderer) => createView(renderer, whole.peek()),
        drive(world, [input]) {
          const player = playerOf(world);
          if (!player) return;
          const won = isAtExit(world, player, exits);
          world.setInput(player, won ? { x: 0, y: 0 } : roundCorners(world, player, onGround(world, input!)));
          // Whoever is still in pursuit can't turn the win into a loss.
          if (won && world.hasComponent(player, Health)) world.removeComponent(player, Health);
        },
        outcome(world): Outcome {
          const player = playerOf(world);
          if (!player) return playable ? 'lost' : 'playing';
          return isAtExit(world, player, exits) ? 'won' : 'playing';
        },
        alarm: (world) => 0.6 * hitFlash(world, playerOf(world)),
        summary: () =>
          heavy ? 'A scene this large records only while the debugger is open.' : 'Rewind in the debugger to see why.',
        Settings: scene.level && (() => <Checkbox label="Whole level" checked={whole} />),
      };
    },
  };
}
