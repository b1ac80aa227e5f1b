import { signal } from '@preact/signals';
import { loadScene } from 'foecraft/formats';
import { Checkbox } from '../../checkbox.tsx';
import type { Game } from '../../game.ts';
import { loadDungeonArt } from '../../looks.ts';
import { hitFlash } from '../../paint/hurt.ts';
import { clock } from '../../paint/painter.ts';
import { roundCorners } from '../corners.ts';
import { roundOf, secondsPlayed } from '../round.ts';
import { createHorde, GEMS, Hunt, hordeInput, MOST_SWARMERS, outcomeOf } from './rules.ts';
import { grouped, HordeView } from './view.ts';

const MAP = '/scenes/arena.tmj';
/** The slider's stops. */
const SIZES = [100, 200, 500, 1000, 2000, 3000, 5000, 10_000, 20_000, 30_000, 50_000, 75_000, MOST_SWARMERS];

export const horde: Game = {
  id: 'horde',
  title: 'Horde',
  goal: 'Gather the eight gems on the map before the horde wears you down. Fireballs fly the way you face, and each gem heals and strengthens you.',
  endings: { won: 'All eight gems', lost: 'Overrun' },
  players: 1,
  controls: [
    ['WASD / arrows', 'move'],
    ['Space', 'shockwave'],
  ],
  buttons: ['Blast'],
  map: MAP,
  async load() {
    const item = (idle: string): { sheet: string; idle: string; layer: number } => ({ sheet: 'items', idle, layer: 1 });
    const [scene, art] = await Promise.all([
      loadScene(MAP),
      loadDungeonArt({
        player: { sheet: 'hero', layer: 2 },
        gem: item('gem'),
        fireball: item('flame'),
        wisp: item('flame'),
        puff: item('puff'),
        shockwave: item('nothing'),
      }),
    ]);
    const size = signal(3000);
    const whole = signal(false);
    return {
      art,
      heavy: true,
      framing: () => (whole.value ? 'direct' : { about: 330 }),
      createWorld: () => createHorde(scene, art),
      createView: (renderer) => new HordeView(renderer, whole.peek()),
      drive(world, [input]) {
        const { hero } = world.get(roundOf(world), Hunt);
        if (world.isAlive(hero)) world.setInput(hero, hordeInput(roundCorners(world, hero, input!), size.peek()));
      },
      outcome: outcomeOf,
      alarm: (world) =>
        outcomeOf(world) === 'playing' ? 0.5 * hitFlash(world, world.get(roundOf(world), Hunt).hero) : 0,
      summary(world) {
        const { gems, slain } = world.get(roundOf(world), Hunt);
        return `${gems} of ${GEMS} gems in ${clock(secondsPlayed(world))}, and ${grouped(slain)} swarmers slain.`;
      },
      Settings: () => (
        <>
          <label>
            Swarmers
            <input
              type="range"
              min={0}
              max={SIZES.length - 1}
              value={SIZES.indexOf(size.value)}
              aria-valuetext={grouped(size.value)}
              onInput={({ currentTarget }) => {
                size.value = SIZES[currentTarget.valueAsNumber]!;
              }}
            />
            <output>{grouped(size.value)}</output>
          </label>
          <Checkbox label="Whole arena" checked={whole} />
        </>
      ),
    };
  },
};
