import type { RoutePoints } from '../bodies/index.ts';
import {
  Controls,
  Driver,
  deathSystem,
  Footsteps,
  Mover,
  Obstacle,
  Playable,
  Prey,
  Route,
  turnSystem,
  Updates,
  Velocity,
} from '../bodies/index.ts';
import { checkBoolean, checkNumber } from '../math/index.ts';
import type { Kind } from './kind.ts';
import { BODY, defineKind } from './kind.ts';
import type { Module } from './module.ts';
import { defineModule } from './module.ts';

/** The options of the kinds that every world has, besides those of every kind. */
export interface BasicKinds {
  player: {
    /** Points to walk through until it gets input. */
    route?: RoutePoints;
    /** Whether it goes on from the last point to the first. Default false. */
    loop?: boolean;
    /** How far its steps carry while it moves, in world units. Default 0. */
    noise?: number;
  };
  obstacle: {
    /** What it stops, as `Blocks` flags. Default everything. */
    blocks?: number;
  };
  door: BasicKinds['obstacle'] & {
    /** Default false. */
    open?: boolean;
  };
  exit: object;
}

const basicKinds: readonly Kind[] = [
  defineKind<BasicKinds['player']>('player', {
    keys: ['route', 'loop', 'noise'],
    defaults: BODY,
    components({ speed, route, loop, noise }) {
      const walk = Route(route ?? [], { loop });
      return [
        Playable(),
        Velocity(),
        Controls(speed),
        Footsteps(checkNumber('"noise"', noise ?? 0, 0)),
        ...(route ? [walk] : []),
      ];
    },
  }),
  defineKind<BasicKinds['obstacle']>('obstacle', {
    keys: ['blocks'],
    defaults: { size: BODY.size },
    components: ({ blocks }) => [Obstacle({ blocks })],
  }),
  defineKind<BasicKinds['door']>('door', {
    keys: ['blocks', 'open'],
    defaults: { size: BODY.size },
    components: ({ blocks, open }) => [Obstacle({ blocks, open })],
  }),
  defineKind('exit', { defaults: { size: BODY.size } }),
];

/** What every world has: bodies that move and turn, players, obstacles, and death. */
export const coreModule: Module = defineModule({
  name: 'foecraft:core',
  install(builder) {
    const { sim } = builder;
    const driver = new Driver(sim);
    const mover = new Mover(sim);
    builder.component(Footsteps, Prey, Updates);
    builder.spawnOption('prey', (value) => (checkBoolean('"prey"', value) ? [Prey()] : []));
    builder.kind(...basicKinds);
    builder.status((slot) => driver.status(slot));
    if (sim.detail) builder.system({ name: 'level of detail', phase: 'index', run: () => sim.detail!.choose() });
    builder.system({ name: 'controls', phase: 'steer', run: () => driver.drive() });
    builder.system({ name: 'move', phase: 'move', run: () => mover.move() });
    builder.system({ name: 'turn', phase: 'move', run: turnSystem(sim) });
    builder.system({ name: 'die', phase: 'commit', run: deathSystem(sim) });
  },
});
