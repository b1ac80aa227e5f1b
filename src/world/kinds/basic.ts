import { Obstacle, Playable, Turning, Velocity } from '../../body/index.ts';
import { AI, AiBehaviour, Controls, Route, type RoutePoints } from '../../motion/index.ts';
import { type SenseOptions, Sentry, Sight } from '../../perception/index.ts';
import { defineKind, type Kind } from '../kind.ts';

/** What most kinds start from. */
export const BODY = { size: [12, 12], speed: 60, health: 100 } as const;

/** The options of each built-in kind, besides those of every kind. */
export interface BasicKinds {
  player: {
    /** Points to walk through until it gets input. */
    route?: RoutePoints;
    /** Whether it goes on from the last point to the first. Default false. */
    loop?: boolean;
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
  kamikaze: {
    /** How far off it notices a player, in world units. Default unlimited. */
    detection?: number;
    /** How near it strikes, centre to centre; 0 for never. Default 8. */
    strikeRange?: number;
    /** Default 10. */
    damage?: number;
  };
  sentry: {
    sight?: SenseOptions;
    /** Degrees a second. Default 360. */
    turnRate?: number;
  };
}

export const basicKinds: readonly Kind[] = [
  defineKind<BasicKinds['player']>('player', {
    keys: ['route', 'loop'],
    defaults: BODY,
    components({ speed, route, loop }) {
      const walk = Route(route ?? [], { loop });
      return [Playable(), Velocity(), Controls(speed), ...(route ? [walk] : [])];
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
  defineKind<BasicKinds['kamikaze']>('kamikaze', {
    keys: ['detection', 'strikeRange', 'damage'],
    defaults: { health: BODY.health },
    components: ({ detection, strikeRange, speed, damage }) => [
      Velocity(),
      AI(AiBehaviour.Kamikaze, detection, strikeRange, { speed, damage }),
    ],
  }),
  defineKind<BasicKinds['sentry']>('sentry', {
    keys: ['sight', 'turnRate'],
    defaults: { ...BODY, team: 1 },
    components: ({ sight, turnRate }) => [Sight(sight), Turning(turnRate), Sentry()],
  }),
];
